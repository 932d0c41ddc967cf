//! Takes: a recording, a script and a test, in one format of independent lines.
//!
//! A recording can have millions of lines, so a take becomes plain data with ranges, not a tree.
//!
//! ```
//! use enabl_syntax::take::{self, Input, Statement, Step};
//!
//! let take = take::parse("take 1\nat 3 cue greet(Farid)\nat soon cue leave()");
//! let Statement::At(3, 0, Step::Input(input)) = &take.lines[1].statement else { panic!() };
//! assert!(matches!(&**input, Input::Cue(call) if call.name.text == "greet"));
//! assert_eq!(take.errors[0].message, "expected a tick, found `soon`");
//! ```

mod cursor;
mod directions;
mod expectations;
mod format;
mod statements;
mod terms;

use std::num::NonZeroU32;

use self::cursor::Cursor;
pub use self::{
    directions::{Claim, Comparison, Direction, GoalTurn, Reason, Warrant},
    format::format,
};
use crate::{SyntaxError, TextRange};

/// The newest version of the format.
pub const VERSION: u32 = 1;

/// After this many errors the text is taken to be something else.
const MOST_ERRORS: usize = 100;

/// The lines that could be read, and the mistakes in the others.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Take {
    /// Without blank lines and comments.
    pub lines: Vec<Line>,
    /// At most one for each line.
    pub errors: Vec<SyntaxError>,
}

/// One line.
#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    /// Its text, without a comment.
    pub range: TextRange,
    /// What it says.
    pub statement: Statement,
}

/// What a [`Line`] says.
#[derive(Debug, Clone, PartialEq)]
pub enum Statement {
    /// How the run starts.
    Setting(Box<Setting>),
    /// `at 12 …`, or `at 12:3 …` for three cycles into the tick.
    At(u64, u32, Step),
    /// `expect …`
    Expect(Box<Expectation>),
}

impl Statement {
    /// Whether it gives a version that this release does not know.
    fn is_too_new(&self) -> bool {
        matches!(self, Self::Setting(it) if matches!(**it, Setting::Version(version) if version > VERSION))
    }
}

/// A line of the header.
#[derive(Debug, Clone, PartialEq)]
pub enum Setting {
    /// `take 1`
    Version(u32),
    /// `program "…"`: the digest of the program that it was recorded with.
    Program(u64),
    /// `from "…"`: the save that it starts from, in Base64.
    From(String),
    /// `scene market`
    Scene(Name),
    /// `cast nobody`
    Nobody,
    /// `seed 7`
    Seed(u64),
    /// `tick 100 ms`
    TickMs(NonZeroU32),
    /// `step_budget 1000`
    StepBudget(NonZeroU32),
    /// `cast_budget 5000`
    CastBudget(NonZeroU32),
    /// `patience 5 seconds`
    PatienceMs(NonZeroU32),
    /// `matching plain_scan`
    PlainScan,
    /// `set Farid.patience = 2.5`
    Set(Name, Term),
    /// `ticks 100`
    Ticks(u64),
    /// `watch answer:refuse`
    Watch(BehaviorName),
}

/// What follows `at 12`.
#[derive(Debug, Clone, PartialEq)]
pub enum Step {
    /// Nothing: the run got this far.
    Mark,
    /// Something to do to the world.
    Input(Box<Input>),
    /// What the host says when it is asked.
    Answer(Box<Answer>),
    /// What came of the recorded run. [`Decision::read`] takes the line apart.
    Decision,
    /// `state "…"`: the checksum after this tick. With `after "…" "…"` it is a keyframe, and has a
    /// hash of the lines before it and a save, in Base64.
    State(u64, Option<Box<(u64, String)>>),
    /// `cut "…"`: the recording stops here, with this checksum.
    Cut(u64),
    /// `source "…" "…"`: a path and a text, in Base64, of the program before the last `reload`.
    Source(String, String),
}

