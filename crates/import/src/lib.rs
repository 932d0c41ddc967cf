//! Makes a project from other tools' files. It reads, and leaves the writing to its caller.

mod abl;
mod classic;
mod code;
mod fatima;
mod report;
mod sources;
mod toolkit;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use enabl::{
    Manifest, ProjectError,
    compiler::{self, Options, Severity, Source},
    program::Id,
};

pub use self::report::Finding;
use self::{
    report::{Place, Report},
    sources::{Family, Sources},
};

/// A project, and what was found on the way to it.
#[derive(Debug)]
pub struct Import {
    /// By their paths from the project's folder. There are none if a source is malformed.
    pub files: BTreeMap<String, Vec<u8>>,
    /// How many of each thing the sources hold, without those of which there are none.
    pub counts: BTreeMap<&'static str, usize>,
    /// What was not carried over, is wrong or means something else here, by file and line.
    pub findings: Vec<Finding>,
    /// The files that were read.
    pub inputs: Vec<PathBuf>,
}

/// A project under construction.
#[derive(Default)]
struct Draft {
    title: Option<String>,
    /// Written here, and yet to be formatted.
    written: BTreeMap<String, String>,
    /// Taken over byte for byte.
    copied: BTreeMap<String, sources::Document>,
}

/// Recognises the sources, which are files or folders. `out` is where the project will be: it is
/// not searched for sources, and a finding about the project's own text names it.
pub fn import(paths: &[PathBuf], out: &Path) -> Result<Import, ProjectError> {
    let report = Report::default();
    let sources = Sources::gather(paths, out, &report)?;
    let draft = match sources.family()? {
        Family::Abl => abl::import(&sources)?,
        Family::Classic => classic::import(&sources)?,
        Family::Toolkit => toolkit::import(&sources)?,
    };
    let files = match report.has_errors() {
        true => BTreeMap::new(),
        false => draft.finish(out, &report)?,
    };
    let inputs = sources.into_inputs();
    let (counts, findings) = report.finish();
    Ok(Import { files, counts, findings, inputs })
}

impl Draft {
    fn finish(
        mut self,
        out: &Path,
        report: &Report,
    ) -> Result<BTreeMap<String, Vec<u8>>, ProjectError> {
        for text in self.written.values_mut() {
            if let Ok(formatted) = enabl_syntax::format(text) {
                *text = formatted;
            }
        }
        self.check(out, report);
        let name = self.title.iter().map(|it| format!("name = {}\n", code::quoted(it)));
        let manifest = format!("format = 1\n{}", name.collect::<String>());
        let written = self.written.into_iter().chain([(Manifest::FILE.to_owned(), manifest)]);
        let written = written.map(|(path, text)| Ok((path, text.into_bytes())));
        written.chain(self.copied.into_iter().map(|(path, it)| Ok((path, it.bytes()?)))).collect()
    }

    /// In the order in which the project will be loaded.
    fn sources(&self) -> Vec<Source> {
        let copied = self.copied.iter().map(|(path, it)| (path, &it.text));
        let source =
            |(path, text): (&String, &String)| Source { path: path.clone(), text: text.clone() };
        let mut sources: Vec<_> = self.written.iter().chain(copied).map(source).collect();
        sources.sort_by(|a, b| Path::new(&a.path).cmp(Path::new(&b.path)));
        sources
    }

    fn check(&self, out: &Path, report: &Report) {
        let sources = self.sources();
        let diagnostics = compiler::compile(&sources, &Options::default()).diagnostics;
        // A name that nothing declares is reported where it is first used.
        let mut seen = std::collections::BTreeSet::new();
        let errors = diagnostics.iter().filter(|it| it.severity == Severity::Error);
        for it in errors.filter(|it| !it.code.starts_with("unknown-") || seen.insert(&it.message)) {
            let path = sources.get(it.span.file.index()).map_or("", |it| &it.path);
            let file = self.copied.get(path).map_or(out.join(path).into(), |it| it.path.clone());
            let help = it.help.iter().map(|it| format!("; {it}")).collect::<String>();
            let place = Place { file, line: it.position(&sources).0 };
            report.error(&place, it.code, format!("{}{help}", it.message));
        }
    }
}
