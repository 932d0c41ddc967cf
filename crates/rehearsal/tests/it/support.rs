//! Rehearsals in a small bar, written without their ticks.

use enabl::{Project, compiler::Source};
use enabl_lab::{Options, Take, Transcript};
use enabl_rehearsal::{Learning, audition};

pub(crate) const BAR: &str = "use std.acting;
use std.mind;

behaving_entity Bartender { }

behaving_entity Customer { }

scene bar { cast Sam = Bartender(); cast Ann = Customer(); cast Bob = Customer(); }
";

pub(crate) fn project(text: &str) -> Project {
    Project {
        sources: vec![Source { path: "bar.abl".to_owned(), text: text.to_owned() }],
        ..Project::default()
    }
}

/// Directions between `;`, with time for an act after each. Those before a `|` come at the start.
pub(crate) fn timed(directions: &str, spacing: usize) -> String {
    let (start, rest) = directions.split_once('|').unwrap_or(("", directions));
    let lines = |text: &str| {
        Vec::from_iter(
            text.split(';').map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned),
        )
    };
    let mut tick = 2;
    let later = lines(rest).into_iter().map(|line| {
        let is_act = [" perform ", " order ", " let "].iter().any(|it| line.contains(it));
        let (own, length) = (tick, if is_act { spacing } else { 1 });
        tick += length;
        format!("at {own} {line}\n")
    });
    lines(start).into_iter().map(|it| format!("at 0 {it}\n")).chain(later).collect()
}

pub(crate) fn rehearsals(all: &[&str]) -> Vec<Source> {
    let source = |(number, directions): (usize, &&str)| Source {
        path: format!("{}.take", number + 1),
        text: format!("set acting.isRehearsal = true\n{}", timed(directions, 12)),
    };
    all.iter().enumerate().map(source).collect()
}

pub(crate) fn learn_in(text: &str, all: &[&str]) -> Learning {
    enabl_rehearsal::learn(&project(text), &rehearsals(all)).unwrap_or_else(|it| panic!("{it}"))
}

/// Also checks that each rehearsal would go the same way without its orders.
#[track_caller]
pub(crate) fn learn(all: &[&str]) -> Learning {
    let learning = learn_in(BAR, all);
    for rehearsal in rehearsals(all) {
        assert_eq!(audition(&learning.edition, rehearsal).unwrap(), [], "{}", text(&learning));
    }
    learning
}

pub(crate) fn text(learning: &Learning) -> &str {
    &learning.project.sources[0].text
}

#[track_caller]
pub(crate) fn says(learning: &Learning, sentence: &str) {
    let all = Vec::from_iter(learning.lessons.iter().map(|it| &it.sentence));
    assert!(all.iter().any(|it| it.contains(sentence)), "{all:#?}");
}

/// Plays with the minds free, three seconds between two acts of the others.
#[track_caller]
pub(crate) fn plays(learning: &Learning, directions: &str, expectations: &[&str]) {
    let expected = String::from_iter(expectations.iter().map(|it| format!("expect {it}\n")));
    let take = Take::parse(
        &learning.edition,
        &format!("{}{expected}ticks 300\nexpect no alerts", timed(directions, 30)),
    )
    .unwrap();
    let failures =
        enabl_lab::test(&take, &Options::default(), Transcript::Unchecked).unwrap().failures;
    let report = String::from_iter(failures.iter().map(|it| take.render(it, false)));
    assert!(failures.is_empty(), "{report}\n{}", text(learning));
}
