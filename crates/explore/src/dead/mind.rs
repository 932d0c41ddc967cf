//! The appraisals and emotions that no run has had.

use std::collections::BTreeMap;

use enabl::{
    Program,
    program::{
        BehaviorId, ClassId, ConditionId, Constant, EntityId, FieldAction, Op, Operand, Purpose,
        Span, short_name,
    },
};

use super::{blocker, finding};
use crate::{Finding, Kind, Origin, Usage};

pub(super) fn activation(program: &Program, goal: BehaviorId) -> Option<ConditionId> {
    let mind = program.entities[program.behaviors[goal].entity].mind.as_ref()?;
    Some(mind.aims.iter().find(|it| it.behavior == goal)?.activation.as_ref()?.condition)
}

/// How a sentence goes on that says that one of a mind's behaviors is never chosen.
pub(super) fn neglect(program: &Program, behavior: BehaviorId) -> Option<&'static str> {
    match program.behaviors[behavior].purpose {
        Purpose::Aim => Some(", as it is never the worthiest goal with a plan"),
        Purpose::Action => Some(", as no plan that is followed gets to it"),
        Purpose::Tendency => Some(", as no emotion meets its terms"),
        _ => None,
    }
}

pub(super) fn appraisals(
    origin: &Origin,
    usage: &Usage,
    is_judged: impl Fn(EntityId) -> bool,
) -> impl Iterator<Item = (String, Finding)> {
    let (edition, mut copies) = (origin.edition(), BTreeMap::<Span, Vec<_>>::new());
    for (id, entity) in edition.program.entities.iter() {
        for it in
            entity.mind.iter().flat_map(|it| &it.appraisals).filter(|it| edition.owns(it.span))
        {
            copies.entry(it.span).or_default().push((id, it.rule));
        }
    }
    copies.retain(|_, all| {
        all.iter().all(|&(entity, rule)| is_judged(entity) && usage.rule(rule) == 0)
    });
    copies.into_iter().map(move |(span, all)| {
        let rules = &edition.program.rules;
        let related = blocker(origin, usage, all.iter().map(|it| rules[it.1].condition));
        let name = short_name(&rules[all[0].1].name);
        (
            name.to_owned(),
            finding(
                Kind::NeverApplied,
                span,
                format!("no run applies the appraisal `{name}`"),
                related,
            ),
        )
    })
}

/// Only those that the project names. Few stories need all of a theory's.
pub(super) fn emotions(
    origin: &Origin,
    usage: &Usage,
    is_judged: impl Fn(EntityId) -> bool,
) -> impl Iterator<Item = (String, Finding)> {
    let (edition, program) = (origin.edition(), &origin.edition().program);
    let is_known = program.entities.iter().all(|(id, it)| it.mind.is_none() || is_judged(id));
    let mentions: Vec<_> = mentions(program).filter(|it| is_known && edition.owns(it.1)).collect();
    program.emotions().filter(|it| usage.emotion(it.0) == 0).filter_map(move |(emotion, name)| {
        let span = mentions.iter().filter(|it| it.0 == emotion).map(|it| it.1).min()?;
        Some((
            name.to_owned(),
            finding(Kind::NeverFelt, span, format!("no run has anyone feel `{name}`"), None),
        ))
    })
}

/// The enum constants in tendencies, patterns and code.
fn mentions(program: &Program) -> impl Iterator<Item = ((ClassId, u16), Span)> {
    let tendencies =
        program.entities.values().flat_map(|it| &it.mind).flat_map(|it| &it.tendencies);
    let tests =
        program.patterns.values().flat_map(|it| &it.tests).filter_map(|test| match test.action {
            FieldAction::Compare {
                operand: Operand::Constant(Constant::Enum(class, ordinal)),
                ..
            } => Some(((class, ordinal), test.span)),
            _ => None,
        });
    let ops = program.code.values().flat_map(|it| it.ops.iter().zip(&it.spans));
    let in_code = ops.filter_map(|(op, &span)| match *op {
        Op::Enum { class, ordinal, .. } => Some(((class, ordinal), span)),
        _ => None,
    });
    tendencies
        .map(|it| (it.emotion, program.behaviors[it.behavior].span))
        .chain(tests)
        .chain(in_code)
}
