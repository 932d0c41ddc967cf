//! A script as a list of events and decision points, and the stubs that are made from that.

use enabl::{compiler::Source, program::StableName};
use enabl_explore::Usage;
use enabl_ide::scripts::Vocabulary;
use enabl_lab::{Edition, Options, Take};
use enabl_syntax::{
    SyntaxNode, TextRange, TextSize,
    ast::{self, AstNode},
    script::{Directive, Passage, Text, identifier, is_code, key},
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::compile;
use crate::{
    project::ProjectService,
    splice::{Splice, spliced},
    wire::{Answer, Job, Refusal, Routes},
};

#[derive(Serialize, TS)]
pub(super) struct ScriptOutline {
    path: String,
    name: String,
    cast: Vec<String>,
    beats: Vec<BeatOutline>,
}

#[derive(Serialize, TS)]
struct BeatOutline {
    title: String,
    /// What takes and the explorer know it by.
    label: String,
    line: usize,
    /// Whether anything is said or done in it, beyond its choices.
    is_written: bool,
    /// The instructions beside its name.
    terms: Vec<String>,
    choices: Vec<String>,
    /// Its `go to` and `end` instructions.
    exits: Vec<String>,
    /// Who comes to want what in it.
    wants: Vec<(String, String)>,
}

/// Answers with the script's new text.
#[derive(Deserialize, TS)]
struct EditOutline {
    text: String,
    edit: OutlineEdit,
}

#[derive(Deserialize, TS)]
#[serde(tag = "verb")]
enum OutlineEdit {
    /// Adds a beat at the end. With options it is a decision point, and each leads to a beat of its own.
    AddBeat { title: String, options: Vec<String> },
    /// Without words, takes the want away.
    Want { beat: String, who: String, what: String },
}

/// Plays every take, and answers with the labels of the beats that they cover.
#[derive(Deserialize, TS)]
struct ListCoveredBeats {}

pub(super) fn routes(routes: &mut Routes<'_, ProjectService>) {
    routes.on(|_, EditOutline { text, edit }| edited(&text, edit));
    routes.later(covered_beats);
}

fn wants(passage: &Passage) -> impl Iterator<Item = (ast::Entry, String, Text)> {
    passage.entries.iter().filter_map(|entry| {
        let words =
            entry.instructions().next().filter(|it| it.range() == entry.range())?.words()?.each();
        let [who, verb, what @ ..] = &words[..] else { return None };
        (verb.text() == "wants" && !what.is_empty())
            .then(|| (entry.clone(), who.text().to_owned(), Text::of(what)))
    })
}

impl ScriptOutline {
    pub(super) fn of(source: &Source, root: &SyntaxNode, words: &Vocabulary) -> Option<Self> {
        let script = root.children().find_map(ast::Script::cast)?;
        let name = script.name()?.text().to_owned();
        let beats =
            Passage::all(&script).iter().map(|it| BeatOutline::of(it, &source.text)).collect();
        Some(Self {
            path: source.path.clone(),
            cast: words.casts.get(&name).cloned().unwrap_or_default(),
            name,
            beats,
        })
    }
}

impl BeatOutline {
    fn of(passage: &Passage, source: &str) -> Self {
        let inside = |it: &ast::Instruction| {
            it.syntax().to_string().trim_matches(['[', ']']).trim().to_owned()
        };
        let is_exit = |it: &ast::Instruction| {
            matches!(
                Directive::of(it),
                Some(Directive::GoTo(_) | Directive::End(_) | Directive::Then(_))
            )
        };
        let mut exits: Vec<_> = passage
            .all_entries()
            .flat_map(|it| it.instructions())
            .filter(is_exit)
            .map(|it| inside(&it))
            .collect();
        let mut seen = std::collections::BTreeSet::new();
        exits.retain(|it| seen.insert(it.clone()));
        let (choices, lines): (Vec<_>, Vec<_>) = passage
            .all_entries()
            .filter(|it| it.utterance().is_some())
            .partition(ast::Entry::is_choice);
        Self {
            title: passage.title.text.clone(),
            label: identifier(&passage.title.text),
            line: source[..passage.title.range.start().into()].matches('\n').count() + 1,
            is_written: !lines.is_empty(),
            terms: passage.instructions.iter().map(inside).collect(),
            choices: choices.iter().filter_map(|it| Some(it.utterance()?.text())).collect(),
            exits,
            wants: wants(passage).map(|(_, who, what)| (who, what.text)).collect(),
        }
    }
}

/// Words that can stand in a beat's name and in an instruction, and mean only themselves there.
fn plain(text: &str) -> Answer<String> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match is_code(&text) || text.contains(['[', ']', '#', '\\', '"', ')', '}']) {
        true => Err(Refusal(format!("“{text}” can have no brackets, and none of = < > # : \" \\"))),
        false => Ok(text),
    }
}

