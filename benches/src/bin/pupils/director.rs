//! A hidden character, and the rehearsals in which it directs a pupil.

use std::{collections::BTreeMap, fmt::Write};

use enabl_lab::acting::{Deed, Quality};
use enabl_rehearsal::Situation;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64;

pub(crate) const PROGRAM: &str = "use std.acting; use std.mind;
    behaving_entity Pupil { }
    behaving_entity Visitor { }
    scene shop { cast Sam = Pupil(); cast V0 = Visitor(); cast V1 = Visitor(); cast V2 = Visitor(); }";

pub(crate) const VISITS_A_REHEARSAL: usize = 3;

#[derive(Clone, Copy)]
enum Range {
    Truth,
    Colour,
    Number(u32, u32),
}

/// Each with whether it is the item's, and not the visitor's.
const PROPERTIES: [(&str, Range, bool); 8] = [
    ("tall", Range::Truth, false),
    ("local", Range::Truth, false),
    ("polite", Range::Truth, false),
    ("wet", Range::Truth, false),
    ("coat", Range::Colour, false),
    ("age", Range::Number(10, 80), false),
    ("rare", Range::Truth, true),
    ("price", Range::Number(1, 21), true),
];

/// A visitor and the item that it asks for: a value for each property.
pub(crate) type Visit = Vec<Quality>;

/// That a property has a value, or for a number at least that; or the opposite.
struct Condition {
    property: usize,
    value: Quality,
    is_wanted: bool,
}

/// It serves those who meet all its conditions.
pub(crate) struct Director {
    conditions: Vec<Condition>,
    dice: Pcg64,
    /// The properties of the conditions that it has given as reasons.
    told: Vec<usize>,
}

fn below(dice: &mut Pcg64, count: u32) -> u32 {
    dice.next_u32() % count
}

fn draw(dice: &mut Pcg64, range: Range) -> Quality {
    match range {
        Range::Truth => Quality::Truth(below(dice, 2) == 0),
        Range::Colour => {
            Quality::Text(["red", "green", "blue"][below(dice, 3) as usize].to_owned())
        }
        Range::Number(low, high) => Quality::Number((low + below(dice, high - low)).into()),
    }
}

fn subject(property: usize, number: usize) -> String {
    format!("{}{number}", if PROPERTIES[property].2 { "item" } else { "V" })
}

impl Condition {
    fn holds(&self, visit: &Visit) -> bool {
        let own = &visit[self.property];
        self.is_wanted
            == if self.value.number().is_some() {
                own.number() >= self.value.number()
            } else {
                *own == self.value
            }
    }

    /// What is so when it does not hold.
    fn breach(&self, number: usize) -> String {
        let has = format!("{} has {}", subject(self.property, number), PROPERTIES[self.property].0);
        match (&self.value, self.is_wanted) {
            (Quality::Number(bound), true) => format!("{has} below {bound}"),
            (Quality::Number(bound), false) => format!("{has} at least {bound}"),
            (value, true) => format!("not {has} = {value}"),
            (value, false) => format!("{has} = {value}"),
        }
    }
}

impl Director {
    /// Of one, two or three conditions in turn. A bound lies in the middle three fifths of its range.
    pub(crate) fn new(number: usize) -> Self {
        let (mut dice, mut free) =
            (Pcg64::seed_from_u64(number as u64), Vec::from_iter(0..PROPERTIES.len()));
        let condition = |_| {
            let property = free.remove(below(&mut dice, free.len() as u32) as usize);
            let value = match PROPERTIES[property].1 {
                Range::Number(low, high) => {
                    draw(&mut dice, Range::Number(low + (high - low) / 5, high - (high - low) / 5))
                }
                Range::Truth => Quality::Truth(true),
                range => draw(&mut dice, range),
            };
            Condition { property, value, is_wanted: below(&mut dice, 2) == 0 }
        };
        Self { conditions: (0..=number % 3).map(condition).collect(), dice, told: Vec::new() }
    }

    pub(crate) fn serves(&self, visit: &Visit) -> bool {
        self.conditions.iter().all(|it| it.holds(visit))
    }

    /// As likely one that it serves as one that it does not, so that no constant answer does well.
    pub(crate) fn visit(&mut self) -> Visit {
        let is_served = below(&mut self.dice, 2) == 0;
        loop {
            let visit = Vec::from_iter(PROPERTIES.map(|it| draw(&mut self.dice, it.1)));
            if self.serves(&visit) == is_served {
                return visit;
            }
        }
    }

    /// With reasons, each refusal names one condition that is not met: a new one, if there is any.
    pub(crate) fn direct(&mut self, visits: &[Visit], gives_reasons: bool) -> String {
        rehearsal(visits, |number, visit| {
            let unmet = self.conditions.iter().filter(|it| !it.holds(visit));
            let Some(reason) = unmet.min_by_key(|it| self.told.contains(&it.property)) else {
                return order(number, true);
            };
            self.told.push(reason.property);
            order(number, false)
                + &if gives_reasons {
                    format!(" because {}", reason.breach(number))
                } else {
                    String::new()
                }
        })
    }
}

pub(crate) fn order(number: usize, serves: bool) -> String {
    if serves { format!("order give(V{number}, item{number})") } else { "order nothing".to_owned() }
}

pub(crate) fn rehearsal(
    visits: &[Visit],
    mut direction: impl FnMut(usize, &Visit) -> String,
) -> String {
    let mut text = "set acting.isRehearsal = true\n".to_owned();
    for (number, visit) in visits.iter().enumerate() {
        for (property, value) in visit.iter().enumerate() {
            _ = writeln!(
                text,
                "at 0 {} has {} = {value}",
                subject(property, number),
                PROPERTIES[property].0
            );
        }
        let tick = 2 + 24 * number;
        _ = writeln!(text, "at {tick} V{number} perform ask(Sam, item{number})");
        _ = writeln!(text, "at {} Sam {}", tick + 12, direction(number, visit));
    }
    text
}

pub(crate) fn visit_of(properties: &[(String, Quality)]) -> Option<Visit> {
    PROPERTIES
        .iter()
        .map(|(name, ..)| Some(properties.iter().find(|it| it.0 == *name)?.1.clone()))
        .collect()
}

/// The moment after a visitor has asked, and the deed of serving it.
pub(crate) fn moment(visit: &Visit) -> Option<(Situation, Deed)> {
    let mut properties = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (property, value) in visit.iter().enumerate() {
        properties
            .entry(subject(property, 0))
            .or_default()
            .insert(PROPERTIES[property].0.to_owned(), value.clone());
    }
    let deed =
        |doer, act, target: &str| Deed::new(doer, act, [target.to_owned(), "item0".to_owned()]);
    let cast = vec!["Sam".to_owned(), "V0".to_owned()];
    Some((
        Situation {
            cast,
            properties,
            deeds: vec![deed("V0", "ask", "Sam")?],
            ..Situation::default()
        },
        deed("Sam", "give", "V0")?,
    ))
}
