//! What could be typed in a script: a speaker, a listener, or the next words of an instruction.

use enabl_compiler::SymbolKind;
use enabl_program::Span;
use enabl_syntax::{
    Parse,
    ast::{self, AstNode},
    menu::Blank,
    script::{Piece, fit, is_code},
};

use super::{Completion, Completions};
use crate::{
    scripts::{Sentence, Vocabulary, sort_of},
    workspace::{Position, Workspace},
};

/// What a condition can start with, or go on with.
const OPENERS: [&str; 4] = ["if ", "unless ", "else if ", "else"];
const JOINTS: [&str; 3] = [" and ", " or ", " not "];

struct Words<'a> {
    vocabulary: Vocabulary,
    cast: &'a [String],
}

impl Workspace {
    /// Nothing outside a script, or in the code within one. A name that ends in a space has more to come.
    pub(super) fn script_completions(&self, at: Position) -> Option<Completions> {
        let (text, offset) = (&self.source(at.file)?.text, at.offset as usize);
        let script = self.root(at.file)?.children().find_map(ast::Script::cast)?;
        let before = text.get(script.range().start().into()..offset)?;
        let line = before.rsplit_once(['\n', '\r'])?.1.trim_start();
        let vocabulary = Vocabulary::of(&self.parses.iter().map(Parse::syntax).collect::<Vec<_>>());
        let cast = script
            .name()
            .and_then(|it| vocabulary.casts.get(it.text()).cloned())
            .unwrap_or_default();
        let words = Words { vocabulary, cast: &cast };
        let (typed, mut items) =
            match line.rsplit_once('[').filter(|it| !it.1.contains(']') && !it.0.ends_with('\\')) {
                _ if line.starts_with("//") => ("", Vec::new()),
                Some((_, inside)) => words.instruction(inside.trim_start())?,
                None => words.prose(line),
            };
        let is_wanted = |it: &Completion| {
            // `Maud: act` is also offered after `Maud `, as her phrases are.
            let mut spellings = [it.name.clone(), it.name.replacen(": a", " a", 1)].into_iter();
            it.name != typed
                && spellings.any(|name| name.to_lowercase().starts_with(&typed.to_lowercase()))
        };
        let mut seen = std::collections::BTreeSet::new();
        items.retain(|it| is_wanted(it) && seen.insert(it.name.clone()));
        let span = Span { file: at.file, start: at.offset - typed.len() as u32, end: at.offset };
        Some(Completions { span, items, is_cut_short: true })
    }
}

fn item(name: String, doc: Option<String>) -> Completion {
    Completion { name, doc, ..Completion::default() }
}

impl Words<'_> {
    fn characters(&self, after: &str) -> Vec<Completion> {
        let named = |it| Completion {
            kind: Some(SymbolKind::Character),
            ..item(format!("{it}{after}"), None)
        };
        self.cast.iter().map(named).collect()
    }

    /// What has been typed of a name, and the names.
    fn prose<'l>(&self, line: &'l str) -> (&'l str, Vec<Completion>) {
        let listener = line.rsplit_once("to ").filter(|it| {
            it.0.ends_with(['(', ' '])
                && it.0.contains('(')
                && !it.0.starts_with('(')
                && !it.0.contains([')', ':'])
        });
        match (line.strip_prefix('('), listener) {
            (_, Some((_, typed))) => (typed, self.characters("")),
            (Some(typed), _) => (typed, self.characters(" ")),
            (None, None) => (line, self.characters(": ")),
        }
    }

    fn instruction<'l>(&self, inside: &'l str) -> Option<(&'l str, Vec<Completion>)> {
        let opener = OPENERS[..3].iter().find(|it| inside.starts_with(**it));
        let start = opener.map_or(0, |opener| {
            JOINTS
                .iter()
                .filter_map(|it| Some(inside.rfind(it)? + it.len()))
                .max()
                .unwrap_or(opener.len())
        });
        let typed = Some(&inside[start..]).filter(|it| !is_code(it))?;
        let mut items = Vec::new();
        if opener.is_none() {
            items.extend(
                OPENERS.map(|it| Completion { is_keyword: true, ..item(it.to_owned(), None) }),
            );
        }
        let (own, phrases) =
            self.vocabulary.sentences.split_at(enabl_syntax::script::DIRECTIVES.len());
        for sentence in phrases.iter().chain(own).filter(|it| it.is_condition == opener.is_some()) {
            items.extend(self.continuations(sentence, typed));
        }
        if opener.is_none() && self.cast.iter().any(|it| it == typed.trim_end()) {
            let doc = Some("Has the character do any act of the stage or the game.".to_owned());
            items.push(item(format!("{}: act ", typed.trim_end()), doc));
        }
        // `if interrupted` looks like a condition, and is none.
        if opener == Some(&OPENERS[0]) && start == OPENERS[0].len() {
            let recoveries = own.iter().map(|it| (Piece::show(&it.pieces), it.doc.clone()));
            items.extend(recoveries.filter_map(|(text, doc)| {
                Some(item(text.strip_prefix(OPENERS[0])?.to_owned(), doc))
            }));
        }
        Some((typed, items))
    }

    fn values(&self, blank: &Blank) -> &[String] {
        match sort_of(blank) {
            "name" | "names" => self.cast,
            sort => self.vocabulary.values(sort),
        }
    }

    /// What has been typed of a sentence, with its next words or the values of its next blank.
    fn continuations(
        &self,
        Sentence { pieces, doc, .. }: &Sentence,
        typed: &str,
    ) -> Vec<Completion> {
        let words: Vec<_> = typed.split_whitespace().collect();
        let finished = words.len() - usize::from(!words.is_empty() && !typed.ends_with(' '));
        let mut accepts = |blank: &Blank, at: std::ops::Range<usize>| {
            sort_of(blank) != "name" || self.cast.contains(&words[at].join(" "))
        };
        let mut items = Vec::new();
        for (done, next) in
            (0..pieces.len()).flat_map(|next| (0..=finished).map(move |done| (done, next)))
        {
            let is_within_words =
                next > 0 && pieces[next - 1..=next].iter().all(|it| matches!(it, Piece::Word(_)));
            if is_within_words || fit(&pieces[..next], &words[..done], &mut accepts).is_none() {
                continue;
            }
            let length =
                pieces[next..].iter().take_while(|it| matches!(it, Piece::Word(_))).count();
            let (texts, end) = match &pieces[next] {
                Piece::Blank(blank) => (self.values(blank).to_vec(), next + 1),
                Piece::Word(_) => (vec![Piece::show(&pieces[next..next + length])], next + length),
            };
            let (start, more) = (
                words[..done].iter().flat_map(|it| [it, " "]).collect::<String>(),
                if end < pieces.len() { " " } else { "" },
            );
            let doc = doc.clone().filter(|_| next > 0 || length > 0);
            items.extend(texts.iter().map(|it| item(format!("{start}{it}{more}"), doc.clone())));
        }
        items
    }
}
