//! Breakpoints, which follow their lines through edits, forwards and back in time.

use std::{sync::Arc, time::Duration};

use enabl::program::SourceFile;
use enabl_lab::{Edition, debug::Tripwires};
use serde::{Deserialize, Serialize};
use similar::{DiffTag, TextDiff};
use ts_rs::TS;

use super::StageService;
use crate::{
    source::{Locator, Place, files},
    wire::{Answer, Refusal, Routes},
};

/// After this long, a comparison of two texts settles for a rougher result.
const DIFF_PATIENCE: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(super) struct Breakpoints {
    marks: Vec<Mark>,
    last_id: u32,
    /// As they stand in the edition that was last asked about.
    armed: Option<(Tripwires, BreakpointList)>,
}

struct Mark {
    id: u32,
    path: String,
    /// The latest text of the file in which its line could be found.
    text: Arc<str>,
    line: u32,
    condition: String,
}

/// The breakpoints, in the code that runs at this moment.
#[derive(Clone, Default, Serialize, TS)]
pub(super) struct BreakpointList {
    breakpoints: Vec<Breakpoint>,
}

#[derive(Clone, Serialize, TS)]
struct Breakpoint {
    id: u32,
    path: String,
    condition: String,
    /// The start of its step, or of the line that it was on.
    quote: String,
    /// Its step, or its line if it has a problem.
    place: Option<Place>,
    /// Why it cannot stop the run.
    problem: Option<String>,
}

/// Adds one at the step nearest to a line of this text of a file.
#[derive(Deserialize, TS)]
struct AddBreakpoint {
    path: String,
    text: String,
    line: u32,
}

#[derive(Deserialize, TS)]
struct RemoveBreakpoint {
    id: u32,
}

/// A test or a boolean expression that must hold for it to stop, or nothing.
#[derive(Deserialize, TS)]
struct SetBreakpointCondition {
    id: u32,
    condition: String,
}

pub(super) fn routes(routes: &mut Routes<'_, StageService>) {
    routes.news::<BreakpointList>();
    routes.on(StageService::add_breakpoint);
    routes.on(|stage, RemoveBreakpoint { id }| {
        stage.marks().retain(|it| it.id != id);
        Ok(())
    });
    routes.on(|stage, SetBreakpointCondition { id, condition }| {
        if let Some(mark) = stage.marks().iter_mut().find(|it| it.id == id) {
            mark.condition = condition;
        }
        Ok(())
    });
}

impl StageService {
    /// To change them.
    fn marks(&mut self) -> &mut Vec<Mark> {
        self.changed();
        self.breakpoints.armed = None;
        &mut self.breakpoints.marks
    }

    fn add_breakpoint(&mut self, AddBreakpoint { path, text, line }: AddBreakpoint) -> Answer {
        self.breakpoints.last_id += 1;
        let id = self.breakpoints.last_id;
        let mark = Mark { id, path, text: text.into(), line, condition: String::new() };
        let running = self.run.as_ref().map(|it| it.live.edition());
        let tried =
            [self.latest()?].into_iter().chain(running).map(|it| mark.arm(&mut Tripwires::new(it)));
        if let Some(problem) = tried.map(|it| it.problem).min().flatten() {
            return Err(Refusal(problem));
        }
        self.marks().push(mark);
        Ok(())
    }
}

impl Breakpoints {
    /// Moves each to the latest text, so that many small edits never look like one large one.
    pub(super) fn follow(&mut self, edition: &Edition) {
        for mark in &mut self.marks {
            if let Some(source) = edition.sources.iter().find(|it| it.path == mark.path)
                && let Some(line) = line_in(&source.text, &mark.text, mark.line)
            {
                (mark.text, mark.line) = (source.text.as_str().into(), line);
            }
        }
    }

    pub(super) fn tripwires(&mut self, edition: &Arc<Edition>) -> &mut Tripwires {
        &mut self.arm(edition).0
    }

    pub(super) fn list(&mut self, edition: Option<&Arc<Edition>>) -> BreakpointList {
        edition.map(|it| self.arm(it).1.clone()).unwrap_or_default()
    }

    fn arm(&mut self, edition: &Arc<Edition>) -> &mut (Tripwires, BreakpointList) {
        self.armed.take_if(|it| !Arc::ptr_eq(it.0.edition(), edition));
        self.armed.get_or_insert_with(|| {
            let mut tripwires = Tripwires::new(edition);
            let breakpoints = self.marks.iter().map(|it| it.arm(&mut tripwires)).collect();
            (tripwires, BreakpointList { breakpoints })
        })
    }
}

impl Mark {
    fn arm(&self, tripwires: &mut Tripwires) -> Breakpoint {
        let edition = Arc::clone(tripwires.edition());
        let own_line = self.text.lines().nth(self.line.saturating_sub(1) as usize);
        let mut breakpoint = Breakpoint {
            id: self.id,
            path: self.path.clone(),
            condition: self.condition.clone(),
            quote: own_line.unwrap_or_default().trim().chars().take(90).collect(),
            place: None,
            problem: Some("lost: the code that runs at this tick does not have its line".into()),
        };
        let found =
            files(&edition.sources).find(|it| it.1.path == self.path).and_then(|(file, it)| {
                let line = line_in(&it.text, &self.text, self.line)?;
                Some((file, SourceFile::new(String::new(), &it.text).line_start(line)?))
            });
        let Some((file, start)) = found else { return breakpoint };
        let mut locator = Locator::new(&edition.sources);
        let step = tripwires.add(self.id, file, start, &self.condition);
        let line = enabl::program::Span { file, start, end: start };
        breakpoint.place = locator.place(*step.as_ref().unwrap_or(&line));
        breakpoint.quote = step.as_ref().map_or(breakpoint.quote, |&it| locator.quote(it));
        breakpoint.problem = step.err();
        breakpoint
    }
}

/// Where a line of an old text is in a new one. A line that was edited is still itself.
fn line_in(new: &str, old: &str, line: u32) -> Option<u32> {
    let [old, new] = [old, new].map(|text| text.lines().map(str::trim).collect::<Vec<_>>());
    let index = line.checked_sub(1)? as usize;
    let diff = TextDiff::configure().timeout(DIFF_PATIENCE).diff_slices(&old, &new);
    let (tag, from, to) =
        diff.ops().iter().map(|it| it.as_tag_tuple()).find(|it| it.1.contains(&index))?;
    let likeness = |&at: &usize| (TextDiff::from_words(old[index], new[at]).ratio() * 100.0) as u32;
    let found = match tag {
        DiffTag::Equal => Some(to.start + index - from.start),
        _ => to.take(200).rev().max_by_key(likeness).filter(|it| likeness(it) >= 40),
    };
    found.map(|it| it as u32 + 1)
}
