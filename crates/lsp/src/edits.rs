//! Requests that change text: rename, quick fixes and formatting.

use enabl::program::Span;
use gen_lsp_types as lsp;

use crate::{
    diagnostics,
    server::{Answer, Server},
};

pub(crate) fn prepare_rename(
    server: &Server,
    params: lsp::PrepareRenameParams,
) -> Answer<Option<lsp::PrepareRenameResult>> {
    let (view, at) = server.locate(&params.text_document_position_params)?;
    Ok(Some(view.range(view.workspace.renamable(at)?).into()))
}

pub(crate) fn rename(
    server: &Server,
    params: lsp::RenameParams,
) -> Answer<Option<lsp::WorkspaceEdit>> {
    let (view, at) = server.locate(&params.text_document_position_params)?;
    if let Some(fault) = &view.loaded.fault {
        return Err(format!("the project cannot be read: {fault}"));
    }
    Ok(Some(view.edit(view.workspace.rename(at, &params.new_name)?)))
}

pub(crate) fn quick_fixes(
    server: &Server,
    params: lsp::CodeActionParams,
) -> Answer<Option<Vec<lsp::CodeActionResponse>>> {
    let (view, file) = server.view(&params.text_document.uri)?;
    let [start, end] = [params.range.start, params.range.end].map(|it| view.at(file, it).offset);
    let is_here = |span: Span| span.file == file && span.start <= end && start <= span.end;
    let mut actions = Vec::new();
    for diagnostic in diagnostics::of_project(&view).iter().filter(|it| is_here(it.span)) {
        for (rank, fix) in view.workspace.fixes(diagnostic).into_iter().enumerate() {
            let action = lsp::CodeAction {
                title: fix.title,
                kind: Some(lsp::CodeActionKind::QuickFix),
                diagnostics: Some(vec![diagnostics::translate(&view, diagnostic)]),
                is_preferred: Some(rank == 0),
                edit: Some(view.edit([fix.change])),
                ..lsp::CodeAction::default()
            };
            actions.push(action.into());
        }
    }
    Ok(Some(actions))
}

/// A file with a syntax error is left alone without a word, as this may run on every save.
pub(crate) fn format(
    server: &Server,
    params: lsp::DocumentFormattingParams,
) -> Answer<Option<Vec<lsp::TextEdit>>> {
    let (view, file) = server.view(&params.text_document.uri)?;
    let text = view.text(file);
    let formatted = match view.workspace.is_take(file) {
        true => enabl_syntax::take::format(text),
        false => enabl_syntax::format(text),
    };
    let range = view.range(Span { file, start: 0, end: text.len() as u32 });
    let edit = |new_text: String| (new_text != text).then_some(lsp::TextEdit { range, new_text });
    Ok(formatted.ok().map(|it| Vec::from_iter(edit(it))))
}
