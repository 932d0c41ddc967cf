//! Common mistakes in a stack, each with the edit that mends it.

use serde::Serialize;
use ts_rs::TS;

use super::{
    card::{Card, CardCall, Formula},
    editing::CardEdit,
    menus::Menus,
    sheets::{CardAt, CardView},
};

/// Formulas are compared by their truth tables, so with more triggers than this no hint is given.
const MOST_ATOMS: usize = 12;

#[derive(Serialize, TS)]
pub(super) struct Hint {
    /// With an empty trail, the whole stack.
    at: CardAt,
    text: String,
    fix_label: String,
    fix: CardEdit,
}

/// Of the spatial and the tactical stack.
pub(super) fn hints(stacks: [&[CardView]; 2], needs_fallback: bool, menus: &Menus) -> Vec<Hint> {
    let mut hints = Vec::new();
    for (cards, is_tactical) in stacks.into_iter().zip([false, true]) {
        let at = CardAt { is_tactical, trail: Vec::new() };
        find_dead(cards, &at, menus, &mut hints);
        if needs_fallback
            && !cards.is_empty()
            && implies(&always(), &any(cards, &|_| true)) == Some(false)
        {
            let deed = Some(CardCall {
                name: menus.written("std.roaming", "stay"),
                arguments: Vec::new(),
            });
            hints.push(Hint {
                text: "When none of these layers applies, the character has nothing to do."
                    .to_owned(),
                fix_label: "Add a fallback".to_owned(),
                fix: CardEdit::Add {
                    at: at.child(cards.len()),
                    card: Card { deed, ..Card::default() },
                },
                at,
            });
        }
    }
    hints
}

fn find_dead(cards: &[CardView], stack: &CardAt, menus: &Menus, hints: &mut Vec<Hint>) {
    let is_relentless = |it: &Card| {
        it.policy.is_none()
            && it.every.is_none()
            && it.deed.as_ref().is_none_or(|it| menus.always_applies(it))
    };
    for (index, view) in cards.iter().enumerate().filter(|it| !it.1.card.is_off) {
        let (at, own) = (stack.child(index), trigger(&view.card));
        find_dead(&view.nested, &at, menus, hints);
        let loses_to =
            |above: &[CardView]| implies(&own, &any(above, &is_relentless)) == Some(true);
        if !loses_to(&cards[..index]) {
            continue;
        }
        let switch_off = ("Switch it off".to_owned(), CardEdit::Switch { at: at.clone() });
        let (text, (fix_label, fix)) =
            match (0..=index).find(|&it| loses_to(&cards[..it])).and_then(|it| it.checked_sub(1)) {
                None => (
                    "This can never act: its conditions rule each other out.".to_owned(),
                    switch_off,
                ),
                Some(winner) => {
                    // Between equals, moving would only pass the trouble on.
                    let is_narrower = implies(&trigger(&cards[winner].card), &own) == Some(false);
                    let rise = CardEdit::Move { from: at.clone(), to: stack.child(winner) };
                    let number = number(&stack.child(winner));
                    (
                        format!("This can never act: layer {number} always wins."),
                        if is_narrower {
                            (format!("Move it above layer {number}"), rise)
                        } else {
                            switch_off
                        },
                    )
                }
            };
        hints.push(Hint { at, text, fix_label, fix });
    }
}

fn number(at: &CardAt) -> String {
    Vec::from_iter(at.trail.iter().map(|it| (it + 1).to_string())).join(".")
}

fn always() -> Formula {
    Formula::All { parts: Vec::new() }
}

fn trigger(card: &Card) -> Formula {
    card.trigger.clone().unwrap_or_else(always)
}

/// Holds when one of the layers that count is triggered, down to the innermost.
fn any(cards: &[CardView], counts: &dyn Fn(&Card) -> bool) -> Formula {
    let triggered = |CardView { card, nested, .. }: &CardView| match card.deed {
        Some(_) => trigger(card),
        None => Formula::All { parts: vec![trigger(card), any(nested, counts)] },
    };
    Formula::Any {
        parts: cards
            .iter()
            .filter(|it| !it.card.is_off && counts(&it.card))
            .map(triggered)
            .collect(),
    }
}

fn implies(premise: &Formula, conclusion: &Formula) -> Option<bool> {
    let mut atoms = Vec::new();
    [premise, conclusion].into_iter().for_each(|it| gather(it, &mut atoms));
    let follows = |row| !holds(premise, &atoms, row) || holds(conclusion, &atoms, row);
    (atoms.len() <= MOST_ATOMS).then(|| (0..1 << atoms.len()).all(follows))
}

fn gather<'f>(formula: &'f Formula, atoms: &mut Vec<&'f Formula>) {
    match formula {
        Formula::All { parts } | Formula::Any { parts } => {
            parts.iter().for_each(|it| gather(it, atoms))
        }
        Formula::Not { part } => gather(part, atoms),
        atom if !atoms.contains(&atom) => atoms.push(atom),
        _ => {}
    }
}

/// The row has a bit for each atom.
fn holds(formula: &Formula, atoms: &[&Formula], row: u32) -> bool {
    match formula {
        Formula::All { parts } => parts.iter().all(|it| holds(it, atoms, row)),
        Formula::Any { parts } => parts.iter().any(|it| holds(it, atoms, row)),
        Formula::Not { part } => !holds(part, atoms, row),
        atom => atoms.iter().position(|&it| it == atom).is_some_and(|bit| row >> bit & 1 == 1),
    }
}
