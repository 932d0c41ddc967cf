//! What follows `expect`.

use super::{
    ActPhase, EventPattern, Expectation, Name, Pattern, Quantifier, Window,
    cursor::{Cursor, Parsed},
    statements::tick,
    terms::{behavior, call},
};
use crate::SyntaxError;

const EVENTS: &[&str] = &[
    "act",
    "choose",
    "feel",
    "direction",
    "print",
    "holds",
    "ending",
    "alert",
    "alerts",
    "error",
    "errors",
];

/// What can follow an event, and so is never its optional name.
pub(super) const SEQUELS: &[&str] = &["in", "then", "after", "by", "at"];

pub(super) fn expectation(p: &mut Cursor<'_>) -> Parsed<Expectation> {
    if p.eat("transcript") {
        return Ok(Expectation::Transcript);
    }
    let quantifier = match p.peek() {
        "never" | "no" => Quantifier::Never,
        "always" => Quantifier::Always,
        _ => Quantifier::Once,
    };
    if quantifier != Quantifier::Once {
        p.token();
    }
    let mut patterns = vec![pattern(p)?];
    while p.eat("then") {
        patterns.push(pattern(p)?);
    }
    let window = window(p)?;
    let is_condition = matches!(patterns[..], [Pattern { event: EventPattern::Holds(_), .. }]);
    if !is_condition && (quantifier == Quantifier::Always || window == Window::End) {
        let words = if window == Window::End { "at end" } else { "always" };
        let message = format!("`{words}` goes only with one condition");
        return Err(SyntaxError::new(patterns[patterns.len() - 1].range, message)
            .with_help("as in `Farid holds { (trust > 0) }`"));
    }
    Ok(Expectation::Events(quantifier, patterns, window))
}

fn window(p: &mut Cursor<'_>) -> Parsed<Window> {
    if p.eat("at") {
        return if p.eat("end") {
            Ok(Window::End)
        } else {
            tick(p).map(|it| Window::Ticks(it, Some(it)))
        };
    }
    let start = p.start();
    let first = if p.eat("after") { tick(p)? + 1 } else { 0 };
    let last = p.eat("by").then(|| tick(p)).transpose()?;
    if last.is_some_and(|last| last < first) {
        return Err(SyntaxError::new(p.since(start), "no tick lies in between"));
    } else if p.at_word() {
        return Err(p.unknown(
            "the end of the line",
            &[SEQUELS, &["succeeded", "failed", "aborted"]].concat(),
        ));
    }
    Ok(Window::Ticks(first, last))
}

fn pattern(p: &mut Cursor<'_>) -> Parsed<Pattern> {
    let start = p.start();
    let who = if EVENTS.contains(&p.peek()) || p.eat("anyone") {
        None
    } else if p.peek().starts_with(char::is_lowercase) && !EVENTS.contains(&p.peek_second()) {
        return Err(p.unknown(
            "something that happens",
            &[EVENTS, &["never", "always", "transcript"]].concat(),
        ));
    } else {
        Some(p.name("a character, or something that happens")?)
    };
    let before = *p;
    let event = match p.token() {
        "act" => {
            let act = call(p, "the name of an act")?;
            let phases = [
                ("succeeded", ActPhase::Succeeded),
                ("failed", ActPhase::Failed),
                ("aborted", ActPhase::Aborted),
            ];
            EventPattern::Act(act, p.one_of("", &phases).unwrap_or(ActPhase::Starts))
        }
        "choose" => EventPattern::Choose(behavior(p)?),
        "feel" => EventPattern::Feel(p.word("the name of an emotion")?),
        "direction" => EventPattern::Direction(optional_name(p)),
        "print" => EventPattern::Print(p.string("part of the text, in quotes")?),
        "holds" => EventPattern::Holds(p.braces()?),
        "ending" => EventPattern::Ending(optional_name(p)),
        "alert" | "alerts" => EventPattern::Alert(optional_name(p)),
        "error" | "errors" => {
            let range = p.since(before.start());
            EventPattern::Alert(Some(Name { text: "error".to_owned(), is_quoted: false, range }))
        }
        _ => return Err(before.unknown("something that happens", EVENTS)),
    };
    let module = p.eat("in").then(|| p.word("the name of a module")).transpose()?;
    if module.is_some() && matches!(event, EventPattern::Holds(_)) {
        return Err(SyntaxError::new(p.since(start), "only an event comes from a module")
            .with_help(
                "a condition can call its getters, as in `Ann holds { (bell.count() > 0) }`",
            ));
    }
    Ok(Pattern { range: p.since(start), who, event, module })
}

fn optional_name(p: &mut Cursor<'_>) -> Option<Name> {
    (p.at_word() && !SEQUELS.contains(&p.peek())).then(|| p.any_word())
}
