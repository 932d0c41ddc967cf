//! Each goal's behaviors, laid out as a tree of the tests in their preconditions.

mod effects;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
};

use enabl_compiler::{Source, source_of};
use enabl_program::*;

use super::is_own;
use crate::logic::{Question, Solver};

/// How many tests one tree can have.
const MOST_TESTS: usize = 100;

/// How a goal chooses among its behaviors.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Decision {
    /// Its name: `greet`, `gaze.look`.
    pub goal: String,
    /// The same with the types of its arguments: `greet(int)`.
    pub signature: String,
    /// The entities in which it chooses like this.
    pub entities: Vec<String>,
    /// The header of the first behavior that is the project's own.
    pub span: Span,
    /// By falling specificity, then as written. Leaves name them by position.
    pub behaviors: Vec<Alternative>,
    /// The tests, and what they lead to.
    pub tree: Tree,
    /// Whether a [`Tree::Cut`] is in it.
    pub is_cut: bool,
    /// Whether these are actions that share an effect, among which the worth of plans decides.
    pub is_planned: bool,
}

/// One of the behaviors that compete for a goal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Alternative {
    /// The name after its `as`, or an action's own.
    pub label: Option<String>,
    /// The highest applicable wins.
    pub specificity: i16,
    /// Whether it has a `prefer`, or is an action.
    pub is_weighted: bool,
    /// Its header.
    pub span: Span,
}

/// What is left to decide, given the answers on the way here.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Tree {
    /// A test that can go either way.
    Test(Box<Test>),
    /// No further test changes the choice.
    Leaf(Leaf),
    /// The tree has reached its bound.
    Cut,
}

/// A clause of a precondition, or several that bindings tie together.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Test {
    /// Its source, on one line.
    pub text: String,
    /// From its first clause to its last.
    pub span: Span,
    /// If it holds.
    pub yes: Tree,
    /// If it does not.
    pub no: Tree,
}

/// A choice. Its numbers are positions in [`Decision::behaviors`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Leaf {
    /// What kind of choice it is.
    pub outcome: Outcome,
    /// The most specific of those that apply.
    pub chosen: Vec<usize>,
    /// Those that apply too, and are tried if the chosen fail.
    pub outranked: Vec<usize>,
    /// Less specific ones that apply or not, by tests that the choice does not need.
    pub maybe_outranked: Vec<usize>,
}

/// How many behaviors a [`Leaf`] has to choose from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// One.
    One,
    /// Several tie, and a draw decides.
    Overlap {
        /// Whether a `prefer` weighs the draw, or the worth of plans decides it.
        is_weighted: bool,
    },
    /// None applies, so the goal fails.
    Gap,
}

impl Decision {
    /// Its leaves, each `yes` before its `no`.
    pub fn leaves(&self) -> Vec<&Leaf> {
        let (mut leaves, mut pending) = (Vec::new(), vec![&self.tree]);
        while let Some(tree) = pending.pop() {
            match tree {
                Tree::Test(it) => pending.extend([&it.no, &it.yes]),
                Tree::Leaf(it) => leaves.push(it),
                Tree::Cut => {}
            }
        }
        leaves
    }
}

/// The project's goals that have several behaviors or a precondition, and the effects that several of
/// its actions share, in the order written.
pub fn decisions(program: &Program, sources: &[Source]) -> Vec<Decision> {
    let mut by_behaviors = BTreeMap::<Vec<Span>, Vec<Decision>>::new();
    let mut goals: Vec<_> = program.goals.values().collect();
    // Ways of calling a goal that reach the same behaviors are one, under the plain name.
    goals.sort_by_key(|&it| (it.entity, &it.candidates, &it.qualifier));
    goals.dedup_by_key(|it| &it.candidates);
    let is_chosen = |&it: &BehaviorId| {
        matches!(program.behaviors[it].purpose, Purpose::Written | Purpose::Interaction(_))
    };
    goals.retain(|it| it.candidates.first().is_some_and(is_chosen));
    let of_goals = goals.into_iter().filter_map(|it| decide(program, sources, it));
    for decision in of_goals.chain(effects::shared(program, sources)) {
        let alike = by_behaviors.entry(decision.behaviors.iter().map(|it| it.span).collect());
        let alike = alike.or_default();
        match alike.iter_mut().find(|it| it.tree == decision.tree) {
            Some(same) => same.entities.extend(decision.entities),
            None => alike.push(decision),
        }
    }
    let mut all: Vec<_> = by_behaviors.into_values().flatten().collect();
    all.sort_by_key(|it| it.span);
    all
}

