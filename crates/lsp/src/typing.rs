//! Help with the word under the cursor: completion, signatures and hover.

use enabl::compiler::SymbolKind;
use enabl_ide::{Completion, User};
use gen_lsp_types as lsp;

use crate::{
    kinds,
    lines::width,
    server::{Answer, Server},
    view::View,
};

/// How many writers or readers a hover names.
const MOST_USERS: usize = 8;

pub(crate) fn completion(
    server: &Server,
    params: lsp::CompletionParams,
) -> Answer<Option<lsp::CompletionResponse>> {
    let (view, at) = server.locate(&params.text_document_position_params)?;
    let found = view.workspace.completions(at);
    let (range, rest) = (view.range(found.span), &view.text(at.file)[found.span.end as usize..]);
    let adds_brackets =
        server.client.has_snippets && !rest.starts_with('(') && !view.workspace.is_take(at.file);
    let item = |(rank, it): (usize, Completion)| {
        let snippet = snippet(&it).filter(|_| adds_brackets);
        let list = it.parameters.as_ref().map(|it| format!("({})", it.join(", ")));
        lsp::CompletionItem {
            kind: match it.kind {
                None if it.is_keyword => Some(lsp::CompletionItemKind::Keyword),
                kind => kind.map(|it| kinds::nearest(it).1),
            },
            detail: Some(it.signature()).filter(|detail| *detail != it.name),
            label_details: Some(lsp::CompletionItemLabelDetails {
                detail: list,
                description: it.ty,
            }),
            documentation: it.doc.map(|it| markdown(it).into()),
            sort_text: Some(format!("{rank:03}")),
            insert_text_format: snippet.is_some().then_some(lsp::InsertTextFormat::Snippet),
            text_edit: Some(
                lsp::TextEdit { range, new_text: snippet.unwrap_or_else(|| it.name.clone()) }
                    .into(),
            ),
            label: it.name,
            ..lsp::CompletionItem::default()
        }
    };
    let items = found.items.into_iter().enumerate().map(item).collect();
    let list =
        lsp::CompletionList { is_incomplete: found.is_cut_short, items, ..Default::default() };
    Ok(Some(list.into()))
}

/// A call, with the cursor where its arguments go.
fn snippet(item: &Completion) -> Option<String> {
    let parameters = item.parameters.as_ref().filter(|_| item.kind != Some(SymbolKind::Fact))?;
    let name = item.name.replace('$', "\\$");
    Some(if parameters.is_empty() { format!("{name}()") } else { format!("{name}($0)") })
}

pub(crate) fn signature_help(
    server: &Server,
    params: lsp::SignatureHelpParams,
) -> Answer<Option<lsp::SignatureHelp>> {
    let (view, at) = server.locate(&params.text_document_position_params)?;
    Ok(view.workspace.call_at(at).map(|call| lsp::SignatureHelp {
        signatures: call.forms.into_iter().map(signature).collect(),
        active_signature: Some(call.form as u32),
        active_parameter: Some(lsp::ActiveParameter::Int(call.argument as u32)),
    }))
}

fn signature(form: Completion) -> lsp::SignatureInformation {
    let label = form.signature();
    let mut start = width(label.split('(').next().unwrap_or_default()) + 1;
    let parameter = |text: &String| {
        let range = (start, start + width(text));
        start = range.1 + width(", ");
        lsp::ParameterInformation {
            label: lsp::ParameterInformationLabel::Tuple(range),
            documentation: None,
        }
    };
    lsp::SignatureInformation {
        parameters: Some(form.parameters.iter().flatten().map(parameter).collect()),
        documentation: form.doc.map(|it| markdown(it).into()),
        active_parameter: None,
        label,
    }
}

pub(crate) fn hover(server: &Server, params: lsp::HoverParams) -> Answer<Option<lsp::Hover>> {
    let (view, at) = server.locate(&params.text_document_position_params)?;
    let Some(hover) = view.workspace.hover(at) else { return Ok(None) };
    let code = hover.signatures.join("\n");
    // A string in the code must not close the fence.
    let fence = "`".repeat(code.matches('`').count().max(2) + 1);
    let mut parts = vec![format!("{fence}abl\n{code}\n{fence}")];
    parts.extend(hover.owner.map(|it| format!("In `{it}`")));
    parts.extend(hover.docs);
    parts.extend(users(&view, "Written by", &hover.writers));
    parts.extend(users(&view, "Read by", &hover.readers));
    let range = Some(view.range(hover.span));
    Ok(Some(lsp::Hover { contents: markdown(parts.join("\n\n")).into(), range }))
}

fn users(view: &View, verb: &str, users: &[User]) -> Option<String> {
    let link = |User { title, span }: &User| {
        let lsp::Location { uri, range } = view.location(*span);
        format!("[`{}`](<{}#L{}>)", title.replace('`', "'"), uri.0, range.start.line + 1)
    };
    let mut links: Vec<_> = users.iter().take(MOST_USERS).map(link).collect();
    links.extend(
        (users.len() > MOST_USERS).then(|| format!("and {} more", users.len() - MOST_USERS)),
    );
    (!links.is_empty()).then(|| format!("{verb} {}", links.join(", ")))
}

fn markdown(value: String) -> lsp::MarkupContent {
    lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value }
}
