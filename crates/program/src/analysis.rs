//! What follows from a program's definitions. It is derived at load, and never stored.

mod candidates;
mod faculties;
mod indexes;
mod isolation;
mod plain;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use self::{
    candidates::{Candidate, Gate},
    faculties::{Column, Faculties, Formula, Kind},
    indexes::{Check, Index, MatchPlan, Sieve, field_bit, hash_text},
};
use crate::{
    ActId, BehaviorId, Builtin, ClassId, ClassKind, ClauseKind, CodeId, ConditionId, Definitions,
    EntityId, GoalId, IndexId, Native, Op, PatternId, Purity, StableName, Step, StepId, StepKind,
    Table, TextId, code_in, verify::Footprint, vocabulary::Vocabulary,
};

const ASKS_FOR_NODES: &[Native] =
    &[Native::CurrentStep, Native::CurrentBehavior, Native::RootBehavior];

/// These may remove the very node that calls them.
const ENDS_NODES: &[Native] =
    &[Native::SucceedStep, Native::FailStep, Native::ResetStep, Native::Suspend, Native::Unsuspend];

/// Facts about a whole program that let the runtime skip work.
#[derive(Debug, Clone)]
pub struct Analysis {
    /// The purity of each piece of code.
    pub code_purity: Table<CodeId, Purity>,
    /// The purity of each condition: that of its least pure clause.
    pub condition_purity: Table<ConditionId, Purity>,
    /// Each goal's candidates, in the same order.
    pub candidates: Table<GoalId, Vec<Candidate>>,
    /// The hash indexes that patterns use.
    pub indexes: Table<IndexId, Index>,
    /// The [`field_bit`]s of all that is read through each index.
    pub index_reads: Table<IndexId, u32>,
    /// A stored field in each index's key for which all its patterns ask for one string. No
    /// pattern will look for the WMEs that have another.
    pub index_filters: Table<IndexId, Option<(u16, TextId)>>,
    /// Each string constant as a value that can be handed out, with its hash in an index's key.
    pub shared_texts: Table<TextId, (Arc<str>, u64)>,
    /// How each pattern finds its candidates.
    pub plans: Table<PatternId, MatchPlan>,
    /// The indexes that hold each class's instances, its ancestors' included.
    pub class_indexes: Table<ClassId, Vec<IndexId>>,
    /// Whether each class has subclasses.
    pub is_extended: Table<ClassId, bool>,
    /// Whether tree nodes of each class must be listed in their character's memory.
    pub listed: Table<ClassId, bool>,
    /// Whether any must.
    pub lists_nodes: bool,
    /// Whether code can get hold of a tree node at all, or make one.
    pub reflects: bool,
    /// Whether it can also reach a node that it has not asked for, by a pattern or by ending it.
    pub exposes_all_nodes: bool,
    /// Whether what the program does can depend on the time.
    pub reads_clock: bool,
    /// Whether it can also depend on what time it is, and not only on how much is left of a timed
    /// `wait` or a `timeout`.
    pub tells_time: bool,
    /// Whether each behavior's variables may be used after it has ended, by a spawned goal's
    /// success test or through reflection.
    pub frame_escapes: Table<BehaviorId, bool>,
    /// The step that holds each block.
    pub holders: Table<BehaviorId, Option<StepId>>,
    /// The names that each step conflicts with.
    pub rivals: Table<StepId, Vec<String>>,
    /// Whether each step is a mental act or a goal with nothing to watch, record or contend for.
    pub plain_steps: Table<StepId, bool>,
    /// Whether each behavior is an unwatched sequence that begins with a plain step.
    pub plain_behaviors: Table<BehaviorId, bool>,
    /// The types of `std.mind`, if an entity uses it.
    pub vocabulary: Option<Vocabulary>,
    /// The types of `std.direction`, if the program has them.
    pub direction: Option<crate::direction_words::Vocabulary>,
    /// What each entity with a mind can plan with.
    pub faculties: Table<EntityId, Option<Faculties>>,
    /// Whether minds hear of each act when it succeeds.
    pub eventful_acts: Table<ActId, bool>,
    /// Whether any entity has a sensor.
    pub has_sensors: bool,
    /// Whether each step [is written](Definitions::is_written).
    pub written_steps: Table<StepId, bool>,
    /// Whether any entity has layers.
    pub has_layers: bool,
    /// The position of each entity's variable [`IMPORTANCE`](crate::IMPORTANCE).
    pub importances: Table<EntityId, Option<u16>>,
    /// An empty `String` points nowhere, which makes comparing it slow on some processors.
    texts: FxHashMap<Arc<str>, TextId>,
    classes: FxHashMap<String, ClassId>,
    goals: FxHashMap<String, Vec<GoalId>>,
    families: Table<EntityId, FxHashMap<String, Vec<BehaviorId>>>,
}

