//! Scripts. [`crate::script`] says what their words mean.

use super::*;
use crate::SyntaxToken;

node_enums! {
    /// The text of an [`Entry`].
    Utterance { Speech(Speech), Direction(StageDirection), Telling(Telling) }
    /// What follows `if` in an [`Instruction`].
    Formula { Any(AnyOf), All(AllOf), Not(Negation), Words(Words), Code(Expr) }
}

nodes! {
    /// `script evening:` and the rest of its file.
    Script {
        name: one(Name),
        /// Those before its first beat.
        entries: many(Entry),
        beats: many(Beat),
    }
    /// `== The toast ==`, and the entries up to the next.
    Beat { instructions: many(Instruction), entries: many(Entry) }
    /// A line of a script, and those that are indented below it.
    Entry { utterance: one(Utterance), instructions: many(Instruction), entries: many(Entry) }
    /// `Hugo (to Robin, quietly): Come and look at the fish.`
    Speech { speaker: one(Name), listener: after(ToKw, Name) }
    /// `(Hugo spreads his hands)`
    StageDirection {}
    /// A line that nobody speaks.
    Telling {}
    /// `[go to The toast]`, `[if Hugo feels Anger]` or `[coins += 1]`
    Instruction {
        is_else: has(ElseKw), is_if: has(IfKw), is_unless: has(UnlessWord), formula: one(Formula),
        step: one(Step), statement: one(ExprStmt),
    }
    /// Plain words in an [`Instruction`].
    Words {}
    /// `this or that`
    AnyOf { operands: many(Formula) }
    /// `this and that`
    AllOf { operands: many(Formula) }
    /// `not this`
    Negation { operand: one(Formula) }
}

fn tokens(node: &SyntaxNode, kind: SyntaxKind) -> impl Iterator<Item = SyntaxToken> + use<> {
    node.children_with_tokens().filter_map(|it| it.into_token()).filter(move |it| it.kind() == kind)
}

impl Script {
    /// `fr` in `script soirée in fr:`
    pub fn language(&self) -> Option<SyntaxToken> {
        tokens(&self.0, SyntaxKind::Prose).next()
    }

    /// Every entry, at any depth, in the order written.
    pub fn all_entries(&self) -> impl Iterator<Item = Entry> + use<> {
        self.0.descendants().filter_map(Entry::cast)
    }
}

impl Beat {
    /// Its name.
    pub fn title(&self) -> Option<SyntaxToken> {
        tokens(&self.0, SyntaxKind::Prose).next()
    }
}

impl Entry {
    /// Whether it starts with `*` or `+`.
    pub fn is_choice(&self) -> bool {
        self.is_lasting() || tokens(&self.0, SyntaxKind::Star).next().is_some()
    }

    /// Whether it starts with `+`, as a choice does that can be taken again.
    pub fn is_lasting(&self) -> bool {
        tokens(&self.0, SyntaxKind::Plus).next().is_some()
    }

    /// Its `#id`.
    pub fn tag(&self) -> Option<SyntaxToken> {
        tokens(&self.0, SyntaxKind::Tag).next()
    }

    /// Where it stands, without the entries below it.
    pub fn own_range(&self) -> TextRange {
        let parts = self.0.children_with_tokens().take_while(|it| it.kind() != SyntaxKind::Entry);
        let ranges = parts.filter(|it| !it.kind().is_trivia()).map(|it| it.text_range());
        ranges.reduce(TextRange::cover).unwrap_or_default()
    }
}

impl Utterance {
    /// Its words as they are written, with their escapes.
    pub fn prose(&self) -> Option<SyntaxToken> {
        self.syntax().last_child_or_token().filter(|it| it.kind() != SyntaxKind::Colon)?;
        tokens(self.syntax(), SyntaxKind::Prose).last()
    }

    /// Its words. A backslash makes the next character plain.
    pub fn text(&self) -> String {
        let Some(prose) = self.prose() else { return String::new() };
        let mut is_escaped = false;
        let is_kept = |&c: &char| {
            is_escaped = !is_escaped && c == '\\';
            !is_escaped
        };
        prose.text().chars().filter(is_kept).collect()
    }
}

impl Speech {
    /// What its brackets say, apart from the listener.
    pub fn manner(&self) -> String {
        let head = self.0.children_with_tokens().take_while(|it| it.kind() != SyntaxKind::Colon);
        let parts = head.filter(|it| it.kind() == SyntaxKind::Prose).map(|it| it.to_string());
        parts.collect::<Vec<_>>().join(", ")
    }
}

impl Instruction {
    /// Whether it is an `if`, an `unless` or an `else`.
    pub fn is_condition(&self) -> bool {
        self.is_if() || self.is_unless() || self.is_else()
    }

    /// Its words, unless it is a condition or code.
    pub fn words(&self) -> Option<Words> {
        child(&self.0).filter(|_| !self.is_condition())
    }
}

impl Words {
    /// Each of them, without the commas.
    pub fn each(&self) -> Vec<SyntaxToken> {
        tokens(&self.0, SyntaxKind::Word).collect()
    }
}
