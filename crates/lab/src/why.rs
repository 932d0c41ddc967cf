//! Asks a run why. Nothing is stored for this: the take is replayed by a world that explains.

mod absence;
mod direction;
mod history;
mod mind;
mod prose;
mod reckoning;
mod scores;
mod volition;

use std::{fmt, sync::Arc};

use enabl::{
    Activity, Bid, Branch, CharacterId, Deed, Deliberation, Detour, Judgement, Moment, Nominee,
    Pursuit, Selection, Site, Stirring, Stop, TaskKind, Verdict, Wait,
    compiler::{Source, built_in_sources},
    program::Purpose,
    program::{BehaviorId, StableName, short_name},
};
use enabl_syntax::take::{self as syntax, Decision};
use serde::Serialize;

pub use self::prose::describe_miss;
use self::{history::History, prose::Prose};
use crate::{
    Divergence, Options, Replay, StartError, Take,
    bind::loose_name,
    mistake::{Checked, Mistake},
};

/// After how many ticks in a row that cut a character off a question without a tick is answered.
/// Each takes a whole step budget to explain.
const CUT_OFF_TICKS: u32 = 10;

/// What to ask about a character. Acts and behaviors are named as in a take.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Question {
    /// Why did it last do this act, or choose this behavior?
    Did(String),
    /// Why did it not choose this behavior, or do this act?
    Not(String),
    /// Why was this behavior or act aborted or suspended, or why did it fail?
    Stopped(String),
    /// What do its waits wait for? With a line, only those on that line.
    Waiting(Option<u32>),
    /// Why did this invariant stop holding?
    Broken(String),
    /// How did it last come to feel this emotion? Without one, each that it feels now.
    Felt(Option<String>),
    /// Why does it pursue this goal of its mind's by this plan, or not at all? Without one, each.
    Wants(Option<String>),
    /// What has it decided on its way to the goal of its last direction, and why?
    Directed,
}

/// An explanation. It displays as its sentences, indented.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize)]
pub struct Answer {
    /// What to read.
    pub sentences: Vec<Sentence>,
    /// The same as data.
    pub findings: Vec<Finding>,
}

/// One line of an [`Answer`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Sentence {
    /// 0 for a main statement; a deeper one gives the reason for the last that is less deep.
    pub depth: usize,
    /// The words, source positions included.
    pub text: String,
    /// The tick that it is about.
    pub tick: Option<u64>,
    /// The place that it is mainly about.
    pub site: Option<Site>,
    /// Whether that place is a clause which did not hold.
    #[serde(skip)]
    pub is_miss: bool,
}

/// What an [`Answer`] rests on. Each but a wait comes with its tick.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Finding {
    /// An act started.
    Act(u64, Arc<Deed>),
    /// A goal looked for a behavior.
    Choice(u64, Arc<Selection>),
    /// A behavior or step was stopped.
    Stop(u64, Arc<Stop>),
    /// An invariant stopped holding.
    Breach(u64, Arc<Verdict>),
    /// An `if`, a `choose` or a success test left steps out.
    Detour(u64, Arc<Detour>),
    /// A nomination proposed a goal.
    Bid(u64, Arc<Bid>),
    /// A nomination proposed nothing.
    NoBid(u64, Arc<Nominee>),
    /// A mind appraised an event.
    Appraisal(u64, Arc<Judgement>),
    /// An emotion arose, or fell short.
    Stirring(u64, Arc<Stirring>),
    /// A mind chose among goals or plans.
    Deliberation(u64, Arc<Deliberation>),
    /// A step is waiting.
    Wait(Box<Wait>),
}

/// Why a question cannot be answered.
pub type WhyError = StartError;

/// Answers a question about a character, or `World`, as things stand after a tick or else at the
/// end of the run.
pub fn why(
    take: &Arc<Take>,
    options: &Options,
    tick: Option<u64>,
    who: &str,
    question: &Question,
) -> Result<Answer, WhyError> {
    let options =
        Options { explain: true, last_tick: tick.or(options.last_tick), ..options.clone() };
    let mut replay = Replay::start_bounded(take, &options)?;
    let start = replay.world().now();
    if let Some(tick) = tick.filter(|it| it.saturating_add(1) < start) {
        return Err(WhyError::BeforeSave { tick, start });
    }
    let (mut history, mut cut_off) = (History::of(who, &mut replay), 0);
    let is_open_ended = options.last_tick.is_none() && take.end().is_none();
    while cut_off < CUT_OFF_TICKS {
        let end = replay.advance_within(tick);
        history.hear(&replay);
        if end.is_some() {
            break;
        }
        let is_past_take = is_open_ended && replay.world().moment() >= take.last_moment();
        cut_off = if is_past_take && replay.world().was_cut_off() { cut_off + 1 } else { 0 };
    }
    let (stray, last) = (replay.first_stray(), replay.world().now().saturating_sub(1));
    let mut inquiry = Inquiry::new(&mut replay, history, who)?;
    if let Some(stray) = stray {
        inquiry
            .prose
            .say(0, format!("This is not quite the run that the take describes: {stray}."));
    }
    if cut_off == CUT_OFF_TICKS {
        inquiry.prose.say(0, format!("The program keeps being cut off, so it was followed only to tick {last}; ask about a later tick to go further."));
    }
    if tick.is_some_and(|tick| tick > last) {
        inquiry.prose.say(0, format!("The run was over at tick {last}."));
    }
    Ok(inquiry.answer(question)?)
}

