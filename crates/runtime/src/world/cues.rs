//! The inputs that a player can give.

mod sentence;
mod understanding;

use enabl_program::{ClassKind, Cue, CueId, CueParameter, CueValues, Program, REGISTERS, Type};

pub use self::understanding::Understanding;
use super::World;
use crate::{
    CharacterId, EventKind, Host, Value, WorldError,
    fault::{Fault, Run},
    machine::{Machine, Registers},
    record::Line,
    store::{Ref, State, View},
};

/// The most combinations of arguments that are listed for one cue.
const MAX_COMBINATIONS: usize = 100_000;

/// A cue, with arguments for which it is on offer.
#[derive(Debug, Clone, PartialEq)]
pub struct CueOffer {
    /// The cue's name.
    pub name: String,
    /// Its arguments.
    pub arguments: Vec<Value>,
    /// What a menu shows.
    pub label: String,
}

impl World {
    /// The cues on offer now, in the order written, but for those that take free text. Asking
    /// changes nothing in the run.
    pub fn cues(&mut self) -> Vec<CueOffer> {
        self.look(|machine| {
            let mut offers = Vec::new();
            for id in scene_cues(machine.program, machine.state) {
                let cue = &machine.program.cues[id];
                let listed = machine.list_offers(cue, &mut offers);
                machine.or_report(listed.map_err(|fault| fault.at(cue.span)));
            }
            offers
        })
    }

    /// Gives a cue that is on offer.
    pub fn give_cue(
        &mut self,
        name: &str,
        arguments: &[Value],
        host: &mut dyn Host,
    ) -> Result<(), WorldError> {
        let words = |line: &mut Line<'_>| _ = line.word("cue").word(name).arguments(arguments);
        self.input_with_host(host, words, |machine| {
            let program = machine.program;
            let names =
                || scene_cues(program, machine.state).map(|id| (id, &program.cues[id].name));
            let Some((id, _)) = names().find(|it| it.1 == name) else {
                return Err(WorldError::unknown("cue", name, names().map(|it| it.1)));
            };
            machine.place_input(program.cues[id].span);
            let parameters = &program.cues[id].parameters;
            let words =
                machine.import_all(arguments, parameters.len(), &|at| parameters[at].field.ty)?;
            let given =
                machine.with_registers(|machine, registers| machine.give(id, &words, registers));
            match machine.or_report(given) {
                Some(false) => {
                    Err(WorldError::NotOnOffer(machine.view().describe_call(name, arguments)))
                }
                _ => Ok(()),
            }
        })
    }
}

/// The cues of the scene being played, unless it is over.
fn scene_cues<'p>(program: &'p Program, state: &State) -> impl Iterator<Item = CueId> + use<'p> {
    let (is_in_play, is_over) = (state.in_play(), state.ending.is_some());
    program.cues.iter().filter(move |it| !is_over && is_in_play(it.1.scene)).map(|it| it.0)
}

impl View<'_> {
    fn cue_arguments(self, cue: &Cue, words: &[u64]) -> Vec<Value> {
        words
            .iter()
            .zip(&cue.parameters)
            .map(|(&word, it)| self.export(word, it.field.ty))
            .collect()
    }
}

impl Machine<'_> {
    fn possible_values(&mut self, parameter: &CueParameter) -> Run<Vec<u64>> {
        Ok(match (&parameter.values, parameter.field.ty) {
            (&CueValues::Range(least, greatest), _) => {
                (least..=greatest).take(MAX_COMBINATIONS + 1).map(|it| it as u64).collect()
            }
            (CueValues::List(values), _) => {
                values.iter().map(|&it| self.call(it, &[])).collect::<Run<_>>()?
            }
            (CueValues::AnyText, _) => Vec::new(),
            (CueValues::Every, Type::Ref(class)) => match &self.program.classes[class].kind {
                ClassKind::Enum(names) => {
                    (0..names.len() as u16).map(|it| Ref::constant(class, it).0).collect()
                }
                _ => {
                    let cast = self.state.characters.present().map(Ref::from);
                    cast.filter(|&who| self.view().is_instance(who, class))
                        .map(|who| who.0)
                        .collect()
                }
            },
            (CueValues::Every, _) => vec![0, 1],
        })
    }

    fn combinations(&mut self, cue: &Cue) -> Run<Vec<Vec<u64>>> {
        self.enter_character(CharacterId::WORLD);
        let mut combinations = vec![Vec::new()];
        for parameter in &cue.parameters {
            let values = self.possible_values(parameter)?;
            if combinations.len().saturating_mul(values.len()) > MAX_COMBINATIONS {
                return Err(Fault::limit(format!(
                    "this cue has more than {MAX_COMBINATIONS} combinations of arguments"
                )));
            }
            let extend = |start: &Vec<u64>| {
                values.iter().map(|&value| [start, &[value][..]].concat()).collect::<Vec<_>>()
            };
            combinations = combinations.iter().flat_map(extend).collect();
        }
        Ok(combinations)
    }

    fn list_offers(&mut self, cue: &Cue, offers: &mut Vec<CueOffer>) -> Run<()> {
        for words in self.combinations(cue)? {
            offers.extend(self.cue_offer(cue, &words)?);
        }
        Ok(())
    }

    /// The cue with these arguments, if its precondition holds.
    fn cue_offer(&mut self, cue: &Cue, words: &[u64]) -> Run<Option<CueOffer>> {
        self.with_registers(|machine, registers| {
            if !machine.is_on_offer(cue, words, registers)? {
                return Ok(None);
            }
            let arguments = machine.view().cue_arguments(cue, words);
            let label = match cue.label {
                Some(label) => {
                    machine.run(label, registers).and_then(|it| machine.display(Ref(it)))?
                }
                None if arguments.is_empty() => cue.name.clone(),
                None => machine.view().describe_call(&cue.name, &arguments),
            };
            Ok(Some(CueOffer { name: cue.name.clone(), arguments, label }))
        })
    }

    /// Leaves the arguments and the precondition's bindings in the registers.
    fn is_on_offer(&mut self, cue: &Cue, words: &[u64], registers: &mut Registers) -> Run<bool> {
        registers.load(words);
        cue.precondition.map_or(Ok(true), |precondition| self.holds(precondition, registers))
    }

    /// Returns whether the cue was on offer.
    fn give(&mut self, id: CueId, words: &[u64], registers: &mut Registers) -> Run<bool> {
        let cue = &self.program.cues[id];
        for (parameter, &word) in cue.parameters.iter().zip(words) {
            let possible = match (&parameter.values, parameter.field.ty) {
                (&CueValues::Range(least, greatest), _) => {
                    (i64::from(least)..=greatest.into()).contains(&(word as i64))
                }
                (CueValues::AnyText, _) => word != 0,
                (CueValues::Every, Type::Ref(class)) if let Some(who) = Ref(word).character() => {
                    self.state.characters.is_present(who)
                        && self.view().is_instance(who.into(), class)
                }
                (_, Type::Ref(_)) => self
                    .possible_values(parameter)?
                    .iter()
                    .any(|&it| self.view().matches(Ref(it), Ref(word))),
                _ => self.possible_values(parameter)?.contains(&word),
            };
            if !possible {
                return Ok(false);
            }
        }
        if !self.is_on_offer(cue, words, registers)? {
            return Ok(false);
        }
        self.emit(CharacterId::WORLD, EventKind::Cue(id, self.view().cue_arguments(cue, words)));
        self.narrate(cue.narration, &registers.0[..REGISTERS])?;
        self.run(cue.body, registers).map(|_| true)
    }
}
