//! Questions about references that need the program as well as the state.

use std::sync::Arc;

use enabl_program::{
    BehaviorId, BehaviorKind, Builtin, ClassId, ClassKind, Field, Program, Purpose, Span, StepKind,
    TextId, Type, hash_text,
};

use super::{Body, CharacterId, Flags, Key, NodeId, Ref, State, Target};

/// A read-only look at a world. It subscribes to nothing.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) program: &'a Program,
    pub(crate) state: &'a State,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub(crate) fn class_of(self, reference: Ref) -> Option<ClassId> {
        match reference.object() {
            Some(object) => Some(self.state.objects[object].class),
            None => self.class_of_any(reference),
        }
    }

    fn class_of_any(self, reference: Ref) -> Option<ClassId> {
        Some(match reference.target() {
            Target::Null => return None,
            Target::Object(object) => self.state.objects[object].class,
            Target::Node(node) => self.node_class(node).id(),
            Target::Text(_) => Builtin::String.id(),
            Target::Character(who) => {
                self.program.entities[self.state.characters[who].entity].class
            }
            Target::Enum(class, _) | Target::Host(class, _) => class,
            Target::Small(ty, _) => Builtin::boxing(ty)?.id(),
        })
    }

    #[inline(always)]
    pub(crate) fn is_instance(self, reference: Ref, class: ClassId) -> bool {
        self.class_of(reference).is_some_and(|own| self.descends(own, class))
    }

    /// As [`is_subclass`](enabl_program::Definitions::is_subclass), but quicker to say no.
    #[inline(always)]
    pub(crate) fn descends(self, class: ClassId, ancestor: ClassId) -> bool {
        class == ancestor
            || (self.program.analysis().is_extended[ancestor]
                && self.program.is_subclass(class, ancestor))
    }

    pub(crate) fn class_name(self, reference: Ref) -> &'a str {
        self.class_of(reference).map_or("null", |class| self.program.classes[class].written_name())
    }

    /// The name of an enum's constant, if the program has it.
    pub(crate) fn constant_name(self, class: ClassId, ordinal: u16) -> Option<&'a str> {
        let ClassKind::Enum(names) = &self.program.classes.get(class)?.kind else { return None };
        names.get(usize::from(ordinal)).map(String::as_str)
    }

    pub(crate) fn node_class(self, node: NodeId) -> Builtin {
        let node = &self.state.nodes[node];
        if node.is(Flags::BEHAVIOR) {
            return match self.program.behaviors[node.behavior()].kind {
                BehaviorKind::Sequential => Builtin::SequentialBehavior,
                BehaviorKind::Parallel => Builtin::ParallelBehavior,
                BehaviorKind::Collection => Builtin::CollectionBehavior,
            };
        }
        match self.program.steps[node.step()].kind {
            StepKind::Act { .. } => Builtin::PrimitiveStep,
            StepKind::Mental(_) | StepKind::RunRules { .. } | StepKind::Deliberate(_) => {
                Builtin::MentalStep
            }
            StepKind::Wait => Builtin::WaitStep,
            StepKind::Succeed => Builtin::SucceedStep,
            StepKind::Fail => Builtin::FailStep,
            StepKind::If { .. } => Builtin::ConditionalStep,
            StepKind::Goal { .. }
            | StepKind::Spawn { .. }
            | StepKind::Given(_)
            | StepKind::Block(_)
            | StepKind::Choose { .. }
            | StepKind::Instead { .. }
            | StepKind::Perform { .. }
            | StepKind::ExecuteParallel { .. } => Builtin::GoalStep,
        }
    }

    /// The behavior that a node is, or is a step of.
    pub(crate) fn behavior_of(self, node: NodeId) -> BehaviorId {
        match &self.state.nodes[node] {
            node if node.is(Flags::BEHAVIOR) => node.behavior(),
            node => self.program.steps[node.step()].behavior,
        }
    }

    pub(crate) fn variable(self, who: CharacterId, index: u16) -> &'a Field {
        &self.program.entities[self.state.characters[who].entity].variables[usize::from(index)]
            .field
    }

    /// `Character.name`, or for the world's just `name`.
    pub(crate) fn variable_name(self, who: CharacterId, variable: &Field) -> String {
        match who {
            CharacterId::WORLD => variable.name.clone(),
            _ => format!("{}.{}", self.state.characters[who].name, variable.name),
        }
    }

    /// What a behavior was made from, or the one that lists a step.
    pub(crate) fn purpose(self, node: NodeId) -> &'a Purpose {
        &self.program.behaviors[self.behavior_of(node)].purpose
    }

    /// Whether it is a behavior with variables of its own, and no mere carrier of wrap-ons.
    pub(crate) fn is_named_behavior(self, id: NodeId) -> bool {
        let node = &self.state.nodes[id];
        node.is(Flags::BEHAVIOR)
            && self.program.behaviors[node.behavior()].frame_owner.is_none()
            && self.purpose(id) != &Purpose::Wrapping
    }

    /// Where a step or behavior is written.
    pub(crate) fn span_of(self, node: NodeId) -> Span {
        match &self.state.nodes[node] {
            node if node.is(Flags::BEHAVIOR) => self.program.behaviors[node.behavior()].span,
            node => self.program.steps[node.step()].span,
        }
    }

    /// The signature of a behavior or goal, or the name of an act.
    pub(crate) fn signature(self, node: NodeId) -> Option<TextId> {
        let (program, node) = (self.program, &self.state.nodes[node]);
        if node.is(Flags::BEHAVIOR) {
            return Some(program.behaviors[node.behavior()].signature);
        }
        match program.steps[node.step()].kind {
            StepKind::Act { act, .. } => Some(program.acts[act].name),
            StepKind::Block(body)
            | StepKind::If { then: body, .. }
            | StepKind::Choose { options: body, .. }
            | StepKind::ExecuteParallel { body, .. } => Some(program.behaviors[body].signature),
            StepKind::Perform { ref parts, .. } => {
                parts.first().map(|&part| program.goals[part].signature)
            }
            ref kind => kind.goal().map(|goal| program.goals[goal].signature),
        }
    }

    #[inline]
    pub(crate) fn body(self, reference: Ref) -> Option<&'a Body> {
        reference.object().map(|object| &self.state.objects[object].body)
    }

    /// The contents of a string.
    #[inline]
    pub(crate) fn text(self, reference: Ref) -> Option<&'a str> {
        match (reference.constant_text(), self.body(reference)) {
            (Some(text), _) => Some(&self.program.texts[text]),
            (_, Some(Body::Text(text))) => Some(text),
            _ => None,
        }
    }

    pub(crate) fn shared_text(self, reference: Ref) -> Option<Arc<str>> {
        match (reference.constant_text(), self.body(reference)) {
            (Some(text), _) => Some(&self.program.analysis().shared_texts[text].0),
            (_, Some(Body::Text(text))) => Some(text),
            _ => None,
        }
        .cloned()
    }

    /// The type and word inside a box.
    #[inline]
    pub(crate) fn unboxed(self, reference: Ref) -> Option<(Type, u64)> {
        match (reference.target(), self.body(reference)) {
            (Target::Small(ty, word), _) | (_, Some(&Body::Wide(ty, word))) => Some((ty, word)),
            _ => None,
        }
    }

    pub(crate) fn key(self, reference: Ref) -> Key {
        match self.body(reference) {
            Some(&Body::Wide(ty, word)) => Key::Wide(ty, word),
            _ => self.shared_text(reference).map_or(Key::Identity(reference), Key::Text),
        }
    }

    #[inline(never)]
    pub(crate) fn have_same_key(self, a: Ref, b: Ref) -> bool {
        self.key(a) == self.key(b)
    }

    /// Equality in a pattern: strings and boxes by content, numbers of any type by value.
    #[inline(always)]
    pub(crate) fn matches(self, a: Ref, b: Ref) -> bool {
        a == b || (a.may_have_content() && b.may_have_content() && self.have_equal_content(a, b))
    }

    #[inline(always)]
    fn have_equal_content(self, a: Ref, b: Ref) -> bool {
        b.constant_text().map_or_else(|| self.compare_content(a, b), |it| self.reads(a, it))
    }

    /// Whether it is a string with the contents of a constant.
    #[inline(always)]
    pub(crate) fn reads(self, reference: Ref, text: TextId) -> bool {
        let hash = |text| self.program.analysis().shared_texts[text].1;
        match reference.constant_text() {
            Some(own) if own == text => true,
            Some(own) if hash(own) != hash(text) => false,
            _ => self.compare_content(reference, text.into()),
        }
    }

    fn compare_content(self, a: Ref, b: Ref) -> bool {
        if let (Some(a), Some(b)) = (self.text(a), self.text(b)) {
            return a == b;
        }
        match (self.number(a), self.number(b)) {
            (Some(Number::Integer(a)), Some(Number::Integer(b))) => a == b,
            (Some(a), Some(b)) => a.real() == b.real(),
            _ => false,
        }
    }

    /// A hash that agrees with [`matches`](Self::matches), and that saving does not change.
    #[inline(always)]
    pub(crate) fn stable_hash(self, reference: Ref) -> u64 {
        match reference.constant_text() {
            Some(text) => self.program.analysis().shared_texts[text].1,
            None if reference.may_have_content() || reference.node().is_some() => {
                self.hash_of_any(reference)
            }
            None => reference.0,
        }
    }

    fn hash_of_any(self, reference: Ref) -> u64 {
        if let Some(text) = self.text(reference) {
            return hash_text(text);
        }
        if let Some(number) = self.number(reference) {
            // Adding zero turns -0.0 into 0.0, which it equals.
            return (number.real() + 0.0).to_bits();
        }
        match reference.target() {
            Target::Object(it) => {
                self.state.objects[it].record().map_or(0, |it| it.identity.into())
            }
            Target::Node(node) => self.state.nodes[node].serial.into(),
            _ => reference.0,
        }
    }

    pub(crate) fn number(self, reference: Ref) -> Option<Number> {
        match self.unboxed(reference)? {
            (Type::Boolean | Type::Char, _) => None,
            (Type::Float | Type::Double, word) => Some(Number::Real(f64::from_bits(word))),
            (_, word) => Some(Number::Integer(word as i64)),
        }
    }
}

/// The value of a boxed number.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Number {
    Integer(i64),
    Real(f64),
}

impl Number {
    pub(crate) fn real(self) -> f64 {
        match self {
            Self::Integer(integer) => integer as f64,
            Self::Real(real) => real,
        }
    }
}
