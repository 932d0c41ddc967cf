//! `enabl explore --stats`, and what a search has not reached.

use std::io::{self, Write};

use enabl::{compiler::source_of, program::Span};
use enabl_explore::{ConditionCount, Count, Finding, Kind, Origin, Report, Share, Statistics};
use enabl_lab::Edition;
use serde_json::{Value as Json, json};

use crate::{
    failure::{Done, count, printable},
    table::section,
};

const MOST_UNREACHED: usize = 20;
const LONGEST_CLAUSE: usize = 60;

pub(crate) fn text(edition: &Edition, span: Span) -> &str {
    let source = source_of(&edition.sources, span.file);
    source.and_then(|it| it.text.get(span.start as usize..span.end as usize)).unwrap_or_default()
}

fn quote(edition: &Edition, span: Span) -> String {
    let mut words = Vec::from_iter(text(edition, span).split_whitespace()).join(" ");
    if words.len() > LONGEST_CLAUSE {
        words.replace_range(words.floor_char_boundary(LONGEST_CLAUSE).., "…");
    }
    words
}

pub(super) fn show_unreached(edition: &Edition, unreached: &[(String, Finding)]) -> Done {
    if !unreached.is_empty() {
        writeln!(io::stdout(), "\nNot reached yet:")?;
    }
    for (name, it) in unreached.iter().take(MOST_UNREACHED) {
        let what = match it.kind {
            Kind::UnreachedEnding => "the ending ",
            Kind::NeverApplied => "the appraisal ",
            Kind::NeverFelt => "the emotion ",
            _ => "",
        };
        let blocker =
            it.related.as_ref().map(|it| format!(", most often for `{}`", quote(edition, it.0)));
        let line = format!(
            "  {what}{name} ({}){}",
            edition.program.locate(it.span),
            blocker.unwrap_or_default()
        );
        writeln!(io::stdout(), "{}", printable(&line))?;
    }
    if unreached.len() > MOST_UNREACHED {
        writeln!(
            io::stdout(),
            "  and {} more; --stats lists all",
            unreached.len() - MOST_UNREACHED
        )?;
    }
    Ok(())
}

/// Each ending that was reached, and then the lack of one, unless no run has an ending.
pub(crate) fn endings(report: &Report) -> Vec<(String, u64)> {
    let story = &report.sample.story;
    let rest = story.runs.saturating_sub(story.endings.values().sum());
    let rest =
        Some(("no ending".to_owned(), rest)).filter(|_| rest > 0 && !story.endings.is_empty());
    story.endings.clone().into_iter().chain(rest).collect()
}

pub(super) fn show(origin: &Origin, report: &Report) -> Done {
    let (edition, runs) = (origin.edition(), report.sample.story.runs);
    let [usual, all] =
        [&report.sample.usage, &report.coverage].map(|it| Statistics::of(edition, it));
    let place = |span| edition.program.locate(span).to_string();
    let rate = |times: u64| format!("{:.2}", times as f64 / runs.max(1) as f64);
    writeln!(
        io::stdout(),
        "\nShares and rates are of {} at random. The last column is of all.",
        count(runs as usize, "take")
    )?;

    let endings = endings(report)
        .into_iter()
        .map(|(name, times)| vec![name, Share::new(times, runs).to_string()]);
    section("Endings", &["ending", "share (95% interval)"], endings)?;
    for (title, usual, all) in
        [("Behaviors", &usual.behaviors, &all.behaviors), ("Rules", &usual.rules, &all.rules)]
    {
        let row = |(usual, all): (&Count, &Count)| {
            vec![all.name.clone(), place(all.span), rate(usual.times), all.times.to_string()]
        };
        section(title, &["name", "place", "per take", "in all"], usual.iter().zip(all).map(row))?;
    }
    let emotions = usual.emotions.iter().zip(&all.emotions);
    let emotions =
        emotions.map(|(usual, all)| vec![all.0.clone(), rate(usual.1), all.1.to_string()]);
    section("Emotions", &["name", "per take", "in all"], emotions)?;
    let modules = usual.modules.iter().zip(&all.modules).map(|(usual, all)| {
        let name = if all.name.is_empty() { "this project" } else { &all.name };
        vec![name.to_owned(), rate(usual.times), format!("{} of {}", all.used, all.behaviors)]
    });
    section("Modules", &["name", "choices per take", "behaviors used"], modules)?;
    let rows = usual.conditions.iter().filter(|it| it.tests > 0).flat_map(|it| {
        let share = |times: u64| format!("{:.0}%", 100.0 * times as f64 / it.tests as f64);
        let head = vec![
            format!("{} ({})", it.role, place(it.span)),
            it.tests.to_string(),
            share(it.held()),
            String::new(),
        ];
        let clauses = it.clauses.iter().map(|&(span, times)| {
            vec![format!("  {}", quote(edition, span)), String::new(), String::new(), share(times)]
        });
        Vec::from_iter([head].into_iter().chain(clauses))
    });
    section("Conditions", &["condition and its clauses", "tests", "holds", "rules out"], rows)
}

pub(super) fn json(origin: &Origin, report: &Report) -> Json {
    let edition = origin.edition();
    let [usual, all] =
        [&report.sample.usage, &report.coverage].map(|it| Statistics::of(edition, it));
    let place = |span| edition.program.locate(span);
    let counts = |usual: &[Count], all: &[Count]| -> Json {
        let row = |(usual, it): (&Count, &Count)| json!({ "name": it.name, "file": place(it.span).file, "line": place(it.span).line, "times": usual.times, "times_in_all": it.times });
        usual.iter().zip(all).map(row).collect()
    };
    let condition = |it: &ConditionCount| {
        let clauses = it
            .clauses
            .iter()
            .map(|&(span, times)| json!({ "text": text(edition, span), "ruled_out": times }));
        json!({ "role": it.role, "file": place(it.span).file, "line": place(it.span).line, "tests": it.tests, "clauses": Json::from_iter(clauses) })
    };
    let emotion = |(usual, all): (&(String, u64), &(String, u64))| json!({ "name": all.0, "times": usual.1, "times_in_all": all.1 });
    json!({
        "random_takes": report.sample.story.runs,
        "endings": report.sample.story.endings,
        "behaviors": counts(&usual.behaviors, &all.behaviors),
        "rules": counts(&usual.rules, &all.rules),
        "emotions": Json::from_iter(usual.emotions.iter().zip(&all.emotions).map(emotion)),
        "modules": usual.modules,
        "conditions": Json::from_iter(usual.conditions.iter().map(condition)),
    })
}
