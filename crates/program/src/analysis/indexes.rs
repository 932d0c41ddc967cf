//! Plans each pattern's search: its hash index, and the tests that need no interpreter.

use rustc_hash::FxHashMap;

use crate::{
    ClassId, Constant, Definitions, Domain, FieldAction, FieldRef, FieldTest, IndexId, NodeField,
    Operand, Pattern, PatternId, Place, Reg, Relation, Table, TextId, Type,
};

/// Groups the WMEs of a class by the values of some fields. With no fields it lists them all.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Index {
    /// The class, subclasses included.
    pub class: ClassId,
    /// The key's fields, and whether each is a reference.
    pub fields: Vec<(FieldRef, bool)>,
}

/// How a pattern finds its candidates. All its tests still run on each of them, so an index only
/// skips WMEs that could not have matched.
#[derive(Debug, Clone)]
pub struct MatchPlan {
    /// The index.
    pub index: IndexId,
    /// The value of each of the index's fields.
    pub key: Vec<Operand>,
    /// The [`field_bit`]s of all that the pattern reads.
    pub reads: u32,
    /// The pattern's first tests, for as long as they are this simple.
    pub checks: Vec<Check>,
    /// The variables that those read, apart from the key's. A search depends on them from the start.
    pub variables: Vec<Place>,
    /// Absent if every WME with the key may match.
    pub sieve: Option<Sieve>,
}

/// Tells the changes to a WME that cannot matter to a waiting pattern.
#[derive(Debug, Clone)]
pub struct Sieve {
    /// Those of the plan's checks that depend on no other clause, and that the key does not settle.
    pub checks: Vec<Check>,
    /// The [`field_bit`]s of what the pattern's other tests read.
    pub other_reads: u32,
    /// Whether a check reads `self`, or a variable other than the world's.
    pub is_personal: bool,
}

impl Sieve {
    fn of(pattern: &Pattern, checks: &[Check], index: &Index) -> Option<Self> {
        let mut sieve = Self { checks: Vec::new(), other_reads: 0, is_personal: false };
        for (at, test) in pattern.tests.iter().enumerate() {
            let is_keyed = index.fields.iter().any(|it| it.0 == test.field);
            match checks.get(at).filter(|it| it.stands_alone() && !is_keyed) {
                Some(&check) => sieve.checks.push(check),
                None => sieve.other_reads |= field_bit(test.field),
            }
        }
        sieve.is_personal = sieve
            .checks
            .iter()
            .filter_map(Check::operand)
            .any(|it| !matches!(it, Operand::Constant(_) | Operand::Place(Place::Global(_))));
        (!sieve.checks.is_empty()).then_some(sieve)
    }
}

/// A test of a stored field that runs no code.
#[derive(Debug, Clone, Copy)]
pub enum Check {
    /// The integer is at most `span` above `least`, counting round.
    Within {
        /// The field's position in the WME.
        field: u16,
        /// The first value that passes, as a stored word.
        least: u64,
        /// How many more values pass after it.
        span: u64,
    },
    /// The integer equals the one in a register.
    Equals {
        /// The field's position in the WME.
        field: u16,
        /// Holds the value that the field must have.
        register: Reg,
    },
    /// The value goes into a register.
    Bind {
        /// The field's position in the WME.
        field: u16,
        /// Receives the field's value.
        register: Reg,
    },
    /// The integer stands in a relation to an operand.
    Relates {
        /// The field's position in the WME.
        field: u16,
        /// With the field on its left.
        relation: Relation,
        /// A register or a variable.
        operand: Operand,
    },
    /// The reference is a string that reads as a constant does, or is not.
    Reads {
        /// The field's position in the WME.
        field: u16,
        /// Which of the two passes.
        is_equal: bool,
        /// The constant.
        text: TextId,
    },
    /// The reference equals an operand, or does not.
    Refers {
        /// The field's position in the WME.
        field: u16,
        /// Which of the two passes.
        is_equal: bool,
        /// Neither code nor a character's name.
        operand: Operand,
    },
}

impl Check {
    fn of(test: &FieldTest) -> Option<Self> {
        let FieldRef::Stored(field) = test.field else { return None };
        let (relation, operand) = match test.action {
            FieldAction::Bind(register) => return Some(Self::Bind { field, register }),
            FieldAction::Compare { relation, domain: Domain::Integer, promote: None, operand } => {
                (relation, operand)
            }
            FieldAction::Compare {
                relation,
                domain: Domain::Reference,
                promote: None,
                operand,
            } => {
                let is_equal = relation == Relation::Eq;
                return match operand {
                    Operand::Code(_) | Operand::NamedCharacter(_) => None,
                    Operand::Constant(Constant::Text(text)) => {
                        Some(Self::Reads { field, is_equal, text })
                    }
                    _ => Some(Self::Refers { field, is_equal, operand }),
                };
            }
            FieldAction::Compare { .. } => return None,
        };
        let number = match (relation, operand) {
            (Relation::Eq, Operand::Register(register)) => {
                return Some(Self::Equals { field, register });
            }
            (_, Operand::Constant(Constant::Word(word))) => word as i64,
            (_, Operand::Register(_) | Operand::Place(_)) => {
                return Some(Self::Relates { field, relation, operand });
            }
            _ => return None,
        };
        let (least, greatest) = match relation {
            Relation::Eq => (number, number),
            Relation::Ne => (number.wrapping_add(1), number.wrapping_sub(1)),
            Relation::Lt => (i64::MIN, number.checked_sub(1)?),
            Relation::Le => (i64::MIN, number),
            Relation::Gt => (number.checked_add(1)?, i64::MAX),
            Relation::Ge => (number, i64::MAX),
        };
        Some(Self::Within { field, least: least as u64, span: greatest.wrapping_sub(least) as u64 })
    }

