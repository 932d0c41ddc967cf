//! Finds the cue that a typed sentence means.

use std::cmp::Reverse;

use enabl_program::{Cue, CueId, Phrase};
use rustc_hash::FxHashMap;

use super::{
    CueOffer, scene_cues,
    sentence::{Mention, Reading, Sentence},
};
use crate::{CharacterId, Value, World, fault::Run, machine::Machine, store::View};

/// Other names of small numbers.
const NUMBERS: [&str; 13] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve",
];

/// What a sentence comes to.
#[derive(Debug, Clone, PartialEq)]
pub enum Understanding {
    /// It means this, which [`World::give_cue`] takes.
    Cue(CueOffer),
    /// It means one cue, but leaves open which of these arguments it has.
    Ambiguous(Vec<CueOffer>),
    /// It means the cue of this name, whose precondition does not hold.
    NotOnOffer(String),
    /// It means nothing, and no free-text cue takes it.
    Nothing,
}

/// How well a sentence fits a cue, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// A free-text cue without phrases takes it.
    LastResort,
    /// A phrase names this many words, but its cue is not on offer.
    Barred(usize),
    /// A phrase names this many words.
    Phrase(usize),
    Label,
}

struct Candidate {
    fit: Fit,
    cue: CueId,
    offer: Option<CueOffer>,
}

impl World {
    /// Which cue a player means by a sentence. Asking changes nothing in the run.
    pub fn understand(&mut self, sentence: &str) -> Understanding {
        if sentence.trim().is_empty() {
            return Understanding::Nothing;
        }
        let (sentence, mut candidates) = (Sentence::new(sentence), Vec::new());
        self.look(|machine| {
            for id in scene_cues(machine.program, machine.state) {
                let span = machine.program.cues[id].span;
                let found = machine.find_candidates(id, &sentence, &mut candidates);
                machine.or_report(found.map_err(|fault| fault.at(span)));
            }
        });
        let rank = |it: &Candidate| (it.fit, Reverse(it.cue));
        let Some(best @ (_, Reverse(cue))) = candidates.iter().map(rank).max() else {
            return Understanding::Nothing;
        };
        let best = candidates.into_iter().filter(|it| rank(it) == best);
        let mut offers: Vec<_> = best.filter_map(|it| it.offer).collect();
        offers.dedup();
        match offers.len() {
            0 => Understanding::NotOnOffer(self.program.cues[cue].name.clone()),
            1 => Understanding::Cue(offers.remove(0)),
            _ => Understanding::Ambiguous(offers),
        }
    }

    /// The cues of the scene, whether on offer or not; none once it has ended.
    pub fn scene_cues(&self) -> impl Iterator<Item = &Cue> {
        scene_cues(&self.program, &self.state).map(|id| &self.program.cues[id])
    }
}

impl Machine<'_> {
    fn find_candidates(
        &mut self,
        id: CueId,
        sentence: &Sentence<'_>,
        candidates: &mut Vec<Candidate>,
    ) -> Run<()> {
        let cue = &self.program.cues[id];
        let phrases: Vec<_> = cue.parse_phrases().flatten().collect();
        let mut consider = |reading: Option<Reading>, offer: Option<CueOffer>| {
            let fit = match (&offer, reading) {
                (Some(_), _) if cue.is_free_text() && phrases.is_empty() => Fit::LastResort,
                (Some(it), _) if !cue.is_free_text() && sentence.says(&it.label) => Fit::Label,
                (Some(_), Some(it)) => Fit::Phrase(it.score),
                (None, Some(it)) => Fit::Barred(it.score),
                (_, None) => return,
            };
            candidates.push(Candidate { fit, cue: id, offer });
        };

        if cue.is_free_text() {
            let reading = best_reading(sentence, &phrases, &[Mention::Free]);
            if reading.is_some() || phrases.is_empty() {
                consider(
                    reading,
                    self.offer_text(cue, sentence.free_text(reading.unwrap_or_default()))?,
                );
            }
            return Ok(());
        }
        // Most combinations are alike in that the sentence names none of their arguments.
        let mut readings = FxHashMap::default();
        for words in self.combinations(cue)? {
            let (view, arguments) = (self.view(), self.view().cue_arguments(cue, &words));
            let mentions: Vec<_> = arguments.iter().map(|it| view.mention(sentence, it)).collect();
            let reading = readings
                .entry(mentions)
                .or_insert_with_key(|it| best_reading(sentence, &phrases, it));
            consider(*reading, self.cue_offer(cue, &words)?);
        }
        Ok(())
    }

    fn offer_text(&mut self, cue: &Cue, text: &str) -> Run<Option<CueOffer>> {
        self.enter_character(CharacterId::WORLD);
        match self.import(&text.into(), cue.parameters[0].field.ty) {
            Ok(word) => self.cue_offer(cue, &[word]),
            // It is longer than a string can be.
            Err(_) => Ok(None),
        }
    }
}

impl View<'_> {
    fn mention(self, sentence: &Sentence<'_>, value: &Value) -> Mention {
        let name = value.as_text().map_or_else(|| self.describe(value), str::to_owned);
        let other = match *value {
            Value::Bool(truth) => Some(if truth { "yes" } else { "no" }),
            Value::Int(number) => {
                usize::try_from(number).ok().and_then(|it| NUMBERS.get(it).copied())
            }
            _ => None,
        };
        Mention::At(
            other.into_iter().chain([&*name]).flat_map(|it| sentence.mentions(it)).collect(),
        )
    }
}

fn best_reading(
    sentence: &Sentence<'_>,
    phrases: &[Phrase],
    mentions: &[Mention],
) -> Option<Reading> {
    let readings = phrases.iter().filter_map(|it| sentence.read(it, mentions));
    readings.min_by_key(|it| Reverse(it.score))
}
