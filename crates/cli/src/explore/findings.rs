//! Shows the findings of a search, and keeps their takes.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use enabl::{
    compiler::{Diagnostic, Severity},
    program::Span,
};
use enabl_explore::{Finding, Kind, Report};
use enabl_lab::Edition;

use super::Arguments;
use crate::{
    failure::{Done, Failure, printable},
    files,
};

/// The last line of a take that may be written over. An author who keeps one removes it, or edits on.
const MARK: &str = "# `enabl explore` wrote this file, and may write it again.\n";

/// A take is written as soon as it is found, so that even a killed search leaves it.
pub(super) struct Folder {
    path: PathBuf,
    /// The file and the text of each finding so far.
    written: BTreeMap<(Kind, Span), (PathBuf, String)>,
    /// A shard leaves its takes to whoever merges it, unless it is told a folder.
    is_wanted: bool,
}

impl Folder {
    pub(super) fn new(path: PathBuf, arguments: &Arguments) -> Done<Self> {
        if path.exists() && !path.is_dir() {
            return Err(Failure::call(format!(
                "{} is no folder; name one with --out",
                path.display()
            )));
        }
        Ok(Self {
            path,
            written: BTreeMap::new(),
            is_wanted: arguments.shard.is_none() || arguments.out.is_some(),
        })
    }

    /// Returns the file of each finding.
    pub(super) fn keep(
        &mut self,
        edition: &Edition,
        report: &Report,
    ) -> Done<Vec<Option<PathBuf>>> {
        let keep = |finding: &Finding| {
            let Some(take) = finding.take.as_ref().filter(|_| self.is_wanted) else {
                return Ok(None);
            };
            let key = (finding.kind, finding.span);
            let path = match self.written.get(&key) {
                Some((path, text)) if text == take => return Ok(Some(path.clone())),
                Some((path, _)) => path.clone(),
                None => self.free_path(edition, finding),
            };
            fs::create_dir_all(&self.path).map_err(|it| files::cannot_write(&self.path, &it))?;
            files::write(&path, format!("{take}\n{MARK}").as_bytes())?;
            self.written.insert(key, (path.clone(), take.clone()));
            Ok(Some(path))
        };
        report.findings.iter().map(keep).collect()
    }

    fn free_path(&self, edition: &Edition, finding: &Finding) -> PathBuf {
        let place = edition.program.locate(finding.span);
        let file = Path::new(place.file).file_stem().unwrap_or_default().to_string_lossy();
        let stem = match finding.kind {
            Kind::Found => "found".to_owned(),
            kind => format!(
                "{}-{}-{}",
                kind.name(),
                file.replace(|it: char| !it.is_alphanumeric(), "-"),
                place.line
            ),
        };
        let names =
            [format!("{stem}.take")].into_iter().chain((2..).map(|it| format!("{stem}-{it}.take")));
        let is_free = |path: &PathBuf| {
            self.written.values().all(|it| it.0 != *path)
                && (!path.exists() || fs::read_to_string(path).is_ok_and(|it| it.ends_with(MARK)))
        };
        names.map(|it| self.path.join(it)).find(is_free).unwrap_or_default()
    }
}

pub(super) fn show(
    arguments: &Arguments,
    edition: &Edition,
    finding: &Finding,
    take: Option<&Path>,
) -> Done {
    let command = |paths: &[PathBuf]| {
        let program = Vec::from_iter(paths.iter().map(|it| files::quoted(it))).join(" ");
        take.map(|it| format!("enabl run {program} --take {} --transcript", files::quoted(it)))
    };
    let replay = command(&arguments.paths);
    if finding.kind == Kind::Found {
        let (message, tick) = (printable(&finding.message), finding.tick.unwrap_or(0));
        let replay = replay.map(|it| format!(" Replay it with: {it}")).unwrap_or_default();
        return Ok(writeln!(io::stdout(), "{message} by tick {tick}.{replay}")?);
    }
    let who = finding.who.as_ref().map(|it| format!("{it}, ")).unwrap_or_default();
    let other = command(&arguments.against).filter(|_| finding.kind == Kind::Changed);
    let other = other.map(|it| format!("\nand the other:  {it}")).unwrap_or_default();
    let diagnostic = Diagnostic {
        severity: Severity::Error,
        code: finding.kind.name(),
        message: finding.message.clone(),
        span: first_line(edition, finding.span),
        label: finding.tick.map(|tick| format!("{who}at tick {tick}")),
        related: Vec::from_iter(finding.related.clone()),
        help: replay.map(|it| format!("replay it with: {it}{other}")),
    };
    Ok(writeln!(anstream::stdout(), "{}\n", diagnostic.render(&edition.sources, true).trim_end())?)
}

/// A whole mental act would bury the message.
fn first_line(edition: &Edition, span: Span) -> Span {
    let text = super::statistics::text(edition, span);
    Span { end: text.find(['\r', '\n']).map_or(span.end, |it| span.start + it as u32), ..span }
}