/// Explains the decision at which a replay parted from its recording.
pub fn why_diverged(
    take: &Arc<Take>,
    options: &Options,
    divergence: &Divergence,
) -> Result<Answer, WhyError> {
    let [now, recorded] =
        [&divergence.now, &divergence.recorded].map(|it| Decision::read(it.as_deref()?));
    why_parted(take, options, (divergence.tick, divergence.agreed), now, recorded)
}

/// Only a wrap-on has a space in the name of its goal.
pub(crate) fn runs_wrap_on(decision: &Decision<'_>) -> bool {
    decision.verb == "chose" && StableName::parse(&decision.subject()).goal().contains(' ')
}

/// Says why a run, after so many decisions and in this tick, made its own next and not the other.
pub(crate) fn why_parted(
    take: &Arc<Take>,
    options: &Options,
    (tick, agreed): (u64, usize),
    own: Option<Decision<'_>>,
    other: Option<Decision<'_>>,
) -> Result<Answer, WhyError> {
    let is_choice = |it: &Decision<'_>| it.verb == "chose";
    let is_explained =
        |it: &Decision<'_>| matches!(it.verb, "chose" | "began" | "aborted" | "felt");
    let rivals =
        own.zip(other).is_some_and(|(a, b)| is_choice(&a) && is_choice(&b) && a.who == b.who);
    // A change of arguments is explained by the act, not by the absence of the old one.
    let missing = other.filter(|it| {
        matches!(it.verb, "chose" | "began")
            && (rivals || runs_wrap_on(it) || !own.is_some_and(|it| is_explained(&it)))
    });
    let Some(decision) = missing.or(own.filter(is_explained)) else { return Ok(Answer::default()) };

    let (who, options) =
        (decision.name(), Options { explain: true, record: true, ..options.clone() });
    let mut replay = Replay::start(take, &options)?;
    let mut history = History::of(&who, &mut replay);
    while replay.world().now() <= tick
        && replay.decisions() <= agreed
        && replay.world().ending().is_none()
    {
        match replay.world().now() < tick {
            true => replay.run_next_tick(Moment::before(tick)),
            false => replay.step(),
        }
        replay.drain_recording();
        history.hear(&replay);
    }
    let subject =
        if is_choice(&decision) { format!("{:?}", decision.subject()) } else { decision.subject() };
    let question = match decision.verb {
        _ if missing.is_some() => Question::Not(subject),
        "aborted" => Question::Stopped(subject),
        "felt" => Question::Felt(Some(subject)),
        _ => Question::Did(subject),
    };
    history.forget_before(tick, &question);
    let answer = Inquiry::new(&mut replay, history, &who).and_then(|it| it.answer(&question));
    Ok(answer.unwrap_or_else(|gone| {
        let text = format!("In this program, {}.", gone.0.message);
        Answer {
            sentences: vec![Sentence { depth: 0, text, tick: None, site: None, is_miss: false }],
            findings: Vec::new(),
        }
    }))
}

/// A question being answered, at the moment that the replay has reached.
struct Inquiry<'a> {
    replay: &'a mut Replay,
    history: History,
    who: CharacterId,
    prose: Prose,
    /// The behaviors whose absence has been explained.
    explained: Vec<BehaviorId>,
    /// The goals whose nominations have been.
    wanted: Vec<String>,
}

/// What a name in a question means.
enum Subject {
    Act(String),
    Behaviors(Vec<BehaviorId>),
}

impl<'a> Inquiry<'a> {
    fn new(replay: &'a mut Replay, history: History, who: &str) -> Checked<Self> {
        let who = replay.binder().owner(&loose_name(who))?;
        let prose = Prose::new(replay.take().editions.clone(), replay.world().name(who));
        Ok(Self { replay, history, who, prose, explained: Vec::new(), wanted: Vec::new() })
    }

