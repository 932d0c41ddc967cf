//! A take, sorted into what a replay needs and checked against its program.

mod check;
mod keyframes;

use std::{fmt, path::Path, sync::Arc};

use base64::{Engine, prelude::BASE64_STANDARD};
use enabl::{
    Moment, Program, ProjectError,
    compiler::{Diagnostic, Severity, Source},
    program::{Namespace, Span},
};
use enabl_syntax::{
    TextRange,
    take::{self as syntax, Answer, Decision, Input, Question, Setting, Statement, Step},
};
use rustc_hash::FxHashMap;

pub(crate) use self::keyframes::Keyframe;
use self::keyframes::Keyframes;
use crate::{
    Edition,
    expect::Expectations,
    mistake::{Checked, Mistake, span},
};

/// Ranges are 32 bits wide.
const MAX_BYTES: u64 = 2 << 30;

/// One run as text: a recording, a hand-written script, a test, or all three.
#[derive(Debug)]
pub struct Take {
    source: Source,
    /// Each `reload` moves on to the next. The last is the program as it is now.
    pub(crate) editions: Vec<Arc<Edition>>,
    pub(crate) settings: Vec<Placed<Setting>>,
    /// The save that it starts from.
    pub(crate) save: Option<Vec<u8>>,
    pub(crate) inputs: Vec<(Moment, Placed<Order>)>,
    pub(crate) answers: Vec<(u64, Placed<Answer>)>,
    /// For each host function and sensor, the positions of its answers.
    pub(crate) answers_to: FxHashMap<String, Vec<usize>>,
    pub(crate) decisions: Vec<(u64, TextRange)>,
    pub(crate) states: Vec<(u64, Placed<u64>)>,
    /// In order. There are none unless it is a recording of this very program, without reloads.
    pub(crate) keyframes: Vec<Keyframe>,
    /// The last tick that an `at` line names.
    pub(crate) last_line: Option<u64>,
    pub(crate) expectations: Expectations,
    warnings: Vec<Diagnostic>,
}

/// What a line says, and where it is.
#[derive(Debug, Clone)]
pub(crate) struct Placed<T> {
    pub(crate) range: TextRange,
    pub(crate) it: T,
}

/// A line that is carried out at its moment.
#[derive(Debug, Clone)]
pub(crate) enum Order {
    Input(Box<Input>),
    /// The recording ends, with this checksum.
    Cut(u64),
}

/// Why a text is not a take of a program. It displays its mistakes as `enabl check` does.
#[derive(Clone)]
pub struct TakeError {
    /// The text.
    pub source: Source,
    /// Its mistakes, in order.
    pub diagnostics: Vec<Diagnostic>,
}

impl Take {
    /// Reads the file of a take, in any encoding that source files can have.
    pub fn read(path: &Path) -> Result<Source, ProjectError> {
        let whole_characters = |bytes: &[u8]| match std::str::from_utf8(bytes) {
            Err(it) if it.error_len().is_none() && bytes.starts_with(b"take ") => it.valid_up_to(),
            _ => bytes.len(),
        };
        let text = enabl::read_text(path, MAX_BYTES, whole_characters)?;
        Ok(Source { path: path.display().to_string(), text })
    }

    /// The take with no lines: the program's default run.
    pub fn blank(edition: &Arc<Edition>) -> Arc<Self> {
        Arc::new(Self::empty(edition, Source { path: String::new(), text: String::new() }))
    }

    /// Checks a text, which messages call `main.take`.
    pub fn parse(edition: &Arc<Edition>, text: &str) -> Result<Arc<Self>, TakeError> {
        Self::load(edition, Source { path: "main.take".to_owned(), text: text.to_owned() })
    }

