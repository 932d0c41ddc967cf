//! `Math`, the boxes, and parsing. All of it gives the same bits on every platform.

use enabl_program::{Builtin, Conversion, Native, Type, real_word};

use super::misrouted;
use crate::{
    fault::{Fault, Run},
    machine::Machine,
    store::Ref,
};

pub(super) const RADIXES: std::ops::RangeInclusive<u64> = 2..=36;

pub(super) fn math(native: Native, first: u64, second: u64) -> Run<u64> {
    let (m, n) = (first as i64, second as i64);
    let (x, y) = (f64::from_bits(first), f64::from_bits(second));
    let real = match native {
        Native::IsNaN => return Ok(x.is_nan().into()),
        Native::IsInfinite => return Ok(x.is_infinite().into()),
        Native::BitCount => return Ok((m as i32).count_ones().into()),
        Native::SignumInteger => return Ok(m.signum() as u64),
        Native::AbsInt => return Ok((m as i32).wrapping_abs() as u64),
        Native::AbsLong => return Ok(m.wrapping_abs() as u64),
        Native::MinInteger => return Ok(m.min(n) as u64),
        Native::MaxInteger => return Ok(m.max(n) as u64),
        Native::FloorDivInt => return floor_divide(m, n).map(|quotient| quotient as i32 as u64),
        Native::FloorDivLong => return floor_divide(m, n).map(|quotient| quotient as u64),
        Native::FloorMod => {
            return floor_divide(m, n).map(|it| m.wrapping_sub(it.wrapping_mul(n)) as u64);
        }
        Native::RoundFloat => return Ok(round_half_up(x) as i32 as u64),
        Native::RoundDouble => return Ok(round_half_up(x) as i64 as u64),

        Native::MinReal | Native::MaxReal if x.is_nan() || y.is_nan() => f64::NAN,
        Native::MinReal => std::cmp::min_by(x, y, f64::total_cmp),
        Native::MaxReal => std::cmp::max_by(x, y, f64::total_cmp),
        Native::AbsReal => x.abs(),
        Native::Signum if x == 0.0 => x,
        Native::Signum => x.signum(),
        Native::Floor => x.floor(),
        Native::Ceil => x.ceil(),
        Native::Rint => x.round_ties_even(),
        Native::Sqrt => x.sqrt(),
        Native::Cbrt => libm::cbrt(x),
        Native::Exp => libm::exp(x),
        Native::Log => libm::log(x),
        Native::Log10 => libm::log10(x),
        Native::Sin => libm::sin(x),
        Native::Cos => libm::cos(x),
        Native::Tan => libm::tan(x),
        Native::Asin => libm::asin(x),
        Native::Acos => libm::acos(x),
        Native::Atan => libm::atan(x),
        Native::Sinh => libm::sinh(x),
        Native::Cosh => libm::cosh(x),
        Native::Tanh => libm::tanh(x),
        Native::ToRadians => x * (std::f64::consts::PI / 180.0),
        Native::ToDegrees => x * (180.0 / std::f64::consts::PI),
        // Here Java departs from C, which answers 1.
        Native::Pow if x.abs() == 1.0 && !y.is_finite() => f64::NAN,
        Native::Pow => libm::pow(x, y),
        Native::Atan2 => libm::atan2(x, y),
        Native::Hypot => libm::hypot(x, y),
        _ => misrouted(native),
    };
    Ok(real_word(real))
}

/// `toHexString` and its like, which are unsigned, and `toString` with a radix, which is not.
pub(super) fn in_radix(native: Native, number: u64, radix: u64) -> String {
    match native {
        Native::ToBinaryString => format!("{:b}", number as u32),
        Native::ToOctalString => format!("{:o}", number as u32),
        Native::ToHexString => format!("{:x}", number as u32),
        Native::LongToBinaryString => format!("{number:b}"),
        Native::LongToHexString => format!("{number:x}"),
        Native::ToRadixString => {
            let radix = if RADIXES.contains(&radix) { radix } else { 10 };
            let quotients = std::iter::successors(Some((number as i64).unsigned_abs()), |it| {
                Some(it / radix).filter(|&it| it > 0)
            });
            let digits = quotients.filter_map(|it| char::from_digit((it % radix) as u32, 36));
            let reversed: String = digits.chain(((number as i64) < 0).then_some('-')).collect();
            reversed.chars().rev().collect()
        }
        _ => misrouted(native),
    }
}

