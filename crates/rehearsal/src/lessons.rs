//! What has been learned, against what a project's text has.
//!
//! A comment above each learned declaration has its fingerprint. One without that, or that no longer
//! fits it, is the author's, and is never touched.

use std::ops::Range;

use enabl::{Project, compiler::Source};
use enabl_syntax::{
    SyntaxKind, SyntaxNode, SyntaxToken,
    ast::{self, AstNode},
};

use crate::story::Cite;

const MARK: &str = "// Learned in rehearsal: ";
const INDENT: &str = "    ";

/// One declaration that follows from the rehearsals.
pub(crate) struct Draft {
    pub(crate) role: String,
    pub(crate) code: String,
    pub(crate) sentence: String,
    pub(crate) support: Vec<Cite>,
}

/// One declaration that is to be added, changed or removed, or that has been.
#[derive(Debug, Clone, PartialEq)]
pub struct Lesson {
    /// The entity.
    pub role: String,
    /// The file that has it.
    pub path: String,
    /// Its kind and name, such as `goal sell`.
    pub key: String,
    /// What it says, in the character's voice.
    pub sentence: String,
    /// What the text has now.
    pub before: Option<String>,
    /// What the rehearsals teach. Absent if they no longer teach it.
    pub after: Option<String>,
    /// What a `reject` line calls this version of it.
    pub fingerprint: String,
    /// The moments that it rests on.
    pub support: Vec<Cite>,
    /// Whether the text has it.
    pub standing: Standing,
}

/// How a [`Lesson`] stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// The author has yet to decide.
    Offered,
    /// The text has it.
    Accepted,
    /// A rehearsal turns it down.
    Rejected,
    /// The author has written or edited a declaration of this name.
    HandWritten,
}

/// A goal, action, appraisal or tendency of an entity.
struct Declaration {
    key: String,
    /// Without its margin.
    code: String,
    fingerprint: String,
    /// From its mark to its end, if it is as it was learned.
    learned: Option<Range<usize>>,
}

impl Lesson {
    /// Its lines, each after `-`, `+` or a space.
    pub fn diff(&self) -> Vec<(char, String)> {
        let [before, after] = [&self.before, &self.after]
            .map(|it| it.as_ref().map(|it| format!("{it}\n")).unwrap_or_default());
        let line = |it: similar::Change<&str>| {
            (it.tag().to_string().remove(0), it.value().trim_end().to_owned())
        };
        similar::TextDiff::from_lines(&before, &after).iter_all_changes().map(line).collect()
    }

    /// Its code, under the comment that marks it as learned.
    pub fn marked(&self) -> Option<String> {
        self.after.as_ref().map(|code| format!("{MARK}{}\n{code}", self.fingerprint))
    }

    /// A file's text with it.
    pub fn written_into(&self, text: &str) -> Option<String> {
        write_lesson(text, &self.role, &self.key, self.marked().as_deref())
    }
}

/// Puts code in the place of a learned declaration, or else at the end of its entity. It gives nothing
/// if the entity is not there, or the declaration is the author's.
pub fn write_lesson(text: &str, role: &str, key: &str, code: Option<&str>) -> Option<String> {
    let entity = entity(text, role)?;
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let indented =
        |line: &str| if line.trim().is_empty() { String::new() } else { format!("{INDENT}{line}") };
    let code = code.map(|it| Vec::from_iter(it.trim().lines().map(indented)).join(newline));
    let (range, new) = match (declarations(&entity).find(|it| it.key == key), code) {
        (Some(old), Some(code)) => (old.learned?, code.trim_start().to_owned()),
        (Some(old), None) => {
            let range = old.learned?;
            (text[..range.start].trim_end().len()..range.end, String::new())
        }
        (None, Some(code)) => {
            let brace = usize::from(
                entity
                    .last_token()
                    .filter(|it| it.kind() == SyntaxKind::RBrace)?
                    .text_range()
                    .start(),
            );
            let head = text[..brace].trim_end();
            let gap = if head.ends_with('{') { "" } else { newline };
            (head.len()..brace, format!("{newline}{gap}{code}{newline}"))
        }
        (None, None) => return Some(text.to_owned()),
    };
    Some(format!("{}{new}{}", &text[..range.start], &text[range.end..]))
}

pub(crate) fn with_lessons(project: &Project, lessons: &[Lesson]) -> Project {
    let mut project = project.clone();
    for lesson in lessons.iter().filter(|it| it.standing == Standing::Offered) {
        for source in project.sources.iter_mut().filter(|it| it.path == lesson.path) {
            source.text = lesson.written_into(&source.text).unwrap_or_else(|| source.text.clone());
        }
    }
    project
}

