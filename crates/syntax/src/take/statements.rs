//! Settings, inputs and the lines that a recording adds.

use std::num::NonZeroU32;

use super::{
    Answer, Briefing, Decision, Input, Line, Name, Question, Reply, Setting, Statement, Step, Term,
    cursor::{Cursor, Parsed},
    directions,
    expectations::expectation,
    terms::{arguments, behavior, call, handle, term},
};

const OPENERS: &[&str] = &[
    "at",
    "expect",
    "take",
    "scene",
    "seed",
    "set",
    "ticks",
    "patience",
    "watch",
    "tick",
    "step_budget",
    "cast_budget",
    "cast",
];

/// What can follow `at 12`, other than a character.
pub(super) const COMMANDS: &[&str] = &[
    "cue", "set", "spawn", "remove", "change", "release", "claim", "observe", "reload", "source",
    "state", "cut",
];

/// What can follow a character.
const VERBS: &[&str] = &[
    "add", "change", "remove", "start", "choose", "outcome", "ask", "call", "sense", "pick", "end",
    "pass", "late", "direct", "withdraw",
];

/// The last tick that a line can name, which leaves the count room to go on.
const LAST_TICK: u64 = 1 << 60;

pub(super) fn line(p: &mut Cursor<'_>) -> Parsed<Option<Line>> {
    let start = p.start();
    let statement = if p.peek().is_empty() {
        return Ok(None);
    } else if p.eat("at") {
        let tick = tick(p)?;
        let cycle = if p.eat(":") { p.number("a number of cycles")? } else { 0 };
        Statement::At(tick, cycle, step(p)?)
    } else if p.eat("expect") {
        Statement::Expect(Box::new(expectation(p)?))
    } else {
        Statement::Setting(Box::new(setting(p)?))
    };
    p.end()?;
    Ok(Some(Line { range: p.since(start), statement }))
}

pub(super) fn tick(p: &mut Cursor<'_>) -> Parsed<u64> {
    let before = *p;
    let tick = p.number("a tick").map_err(|it| it.with_help("ticks are whole numbers, from 0"))?;
    if tick <= LAST_TICK { Ok(tick) } else { Err(before.error("no run gets as far as this tick")) }
}

fn setting(p: &mut Cursor<'_>) -> Parsed<Setting> {
    let before = *p;
    Ok(match p.token() {
        "take" => Setting::Version(p.number::<NonZeroU32>("the version of the format, 1")?.get()),
        "program" => Setting::Program(hash(p)?),
        "from" => Setting::From(p.string("a save, in quotes")?),
        "scene" => Setting::Scene(p.word("the name of a scene")?),
        "cast" => p.expect("nobody").map(|()| Setting::Nobody)?,
        "seed" => Setting::Seed(p.number("a whole number from 0 up")?),
        "tick" => Setting::TickMs(duration_ms(p)?),
        "cast_budget" => Setting::CastBudget(p.number("a whole number from 1 up")?),
        "step_budget" => Setting::StepBudget(p.number("a whole number from 1 up")?),
        "patience" => Setting::PatienceMs(duration_ms(p)?),
        "matching" => p.expect("plain_scan").map(|()| Setting::PlainScan)?,
        "set" => assignment(p).map(|(name, value)| Setting::Set(name, value))?,
        "ticks" => Setting::Ticks(tick(p)?),
        "watch" => Setting::Watch(behavior(p)?),
        word if COMMANDS.contains(&word) || VERBS.contains(&p.peek()) => {
            return Err(before
                .error("this line does not say when it happens")
                .with_help("begin it with `at` and a tick, as in `at 0`"));
        }
        _ => return Err(before.unknown("a setting, `at` or `expect`", OPENERS)),
    })
}

/// `2.5 seconds` or `100 ms`.
fn duration_ms(p: &mut Cursor<'_>) -> Parsed<NonZeroU32> {
    let (before, amount) = (*p, p.number::<f64>("a length of time, such as `5 seconds`")?);
    let unit_ms = p.one_of("a unit", &[("seconds", 1000.0), ("second", 1000.0), ("ms", 1.0)])?;
    let ms = Some((amount * unit_ms).round()).filter(|ms| *ms <= u32::MAX.into());
    ms.and_then(|ms| NonZeroU32::new(ms as u32))
        .ok_or_else(|| before.error("this must be at least 1 ms, and less than 49 days"))
}

fn hash(p: &mut Cursor<'_>) -> Parsed<u64> {
    let before = *p;
    u64::from_str_radix(&p.string("a hash, in quotes")?, 16).map_err(|_| before.expected("a hash"))
}

fn state(p: &mut Cursor<'_>) -> Parsed<Step> {
    let checksum = hash(p)?;
    if !p.eat("after") {
        return Ok(Step::State(checksum, None));
    }
    Ok(Step::State(checksum, Some(Box::new((hash(p)?, p.string("a save, in quotes")?)))))
}

fn assignment(p: &mut Cursor<'_>) -> Parsed<(Name, Term)> {
    let name = p.name("a tweak, such as `Farid.patience`")?;
    p.expect("=")?;
    Ok((name, term(p)?))
}

