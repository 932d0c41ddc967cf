//! What could be typed at a position.

mod keywords;
mod scripts;
mod takes;

use enabl_compiler::{CURSOR, Offer, SymbolKind as Kind};
use enabl_program::{Id, Span};
use enabl_syntax::{SyntaxKind, SyntaxToken, TextRange};

use crate::{
    declaration::Declared,
    outline::has_letters,
    workspace::{Position, Workspace, token_at},
};

/// Nobody reads more, and the list is asked for again as the word grows.
const MOST_COMPLETIONS: usize = 300;

/// What may have to follow a name before the parser can tell what it is: nothing, the rest of a
/// field's test, a goal's arguments, or the rest of an amendment.
const ENDINGS: [&str; 5] = ["", " == 0", "();", " == 0)", "() { }"];

/// A word that could be typed.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// The word.
    pub name: String,
    /// What it is, unless it is a keyword or only its name is known.
    pub kind: Option<Kind>,
    /// Whether it is a keyword.
    pub is_keyword: bool,
    /// Its parameters if it is called, or the fields of a WME type.
    pub parameters: Option<Vec<String>>,
    /// Its type or result.
    pub ty: Option<String>,
    /// The comment above its declaration.
    pub doc: Option<String>,
}

impl Completion {
    /// As in `int max(int, int)`.
    pub fn signature(&self) -> String {
        let ty = self.ty.as_ref().map(|it| format!("{it} ")).unwrap_or_default();
        let list = self.parameters.as_ref().map(|it| format!("({})", it.join(", ")));
        format!("{ty}{}{}", self.name, list.unwrap_or_default())
    }
}

/// The outcome of [`Workspace::completions`].
#[derive(Debug, Default, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completions {
    /// The word that one of them would replace, which may be empty.
    pub span: Span,
    /// Those that have the letters typed so far, the likeliest first.
    pub items: Vec<Completion>,
    /// Whether some have been left out, so that the list must be asked for again as the word grows.
    pub is_cut_short: bool,
}

impl Workspace {
    /// What could be typed at a position in a source or a take.
    pub fn completions(&self, at: Position) -> Completions {
        let Some(source) = self.source(at.file) else { return Completions::default() };
        if let Some(found) = self.script_completions(at) {
            return found;
        }
        let span = word_at(&source.text, at);
        let typed = self.text(Span { end: at.offset, ..span });
        let is_wanted = |name: &str| has_letters(name, typed);
        let mut items = match self.is_take(at.file) {
            true => self.take_completions(span),
            false => self.source_completions(span, &is_wanted),
        };
        items.retain(|it| is_wanted(&it.name));
        let is_cut_short = items.len() > MOST_COMPLETIONS;
        if is_cut_short {
            items.sort_by_key(|it| !it.name.starts_with(typed));
            items.truncate(MOST_COMPLETIONS);
        }
        Completions { span, items, is_cut_short }
    }

    fn source_completions(&self, span: Span, is_wanted: &dyn Fn(&str) -> bool) -> Vec<Completion> {
        let Some((token, mut offers)) = self.offers(span) else { return Vec::new() };
        offers.retain(|it| is_wanted(&it.name) && suits(it, &token));
        offers.sort_by(|a, b| (!a.fits, a.kind, &a.name).cmp(&(!b.fits, b.kind, &b.name)));
        // One more than the most shows that there were more, and spares describing thousands.
        if offers.len() > MOST_COMPLETIONS + 1 {
            let typed = self.text(span);
            offers.sort_by_key(|it| !it.name.starts_with(typed));
            offers.truncate(MOST_COMPLETIONS + 1);
        }
        let mut items: Vec<_> = offers.into_iter().map(|it| self.describe(it)).collect();
        items.dedup();
        let (words, lead) = keywords::at(&token);
        let at = if lead { 0 } else { items.len() };
        items.splice(at..at, words.into_iter().map(keyword));
        items
    }

    /// All that could stand in place of a word.
    pub(crate) fn forms(&self, word: Span) -> Vec<Completion> {
        let offers = self.offers(word).into_iter().flat_map(|it| it.1);
        offers.filter(|it| it.name == self.text(word)).map(|it| self.describe(it)).collect()
    }

    /// Puts the compiler's cursor in place of a word. Nothing in a comment or a string.
    fn offers(&self, word: Span) -> Option<(SyntaxToken, Vec<Offer>)> {
        let file = word.file.index();
        let text = &self.sources.get(file)?.text;
        let (before, after) = (&text[..word.start as usize], &text[word.end as usize..]);
        let cursor = Span { end: word.start + CURSOR.len() as u32, ..word };
        let (mut sources, mut parses) = (self.sources.clone(), self.parses.clone());
        let mut first = None;
        for ending in ENDINGS {
            sources[file].text = [before, CURSOR, ending, after].concat();
            let range = TextRange::new(word.start.into(), word.end.into());
            parses[file] = self.parses[file].roughly_edited(range, &[CURSOR, ending].concat());
            let token = token_at(&parses[file].syntax(), word.start);
            let token = token.filter(|it| it.text() == CURSOR)?;
            let is_understood = token.parent().is_some_and(|it| it.kind() == SyntaxKind::Name);
            let offers = match is_understood {
                true => enabl_compiler::offers(&sources, &parses, cursor),
                false => Vec::new(),
            };
            if !offers.is_empty() || !keywords::at(&token).0.is_empty() {
                return Some((token, offers));
            }
            first.get_or_insert(token);
        }
        Some((first?, Vec::new()))
    }

    fn describe(&self, offer: Offer) -> Completion {
        let declaration = offer.origin.and_then(|it| Declared::at(self, it));
        let written = declaration.as_ref().and_then(Declared::parameters);
        Completion {
            name: offer.name,
            kind: offer.kind,
            is_keyword: false,
            parameters: offer.parameters.map(|types| written.unwrap_or(types)),
            ty: offer.ty,
            doc: declaration.and_then(|it| it.doc()),
        }
    }
}

fn keyword(word: &str) -> Completion {
    Completion { name: word.to_owned(), is_keyword: true, ..Completion::default() }
}

/// Whether the grammar has a use for such a name here.
fn suits(offer: &Offer, cursor: &SyntaxToken) -> bool {
    let is_name = |kind| matches!(kind, SyntaxKind::Name | SyntaxKind::Path);
    let parent = cursor.parent_ancestors().find(|it| !is_name(it.kind()));
    let Some((kind, parent)) = offer.kind.zip(parent) else { return true };
    match parent.kind() {
        SyntaxKind::FieldTest | SyntaxKind::FieldEffect => kind == Kind::Field,
        SyntaxKind::Pattern | SyntaxKind::WmeEffect => {
            !matches!(kind, Kind::Class | Kind::Entity | Kind::Enum)
        }
        SyntaxKind::Test | SyntaxKind::MemoryGroup => {
            matches!(kind, Kind::Character | Kind::Local | Kind::Variable)
        }
        _ => true,
    }
}

/// The word that a position is in or beside.
pub(crate) fn word_at(text: &str, Position { file, offset }: Position) -> Span {
    let is_in_word = |it: char| it.is_alphanumeric() || it == '_' || it == '$';
    let (before, after) = text.split_at(text.floor_char_boundary(offset as usize));
    let start = before.trim_end_matches(is_in_word).len();
    let end = text.len() - after.trim_start_matches(is_in_word).len();
    Span { file, start: start as u32, end: end as u32 }
}
