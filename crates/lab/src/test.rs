//! Runs a take as a test.

use std::{collections::BTreeSet, sync::Arc};

use enabl::{AlertKind, Event, EventKind, World, compiler::Diagnostic, program::Span};
use enabl_syntax::TextRange;

use crate::{
    End, Options, Replay, StartError, Take,
    expect::Judge,
    mistake::Mistake,
    transcript::{describe, transcribe},
    why_diverged,
};

/// How many lines of a transcript's difference are shown.
const MOST_DIFFERENCES: usize = 20;

/// What to hold a take's `expect transcript` against.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Transcript<'a> {
    /// This text.
    Stored(&'a str),
    /// Nothing has been stored yet, which is a failure.
    Missing,
    /// Nothing, as it is about to be stored.
    Unchecked,
}

/// How a take did under one seed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    /// The seed.
    pub seed: u64,
    /// The last tick that ran.
    pub last_tick: u64,
    /// Why it was the last.
    pub end: End,
    /// What went wrong, at the take's lines.
    pub failures: Vec<Diagnostic>,
    /// For each failure, the tick that shows it best.
    pub failure_ticks: Vec<u64>,
    /// What happened, if the take expects a transcript and ran under its own seed.
    pub transcript: Option<String>,
}

/// Runs a take, and holds the run against it.
///
/// Besides its expectations, a take fails on a line that is refused or comes to nothing, on parting
/// from its recording, and on an error or broken invariant that it does not expect. A recording's
/// decisions and a transcript belong to one run, and are not checked under another seed.
pub fn test(
    take: &Arc<Take>,
    options: &Options,
    stored: Transcript<'_>,
) -> Result<Report, StartError> {
    let report = attempt(take, options, stored)?;
    if report.failures.is_empty() || !take.expectations.has_conditions() {
        return Ok(report);
    }
    // Following causes takes time, and only a failure needs to know who last changed what.
    attempt(take, &Options { explain: true, ..options.clone() }, stored)
}

fn attempt(
    take: &Arc<Take>,
    options: &Options,
    stored: Transcript<'_>,
) -> Result<Report, StartError> {
    let mut replay = Replay::start_bounded(take, options)?;
    replay.world_mut().trace(take.expectations.needs_trace());
    let asked = take.expectations.transcript.filter(|_| options.is_faithful_to(take));
    let (mut judge, mut transcript) = (Judge::new(take), asked.map(|_| String::new()));
    let (mut failures, mut reported) = (Vec::new(), BTreeSet::new());
    let end = loop {
        let end = replay.advance_within(judge.checkpoint(replay.world().now()));
        let asked_for = BTreeSet::from_iter(judge.hear(&mut replay, end.is_some()));
        for (position, event) in replay.events().iter().enumerate() {
            if !asked_for.contains(&position) {
                let surprise = unexpected(take, replay.world(), event, &mut reported);
                failures.extend(surprise.map(|it| (event.tick, it)));
            }
            if let Some(transcript) = &mut transcript {
                transcript.extend(transcribe(replay.world(), event));
            }
        }
        if let Some(end) = end {
            break end;
        }
    };

    let last_tick = replay.world().now().saturating_sub(1);
    if end == End::GaveUp {
        let message =
            format!("the program keeps being cut off, and was stopped at tick {last_tick}");
        failures.push((last_tick, whole_take(take, "busy-loop", message)));
    }
    failures.extend(judge.failures(end, &replay));
    let changed = asked.zip(transcript.as_deref());
    failures
        .extend(changed.and_then(|(line, text)| Some((last_tick, compare(line, stored, text)?))));
    let divergence = replay.divergence().map(|it| {
        let why = why_diverged(take, options, it).map(|it| it.to_string()).unwrap_or_default();
        let mut diagnostic = it.diagnostic.clone();
        let help = [diagnostic.help.take().unwrap_or_default(), why].join("\n").trim().to_owned();
        (it.tick, Diagnostic { help: Some(help).filter(|it| !it.is_empty()), ..diagnostic })
    });
    // After a divergence, refused lines are only its echoes.
    let faults =
        replay.faults().iter().filter(|_| divergence.is_none()).take(MOST_DIFFERENCES).cloned();
    let dated =
        |it: Diagnostic| (take.tick_of(it.span).map_or(last_tick, |it| it.min(last_tick)), it);
    let faults: Vec<_> = faults.chain(replay.loose_ends()).map(dated).collect();
    let failures = failures.into_iter().map(|(tick, it)| (tick, it.into()));
    let (failure_ticks, failures) = divergence.into_iter().chain(faults).chain(failures).unzip();
    Ok(Report {
        seed: replay.world().settings().seed,
        last_tick,
        end,
        failures,
        failure_ticks,
        transcript,
    })
}

/// A failure that no line is to blame for stands at the first.
fn whole_take(take: &Take, code: &'static str, message: String) -> Mistake {
    let first = take.settings.first().map(|it| it.range).unwrap_or_default();
    Mistake::new(code, first, message)
}

fn unexpected(
    take: &Take,
    world: &World,
    event: &Event,
    reported: &mut BTreeSet<Span>,
) -> Option<Mistake> {
    let (kind, span) = match &event.kind {
        EventKind::Error(error) => ("error", error.span),
        EventKind::Alert(it) if it.kind == AlertKind::BrokenInvariant => (it.kind.name(), it.span),
        _ => return None,
    };
    if take.expectations.forbids(kind) || !reported.insert(span) {
        return None;
    }
    let message = format!("at tick {}, {}", event.tick, describe(world, event, true)?);
    Some(
        whole_take(take, "unexpected", message)
            .help(format!("if that is meant, add `expect alert {kind} at {}`", event.tick)),
    )
}

fn compare(line: TextRange, stored: Transcript<'_>, text: &str) -> Option<Mistake> {
    const UPDATE: &str = "`enabl test --update` stores the new one";
    let stored = match stored {
        Transcript::Stored(stored) => stored,
        Transcript::Missing => {
            return Some(Mistake::new("unmet", line, "no transcript is stored yet").help(UPDATE));
        }
        Transcript::Unchecked => return None,
    };
    // An editor or a checkout may have changed the line ends.
    let [old, new] =
        [stored, text].map(|it| it.trim_end().lines().map(str::trim_end).collect::<Vec<_>>());
    let changes = crate::diff::changes(&old, &new);
    let shown = changes.iter().take(MOST_DIFFERENCES).map(|&(is_new, at)| match is_new {
        true => format!("+{}", new[at]),
        false => format!("-{}", old[at]),
    });
    let more = (changes.len() > MOST_DIFFERENCES)
        .then(|| format!("and {} more", changes.len() - MOST_DIFFERENCES));
    let lines: Vec<_> = shown.chain(more).collect();
    (!lines.is_empty()).then(|| {
        Mistake::new("unmet", line, "the transcript has changed")
            .help(format!("{UPDATE}:\n{}", lines.join("\n")))
    })
}
