//! What an onlooker notices of a run, in words that do not depend on how a program numbers things.

use enabl::{CharacterId, CueOffer, Event, World, program::Span};
use enabl_lab::transcribe;
use rustc_hash::FxHashMap;

use crate::Origin;

#[derive(Clone)]
pub(crate) struct Sign {
    /// As in a transcript, with its tick.
    pub(crate) line: String,
    /// Where it comes from, in its own version of the program.
    pub(crate) span: Span,
    pub(crate) who: Option<String>,
}

impl Sign {
    pub(crate) fn of_offer(world: &World, offer: &CueOffer) -> Self {
        let arguments = Vec::from_iter(offer.arguments.iter().map(|it| world.describe(it)));
        let call = format!("{}({})", offer.name, arguments.join(", "));
        let is_labelled = offer.label != call && offer.label != offer.name;
        let label = if is_labelled { format!(" as {:?}", offer.label) } else { String::new() };
        let span = world.scene_cues().find(|it| it.name == offer.name).map(|it| it.span);
        let line = format!("{}  cue {call} was on offer{label}", world.now());
        Self { line, span: span.unwrap_or_default(), who: None }
    }

    /// Without the tick.
    pub(crate) fn words(&self) -> &str {
        self.line.trim().split_once("  ").map_or("", |it| it.1)
    }
}

/// Gathers those of one run.
#[derive(Clone)]
pub(crate) struct Signs {
    pending: Vec<Sign>,
    /// The stage narrates from no place, so that is put down to what the character last did.
    last_sites: FxHashMap<CharacterId, Span>,
}

impl Signs {
    pub(crate) fn new(origin: &Origin, world: &mut World) -> Self {
        world.survey_sites(origin.edition().sources.len());
        Self { pending: Vec::new(), last_sites: FxHashMap::default() }
    }

    pub(crate) fn hear(&mut self, world: &mut World, events: &[Event]) {
        let sites = Vec::from_iter(world.drain_sites());
        for (at, event) in events.iter().enumerate() {
            let span = self.last_sites.entry(event.who).or_default();
            *span = sites.get(at).copied().flatten().unwrap_or(*span);
            if let Some(line) = transcribe(world, event) {
                let who = (event.who != CharacterId::WORLD).then(|| world.name(event.who).into());
                self.pending.push(Sign { line, span: *span, who });
            }
        }
    }

    /// Those since this was last called.
    pub(crate) fn take(&mut self) -> Vec<Sign> {
        std::mem::take(&mut self.pending)
    }
}
