//! Tells a reader what bodies do.

use enabl_program::Billing;
use enabl_runtime::{ActHandle, World};

use super::intent::Intent;
use crate::{Deed, Stage};

impl Stage {
    /// The program's own narration wins. Of a crowd, only speech is told.
    pub(super) fn tell_of_start(
        &self,
        world: &mut World,
        index: usize,
        act: ActHandle,
        intent: &Intent,
        deed: &Deed,
    ) {
        let is_extra = self.state.actors[index].billing == Billing::Extra;
        if (!is_extra || matches!(intent, Intent::Say(_))) && world.narrate_as_stand_in(act) {
            return;
        }
        let who = world.name(act.who());
        let text = match (intent, &*deed.manner, deed.thing.as_deref().unwrap_or_default()) {
            (Intent::Say(_), "", line) => format!("{who}: \"{line}\""),
            (Intent::Say(_), manner, line) => format!("{who} ({manner}): \"{line}\""),
            (Intent::Idle(_) | Intent::Nonsense(_), ..) => String::new(),
            _ if is_extra => String::new(),
            (_, manner, _) => {
                let (verb, object) = phrase(world, intent, deed);
                let comma = if manner.is_empty() { "" } else { ", " };
                format!("{who} {verb}s{object}{comma}{manner}.")
            }
        };
        world.narrate(act.who(), text);
    }

    pub(super) fn tell_of_failure(
        &self,
        world: &mut World,
        index: usize,
        intent: &Intent,
        deed: &Deed,
        reason: &str,
    ) {
        let actor = &self.state.actors[index];
        if actor.billing != Billing::Extra {
            let (verb, object) = phrase(world, intent, deed);
            let text = format!("{} cannot {verb}{object}: {reason}.", world.name(actor.who));
            world.narrate(actor.who, text);
        }
    }
}

/// A verb, and what follows it.
fn phrase<'d>(world: &World, intent: &Intent, deed: &'d Deed) -> (&'d str, String) {
    let whom = deed.target.map(|it| world.name(it).to_owned());
    let thing = deed.thing.as_deref().map(|it| format!("the {}", words(it)));
    let target = whom.clone().or_else(|| thing.clone());
    let toward = |word: &str, unnamed: &str| {
        target.as_ref().map_or_else(|| format!(" {unnamed}"), |it| format!(" {word} {it}"))
    };
    let (whom, thing) = (whom.unwrap_or_default(), thing.unwrap_or_else(|| "anything".to_owned()));
    match intent {
        Intent::Walk(_) => ("walk", toward("to", "on")),
        Intent::Turn(_) => ("turn", toward("to", "away")),
        Intent::Gaze(_) => ("look", toward("at", "elsewhere")),
        Intent::Point(_) => ("point", toward("at", "the way")),
        Intent::Gesture(_) => {
            ("gesture", format!(": {}", deed.thing.as_deref().unwrap_or_default()))
        }
        Intent::Say(_) => ("speak", String::new()),
        Intent::PickUp(_) => ("pick", format!(" up {thing}")),
        Intent::PutDown => ("put", format!(" down {thing}")),
        Intent::HoldOut(_) => ("hold", format!(" out {thing} to {whom}")),
        Intent::Withdraw => ("draw", format!(" back {thing}")),
        Intent::Take(_) => ("take", format!(" {thing} from {whom}")),
        Intent::Sit(_) => ("sit", format!(" down on {thing}")),
        Intent::Stand => ("stand", " up".to_owned()),
        Intent::Open(_) | Intent::Close(_) => (&deed.act, format!(" {thing}")),
        Intent::Idle(_) | Intent::Nonsense(_) => (&deed.act, String::new()),
    }
}

/// `northGate` as "north gate".
fn words(name: &str) -> String {
    let mut text = String::new();
    for letter in name.chars() {
        if letter == '_' || (letter.is_uppercase() && !text.is_empty()) {
            text.push(' ');
        }
        text.extend(letter.to_lowercase().filter(|&it| it != '_'));
    }
    text
}