impl Analysis {
    pub(crate) fn new(program: &Definitions, footprints: Table<CodeId, Footprint>) -> Self {
        let mut goals = FxHashMap::<_, Vec<_>>::default();
        for (id, goal) in program.goals.iter().filter(|(_, goal)| goal.qualifier.is_empty()) {
            goals.entry(goal.name.clone()).or_default().push(id);
        }
        let has_minds = program.entities.values().any(|it| it.mind.is_some());
        let vocabulary = has_minds.then(|| Vocabulary::of(program)).flatten();
        // The patterns' indexes come last, so that those of a query change no other's id.
        let mut indexes = Table::default();
        let faculties =
            program.entities.values().map(|it| Faculties::of(program, it, &mut indexes)).collect();
        let listings = indexes.len();
        let plans = indexes::plan(program, &mut indexes);
        let readings = clock_readings(program);
        let shared_texts: Table<_, (Arc<str>, _)> =
            program.texts.values().map(|it| (it[..].into(), hash_text(it))).collect();
        let mut analysis = Self {
            faculties,
            eventful_acts: faculties::eventful_acts(program, vocabulary.as_ref()),
            vocabulary,
            direction: crate::direction_words::Vocabulary::of(program),
            has_sensors: program.entities.values().any(|it| !it.sensors.is_empty()),
            written_steps: program.steps.iter().map(|(id, _)| program.is_written(id)).collect(),
            has_layers: program.behaviors.values().any(|it| it.purpose == crate::Purpose::Stack),
            importances: program.entities.values().map(importance).collect(),
            code_purity: footprints.values().map(|footprint| footprint.purity).collect(),
            condition_purity: Table::default(),
            candidates: Table::default(),
            class_indexes: indexes::by_class(program, &indexes),
            index_reads: indexes::reads(&indexes, listings, &plans),
            index_filters: indexes::filters(&indexes, &plans),
            texts: shared_texts.iter().map(|(id, it)| (Arc::clone(&it.0), id)).collect(),
            shared_texts,
            indexes,
            plans,
            is_extended: extended_classes(program),
            listed: Table::default(),
            plain_steps: Table::default(),
            plain_behaviors: Table::default(),
            lists_nodes: false,
            reflects: false,
            exposes_all_nodes: false,
            reads_clock: readings > 0,
            tells_time: readings > 2 * timed_blocks(program),
            frame_escapes: Table::default(),
            holders: holders(program),
            rivals: program.steps.values().map(|step| rivals(program, step)).collect(),
            classes: class_names(program),
            goals,
            families: families(program),
        };
        analysis.condition_purity = (program.conditions.values())
            .map(|condition| {
                let clauses = condition.clauses.iter();
                clauses.map(|it| analysis.clause_purity(program, it.kind)).max().unwrap_or_default()
            })
            .collect();
        analysis.candidates =
            program.goals.values().map(|goal| analysis.lay_out(program, goal)).collect();
        analysis.listed = analysis.listed_nodes(program);
        analysis.lists_nodes = analysis.listed.values().any(|&it| it);
        let has_any = analysis.lists_nodes || makes_nodes(program);
        analysis.reflects = has_any || program.calls_any(ASKS_FOR_NODES);
        analysis.exposes_all_nodes =
            has_any || (analysis.reflects && program.calls_any(ENDS_NODES));
        analysis.frame_escapes = frame_escapes(program, analysis.reflects);
        analysis.plain_steps = analysis.find_plain_steps(program);
        analysis.plain_behaviors = analysis.find_plain_behaviors(program);
        analysis
    }

