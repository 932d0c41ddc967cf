//! What has been learned and what is in doubt, as the page shows it.

use enabl::compiler::Source;
use enabl_rehearsal::{Cite, Departure, Lesson, Question, QuestionKind, Standing};
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub(super) struct RehearsalMoment {
    path: String,
    line: usize,
    tick: u64,
    text: String,
}

#[derive(Serialize, TS)]
pub(super) struct LessonCard {
    role: String,
    path: String,
    key: String,
    sentence: String,
    standing: &'static str,
    /// Each line after `+`, `-` or a space.
    diff: Vec<(char, String)>,
    /// Null if it is to be forgotten.
    code: Option<String>,
    /// The same under the comment that marks it as learned.
    marked: Option<String>,
    fingerprint: String,
    support: Vec<RehearsalMoment>,
}

#[derive(Serialize, TS)]
pub(super) struct QuestionCard {
    who: String,
    text: String,
    moments: Vec<RehearsalMoment>,
    /// Of a contradiction: whose property would tell each moment from the other.
    subjects: Option<[String; 2]>,
    /// The rehearsal that it proposes.
    proposal: Option<String>,
}

#[derive(Serialize, TS)]
pub(super) struct RehearsalResult {
    path: String,
    /// Each direction that would not be followed unprompted, with what happens instead.
    departures: Vec<(RehearsalMoment, String)>,
}

impl RehearsalMoment {
    pub(super) fn of(Cite { rehearsal, line, tick, text }: &Cite) -> Self {
        Self { path: rehearsal.clone(), line: *line, tick: *tick, text: text.clone() }
    }
}

impl LessonCard {
    pub(super) fn of(lesson: &Lesson) -> Self {
        Self {
            role: lesson.role.clone(),
            path: lesson.path.clone(),
            key: lesson.key.clone(),
            sentence: lesson.sentence.clone(),
            standing: match lesson.standing {
                Standing::Offered => "offered",
                Standing::Accepted => "accepted",
                Standing::Rejected => "rejected",
                Standing::HandWritten => "hand-written",
            },
            diff: lesson.diff(),
            code: lesson.after.clone(),
            marked: lesson.marked(),
            fingerprint: lesson.fingerprint.clone(),
            support: lesson.support.iter().map(RehearsalMoment::of).collect(),
        }
    }
}

impl QuestionCard {
    pub(super) fn of(question: &Question) -> Self {
        let (subjects, proposal) = match &question.kind {
            QuestionKind::Contradiction(subjects) => (Some(subjects.clone()), None),
            QuestionKind::Tie(it) => (None, Some(it.rehearsal.clone())),
            QuestionKind::Misfit => (None, None),
        };
        let moments = question.moments.iter().map(RehearsalMoment::of).collect();
        Self { who: question.who.clone(), text: question.text.clone(), moments, subjects, proposal }
    }
}

impl RehearsalResult {
    pub(super) fn new(source: &Source, departures: Vec<Departure>) -> Self {
        let departures =
            departures.into_iter().map(|it| (RehearsalMoment::of(&it.moment), it.instead));
        Self { path: source.path.clone(), departures: departures.collect() }
    }
}