    /// Checks a take against a program. What a recording got from outside is checked only when its
    /// turn comes, so that it replays up to there after any edit.
    pub fn load(edition: &Arc<Edition>, source: Source) -> Result<Arc<Self>, TakeError> {
        let (whole, warning) = whole_part(&source.text);
        let parsed = syntax::parse(&source.text[..whole]);
        let mut mistakes: Vec<Mistake> = parsed.errors.into_iter().map(Mistake::from).collect();
        let (mut take, mut expected) = (Self::empty(edition, source), Vec::new());
        let mut keyframes = Keyframes::default();
        take.warnings.extend(warning);
        for syntax::Line { range, statement } in parsed.lines {
            match statement {
                Statement::Setting(it) => mistakes.extend(take.add_setting(range, *it).err()),
                Statement::At(tick, cycle, step) => {
                    mistakes.extend(keyframes.hear(&take, range, tick, &step).err());
                    mistakes.extend(take.add_step(range, Moment { tick, cycle }, step).err());
                }
                Statement::Expect(it) => expected.push(Placed { range, it: *it }),
            }
        }
        take.sort();
        if !keyframes.sound.is_empty() && take.is_of_this_program() {
            take.keyframes = keyframes.sound;
        }
        take.expectations = check::check(&take, expected, &mut mistakes);
        if !take.settings.iter().any(|it| matches!(it.it, Setting::Watch(_))) {
            take.warnings.extend(take.expectations.unwatched().map(Diagnostic::from));
        }
        if mistakes.is_empty() {
            return Ok(Arc::new(take));
        }
        mistakes.sort_by_key(|it| it.0.span);
        Err(TakeError {
            source: take.source,
            diagnostics: mistakes.into_iter().map(Into::into).collect(),
        })
    }

    /// A piece from the middle of a running game's recording.
    pub(crate) fn footage(edition: &Arc<Edition>, text: String) -> Checked<Arc<Self>> {
        let parsed = syntax::parse(&text);
        if let Some(error) = parsed.errors.into_iter().next() {
            return Err(error.into());
        }
        let mut take = Self::empty(edition, Source { path: "the game".to_owned(), text });
        take.add_setting(TextRange::default(), Setting::Program(edition.program.digest()))?;
        for syntax::Line { range, statement } in parsed.lines {
            if let Statement::At(tick, cycle, step) = statement {
                take.add_step(range, Moment { tick, cycle }, step)?;
            }
        }
        take.sort();
        Ok(Arc::new(take))
    }

    fn empty(edition: &Arc<Edition>, source: Source) -> Self {
        Self {
            source,
            editions: vec![Arc::clone(edition)],
            settings: Vec::new(),
            save: None,
            inputs: Vec::new(),
            answers: Vec::new(),
            answers_to: FxHashMap::default(),
            decisions: Vec::new(),
            states: Vec::new(),
            keyframes: Vec::new(),
            last_line: None,
            expectations: Expectations::default(),
            warnings: Vec::new(),
        }
    }

    fn add_setting(&mut self, range: TextRange, setting: Setting) -> Checked {
        let repeats = |other: &&Placed<Setting>| match (&other.it, &setting) {
            (Setting::Set(..) | Setting::Watch(_), _) => false,
            (Setting::Scene(_), Setting::Nobody) | (Setting::Nobody, Setting::Scene(_)) => true,
            (a, b) => std::mem::discriminant(a) == std::mem::discriminant(b),
        };
        if let Some(first) = self.settings.iter().find(repeats) {
            let mut mistake = Mistake::new("duplicate", range, "the take has said this already");
            mistake.0.related.push((span(first.range), "here".to_owned()));
            return Err(mistake);
        } else if let Setting::From(save) = &setting {
            self.save = Some(decode(save, range)?);
        }
        self.settings.push(Placed { range, it: setting });
        Ok(())
    }

    fn add_step(&mut self, range: TextRange, moment: Moment, step: Step) -> Checked {
        let tick = moment.tick;
        self.last_line = self.last_line.max(Some(tick));
        let outgoing = self.editions.len() - 1;
        match step {
            Step::Mark => {}
            Step::Input(mut input) => {
                if let Input::Reload(program) = &mut *input {
                    let program = Program::from_bytes(&decode(&std::mem::take(program), range)?)
                        .map_err(|error| {
                            Mistake::new("damaged", opening(range), error.to_string())
                        })?;
                    let setup = self.edition().setup.clone();
                    let edition =
                        Edition { program: Arc::new(program), sources: Vec::new(), setup };
                    self.editions.insert(outgoing, Arc::new(edition));
                }
                self.inputs.push((moment, Placed { range, it: Order::Input(input) }));
            }
            Step::Source(path, text) => {
                let plain =
                    |it| Checked::Ok(String::from_utf8_lossy(&decode(it, range)?).into_owned());
                let source = Source { path: plain(&path)?, text: plain(&text)? };
                if let Some(edition) = self.editions[..outgoing].last_mut() {
                    Arc::make_mut(edition).sources.push(source);
                }
            }
            Step::Cut(hash) => self.inputs.push((moment, Placed { range, it: Order::Cut(hash) })),
            Step::Answer(answer) => self.answers.push((tick, Placed { range, it: *answer })),
            Step::Decision => self.decisions.push((tick, range)),
            Step::State(hash, _) => self.states.push((tick, Placed { range, it: hash })),
        }
        Ok(())
    }

