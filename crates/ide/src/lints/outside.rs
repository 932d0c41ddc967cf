//! What is done to a program from outside, which its source does not show.

use std::collections::BTreeSet;

use enabl_syntax::take::{self, Input, Statement, Step};

/// The names that takes or a game use. A module's part of a name makes no difference.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct Outside {
    /// The WME types whose facts are added.
    pub facts: BTreeSet<String>,
    /// The goals that are started.
    pub started: BTreeSet<String>,
    /// The goals whose choice is forced.
    pub forced: BTreeSet<String>,
    /// The acts that are made to fail.
    pub failing: BTreeSet<String>,
}

impl Outside {
    /// Notes what a take does. Lines with mistakes are passed over.
    pub fn add_take(&mut self, text: &str) {
        // Most lines of a long recording are decisions, which need not be parsed.
        let may_matter = |line: &&str| {
            ["add", "start", "direct", "choose", "failed"].iter().any(|word| line.contains(word))
        };
        let lines = text.split(['\n', '\r']).filter(may_matter);
        for line in lines.flat_map(|it| take::parse(it).lines) {
            let Statement::At(_, _, Step::Input(input)) = line.statement else { continue };
            let (names, name) = match *input {
                Input::Add(_, fact, _) => (&mut self.facts, fact.name),
                Input::Start(_, goal) | Input::Instruct(_, goal, _) => {
                    (&mut self.started, goal.name)
                }
                Input::Choose(_, behavior) => (&mut self.forced, behavior.name),
                Input::Outcome(_, act, false) | Input::End(_, act, _, false) => {
                    (&mut self.failing, act)
                }
                _ => continue,
            };
            names.insert(name.text);
        }
    }
}

/// A name without its module, and a stable name or signature without all but its goal.
pub(super) fn bare(name: &str) -> &str {
    let path = name.split('(').next().unwrap_or_default();
    path.rsplit('.').next().unwrap_or_default()
}
