//! Breakpoints and exception filters. They are kept as the client gave them, for each restart.

use std::sync::Arc;

use enabl::{compiler::source_of, program::FileId};
use enabl_lab::{
    Edition,
    debug::{Breakpoint, Catches, Placement},
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{NOT_LAUNCHED, Session};
use crate::{Answer, dialect::Text, sources::SourceName};

const ERRORS: &str = "errors";
const ALERTS: &str = "alerts";
pub(super) const END: &str = "end";

pub(super) fn filters() -> Value {
    json!([
        { "filter": ERRORS, "label": "Errors", "description": "An exception that nothing catches", "default": true },
        { "filter": ALERTS, "label": "Alerts", "description": "Hangs, starved steps, busy loops and broken invariants" },
        { "filter": END, "label": "End of the run", "description": "Stop there, to look around or go back" },
    ])
}

#[derive(Default)]
pub(super) struct Wishes {
    all: Vec<Wish>,
    last_id: u64,
}

struct Wish {
    id: u64,
    source: SourceName,
    given: Given,
    placement: Result<Placement, &'static str>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Given {
    line: u32,
    column: Option<u32>,
    condition: Option<String>,
    hit_condition: Option<String>,
    log_message: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct SetBreakpoints {
    source: SourceName,
    breakpoints: Option<Vec<Given>>,
}

#[derive(Deserialize)]
pub(super) struct SetFilters {
    filters: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Locations {
    source: SourceName,
    line: u32,
    column: Option<u32>,
    end_line: Option<u32>,
    end_column: Option<u32>,
}

impl Wishes {
    /// The client's ids for these of the debugger's.
    pub(super) fn ids(&self, hit: &[u32]) -> Vec<u64> {
        let is_hit = |it: &&Wish| it.placement.as_ref().is_ok_and(|it| hit.contains(&it.id));
        self.all.iter().filter(is_hit).map(|it| it.id).collect()
    }
}

fn text_of(edition: &Edition, file: FileId) -> Text<'_> {
    Text::new(source_of(&edition.sources, file).map_or("", |it| &it.text))
}

impl Session {
    fn edition(&self) -> Option<Arc<Edition>> {
        self.debugger.as_ref().map(|it| Arc::clone(it.edition()))
    }

    pub(super) fn set_breakpoints(&mut self, request: SetBreakpoints) -> Answer {
        let (source, wishes) = (request.source, &mut self.wishes);
        wishes.all.retain(|it| !it.source.is_same(&source));
        let first = wishes.all.len();
        for given in request.breakpoints.unwrap_or_default() {
            wishes.last_id += 1;
            wishes.all.push(Wish {
                id: wishes.last_id,
                source: source.clone(),
                given,
                placement: Err(NOT_LAUNCHED),
            });
        }
        self.place(&source);
        Ok(json!({ "breakpoints": self.describe_from(first) }))
    }

    /// Gives a new debugger the breakpoints of the last.
    pub(super) fn restore_breakpoints(&mut self) {
        self.sources.forget_spellings();
        let mut sources: Vec<_> = self.wishes.all.iter().map(|it| it.source.clone()).collect();
        sources.dedup();
        sources.iter().for_each(|it| self.place(it));
        for breakpoint in self.describe_from(0) {
            self.event("breakpoint", json!({ "reason": "changed", "breakpoint": breakpoint }));
        }
        self.apply_filters();
    }

    /// Sets all the breakpoints of a file, which the client may know by more than one name.
    fn place(&mut self, source: &SourceName) {
        let (Some(edition), Some(debugger)) = (self.edition(), &mut self.debugger) else { return };
        let Some(file) = source.file(&edition).filter(|_| !self.launch.no_debug) else {
            let why = if self.launch.no_debug {
                "this run is without debugging"
            } else {
                "this file is not part of the program"
            };
            let own = self.wishes.all.iter_mut().filter(|it| it.source.is_same(source));
            return own.for_each(|it| it.placement = Err(why));
        };
        self.sources.note_spelling(file, source);
        let text = text_of(&edition, file);
        let is_here =
            |it: &&mut Wish| it.source.is_same(source) || it.source.file(&edition) == Some(file);
        let wishes: Vec<_> = self.wishes.all.iter_mut().filter(is_here).collect();
        let breakpoints = wishes.iter().map(|Wish { given, .. }| Breakpoint {
            offset: self.dialect.offset(&text, given.line, given.column).unwrap_or(u32::MAX),
            condition: given.condition.clone(),
            hits: given.hit_condition.clone(),
            message: given.log_message.clone(),
        });
        let placements = debugger.set_breakpoints(file, &breakpoints.collect::<Vec<_>>());
        wishes.into_iter().zip(placements).for_each(|(wish, it)| wish.placement = Ok(it));
    }

    fn describe_from(&self, first: usize) -> Vec<Value> {
        let edition = self.edition();
        let describe = |wish: &Wish| {
            let step = wish.placement.clone().map_err(str::to_owned).and_then(|it| it.step);
            let mut breakpoint =
                json!({ "id": wish.id, "verified": step.is_ok(), "line": wish.given.line });
            match (step, &edition) {
                (Ok(span), Some(edition)) => {
                    let (line, column) =
                        self.dialect.position(&text_of(edition, span.file), span.start);
                    (breakpoint["line"], breakpoint["column"]) = (line.into(), column.into());
                }
                (step, _) => breakpoint["message"] = step.err().into(),
            }
            breakpoint
        };
        self.wishes.all[first..].iter().map(describe).collect()
    }

    pub(super) fn breakpoint_locations(&mut self, request: Locations) -> Answer {
        let edition = Arc::clone(self.debugger()?.edition());
        let Some(file) = request.source.file(&edition) else {
            return Ok(json!({ "breakpoints": [] }));
        };
        let (text, stops) = (text_of(&edition, file), self.debugger()?.stops(file));
        let from = (request.line, request.column.unwrap_or(0));
        let to = (request.end_line.unwrap_or(request.line), request.end_column.unwrap_or(u32::MAX));
        let positions = stops.iter().map(|it| self.dialect.position(&text, it.start));
        let wanted = positions.filter(|it| (from..=to).contains(it));
        let locations = wanted.map(|(line, column)| json!({ "line": line, "column": column }));
        Ok(json!({ "breakpoints": locations.collect::<Vec<_>>() }))
    }

    pub(super) fn set_filters(&mut self, request: SetFilters) -> Answer {
        self.filters = request.filters;
        self.apply_filters();
        let known = self
            .filters
            .iter()
            .map(|it| json!({ "verified": ([ERRORS, ALERTS, END].contains(&it.as_str())) }));
        Ok(json!({ "breakpoints": known.collect::<Vec<_>>() }))
    }

    pub(super) fn has_filter(&self, filter: &str) -> bool {
        !self.launch.no_debug && self.filters.iter().any(|it| it == filter)
    }

    fn apply_filters(&mut self) {
        let catches = Catches { errors: self.has_filter(ERRORS), alerts: self.has_filter(ALERTS) };
        self.debugger.iter_mut().for_each(|it| it.catches = catches);
    }
}