    /// An author may add a line anywhere. Those of one moment keep their order.
    fn sort(&mut self) {
        self.inputs.sort_by_key(|(moment, order)| (*moment, matches!(order.it, Order::Cut(_))));
        self.answers.sort_by_key(|&(tick, _)| tick);
        self.decisions.sort_by_key(|&(tick, _)| tick);
        self.states.sort_by_key(|&(tick, _)| tick);
        let program = Arc::clone(&self.edition().program);
        for (position, (_, answer)) in self.answers.iter().enumerate() {
            let name = match &answer.it.question {
                Question::Call(call) => &call.name.text,
                Question::Sense(class) => program.current_name(Namespace::Types, &class.text),
                Question::Pick(_) => continue,
            };
            self.answers_to.entry(name.to_owned()).or_default().push(position);
        }
    }

    /// Its path and text.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The program that it was checked against.
    pub fn edition(&self) -> &Arc<Edition> {
        self.editions.last().expect("a take has the present edition")
    }

    /// The program before each of its reloads, and then the last. A `Site` counts these.
    pub fn editions(&self) -> &[Arc<Edition>] {
        &self.editions
    }

    /// What its author should know, though it can run.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// A diagnostic about one of its lines, as an author reads it.
    pub fn render(&self, diagnostic: &Diagnostic, color: bool) -> String {
        diagnostic.render(std::slice::from_ref(&self.source), color)
    }

    /// Whether a world wrote it, so that it says what came of the run.
    pub fn is_recording(&self) -> bool {
        self.digest().is_some()
    }

    /// Whether its characters only act as they are directed to.
    pub fn is_rehearsal(&self) -> bool {
        let is_header = |it: &Placed<Setting>| {
            matches!(&it.it, Setting::Set(name, value)
                if name.text.ends_with("acting.isRehearsal") && value.kind == syntax::TermKind::Bool(true))
        };
        self.settings.iter().any(is_header)
    }

    /// Whether it has `expect transcript`.
    pub fn expects_transcript(&self) -> bool {
        self.expectations.transcript.is_some()
    }

    /// The moments from which a [seek](crate::Timeline::seek) can start, besides the first.
    pub fn keyframes(&self) -> impl Iterator<Item = Moment> {
        self.keyframes.iter().map(|it| it.moment)
    }

    /// Whether it starts from a save of its own.
    pub fn starts_from_save(&self) -> bool {
        self.save.is_some()
    }

    /// How many of its inputs come before a moment.
    pub fn inputs_before(&self, moment: Moment) -> usize {
        let earlier = self.inputs.iter().take_while(|it| it.0 < moment);
        earlier.filter(|it| matches!(it.1.it, Order::Input(_))).count()
    }

    /// The position of the first input that a run from another save is given.
    pub(crate) fn first_input_from(&self, moment: Moment) -> Checked<usize> {
        let first = self.inputs.partition_point(|it| it.0 < moment);
        let reloads =
            |it: &Order| matches!(it, Order::Input(it) if matches!(**it, Input::Reload(_)));
        let Some((at, line)) = self.inputs[..first].iter().find(|it| reloads(&it.1.it)) else {
            return Ok(first);
        };
        let message = format!(
            "the take reloads its program at tick {}, so it cannot go on from a later save",
            at.tick
        );
        Err(Mistake::new("bad-input", opening(line.range), message))
    }

    /// Whether another seed makes it another test: it starts afresh, and is more than a recording.
    pub fn varies_with_seed(&self) -> bool {
        self.save.is_none() && !(self.is_recording() && self.expectations.all.is_empty())
    }

    /// The seed that it names, or else its project's.
    pub fn seed(&self) -> u64 {
        let named = self.settings.iter().find_map(|setting| match setting.it {
            Setting::Seed(seed) => Some(seed),
            _ => None,
        });
        named.unwrap_or(self.edition().setup.settings.seed)
    }

    pub(crate) fn digest(&self) -> Option<u64> {
        self.settings.iter().find_map(|setting| match setting.it {
            Setting::Program(digest) => Some(digest),
            _ => None,
        })
    }

    /// Whether it is a recording of a program that is known not to have been edited since.
    fn is_of_this_program(&self) -> bool {
        matches!(&self.editions[..], [only] if self.digest() == Some(only.program.digest()))
    }

    /// Where it stops: after its `ticks`, or where it was recorded up to.
    pub fn end(&self) -> Option<Moment> {
        let ticks = self.settings.iter().find_map(|setting| match setting.it {
            Setting::Ticks(last) => Some(Moment::after(last)),
            _ => None,
        });
        // Inputs that an author has added after the cut carry the run on.
        let goes_on = self.cut().is_some_and(|cut| self.inputs.last().is_some_and(|it| it.0 > cut));
        ticks.or(self.recorded_until().filter(|_| !goes_on))
    }

