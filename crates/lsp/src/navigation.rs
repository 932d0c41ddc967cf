//! Requests that lead to other places.

use enabl::{compiler::Usage, program::Span};
use enabl_ide::{Calls, Heading, Position, Reference};
use gen_lsp_types as lsp;

use crate::{
    kinds,
    server::{Answer, Server},
    view::View,
};

/// A search with no letters matches everything.
const MOST_FOUND: usize = 1000;

pub(crate) fn definition(
    server: &Server,
    params: lsp::DefinitionParams,
) -> Answer<Option<lsp::DefinitionResponse>> {
    let (view, at) = server.locate(&params.text_document_position_params)?;
    Ok(Some(lsp::DefinitionResponse::Definition(locations(&view, view.workspace.definitions(at)))))
}

pub(crate) fn implementation(
    server: &Server,
    params: lsp::ImplementationParams,
) -> Answer<Option<lsp::ImplementationResponse>> {
    let (view, at) = server.locate(&params.text_document_position_params)?;
    Ok(Some(lsp::ImplementationResponse::Definition(locations(
        &view,
        view.workspace.providers(at),
    ))))
}

fn locations(view: &View, spans: Vec<Span>) -> lsp::Definition {
    lsp::Definition::LocationList(spans.into_iter().map(|it| view.location(it)).collect())
}

pub(crate) fn references(
    server: &Server,
    params: lsp::ReferenceParams,
) -> Answer<Option<Vec<lsp::Location>>> {
    let (view, at) = server.locate(&params.text_document_position_params)?;
    let is_wanted =
        |it: &Reference| params.context.include_declaration || it.usage != Usage::Declare;
    let found = view.workspace.references(at).into_iter().filter(is_wanted);
    Ok(Some(found.map(|it| view.location(it.span)).collect()))
}

pub(crate) fn highlights(
    server: &Server,
    params: lsp::DocumentHighlightParams,
) -> Answer<Option<Vec<lsp::DocumentHighlight>>> {
    let (view, at) = server.locate(&params.text_document_position_params)?;
    let highlight = |it: Reference| lsp::DocumentHighlight {
        range: view.range(it.span),
        kind: Some(match it.usage {
            _ if it.is_write() => lsp::DocumentHighlightKind::Write,
            Usage::Read => lsp::DocumentHighlightKind::Read,
            _ => lsp::DocumentHighlightKind::Text,
        }),
    };
    let here = view.workspace.references(at).into_iter().filter(|it| it.span.file == at.file);
    Ok(Some(here.map(highlight).collect()))
}

pub(crate) fn outline(
    server: &Server,
    params: lsp::DocumentSymbolParams,
) -> Answer<Option<lsp::DocumentSymbolResponse>> {
    let (view, file) = server.view(&params.text_document.uri)?;
    Ok(Some(symbols(&view, view.workspace.outline(file)).into()))
}

#[expect(deprecated, reason = "the field must be given")]
fn symbols(view: &View, headings: Vec<Heading>) -> Vec<lsp::DocumentSymbol> {
    let symbol = |it: Heading| lsp::DocumentSymbol {
        kind: kinds::nearest(it.kind).0,
        range: view.range(it.span),
        selection_range: view.range(it.name),
        detail: Some(it.detail).filter(|detail| *detail != it.title),
        children: Some(symbols(view, it.children)),
        name: it.title,
        tags: None,
        deprecated: None,
    };
    headings.into_iter().map(symbol).collect()
}

#[expect(deprecated, reason = "the field must be given")]
pub(crate) fn search(
    server: &Server,
    params: lsp::WorkspaceSymbolParams,
) -> Answer<Option<lsp::WorkspaceSymbolResponse>> {
    let mut found = Vec::new();
    for loaded in server.projects.all() {
        let view = View::new(loaded, &server.projects.documents);
        let symbol = |it: Heading| lsp::SymbolInformation {
            location: view.location(it.name),
            base_symbol_information: lsp::BaseSymbolInformation {
                kind: kinds::nearest(it.kind).0,
                name: it.title,
                tags: None,
                container_name: None,
            },
            deprecated: None,
        };
        found.extend(view.workspace.search(&params.query).into_iter().take(MOST_FOUND).map(symbol));
    }
    Ok(Some(found.into()))
}

pub(crate) fn callables(
    server: &Server,
    params: lsp::CallHierarchyPrepareParams,
) -> Answer<Option<Vec<lsp::CallHierarchyItem>>> {
    let (view, at) = server.locate(&params.text_document_position_params)?;
    Ok(Some(view.workspace.callables(at).into_iter().map(|it| item(&view, it)).collect()))
}

pub(crate) fn callers(
    server: &Server,
    params: lsp::CallHierarchyIncomingCallsParams,
) -> Answer<Option<Vec<lsp::CallHierarchyIncomingCall>>> {
    let (view, at) = locate_item(server, &params.item)?;
    let call = |it| {
        let (from, from_ranges) = ends(&view, it);
        lsp::CallHierarchyIncomingCall { from, from_ranges }
    };
    Ok(Some(view.workspace.callers(at).into_iter().map(call).collect()))
}

pub(crate) fn callees(
    server: &Server,
    params: lsp::CallHierarchyOutgoingCallsParams,
) -> Answer<Option<Vec<lsp::CallHierarchyOutgoingCall>>> {
    let (view, at) = locate_item(server, &params.item)?;
    let call = |it| {
        let (to, from_ranges) = ends(&view, it);
        lsp::CallHierarchyOutgoingCall { to, from_ranges }
    };
    Ok(Some(view.workspace.callees(at).into_iter().map(call).collect()))
}

fn locate_item<'s>(
    server: &'s Server,
    item: &lsp::CallHierarchyItem,
) -> Answer<(View<'s>, Position)> {
    let (view, file) = server.view(&item.uri)?;
    let at = view.at(file, item.selection_range.start);
    Ok((view, at))
}

fn ends(view: &View, Calls { other, sites }: Calls) -> (lsp::CallHierarchyItem, Vec<lsp::Range>) {
    (item(view, other), sites.into_iter().map(|it| view.range(it)).collect())
}

fn item(view: &View, heading: Heading) -> lsp::CallHierarchyItem {
    lsp::CallHierarchyItem {
        kind: kinds::nearest(heading.kind).0,
        uri: view.uri(heading.span.file),
        range: view.range(heading.span),
        selection_range: view.range(heading.name),
        detail: Some(heading.detail),
        name: heading.title,
        tags: None,
        data: None,
    }
}
