//! Literals mean what they mean in Java.

use enabl_syntax::ast::{self, AstNode, LiteralValue::*};

use crate::support::{first, parse};

#[test]
fn literals_decode() {
    let cases = [
        ("0", Int(0)),
        ("2147483647", Int(i32::MAX)),
        ("-2147483648", Int(i32::MIN)),
        ("0xFFFFFFFF", Int(-1)),
        ("0x1e", Int(30)),
        ("017", Int(15)),
        ("0b101", Int(5)),
        ("1_000", Int(1000)),
        ("4l", Long(4)),
        ("-9223372036854775808L", Long(i64::MIN)),
        ("0xFFFFFFFFFFFFFFFFL", Long(-1)),
        ("0.1f", Float(0.1)),
        ("2F", Float(2.0)),
        ("09.5", Double { value: 9.5, bare: true }),
        ("1.", Double { value: 1.0, bare: true }),
        (".5e+1", Double { value: 5.0, bare: true }),
        ("2d", Double { value: 2.0, bare: false }),
        ("'é'", Char(0xE9)),
        (r"'\''", Char(39)),
        (r"'\uD800'", Char(0xD800)),
        (r#""\b\t\n\f\r\"\'\\""#, String("\x08\t\n\x0C\r\"'\\".into())),
        (r#""\0\101\477\uu00e9\uD83D\uDE00""#, String("\0A'7é😀".into())),
        (r#""“fine”""#, String("“fine”".into())),
        ("false", Bool(false)),
        ("null", Null),
    ];
    for (text, value) in cases {
        assert_eq!(first::<ast::Literal>(&format!("T x = {text};")).value(), Ok(value), "{text}");
    }
}

#[test]
fn a_malformed_literal_is_a_syntax_error() {
    let cases = [
        ("2147483648", "too large for an `int`"),
        ("-(2147483648)", "too large for an `int`"),
        ("a -2147483648", "too large for an `int`"),
        ("-2147483649", "too large for an `int`"),
        ("0x100000000", "too large for an `int`"),
        ("9223372036854775808L", "too large for a `long`"),
        ("99999999999999999999999L", "too large for a `long`"),
        ("1e39f", "too large for a `float`"),
        ("1e-400", "too small for a `double`"),
        ("08", "octal"),
        ("0x", "malformed"),
        ("1e", "malformed"),
        ("1_", "malformed"),
        ("''", "empty"),
        ("'ab'", "one character"),
        ("'😀'", "does not fit"),
        (r#""\u12""#, "four hexadecimal digits"),
        (r#""\é""#, "unknown escape"),
        (r#""a\""#, "unterminated"),
    ];
    for (text, cause) in cases {
        let parse = parse(&format!("T x = {text};"));
        let [error] = parse.errors() else { panic!("{text}: {:?}", parse.errors()) };
        assert!(error.message.contains(cause), "{text}: {error:?}");
        let literal = parse.syntax().descendants().find_map(ast::Literal::cast).unwrap();
        assert_eq!(literal.value().unwrap_err().message, error.message);
    }
}

#[test]
fn a_priority_has_a_sign() {
    for value in [3, -3, i32::MIN] {
        let text = format!("initial_tree {{ with (priority {value}) wait; }}");
        assert_eq!(first::<ast::SignedInt>(&text).value(), Some(value));
    }
}
