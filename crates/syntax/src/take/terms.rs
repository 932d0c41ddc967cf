//! Values, calls and the names of behaviors.

use super::{
    Argument, BehaviorName, Call, Name, Term, TermKind,
    cursor::{Cursor, Parsed},
    expectations::SEQUELS,
};

/// How deep values can be nested.
const MAX_DEPTH: usize = 64;

pub(super) fn behavior(p: &mut Cursor<'_>) -> Parsed<BehaviorName> {
    let name = wrap_on(p).map_or_else(|| p.name("the name of a behavior"), Ok)?;
    if p.peek() == "(" && p.peek_second() == ")" {
        p.token();
        p.token();
    }
    let which = match p.eat(":") {
        true if p.at_number() => Some(p.any_word()),
        true => Some(p.word("a label or a number after `:`")?),
        false => None,
    };
    Ok(BehaviorName { name, which })
}

/// `before say`, `after say` or `instead of say`. A goal may be called `before` too.
fn wrap_on(p: &mut Cursor<'_>) -> Option<Name> {
    let (start, mut ahead) = (p.start(), *p);
    let position = match ahead.token() {
        word @ ("before" | "after") => word,
        "instead" if ahead.eat("of") => "instead of",
        _ => return None,
    };
    if !ahead.at_word() || SEQUELS.contains(&ahead.peek()) {
        return None;
    }
    let text = format!("{position} {}", ahead.token().rsplit('.').next()?);
    *p = ahead;
    Some(Name { text, is_quoted: false, range: p.since(start) })
}

pub(super) fn call(p: &mut Cursor<'_>, what: &str) -> Parsed<Call> {
    call_within(p, what, 0)
}

fn call_within(p: &mut Cursor<'_>, what: &str, depth: usize) -> Parsed<Call> {
    let (start, name) = (p.start(), p.word(what)?);
    let arguments = (p.peek() == "(").then(|| arguments_within(p, depth)).transpose()?;
    Ok(Call { name, arguments, range: p.since(start) })
}

pub(super) fn arguments(p: &mut Cursor<'_>) -> Parsed<Vec<Argument>> {
    arguments_within(p, 0)
}

fn arguments_within(p: &mut Cursor<'_>, depth: usize) -> Parsed<Vec<Argument>> {
    p.expect("(")?;
    list(p, ")", |p| {
        let name = match p.peek_second() {
            ":" => Some((p.word("a field")?, p.token()).0),
            "=" => {
                let field = p.token();
                return Err(p.expected("`:`").with_help(format!("write `{field}: value`")));
            }
            _ => None,
        };
        Ok(Argument { name, value: term_within(p, depth + 1)? })
    })
}

/// Items between commas, after the opening bracket.
fn list<T>(
    p: &mut Cursor<'_>,
    closer: &str,
    mut item: impl FnMut(&mut Cursor<'_>) -> Parsed<T>,
) -> Parsed<Vec<T>> {
    let mut items = Vec::new();
    while !p.eat(closer) {
        if !items.is_empty() && !p.eat(",") {
            return Err(p.expected(&format!("`,` or `{closer}`")));
        }
        items.push(item(p)?);
    }
    Ok(items)
}

pub(super) fn term(p: &mut Cursor<'_>) -> Parsed<Term> {
    term_within(p, 0)
}

fn term_within(p: &mut Cursor<'_>, depth: usize) -> Parsed<Term> {
    if depth > MAX_DEPTH {
        return Err(p.error(format!("values can be nested only {MAX_DEPTH} deep")));
    }
    let start = p.start();
    let kind = if let Some(kind) = constant(p.peek()) {
        p.token();
        kind
    } else if p.at_number() {
        let kind = number(p.peek()).ok_or_else(|| p.expected("a number"))?;
        p.token();
        kind
    } else if p.eat("[") {
        TermKind::List(list(p, "]", |p| term_within(p, depth + 1))?)
    } else if !p.at_word() {
        TermKind::Text(p.string("a value")?)
    } else if p.peek_second() == "(" {
        TermKind::Call(call_within(p, "a type", depth)?)
    } else if p.peek_second() == "@" {
        TermKind::Handle(p.any_word(), handle(p)?)
    } else {
        TermKind::Name(p.any_word())
    };
    Ok(Term { kind, range: p.since(start) })
}

/// `@3`
pub(super) fn handle(p: &mut Cursor<'_>) -> Parsed<u32> {
    p.expect("@")?;
    p.number("a number after `@`")
}

fn constant(word: &str) -> Option<TermKind> {
    let special = |name| match name {
        "NaN" => Some(f32::NAN),
        "POSITIVE_INFINITY" => Some(f32::INFINITY),
        "NEGATIVE_INFINITY" => Some(f32::NEG_INFINITY),
        _ => None,
    };
    Some(match (word, word.split_once('.')) {
        ("_", _) => TermKind::Any,
        ("null", _) => TermKind::Null,
        ("true" | "false", _) => TermKind::Bool(word == "true"),
        (_, Some(("Float", name))) => TermKind::Float(special(name)?),
        (_, Some(("Double", name))) => TermKind::Double(special(name)?.into()),
        _ => return None,
    })
}

fn number(text: &str) -> Option<TermKind> {
    let text = text.replace('_', "");
    if let Ok(integer) = text.strip_suffix(['l', 'L']).unwrap_or(&text).parse() {
        return Some(TermKind::Int(integer));
    }
    match text.strip_suffix(['f', 'F']) {
        Some(float) => float.parse().ok().filter(|it: &f32| it.is_finite()).map(TermKind::Float),
        None => {
            let double = text.strip_suffix(['d', 'D']).unwrap_or(&text).parse().ok();
            double.filter(|it: &f64| it.is_finite()).map(TermKind::Double)
        }
    }
}