/// Something that is done to the world. A leading [`Name`] is the character.
#[derive(Debug, Clone, PartialEq)]
pub enum Input {
    /// `cue greet(Farid)`
    Cue(Call),
    /// `set Farid.patience = 2.5`
    Set(Name, Term),
    /// `spawn Ali = Civilian("figs")`
    Spawn(Name, Call),
    /// `remove Ali`
    Despawn(Name),
    /// `Farid add Rumour(about: "soldiers")`, and with `as @0` a handle for it.
    Add(Name, Call, Option<u32>),
    /// `Farid change Rumour(about: "soldiers") to (about: "rain")`
    Change(Name, Call, Vec<Argument>),
    /// `Farid remove Rumour(about: "soldiers")`
    Remove(Name, Call),
    /// `change @0 to (about: "rain")`
    ChangeHeld(u32, Vec<Argument>),
    /// `remove @0`
    RemoveHeld(u32),
    /// `release @0`
    Release(u32),
    /// `Farid start walkOut()`
    Start(Name, Call),
    /// `Mara direct fetch("wine") urgency 7 within 20 seconds because "I hear a noise"`
    Instruct(Name, Call, Briefing),
    /// `Mara withdraw`
    Withdraw(Name),
    /// `Farid choose answer:refuse`
    Choose(Name, BehaviorName),
    /// `Farid outcome take failed`; the flag is whether it succeeds.
    Outcome(Name, Name, bool),
    /// `claim say`
    Claim(Name),
    /// `observe Rumour`
    Observe(Name),
    /// `Farid end say succeeded`, or `end say 2 …` for the second that is running.
    End(Name, Name, NonZeroU32, bool),
    /// `Farid pass say`
    Pass(Name, Name, NonZeroU32),
    /// `Farid late @3 succeeded`
    Late(Name, u32, bool),
    /// `Sam order give(Ann, beer)`, and the other lines of a rehearsal. The name may be a prop's.
    Direct(Name, Direction),
    /// `reload "…"`, with the program that ran until then, in Base64.
    Reload(String),
}

/// What follows the goal in an [`Input::Instruct`].
#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct Briefing {
    /// `urgency 7`, from 0 to 10.
    pub urgency: Option<u8>,
    /// `within 20 seconds`
    pub within_ms: Option<NonZeroU32>,
    /// `because "I hear a noise"`
    pub reason: Option<String>,
}

/// What the host says to a character.
#[derive(Debug, Clone, PartialEq)]
pub struct Answer {
    /// Who asks.
    pub who: Name,
    /// About what.
    pub question: Question,
    /// The answer.
    pub reply: Reply,
}

/// What a host can be asked.
#[derive(Debug, Clone, PartialEq)]
pub enum Question {
    /// `ask distance(Omar)`, or `call …` for a function with effects.
    Call(Call),
    /// `sense Seen`
    Sense(Name),
    /// `pick 2`: the character's second tie or draw in this tick.
    Pick(u32),
}

/// What a host can answer.
#[derive(Debug, Clone, PartialEq)]
pub enum Reply {
    /// `= 3.5`
    Value(Term),
    /// `throws "no path"`
    Throws(String),
    /// `= stand_in`
    StandIn,
}

/// A recorded decision, such as `at 3 Farid began say("Hello")`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Decision<'a> {
    /// When.
    pub tick: u64,
    /// The character, as written.
    pub who: &'a str,
    /// One of [`Decision::VERBS`].
    pub verb: &'a str,
    /// The rest of the line.
    pub object: &'a str,
}

impl<'a> Decision<'a> {
    /// They are in the past tense, unlike a take's orders.
    pub const VERBS: [&'static str; 9] =
        ["chose", "began", "finished", "failed", "aborted", "felt", "printed", "erred", "reached"];

    /// The decision, if the line is one.
    pub fn read(line: &'a str) -> Option<Self> {
        let mut cursor = Cursor::new(line, 0);
        cursor.eat("at").then_some(())?;
        let (tick, who) = (cursor.token().parse().ok()?, cursor.token());
        if statements::COMMANDS.contains(&who) {
            return None;
        }
        let verb = Some(cursor.token()).filter(|verb| Self::VERBS.contains(verb))?;
        Some(Self { tick, who, verb, object: cursor.rest() })
    }

    /// The character's name.
    pub fn name(&self) -> String {
        unquote(self.who)
    }

    /// The name of the behavior, act or ending, or the text.
    pub fn subject(&self) -> String {
        unquote(Cursor::new(self.object, 0).token())
    }

    /// The act with its arguments. Ranges count from the start of [`object`](Self::object).
    pub fn call(&self) -> Option<Call> {
        terms::call(&mut Cursor::new(self.object, 0), "an act").ok()
    }
}

fn unquote(token: &str) -> String {
    Cursor::new(token, 0).string("").unwrap_or_else(|_| token.to_owned())
}

/// What a run must show.
#[derive(Debug, Clone, PartialEq)]
pub enum Expectation {
    /// `expect [never|always] EVENT [then EVENT]… [after N] [by N|at N|at end]`
    Events(Quantifier, Vec<Pattern>, Window),
    /// `expect transcript`
    Transcript,
}

/// How often something is expected.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quantifier {
    /// At least once.
    Once,
    /// `never`, or `no`.
    Never,
    /// `always`: after every tick.
    Always,
}

/// When something is expected.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Window {
    /// From the first tick to the second, both included.
    Ticks(u64, Option<u64>),
    /// `at end`
    End,
}

