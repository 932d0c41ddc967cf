//! Java's `toString`.

use std::fmt::Write;

use enabl_program::{Builtin, ClassId, ClassKind, Type};

use crate::{
    fault::{Fault, Run},
    machine::Machine,
    store::{Body, Ref, Target},
};

/// How deeply collections can be nested for printing and comparing.
const MAX_NESTING: usize = 64;

/// How much room for joining strings a world keeps.
const KEPT_BYTES: usize = 1024;

/// The shortest digits that identify a finite float or double, and the exponent of the first.
pub(super) fn shortest_digits(real: f64, ty: Type) -> (String, i32) {
    let scientific = match ty {
        // Java shows two digits at least, and for the very smallest numbers the second is not 0.
        Type::Float if real != 0.0 && real.abs() < 1e-44 => format!("{:.1e}", real.abs()),
        _ if real != 0.0 && real.abs() < 1e-322 => format!("{:.1e}", real.abs()),
        Type::Float => format!("{:e}", real.abs() as f32),
        _ => format!("{:e}", real.abs()),
    };
    let (digits, exponent) = scientific.split_once('e').unwrap_or((&scientific, "0"));
    (digits.replace('.', ""), exponent.parse().unwrap_or(0))
}

/// A float or double as Java prints it.
pub(crate) fn real_text(real: f64, ty: Type) -> String {
    let sign = if real.is_sign_negative() { "-" } else { "" };
    if real.is_nan() {
        return "NaN".to_owned();
    }
    if real.is_infinite() {
        return format!("{sign}Infinity");
    }
    let (digits, exponent) = shortest_digits(real, ty);
    let with_point = |whole: usize| {
        let digits = format!("{digits:0<width$}", width = whole + 1);
        format!("{sign}{}.{}", &digits[..whole], &digits[whole..])
    };
    match exponent {
        0..7 => with_point(exponent as usize + 1),
        -3..0 => format!("{sign}0.{}{digits}", "0".repeat(exponent.unsigned_abs() as usize - 1)),
        _ => format!("{}E{exponent}", with_point(1)),
    }
}

pub(super) fn check_nesting(depth: usize) -> Run<()> {
    if depth <= MAX_NESTING {
        return Ok(());
    }
    Err(Fault::limit(format!(
        "collections contain each other, or are nested more than {MAX_NESTING} deep"
    )))
}

