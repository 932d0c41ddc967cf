//! Asks the sensors that a condition depends on, at most once a tick for each character.

use enabl_program::{Builtin, ClassId, ClauseKind, ConditionId, Purity, Sensor, Type};

use super::Machine;
use crate::{
    Value, WorldError,
    fault::{Fault, Run},
    store::Ref,
};

impl Machine<'_> {
    /// Brings the sensed WMEs that a condition mentions up to date. Returns whether any sensor
    /// answered, in which case the condition is tested again in the next tick.
    #[inline(always)]
    pub(crate) fn sense_for(&mut self, condition: ConditionId) -> bool {
        self.analysis.has_sensors
            && self.analysis.condition_purity[condition] != Purity::Pure
            && self.ask_sensors(condition)
    }

    fn ask_sensors(&mut self, condition: ConditionId) -> bool {
        let program = self.program;
        let entity = &program.entities[self.state.characters[self.context.who].entity];
        let mut answered = false;
        for sensor in &entity.sensors {
            let mentioned =
                program.conditions[condition].clauses.iter().any(|clause| match clause.kind {
                    ClauseKind::Match(pattern) | ClauseKind::NoMatch(pattern) => {
                        program.overlap(program.patterns[pattern].class, sensor.class)
                    }
                    ClauseKind::Test(_) => false,
                });
            answered |= mentioned && self.sense(sensor);
        }
        if answered {
            self.note_next_tick();
        }
        answered
    }

    /// The same for code that lists the WMEs of a class.
    pub(crate) fn sense_class(&mut self, class: ClassId) {
        let program = self.program;
        for sensor in &program.entities[self.state.characters[self.context.who].entity].sensors {
            if program.overlap(class, sensor.class) && self.sense(sensor) {
                self.note_next_tick();
            }
        }
    }

    fn sense(&mut self, sensor: &Sensor) -> bool {
        let who = self.context.who;
        let character = &mut self.state.characters[who];
        character.catch_up(self.state.tick);
        if let Some(&(_, answered)) = character.sensed().iter().find(|it| it.0 == sensor.class) {
            return answered;
        }
        let readings = self.host.sense(who, sensor.class);
        self.record_readings(sensor.class, readings.as_deref());
        let answered = readings.is_some() || sensor.stand_in.is_some();
        self.state.characters[who].rare_mut().sensed.push((sensor.class, answered));
        // What a sensor writes is the world's doing, and must not keep a polling step awake.
        self.outside_round(|machine| {
            let sensed = match (readings, sensor.stand_in) {
                (Some(readings), _) => machine.as_input(
                    |line| _ = line.who(who).word("sense").class(sensor.class),
                    |machine| machine.take_readings(sensor.class, &readings),
                ),
                (None, Some(stand_in)) => machine.call(stand_in, &[]).map(drop),
                (None, None) => Ok(()),
            };
            machine.or_report(sensed);
        });
        answered
    }

    /// Makes the WMEs of a class equal the readings. They are changed in place, oldest first, so
    /// that a reading like the last one wakes nobody.
    fn take_readings(&mut self, class: ClassId, readings: &[Vec<Value>]) -> Run<()> {
        let (memory, definition) = (self.own_memory(), &self.program.classes[class]);
        let refuse = |error: WorldError| {
            let message = format!("the host's reading of `{}`: {error}", definition.name);
            Fault::raise(Builtin::ClassCast, message)
        };
        let mut facts = self.view().facts_of(memory, class);
        facts.retain(|&mut fact| self.view().class_of(fact) == Some(class));
        for (at, reading) in readings.iter().enumerate() {
            let Some(&fact) = facts.get(at) else {
                let fact = self.import_fact(class, reading).map_err(refuse)?;
                self.add_fact(memory, fact)?;
                continue;
            };
            let type_at = |at: usize| definition.fields[at].ty;
            let words =
                self.import_all(reading, definition.fields.len(), &type_at).map_err(refuse)?;
            for (field, &word) in (0..).zip(&words) {
                if !self.already_holds(fact, field, type_at(field.into()), word) {
                    self.set_field(fact, field, word)?;
                }
            }
        }
        for &fact in facts.iter().skip(readings.len()) {
            self.delete_fact(memory, fact);
        }
        Ok(())
    }

    /// Whether a field holds this word, or a string or box equal to it.
    #[inline]
    pub(crate) fn already_holds(&self, fact: Ref, field: u16, ty: Type, word: u64) -> bool {
        let view = self.view();
        let old = view.stored_field(fact, field);
        old == word || (matches!(ty, Type::Ref(_)) && view.have_same_key(Ref(old), Ref(word)))
    }
}
