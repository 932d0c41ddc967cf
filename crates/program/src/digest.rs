//! The hashes that tie a recording to what its program means, and its keyframes to its lines.

use xxhash_rust::xxh3::xxh3_64;

use crate::{Definitions, FORMAT, Mind, Span, StepKind, Table};

/// Adds a line of a recording to the hash of those before it, which starts at 0.
#[inline]
pub fn chain_line(chain: u64, line: &str) -> u64 {
    chain.rotate_left(5).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ xxh3_64(line.as_bytes())
}

/// It leaves out where things are written.
pub(crate) fn digest(definitions: &Definitions) -> u64 {
    let mut bare = Definitions { files: Table::default(), ..definitions.clone() };
    spans(&mut bare).for_each(|span| *span = Span::default());
    xxh3_64(&FORMAT.seal(&bare))
}

fn spans(program: &mut Definitions) -> impl Iterator<Item = &mut Span> {
    let conditions = program.conditions.values_mut().flat_map(|condition| {
        condition.clauses.iter_mut().map(|it| &mut it.span).chain([&mut condition.span])
    });
    let effects = (program.rules.values_mut().flat_map(|it| &mut it.effects))
        .chain(program.stand_ins.values_mut().flat_map(|it| &mut it.effects));
    conditions
        .chain(effects.map(|it| &mut it.span))
        .chain(program.code.values_mut().flat_map(|it| &mut it.spans))
        .chain(program.patterns.values_mut().flat_map(|it| &mut it.tests).map(|it| &mut it.span))
        .chain(program.behaviors.values_mut().flat_map(|behavior| {
            behavior.preferences.iter_mut().map(|it| &mut it.span).chain([&mut behavior.span])
        }))
        .chain(
            program
                .steps
                .values_mut()
                .flat_map(|step| volition_spans(&mut step.kind).chain([&mut step.span])),
        )
        .chain(
            program
                .entities
                .values_mut()
                .filter_map(|it| it.mind.as_deref_mut())
                .flat_map(mind_spans),
        )
        .chain(program.lines.values_mut().map(|it| &mut it.span))
        .chain(program.cues.values_mut().map(|it| &mut it.span))
        .chain(program.invariants.values_mut().map(|it| &mut it.span))
}

fn volition_spans(step: &mut StepKind) -> impl Iterator<Item = &mut Span> {
    let nominations = match step {
        StepKind::Deliberate(volition) => volition.nominations.as_mut_slice(),
        _ => &mut [],
    };
    nominations.iter_mut().flat_map(|nomination| {
        nomination.influences.iter_mut().map(|it| &mut it.span).chain([&mut nomination.span])
    })
}

fn mind_spans(mind: &mut Mind) -> impl Iterator<Item = &mut Span> {
    let effects =
        mind.actions.iter_mut().flat_map(|it| &mut it.outcomes).flat_map(|it| &mut it.effects);
    (effects.map(|it| &mut it.span))
        .chain(mind.appraisals.iter_mut().map(|it| &mut it.span))
        .chain(mind.interests.iter_mut().map(|it| &mut it.span))
}
