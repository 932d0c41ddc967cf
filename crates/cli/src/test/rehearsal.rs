//! A rehearsal as a test.

use enabl::{
    compiler::{Diagnostic, Severity},
    program::{FileId, SourceFile, Span},
};
use enabl_lab::Take;
use enabl_rehearsal::{Departure, audition};

use crate::failure::{Done, Failure};

/// The directions that the characters would not follow by themselves.
pub(super) fn departures(take: &Take) -> Done<Vec<Diagnostic>> {
    let text = &take.source().text;
    let lines = SourceFile::new(String::new(), text);
    let diagnostic = |Departure { moment, instead }| {
        let start = lines.line_start(moment.line as u32).unwrap_or(0);
        let length = text[start as usize..].lines().next().map_or(0, str::len);
        Diagnostic {
            severity: Severity::Error,
            code: "unlearned",
            message: "this does not happen without the order".to_owned(),
            span: Span { file: FileId(0), start, end: start + length as u32 },
            label: Some(instead),
            related: Vec::new(),
            help: Some("`enabl learn` shows what the rehearsals teach".to_owned()),
        }
    };
    let departures = audition(take.edition(), take.source().clone()).map_err(Failure::call)?;
    Ok(departures.into_iter().map(diagnostic).collect())
}
