//! Completion in a take, where the words before the cursor say what comes next.

use enabl_compiler::SymbolKind as Kind;
use enabl_program::Span;

use super::{Completion, keyword};
use crate::{declaration::Declared, workspace::Workspace};

const OPENERS: &str = "at expect take scene seed set ticks patience watch";
const COMMANDS: &str = "cue set spawn remove claim observe";
const VERBS: &str = "add change remove start direct withdraw choose outcome ask sense end has perform order let cancel mark";
const EVENTS: &str = "act choose feel direction print holds ending alert error";
const WHO: &[Kind] = &[Kind::Character, Kind::Entity];

impl Workspace {
    pub(super) fn take_completions(&self, word: Span) -> Vec<Completion> {
        let before = self.text(Span { start: 0, end: word.start, ..word });
        let line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        if line.contains('#') || line.matches('"').count() % 2 == 1 {
            return Vec::new();
        }
        let (kinds, keywords) = expected(line);
        let mut items = self.declared(kinds, line);
        items.extend(keywords.iter().flat_map(|it| it.split(' ')).map(keyword));
        items
    }

    fn declared(&self, kinds: &[Kind], line: &str) -> Vec<Completion> {
        let symbols = &self.analysis().index.symbols;
        let has_cast = symbols.iter().any(|it| it.kind == Kind::Character);
        let is_word = |it: char| it.is_alphanumeric() || it == '_';
        let last_before = |text| str::rsplit(text, |it| !is_word(it)).next().unwrap_or_default();
        let callee = line.rsplit_once('(').map(|it| last_before(it.0));
        let goal = line.strip_suffix(':').map(last_before);
        let mut items = Vec::new();
        for (symbol, it) in symbols.iter().enumerate().filter(|it| kinds.contains(&it.1.kind)) {
            for span in self.names().declarations(symbol) {
                let Some(declaration) = Declared::at(self, span) else { continue };
                let is_meant = match it.kind {
                    Kind::Entity => !has_cast || !kinds.contains(&Kind::Character),
                    Kind::Field => declaration.owner().as_deref() == callee,
                    Kind::Label => it.owners.iter().any(|it| it.rsplit('.').next() == goal),
                    _ => true,
                };
                let takes_arguments = matches!(it.kind, Kind::Cue | Kind::Goal | Kind::Act);
                items.extend(is_meant.then(|| Completion {
                    name: self.text(span).to_owned(),
                    kind: Some(it.kind),
                    parameters: declaration.parameters().filter(|_| takes_arguments),
                    doc: declaration.doc(),
                    ..Completion::default()
                }));
            }
        }
        items.sort_by(|a, b| (a.kind, &a.name).cmp(&(b.kind, &b.name)));
        items.dedup_by(|a, b| a.signature() == b.signature());
        items
    }
}

fn expected(line: &str) -> (&'static [Kind], &'static [&'static str]) {
    let words: Vec<_> = line.split_whitespace().collect();
    if line.contains('{') && !line.contains('}') {
        return (&[Kind::Fact, Kind::Field, Kind::Variable, Kind::Tweak, Kind::Constant], &[]);
    } else if line.matches('(').count() > line.matches(')').count() {
        return (&[Kind::Field, Kind::Character, Kind::Entity, Kind::Constant], &[]);
    } else if line.ends_with(':') {
        return (&[Kind::Label], &[]);
    }
    match words[..] {
        [] => (&[], &[OPENERS]),
        [.., "set", _] if line.ends_with('.') => (&[Kind::Tweak], &[]),
        [.., "set"] => (&[Kind::Tweak, Kind::Character, Kind::Entity], &[]),
        [.., "spawn", _, "="] => (&[Kind::Entity], &[]),
        [.., "="] => (&[Kind::Constant], &["true false"]),
        [.., "cue"] => (&[Kind::Cue], &[]),
        ["scene"] => (&[Kind::Scene], &[]),
        [.., "ending"] => (&[Kind::Ending], &[]),
        [.., "alert"] => (&[], &["hang starved interrupted broken_invariant busy_loop"]),
        [.., "direction"] => (&[], &["accepted under_way done failed refused withdrawn replaced"]),
        [.., "at", "end"] => (&[], &[]),
        [
            ..,
            "act" | "outcome" | "end" | "claim" | "pass" | "perform" | "order" | "let" | "cancel",
        ] => (&[Kind::Act], &[]),
        [.., "start" | "direct" | "choose" | "watch"] => (&[Kind::Goal], &[]),
        ["at", _, "remove"] => (WHO, &[]),
        [.., "add" | "change" | "remove" | "sense" | "observe"] => (&[Kind::Fact], &[]),
        [.., "ask" | "call"] => (&[Kind::Function], &[]),
        ["at", _] => (WHO, &[COMMANDS]),
        ["at", _, _] => (&[], &[VERBS]),
        ["at", .., "outcome" | "end", _] => (&[], &["succeeded failed"]),
        ["expect"] => (WHO, &["never always no transcript", EVENTS]),
        ["expect", .., "never" | "always" | "no" | "then"] => (WHO, &[EVENTS, "alerts"]),
        ["expect", _] | ["expect", .., "never" | "always" | "then", _] => (&[], &[EVENTS]),
        ["expect", ..] => (&[], &["then after by at in succeeded failed aborted"]),
        _ => (&[], &[]),
    }
}