pub(crate) fn compare(project: &Project, drafts: &[Draft], rejected: &[String]) -> Vec<Lesson> {
    let mut lessons = Vec::new();
    for Source { path, text } in project.own_sources() {
        for entity in enabl_syntax::parse(text).syntax().children().filter_map(ast::Entity::cast) {
            let role = entity.name().map(|it| it.text().to_owned()).unwrap_or_default();
            let mut present = Vec::from_iter(declarations(entity.syntax()));
            let mut pairs = Vec::new();
            for (draft, new) in drafts
                .iter()
                .filter(|it| it.role == role)
                .filter_map(|it| Some((it, it.declaration()?)))
            {
                let old =
                    present.iter().position(|it| it.key == new.key).map(|it| present.remove(it));
                pairs.push((old, Some((draft, new))));
            }
            pairs.extend(
                present.into_iter().filter(|it| it.learned.is_some()).map(|it| (Some(it), None)),
            );
            lessons.extend(
                pairs.into_iter().filter_map(|(old, new)| lesson(&role, path, old, new, rejected)),
            );
        }
    }
    lessons
}

fn lesson(
    role: &str,
    path: &str,
    old: Option<Declaration>,
    new: Option<(&Draft, Declaration)>,
    rejected: &[String],
) -> Option<Lesson> {
    let (key, fingerprint, sentence) = match (&new, &old) {
        (Some((draft, it)), _) => (it.key.clone(), it.fingerprint.clone(), draft.sentence.clone()),
        (None, old) => {
            let it = old.as_ref()?;
            (
                it.key.clone(),
                format!("-{}", it.fingerprint),
                format!("No rehearsal teaches the {} any more.", it.key),
            )
        }
    };
    let standing = match &old {
        Some(it) if it.fingerprint == fingerprint => Standing::Accepted,
        Some(it) if it.learned.is_none() => Standing::HandWritten,
        _ if rejected.contains(&fingerprint) => Standing::Rejected,
        _ => Standing::Offered,
    };
    let support = new.as_ref().map(|it| it.0.support.clone()).unwrap_or_default();
    let (before, after) = (old.map(|it| it.code), new.map(|it| it.1.code));
    Some(Lesson {
        role: role.to_owned(),
        path: path.to_owned(),
        key,
        sentence,
        before,
        after,
        fingerprint,
        support,
        standing,
    })
}

impl Draft {
    /// Laid out as it will be in its entity.
    fn declaration(&self) -> Option<Declaration> {
        let text = format!("behaving_entity Pupil {{\n{}\n}}\n", self.code);
        declarations(&entity(&enabl_syntax::format(&text).unwrap_or(text), "Pupil")?).next()
    }
}

fn entity(text: &str, name: &str) -> Option<SyntaxNode> {
    let mut entities = enabl_syntax::parse(text).syntax().children().filter_map(ast::Entity::cast);
    entities.find(|it| it.name().is_some_and(|it| it.text() == name)).map(|it| it.syntax().clone())
}

fn declarations(entity: &SyntaxNode) -> impl Iterator<Item = Declaration> + use<> {
    entity.children().filter_map(|node| {
        let kind = node
            .first_token()
            .filter(|it| ["goal", "action", "appraisal", "tendency"].contains(&it.text()))?;
        let label = ast::Behavior::cast(node.clone()).and_then(|it| it.label());
        let name = label.or_else(|| node.children().find_map(ast::Name::cast))?;
        // Layout is no edit, but a comment is.
        let tokens = node
            .descendants_with_tokens()
            .filter_map(|it| it.into_token())
            .filter(|it| it.kind() != SyntaxKind::Whitespace);
        let words = String::from_iter(tokens.map(|it| format!("{} ", it.text())));
        let fingerprint = format!("{:08x}", xxhash_rust::xxh3::xxh3_64(words.as_bytes()) as u32);
        let above = std::iter::successors(kind.prev_token(), SyntaxToken::prev_token)
            .find(|it| it.kind() != SyntaxKind::Whitespace);
        let mark = above.filter(|it| it.text().trim_end().strip_prefix(MARK) == Some(&fingerprint));
        let code = Vec::from_iter(
            node.to_string().lines().map(|it| it.strip_prefix(INDENT).unwrap_or(it).to_owned()),
        )
        .join("\n");
        let learned = mark.map(|it| it.text_range().start().into()..node.text_range().end().into());
        Some(Declaration {
            key: format!("{} {}", kind.text(), name.text()),
            code,
            fingerprint,
            learned,
        })
    })
}
