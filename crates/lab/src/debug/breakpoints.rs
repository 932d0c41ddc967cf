//! Breakpoints, with their conditions, hit counts and messages.

use std::{collections::BTreeSet, sync::Arc};

use enabl::{
    Inspector, Passage, Reply,
    compiler::Vantage,
    program::{FileId, Probe, ProbeKind, Span, StepId, Type},
};

use super::{Position, places::Places, probes::Probes};

/// A breakpoint as its author asks for it.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct Breakpoint {
    /// A byte of the file. It is moved to the nearest step.
    pub offset: u32,
    /// A test or a boolean expression that must hold.
    pub condition: Option<String>,
    /// Which hits count: `3` or `== 3`, `>= 3`, `> 3`, `<= 3`, `< 3`, or `% 3` for every third.
    pub hits: Option<String>,
    /// What to log instead of stopping. Each `{…}` in it is evaluated.
    pub message: Option<String>,
}

/// What became of a [`Breakpoint`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Placement {
    /// Tells it from all others.
    pub id: u32,
    /// Its step, or why it will never stop.
    pub step: Result<Span, String>,
}

#[derive(Debug)]
pub(super) struct Armed {
    pub(super) id: u32,
    pub(super) span: Span,
    pub(super) wish: Breakpoint,
    targets: Vec<Target>,
    count: Option<HitCount>,
    /// Its hits so far, by position, so that a hit keeps its number when it is played again.
    seen: BTreeSet<Position>,
}

/// The step in one entity.
#[derive(Debug)]
struct Target {
    step: StepId,
    condition: Option<Arc<Probe>>,
    message: Option<Vec<Piece>>,
}

#[derive(Debug)]
enum Piece {
    Text(String),
    Probe(Arc<Probe>),
}

/// What a breakpoint makes of a passage.
pub(super) enum Reaction {
    Pass,
    Stop,
    Log(String),
    /// Its condition raised this error.
    Fault(String),
}

impl Armed {
    pub(super) fn new(
        id: u32,
        wish: &Breakpoint,
        places: &Places<'_>,
        probes: &mut Probes,
    ) -> Result<Self, String> {
        let span =
            places.nearest(wish.offset).ok_or("there is no step here, or none that can run")?;
        let count = given(&wish.hits).map(HitCount::parse).transpose()?;
        let (mut targets, mut mistake) = (Vec::new(), None);
        // In a shared behavior, a condition may make sense for only some entities.
        for step in places.steps_at(span) {
            match Target::new(step, wish, probes) {
                Ok(target) => targets.push(target),
                Err(it) => _ = mistake.get_or_insert(it),
            }
        }
        match mistake.filter(|_| targets.is_empty()) {
            Some(mistake) => Err(mistake),
            None => {
                Ok(Self { id, span, wish: wish.clone(), targets, count, seen: BTreeSet::new() })
            }
        }
    }

    pub(super) fn is_in(&self, file: FileId) -> bool {
        self.span.file == file
    }

    pub(super) fn forget_from(&mut self, position: Position) {
        self.seen.split_off(&position);
    }

    /// `inspector` gives the world at the passage. Backwards, nothing is logged or counted.
    pub(super) fn react(
        &mut self,
        passage: &Passage,
        position: Position,
        is_forward: bool,
        mut inspector: impl FnMut() -> Inspector,
    ) -> Reaction {
        let target = self.targets.iter().find(|it| it.step == passage.step);
        let Some(target) = target.filter(|it| is_forward || it.message.is_none()) else {
            return Reaction::Pass;
        };
        let mut frozen = None;
        let mut ask = |probe: &Probe| {
            let reply = frozen
                .get_or_insert_with(&mut inspector)
                .ask(probe, Some((passage.who, passage.node)));
            reply.unwrap_or_else(|it| Reply::Error(it.to_string()))
        };
        match target.condition.as_deref().map(&mut ask) {
            Some(Reply::Error(error)) => return Reaction::Fault(error),
            Some(Reply::Fails(_)) => return Reaction::Pass,
            Some(Reply::Value(it)) if it.value != "true" => return Reaction::Pass,
            _ => {}
        }
        if let Some(count) = self.count {
            let is_newest = self.seen.last().is_none_or(|&it| it <= position);
            if is_forward {
                self.seen.insert(position);
            }
            let number =
                if is_newest { self.seen.len() } else { self.seen.range(..=position).count() };
            if !self.seen.contains(&position) || !count.accepts(number) {
                return Reaction::Pass;
            }
        }
        let Some(message) = &target.message else { return Reaction::Stop };
        let words = message.iter().map(|piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Probe(probe) => match ask(probe) {
                Reply::Value(it) => it.value,
                Reply::Holds(_) => "true".to_owned(),
                Reply::Fails(_) => "false".to_owned(),
                Reply::Error(error) => format!("<{error}>"),
            },
        });
        Reaction::Log(words.collect())
    }
}

/// Editors send an empty text for none.
fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|it| !it.trim().is_empty())
}

impl Target {
    fn new(step: StepId, wish: &Breakpoint, probes: &mut Probes) -> Result<Self, String> {
        let vantage = Vantage::Behavior(probes.edition.program.steps[step].behavior);
        let condition = given(&wish.condition).map(|it| probes.compile(vantage, it)).transpose()?;
        if let Some(probe) = &condition
            && let ProbeKind::Expression(_, ty) = probe.kind
            && ty != Type::Boolean
        {
            let ty = probe.program.type_name(ty);
            return Err(format!("a condition must be a test or a `boolean`, and this is `{ty}`"));
        }
        let message = given(&wish.message).map(|it| pieces(it, vantage, probes)).transpose()?;
        Ok(Self { step, condition, message })
    }
}

fn pieces(mut message: &str, vantage: Vantage, probes: &mut Probes) -> Result<Vec<Piece>, String> {
    let mut pieces = Vec::new();
    while let Some((text, rest)) = message.split_once('{') {
        let mut depth = 1;
        let closes = |c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0
        };
        let end = rest.find(closes).ok_or("a `{` in the message has no `}`")?;
        pieces.extend([
            Piece::Text(text.to_owned()),
            Piece::Probe(probes.compile(vantage, &rest[..end])?),
        ]);
        message = &rest[end + 1..];
    }
    pieces.push(Piece::Text(message.to_owned()));
    Ok(pieces)
}

#[derive(Debug, Clone, Copy)]
enum HitCount {
    Between(usize, usize),
    Every(usize),
}

impl HitCount {
    fn parse(text: &str) -> Result<Self, String> {
        let (sign, digits) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
        match (sign.trim(), digits.trim().parse::<usize>()) {
            ("" | "=" | "==", Ok(it)) => Ok(Self::Between(it, it)),
            (">=", Ok(it)) => Ok(Self::Between(it, usize::MAX)),
            (">", Ok(it)) => Ok(Self::Between(it.saturating_add(1), usize::MAX)),
            ("<=", Ok(it)) => Ok(Self::Between(0, it)),
            ("<", Ok(it)) => Ok(Self::Between(0, it.saturating_sub(1))),
            ("%", Ok(it @ 1..)) => Ok(Self::Every(it)),
            _ => Err("write a hit count as `3`, `>= 3`, `< 3` or `% 3`".to_owned()),
        }
    }

    fn accepts(self, number: usize) -> bool {
        match self {
            Self::Between(least, most) => (least..=most).contains(&number),
            Self::Every(it) => number.is_multiple_of(it),
        }
    }
}
