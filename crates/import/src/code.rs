//! Puts other people's names and words into ABL, where they stay names and words.

use std::collections::BTreeSet;

/// Names that the written code needs for itself.
const TAKEN: &[&str] = &[
    "me",
    "self",
    "emotion",
    "fatima",
    "mind",
    "pace",
    "entityMem",
    "World",
    "List",
    "Math",
    "String",
    "Object",
    "Character",
    "WME",
    "of",
    "by",
    "in",
    "on",
    "as",
    "when",
    "from",
    "at",
    "wait",
    "act",
];

/// A string literal, of ABL and of TOML.
pub(crate) fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|it| match it {
        '"' | '\\' => format!("\\{it}"),
        '\n' => "\\n".to_owned(),
        _ if it.is_control() => format!("\\u{:04x}", u32::from(it)),
        _ => it.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

/// Text that cannot end a comment's line, or steer a terminal.
pub(crate) fn one_line(text: &str) -> String {
    let words = text.split(|it: char| it.is_whitespace() || it.is_control());
    words.filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A comment's lines, or nothing.
pub(crate) fn comment(text: &str) -> String {
    let mut lines = Vec::<String>::new();
    for word in one_line(text).split_whitespace() {
        match lines.last_mut().filter(|it| it.len() + word.len() < 92) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("// {word}")),
        }
    }
    lines.into_iter().map(|it| it + "\n").collect()
}

pub(crate) fn list<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    items.into_iter().map(|it| it.as_ref().to_owned()).collect::<Vec<_>>().join(", ")
}

/// `pick-from-floor` as `pickFromFloor`.
pub(crate) fn identifier(text: &str) -> String {
    let is_in_word = |it: char| it.is_alphanumeric() || it == '_';
    let mut words = text.split(|it| !is_in_word(it)).filter(|it| !it.is_empty());
    let name =
        words.next().unwrap_or_default().to_owned() + &words.map(capitalised).collect::<String>();
    let is_name = |it: &str| enabl_syntax::parse(&format!("int {it};")).errors().is_empty();
    let ascii = name.replace(|it: char| !it.is_ascii(), "_");
    let fallback = format!("_{ascii}");
    let candidates = [name.clone(), format!("{name}_"), format!("_{name}")];
    let mut usable = candidates.into_iter().filter(|it| it != "_" && !TAKEN.contains(&&**it));
    usable.find(|it| is_name(it)).unwrap_or(fallback + "_")
}

pub(crate) fn capitalised(word: &str) -> String {
    let (first, rest) = word.split_at(word.ceil_char_boundary(1));
    first.to_uppercase() + rest
}

pub(crate) fn uncapitalised(word: &str) -> String {
    let (first, rest) = word.split_at(word.ceil_char_boundary(1));
    if rest.starts_with(char::is_uppercase) {
        word.to_lowercase()
    } else {
        first.to_lowercase() + rest
    }
}

/// Gives out identifiers, each once. They differ in more than case, as some name files.
#[derive(Default, Clone)]
pub(crate) struct Names(BTreeSet<String>);

impl Names {
    pub(crate) fn fresh(&mut self, text: &str) -> String {
        let name = identifier(text);
        let gap = if name.ends_with(char::is_numeric) { "_" } else { "" };
        let mut candidate = name.clone();
        for number in 2.. {
            if self.0.insert(candidate.to_lowercase()) {
                break;
            }
            candidate = format!("{name}{gap}{number}");
        }
        candidate
    }

    /// One that starts in lower case.
    pub(crate) fn lower(&mut self, text: &str) -> String {
        self.fresh(&uncapitalised(text))
    }
}