impl Machine<'_> {
    pub(crate) fn display(&mut self, value: Ref) -> Run<String> {
        let mut text = String::with_capacity(self.view().text(value).map_or(0, str::len));
        self.write_value(&mut text, value, &mut Vec::new())?;
        Ok(text)
    }

    pub(crate) fn concat(&mut self, parts: &[u64]) -> Run<Ref> {
        let (mut text, mut open) = (std::mem::take(&mut self.scratch.text), Vec::new());
        for &part in parts {
            self.write_value(&mut text, Ref(part), &mut open)?;
        }
        let joined = self.new_text(text.as_str());
        text.clear();
        text.shrink_to(KEPT_BYTES);
        self.scratch.text = text;
        joined
    }

    /// Writes items as `[a, b]`.
    pub(super) fn write_items(
        &mut self,
        out: &mut String,
        items: &[u64],
        ty: Type,
        open: &mut Vec<Ref>,
    ) -> Run<()> {
        out.push('[');
        for (at, &item) in items.iter().enumerate() {
            out.push_str(if at == 0 { "" } else { ", " });
            self.write_word(out, item, ty, open)?;
        }
        out.push(']');
        Ok(())
    }

    /// Writes an array as `[a, b]`, and the arrays in it too.
    pub(super) fn write_array(
        &mut self,
        out: &mut String,
        array: Ref,
        open: &mut Vec<Ref>,
    ) -> Run<()> {
        if !matches!(self.view().body(array), Some(Body::Array(_))) {
            return self.write_value(out, array, &mut Vec::new());
        }
        if open.contains(&array) {
            out.push_str("[...]");
            return self.burn(1);
        }
        let (words, ty) = self.array(array).map(|(words, ty)| (words.to_vec(), ty))?;
        if !matches!(ty, Type::Ref(_)) {
            return self.write_items(out, &words, ty, open);
        }
        check_nesting(open.len())?;
        open.push(array);
        out.push('[');
        for (at, &item) in words.iter().enumerate() {
            out.push_str(if at == 0 { "" } else { ", " });
            self.write_array(out, Ref(item), open)?;
        }
        out.push(']');
        open.pop();
        self.burn(1)
    }

    fn write_word(
        &mut self,
        out: &mut String,
        word: u64,
        ty: Type,
        open: &mut Vec<Ref>,
    ) -> Run<()> {
        match ty {
            Type::Boolean => out.push_str(if word == 0 { "false" } else { "true" }),
            Type::Char => {
                out.push(char::from_u32(word as u32).unwrap_or(char::REPLACEMENT_CHARACTER))
            }
            Type::Byte | Type::Short | Type::Int | Type::Long => _ = write!(out, "{}", word as i64),
            Type::Float | Type::Double => out.push_str(&real_text(f64::from_bits(word), ty)),
            Type::Ref(_) => return self.write_value(out, Ref(word), open),
        }
        self.burn(1)
    }

    /// `open` holds the objects that are being written around this one.
    fn write_value(&mut self, out: &mut String, value: Ref, open: &mut Vec<Ref>) -> Run<()> {
        let (program, view) = (self.program, self.view());
        if let Some(text) = view.text(value) {
            out.push_str(text);
            return self.bulk(text.len() + 16);
        }
        if let Some((ty, word)) = view.unboxed(value) {
            return self.write_word(out, word, ty, open);
        }
        match value.target() {
            Target::Character(who) => out.push_str(&self.state.characters[who].name),
            Target::Enum(class, ordinal) => {
                let name = view.constant_name(class, ordinal);
                out.push_str(name.unwrap_or_else(|| view.class_name(value)));
            }
            Target::Host(_, handle) => _ = write!(out, "{}#{handle}", view.class_name(value)),
            Target::Node(node) => {
                let signature = view.signature(node).map_or("", |text| &program.texts[text]);
                _ = write!(out, "(signature: {signature}, classname: {})", view.class_name(value));
            }
            Target::Object(_) => {
                check_nesting(open.len())?;
                open.push(value);
                self.write_object(out, value, open)?;
                open.pop();
            }
            Target::Null | Target::Text(_) | Target::Small(..) => out.push_str("null"),
        }
        self.burn(1)
    }

    fn write_object(&mut self, out: &mut String, value: Ref, open: &mut Vec<Ref>) -> Run<()> {
        let class = &self.program.classes[self.view().class_of(value).unwrap_or_default()];
        let encloses_itself = open[..open.len() - 1].contains(&value);
        let is_map = self.view().is_instance(value, Builtin::Map.id());
        match self.contents(value) {
            Some(Body::Builder(text)) => {
                let length = text.len();
                out.push_str(text);
                self.bulk(length)?;
            }
            Some(Body::Record(_)) if class.kind == ClassKind::Exception => {
                let in_util = self.view().class_of(value).is_some_and(is_in_java_util);
                _ = write!(
                    out,
                    "java.{}.{}",
                    if in_util { "util" } else { "lang" },
                    self.describe_exception(value)
                );
            }
            Some(Body::Record(_)) if encloses_itself => _ = write!(out, "(this {})", class.name),
            Some(Body::Record(_)) => {
                out.push('(');
                for (index, field) in (0..).zip(&class.fields) {
                    _ = write!(out, "{}: ", field.name);
                    let word = self.get_field(value, index)?;
                    self.write_word(out, word, field.ty, open)?;
                    out.push_str(", ");
                }
                _ = write!(out, "classname: {})", class.name);
            }
            Some(Body::List(_) | Body::Map(_)) if encloses_itself => {
                out.push_str(if is_map { "(this Map)" } else { "(this Collection)" });
            }
            Some(Body::Map(map)) if is_map => {
                let entries: Vec<_> = map.values().copied().collect();
                out.push('{');
                for (at, (key, value)) in entries.into_iter().enumerate() {
                    out.push_str(if at == 0 { "" } else { ", " });
                    self.write_entry(out, key, value, open)?;
                }
                out.push('}');
            }
            Some(Body::List(_) | Body::Map(_)) => {
                let items: Vec<_> = self.items(value)?.into_iter().map(|item| item.0).collect();
                self.write_items(out, &items, Builtin::Object.into(), open)?;
            }
            Some(&Body::Entry(key, value)) => self.write_entry(out, key, value, open)?,
            // Java would add an address, which no output may depend on.
            _ => out.push_str(&class.name),
        }
        Ok(())
    }

    fn write_entry(
        &mut self,
        out: &mut String,
        key: Ref,
        value: Ref,
        open: &mut Vec<Ref>,
    ) -> Run<()> {
        self.write_value(out, key, open)?;
        out.push('=');
        self.write_value(out, value, open)
    }
}

fn is_in_java_util(class: ClassId) -> bool {
    [Builtin::NoSuchElement, Builtin::ConcurrentModification].iter().any(|it| it.id() == class)
}