    fn operand(&self) -> Option<Operand> {
        match *self {
            Self::Relates { operand, .. } | Self::Refers { operand, .. } => Some(operand),
            Self::Equals { register, .. } | Self::Bind { register, .. } => {
                Some(Operand::Register(register))
            }
            Self::Within { .. } | Self::Reads { .. } => None,
        }
    }

    fn stands_alone(&self) -> bool {
        !matches!(self.operand(), Some(Operand::Register(_)))
    }

    fn variable(&self) -> Option<Place> {
        if let Some(Operand::Place(place)) = self.operand() { Some(place) } else { None }
    }
}

/// A field's bit in a set of fields. Several may share one, which only costs a needless test.
#[inline]
pub fn field_bit(field: FieldRef) -> u32 {
    match field {
        FieldRef::Stored(position) => 1 << (position % 31),
        FieldRef::Node(field) => 1 << (field as u32 % 31),
        FieldRef::Property(_) | FieldRef::Computed(_) => 1 << 31,
    }
}

/// What stands for a string in an index's key. Saves hold such keys.
#[inline]
pub fn hash_text(text: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(text.as_bytes())
}

pub(super) fn plan(
    program: &Definitions,
    indexes: &mut Table<IndexId, Index>,
) -> Table<PatternId, MatchPlan> {
    let mut known = FxHashMap::from_iter(indexes.iter().map(|(id, it)| (it.clone(), id)));
    (program.patterns.values())
        .map(|pattern| {
            let (fields, key): (_, Vec<_>) = key_tests(program, pattern).into_iter().unzip();
            let index = *known
                .entry(Index { class: pattern.class, fields })
                .or_insert_with_key(|index| indexes.push(index.clone()));
            let reads = pattern.tests.iter().fold(0, |bits, test| bits | field_bit(test.field));
            let checks: Vec<_> = pattern.tests.iter().map_while(Check::of).collect();
            let is_in_key =
                |place| key.iter().any(|it| matches!(*it, Operand::Place(it) if it == place));
            let variables = checks.iter().filter_map(Check::variable).filter(|&it| !is_in_key(it));
            let sieve = Sieve::of(pattern, &checks, &indexes[index]);
            MatchPlan { index, reads, variables: variables.collect(), key, checks, sieve }
        })
        .collect()
}

/// The fields on which those who use each index may depend. The first few are the `listings` of
/// minds, which may depend on any.
pub(super) fn reads(
    indexes: &Table<IndexId, Index>,
    listings: usize,
    plans: &Table<PatternId, MatchPlan>,
) -> Table<IndexId, u32> {
    let least = |position| if position < listings { u32::MAX } else { 0 };
    let mut reads: Table<_, _> = (0..indexes.len()).map(least).collect();
    plans.values().for_each(|plan| reads[plan.index] |= plan.reads);
    reads
}

pub(super) fn filters(
    indexes: &Table<IndexId, Index>,
    plans: &Table<PatternId, MatchPlan>,
) -> Table<IndexId, Option<(u16, TextId)>> {
    let first_text = |plan: &MatchPlan| {
        indexes[plan.index].fields.iter().zip(&plan.key).find_map(|it| match it {
            (&(FieldRef::Stored(field), _), &Operand::Constant(Constant::Text(text))) => {
                Some((field, text))
            }
            _ => None,
        })
    };
    let mut filters: Table<_, _> = indexes.values().map(|_| None).collect();
    plans.values().for_each(|plan| filters[plan.index] = first_text(plan));
    for plan in plans.values() {
        filters[plan.index].take_if(|&mut it| Some(it) != first_text(plan));
    }
    filters
}

pub(super) fn by_class(
    program: &Definitions,
    indexes: &Table<IndexId, Index>,
) -> Table<ClassId, Vec<IndexId>> {
    let holding = |class| {
        let indexes = indexes.iter().filter(|(_, index)| program.is_subclass(class, index.class));
        indexes.map(|(id, _)| id).collect()
    };
    program.classes.iter().map(|(class, _)| holding(class)).collect()
}

/// The equality tests whose operands are known before any candidate is looked at.
fn key_tests(program: &Definitions, pattern: &Pattern) -> Vec<((FieldRef, bool), Operand)> {
    let mut bound = Vec::from_iter(pattern.bind);
    let mut tests = Vec::new();
    for test in &pattern.tests {
        match test.action {
            FieldAction::Bind(register) => bound.push(register),
            // Code may throw or have effects, so it must see every candidate that gets this far.
            FieldAction::Compare { operand: Operand::Code(_), .. } => break,
            FieldAction::Compare { operand: Operand::Register(it), .. } if bound.contains(&it) => {}
            FieldAction::Compare { relation: Relation::Eq, domain, promote: None, operand }
                if domain != Domain::Real && makes_a_key(program, pattern.class, test.field) =>
            {
                tests.push(((test.field, domain == Domain::Reference), operand));
            }
            FieldAction::Compare { .. } => {}
        }
    }
    tests
}

fn makes_a_key(program: &Definitions, class: ClassId, field: FieldRef) -> bool {
    match field {
        // An index on a boolean costs more to keep up than it saves.
        FieldRef::Stored(at) => program.classes[class].fields[usize::from(at)].ty != Type::Boolean,
        // Only these never change, so a node never moves within an index.
        FieldRef::Node(field) => matches!(field, NodeField::Signature | NodeField::Name),
        FieldRef::Property(_) | FieldRef::Computed(_) => false,
    }
}
