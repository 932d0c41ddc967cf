//! `String.format` and `printf`: `%[index$][flags][width][.precision]` and one of `sSdxXobcfen%`.

use enabl_program::{Builtin, Type};

use super::display::{real_text, shortest_digits};
use crate::{
    fault::{Fault, Run},
    machine::Machine,
    store::{Number, Ref},
};

struct Specifier<'t> {
    index: Option<usize>,
    flags: &'t str,
    width: usize,
    precision: Option<usize>,
    conversion: char,
}

impl<'t> Specifier<'t> {
    /// Reads what follows a `%`, and returns the rest too.
    fn parse(text: &'t str) -> Option<(Self, &'t str)> {
        let number = |text: &'t str| {
            let (digits, rest) =
                text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
            (digits.parse().ok(), rest)
        };
        let (index, text) = match number(text) {
            (Some(index), rest) if rest.starts_with('$') => (Some(index), &rest[1..]),
            _ => (None, text),
        };
        let (flags, text) = text.split_at(text.find(|c| !"-+ 0,(".contains(c))?);
        let (width, text) = number(text);
        let (precision, text) = text.strip_prefix('.').map_or((None, text), number);
        let conversion = text.chars().next()?;
        let specifier = Self { index, flags, width: width.unwrap_or(0), precision, conversion };
        Some((specifier, &text[conversion.len_utf8()..]))
    }

    fn pad(&self, text: &str) -> String {
        let padding = " ".repeat(self.width.saturating_sub(text.encode_utf16().count()));
        if self.flags.contains('-') {
            format!("{text}{padding}")
        } else {
            format!("{padding}{text}")
        }
    }

    /// Adds the sign, separators and zeros that the flags ask for.
    fn number(&self, negative: bool, digits: &str) -> String {
        let whole = digits.find(|c: char| !c.is_ascii_digit()).unwrap_or(digits.len());
        let mut body = String::new();
        for (at, digit) in digits.chars().enumerate() {
            if self.flags.contains(',')
                && (1..whole).contains(&at)
                && (whole - at).is_multiple_of(3)
            {
                body.push(',');
            }
            body.push(digit);
        }
        let sign = if negative && self.flags.contains('(') {
            body.push(')');
            "("
        } else if negative {
            "-"
        } else {
            ["+", " "].into_iter().find(|it| self.flags.contains(it)).unwrap_or("")
        };
        let zeros = if self.flags.contains('0') {
            self.width.saturating_sub(sign.len() + body.len())
        } else {
            0
        };
        format!("{sign}{}{body}", "0".repeat(zeros))
    }

    fn real(&self, real: f64) -> String {
        if !real.is_finite() {
            return real_text(real, Type::Double);
        }
        let decimals = self.precision.unwrap_or(6);
        let (digits, mut exponent) = shortest_digits(real, Type::Double);
        let text = if self.conversion == 'f' {
            let zeros = "0".repeat(exponent.min(0).unsigned_abs() as usize);
            with_point(
                round_half_up(&(zeros + &digits), exponent.max(0) as usize + 1 + decimals),
                decimals,
            )
        } else {
            let mut rounded = round_half_up(&digits, 1 + decimals);
            exponent += (rounded.len() - 1 - decimals) as i32;
            rounded.truncate(1 + decimals);
            format!("{}e{exponent:+03}", with_point(rounded, decimals))
        };
        self.number(real.is_sign_negative(), &text)
    }
}

/// The first `length` digits, with one more in front if rounding carries that far. Java rounds the
/// shortest decimal form half up, where Rust would round the exact binary value half to even.
fn round_half_up(digits: &str, length: usize) -> String {
    let mut kept: Vec<u8> = digits.bytes().chain(std::iter::repeat(b'0')).take(length).collect();
    if digits.as_bytes().get(length).is_some_and(|&next| next >= b'5') {
        let nines = kept.iter().rev().take_while(|&&digit| digit == b'9').count();
        kept[length - nines..].fill(b'0');
        match (length - nines).checked_sub(1) {
            Some(at) => kept[at] += 1,
            None => kept.insert(0, b'1'),
        }
    }
    kept.into_iter().map(char::from).collect()
}

fn with_point(mut digits: String, decimals: usize) -> String {
    if decimals > 0 {
        digits.insert(digits.len() - decimals, '.');
    }
    digits
}

impl Machine<'_> {
    pub(super) fn format(&mut self, template: Ref, arguments: Ref) -> Run<String> {
        let template = self.string(template)?;
        // A lone `null` arrives in place of the array.
        let arguments =
            if arguments.is_null() { vec![0] } else { self.array(arguments)?.0.to_vec() };
        let refuse = |why: &str| {
            Fault::raise(Builtin::IllegalArgument, format!("the format {template:?} {why}"))
        };
        let (mut out, mut rest, mut used) = (String::new(), &*template, 0);
        while let Some((plain, after)) = rest.split_once('%') {
            out.push_str(plain);
            let (specifier, after) =
                Specifier::parse(after).ok_or_else(|| refuse("ends within a `%`"))?;
            rest = after;
            self.bulk(specifier.width.saturating_add(specifier.precision.unwrap_or(0)))?;
            let text = match specifier.conversion {
                '%' => "%".to_owned(),
                'n' => "\n".to_owned(),
                conversion => {
                    used += usize::from(specifier.index.is_none());
                    let argument = arguments.get(specifier.index.unwrap_or(used).wrapping_sub(1));
                    let argument = Ref(*argument.ok_or_else(|| refuse("has too few arguments"))?);
                    self.convert(&specifier, argument)?.ok_or_else(|| {
                        refuse(&format!(
                            "cannot show a {} with `%{conversion}`",
                            self.view().class_name(argument)
                        ))
                    })?
                }
            };
            out.push_str(&specifier.pad(&text));
        }
        Ok(out + rest)
    }

    fn convert(&mut self, specifier: &Specifier<'_>, value: Ref) -> Run<Option<String>> {
        let boxed = self.view().unboxed(value);
        let bits = |integer: i64| match boxed {
            Some((Type::Byte, _)) => u64::from(integer as u8),
            Some((Type::Short, _)) => u64::from(integer as u16),
            Some((Type::Int, _)) => u64::from(integer as u32),
            _ => integer as u64,
        };
        let text = match (specifier.conversion.to_ascii_lowercase(), self.view().number(value)) {
            ('b', _) => (!value.is_null() && boxed != Some((Type::Boolean, 0))).to_string(),
            ('s', _) => self
                .display(value)?
                .chars()
                .take(specifier.precision.unwrap_or(usize::MAX))
                .collect(),
            _ if value.is_null() => "null".to_owned(),
            ('c', None) if matches!(boxed, Some((Type::Char, _))) => self.display(value)?,
            ('c', Some(Number::Integer(code))) => char::from_u32(code as u32).into_iter().collect(),
            ('d', Some(Number::Integer(it))) => {
                specifier.number(it < 0, &it.unsigned_abs().to_string())
            }
            ('x', Some(Number::Integer(it))) => specifier.number(false, &format!("{:x}", bits(it))),
            ('o', Some(Number::Integer(it))) => specifier.number(false, &format!("{:o}", bits(it))),
            ('f' | 'e', Some(Number::Real(real))) => specifier.real(real),
            _ => return Ok(None),
        };
        Ok(Some(if specifier.conversion.is_ascii_uppercase() { text.to_uppercase() } else { text }))
    }
}
