//! The examples, as they were while being typed.

use enabl_compiler::{Options, Source};
use enabl_ide::{Position, Workspace};

use crate::support::examples;

/// Each cut compiles a whole project, so unless `ENABL_CUT_STRIDE` is 1, only some are tried.
fn stride(sources: &[Source]) -> usize {
    let given = std::env::var("ENABL_CUT_STRIDE").ok().and_then(|it| it.parse().ok());
    given.unwrap_or(if sources.iter().any(|it| it.text.contains("use std.")) { 211 } else { 3 })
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
