//! Checks a replay against what its recording says came of the run.

use enabl::{
    Moment, Program, World,
    compiler::Diagnostic,
    program::{ClassId, Namespace},
};
use enabl_syntax::{
    TextRange,
    take::{Argument, Decision, Term, TermKind},
};

use crate::{Take, mistake::Mistake, take::Placed};

/// Where a replay first differs from its recording.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Divergence {
    /// The tick.
    pub tick: u64,
    /// How many decisions were the same.
    pub agreed: usize,
    /// The line of the decision that was recorded next, if that is what differs.
    pub recorded: Option<String>,
    /// The line of the decision that was made instead.
    pub now: Option<String>,
    /// What to tell the author, at the take's line.
    pub diagnostic: Diagnostic,
}

#[derive(Debug, Default, Clone)]
pub(super) struct Referee {
    /// Where the recording ends. Absent if nothing is checked, or nothing any more.
    pub(super) until: Option<Moment>,
    /// How many decisions the replay has made.
    pub(super) decisions: usize,
    next_state: usize,
    pub(super) divergence: Option<Divergence>,
    /// The first tick after which an edited program was in another state, with the same decisions.
    pub(super) drift: Option<u64>,
}

impl Referee {
    pub(super) fn until(until: Option<Moment>) -> Self {
        Self { until, ..Self::default() }
    }

    /// One that has agreed with the recording in all the ticks before this one.
    pub(super) fn resume(take: &Take, tick: u64) -> Self {
        Self {
            decisions: take.decisions.partition_point(|it| it.0 < tick),
            next_state: take.states.partition_point(|it| it.0 < tick),
            ..Self::until(take.recorded_until())
        }
    }

    /// Once a run has parted from its recording, the later pieces are not checked.
    pub(super) fn turn_to_next_piece(&mut self, until: Moment) {
        if self.divergence.is_none() {
            *self = Self::until(Some(until));
        }
    }

    /// The next tick that must be run, so that it can be checked.
    pub(super) fn next_tick(&self, take: &Take) -> Option<u64> {
        self.until?;
        let decision = take.decisions.get(self.decisions).map(|it| it.0);
        decision.into_iter().chain(take.states.get(self.next_state).map(|it| it.0)).min()
    }

    /// Takes in the lines that the replay has recorded, once it has given so many inputs.
    pub(super) fn hear(&mut self, take: &Take, program: &Program, given: usize, mut lines: &str) {
        let after = |lines, range| str::strip_prefix(lines, take.text(range))?.strip_prefix('\n');
        // They mostly begin with the last input, which is so passed over unread.
        let input = given.checked_sub(1).and_then(|it| take.inputs.get(it));
        lines = input.and_then(|it| after(lines, it.1.range)).unwrap_or(lines);
        while !lines.is_empty() {
            let recorded = take.decisions.get(self.decisions).filter(|_| self.until.is_some());
            if let Some(rest) = recorded.and_then(|it| after(lines, it.1)) {
                (lines, self.decisions) = (rest, self.decisions + 1);
                continue;
            }
            let line;
            (line, lines) = lines.split_once('\n').unwrap_or((lines, ""));
            if take.states.get(self.next_state).is_some_and(|it| take.text(it.1.range) == line) {
                // The replay has just hashed its state, which need not be done again.
                self.next_state += 1;
            } else if let Some(made) = Decision::read(line) {
                match take.decision(self.decisions).filter(|(it, _)| it.tick == made.tick) {
                    Some((recorded, _)) if is_same(program, recorded, made) => {}
                    _ => self.differ(take, made.tick, Some(line)),
                }
                self.decisions += 1;
            }
        }
    }

    /// The replay has finished a tick.
    pub(super) fn close_tick(&mut self, take: &Take, world: &World, surprise: Option<Mistake>) {
        let tick = world.now().saturating_sub(1);
        if take.decisions.get(self.decisions).is_some_and(|it| it.0 <= tick) {
            self.differ(take, tick, None);
        }
        match (surprise, &mut self.divergence) {
            (Some(surprise), Some(it)) if it.tick == tick => it.diagnostic.help = surprise.0.label,
            (Some(surprise), _) => self.diverge(tick, surprise),
            (None, _) => {}
        }
        while let Some((_, state)) = take.states.get(self.next_state).filter(|it| it.0 <= tick) {
            self.next_state += 1;
            self.check_state(take, world, state);
        }
        // A cut is checked in its turn, after the inputs before it.
        self.until.take_if(|until| *until <= world.moment() && take.cut().is_none());
    }

    pub(super) fn check_state(&mut self, take: &Take, world: &World, state: &Placed<u64>) {
        if self.until.is_none() || self.drift.is_some() || world.checksum() == state.it {
            return;
        }
        let tick = world.now().saturating_sub(1);
        // Only the program that it started with is known not to have been edited.
        if take.editions.len() == 1 && take.digest() == Some(world.program().digest()) {
            let help = "the program is the same, so a line of the take has been changed, or a system is missing or not deterministic";
            self.diverge(
                tick,
                Mistake::new("diverged", state.range, "")
                    .label("the state is not the same")
                    .help(help),
            );
        } else {
            self.drift = Some(tick);
        }
    }

