//! A `character` block as a form: each call of `std.sheet` with plain arguments is one entry.

use enabl::compiler::Source;
use enabl_ide::scripts::{Vocabulary, text_of};
use enabl_syntax::{
    SyntaxKind, SyntaxNode,
    ast::{self, AstNode},
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    project::ProjectService,
    splice::{Splice, appended, removed, spliced},
    wire::{Answer, Refusal, Routes},
};

#[derive(Clone, Copy)]
enum Slot {
    Text,
    Number,
    /// A character or a feeling; empty for none.
    Name,
}

const VERBS: [(&str, &[Slot]); 7] = [
    ("is", &[Slot::Text]),
    ("trait", &[Slot::Text, Slot::Number]),
    ("likes", &[Slot::Name, Slot::Number]),
    ("values", &[Slot::Text, Slot::Number]),
    ("threshold", &[Slot::Name, Slot::Number]),
    ("has", &[Slot::Text]),
    ("remembers", &[Slot::Text, Slot::Name, Slot::Name, Slot::Number]),
];

#[derive(Serialize, TS)]
pub(super) struct CharacterSheet {
    name: String,
    /// The scenes that it is in, each with the rest of its cast.
    scenes: Vec<(String, Vec<String>)>,
    /// The file that has its block, if one does.
    path: Option<String>,
    entries: Vec<SheetEntry>,
    /// How many statements the form cannot show.
    unshown: usize,
}

#[derive(PartialEq, Serialize, Deserialize, TS)]
struct SheetEntry {
    /// The function of `std.sheet`.
    verb: String,
    /// Its arguments, without quotation marks.
    words: Vec<String>,
}

/// Adds, changes or removes an entry, and answers with the file's new text.
#[derive(Deserialize, TS)]
struct EditSheet {
    text: String,
    name: String,
    old: Option<SheetEntry>,
    new: Option<SheetEntry>,
}

pub(super) fn routes(routes: &mut Routes<'_, ProjectService>) {
    routes.on(|_, call: EditSheet| edited(&call));
}

fn block_of(root: &SyntaxNode, name: &str) -> Option<ast::Block> {
    let mut sheets = root.children().filter_map(ast::CharacterSheet::cast);
    sheets.find(|it| it.name().is_some_and(|it| it.text() == name))?.body()
}

pub(super) fn read<'a>(
    files: impl Iterator<Item = (&'a Source, &'a SyntaxNode)> + Clone,
    words: &Vocabulary,
) -> Vec<CharacterSheet> {
    let mut names: Vec<_> = words.casts.values().flatten().collect();
    names.sort_unstable();
    names.dedup();
    let sheet = |name: &String| {
        let found = files
            .clone()
            .find_map(|(source, root)| Some((source.path.clone(), block_of(root, name)?)));
        let all: Vec<_> =
            found.iter().flat_map(|it| it.1.statements()).map(|it| SheetEntry::of(&it)).collect();
        let scenes = words.casts.iter().filter(|it| it.1.contains(name));
        CharacterSheet {
            name: name.clone(),
            scenes: scenes
                .map(|(scene, cast)| {
                    (scene.clone(), cast.iter().filter(|&it| it != name).cloned().collect())
                })
                .collect(),
            path: found.map(|it| it.0),
            unshown: all.iter().filter(|it| it.is_none()).count(),
            entries: all.into_iter().flatten().collect(),
        }
    };
    names.into_iter().map(sheet).collect()
}

fn slots(verb: &str, count: usize) -> Option<&'static [Slot]> {
    VERBS.iter().find(|it| it.0 == verb && it.1.len() == count).map(|it| it.1)
}

fn is_name(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
        && word.chars().all(|it| it.is_alphanumeric() || it == '_')
}

impl Slot {
    fn read(self, argument: &ast::Expr) -> Option<String> {
        let written = argument.syntax().to_string();
        match self {
            Self::Text => text_of(argument),
            Self::Number => written.parse::<f64>().is_ok_and(f64::is_finite).then_some(written),
            Self::Name if written == "null" => Some(String::new()),
            Self::Name => is_name(&written).then_some(written),
        }
    }

    fn write(self, word: &str) -> Option<String> {
        match self {
            Self::Text => Some(enabl_lab::acting::quoted(word)),
            Self::Number => {
                word.parse::<f64>().ok().filter(|it| it.abs() < 1e6).map(|it| it.to_string())
            }
            Self::Name if word.is_empty() => Some("null".to_owned()),
            Self::Name => is_name(word).then(|| word.to_owned()),
        }
    }
}

impl SheetEntry {
    fn of(statement: &ast::Stmt) -> Option<Self> {
        let ast::Stmt::Expr(statement) = statement else { return None };
        let ast::Expr::Call(call) = statement.expr()? else { return None };
        let verb = call
            .name()
            .filter(|_| call.receiver().is_some_and(|it| it.syntax().text() == "sheet"))?
            .text()
            .to_owned();
        let words = slots(&verb, call.args().count())?
            .iter()
            .zip(call.args())
            .map(|(slot, it)| slot.read(&it));
        Some(Self { words: words.collect::<Option<_>>()?, verb })
    }

    fn statement(&self) -> Answer<String> {
        let slots = slots(&self.verb, self.words.len())
            .ok_or_else(|| Refusal::new("a sheet has no such entry"))?;
        let write = |(slot, word): (&Slot, &String)| {
            slot.write(word).ok_or_else(|| Refusal(format!("“{word}” does not fit there")))
        };
        let arguments = slots.iter().zip(&self.words).map(write).collect::<Answer<Vec<_>>>()?;
        Ok(format!("sheet.{}({});", self.verb, arguments.join(", ")))
    }
}

fn edited(EditSheet { text, name, old, new }: &EditSheet) -> Answer<String> {
    let (root, new) =
        (enabl_syntax::parse(text).syntax(), new.as_ref().map(SheetEntry::statement).transpose()?);
    let block = block_of(&root, name);
    let statement = old.as_ref().map(|old| {
        let found = block
            .iter()
            .flat_map(ast::Block::statements)
            .find(|it| SheetEntry::of(it).as_ref() == Some(old));
        found.ok_or_else(|| Refusal::new("this sheet has just been changed elsewhere; try again"))
    });
    let splice = match (statement.transpose()?, new, block) {
        (Some(old), Some(new), _) => Some(Splice::replace(old.syntax(), new)),
        (Some(old), None, _) => Some(removed(old.syntax(), text)),
        (None, Some(new), Some(block)) => appended(block.syntax(), &new, text),
        (None, Some(new), None) if is_name(name) => {
            let block = format!("character {name} {{\n    {new}\n}}\n");
            Some(match root.children().find(|it| it.kind() == SyntaxKind::Script) {
                Some(script) => Splice::insert(script.text_range().start(), block + "\n"),
                None => Splice::insert(root.text_range().end(), format!("\n{block}")),
            })
        }
        _ => None,
    };
    Ok(spliced(text, Vec::from_iter(splice)))
}
