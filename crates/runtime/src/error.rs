//! Why a world refuses a request. A refused request changes nothing.

/// A request that does not fit the program or the state of the world.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// Nothing of that kind has that name.
    #[error("there is no {kind} called `{name}`{}", listing(known))]
    Unknown {
        /// What was asked for: "scene", "tweak", …
        kind: &'static str,
        /// The name asked for.
        name: String,
        /// The names that exist.
        known: Vec<String>,
    },
    /// Another character has that name.
    #[error("there is already a character called `{0}`")]
    NameTaken(String),
    /// The character's entity does not use `std.direction`.
    #[error("{0} takes no directions; add `use std.direction;` to its entity")]
    NotDirectable(String),
    /// There is no room for another character.
    #[error("a world can have at most {} characters", crate::MAX_CHARACTERS)]
    Full,
    /// A value has the wrong type.
    #[error("expected {expected}, found {found}")]
    WrongType {
        /// The type that is needed.
        expected: String,
        /// The value that was given.
        found: String,
    },
    /// There are too many or too few values.
    #[error("wrong number of values: expected {expected}, found {found}")]
    WrongCount {
        /// How many are needed.
        expected: usize,
        /// How many were given.
        found: usize,
    },
    /// A tweak's value is outside its range.
    #[error("{value} is outside the range {least} .. {greatest}")]
    OutOfRange {
        /// The value that was given.
        value: f64,
        /// The least allowed.
        least: f64,
        /// The greatest allowed.
        greatest: f64,
    },
    /// A tweak cannot take the value.
    #[error("cannot set `{0}`: {1}")]
    Tweak(String, Box<WorldError>),
    /// The cue's precondition does not hold, or it cannot have those arguments.
    #[error("the cue `{0}` is not on offer")]
    NotOnOffer(String),
    /// The handle's character or fact has been removed, or its act has ended or been aborted.
    #[error("this {0} is gone")]
    Stale(&'static str),
    /// The id belongs to another program, or to another type.
    #[error("this id does not belong here")]
    Foreign,
    /// A system cannot take back its saved state.
    #[error("cannot restore the system `{0}`: {1}")]
    System(String, String),
}

impl WorldError {
    pub(crate) fn unknown<S: Into<String>>(
        kind: &'static str,
        name: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        let mut known: Vec<String> = known.into_iter().map(Into::into).collect();
        known.dedup();
        Self::Unknown { kind, name: name.to_owned(), known }
    }
}

fn listing(known: &[String]) -> String {
    const SHOWN: usize = 12;
    let names: Vec<_> = known.iter().take(SHOWN).map(|name| format!("`{name}`")).collect();
    match known.len() {
        0 => "; there are none at all".to_owned(),
        1..=SHOWN => format!("; try {}", names.join(", ")),
        count => format!("; try {} or {} more", names.join(", "), count - SHOWN),
    }
}
