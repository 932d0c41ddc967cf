//! Entities, their behaviors and steps, and the acts that they perform.

use serde::{Deserialize, Serialize};

use crate::{
    ActId, Aspect, BehaviorId, ClassId, Cleanup, CodeId, ConditionId, Constant, Effect, EntityId,
    Field, GoalId, Level, MemoryRef, Mind, Preference, Purpose, RuleId, Span, StandInId, StepId,
    TextId, Type, Uses, Volition, Wording,
};

/// A `behaving_entity`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Entity {
    /// Its name. The world's is `World`.
    pub name: String,
    /// The type of its characters.
    pub class: ClassId,
    /// How many of the first variables are parameters.
    pub parameters: u16,
    /// Initialised in this order.
    pub variables: Vec<Variable>,
    /// The collection behavior made from `initial_tree`.
    pub root: BehaviorId,
    /// Each `conflict` declaration's names of goals and acts, as written.
    pub conflicts: Vec<Vec<String>>,
    /// Its `register wme` declarations.
    pub sensors: Vec<Sensor>,
    /// Its `decision_cycle_sm_call`.
    pub cycle_call: Option<CodeId>,
    /// Present if it uses `std.mind`.
    pub mind: Option<Box<Mind>>,
}

/// A variable of an entity or of the world.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Variable {
    /// Its name and type.
    pub field: Field,
    /// Returns its initial value.
    pub init: Option<CodeId>,
    /// That value, if it is known at compile time.
    pub constant: Option<Constant>,
    /// Whether it is `final`. Code may then hold a copy of its `constant`.
    pub is_final: bool,
    /// Present if it can be adjusted from outside.
    pub tweak: Option<Tweak>,
}

/// What makes a [`Variable`] a tweak.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Tweak {
    /// The least and greatest value of a number.
    pub range: Option<(f64, f64)>,
}

/// Ties a WME type to a source of readings.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Sensor {
    /// The type sensed.
    pub class: ClassId,
    /// Runs when the host gives no reading.
    pub stand_in: Option<CodeId>,
}

/// A behavior, an anonymous block, a branch of an `if`, or an entity's root.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Behavior {
    /// Unique in the program, and unchanged by edits elsewhere: `module.Entity.greet(int):label`.
    /// An unlabelled one with a precondition ends in `#` and a hash of that test's outline, and
    /// later namesakes in `.2`, `.3`. A block is named after its parent: `…/3`, `…/3e`.
    pub name: String,
    /// As reflection shows it: `greet(int)`.
    pub signature: TextId,
    /// Whose it is. A behavior that entities share is compiled once for each.
    pub entity: EntityId,
    /// What it was made from.
    pub purpose: Purpose,
    /// Its own, or else its module's.
    pub level: Option<Level>,
    /// How its steps run.
    pub kind: BehaviorKind,
    /// Whether its subtree has the character to itself while it has a ready step.
    pub atomic: bool,
    /// Whether it is part of a script. After an edit to its steps, it goes on where it was.
    pub is_scripted: bool,
    /// The highest applicable wins.
    pub specificity: i16,
    /// They add to its weight, which starts at 1, in the draw among the most specific.
    pub preferences: Vec<Preference>,
    /// Its `about`. Each piece of code only reads, sees its frame, and returns the aspect's value.
    pub about: Option<Vec<(Aspect, CodeId)>>,
    /// What it has in place of its goal's priority.
    pub priority: Option<i16>,
    /// For a block, the named behavior or root whose variables it uses.
    pub frame_owner: Option<BehaviorId>,
    /// How many of the first variables are parameters.
    pub parameters: u16,
    /// Its parameters, bindings and variables, and those of its blocks. Empty for a block.
    pub variables: Vec<Field>,
    /// The positions in its frame of the variables that it declares or binds itself.
    pub own_variables: Vec<u16>,
    /// Runs before there is a frame, with the arguments in the first registers, which it must not
    /// overwrite. Its commits fill the new frame.
    pub precondition: Option<ConditionId>,
    /// How the precondition is written.
    pub precondition_wording: Wording,
    /// Each returns a member of the team, or null, and sees the registers of the precondition.
    /// Empty unless the behavior is joint.
    pub team: Vec<CodeId>,
    /// Gives variables their initial values. A named behavior's start as zero; a block's must all
    /// be set, as it can run again in the same frame.
    pub init: Option<CodeId>,
    /// The resources that it must have before it begins, and for as long as it runs.
    pub uses: Option<Uses>,
    /// Runs when it begins.
    pub setup: Option<CodeId>,
    /// Follows its end, if it has begun.
    pub cleanup: Option<Cleanup>,
    /// The behavior fails when this stops holding.
    pub context_condition: Option<ConditionId>,
    /// The behavior succeeds when this holds.
    pub success_condition: Option<ConditionId>,
    /// The `wait` made from its entry condition, which comes before all its steps.
    pub entry: Option<StepId>,
    /// Its steps.
    pub steps: Vec<StepId>,
    /// How many steps of a parallel or collection behavior must be counted for it to succeed.
    pub needed: u32,
    /// Its header.
    pub span: Span,
}

