//! The words of a take's line.

use std::fmt::Write;

use base64::{Engine, prelude::BASE64_STANDARD};
use enabl_program::ClassId;

use crate::{CharacterId, FieldId, Outcome, Value, store::View};

pub(crate) struct Line<'a> {
    text: &'a mut String,
    start: usize,
    view: View<'a>,
}

impl<'a> Line<'a> {
    /// Appends words to the text.
    #[inline]
    pub(super) fn begin(text: &'a mut String, view: View<'a>) -> Self {
        Self { start: text.len(), text, view }
    }

    /// Appends a whole line to the text.
    #[inline]
    pub(crate) fn write(text: &mut String, view: View<'_>, words: impl FnOnce(&mut Line<'_>)) {
        words(&mut Line::begin(text, view));
        text.push('\n');
    }

    /// The words alone, for a message.
    pub(crate) fn spell(view: View<'_>, words: impl FnOnce(&mut Line<'_>)) -> String {
        let mut text = String::new();
        words(&mut Line::begin(&mut text, view));
        text
    }

    pub(crate) fn view(&self) -> View<'a> {
        self.view
    }

    #[inline]
    pub(crate) fn at(&mut self, tick: u64, cycle: u32) -> &mut Self {
        self.word("at").number(tick);
        if cycle > 0 {
            self.push(":").push(itoa::Buffer::new().format(cycle));
        }
        self
    }

    #[inline]
    fn push(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    #[inline]
    fn space(&mut self) -> &mut Self {
        if self.text.len() > self.start {
            self.text.push(' ');
        }
        self
    }

    #[inline]
    pub(crate) fn word(&mut self, word: &str) -> &mut Self {
        self.space().push(word)
    }

    #[inline]
    pub(crate) fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.word(itoa::Buffer::new().format(number))
    }

    pub(crate) fn handle(&mut self, number: u32) -> &mut Self {
        self.word("@").push(itoa::Buffer::new().format(number))
    }

    pub(crate) fn hash(&mut self, hash: u64) -> &mut Self {
        self.quoted(&format!("{hash:016x}"))
    }

    pub(crate) fn data(&mut self, bytes: &[u8]) -> &mut Self {
        self.quoted(&BASE64_STANDARD.encode(bytes))
    }

    pub(crate) fn outcome(&mut self, outcome: Outcome) -> &mut Self {
        self.word(match outcome {
            Outcome::Succeeded => "succeeded",
            Outcome::Failed => "failed",
        })
    }

    #[inline]
    pub(crate) fn quoted(&mut self, text: &str) -> &mut Self {
        self.space().string(text)
    }

    /// The character that a line is about.
    #[inline]
    pub(crate) fn who(&mut self, who: CharacterId) -> &mut Self {
        match self.view.state.characters.get(who) {
            Some(character) if who != CharacterId::WORLD => self.name(&character.name),
            _ => self.word("World"),
        }
    }

    /// A character's name, in quotes if it could be taken for anything else.
    #[inline]
    pub(crate) fn name(&mut self, name: &str) -> &mut Self {
        if is_plain_name(name) { self.word(name) } else { self.quoted(name) }
    }

    /// `Character.name`, or a tweak of the world.
    pub(crate) fn tweak(&mut self, name: &str) -> &mut Self {
        let is_plain = name.rsplit_once('.').is_none_or(|(owner, _)| is_plain_name(owner));
        if is_plain { self.word(name) } else { self.quoted(name) }
    }

    pub(crate) fn class(&mut self, class: ClassId) -> &mut Self {
        self.word(self.class_name(class))
    }

    pub(crate) fn value(&mut self, value: &Value) -> &mut Self {
        self.space().literal(value)
    }

    /// `(1, "two")`, right after a name.
    #[inline]
    pub(crate) fn arguments(&mut self, values: &[Value]) -> &mut Self {
        self.list(["(", ")"], values, Self::literal)
    }

    /// `(x: 1)`, right after a name.
    pub(crate) fn fields<'v>(
        &mut self,
        fields: impl IntoIterator<Item = (FieldId, &'v Value)>,
    ) -> &mut Self {
        self.list(["(", ")"], fields, |line, (field, value)| {
            let name = field.declaration(line.view.program).map_or("?", |it| &it.name);
            line.push(name).push(": ").literal(value)
        })
    }

    /// `to (x: 1)`
    pub(crate) fn new_values<'v>(
        &mut self,
        fields: impl IntoIterator<Item = (FieldId, &'v Value)>,
    ) -> &mut Self {
        self.word("to ").fields(fields)
    }

    /// `Type(x: 1)`, with all its fields.
    pub(crate) fn fact(&mut self, class: ClassId, values: &[Value]) -> &mut Self {
        self.space().record(class, values)
    }

    /// `[Type(x: 1), Type(x: 2)]`
    pub(crate) fn facts(&mut self, class: ClassId, facts: &[Vec<Value>]) -> &mut Self {
        self.space().list(["[", "]"], facts, |line, values| line.record(class, values))
    }

    fn record(&mut self, class: ClassId, values: &[Value]) -> &mut Self {
        self.push(self.class_name(class));
        match self.view.program.classes.get(class) {
            Some(it) if it.fields.len() == values.len() => {
                self.fields(FieldId::all(class).zip(values))
            }
            _ => self.arguments(values),
        }
    }

    fn class_name(&self, class: ClassId) -> &'a str {
        self.view.program.class_title(class)
    }

    #[inline]
    fn list<T>(
        &mut self,
        [open, close]: [&str; 2],
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        self.push(open);
        for (position, item) in items.into_iter().enumerate() {
            write(self.push(if position == 0 { "" } else { ", " }), item);
        }
        self.push(close)
    }

    fn literal(&mut self, value: &Value) -> &mut Self {
        match *value {
            Value::Null => self.push("null"),
            Value::Bool(truth) => self.push(if truth { "true" } else { "false" }),
            Value::Int(integer) => self.push(itoa::Buffer::new().format(integer)),
            Value::Float(real) if real.is_finite() => self.display(format_args!("{real:?}f")),
            Value::Double(real) if real.is_finite() => self.display(format_args!("{real:?}")),
            Value::Float(real) => self.push("Float.").push(special(real.into())),
            Value::Double(real) => self.push("Double.").push(special(real)),
            Value::Text(ref text) => self.string(text),
            Value::Enum(class, ordinal) => {
                let name = self.view.constant_name(class, ordinal).unwrap_or("?");
                self.push(self.class_name(class)).push(".").push(name)
            }
            Value::Character(who) => self.character(who),
            Value::Host(class, handle) => {
                self.push(self.class_name(class)).display(format_args!("@{handle}"))
            }
            Value::Fact(class, ref values) => self.record(class, values),
            Value::List(ref items) => self.list(["[", "]"], items.iter(), Self::literal),
        }
    }

    fn character(&mut self, who: CharacterId) -> &mut Self {
        let present = self.view.state.characters.get(who);
        match present.filter(|it| who != CharacterId::WORLD && !it.removed) {
            Some(it) if is_plain_name(&it.name) => self.push(&it.name),
            Some(it) => self.push("Character(").string(&it.name).push(")"),
            // Its name may be another's by now.
            None => self.display(format_args!("Character({})", who.index())),
        }
    }

    fn display(&mut self, text: std::fmt::Arguments<'_>) -> &mut Self {
        self.text.write_fmt(text).expect("a string takes any text");
        self
    }

    /// A Java string literal, which holds nothing that could break a line or steer a terminal.
    fn string(&mut self, text: &str) -> &mut Self {
        self.push("\"");
        if is_plain_text(text.as_bytes()) {
            return self.push(text).push("\"");
        }
        for c in text.chars() {
            match c {
                '"' => self.push("\\\""),
                '\\' => self.push("\\\\"),
                '\n' => self.push("\\n"),
                '\t' => self.push("\\t"),
                _ if c.is_control() => self.display(format_args!("\\u{:04x}", u32::from(c))),
                _ => self.push(c.encode_utf8(&mut [0; 4])),
            };
        }
        self.push("\"")
    }
}

/// Whether it needs no escape. Pieces of a fixed size are tested at once, and the last may overlap.
#[inline]
fn is_plain_text(text: &[u8]) -> bool {
    let is_plain = |byte: u8| (b' '..=b'~').contains(&byte) & (byte != b'"') & (byte != b'\\');
    let are_plain = |piece: &[u8; 16]| piece.iter().fold(true, |all, &it| all & is_plain(it));
    match text.last_chunk() {
        Some(last) => text.as_chunks().0.iter().chain([last]).all(are_plain),
        None => text.iter().all(|&it| is_plain(it)),
    }
}

/// A take's own words are all in lower case.
#[inline]
fn is_plain_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && name != "World"
}

fn special(real: f64) -> &'static str {
    match real {
        f64::INFINITY => "POSITIVE_INFINITY",
        f64::NEG_INFINITY => "NEGATIVE_INFINITY",
        _ => "NaN",
    }
}
