//! What is wrong in the open projects.

use std::{collections::BTreeMap, sync::Arc};

use enabl::{
    compiler::{Diagnostic, Severity},
    program::{FileId, Span},
};
use enabl_lab::{Edition, Take};
use gen_lsp_types as lsp;

use crate::{projects::Projects, view::View};

/// Past this many in one file, the rest would only slow the editor down.
const MOST_IN_A_FILE: usize = 500;

/// By the names of the files that have any.
pub(crate) fn all(projects: &Projects) -> BTreeMap<String, Vec<lsp::Diagnostic>> {
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    for loaded in projects.all() {
        let view = View::new(loaded, &projects.documents);
        let mut found = of_project(&view);
        found.sort_by_key(|it| it.severity);
        for diagnostic in found {
            let known = by_file.entry(view.name(diagnostic.span.file)).or_default();
            // A dependency that is open is a project too.
            let translated = (known.len() < MOST_IN_A_FILE).then(|| translate(&view, &diagnostic));
            known.extend(translated.filter(|it| !known.contains(it)));
        }
        if let Some(fault) = &loaded.fault {
            let diagnostic = lsp::Diagnostic {
                severity: Some(lsp::DiagnosticSeverity::Error),
                source: Some("enabl".to_owned()),
                message: format!("the project cannot be read: {fault}").into(),
                ..lsp::Diagnostic::default()
            };
            for (file, _) in loaded.workspace.files().filter(|it| view.is_open(it.0)) {
                by_file.entry(view.name(file)).or_default().insert(0, diagnostic.clone());
            }
        }
    }
    by_file
}

/// A quick guess at those of a file that has just been edited.
pub(crate) fn draft(projects: &Projects, name: &str) -> Option<Vec<lsp::Diagnostic>> {
    let (loaded, file) = projects.find(name).filter(|it| it.0.fault.is_none())?;
    let view = View::new(loaded, &projects.documents);
    let mut found = loaded.workspace.draft_diagnostics()?;
    found.sort_by_key(|it| it.severity);
    let here = found.iter().filter(|it| it.span.file == file).take(MOST_IN_A_FILE);
    Some(here.map(|it| translate(&view, it)).collect())
}

/// Those of the sources, and of the takes that are open. Checking a take may compile the program
/// again, which is too slow for all of them.
pub(crate) fn of_project(view: &View) -> Vec<Diagnostic> {
    let (workspace, loaded) = (view.workspace, view.loaded);
    let has_sources = !workspace.sources().is_empty();
    let mut found = if has_sources { workspace.diagnostics() } else { Vec::new() };
    // The other files are missing, and so is whatever they declare.
    found.retain(|it| loaded.fault.is_none() || it.code == "syntax");
    for (file, _) in workspace.files().filter(|it| workspace.is_take(it.0) && view.is_open(it.0)) {
        found.extend(of_take(view, file));
    }
    found
}

fn of_take(view: &View, file: FileId) -> Vec<Diagnostic> {
    let workspace = view.workspace;
    let Some(source) = workspace.source(file) else { return Vec::new() };
    let mut found = match workspace.program() {
        Some(program) => {
            let (program, setup) = (Arc::clone(program), view.loaded.project.setup());
            let edition =
                Arc::new(Edition { program, setup, sources: workspace.sources().to_vec() });
            Take::load(&edition, source.clone())
                .map_or_else(|it| it.diagnostics, |it| it.warnings().to_vec())
        }
        None => {
            enabl_syntax::take::parse(&source.text).errors.into_iter().map(syntax_error).collect()
        }
    };
    // To the lab, a take is the only file.
    for diagnostic in &mut found {
        diagnostic.span.file = file;
        diagnostic.related.iter_mut().for_each(|it| it.0.file = file);
    }
    found
}

fn syntax_error(error: enabl_syntax::SyntaxError) -> Diagnostic {
    let (start, end) = (error.range.start().into(), error.range.end().into());
    Diagnostic {
        severity: Severity::Error,
        code: "syntax",
        message: error.message,
        span: Span { start, end, ..Span::default() },
        label: None,
        related: Vec::new(),
        help: error.help,
    }
}

pub(crate) fn translate(view: &View, diagnostic: &Diagnostic) -> lsp::Diagnostic {
    let Diagnostic { severity, code, message, span, label, related, help } = diagnostic;
    let lines: Vec<_> =
        [Some(message), label.as_ref(), help.as_ref()].into_iter().flatten().cloned().collect();
    let related = related.iter().map(|(span, message)| lsp::DiagnosticRelatedInformation {
        location: view.location(*span),
        message: message.clone(),
    });
    lsp::Diagnostic {
        range: view.range(*span),
        severity: Some(match severity {
            Severity::Error => lsp::DiagnosticSeverity::Error,
            Severity::Warning => lsp::DiagnosticSeverity::Warning,
        }),
        code: Some(lsp::Code::String((*code).to_owned())),
        source: Some("enabl".to_owned()),
        message: lines.join("\n").into(),
        related_information: Some(related.collect::<Vec<_>>()).filter(|it| !it.is_empty()),
        ..lsp::Diagnostic::default()
    }
}
