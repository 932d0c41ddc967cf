//! The ids of a script's lines.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    SyntaxKind, TextSize,
    ast::{self, AstNode},
};

/// How many of a line's words make its id.
const WORDS_IN_ID: usize = 4;

/// The id of each entry that has a text: its `#id`, or else the one that tagging would give it.
#[derive(Debug, Default)]
pub struct Ids(BTreeMap<TextSize, String>);

impl Ids {
    /// A speaker's lines with the same words share an id. Choices never do.
    pub fn of(script: &ast::Script) -> Self {
        let tag = |entry: &ast::Entry| entry.tag().map(|it| it.text()[1..].to_owned());
        let mut taken: BTreeSet<_> = script.all_entries().filter_map(|it| tag(&it)).collect();
        let (mut ids, mut given, mut counts) = (Self::default(), BTreeMap::new(), BTreeMap::new());
        for entry in script.all_entries() {
            let Some(utterance) = entry.utterance() else { continue };
            let speaker = match &utterance {
                ast::Utterance::Speech(it) => it.speaker().map(|it| it.text().to_owned()),
                _ => None,
            };
            let (start, text) = (entry.range().start(), utterance.text());
            let mut fresh = || {
                let stem =
                    speaker.iter().chain([&text]).map(|it| stem(it)).collect::<Vec<_>>().join("_");
                let count = counts.entry(stem.clone()).or_insert(0);
                loop {
                    *count += 1;
                    let id = if *count == 1 { stem.clone() } else { format!("{stem}_{count}") };
                    if taken.insert(id.clone()) {
                        return id;
                    }
                }
            };
            let same = (speaker.clone(), text.clone(), entry.is_choice().then_some(start));
            let id =
                tag(&entry).unwrap_or_else(|| given.entry(same).or_insert_with(&mut fresh).clone());
            ids.0.insert(start, id);
        }
        ids
    }

    /// An entry's id, without the script's name.
    pub fn get(&self, entry: &ast::Entry) -> Option<&str> {
        self.0.get(&entry.range().start()).map(String::as_str)
    }
}

/// The start of an id for these words. It ends up in the names of voice files, so it is short and
/// in ASCII.
pub fn stem(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric() && !"'’".contains(c));
    let words = words.map(|it| it.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), ""));
    let mut stem =
        words.filter(|it| !it.is_empty()).take(WORDS_IN_ID).collect::<Vec<_>>().join("_");
    stem.truncate(40);
    match stem.starts_with(char::is_alphabetic) && SyntaxKind::from_keyword(&stem).is_none() {
        true => stem,
        false => format!("line_{stem}").trim_end_matches('_').to_owned(),
    }
}
