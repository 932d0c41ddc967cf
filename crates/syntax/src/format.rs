//! The formatter: a tree becomes a document of texts and possible breaks, which is fitted to lines.

mod document;
mod layout;
mod printer;
mod spacing;
mod trivia;

use crate::{
    NodeOrToken, Parse, SyntaxElement, SyntaxError, SyntaxKind, SyntaxNode, TextRange, WalkEvent,
};

const WIDTH: usize = 100;

/// A break that one round makes is the author's to the next, which can move another.
const MOST_ROUNDS: usize = 5;

/// Lays out a source file in the one style. It keeps a byte order mark, and ends all lines as the
/// first one ends.
///
/// ```
/// assert_eq!(enabl_syntax::format("wme  Seat{int n;}").unwrap(), "wme Seat { int n; }\n");
/// ```
///
/// # Errors
///
/// The text's syntax errors; or one that says that the result would not have had the same tree and
/// comments, which is a fault of the formatter.
pub fn format(text: &str) -> Result<String, Vec<SyntaxError>> {
    let (mut text, mut parse) = (text.to_owned(), crate::parse(text));
    if !parse.errors().is_empty() {
        return Err(parse.errors);
    }
    // A script's layout is its meaning, so only the code above it is laid out.
    if let Some(script) = parse.syntax().children().find(|it| it.kind() == SyntaxKind::Script) {
        let (code, script) = text.split_at(script.text_range().start().into());
        let gap = &code[code.trim_end().len()..];
        return Ok(format!("{}{gap}{script}", format(code)?.trim_end()));
    }
    for _ in 0..MOST_ROUNDS {
        let lines = printer::print(&layout::document(&parse.syntax(), &text), WIDTH);
        let tidy = dress_like(&text, lines);
        if tidy == text {
            break;
        }
        let reparsed = crate::parse(&tidy);
        if !is_same(&parse, &reparsed) {
            return Err(vec![refusal(TextRange::default())]);
        }
        (text, parse) = (tidy, reparsed);
    }
    Ok(text)
}

/// Lays out a test in braces on one line, unless it has mistakes.
pub(crate) fn query(text: &str) -> Option<String> {
    let parse = Some(crate::parse_query(text)).filter(|it| it.errors().is_empty())?;
    let tidy = printer::print(&layout::query(&parse.syntax(), text), usize::MAX);
    (!tidy.contains('\n') && is_same(&parse, &crate::parse_query(&tidy))).then_some(tidy)
}

pub(crate) fn refusal(range: TextRange) -> SyntaxError {
    SyntaxError::new(range, "this cannot be formatted without changing what it means")
        .with_help("that is a fault of the formatter, not of the text; please report it")
}

/// Gives `lines`, which end in LF, the byte order mark and line ends of `original`.
pub(crate) fn dress_like(original: &str, mut lines: String) -> String {
    if original.find('\n').is_some_and(|end| original[..end].ends_with('\r')) {
        lines = lines.replace('\n', "\r\n");
    }
    if original.starts_with('\u{FEFF}') {
        lines.insert(0, '\u{FEFF}');
    }
    lines
}

/// Whether nodes, tokens and comments are the same and in the same order.
fn is_same(old: &Parse, new: &Parse) -> bool {
    let events = |root: SyntaxNode| {
        root.preorder_with_tokens().filter(|event| {
            let (WalkEvent::Enter(element) | WalkEvent::Leave(element)) = event;
            element.kind() != SyntaxKind::Whitespace
        })
    };
    let mut new_events = events(new.syntax());
    let has_its_like = |event: WalkEvent<SyntaxElement>| match (event, new_events.next()) {
        (WalkEvent::Leave(_), Some(WalkEvent::Leave(_))) => true,
        (WalkEvent::Enter(a), Some(WalkEvent::Enter(b))) if a.kind() == b.kind() => match (a, b) {
            (NodeOrToken::Token(a), NodeOrToken::Token(b)) if a.kind().is_trivia() => {
                a.text().split_whitespace().eq(b.text().split_whitespace())
            }
            (NodeOrToken::Token(a), NodeOrToken::Token(b)) => a.text() == b.text(),
            _ => true,
        },
        _ => false,
    };
    new.errors().is_empty() && events(old.syntax()).all(has_its_like)
}

#[cfg(test)]
mod tests {
    use super::is_same;
    use crate::parse;

    #[test]
    fn the_guard_notices_any_change_but_layout() {
        let original = parse("int a = - -b; // one\nString s = \"a b\";");
        assert!(is_same(&original, &parse("int a=- -b;// one  \r\n\r\nString s=\"a b\";")));
        for changed in [
            "int a = --b; // one\nString s = \"a b\";",
            "int a = - -b; String s = \"a b\";",
            "int a = - -b; String s = \"a b\"; // one",
            "int a = - -b; // one String s = \"a b\";",
            "int a = - -b; // one\nString s = \"a  b\";",
            "int a = - -b; // one\nString s = \"a b\"; int c;",
        ] {
            assert!(!is_same(&original, &parse(changed)), "{changed}");
        }
    }
}
