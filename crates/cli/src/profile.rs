//! `enabl run --profile`

use enabl::Program;
use enabl_lab::{Expense, Profile};
use serde_json::{Value as Json, json};

use crate::{failure::tell, table};

const MOST_ROWS: usize = 12;

/// Shows the dearest behaviors and conditions.
pub(crate) fn show(profile: &Profile, program: &Program) {
    tell(format!("Steps and conditions took {:.2} ms.", profile.total.as_secs_f64() * 1e3));
    let tables =
        [("Behavior", "Steps", &profile.behaviors), ("Condition", "Tests", &profile.conditions)];
    for (subject, runs, expenses) in tables.into_iter().filter(|it| !it.2.is_empty()) {
        let row = |it: &Expense| {
            let place = program.locate(it.span);
            vec![
                format!("{:.1}%", profile.share(it) * 100.0),
                format!("{:.2}", it.cost.time.as_secs_f64() * 1e3),
                it.cost.runs.to_string(),
                it.cost.facts.to_string(),
                it.title.clone(),
                format!("{}:{}", place.file, place.line),
            ]
        };
        let heading = ["Share", "ms", runs, "WMEs", subject, "Where"].map(str::to_owned).to_vec();
        let rows = [heading].into_iter().chain(expenses.iter().take(MOST_ROWS).map(row));
        tell(format!("\n{}", table::lay_out(rows.collect()).join("\n")));
        if expenses.len() > MOST_ROWS {
            tell(format!("and {} more, which --json lists", expenses.len() - MOST_ROWS));
        }
    }
}

/// All of it, as an event.
pub(crate) fn event(profile: &Profile, program: &Program, tick: u64) -> Json {
    let entry = |it: &Expense| {
        let place = program.locate(it.span);
        json!({
            "name": it.title,
            "file": place.file,
            "line": place.line,
            "runs": it.cost.runs,
            "wmes": it.cost.facts,
            "ms": it.cost.time.as_secs_f64() * 1e3,
        })
    };
    json!({
        "tick": tick,
        "event": "profile",
        "behaviors": Json::from_iter(profile.behaviors.iter().map(entry)),
        "conditions": Json::from_iter(profile.conditions.iter().map(entry)),
    })
}