fn decide(program: &Program, sources: &[Source], goal: &Goal) -> Option<Decision> {
    let behaviors: Vec<_> = goal.candidates.iter().map(|&it| &program.behaviors[it]).collect();
    let span = behaviors.iter().map(|it| it.span).filter(|&it| is_own(sources, it)).min()?;
    let quoter = Quoter { program, sources };
    let mut questions = Question::of_goal(program, goal);
    for (questions, behavior) in questions.iter_mut().zip(&behaviors) {
        questions.retain(|it| !quoter.is_about_roles(behavior, it));
    }
    if matches!(&questions[..], [only] if only.is_empty()) {
        return None;
    }
    let solver = Solver::new(program, questions.iter().flatten());
    let mut grower = Grower { quoter, behaviors: &behaviors, questions: &questions, solver };
    let (tree, is_cut) = grower.grow();
    let name = match &*goal.qualifier {
        "" => goal_title(&goal.name),
        qualifier => format!("{qualifier}.{}", goal_title(&goal.name)),
    };
    let alternative = |it: &&Behavior| Alternative {
        label: StableName::parse(&it.name).label().map(str::to_owned),
        specificity: rank(it),
        is_weighted: is_weighted(it),
        span: it.span,
    };
    Some(Decision {
        signature: program.signature(&name, &goal.parameters),
        goal: name,
        entities: vec![program.entities[goal.entity].name.clone()],
        span,
        behaviors: behaviors.iter().map(alternative).collect(),
        tree,
        is_cut,
        is_planned: is_planned(behaviors[0]),
    })
}

fn is_planned(behavior: &Behavior) -> bool {
    matches!(behavior.purpose, Purpose::Action | Purpose::Hoped)
}

/// The planner takes no notice of specificity.
fn rank(behavior: &Behavior) -> i16 {
    if is_planned(behavior) { 0 } else { behavior.specificity }
}

fn is_weighted(behavior: &Behavior) -> bool {
    is_planned(behavior) || !behavior.preferences.is_empty()
}

type Answers<'a> = Vec<(&'a Question, bool)>;

enum Standing<'a> {
    Applies,
    Excluded,
    Awaits(&'a Question),
}

enum Growth<'a> {
    Leaf(Leaf),
    /// A question of the behavior at this position.
    Fork(usize, &'a Question),
}

struct Grower<'a> {
    quoter: Quoter<'a>,
    behaviors: &'a [&'a Behavior],
    questions: &'a [Vec<Question>],
    solver: Solver<'a>,
}

impl<'a> Grower<'a> {
    /// Ways with few yeses come first, so that a cut spares the gaps and the plain choices. Also says
    /// whether there was one.
    fn grow(&mut self) -> (Tree, bool) {
        let (mut places, mut grown) = (vec![Answers::new()], BTreeMap::new());
        let mut pending = BinaryHeap::from([(Reverse(0), 0)]);
        while let Some((Reverse(yeses), at)) = pending.pop() {
            let (yes, no) = (places.len(), places.len() + 1);
            match self.growth(&places[at]) {
                Some(Growth::Fork(..)) if places.len() / 2 == MOST_TESTS => {}
                Some(fork @ Growth::Fork(_, question)) => {
                    let answered =
                        [true, false].map(|it| [&places[at][..], &[(question, it)]].concat());
                    places.extend(answered);
                    pending.extend([(Reverse(yeses + 1), yes), (Reverse(yeses), no)]);
                    grown.insert(at, (fork, yes));
                }
                Some(leaf) => _ = grown.insert(at, (leaf, yes)),
                None => {}
            }
        }
        let is_cut = grown.len() < places.len();
        let mut trees = vec![Tree::Cut; places.len()];
        for (at, (growth, first_child)) in grown.into_iter().rev() {
            trees[at] = match growth {
                Growth::Leaf(leaf) => Tree::Leaf(leaf),
                Growth::Fork(behavior, question) => {
                    let (text, span) = self.quoter.test(self.behaviors[behavior], question);
                    match [0, 1]
                        .map(|it| std::mem::replace(&mut trees[first_child + it], Tree::Cut))
                    {
                        [Tree::Cut, Tree::Cut] => Tree::Cut,
                        [yes, no] => Tree::Test(Box::new(Test { text, span, yes, no })),
                    }
                }
            };
        }
        (trees.swap_remove(0), is_cut)
    }