    fn answer(mut self, question: &Question) -> Checked<Answer> {
        match question {
            Question::Did(name) => self.did(&self.subject(name)?),
            Question::Not(name) => self.not(&self.subject(name)?),
            Question::Stopped(name) => self.stopped(&self.subject(name)?),
            Question::Waiting(line) => self.waiting(*line),
            Question::Broken(name) => self.broken(name)?,
            Question::Felt(name) => self.felt(name.as_deref())?,
            Question::Wants(name) => self.wants(name.as_deref())?,
            Question::Directed => self.directed(),
        }
        Ok(self.prose.finish())
    }

    fn subject(&self, name: &str) -> Checked<Subject> {
        let (binder, written) = (self.replay.binder(), syntax::parse_behavior(name)?);
        let behaviors = binder.behaviors(Some(self.who), &written);
        let act = binder.act(&written.name).ok().filter(|_| written.which.is_none());
        match (act, behaviors) {
            (Some((act, _)), Ok(behaviors)) if !self.history.deeds.contains_key(act) => {
                Ok(Subject::Behaviors(behaviors))
            }
            (Some((act, _)), _) => Ok(Subject::Act(act.to_owned())),
            (None, Ok(behaviors)) => Ok(Subject::Behaviors(behaviors)),
            (None, Err(mistake))
                if written.which.is_some()
                    || written.name.is_quoted
                    || mistake.0.code == "ambiguous" =>
            {
                Err(mistake)
            }
            (None, Err(_)) => {
                let (program, entity) = (binder.program, binder.roster.entity(self.who));
                let goals = binder.goal_names(entity).map(short_name);
                let acts = program.acts.values().map(|it| &*program.texts[it.name]);
                let kind = format!("act or behavior of {}", self.prose.who);
                Err(Mistake::unknown(&kind, &written.name, acts.chain(goals)))
            }
        }
    }

    fn stable_name(&self, behavior: BehaviorId) -> String {
        self.replay.world().program().behaviors[behavior].name.clone()
    }

    fn names(&self, subject: &Subject) -> Vec<String> {
        match subject {
            Subject::Act(name) => vec![name.clone()],
            Subject::Behaviors(behaviors) => {
                behaviors.iter().map(|&it| self.stable_name(it)).collect()
            }
        }
    }

    fn title(&self, subject: &Subject) -> String {
        let program = self.replay.world().program();
        let behaviors = match subject {
            Subject::Act(name) => return name.clone(),
            Subject::Behaviors(behaviors) => behaviors,
        };
        let title = program.behavior_title(behaviors[0]);
        match StableName::parse(&program.behaviors[behaviors[0]].name).label() {
            Some(label) if behaviors.len() == 1 => format!("{title} as {label}"),
            _ => title,
        }
    }

    fn last_tick(&self) -> u64 {
        let now = self.replay.world().moment();
        if now.cycle > 0 { now.tick } else { now.tick.saturating_sub(1) }
    }

    /// The opening of a sentence about all of the run that is known.
    fn so_far(&self) -> String {
        match (&self.history.save, self.last_tick()) {
            (Some((start, _)), last) => format!("From the save at tick {start} up to tick {last}"),
            (None, last) => format!("Up to tick {last}"),
        }
    }

    fn did(&mut self, subject: &Subject) {
        let names = self.names(subject);
        let winners = match (
            subject,
            self.history.deeds.get(&names[0]),
            history::latest(&self.history.wins, &names),
        ) {
            (Subject::Act(_), Some(deed), _) => {
                self.prose.deed(deed);
                for choice in self.history.mind.motives.get(&names[0]).into_iter().flatten() {
                    self.prose.deliberation(0, choice);
                }
                let own = deed.it.goals.iter().filter(|it| it.who == self.prose.who);
                own.filter_map(|it| {
                    self.history.wins.get(&it.behavior.name).filter(|win| win.tick == it.since)
                })
                .collect()
            }
            (Subject::Behaviors(_), _, Some(selection)) => {
                self.prose.choice(selection);
                vec![selection]
            }
            _ => {
                if !self.began_before_save(0, &names) {
                    self.not(subject);
                }
                return;
            }
        };
        for choose in winners.into_iter().filter_map(|it| self.history.choose_before(it)) {
            self.prose.detour(0, choose, None);
        }
    }

    /// Tells of an act or behavior that was under way in the save. Returns whether one was.
    fn began_before_save(&mut self, depth: usize, names: &[String]) -> bool {
        let Some((_, tree)) = &self.history.save else { return false };
        let is_meant = |it: &Branch| match it.task.kind {
            TaskKind::Act => it.activity == Activity::Running && names.contains(&it.task.name),
            kind => kind == TaskKind::Behavior && names.contains(&it.task.name),
        };
        let found = tree.iter().rposition(is_meant);
        found.inspect(|&at| self.prose.inherited(depth, &tree[at], &tree[..at])).is_some()
    }