/// Something that can happen in a run.
#[derive(Debug, Clone, PartialEq)]
pub struct Pattern {
    /// Its text.
    pub range: TextRange,
    /// To whom; anyone if absent. For a condition, the world.
    pub who: Option<Name>,
    /// What.
    pub event: EventPattern,
    /// The module that it must come from.
    pub module: Option<Name>,
}

/// The kinds of [`Pattern`].
#[derive(Debug, Clone, PartialEq)]
pub enum EventPattern {
    /// `act say("Hello")`, and how it goes.
    Act(Call, ActPhase),
    /// `choose answer:refuse`
    Choose(BehaviorName),
    /// `feel Fear`
    Feel(Name),
    /// `direction`, or `direction done`.
    Direction(Option<Name>),
    /// `print "part of the text"`
    Print(String),
    /// `alert`, or `alert hang`. `error` is short for `alert error`.
    Alert(Option<Name>),
    /// `ending`, or `ending failure`.
    Ending(Option<Name>),
    /// `holds { … }`, with the range of the braces.
    Holds(TextRange),
}

/// A point in an act's life.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ActPhase {
    /// It begins. A take has no word for this, and means it when it names no other.
    Starts,
    /// It has ended, and its step succeeds.
    Succeeded,
    /// It has ended, and its step fails.
    Failed,
    /// It has been cut short, without an outcome.
    Aborted,
}

/// A word, which may have dots in it, or a string that stands for one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Name {
    /// Without quotes.
    pub text: String,
    /// Whether it had them.
    pub is_quoted: bool,
    /// Where it is.
    pub range: TextRange,
}

/// `answer`, `answer:refuse` by its label, `answer:2` by its order, or in quotes a stable name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BehaviorName {
    /// The goal, or the stable name.
    pub name: Name,
    /// The label or number.
    pub which: Option<Name>,
}

/// A name, with or without arguments.
#[derive(Debug, Clone, PartialEq)]
pub struct Call {
    /// The name.
    pub name: Name,
    /// Absent if there are no brackets.
    pub arguments: Option<Vec<Argument>>,
    /// The whole.
    pub range: TextRange,
}

impl Call {
    /// The arguments, of which there may be none.
    pub fn arguments(&self) -> &[Argument] {
        self.arguments.as_deref().unwrap_or_default()
    }
}

/// `3`, or `count: 3`.
#[derive(Debug, Clone, PartialEq)]
pub struct Argument {
    /// The field.
    pub name: Option<Name>,
    /// The value.
    pub value: Term,
}

/// A value as it is written.
#[derive(Debug, Clone, PartialEq)]
pub struct Term {
    /// What it is.
    pub kind: TermKind,
    /// Where it is.
    pub range: TextRange,
}

/// The kinds of [`Term`].
#[derive(Debug, Clone, PartialEq)]
pub enum TermKind {
    /// `_`, which an expectation matches with anything.
    Any,
    /// `null`
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// `-12`
    Int(i128),
    /// `2.5f`
    Float(f32),
    /// `2.5`
    Double(f64),
    /// `"text"`
    Text(String),
    /// A character or an enum's constant.
    Name(Name),
    /// `Unit@3`, an object of the host.
    Handle(Name, u32),
    /// `Rumour(about: "rain")`, or `Character("odd name")`.
    Call(Call),
    /// `[1, 2]`
    List(Vec<Term>),
}

/// Reads a take. A line with a mistake is left out, and the others are still read.
pub fn parse(text: &str) -> Take {
    let mut take = Take::default();
    if u32::try_from(text.len()).is_err() {
        take.errors.push(SyntaxError::new(TextRange::default(), "this file is too large to read"));
        return take;
    }
    let mut start = 0;
    for line in text.split_inclusive(['\n', '\r']) {
        let mut cursor = Cursor::new(line, start);
        start += line.len();
        match statements::line(&mut cursor) {
            Ok(line) => take.lines.extend(line),
            Err(error) => take.errors.push(error),
        }
        // What a newer format says is no mistake, so only its version is reported.
        let is_newer = take.lines.last().is_some_and(|it| it.statement.is_too_new());
        if let Some(line) = take.lines.pop_if(|_| is_newer) {
            let message = "this take needs a newer release of ENABL";
            take.errors.push(SyntaxError::new(line.range, message));
        }
        if is_newer || take.errors.len() == MOST_ERRORS {
            break;
        }
    }
    take
}

/// Reads a behavior's name on its own, as a command line gives it.
pub fn parse_behavior(text: &str) -> Result<BehaviorName, SyntaxError> {
    let mut cursor = Cursor::new(text, 0);
    let name = terms::behavior(&mut cursor)?;
    cursor.end().map(|()| name)
}