    fn differ(&mut self, take: &Take, tick: u64, made: Option<&str>) {
        if self.until.is_none() {
            return;
        }
        let recorded = take.decision(self.decisions).filter(|(it, _)| it.tick <= tick);
        let words = |line: &str| line.splitn(3, ' ').last().unwrap_or_default().to_owned();
        let (range, label) = match (recorded, made) {
            (Some((_, range)), Some(made)) => (range, format!("instead: {}", words(made))),
            (Some((_, range)), None) => (range, "this no longer happens".to_owned()),
            (None, made) => {
                let before = self.decisions.checked_sub(1).map(|at| take.decisions[at].1);
                (
                    before.unwrap_or_default(),
                    format!("after this comes something new: {}", words(made.unwrap_or_default())),
                )
            }
        };
        self.diverge(tick, Mistake::new("diverged", range, "").label(label));
        if let Some(divergence) = &mut self.divergence {
            divergence.recorded =
                recorded.map(|(_, range): (_, TextRange)| take.text(range).to_owned());
            divergence.now = made.map(str::to_owned);
        }
    }

    pub(super) fn diverge(&mut self, tick: u64, mut mistake: Mistake) {
        if self.until.take().is_some() {
            mistake.0.code = "diverged";
            mistake.0.message = format!("the run parts from its recording at tick {tick}");
            let (agreed, diagnostic) = (self.decisions, mistake.into());
            self.divergence =
                Some(Divergence { tick, agreed, recorded: None, now: None, diagnostic });
        }
    }
}

/// Whether a decision is the recorded one, under the names that things have now.
pub(crate) fn is_same(program: &Program, old: Decision<'_>, new: Decision<'_>) -> bool {
    let (old_subject, new_subject) = (old.subject(), new.subject());
    let same_object = match old.verb {
        _ if old.object == new.object => true,
        "chose" => {
            let mut heirs = program.behaviors_once_named(&old_subject).into_iter();
            heirs.any(|it| program.behaviors[it].name == new_subject)
        }
        "began" | "finished" | "failed" | "aborted" => {
            program.current_name(Namespace::Acts, &old_subject) == new_subject
                && old.call().zip(new.call()).is_some_and(|(a, b)| {
                    let versions = Versions { program, old: old.object, new: new.object };
                    versions.agree_on_all(None, a.arguments(), b.arguments())
                })
        }
        "reached" => program.current_name(Namespace::Endings, &old_subject) == new_subject,
        _ => false,
    };
    (old.tick, old.verb) == (new.tick, new.verb)
        && program.current_name(Namespace::Characters, &old.name()) == new.name()
        && same_object
}

/// The texts of one call, as it was recorded and as it is now.
struct Versions<'a> {
    program: &'a Program,
    old: &'a str,
    new: &'a str,
}

impl Versions<'_> {
    /// The type that had this name, if it has that one now.
    fn heir(&self, old: &str, new: &str) -> Option<ClassId> {
        let class = |name| self.program.analysis().class(name);
        class(self.program.current_name(Namespace::Types, old)).filter(|&it| Some(it) == class(new))
    }

    fn agree_on_member(&self, class: ClassId, old: &str, new: &str) -> bool {
        self.program.current_name(Namespace::Members(class), old) == new
    }

    /// Compares an act's arguments, or the fields of a fact of this type.
    fn agree_on_all(&self, class: Option<ClassId>, old: &[Argument], new: &[Argument]) -> bool {
        let agree = |(old, new): (&Argument, &Argument)| {
            let names = class.zip(old.name.as_ref().zip(new.name.as_ref()));
            names.is_none_or(|(class, (a, b))| self.agree_on_member(class, &a.text, &b.text))
                && self.agree(&old.value, &new.value)
        };
        old.len() == new.len() && old.iter().zip(new).all(agree)
    }

    fn agree(&self, old: &Term, new: &Term) -> bool {
        if self.old[old.range] == self.new[new.range] {
            return true;
        } else if let Some((old, new)) = character(old).zip(character(new)) {
            return self.program.current_name(Namespace::Characters, old) == new;
        }
        match (&old.kind, &new.kind) {
            (TermKind::Name(old), TermKind::Name(new)) => {
                let constants = old.text.rsplit_once('.').zip(new.text.rsplit_once('.'));
                constants.is_some_and(|(old, new)| {
                    self.heir(old.0, new.0).is_some_and(|it| self.agree_on_member(it, old.1, new.1))
                })
            }
            (TermKind::Handle(old, a), TermKind::Handle(new, b)) => {
                a == b && self.heir(&old.text, &new.text).is_some()
            }
            (TermKind::Call(old), TermKind::Call(new)) => {
                let class = self.heir(&old.name.text, &new.name.text);
                class.is_some() && self.agree_on_all(class, old.arguments(), new.arguments())
            }
            (TermKind::List(old), TermKind::List(new)) => {
                old.len() == new.len() && old.iter().zip(new).all(|(a, b)| self.agree(a, b))
            }
            _ => false,
        }
    }
}

/// The name in `Farid` or `Character("old Tom")`.
fn character(term: &Term) -> Option<&str> {
    match &term.kind {
        TermKind::Name(name) if !name.text.contains('.') => Some(&name.text),
        TermKind::Call(call) if call.name.text == "Character" => match call.arguments() {
            [Argument { value: Term { kind: TermKind::Text(name), .. }, .. }] => Some(name),
            _ => None,
        },
        _ => None,
    }
}