impl Behavior {
    /// Whether it has anything that ABL's behaviors lack, so that it cannot simply start its steps.
    #[inline]
    pub fn is_extended(&self) -> bool {
        self.uses.is_some()
            || self.setup.is_some()
            || self.cleanup.is_some()
            || self.priority.is_some()
            || matches!(self.purpose, Purpose::Round | Purpose::Turn)
    }
}

/// How a behavior's steps run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum BehaviorKind {
    /// One at a time.
    Sequential,
    /// All at once; one failure fails it.
    Parallel,
    /// All at once; a failure counts like a success.
    Collection,
}

/// A goal's name and argument types in one entity, with the behaviors that can pursue it.
///
/// There is one for each way that a goal is called, and one for each signature that a behavior
/// declares, called or not.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Goal {
    /// Its name. That of a module's goal starts with the module's: `std.gaze.look`.
    pub name: String,
    /// The package or entity that the call names, or `super`, or else empty.
    pub qualifier: String,
    /// As reflection shows it.
    pub signature: TextId,
    /// Whose it is.
    pub entity: EntityId,
    /// The declared types of the arguments.
    pub parameters: Vec<Type>,
    /// Whether the candidates are joint behaviors.
    pub joint: bool,
    /// By falling specificity, then in the order written.
    pub candidates: Vec<BehaviorId>,
    /// Its [`StepKind::Given`] step.
    pub given: StepId,
    /// What is pursued in its place when it is given, if it has wrap-ons.
    pub wrapper: Option<GoalId>,
}

/// A step of a behavior.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Step {
    /// The behavior or block that lists it. For a given goal, the entity's root.
    pub behavior: BehaviorId,
    /// What it does.
    pub kind: StepKind,
    /// Its priority.
    pub priority: Priority,
    /// Its plain modifiers.
    pub modifiers: Modifiers,
    /// The step succeeds as soon as this holds.
    pub success_test: Option<ConditionId>,
    /// Where it leaves a record when it ends.
    pub post: Option<MemoryRef>,
    /// Each property's name, and code that returns its value, boxed.
    pub properties: Vec<(TextId, CodeId)>,
    /// How it is written, with all that it holds.
    pub wording: Wording,
    /// The step without its `with (…)`.
    pub span: Span,
}

impl Step {
    /// Whether it is a goal that, once spawned, runs no code that could read its behavior's variables.
    pub fn needs_no_frame(&self) -> bool {
        matches!(self.kind, StepKind::Spawn { .. } | StepKind::Given(_))
            && self.success_test.is_none()
            && !matches!(self.post, Some(MemoryRef::Code(_)))
    }
}

/// How a step gets its priority.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Priority {
    /// Its behavior's, plus this.
    Relative(i16),
    /// This.
    Fixed(i16),
}

bitflags::bitflags! {
    /// The modifiers of a step that take no argument.
    #[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct Modifiers: u8 {
        /// `persistent`
        const PERSISTENT = 1;
        /// `persistent when_fails`
        const WHEN_FAILS = 1 << 1;
        /// `persistent when_succeeds`
        const WHEN_SUCCEEDS = 1 << 2;
        /// `ignore_failure`
        const IGNORE_FAILURE = 1 << 3;
        /// `effect_only`
        const EFFECT_ONLY = 1 << 4;
        /// `team_effect_only`
        const TEAM_EFFECT_ONLY = 1 << 5;
        /// `team_needed_for_success`, on the step or as its entity's default.
        const TEAM_NEEDED = 1 << 6;
    }
}

impl Modifiers {
    /// The three forms of `persistent`.
    pub const ANY_PERSISTENCE: Self =
        Self::PERSISTENT.union(Self::WHEN_FAILS).union(Self::WHEN_SUCCEEDS);

    /// The modifiers that keep a step from being counted.
    pub const UNCOUNTED: Self = Self::EFFECT_ONLY.union(Self::TEAM_EFFECT_ONLY);
}