fn floor_divide(m: i64, n: i64) -> Run<i64> {
    if n == 0 {
        return Err(Fault::raise(Builtin::Arithmetic, "/ by zero"));
    }
    Ok(m.wrapping_div(n) - i64::from(m.wrapping_rem(n) != 0 && (m < 0) != (n < 0)))
}

fn round_half_up(real: f64) -> f64 {
    // Adding 0.5 first would round the double just below it up.
    if real - real.floor() >= 0.5 { real.ceil() } else { real.floor() }
}

impl Machine<'_> {
    /// `intValue()` and its like.
    pub(super) fn unbox_as(&self, native: Native, boxed: Ref) -> Run<u64> {
        use Conversion::*;
        let (ty, word) = self
            .view()
            .unboxed(boxed)
            .ok_or_else(|| self.unusable(boxed, "take this value out of its box"))?;
        let conversions: &[Conversion] = match (native, matches!(ty, Type::Float | Type::Double)) {
            (Native::IntValue, false) => &[ToInt],
            (Native::IntValue, true) => &[DoubleToInt],
            (Native::LongValue, true) => &[DoubleToLong],
            (Native::FloatValue, false) => &[IntegerToFloat],
            (Native::FloatValue, true) => &[DoubleToFloat],
            (Native::DoubleValue, false) => &[IntegerToDouble],
            (Native::ShortValue, false) => &[ToShort],
            (Native::ShortValue, true) => &[DoubleToInt, ToShort],
            (Native::ByteValue, false) => &[ToByte],
            (Native::ByteValue, true) => &[DoubleToInt, ToByte],
            _ => &[],
        };
        Ok(conversions.iter().fold(word, |word, conversion| conversion.apply(word)))
    }

    pub(super) fn parse(&mut self, native: Native, text: Ref, radix: u64) -> Run<u64> {
        if native == Native::ParseBoolean {
            return Ok(self
                .view()
                .text(text)
                .is_some_and(|it| it.eq_ignore_ascii_case("true"))
                .into());
        }
        if text.is_null() && !matches!(native, Native::ParseFloat | Native::ParseDouble) {
            return Err(Fault::raise(Builtin::NumberFormat, "Cannot parse null string"));
        }
        let text = self.string(text)?;
        self.bulk(text.len())?;
        let word = match native {
            Native::ParseInt => text.parse::<i32>().ok().map(|it| it as u64),
            Native::ParseShort => text.parse::<i16>().ok().map(|it| it as u64),
            Native::ParseByte => text.parse::<i8>().ok().map(|it| it as u64),
            Native::ParseIntRadix | Native::ParseLongRadix if !RADIXES.contains(&radix) => None,
            Native::ParseLongRadix => {
                i64::from_str_radix(&text, radix as u32).ok().map(|it| it as u64)
            }
            Native::ParseIntRadix => {
                i32::from_str_radix(&text, radix as u32).ok().map(|it| it as u64)
            }
            Native::ParseLong => text.parse::<i64>().ok().map(|it| it as u64),
            Native::ParseFloat => {
                decimal(&text).and_then(|it| it.parse::<f32>().ok()).map(|it| real_word(it.into()))
            }
            Native::ParseDouble => decimal(&text).and_then(|it| it.parse().ok()).map(real_word),
            _ => misrouted(native),
        };
        word.ok_or_else(|| {
            Fault::raise(Builtin::NumberFormat, format!("For input string: \"{text}\""))
        })
    }
}

/// The part of a Java float literal that Rust parses alike. Rust alone would also take `inf`.
fn decimal(text: &str) -> Option<&str> {
    let text = text.trim_matches(|c| c <= ' ');
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    if matches!(unsigned, "NaN" | "Infinity") {
        return Some(text);
    }
    let numeric = unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.');
    numeric.then(|| text.strip_suffix(['f', 'F', 'd', 'D']).unwrap_or(text))
}
