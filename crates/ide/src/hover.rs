//! What to say about the name under the pointer.

use enabl_compiler::{Mention, SymbolKind, Usage};
use enabl_program::Span;

use crate::{
    completion::word_at,
    declaration::Declared,
    workspace::{Position, Workspace},
};

/// More of a goal's behaviors than this would fill the screen.
const MOST_SIGNATURES: usize = 6;

/// The facts about a name.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hover {
    /// The name.
    pub span: Span,
    /// The module, entity or type that declares it.
    pub owner: Option<String>,
    /// Its declarations, as code.
    pub signatures: Vec<String>,
    /// The comments above them, in Markdown.
    pub docs: Vec<String>,
    /// For a field, variable or WME type: the declarations and takes that write it.
    pub writers: Vec<User>,
    /// And those that read it.
    pub readers: Vec<User>,
}

/// A declaration or take that has a name in it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct User {
    /// What it is called.
    pub title: String,
    /// The first place in it.
    pub span: Span,
}

impl Workspace {
    /// The facts about the name at a position.
    pub fn hover(&self, at: Position) -> Option<Hover> {
        let Some(mention) = self.names().at(at) else { return self.hover_of_library(at) };
        let mut hover = Hover { span: mention.span, ..Hover::default() };
        let places = match mention.usage {
            Usage::Declare => vec![mention.span],
            _ => self.definitions_of(mention),
        };
        let kind = self.kind(mention);
        for place in places.into_iter().take(MOST_SIGNATURES) {
            let Some(declaration) = Declared::at(self, place) else { continue };
            let ty = self.analysis().index.symbols[mention.symbol].ty.as_deref();
            let bound = || format!("{} {}", ty.unwrap_or("?"), self.text(place));
            push_new(&mut hover.signatures, declaration.signature().unwrap_or_else(bound));
            if kind != SymbolKind::Local {
                hover.owner = hover.owner.or(declaration.owner());
            }
            declaration.doc().into_iter().for_each(|it| push_new(&mut hover.docs, it));
        }
        if matches!(
            kind,
            SymbolKind::Field | SymbolKind::Fact | SymbolKind::Variable | SymbolKind::Tweak
        ) {
            self.add_users(&mut hover, mention);
        }
        Some(hover).filter(|it| !it.signatures.is_empty())
    }

    fn add_users(&self, hover: &mut Hover, mention: &Mention) {
        let mut last = [None, None];
        for &Mention { span, usage, .. } in self.names().of_symbol(mention.symbol) {
            let (users, last) = match usage {
                Usage::Read => (&mut hover.readers, &mut last[0]),
                Usage::Write | Usage::Construct => (&mut hover.writers, &mut last[1]),
                Usage::Declare | Usage::Repeat => continue,
            };
            let heading = self.heading_around(span);
            let place = (span.file, heading.as_ref().map(|it| it.span));
            let file =
                || self.source(span.file)?.path.rsplit(['/', '\\']).next().map(str::to_owned);
            if last.replace(place) != Some(place) {
                users.extend(
                    heading.map(|it| it.title).or_else(file).map(|title| User { title, span }),
                );
            }
        }
    }

    /// The Java library has no source, so its methods are found as for completion.
    fn hover_of_library(&self, at: Position) -> Option<Hover> {
        let span = word_at(&self.source(at.file)?.text, at);
        let token = self.token(span).filter(|it| it.kind() == enabl_syntax::SyntaxKind::Ident)?;
        let forms = self.forms(span).into_iter().filter(|it| it.name == token.text());
        let signatures: Vec<_> = forms.map(|it| it.signature()).take(MOST_SIGNATURES).collect();
        (!signatures.is_empty()).then(|| Hover { span, signatures, ..Hover::default() })
    }
}

fn push_new(list: &mut Vec<String>, item: String) {
    if !list.contains(&item) {
        list.push(item);
    }
}
