//! Characters, and the goals that they can be given.

use enabl_program::{BehaviorId, Builtin, Candidate, EntityId, GoalId, Type};

use super::World;
use crate::{
    CharacterId, Host, MAX_CHARACTERS, Value, WorldError, machine::Machine, record::Line, sort,
    tree::Eligible,
};

impl World {
    /// The characters, in cast order.
    pub fn characters(&self) -> impl Iterator<Item = CharacterId> {
        self.state.characters.present()
    }

    /// The character with this name.
    pub fn character(&self, name: &str) -> Result<CharacterId, WorldError> {
        let found = self.state.directory.characters.get(name).copied();
        found.ok_or_else(|| {
            WorldError::unknown("character", name, self.characters().map(|it| self.name(it)))
        })
    }

    /// A character's name, also after it has been removed. Another world's character may have none.
    pub fn name(&self, who: CharacterId) -> &str {
        self.state.characters.get(who).map_or("", |character| &character.name)
    }

    /// The entity that a character is an instance of.
    pub fn entity(&self, who: CharacterId) -> Option<EntityId> {
        self.state.characters.get(who).map(|character| character.entity)
    }

    /// Adds a character at the end of the cast. Its tree starts to run in the next cycle.
    pub fn spawn(
        &mut self,
        name: &str,
        entity: &str,
        arguments: &[Value],
        host: &mut dyn Host,
    ) -> Result<CharacterId, WorldError> {
        if self.state.directory.characters.contains_key(name) {
            return Err(WorldError::NameTaken(name.to_owned()));
        }
        if self.state.characters.next_id().index() > MAX_CHARACTERS {
            return Err(WorldError::Full);
        }
        let words = |line: &mut Line<'_>| {
            line.word("spawn").name(name).word("=").word(entity).arguments(arguments);
        };
        self.input_with_host(host, words, |machine| {
            let entities =
                || machine.program.entities.iter().filter(|&(id, _)| id != EntityId::WORLD);
            let Some((id, entity)) = entities().find(|(_, it)| it.name == entity) else {
                return Err(WorldError::unknown(
                    "entity",
                    entity,
                    entities().map(|(_, it)| &it.name),
                ));
            };
            let parameters = &entity.variables[..entity.parameters.into()];
            let arguments =
                machine.import_all(arguments, parameters.len(), &|at| parameters[at].field.ty)?;
            let who = machine.create_character(name.into(), id);
            machine.initialise(who, &arguments, &[]);
            machine.plant_tree(who);
            Ok(who)
        })
    }

    /// Takes a character out. Its acts are aborted, and its teammates' joint goals fail.
    pub fn remove(&mut self, who: CharacterId, host: &mut dyn Host) -> Result<(), WorldError> {
        self.require_character(who)?;
        self.input_with_host(
            host,
            |line| _ = line.word("remove").who(who),
            |machine| {
                machine.remove_character(who);
                Ok(())
            },
        )
    }

    /// The value of one of a character's variables, or of the world's.
    pub fn variable(&self, who: CharacterId, name: &str) -> Result<Value, WorldError> {
        let character = self.state.characters.get(who).ok_or(WorldError::Foreign)?;
        let fields =
            || self.program.entities[character.entity].variables.iter().map(|it| &it.field);
        let Some((index, field)) = (0..).zip(fields()).find(|(_, field)| field.name == name) else {
            return Err(WorldError::unknown("variable", name, fields().map(|field| &field.name)));
        };
        Ok(self.view().export(self.state.slots[character.variables.at(index)].word, field.ty))
    }

    /// Adds a goal to a character's root, as `spawngoal` would.
    pub fn start_goal(
        &mut self,
        who: CharacterId,
        name: &str,
        arguments: &[Value],
    ) -> Result<(), WorldError> {
        self.require_character(who)?;
        let words = |line: &mut Line<'_>| {
            line.who(who).word("start").word(name).arguments(arguments);
        };
        self.input(words, |machine| {
            let (goal, arguments) = machine.resolve_goal(who, name, arguments)?;
            let root = machine.state.characters[who].root.ok_or(WorldError::Stale("character"))?;
            machine.give_goal(root, goal, &arguments);
            Ok(())
        })
    }

    /// The behaviors for a goal whose preconditions hold now, the most specific first.
    /// It works on a fork, with stand-ins for the host, so it changes nothing.
    pub fn applicable(
        &mut self,
        who: CharacterId,
        name: &str,
        arguments: &[Value],
    ) -> Result<Vec<BehaviorId>, WorldError> {
        self.require_character(who)?;
        self.fork().with_machine(|machine| {
            let (goal, arguments) = machine.resolve_goal(who, name, arguments)?;
            let candidates = &machine.analysis.candidates[goal];
            let applies = |candidate: &&Candidate| {
                machine.enter_character(who);
                machine.with_registers(|machine, registers| {
                    registers.load(&arguments);
                    let applies = machine.applies(candidate, 0, Eligible::default(), registers);
                    applies.is_ok_and(|applies| applies)
                })
            };
            Ok(candidates.iter().filter(applies).map(|it| it.behavior).collect())
        })
    }

    pub(super) fn require_character(&self, who: CharacterId) -> Result<(), WorldError> {
        if who == CharacterId::WORLD { Err(WorldError::Foreign) } else { self.require_present(who) }
    }

    /// Accepts a character that has not been removed, and the world.
    pub(super) fn require_present(&self, who: CharacterId) -> Result<(), WorldError> {
        match self.state.characters.get(who) {
            Some(character) if character.removed => Err(WorldError::Stale("character")),
            Some(_) => Ok(()),
            None => Err(WorldError::Foreign),
        }
    }
}

impl Machine<'_> {
    /// The overload that takes these values with the fewest conversions, and their words.
    pub(super) fn resolve_goal(
        &mut self,
        who: CharacterId,
        name: &str,
        values: &[Value],
    ) -> Result<(GoalId, Vec<u64>), WorldError> {
        let (program, entity) = (self.program, self.state.characters[who].entity);
        let mut goals: Vec<_> =
            self.analysis.goals(name).iter().map(|&id| (id, &program.goals[id])).collect();
        goals.retain(|(_, goal)| goal.entity == entity);
        let is_natural = |(value, ty): &(&Value, &Type)| match value {
            Value::Int(_) => **ty == Type::Int,
            Value::Float(_) => **ty == Type::Float,
            Value::Double(_) => **ty == Type::Double,
            Value::Text(_) => **ty == Builtin::String.into(),
            &&Value::Fact(class, _) => **ty == Type::Ref(class),
            _ => true,
        };
        sort::by_key(&mut goals, |(_, goal)| {
            let converted =
                values.iter().zip(&goal.parameters).filter(|it| !is_natural(it)).count();
            (goal.parameters.len() != values.len(), converted)
        });
        let mut refusal = None;
        for (id, goal) in goals {
            match self.import_all(values, goal.parameters.len(), &|at| goal.parameters[at]) {
                Ok(words) => return Ok((id, words.to_vec())),
                Err(error) => _ = refusal.get_or_insert(error),
            }
        }
        let known =
            program.goals.values().filter(|goal| goal.entity == entity).map(|goal| &goal.name);
        Err(refusal.unwrap_or_else(|| WorldError::unknown("goal", name, known)))
    }
}
