//! The templates in `library/idioms`, and the name that is put into them.

use std::fmt;

use enabl_ide::is_reserved;

/// Each is a folder with an `idiom.abl` and an `idiom.take`. The code has a scene called `my_name`,
/// and every other name at its top level has `my_name`, `myName` or `MyName` in it.
pub const IDIOMS: &[Idiom] = idioms! {
    "daemon": "A behavior that waits in the background, and reacts whenever something holds",
    "messaging": "Behaviors that talk through facts, without knowing each other",
    "manager": "One goal makes all the decisions in an area, beside others that have theirs",
    "micromanagement": "One mind gives each of its units a goal of its own",
    "beat-organisation": "A beat that the player can interrupt, and that picks up its thread",
    "body-resources": "Behaviors share hands and voice, and make do without them",
    "input-handling": "What the player types becomes a meaning, and the context reacts to it",
    "joint-negotiation": "Two characters agree to do something together, or one declines",
    "one-tree-negotiation": "One entity plays the whole cast, and settles who does what",
    "mood-wrap-on": "Moods that change how a behavior is played, without editing it",
    "performance-manager": "Interactions interrupt each other, and are run again or dropped",
    "interaction": "A social interaction unit, with roles, a refusal and clean-up",
};

/// A way of arranging behaviors, as a commented scene with a take that passes.
#[derive(Debug)]
pub struct Idiom {
    /// What `enabl add` calls it.
    pub name: &'static str,
    /// What it is for, in a line.
    pub summary: &'static str,
    code: &'static str,
    take: &'static str,
}

macro_rules! idioms {
    ($($name:literal: $summary:literal,)*) => {
        &[$(Idiom {
            name: $name,
            summary: $summary,
            code: include_str!(concat!("../../../library/idioms/", $name, "/idiom.abl")),
            take: include_str!(concat!("../../../library/idioms/", $name, "/idiom.take")),
        }),*]
    };
}
use idioms;

impl Idiom {
    /// The one of this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        IDIOMS.iter().find(|it| it.name == name)
    }

    /// The text of its source file.
    pub fn code(&self, name: &IdiomName) -> String {
        fill(self.code, &name.0)
    }

    /// The text of its take.
    pub fn take(&self, name: &IdiomName) -> String {
        fill(self.take, &name.0)
    }
}

/// What an author calls an idiom's scene. It also names two files, on any system.
#[derive(Debug, Clone)]
pub struct IdiomName(String);

impl IdiomName {
    /// The error says what a name must be like.
    pub fn new(name: &str) -> Result<Self, String> {
        let is_plain = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_plain || name.len() > 60 {
            Err(format!(
                "{name:?} cannot be a name; start with a letter, and use up to 60 ASCII letters, digits and `_`"
            ))
        } else if is_reserved(name) {
            Err(format!("`{name}` is a keyword; choose another name"))
        } else {
            Ok(Self(name.to_owned()))
        }
    }
}

impl fmt::Display for IdiomName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The template with the name in place of each spelling of the placeholder.
fn fill(template: &str, name: &str) -> String {
    let words = name.split('_').filter(|it| !it.is_empty());
    let pascal: String = words.map(|it| it[..1].to_uppercase() + &it[1..]).collect();
    let camel = pascal[..1].to_lowercase() + &pascal[1..];
    // Splitting keeps a name that has a placeholder in it from being replaced again.
    let innermost = |text: &str| text.replace("MyName", &pascal);
    let inner = |text: &str| text.split("myName").map(innermost).collect::<Vec<_>>().join(&camel);
    template.split("my_name").map(inner).collect::<Vec<_>>().join(name)
}