    fn stopped(&mut self, subject: &Subject) {
        let mut names = self.names(subject);
        // A goal can be held up before it has a behavior.
        if let Subject::Behaviors(behaviors) = subject {
            names.push(self.replay.world().program().goal_name(behaviors[0]).to_owned());
        }
        let Some(stop) = history::latest(&self.history.stops, &names) else {
            let (who, title, so_far) = (&self.prose.who, self.title(subject), self.so_far());
            let title = title.strip_prefix("the ").unwrap_or(&title);
            return self.prose.say(0, format!("{so_far}, {who}'s {title} has not been aborted or suspended, and has not failed."));
        };
        self.prose.stop(0, stop, true);
    }

    fn waiting(&mut self, line: Option<u32>) {
        let mut waits = self.replay.world_mut().waits(self.who).unwrap_or_default();
        waits.retain(|wait| {
            line.is_none_or(|line| {
                wait.step.task.site.line == line
                    || wait.verdict.as_ref().is_some_and(|it| it.clause.line == line)
                    || wait.conditions.iter().any(|it| it.1.clause.line == line)
            })
        });
        let tree = self.replay.world_mut().tree(self.who).unwrap_or_default();
        let mut stalled = stalled(&tree);
        stalled.retain(|&it| {
            line.is_none_or(|line| it.task.site.line == line)
                && !waits.iter().any(|wait| wait.step == *it && it.activity != Activity::Asleep)
        });
        stalled.retain(|it| line.is_some() || !prose::is_machinery(&it.task.site));
        let has_hopes = line.is_none() && self.hopes(&waits);
        waits.retain(|it| line.is_some() || !prose::is_machinery(&it.step.task.site));
        let all = waits.len();
        waits.retain(|it| line.is_some() || !self.is_standing_by(it));
        let standing_by = all - waits.len();
        if all == 0 && stalled.is_empty() && !has_hopes {
            let place = line.map(|line| format!(" on line {line}")).unwrap_or_default();
            let text = format!(
                "After tick {}, {} has no step that waits{place}.",
                self.last_tick(),
                self.prose.who
            );
            self.prose.say(0, text);
        }
        waits.into_iter().for_each(|wait| self.prose.wait(0, wait));
        for step in stalled {
            let selection = self.history.goals.get(&step.task.site.span);
            self.prose.stalled(step, selection.filter(|_| step.activity == Activity::Asleep));
        }
        if standing_by > 0 {
            let text = format!("Steps of the library's managers that stand by: {standing_by}.");
            self.prose.say(0, text);
        }
    }

    /// Whether it is a built-in module's wait for something to do. There are dozens.
    fn is_standing_by(&self, wait: &Wait) -> bool {
        let program = self.replay.world().program();
        let is_chore = |goal: &Pursuit| {
            program.behaviors.values().any(|it| {
                matches!(it.purpose, Purpose::Manager | Purpose::Volition)
                    && it.name == goal.behavior.name
            })
        };
        let is_built_in = |it: &Source| it.path == wait.step.task.site.file;
        built_in_sources().iter().any(is_built_in) && wait.goals.first().is_some_and(is_chore)
    }

    fn broken(&mut self, name: &str) -> Checked {
        let (program, entity) =
            (self.replay.world().program(), self.replay.binder().roster.entity(self.who));
        let own = program.invariants.values().filter(|it| it.entity == entity).map(|it| &it.name);
        if !own.clone().any(|it| it == name) {
            return Err(Mistake::unknown(
                &format!("invariant of {}", self.prose.who),
                &loose_name(name),
                own,
            ));
        }
        match self.history.breaches.get(name) {
            Some(breach) => self.prose.breach(name, breach),
            None => self.prose.say(0, format!("{}, `{name}` has always held.", self.so_far())),
        }
        Ok(())
    }
}

/// The steps that are asleep or wait for their team, and the topmost of those that are suspended.
fn stalled(tree: &[Branch]) -> Vec<&Branch> {
    let mut held_at: Option<usize> = None;
    let is_stalled = |it: &&Branch| {
        held_at.take_if(|depth| *depth >= it.depth);
        match it.activity {
            Activity::Suspended(_) => *held_at.get_or_insert(it.depth) == it.depth,
            Activity::Waiting => it.task.kind == TaskKind::Goal,
            _ => it.activity == Activity::Asleep,
        }
    };
    tree.iter().filter(is_stalled).collect()
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sentences
            .iter()
            .try_for_each(|it| writeln!(f, "{:indent$}{}", "", it.text, indent = 2 * it.depth))
    }
}
