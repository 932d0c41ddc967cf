//! One project's places, in the protocol's terms.

use std::{cell::OnceCell, collections::HashMap};

use enabl::program::{FileId, Id, Span};
use enabl_ide::{Change, Workspace};
use gen_lsp_types::{Location, Position, Range, TextEdit, Uri, WorkspaceEdit};

use crate::{
    library,
    lines::Lines,
    projects::{Documents, Loaded},
    uri::uri_of,
};

pub(crate) struct View<'p> {
    pub(crate) loaded: &'p Loaded,
    pub(crate) workspace: &'p Workspace,
    documents: &'p Documents,
    /// By file.
    lines: Vec<OnceCell<Lines<'p>>>,
}

impl<'p> View<'p> {
    pub(crate) fn new(loaded: &'p Loaded, documents: &'p Documents) -> Self {
        let lines = loaded.workspace.files().map(|_| OnceCell::new()).collect();
        Self { loaded, workspace: &loaded.workspace, documents, lines }
    }

    pub(crate) fn text(&self, file: FileId) -> &'p str {
        self.workspace.source(file).map_or("", |it| &it.text)
    }

    pub(crate) fn lines(&self, file: FileId) -> &Lines<'p> {
        self.lines[file.index()].get_or_init(|| Lines::of(self.text(file)))
    }

    pub(crate) fn is_open(&self, file: FileId) -> bool {
        self.workspace.source(file).is_some_and(|it| self.documents.contains_key(&it.path))
    }

    pub(crate) fn at(&self, file: FileId, position: Position) -> enabl_ide::Position {
        enabl_ide::Position { file, offset: self.lines(file).offset(position) }
    }

    pub(crate) fn range(&self, span: Span) -> Range {
        self.lines(span.file).range(span.start, span.end)
    }

    pub(crate) fn name(&self, file: FileId) -> String {
        match self.workspace.source(file) {
            Some(source) if self.workspace.is_built_in(file) && self.loaded.is_on_disk => {
                library::copy_of(source)
            }
            source => source.map(|it| it.path.clone()).unwrap_or_default(),
        }
    }

    /// Editors escape a URI in different ways, so an open document keeps its own.
    pub(crate) fn uri(&self, file: FileId) -> Uri {
        let name = self.name(file);
        self.documents.get(&name).map_or_else(|| uri_of(&name), |it| it.uri.clone())
    }

    pub(crate) fn location(&self, span: Span) -> Location {
        Location { uri: self.uri(span.file), range: self.range(span) }
    }

    pub(crate) fn edit(&self, changes: impl IntoIterator<Item = Change>) -> WorkspaceEdit {
        let mut edits = HashMap::<_, Vec<_>>::new();
        for Change { span, text } in changes {
            let edit = TextEdit { range: self.range(span), new_text: text };
            edits.entry(self.uri(span.file)).or_default().push(edit);
        }
        WorkspaceEdit { changes: Some(edits), ..WorkspaceEdit::default() }
    }
}
