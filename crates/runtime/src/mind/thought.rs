//! What the planner has made of one intention. Between steps it is an array in a WME.

use enabl_planner::{Beliefs, Plan, Search, Stakes, Step, Value};
use enabl_program::{Builtin, Type};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Psyche;
use crate::{
    fault::Run,
    machine::Machine,
    store::{Key, Ref, View},
};

/// What marks a position among the [`Things`]. No number that anybody uses looks like this.
const THING: Value = 0xfd5a << 48;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Thought {
    pub(crate) phase: Phase,
    pub(crate) stakes: Stakes,
    /// The importance of the goal's failure.
    pub(crate) failure: f64,
    pub(crate) beliefs: Beliefs,
    /// Whether the world may have changed since `plan` was made.
    pub(crate) is_stale: bool,
    /// Whether it has ever chosen among plans.
    pub(crate) has_chosen: bool,
    /// The plan that it follows. Its harms refer to `stakes`, unless it awaits repair.
    pub(crate) plan: Option<Plan>,
    /// The step that the intention's move is for.
    pub(crate) taken: Option<Step>,
    /// How much less the plan was worth than the best when it was drawn. Only a greater gap reopens that.
    pub(crate) plan_lag: f64,
    /// The same for the goal.
    pub(crate) goal_lag: f64,
    /// The chance and the importances that it last had hope or fear for.
    pub(crate) felt: Option<[f64; 3]>,
    /// The chance at which it last gave this goal up. Only a better one is worth another try.
    pub(crate) given_up_at: f64,
    /// The time before which the goal does not come into focus again.
    pub(crate) rests_until: i64,
    /// The last tick in which it was planned for, and how many refinements that took.
    pub(crate) effort: (u64, u32),
    /// What its plan was last known to be worth.
    #[serde(skip)]
    pub(crate) worth: f64,
    #[serde(skip)]
    pub(crate) things: Things,
}

impl Thought {
    /// Whether its plan was made for other stakes and beliefs than it has now.
    pub(crate) fn awaits_repair(&self) -> bool {
        match &self.phase {
            Phase::Unplanned => true,
            Phase::Searching(search) => search.is_repair(),
            Phase::Open(_) | Phase::Settled => false,
        }
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) enum Phase {
    /// It must be planned for, whatever it believes.
    #[default]
    Unplanned,
    Searching(Search),
    /// These have been found, and are to be chosen from.
    Open(Vec<Plan>),
    /// Nothing is to be done while its beliefs hold.
    Settled,
}

/// The objects that a thought mentions, as their handles do not outlast a save. Equal strings are one.
#[derive(Debug, Default)]
pub(crate) struct Things {
    all: Vec<Ref>,
    positions: FxHashMap<Key, usize>,
}

impl Things {
    pub(crate) fn len(&self) -> usize {
        self.all.len()
    }

    /// How the planner knows a word.
    pub(crate) fn value(&mut self, view: View<'_>, word: u64, is_reference: bool) -> Value {
        let reference = Ref(word);
        if !is_reference || (reference.object().is_none() && reference.node().is_none()) {
            return word;
        }
        if let Some(constant) = view.text(reference).and_then(|it| view.program.analysis().text(it))
        {
            return Ref::from(constant).0;
        }
        let position = self.positions.entry(view.key(reference)).or_insert_with(|| {
            self.all.push(reference);
            self.all.len() - 1
        });
        THING | *position as u64
    }

    pub(crate) fn values(&mut self, view: View<'_>, types: &[Type], words: &[u64]) -> Vec<Value> {
        let value = |(ty, &word)| self.value(view, word, matches!(ty, &Type::Ref(_)));
        types.iter().zip(words).map(value).collect()
    }

    /// A fact that a step has yet to add is null.
    pub(crate) fn word(&self, value: Value) -> u64 {
        match value >> 48 == THING >> 48 {
            true => self.all.get((value ^ THING) as usize).map_or(0, |it| it.0),
            false if enabl_planner::is_unborn(value) => 0,
            false => value,
        }
    }

    pub(crate) fn words(&self, values: &[Value]) -> Vec<u64> {
        values.iter().map(|&it| self.word(it)).collect()
    }
}

impl Machine<'_> {
    /// It is blank if another program has had it, as it refers to that by positions.
    pub(super) fn recall(&mut self, psyche: Psyche<'_>, intention: Ref) -> Run<Thought> {
        let (words, fact) =
            (psyche.words.thought, self.reference(intention, psyche.words.intention.thought)?);
        let stored = if fact.is_null() { Vec::new() } else { self.elements(fact, words.words)? };
        let Some((_, rest)) = stored.split_first().filter(|it| *it.0 == self.program.digest())
        else {
            return Ok(Thought::default());
        };
        let bytes: Vec<_> = rest.iter().flat_map(|it| it.to_le_bytes()).collect();
        let mut thought: Thought = postcard::from_bytes(&bytes).unwrap_or_default();
        let all: Vec<_> = self.elements(fact, words.things)?.into_iter().map(Ref).collect();
        let positions = all.iter().enumerate().map(|(at, &it)| (self.view().key(it), at)).collect();
        thought.things = Things { all, positions };
        Ok(thought)
    }

    pub(super) fn keep(
        &mut self,
        psyche: Psyche<'_>,
        intention: Ref,
        thought: &Thought,
    ) -> Run<()> {
        let words = psyche.words.thought;
        let Type::Ref(class) =
            self.program.classes[words.class].fields[usize::from(words.words)].ty
        else {
            unreachable!("the vocabulary has checked that it is a reference")
        };
        let mut bytes = postcard::to_allocvec(thought).expect("a thought is plain data");
        bytes.resize(bytes.len().next_multiple_of(8), 0);
        let stored = bytes.as_chunks().0.iter().map(|&it| u64::from_le_bytes(it));
        let stored =
            self.array_of(class, [self.program.digest()].into_iter().chain(stored).collect())?;
        let things = thought.things.all.iter().map(|it| it.0).collect();
        let things = self.array_of(Builtin::ObjectArray.id(), things)?;
        let fact =
            self.make_fact(words.class, &[(words.words, stored.0), (words.things, things.0)])?;
        self.set_field(intention, psyche.words.intention.thought, fact.0)
    }
}
