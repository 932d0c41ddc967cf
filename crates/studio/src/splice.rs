//! Small changes to source text that leave every other byte as it is.

use std::ops::Range;

use enabl_syntax::{SyntaxKind, SyntaxNode, SyntaxToken, TextRange, TextSize};

pub(crate) const INDENT: &str = "    ";

pub(crate) struct Splice {
    pub(crate) range: TextRange,
    pub(crate) text: String,
}

impl Splice {
    pub(crate) fn replace(node: &SyntaxNode, text: impl Into<String>) -> Self {
        Self { range: node.text_range(), text: text.into() }
    }

    pub(crate) fn insert(at: TextSize, text: impl Into<String>) -> Self {
        Self { range: TextRange::empty(at), text: text.into() }
    }
}

/// The splices must not overlap. Those at one place keep their order.
pub(crate) fn spliced(source: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|it| it.range.start());
    let mut text = source.to_owned();
    for splice in splices.into_iter().rev() {
        text.replace_range(Range::<usize>::from(splice.range), &splice.text);
    }
    text
}

/// Puts something before a node's closing brace, on a line of its own if the brace is on one.
pub(crate) fn appended(node: &SyntaxNode, item: &str, source: &str) -> Option<Splice> {
    let brace = node.last_token()?.text_range().start();
    let before = &source[..brace.into()];
    let indent = &before[before.trim_end_matches([' ', '\t']).len()..];
    let text = match before[..before.len() - indent.len()].strip_suffix('\n') {
        Some(line) if line.ends_with('\r') => format!("{INDENT}{item}\r\n{indent}"),
        Some(_) => format!("{INDENT}{item}\n{indent}"),
        None if indent.is_empty() => format!(" {item} "),
        None => format!("{item} "),
    };
    Some(Splice::insert(brace, text))
}

/// Puts something after a node: on the next line if the node ends one, or else beside it.
pub(crate) fn following(node: &SyntaxNode, item: &str, source: &str) -> Splice {
    let range = node.text_range();
    let Some(rest) = rest_of_line(source, range.end().into()) else {
        return Splice::insert(range.end(), format!(" {item}"));
    };
    let margin = indentation(source, range.start().into());
    let text = format!("\n{margin}{}", reindent(item, "", margin));
    Splice::insert(range.end() + TextSize::of(rest), text)
}

/// Puts something on the line above a node and its comments.
pub(crate) fn preceding(node: &SyntaxNode, item: &str, source: &str) -> Splice {
    let start = start_with_comment(node);
    let margin = indentation(source, start);
    Splice::insert(TextSize::new(start as u32), format!("{}\n{margin}", reindent(item, "", margin)))
}

/// Gives each thing in a node's braces a line of its own, if they are all on one.
pub(crate) fn unfolded(node: &SyntaxNode, source: &str) -> Vec<Splice> {
    let braced = node.children_with_tokens().skip_while(|it| it.kind() != SyntaxKind::LBrace);
    let parts: Vec<_> = braced.filter(|it| it.kind() != SyntaxKind::Whitespace).collect();
    let margin = indentation(source, parts.first().map_or(0, |it| it.text_range().start().into()));
    let gaps = parts.windows(2).map(|pair| Splice {
        range: TextRange::new(pair[0].text_range().end(), pair[1].text_range().start()),
        text: format!(
            "\n{margin}{}",
            if pair[1].kind() == SyntaxKind::RBrace { "" } else { INDENT }
        ),
    });
    let gaps: Vec<_> = gaps.collect();
    if gaps.iter().any(|it| source[it.range].contains('\n')) { Vec::new() } else { gaps }
}

/// A node with the comments that [`removed`] takes along, and without its margin.
pub(crate) fn excerpt(node: &SyntaxNode, source: &str) -> String {
    let (start, end) = (start_with_comment(node), usize::from(node.text_range().end()));
    let end = end + rest_of_line(source, end).map_or(0, |it| it.trim_end().len());
    reindent(&source[start..end], indentation(source, start), "")
}

/// Takes a node out. If it has lines to itself they go too, with the comments on them and above.
pub(crate) fn removed(node: &SyntaxNode, source: &str) -> Splice {
    let (mut start, mut end) = (start_with_comment(node), usize::from(node.text_range().end()));
    start = source[..start].trim_end_matches([' ', '\t']).len();
    if let Some(rest) = rest_of_line(source, end).filter(|_| source[..start].ends_with('\n')) {
        (start, end) = (start - 1, end + rest.len());
        // Two gaps would meet.
        if source[..start].ends_with('\n') && source[end..].starts_with("\n\n") {
            end += 1;
        }
    }
    let range = TextRange::new(TextSize::new(start as u32), TextSize::new(end as u32));
    Splice { range, text: String::new() }
}

/// What follows on a line, if that is at most a comment.
fn rest_of_line(source: &str, at: usize) -> Option<&str> {
    let rest = source[at..].split('\n').next()?;
    (rest.trim().is_empty() || rest.trim_start().starts_with("//")).then_some(rest)
}

/// Where a node begins, counting the comments right above it.
pub(crate) fn start_with_comment(node: &SyntaxNode) -> usize {
    let mut start = node.text_range().start();
    let first = node.first_token().and_then(|it| it.prev_token());
    for token in std::iter::successors(first, SyntaxToken::prev_token) {
        let starts_line = || token.prev_token().is_none_or(|it| it.text().contains('\n'));
        match token.kind() {
            SyntaxKind::Whitespace if token.text().matches('\n').count() < 2 => {}
            SyntaxKind::LineComment | SyntaxKind::BlockComment if starts_line() => {
                start = token.text_range().start();
            }
            _ => break,
        }
    }
    start.into()
}

/// The blanks that begin the line on which `at` is.
pub(crate) fn indentation(text: &str, at: usize) -> &str {
    let line = &text[text[..at].rfind('\n').map_or(0, |it| it + 1)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Changes the margin of every line but the first.
pub(crate) fn reindent(source: &str, old: &str, new: &str) -> String {
    let line = |(index, line): (usize, &str)| match index == 0 || line.trim().is_empty() {
        true => line.trim_start().to_owned(),
        false => format!("{new}{}", line.strip_prefix(old).unwrap_or(line)),
    };
    source.split('\n').enumerate().map(line).collect::<Vec<_>>().join("\n")
}
