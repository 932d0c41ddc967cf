//! Spoken lines: texts with stable ids, which can be replaced after compiling.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{Code, CodeId, Definitions, InvalidProgram, Op, Program, Reg, Span, TextId};

/// Keeps a line's values and pieces within the registers.
const MAX_PLACEHOLDERS: usize = 50;

/// A text that is written as `"Come in, {name}." as welcome`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Line {
    /// The [`Template`] as the author wrote it.
    pub text: String,
    /// The template that is spoken instead.
    pub translation: Option<String>,
    /// Takes a reference for each of the text's [`Template::names`], and returns the string.
    /// Nothing else depends on the wording, so a translation only has to replace this.
    pub code: CodeId,
    /// The names of the entities within which it is written.
    pub speakers: Vec<String>,
    /// The first place that has it.
    pub span: Span,
}

/// A text with `{placeholders}`, in which `{{` and `}}` are plain braces.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Template<'a> {
    opening: String,
    /// Each placeholder, with the text that follows it.
    rest: Vec<(&'a str, String)>,
}

impl<'a> Template<'a> {
    /// Reads a text. An error says what is wrong with it.
    pub fn parse(mut text: &'a str) -> Result<Self, String> {
        let mut template = Self { opening: String::new(), rest: Vec::new() };
        loop {
            let plain = template.rest.last_mut().map_or(&mut template.opening, |(_, it)| it);
            let (before, from_brace) = text.split_at(text.find(['{', '}']).unwrap_or(text.len()));
            plain.push_str(before);
            text = match from_brace.as_bytes() {
                [] => return Ok(template),
                [b'{', b'{', ..] | [b'}', b'}', ..] => {
                    plain.push_str(&from_brace[..1]);
                    &from_brace[2..]
                }
                [b'}', ..] => return Err("a `}` closes nothing; a plain brace is `}}`".to_owned()),
                _ => {
                    let unclosed = "a `{` is not closed; a plain brace is `{{`";
                    let (name, after) = from_brace[1..].split_once('}').ok_or(unclosed)?;
                    if !name.trim().split('.').all(is_name) {
                        return Err(format!("`{{{name}}}` is not the name of a variable or field"));
                    } else if template.rest.len() == MAX_PLACEHOLDERS {
                        return Err(format!(
                            "a line can have at most {MAX_PLACEHOLDERS} placeholders"
                        ));
                    }
                    template.rest.push((name.trim(), String::new()));
                    after
                }
            };
        }
    }

    /// What its placeholders name, each once, in alphabetical order.
    pub fn names(&self) -> Vec<&'a str> {
        let mut names: Vec<_> = self.rest.iter().map(|&(name, _)| name).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The code for [`Line::code`].
    pub fn code(&self, span: Span, mut intern: impl FnMut(&str) -> TextId) -> Code {
        let names = self.names();
        let base = names.len() as Reg;
        let mut ops = vec![Op::Text { dst: base, text: intern(&self.opening) }];
        for ((name, text), dst) in self.rest.iter().zip((base + 1..).step_by(2)) {
            ops.push(Op::Move { dst, src: names.partition_point(|it| it < name) as Reg });
            ops.push(Op::Text { dst: dst + 1, text: intern(text) });
        }
        if !self.rest.is_empty() {
            ops.push(Op::Concat { dst: base, base, count: ops.len() as u8 });
        }
        ops.push(Op::Return { src: base });
        Code { spans: vec![span; ops.len()], ops, handlers: Vec::new() }
    }

    /// How many bytes of the text are its own, if some values make it that text.
    fn fit(&self, text: &str) -> Option<usize> {
        let rest = text.strip_prefix(&self.opening)?;
        let Some(((_, closing), middle)) = self.rest.split_last() else {
            return rest.is_empty().then_some(usize::MAX);
        };
        let inner = rest.strip_suffix(closing)?;
        middle.iter().try_fold(inner, |rest, (_, it)| Some(rest.split_once(it)?.1))?;
        let own = self.opening.len() + self.rest.iter().map(|(_, it)| it.len()).sum::<usize>();
        Some(own).filter(|&it| it > 0)
    }
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| !c.is_numeric())
        && word.chars().all(|c| c.is_alphanumeric() || "_$".contains(c))
}

impl Line {
    /// The template in the program's language.
    pub fn spoken(&self) -> &str {
        self.translation.as_deref().unwrap_or(&self.text)
    }

    /// Reads a translation, which must have the same placeholders.
    pub fn check_translation<'t>(&self, translation: &'t str) -> Result<Template<'t>, String> {
        let template = Template::parse(translation)?;
        let (wanted, found) = (Template::parse(&self.text)?.names(), template.names());
        if let Some(name) = found.iter().find(|it| !wanted.contains(it)) {
            return Err(format!("it has `{{{name}}}`, which {:?} does not", self.text));
        }
        match wanted.iter().find(|it| !found.contains(it)) {
            Some(name) => Err(format!("it lacks `{{{name}}}`, which {:?} has", self.text)),
            None => Ok(template),
        }
    }
}

impl Definitions {
    /// The id of the line that gives this text. Of several, it prefers the one that leaves least
    /// to placeholders, then one of a speaker with one of these names, and then one of none.
    pub fn line_id(&self, text: &str, speaker: &[&str]) -> Option<&str> {
        let fitting = self.lines.iter().filter_map(|(id, line)| {
            let fit = match line.spoken() {
                spoken if spoken.contains(['{', '}']) => Template::parse(spoken).ok()?.fit(text)?,
                spoken => (spoken == text).then_some(usize::MAX)?,
            };
            let is_own = line.speakers.iter().any(|it| speaker.contains(&it.as_str()));
            Some((fit, is_own, line.speakers.is_empty(), Reverse(id)))
        });
        fitting.max().map(|(.., Reverse(id))| id.as_str())
    }
}

impl Program {
    /// The same program with other words for its lines, which are asked for by id. A line that
    /// gets none, or none that [fit it](Line::check_translation), has the author's.
    pub fn translated<'t>(
        &self,
        translation: impl Fn(&str) -> Option<&'t str>,
    ) -> Result<Self, InvalidProgram> {
        let mut definitions = self.definitions.clone();
        let Definitions { lines, texts, code, .. } = &mut definitions;
        let mut known: FxHashMap<_, _> = texts.iter().map(|(id, it)| (it.clone(), id)).collect();
        let mut intern = |text: &str| {
            *known.entry(text.to_owned()).or_insert_with(|| texts.push(text.to_owned()))
        };
        for (id, line) in lines {
            let fitting = translation(id).filter(|it| line.check_translation(it).is_ok());
            line.translation = fitting.map(str::to_owned);
            if let Ok(template) = Template::parse(line.spoken()) {
                code[line.code] = template.code(line.span, &mut intern);
            }
        }
        Self::new(definitions)
    }
}