    /// The moment after the last tick that one of its `at` lines names, or after the first.
    pub fn last_moment(&self) -> Moment {
        Moment::after(self.last_line.unwrap_or(0))
    }

    /// When its last input is given.
    pub fn last_input(&self) -> Option<Moment> {
        self.inputs.iter().rfind(|it| matches!(it.1.it, Order::Input(_))).map(|it| it.0)
    }

    pub(crate) fn cut(&self) -> Option<Moment> {
        self.inputs.iter().rfind(|(_, order)| matches!(order.it, Order::Cut(_))).map(|it| it.0)
    }

    /// The cut, or the end of the last tick of a recording that has none.
    pub(crate) fn recorded_until(&self) -> Option<Moment> {
        self.digest()?;
        Some(self.cut().or(self.last_line.map(Moment::after)).unwrap_or_default())
    }

    /// The tick of the input that a span is in.
    pub(crate) fn tick_of(&self, span: Span) -> Option<u64> {
        let input = self.inputs.iter().find(|it| it.1.range.contains(span.start.into()));
        input.map(|it| it.0.tick)
    }

    pub(crate) fn text(&self, range: TextRange) -> &str {
        &self.source.text[range]
    }

    pub(crate) fn decision(&self, position: usize) -> Option<(Decision<'_>, TextRange)> {
        let &(_, range) = self.decisions.get(position)?;
        Some((Decision::read(self.text(range))?, range))
    }
}

/// Reads what could follow `at 12`. It gives nothing unless that is exactly one input.
pub(crate) fn lone_input(words: &str) -> Result<Option<Input>, String> {
    let mut parsed = syntax::parse(&format!("at 0 {words}"));
    if let Some(error) = parsed.errors.first() {
        return Err(error.message.clone());
    }
    Ok(match parsed.lines.pop().map(|it| it.statement).filter(|_| parsed.lines.is_empty()) {
        Some(Statement::At(_, _, Step::Input(input))) => Some(*input),
        _ => None,
    })
}

/// The first words of a line that is too long to show.
pub(crate) fn opening(range: TextRange) -> TextRange {
    TextRange::at(range.start(), range.len().min(2.into()))
}

fn decode(text: &str, range: TextRange) -> Checked<Vec<u8>> {
    let damaged = |_| Mistake::new("damaged", opening(range), "the data in this line is damaged");
    BASE64_STANDARD.decode(text).map_err(damaged)
}

/// A recording that was cut off within a line counts up to the tick before that line's.
fn whole_part(text: &str) -> (usize, Option<Diagnostic>) {
    let start = text.rfind(['\n', '\r']).map_or(0, |at| at + 1);
    let (last, is_recording) =
        (&text[start..], text.lines().nth(1).is_some_and(|it| it.starts_with("program ")));
    let was_cut =
        |line: &str| line.split(' ').nth(2) == Some("cut") && line.matches('"').count() == 2;
    let is_torn = !last.is_empty() && ("at ".starts_with(last) || last.starts_with("at "));
    if !is_recording || !is_torn || text.lines().rev().any(was_cut) {
        return (text.len(), None);
    }
    // The torn line may be too short to tell its tick, so the last whole line's goes as well.
    let tick_of = |line: &str| {
        line.strip_prefix("at ")?.split([' ', ':', '\n', '\r']).next().map(str::to_owned)
    };
    let mut lines = text[..start].split_inclusive('\n').rev().peekable();
    let tick = lines.peek().and_then(|line| tick_of(line));
    let dropped: usize =
        lines.take_while(|it| tick.is_some() && tick_of(it) == tick).map(str::len).sum();
    let range = TextRange::new((start as u32).into(), (text.len() as u32).into());
    let mut warning = Mistake::new("cut-short", range, "this recording breaks off within a line")
        .help("it is replayed up to its last tick that is surely whole");
    warning.0.severity = Severity::Warning;
    (start - dropped, Some(warning.into()))
}

impl fmt::Display for TakeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let render = |it: &Diagnostic| it.render(std::slice::from_ref(&self.source), false);
        f.write_str(&self.diagnostics.iter().map(render).collect::<Vec<_>>().join("\n\n"))
    }
}

/// The same as `Display`, so that `unwrap` shows the mistakes readably.
impl fmt::Debug for TakeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for TakeError {}