    /// The string constant with these contents.
    pub fn text(&self, text: &str) -> Option<TextId> {
        self.texts.get(text).copied()
    }

    /// The class with this name. The project's own wins over a module's, which may be qualified,
    /// and that over the library's.
    pub fn class(&self, name: &str) -> Option<ClassId> {
        self.classes.get(name).copied()
    }

    /// The index without a key that has all the WMEs of a class. Minds have one for each that they list.
    pub fn listing(&self, class: ClassId) -> Option<IndexId> {
        let is_it = |it: &Index| it.class == class && it.fields.is_empty();
        self.class_indexes[class].iter().copied().find(|&it| is_it(&self.indexes[it]))
    }

    /// The unqualified goals with this name, in all entities.
    pub fn goals(&self, name: &str) -> &[GoalId] {
        self.goals.get(name).map_or(&[], Vec::as_slice)
    }

    /// An entity's behaviors of this [family](Definitions::family), in the order written.
    pub fn siblings(&self, entity: EntityId, signature: &str) -> &[BehaviorId] {
        self.families[entity].get(signature).map_or(&[], Vec::as_slice)
    }

    /// What checking a clause can do besides binding.
    pub fn clause_purity(&self, program: &Definitions, clause: ClauseKind) -> Purity {
        let pattern = match clause {
            ClauseKind::Test(code) => return self.code_purity[code],
            ClauseKind::Match(pattern) | ClauseKind::NoMatch(pattern) => &program.patterns[pattern],
        };
        let mut sensors = program.entities.values().flat_map(|entity| &entity.sensors);
        let sensed = sensors.any(|sensor| program.overlap(sensor.class, pattern.class));
        let least = if sensed { Purity::Query } else { Purity::Pure };
        code_in(pattern).map(|code| self.code_purity[code]).fold(least, Purity::max)
    }

    /// A node class is listed if a pattern can match it, or a string such as the argument of
    /// `lookupWME` names it.
    fn listed_nodes(&self, program: &Definitions) -> Table<ClassId, bool> {
        let listed = |(id, class): (ClassId, &crate::Class)| {
            class.kind == ClassKind::Node
                && (!self.class_indexes[id].is_empty()
                    || program
                        .ancestry(id)
                        .any(|it| self.text(&program.classes[it].name).is_some()))
        };
        program.classes.iter().map(listed).collect()
    }
}

impl Definitions {
    /// Whether one of the classes descends from the other, so that a WME can be of both.
    pub fn overlap(&self, a: ClassId, b: ClassId) -> bool {
        self.is_subclass(a, b) || self.is_subclass(b, a)
    }

    /// The name by which a `conflict` declaration means this step.
    pub fn conflict_name(&self, step: &Step) -> Option<&str> {
        match step.kind {
            StepKind::Act { act, .. } => Some(&self.texts[self.acts[act].name]),
            ref kind => kind.goal().map(|goal| self.goals[goal].name.as_str()),
        }
    }

    /// What a named behavior or root shares with its siblings: `std.gaze.look(Character)`.
    pub fn family(&self, behavior: BehaviorId) -> &str {
        let definition = &self.behaviors[behavior];
        match self.entities[definition.entity].root == behavior {
            true => StableName::parse(&definition.name).signature,
            false => &self.texts[definition.signature],
        }
    }

    /// The entity whose behavior lists the step.
    pub fn entity_of(&self, step: &Step) -> EntityId {
        self.behaviors[step.behavior].entity
    }

    fn ops(&self) -> impl Iterator<Item = &Op> {
        self.code.values().flat_map(|code| &code.ops)
    }

    fn calls_any(&self, natives: &[Native]) -> bool {
        self.ops().any(|op| matches!(op, Op::Native { native, .. } if natives.contains(native)))
    }
}

