//! A module's page. Its text may be a stranger's, so nothing in it can add HTML or sections.

use crate::{Declaration, Kind, ModuleDoc};

impl Kind {
    /// The title of its section.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Need => "Needs",
            Self::Setter => "Setters",
            Self::Getter => "Getters",
            Self::Function => "Functions",
            Self::Open => "Open behaviors",
            Self::Interaction => "Interactions",
            Self::Fact => "Facts",
            Self::Enum => "Enums",
            Self::Constant => "Constants",
            Self::Tweak => "Tweaks",
            Self::Resource => "Resources",
            Self::Cue => "Cues",
            Self::Act => "Acts",
            Self::Host => "Host functions and classes",
        }
    }
}

impl ModuleDoc {
    /// Its page.
    pub fn to_markdown(&self) -> String {
        let mut blocks = vec![format!("# {}", code(&self.name)), prose(&self.doc).join("\n")];
        blocks.extend(self.level.map(|it| format!("Level: {it}")));
        if !self.uses.is_empty() {
            let uses: Vec<_> = self.uses.iter().map(|it| code(it)).collect();
            blocks.push(format!("Uses: {}", uses.join(", ")));
        }
        for (kind, declarations) in &self.declarations {
            blocks.push(format!("## {}", kind.heading()));
            blocks.push(declarations.iter().flat_map(item).collect::<Vec<_>>().join("\n"));
        }
        blocks.retain(|it| !it.is_empty());
        blocks.join("\n\n") + "\n"
    }
}

/// The lines of an item of a list.
fn item(declaration: &Declaration) -> Vec<String> {
    let (mut first, mut rest) =
        (format!("- {}", code(&declaration.signature)), prose(&declaration.doc));
    if rest.first().is_some_and(|it| !it.starts_with(FENCE)) {
        first = format!("{first}: {}", rest.remove(0));
    }
    rest.extend(declaration.parts.iter().flat_map(item));
    let indented = rest.into_iter().map(|it| format!("  {it}").trim_end().to_owned());
    [first].into_iter().chain(indented).collect()
}

const FENCE: &str = "```";

/// A span that no run of backticks within it can close.
fn code(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    match text.split(|c| c != '`').map(str::len).max().unwrap_or(0) {
        0 => format!("`{text}`"),
        longest => format!("{0} {text} {0}", "`".repeat(longest + 1)),
    }
}

/// A comment's lines. They keep their emphasis, lists and code, and a fence is always closed.
fn prose(doc: &str) -> Vec<String> {
    let (mut lines, mut is_code) = (Vec::new(), false);
    for line in doc.lines().map(|it| it.replace(char::is_control, " ")) {
        let is_fence = line.trim_start().starts_with(FENCE);
        is_code ^= is_fence;
        lines.push(match (is_fence, is_code) {
            (true, _) => FENCE.to_owned(),
            (false, true) => line,
            (false, false) => escape(line.trim()),
        });
    }
    lines.extend(is_code.then(|| FENCE.to_owned()));
    lines
}

fn escape(line: &str) -> String {
    // Only where the spans are beyond doubt can their insides be left alone.
    let has_plain_spans = line.matches('`').count().is_multiple_of(2) && !line.contains("``");
    let is_underline = line.chars().all(|c| matches!(c, '=' | '-'));
    let (mut escaped, mut is_code) = (String::new(), false);
    for c in line.chars() {
        if c == '`' && has_plain_spans {
            is_code = !is_code;
        } else if !is_code && (is_underline || "<`\\#~[|".contains(c)) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
