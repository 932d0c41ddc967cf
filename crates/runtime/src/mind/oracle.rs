//! Answers the planner's questions from memory. The running step depends on all that it is asked.

use enabl_planner::{Question, Value};
use enabl_program::{
    Builtin, ClassKind, Column, Constant, FieldRef, Formula, Type, field_bit, real_word,
};

use super::{Psyche, odds::Lessons, thought::Things};
use crate::{fault::Run, machine::Machine, store::Ref};

/// How many characters are tried for a parameter that nothing binds.
const MOST_CHOICES: usize = 64;

/// What else an oracle may do besides reading.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Licence {
    Nothing,
    Sense,
    /// It also reports the faults of formulas, which are asked for the first time.
    Report,
}

pub(super) struct Oracle<'m, 'a> {
    machine: &'m mut Machine<'a>,
    psyche: Psyche<'a>,
    things: &'m mut Things,
    licence: Licence,
    lessons: Option<Lessons>,
}

impl<'a> Machine<'a> {
    pub(super) fn oracle<'m>(
        &'m mut self,
        psyche: Psyche<'a>,
        things: &'m mut Things,
        licence: Licence,
    ) -> Oracle<'m, 'a> {
        Oracle { machine: self, psyche, things, licence, lessons: None }
    }
}

impl enabl_planner::Oracle for Oracle<'_, '_> {
    fn constant(&self, id: u32) -> Value {
        match self.psyche.faculties.constants[id as usize] {
            Constant::Word(word) => word,
            Constant::Text(text) => Ref::from(text).0,
            Constant::Enum(class, ordinal) => Ref::constant(class, ordinal).0,
        }
    }

    fn answer(&mut self, question: &Question) -> Vec<Value> {
        let answer = match *question {
            Question::Facts(kind) => self.facts(kind),
            Question::Formula(id, ref inputs) => self.formula(id, inputs).map(|it| vec![it]),
            Question::Chances(action, ref arguments) => Ok(self.chances(action, arguments)),
            Question::Choices(action, parameter) => Ok(self.choices(action, parameter)),
        };
        self.tolerate(answer)
    }
}

impl Oracle<'_, '_> {
    fn tolerate<T: Default>(&mut self, result: Run<T>) -> T {
        match self.licence {
            Licence::Report => self.machine.or_report(result).unwrap_or_default(),
            _ => result.unwrap_or_default(),
        }
    }

    fn facts(&mut self, kind: u32) -> Run<Vec<Value>> {
        let (machine, kind) = (&mut *self.machine, &self.psyche.faculties.kinds[kind as usize]);
        if self.licence != Licence::Nothing {
            machine.sense_class(kind.class);
        }
        let memory =
            machine.with_registers(|it, registers| it.resolve_memory(kind.memory, registers))?;
        let read = kind.columns.iter().fold(0, |read, it| match *it {
            Column::Field(field) => read | field_bit(FieldRef::Stored(field)),
            Column::Itself | Column::Blank => read,
        });
        let facts = memory.map(|it| machine.listed(it, kind.class, read)).transpose()?;
        let (view, fields) = (machine.view(), &machine.program.classes[kind.class].fields);
        let cells =
            facts.iter().flatten().flat_map(|&fact| kind.columns.iter().map(move |&it| (fact, it)));
        let cell = |(fact, column): (Ref, Column)| match column {
            Column::Itself => self.things.value(view, fact.0, true),
            Column::Field(it) => {
                let is_reference = matches!(fields[usize::from(it)].ty, Type::Ref(_));
                self.things.value(view, view.stored_field(fact, it), is_reference)
            }
            Column::Blank => 0,
        };
        Ok(cells.map(cell).collect())
    }

    fn formula(&mut self, id: u32, inputs: &[Value]) -> Run<Value> {
        let (word, is_reference) = match self.psyche.faculties.formulas[id as usize] {
            Formula::Operand { operand, registers: ref homes, is_reference } => {
                let word = self.machine.with_registers(|machine, registers| {
                    homes
                        .iter()
                        .zip(inputs)
                        .for_each(|(&home, &it)| registers[home] = self.things.word(it));
                    machine.operand(operand, registers)
                });
                (word?, is_reference)
            }
            Formula::Initial { class, field } => {
                // A fact that is made only to be looked at must not use up an identity.
                let who = self.machine.context.who;
                let count = self.machine.state.characters[who].counters.records;
                let fact = self.machine.new_fact(class);
                self.machine.state.characters[who].counters.records = count;
                let ty = self.machine.program.classes[class].fields[usize::from(field)].ty;
                (self.machine.view().stored_field(fact?, field), matches!(ty, Type::Ref(_)))
            }
        };
        Ok(self.things.value(self.machine.view(), word, is_reference))
    }

    fn chances(&mut self, position: u32, arguments: &[Value]) -> Vec<Value> {
        let (action, arguments) =
            (&self.psyche.mind.actions[position as usize], self.things.words(arguments));
        let lessons = self.lessons.take().map_or_else(|| self.machine.lessons(self.psyche), Ok);
        let lessons = self.tolerate(lessons);
        let parts = [None].into_iter().chain((0..action.outcomes.len()).map(Some));
        let chance = |outcome| {
            let chance = self.machine.odds(&lessons, (action, outcome), &arguments);
            real_word(self.tolerate(chance))
        };
        let chances = parts.map(chance).collect();
        self.lessons = Some(lessons);
        chances
    }

    fn choices(&mut self, action: u32, parameter: u16) -> Vec<Value> {
        let (program, behavior) =
            (self.machine.program, self.psyche.mind.actions[action as usize].behavior);
        let class =
            match program.behaviors[behavior].variables.get(usize::from(parameter)).map(|it| it.ty)
            {
                Some(Type::Boolean) => return vec![0, 1],
                Some(Type::Ref(class)) => class,
                _ => return Vec::new(),
            };
        if let ClassKind::Enum(names) = &program.classes[class].kind {
            return (0..names.len() as u16).map(|it| Ref::constant(class, it).0).collect();
        } else if !program.is_subclass(class, Builtin::Character.id()) {
            return Vec::new();
        }
        self.machine.note(crate::store::Read::Names);
        let (view, own) = (self.machine.view(), self.machine.context.who);
        let others = view.state.characters.present().filter(|&it| it != own).map(Ref::from);
        others.filter(|&it| view.is_instance(it, class)).take(MOST_CHOICES).map(|it| it.0).collect()
    }
}