    fn growth(&mut self, answers: &Answers<'a>) -> Option<Growth<'a>> {
        let (mut chosen, mut outranked, mut maybe_outranked) = (Vec::new(), Vec::new(), Vec::new());
        let behaviors = self.behaviors;
        for (at, behavior) in behaviors.iter().enumerate() {
            let is_outranked =
                chosen.first().is_some_and(|&it: &usize| rank(behaviors[it]) > rank(behavior));
            match (self.standing(at, answers)?, is_outranked) {
                (Standing::Excluded, _) => {}
                (Standing::Applies, false) => chosen.push(at),
                (Standing::Applies, true) => outranked.push(at),
                (Standing::Awaits(question), false) => return Some(Growth::Fork(at, question)),
                (Standing::Awaits(_), true) => maybe_outranked.push(at),
            }
        }
        let is_weighted = chosen.iter().any(|&it| is_weighted(behaviors[it]));
        let outcome = match chosen.len() {
            0 => Outcome::Gap,
            1 => Outcome::One,
            _ => Outcome::Overlap { is_weighted },
        };
        Some(Growth::Leaf(Leaf { outcome, chosen, outranked, maybe_outranked }))
    }

    fn standing(&mut self, behavior: usize, answers: &Answers<'a>) -> Option<Standing<'a>> {
        let questions = &self.questions[behavior];
        let applying = answers.iter().copied().chain(questions.iter().map(|it| (it, true)));
        if !questions.is_empty() && !self.solver.allows(&applying.collect::<Vec<_>>())? {
            return Some(Standing::Excluded);
        }
        for question in questions {
            if self.solver.allows(&[&answers[..], &[(question, false)]].concat())? {
                return Some(Standing::Awaits(question));
            }
        }
        Some(Standing::Applies)
    }
}

#[derive(Clone, Copy)]
struct Quoter<'a> {
    program: &'a Program,
    sources: &'a [Source],
}

impl<'a> Quoter<'a> {
    fn clauses(self, behavior: &Behavior, question: &Question) -> Vec<&'a Clause> {
        let all = behavior.precondition.map_or(&[][..], |it| &self.program.conditions[it].clauses);
        question.clauses.iter().map(|&it| &all[it]).collect()
    }

    fn source(self, span: Span) -> String {
        let file = source_of(self.sources, span.file);
        let text = file.and_then(|it| it.text.get(span.start as usize..span.end as usize));
        Vec::from_iter(text.unwrap_or_default().lines().map(str::trim)).join(" ")
    }

    /// The compiler's checks that roles have holders, and different ones, stand at a role's name.
    fn is_about_roles(self, behavior: &Behavior, question: &Question) -> bool {
        let Purpose::Interaction(roles) = &behavior.purpose else { return false };
        let text = self.source(self.clauses(behavior, question)[0].span);
        roles
            .iter()
            .any(|&it| behavior.variables.get(usize::from(it)).is_some_and(|it| it.name == text))
    }

    fn test(self, behavior: &Behavior, question: &Question) -> (String, Span) {
        let clauses = self.clauses(behavior, question);
        let span = Span { end: clauses[clauses.len() - 1].span.end, ..clauses[0].span };
        (Vec::from_iter(clauses.iter().map(|it| self.clause(behavior, it))).join(" "), span)
    }

    fn clause(self, behavior: &Behavior, clause: &Clause) -> String {
        let (program, text) = (self.program, self.source(clause.span));
        let memory = match clause.kind {
            ClauseKind::Match(it) | ClauseKind::NoMatch(it) => program.patterns[it].memory,
            ClauseKind::Test(_) => {
                let cooldown = behavior.cleanup.as_ref().and_then(|it| it.cooldown);
                return match cooldown
                    .is_some_and(|it| program.code[it].spans.contains(&clause.span))
                {
                    true => format!("{} is over", text.trim_end_matches(';').trim_end()),
                    false => text,
                };
            }
        };
        // The memory is named outside the clause, but tells it from its like.
        match memory {
            MemoryRef::Named(name) => format!("{text} in {}", program.texts[name]),
            MemoryRef::Code(code) if let Some(&span) = program.code[code].spans.last() => {
                format!("{text} in {}", self.source(span))
            }
            _ => text,
        }
    }
}