fn step(p: &mut Cursor<'_>) -> Parsed<Step> {
    if p.peek().is_empty() {
        return Ok(Step::Mark);
    } else if !COMMANDS.contains(&p.peek()) {
        return character_step(p);
    }
    let input = match p.token() {
        "state" => return state(p),
        "cut" => return hash(p).map(Step::Cut),
        "source" => return Ok(Step::Source(p.string("a path")?, p.string("a text")?)),
        "reload" => Input::Reload(p.string("a compiled program, in quotes")?),
        "cue" => Input::Cue(call(p, "the name of a cue")?),
        "set" => assignment(p).map(|(name, value)| Input::Set(name, value))?,
        "spawn" => {
            let name = p.name("a name for the character")?;
            p.expect("=")?;
            Input::Spawn(name, call(p, "the name of an entity")?)
        }
        "remove" if p.peek() == "@" => Input::RemoveHeld(handle(p)?),
        "remove" => Input::Despawn(p.name("a character, or a handle such as `@0`")?),
        "change" => {
            let help = "to change facts by what they say, name whose they are: `Farid change …`";
            let fact = handle(p).map_err(|it| it.with_help(help))?;
            p.expect("to")?;
            Input::ChangeHeld(fact, arguments(p)?)
        }
        "release" => Input::Release(handle(p)?),
        "claim" => Input::Claim(p.word("the name of an act")?),
        _ => Input::Observe(p.word("a WME type")?),
    };
    Ok(Step::Input(Box::new(input)))
}

fn character_step(p: &mut Cursor<'_>) -> Parsed<Step> {
    let verb = p.peek_second();
    if directions::VERBS.contains(&verb) {
        let who = p.name("a character or a prop")?;
        return Ok(Step::Input(Box::new(Input::Direct(who, directions::direction(p)?))));
    } else if Decision::VERBS.contains(&verb) {
        p.rest();
        return Ok(Step::Decision);
    } else if !VERBS.contains(&verb) && p.peek().starts_with(char::is_lowercase) {
        return Err(p.unknown("an input or a character", &COMMANDS[..8]));
    }
    let who = p.name("an input or a character")?;
    if !VERBS.contains(&verb) {
        return Err(p.unknown(
            &format!("what to do with `{}`", who.text),
            &[VERBS, directions::VERBS].concat(),
        ));
    }
    let input = match p.token() {
        "ask" | "call" => {
            let question = Question::Call(call(p, "the name of a host function")?);
            return answer(p, who, question);
        }
        "sense" => return p.word("a WME type").and_then(|it| answer(p, who, Question::Sense(it))),
        "pick" => return p.number("a number").and_then(|it| answer(p, who, Question::Pick(it))),
        "add" => {
            let fact = call(p, "a WME type")?;
            Input::Add(who, fact, p.eat("as").then(|| handle(p)).transpose()?)
        }
        "change" => {
            let fact = call(p, "a WME type")?;
            p.expect("to").map_err(|it| it.with_help("the new values follow: `to (count: 3)`"))?;
            Input::Change(who, fact, arguments(p)?)
        }
        "remove" => Input::Remove(who, call(p, "a WME type")?),
        "start" => Input::Start(who, call(p, "the name of a goal")?),
        "direct" => Input::Instruct(who, call(p, "the name of a goal")?, briefing(p)?),
        "withdraw" => Input::Withdraw(who),
        "choose" => Input::Choose(who, behavior(p)?),
        "outcome" => Input::Outcome(who, p.word("the name of an act")?, outcome(p)?),
        "end" => Input::End(who, p.word("the name of an act")?, ordinal(p)?, outcome(p)?),
        "pass" => Input::Pass(who, p.word("the name of an act")?, ordinal(p)?),
        _ => Input::Late(who, handle(p)?, outcome(p)?),
    };
    Ok(Step::Input(Box::new(input)))
}

fn briefing(p: &mut Cursor<'_>) -> Parsed<Briefing> {
    const URGENCY: &str = "an urgency from 0 to 10";
    let mut it = Briefing::default();
    while !p.peek().is_empty() {
        let before = *p;
        let was_given = match p.token() {
            "urgency" => match (*p, p.number(URGENCY)?) {
                (_, urgency @ ..=10) => it.urgency.replace(urgency).is_some(),
                (number, _) => return Err(number.expected(URGENCY)),
            },
            "within" => it.within_ms.replace(duration_ms(p)?).is_some(),
            "because" => it.reason.replace(p.string("a reason, in quotes")?).is_some(),
            _ => {
                return Err(
                    before.unknown("the end of the line", &["urgency", "within", "because"])
                );
            }
        };
        if was_given {
            return Err(before.error("the line has said this already"));
        }
    }
    Ok(it)
}

fn ordinal(p: &mut Cursor<'_>) -> Parsed<NonZeroU32> {
    if p.at_number() { p.number("a whole number from 1 up") } else { Ok(NonZeroU32::MIN) }
}

fn outcome(p: &mut Cursor<'_>) -> Parsed<bool> {
    p.one_of("how the act ends", &[("succeeded", true), ("failed", false)])
}

fn answer(p: &mut Cursor<'_>, who: Name, question: Question) -> Parsed<Step> {
    let reply = if matches!(question, Question::Call(_)) && p.eat("throws") {
        Reply::Throws(p.string("a message, in quotes")?)
    } else {
        p.expect("=")?;
        if p.eat("stand_in") { Reply::StandIn } else { Reply::Value(term(p)?) }
    };
    Ok(Step::Answer(Box::new(Answer { who, question, reply })))
}
