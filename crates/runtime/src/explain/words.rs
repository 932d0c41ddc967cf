//! Names and describes the parts of a world, as an author knows them.

use enabl_program::{BehaviorId, Builtin, Purpose, Span, StepKind, Type, goal_title};

use super::{Evidence, Pursuit, Site, Task, TaskKind, causes::newest, observer::Subject};
use crate::{
    machine::Machine,
    record::Line,
    store::{Body, CharacterId, Flags, NodeId, ObjectId, Read, Ref},
};

/// How many of the behaviors above a step are listed.
const MOST_PURSUITS: usize = 32;

/// How many characters of a value are shown.
const LONGEST_VALUE: usize = 160;

impl Machine<'_> {
    pub(crate) fn name_of(&self, who: CharacterId) -> String {
        self.state.characters[who].name.to_string()
    }

    pub(crate) fn site_of(&self, span: Span) -> Site {
        let place = self.program.locate(span);
        let edition = self.scratch.observer.get().map_or(0, |it| it.edition);
        Site { file: place.file.to_owned(), line: place.line, span, edition }
    }

    pub(crate) fn task(&self, id: NodeId) -> Task {
        let (program, node) = (self.program, &self.state.nodes[id]);
        if node.is(Flags::BEHAVIOR) {
            let count = program.behaviors[node.behavior()].parameters.into();
            let arguments: Vec<_> = self.state.slots.words(node.frame, count).collect();
            return self.behavior_task(node.behavior(), &arguments);
        }
        let step = &program.steps[program.written_step(node.step())];
        let name = program.conflict_name(step).unwrap_or_default();
        let (kind, title) = match step.kind {
            StepKind::Act { act, .. } => {
                let running =
                    self.state.characters[node.owner].acts.iter().find(|it| it.step == id);
                let types = &program.acts[act].parameters;
                (
                    TaskKind::Act,
                    running.map_or(name.into(), |it| self.call_title(name, &it.arguments, types)),
                )
            }
            StepKind::Goal { .. } | StepKind::Spawn { .. } | StepKind::Given(_) => {
                (TaskKind::Goal, goal_title(name))
            }
            StepKind::Wait => (TaskKind::Wait, "the wait".to_owned()),
            StepKind::Mental(_) => (TaskKind::Step, "the mental act".to_owned()),
            StepKind::Fail => (TaskKind::Step, "the fail_step".to_owned()),
            StepKind::Block(block) => (TaskKind::Step, program.behavior_title(block)),
            StepKind::If { then, .. } if program.behaviors[then].purpose == Purpose::Round => {
                (TaskKind::Step, program.behavior_title(then))
            }
            StepKind::Perform { .. } => {
                let performer = self.state.team(id).get(1);
                let name = performer.map(|&it| self.name_of(self.state.nodes[it].owner));
                (TaskKind::Step, format!("the step for {}", name.as_deref().unwrap_or("another")))
            }
            StepKind::If { .. } => (TaskKind::Step, "the if".to_owned()),
            StepKind::Choose { .. } => (TaskKind::Step, "the choose".to_owned()),
            _ => (TaskKind::Step, "the step".to_owned()),
        };
        // What stands around a step shares its title, but is no second act or goal.
        let is_shell = !std::ptr::eq(step, &program.steps[node.step()]);
        let kind = if is_shell { TaskKind::Step } else { kind };
        Task { kind, name: name.to_owned(), title, site: self.site_of(step.span) }
    }

    pub(crate) fn behavior_task(&self, id: BehaviorId, arguments: &[u64]) -> Task {
        let behavior = &self.program.behaviors[id];
        let (kind, title) = if self.program.is_declared(id) {
            let types: Vec<_> = behavior.variables.iter().map(|it| it.ty).collect();
            let is_bare = matches!(behavior.purpose, Purpose::WrapOn(_)) && arguments.is_empty();
            let list = if is_bare { String::new() } else { self.call_title("", arguments, &types) };
            (TaskKind::Behavior, self.labelled(id, list))
        } else {
            (TaskKind::Block, self.program.behavior_title(id))
        };
        Task { kind, name: behavior.name.clone(), title, site: self.site_of(behavior.span) }
    }

    /// A declared behavior's title, with this list of arguments.
    pub(super) fn labelled(&self, id: BehaviorId, arguments: String) -> String {
        let name = &self.program.behaviors[id].name;
        let label = name.rsplit_once("):").map(|(_, label)| format!(" as {label}"));
        self.program.behavior_title(id) + &arguments + &label.unwrap_or_default()
    }

    /// The named behaviors above a node, innermost first, and the root if the way leads there.
    pub(crate) fn pursuits(&self, node: NodeId) -> Vec<Pursuit> {
        let state = &*self.state;
        let inviter = |goal: NodeId| state.team(goal).first().copied().filter(|&it| it != goal);
        let above = |&id: &NodeId| state.nodes[inviter(id).unwrap_or(id)].parent;
        let behaviors = std::iter::successors(Some(node), above)
            .filter(|&id| self.view().is_named_behavior(id));
        let owner = |id: NodeId| self.name_of(state.nodes[id].owner);
        let pursuit = |id: NodeId| Pursuit {
            who: owner(id),
            behavior: self.task(id),
            since: state.since(id),
            invited_by: state.nodes[id].parent.and_then(inviter).map(owner),
            bid: (state.nodes[id].parent.and_then(|it| self.bid_for(it)))
                .filter(|_| !matches!(self.view().purpose(id), Purpose::WrapOn(_))),
        };
        behaviors.take(MOST_PURSUITS).map(pursuit).collect()
    }

    pub(crate) fn call_title(&self, name: &str, arguments: &[u64], types: &[Type]) -> String {
        let arguments = arguments.iter().zip(types).map(|(&word, &ty)| self.word_title(word, ty));
        format!("{}({})", goal_title(name), arguments.collect::<Vec<_>>().join(", "))
    }

    pub(crate) fn word_title(&self, word: u64, ty: Type) -> String {
        let (view, value) = (self.view(), self.view().export(word, ty));
        let mut text = match value {
            crate::Value::Fact(..) if let Some(title) = view.mental_title(Ref(word)) => title,
            crate::Value::Fact(..) => Line::spell(view, |line| _ = line.value(&value)),
            _ => view.describe(&value),
        };
        if let Some((cut, _)) = text.char_indices().nth(LONGEST_VALUE) {
            text.replace_range(cut.., "…");
        }
        text
    }

    pub(super) fn reference_title(&self, reference: Ref) -> String {
        self.word_title(reference.0, Builtin::Object.into())
    }

    pub(super) fn memory_title(&self, memory: ObjectId) -> String {
        let mut names = self.state.directory.memories.iter();
        match (self.state.memory(memory).owner, names.find(|&(_, &it)| it == memory)) {
            (Some(CharacterId::WORLD), _) => "the world's memory".to_owned(),
            (Some(owner), _) => format!("{}'s memory", self.name_of(owner)),
            (None, Some((name, _))) => format!("the memory {name}"),
            (None, None) => "a memory".to_owned(),
        }
    }

    pub(super) fn variable_evidence(&self, who: CharacterId, index: u16) -> Evidence {
        let field = self.view().variable(who, index);
        let word = self.state.slots[self.state.characters[who].variables.at(index)].word;
        Evidence {
            name: self.view().variable_name(who, field),
            value: self.word_title(word, field.ty),
            changed: self.last_change(Subject::Variable(who, index)),
        }
    }

    pub(super) fn field_evidence(&self, fact: ObjectId, index: u16) -> Evidence {
        let class = &self.program.classes[self.state.objects[fact].class];
        let field = &class.fields[usize::from(index)];
        let subjects = [Subject::Field(fact, index), Subject::Listing(fact)];
        Evidence {
            name: format!("{}.{}", class.written_name(), field.name),
            value: self.word_title(self.view().stored_field(fact.into(), index), field.ty),
            changed: newest(subjects.into_iter().filter_map(|it| self.last_change(it))),
        }
    }

    pub(super) fn fact_evidence(&self, fact: Ref, memory: ObjectId) -> Evidence {
        let changed = fact.object().and_then(|object| {
            let count = self.program.classes[self.state.objects[object].class].fields.len();
            let fields = (0..count as u16).map(|index| Subject::Field(object, index));
            newest(fields.chain([Subject::Listing(object)]).filter_map(|it| self.last_change(it)))
        });
        Evidence { name: self.memory_title(memory), value: self.reference_title(fact), changed }
    }

    /// The tick that a variable of the compiler's stands for, if that is a deadline.
    pub(super) fn deadline_read(&self, read: Read) -> Option<u64> {
        let (field, slot) = match read {
            Read::Variable(who, index) => {
                (self.view().variable(who, index), self.state.characters[who].variables.at(index))
            }
            Read::Local(frame, index) => {
                let behavior = self.view().behavior_of(self.context.node?);
                (self.program.frame(behavior).get(usize::from(index))?, frame.at(index))
            }
            _ => return None,
        };
        (field.is_hidden() && field.ty == Type::Long)
            .then(|| self.tick_at(self.state.slots[slot].word))
    }

    /// When the first `timeout` around a step runs out.
    pub(crate) fn timeout_around(&self, step: NodeId) -> Option<u64> {
        let deadlines = self.view().timeouts_around(step).filter_map(|block| {
            let node = &self.state.nodes[block];
            let &index = self.program.behaviors[node.behavior()].own_variables.first()?;
            Some(self.tick_at(self.state.slots[node.frame.at(index)].word))
        });
        deadlines.min()
    }

    fn tick_at(&self, ms: u64) -> u64 {
        u64::try_from(ms as i64).unwrap_or(0).div_ceil(self.state.settings.tick_ms.get().into())
    }

    pub(super) fn read_evidence(&self, read: Read) -> Option<Evidence> {
        Some(match read {
            Read::Variable(who, index) => self.variable_evidence(who, index),
            Read::Field(fact, index) => self.field_evidence(fact, index),
            Read::Local(frame, index) => {
                let behavior = self.view().behavior_of(self.context.node?);
                let variable = self.program.frame(behavior).get(usize::from(index))?;
                let value = self.word_title(self.state.slots[frame.at(index)].word, variable.ty);
                Evidence { name: variable.name.clone(), value, changed: None }
            }
            Read::Contents(object)
                if matches!(self.state.objects[object].body, Body::Memory(_) | Body::Record(_)) =>
            {
                return None;
            }
            Read::Contents(object) => Evidence {
                name: format!("the {}", self.view().class_name(object.into())),
                value: self.reference_title(object.into()),
                changed: self.last_change(Subject::Contents(object)),
            },
            Read::Tick(_) if self.analysis.reads_clock => Evidence {
                name: "the time".to_owned(),
                value: format!("{} ms", self.state.now_ms()),
                changed: None,
            },
            Read::Tick(_)
            | Read::Node(_)
            | Read::Facts { .. }
            | Read::Sifted { .. }
            | Read::Names => return None,
        })
    }
}
