use std::sync::Arc;

use enabl::EventKind;
use enabl_explore::{Explorer, Finding, Kind, Origin, Report, Wishes};
use enabl_lab::{Edition, End, Options, Replay, Take};

const ACTS: &str = "register act hold(int length) { duration length ticks; }";

/// Has `hold(ticks)`, without a line of its own.
pub(crate) fn compile(program: &str) -> Arc<Edition> {
    Edition::compile(&format!("{program}\n{ACTS}")).unwrap()
}

pub(crate) fn start(edition: &Arc<Edition>) -> Origin {
    Origin::start(edition, &Options::default()).unwrap()
}

pub(crate) fn takes(takes: u64) -> Wishes {
    Wishes { takes: Some(takes), ..Wishes::default() }
}

/// Every take that it finds is replayed, and must show its fault.
pub(crate) fn search(origin: Origin, wishes: Wishes) -> Report {
    let mut explorer = Explorer::new(origin, wishes);
    while !explorer.is_done() {
        explorer.round(&|_| false);
    }
    explorer.report().findings.iter().for_each(|it| assert_shown(explorer.origin().edition(), it));
    explorer.report().clone()
}

/// Each finding's kind and the text of its line, and whether the search was exhaustive.
pub(crate) fn explore(program: &str) -> (Vec<String>, bool) {
    explore_within(program, 3000)
}

/// For a program whose runs never end, and so cost much.
pub(crate) fn explore_within(program: &str, most: u64) -> (Vec<String>, bool) {
    let edition = compile(program);
    let report = search(start(&edition), takes(most));
    (found(&edition, &report), report.exhaustive)
}

pub(crate) fn found(edition: &Edition, report: &Report) -> Vec<String> {
    let quote = |it: &Finding| {
        let line =
            edition.sources[0].text.lines().nth(edition.program.locate(it.span).line as usize - 1);
        format!("{}: {}", it.kind.name(), line.unwrap().trim())
    };
    report.findings.iter().map(quote).collect()
}

pub(crate) fn moves(finding: &Finding) -> Vec<&str> {
    finding.take.as_ref().unwrap().lines().filter(|it| it.starts_with("at ")).collect()
}

fn assert_shown(edition: &Arc<Edition>, finding: &Finding) {
    let Some(text) = &finding.take else {
        return assert!(matches!(finding.kind, Kind::NeverChosen | Kind::UnreachedEnding));
    };
    let take = Take::parse(edition, text).unwrap();
    if finding.kind == Kind::Found {
        let report = enabl_lab::test(&take, &Options::default(), enabl_lab::Transcript::Unchecked);
        return assert_eq!(report.unwrap().failures, [], "{text}");
    }
    let (mut replay, mut is_shown) = (Replay::start(&take, &Options::default()).unwrap(), false);
    let end = loop {
        let end = replay.advance();
        is_shown |= replay.events().iter().any(|event| match &event.kind {
            EventKind::Error(it) => (Kind::Error, it.span) == (finding.kind, finding.span),
            EventKind::Alert(it) => {
                (it.kind.name(), it.span) == (finding.kind.name(), finding.span)
            }
            _ => false,
        });
        if let Some(end) = end {
            break end;
        }
    };
    let is_quiet_hang =
        finding.kind == Kind::Hang && end == End::Waiting && !text.contains("expect");
    assert!((is_shown || is_quiet_hang) && replay.faults().is_empty(), "{text}");
}
