//! What adverbs do to an act.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// How far a shout carries, against plain speech.
pub(crate) const LOUDEST: f32 = 4.0;

/// The pace and loudness of each adverb that the stage knows. Others only go to the host.
const ADVERBS: &[(&str, f32, f32)] = &[
    ("slowly", 0.5, 1.0),
    ("carefully", 0.7, 1.0),
    ("sadly", 0.7, 0.7),
    ("gently", 0.8, 0.7),
    ("angrily", 1.3, 1.5),
    ("quickly", 1.5, 1.0),
    ("urgently", 2.0, 1.5),
    ("whispering", 1.0, 0.25),
    ("quietly", 1.0, 0.5),
    ("loudly", 1.0, 2.0),
    ("shouting", 1.0, LOUDEST),
];

/// An act's own manner, and then the adverbs that this does not have.
pub(super) fn with_adverbs(manner: Arc<str>, adverbs: &[Arc<str>]) -> Arc<str> {
    if adverbs.is_empty() {
        return manner;
    }
    let more = adverbs.iter().filter(|&word| manner.split([' ', ',']).all(|it| *it != **word));
    let words = [&manner].into_iter().chain(more).filter(|it| !it.is_empty());
    Vec::from_iter(words.map(|it| &**it)).join(", ").into()
}

/// Factors on the plain way of doing an act.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manner {
    pub(crate) pace: f32,
    pub(crate) loudness: f32,
}

impl Manner {
    pub(super) fn of(adverbs: &str) -> Self {
        let words = adverbs.split(|it: char| !it.is_alphabetic());
        let known =
            words.filter_map(|word| ADVERBS.iter().find(|it| it.0.eq_ignore_ascii_case(word)));
        let (pace, loudness) =
            known.fold((1.0_f32, 1.0_f32), |sum, it| (sum.0 * it.1, sum.1 * it.2));
        Self { pace: pace.clamp(0.25, 2.0), loudness: loudness.clamp(0.1, LOUDEST) }
    }
}