fn edited(text: &str, edit: OutlineEdit) -> Answer<String> {
    let script = enabl_syntax::parse(text).syntax().children().find_map(ast::Script::cast);
    let passages = Passage::all(&script.ok_or_else(|| Refusal::new("this file has no script"))?);
    match edit {
        OutlineEdit::AddBeat { title, options } => with_beat(text, &passages, &title, &options),
        OutlineEdit::Want { beat, who, what } => {
            let passage = passages.iter().find(|it| it.title.text == beat);
            let passage =
                passage.ok_or_else(|| Refusal(format!("there is no longer a beat “{beat}”")))?;
            Ok(spliced(
                text,
                Vec::from_iter(want_splice(text, passage, &plain(&who)?, &plain(&what)?)),
            ))
        }
    }
}

fn with_beat(text: &str, passages: &[Passage], title: &str, options: &[String]) -> Answer<String> {
    let options = options.iter().map(|it| plain(it)).collect::<Answer<Vec<_>>>()?;
    let outcomes: Vec<_> = options
        .iter()
        .map(|it| it.trim_end_matches(['.', '!', '?', '…']).replace(',', ""))
        .collect();
    let (title, mut taken) = (
        plain(title)?.replace(',', ""),
        Vec::from_iter(passages.iter().map(|it| key(&it.title.text))),
    );
    for name in [&title].into_iter().chain(&outcomes) {
        if key(name).is_empty() || taken.contains(&key(name)) {
            return Err(Refusal(format!(
                "each beat needs a name of its own, and “{name}” is none"
            )));
        }
        taken.push(key(name));
    }
    let choices: String = options
        .iter()
        .zip(&outcomes)
        .map(|(words, beat)| format!("* {words} [go to {beat}]\n"))
        .collect();
    let stubs: String = outcomes.iter().map(|it| format!("\n== {it} ==\n")).collect();
    Ok(format!("{}\n\n== {title} ==\n{choices}{stubs}", text.trim_end_matches('\n')))
}

/// A new want goes below the beat's name and the other wants.
fn want_splice(text: &str, passage: &Passage, who: &str, what: &str) -> Option<Splice> {
    let start_of_line =
        |at: TextSize| TextSize::new(text[..at.into()].rfind('\n').unwrap_or(0) as u32);
    let end_of_line =
        |at: TextSize| at + TextSize::of(text[at.into()..].split('\n').next().unwrap_or_default());
    match (wants(passage).find(|it| it.1 == who), what) {
        (None, "") => None,
        (Some((entry, ..)), "") => {
            let range = TextRange::new(
                start_of_line(entry.range().start()),
                end_of_line(entry.range().end()),
            );
            Some(Splice { range, text: String::new() })
        }
        (Some((.., old)), _) => Some(Splice { range: old.range, text: what.to_owned() }),
        (None, _) => {
            let above = wants(passage).last().map_or(passage.title.range, |it| it.0.range());
            Some(Splice::insert(end_of_line(above.end()), format!("\n[{who} wants {what}]")))
        }
    }
}

/// The labels of the beats that some runs have begun.
pub(crate) fn beats_played(edition: &Edition, usage: &Usage) -> Vec<String> {
    let beats =
        edition.program.behaviors.iter().filter(|(id, it)| {
            it.is_scripted && it.frame_owner.is_none() && usage.behavior(*id) > 0
        });
    beats
        .map(|(_, it)| StableName::parse(&it.name).mark.trim_start_matches(':').to_owned())
        .collect()
}

/// A take that cannot run covers nothing.
fn covered_beats(service: &mut ProjectService, _: ListCoveredBeats) -> Answer<Job<Vec<String>>> {
    let (project, (takes, _)) = (service.project()?, service.files_of_kind("take")?);
    Ok(Box::new(move || {
        let edition = compile(project)?;
        let mut usage = Usage::new(&edition.program);
        for take in takes.into_iter().filter_map(|it| Take::load(&edition, it).ok()) {
            _ = usage.add_take(&take, &Options::default());
        }
        Ok(beats_played(&edition, &usage))
    }))
}