/// What a [`Step`] does. `arguments` code leaves the values in the first registers.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum StepKind {
    /// `subgoal`
    Goal {
        /// What is pursued.
        goal: GoalId,
        /// Works out the arguments, if there are any.
        arguments: Option<CodeId>,
    },
    /// `spawngoal`
    Spawn {
        /// What is pursued.
        goal: GoalId,
        /// Works out the arguments, if there are any.
        arguments: Option<CodeId>,
        /// Returns the behavior to put it under. Without it, that is the root.
        at: Option<CodeId>,
    },
    /// A goal that no behavior lists, whose arguments come from a teammate, a memory or the host.
    Given(GoalId),
    /// `act`
    Act {
        /// What is started.
        act: ActId,
        /// Works out the arguments, if there are any.
        arguments: Option<CodeId>,
        /// How this entity simulates it when no host performs it.
        stand_in: Option<StandInId>,
    },
    /// `mental_act`
    Mental(CodeId),
    /// `wait`
    Wait,
    /// `succeed_step`
    Succeed,
    /// `fail_step`
    Fail,
    /// An anonymous block.
    Block(BehaviorId),
    /// `if`, whose branches are blocks.
    If {
        /// Decides between the branches.
        test: ConditionId,
        /// Runs if the test holds.
        then: BehaviorId,
        /// The `else`. Without one, a test that does not hold leaves nothing to run.
        otherwise: Option<BehaviorId>,
    },
    /// `run_rule` or `run_rulegroup`
    RunRules {
        /// In order, with nested groups laid out flat.
        rules: Vec<RuleId>,
        /// Where they search, and where their results go.
        memories: Box<RuleMemories>,
    },
    /// `choose`
    Choose {
        /// The rules that score the goals, or delete them.
        policy: Vec<RuleId>,
        /// A parallel block that needs one success, whose steps are the goals.
        options: BehaviorId,
    },
    /// `execute_parallel`
    ExecuteParallel {
        /// Those that hold the goals to pursue.
        memories: Vec<MemoryRef>,
        /// An empty parallel block that receives the goals.
        body: BehaviorId,
    },
    /// Runs an `instead of` if that applies, or else what it wraps. It fails with whichever it has
    /// taken.
    Instead {
        /// The goal of the `instead of`.
        goal: GoalId,
        /// Works out the arguments, if there are any.
        arguments: Option<CodeId>,
        /// The block that runs if that does not apply.
        otherwise: BehaviorId,
    },
    /// `name: step`, which another character performs as this step's teammate.
    Perform {
        /// Returns that character.
        performer: CodeId,
        /// Works out the arguments, if there are any.
        arguments: Option<CodeId>,
        /// The goals that stand for the step. It pursues the one that is its entity's.
        parts: Vec<GoalId>,
    },
    /// A round of volition. It is the last step of a parallel behavior and is never ready: the waits
    /// before it run it when their tests hold. Those begin with one for each nomination.
    Deliberate(Box<Volition>),
}

impl StepKind {
    /// The named goal that the step pursues.
    #[inline]
    pub fn goal(&self) -> Option<GoalId> {
        match *self {
            Self::Goal { goal, .. }
            | Self::Spawn { goal, .. }
            | Self::Given(goal)
            | Self::Instead { goal, .. } => Some(goal),
            _ => None,
        }
    }

    /// The block that the step holds, and its `else`.
    pub fn blocks(&self) -> [Option<BehaviorId>; 2] {
        match *self {
            Self::If { then, otherwise, .. } => [Some(then), otherwise],
            Self::Block(body)
            | Self::Choose { options: body, .. }
            | Self::Instead { otherwise: body, .. }
            | Self::ExecuteParallel { body, .. } => [Some(body), None],
            _ => [None; 2],
        }
    }
}

/// The memories that a rule step names.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct RuleMemories {
    /// `searchMem`. If empty, the character's own.
    pub search: Vec<MemoryRef>,
    /// `bindMem`. If empty, the same as `search`.
    pub bind: Vec<MemoryRef>,
    /// `outMem`
    pub out: Option<MemoryRef>,
    /// `touchedMem`
    pub touched: Option<MemoryRef>,
    /// `modifiedMem`
    pub modified: Option<MemoryRef>,
}

/// A registered act. Entities that register the same name and types share it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Act {
    /// Its name.
    pub name: TextId,
    /// The types of its arguments.
    pub parameters: Vec<Type>,
}

/// How an act is simulated when no host performs it.
///
/// Each part starts with the act's arguments in the first registers.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct StandIn {
    /// Returns a double, in that unit. Without it the act takes one tick.
    pub duration: Option<(CodeId, TimeUnit)>,
    /// Returns the string that a player reads when the act starts.
    pub narration: Option<CodeId>,
    /// The act fails if this holds when it is due.
    pub fail_condition: Option<ConditionId>,
    /// Returns the chance that it fails otherwise, as a double.
    pub fail_chance: Option<CodeId>,
    /// Applied on success, to the character's own memory.
    pub effects: Vec<Effect>,
    /// Runs when it starts.
    pub on_start: Option<CodeId>,
    /// Runs after the effects.
    pub on_success: Option<CodeId>,
    /// Runs when it fails.
    pub on_failure: Option<CodeId>,
    /// Runs when it is aborted.
    pub on_abort: Option<CodeId>,
}

/// The unit of a duration.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum TimeUnit {
    /// The world's steps of time, whose length is a setting.
    Ticks,
    /// Seconds of the world's clock, not of real time.
    Seconds,
    /// Thousandths of those.
    Milliseconds,
}
