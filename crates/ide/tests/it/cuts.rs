//! The examples, as they were while being typed.

use enabl_compiler::{Diagnostic, Options, Severity, Source};
use enabl_ide::{Position, Workspace};

use crate::support::examples;

/// Each cut compiles a whole project, so unless `ENABL_CUT_STRIDE` is 1, only some are tried.
fn stride(sources: &[Source]) -> usize {
    let given = std::env::var("ENABL_CUT_STRIDE").ok().and_then(|it| it.parse().ok());
    given.unwrap_or(if sources.iter().any(|it| it.text.contains("use std.")) { 997 } else { 7 })
}

#[test]
fn any_cut_gives_diagnostics_and_completions() {
    let (mut broken, mut completed) = (0, 0);
    for (sources, takes) in examples() {
        let (own, stride) = (sources.len(), stride(&sources));
        let mut workspace = Workspace::new(sources, own, takes, Options::default());
        let files = workspace.files().filter(|it| workspace.is_own(it.0));
        for (file, whole) in Vec::from_iter(files.map(|it| (it.0, it.1.text.clone()))) {
            for (offset, _) in whole.char_indices().step_by(stride) {
                workspace.set_text(file, whole[..offset].to_owned());
                let at = Position { file, offset: offset as u32 };
                let diagnostics = workspace.diagnostics();
                for it in &diagnostics {
                    let text = &workspace.source(it.span.file).unwrap().text;
                    assert!(text.get(it.span.start as usize..it.span.end as usize).is_some());
                    assert_ne!(it.code, "internal");
                    workspace.fixes(it);
                }
                let completions = workspace.completions(at);
                assert_eq!(completions.span.end, at.offset);
                broken += usize::from(!diagnostics.is_empty());
                completed += usize::from(!completions.items.is_empty());
                _ = (workspace.hover(at), workspace.call_at(at), workspace.callees(at));
                _ = (workspace.outline(file), workspace.colors(file), workspace.renamable(at));
            }
            workspace.set_text(file, whole);
        }
    }
    assert!(broken > 1000 && completed > 1000, "{broken} {completed}");
}

#[test]
fn the_draft_after_an_edit_has_the_full_errors_of_the_edited_line() {
    let mut compared = 0;
    for (sources, takes) in examples() {
        let (own, stride) = (sources.len(), stride(&sources).max(40));
        let mut workspace = Workspace::new(sources, own, takes, Options::default());
        let files = workspace.files().take(own);
        for (file, whole) in Vec::from_iter(files.map(|it| (it.0, it.1.text.clone()))) {
            workspace.diagnostics();
            for (offset, _) in whole.char_indices().step_by(stride) {
                workspace.set_text(file, format!("{}x{}", &whole[..offset], &whole[offset..]));
                let start = whole[..offset].rfind('\n').unwrap_or(0) as u32;
                let end = whole[offset..].find('\n').map_or(whole.len(), |it| offset + it) as u32;
                let on_line = |mut all: Vec<Diagnostic>| {
                    all.retain(|it| it.severity == Severity::Error && it.span.file == file);
                    all.retain(|it| (start..=end).contains(&it.span.start));
                    Vec::from_iter(all.into_iter().map(|it| (it.code, it.span)))
                };
                let draft = on_line(workspace.draft_diagnostics().unwrap());
                assert_eq!(
                    draft,
                    on_line(workspace.diagnostics()),
                    "{}",
                    &whole[start as usize..end as usize]
                );
                compared += draft.len();
            }
            workspace.set_text(file, whole);
        }
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn a_draft_moves_the_earlier_diagnostics_along() {
    let text = "behaving_entity A { int a = 1; } behaving_entity B { int b = c; }";
    let (mut workspace, at) = crate::support::open(&[text]);
    assert!(workspace.draft_diagnostics().is_none());
    workspace.diagnostics();
    for value in ["é + 1", "d"] {
        workspace.set_text(at.file, text.replace('1', value));
    }
    let draft = workspace.draft_diagnostics().unwrap();
    assert_eq!((draft.len(), &draft), (2, &workspace.diagnostics()));
}