fn class_names(program: &Definitions) -> FxHashMap<String, ClassId> {
    // A later rank takes a name from an earlier.
    let rank = |id: ClassId| {
        let is_declared = usize::from(id.0) >= Builtin::ALL.len();
        2 * u8::from(is_declared) + u8::from(!program.classes[id].is_of_module())
    };
    let of_rank = |wanted: u8| program.classes.iter().filter(move |it| rank(it.0) == wanted);
    let mut names = FxHashMap::default();
    for (id, class) in (0..4).flat_map(of_rank) {
        names.insert(class.written_name().to_owned(), id);
        if class.is_of_module() {
            let starts = class.name.match_indices('.').map(|(dot, _)| dot + 1);
            names.extend(starts.chain([0]).map(|start| (class.name[start..].to_owned(), id)));
        }
    }
    names
}

fn extended_classes(program: &Definitions) -> Table<ClassId, bool> {
    let mut is_extended: Table<_, _> = program.classes.values().map(|_| false).collect();
    for (class, _) in program.classes.iter() {
        program.ancestry(class).filter(|&it| it != class).for_each(|it| is_extended[it] = true);
    }
    is_extended
}

fn importance(entity: &crate::Entity) -> Option<u16> {
    let is_it = |it: &crate::Variable| {
        it.field.name == crate::IMPORTANCE && it.field.ty == crate::Type::Int
    };
    entity.variables.iter().position(is_it).map(|it| it as u16)
}

fn clock_readings(program: &Definitions) -> usize {
    let stamped = |class| program.is_subclass(class, Builtin::TimeStamped.id());
    let declared = program.classes.iter().skip(Builtin::ALL.len()).filter(|&(id, _)| stamped(id));
    let posting = program.steps.values().filter(|step| step.post.is_some());
    let reading = program.ops().filter(|op| match **op {
        Op::Now { .. } | Op::NowForDeadline { .. } => true,
        Op::New { class, .. } => stamped(class),
        _ => false,
    });
    declared.count() + posting.count() + reading.count()
}

/// Each reads the clock once to set its deadline, and once to test it.
fn timed_blocks(program: &Definitions) -> usize {
    let purposes = program.behaviors.values().map(|it| &it.purpose);
    purposes.filter(|it| matches!(it, crate::Purpose::Pause | crate::Purpose::Timeout)).count()
}

fn makes_nodes(program: &Definitions) -> bool {
    program.calls_any(&[Native::Spawn, Native::SpawnAt])
        || program.steps.values().any(|step| matches!(step.kind, StepKind::Choose { .. }))
}

fn frame_escapes(program: &Definitions, reflects: bool) -> Table<BehaviorId, bool> {
    let mut escapes: Table<_, _> = program.behaviors.values().map(|_| reflects).collect();
    for step in program.steps.values() {
        if matches!(step.kind, StepKind::Spawn { .. }) && !step.needs_no_frame() {
            escapes[program.frame_owner(step.behavior)] = true;
        }
    }
    escapes
}

fn families(program: &Definitions) -> Table<EntityId, FxHashMap<String, Vec<BehaviorId>>> {
    let mut families: Table<_, FxHashMap<_, Vec<_>>> =
        program.entities.values().map(|_| FxHashMap::default()).collect();
    for (id, behavior) in program.behaviors.iter().filter(|(_, it)| it.frame_owner.is_none()) {
        families[behavior.entity].entry(program.family(id).to_owned()).or_default().push(id);
    }
    families
}

fn holders(program: &Definitions) -> Table<BehaviorId, Option<StepId>> {
    let mut holders: Table<_, _> = program.behaviors.values().map(|_| None).collect();
    for (id, step) in program.steps.iter() {
        step.kind.blocks().into_iter().flatten().for_each(|block| holders[block] = Some(id));
    }
    holders
}

fn rivals(program: &Definitions, step: &Step) -> Vec<String> {
    let Some(name) = program.conflict_name(step) else { return Vec::new() };
    let mut rivals = Vec::new();
    for names in &program.entities[program.entity_of(step)].conflicts {
        // A name conflicts with itself only if it is listed again.
        if let Some(own) = names.iter().position(|it| it == name) {
            for (_, other) in names.iter().enumerate().filter(|&(at, _)| at != own) {
                if let Err(place) = rivals.binary_search(other) {
                    rivals.insert(place, other.clone());
                }
            }
        }
    }
    rivals
}
