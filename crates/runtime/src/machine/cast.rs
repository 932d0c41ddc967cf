//! Brings characters into a world, and takes them out.

use std::sync::Arc;

use enabl_program::{CastMember, EntityId, Scene, Type};

use super::Machine;
use crate::store::{Character, CharacterId, Counters, Memory, ObjectId, Read, Ref};

/// A tweak's setting from outside, which wins over the program's.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Override {
    pub(crate) who: CharacterId,
    pub(crate) variable: u16,
    pub(crate) word: u64,
}

/// A character, its line in a scene, and whether it is kept from the scene before.
pub(crate) type Role<'p> = (CharacterId, &'p CastMember, bool);

impl Machine<'_> {
    pub(crate) fn character_named(&mut self, name: &str) -> Option<CharacterId> {
        self.note(Read::Names);
        self.state.directory.characters.get(name).copied()
    }

    pub(crate) fn register_memory(&mut self, name: Arc<str>, memory: ObjectId) {
        self.acted();
        Arc::make_mut(&mut self.state.directory).memories.insert(name, memory);
        self.wake(self.state.names_topic);
    }

    /// A character with a name and an empty memory, but no values and no tree yet.
    /// The first is the world.
    pub(crate) fn create_character(&mut self, name: Arc<str>, entity: EntityId) -> CharacterId {
        let who = self.state.characters.next_id();
        self.context.who = who;
        let count = self.program.entities[entity].variables.len();
        let variables = self.state.slots.allocate(who.shard(), count);
        let memory = self.new_memory(Memory { owner: Some(who), ..Memory::default() });
        // The world draws from a stream that no character's name can share.
        let stream = if who == CharacterId::WORLD { "" } else { &name };
        let counters = Counters::new(self.state.settings.seed, stream);
        self.state.characters.push(Character::new(
            Arc::clone(&name),
            entity,
            variables,
            memory,
            counters,
        ));
        if who == CharacterId::WORLD {
            self.register_memory(name, memory);
        } else {
            Arc::make_mut(&mut self.state.directory).characters.insert(name, who);
            self.wake(self.state.names_topic);
        }
        who
    }

    /// Gives a character's variables their values, in order.
    pub(crate) fn initialise(
        &mut self,
        who: CharacterId,
        arguments: &[u64],
        overrides: &[Override],
    ) {
        let entity = &self.program.entities[self.state.characters[who].entity];
        for (index, variable) in (0..).zip(&entity.variables) {
            self.enter_character(who);
            let set = overrides.iter().rfind(|it| (it.who, it.variable) == (who, index));
            let word = match (set, arguments.get(usize::from(index)), variable.init) {
                (Some(&Override { word, .. }), ..) | (_, Some(&word), _) => Ok(word),
                (.., Some(init)) => self.call(init, &[]),
                _ => continue,
            };
            if let Some(word) = self.or_report(word) {
                self.store_variable(who, index, word);
            }
        }
    }

    /// Sets up the world and the characters that have been created for a scene's cast, or for a
    /// program without a scene.
    pub(crate) fn set_up(&mut self, scene: Option<&Scene>, overrides: &[Override]) {
        self.initialise(CharacterId::WORLD, &[], overrides);
        let member = |who: CharacterId| scene.and_then(|scene| scene.cast.get(who.index() - 1));
        let cast: Vec<_> = self.state.characters.present().collect();
        for &who in &cast {
            let arguments =
                member(who).map(|member| self.cast_arguments(member)).unwrap_or_default();
            self.initialise(who, &arguments, overrides);
        }
        let roles: Vec<_> =
            cast.iter().filter_map(|&who| Some((who, member(who)?, false))).collect();
        self.raise_curtain(scene, &roles, overrides);
    }

    /// Runs a scene's narration and set-up, and plants all trees.
    pub(super) fn raise_curtain(
        &mut self,
        scene: Option<&Scene>,
        roles: &[Role<'_>],
        overrides: &[Override],
    ) {
        self.enter_character(CharacterId::WORLD);
        let narrated = self.narrate(scene.and_then(|scene| scene.narration), &[]);
        self.or_report(narrated);
        let own = roles.iter().flat_map(|&(who, member, is_kept)| {
            let sheets = member.sheets.iter().filter(move |_| !is_kept);
            sheets.chain(&member.setup).map(move |&it| (who, it))
        });
        let shared =
            scene.iter().flat_map(|scene| &scene.setup).map(|&it| (CharacterId::WORLD, it));
        for (who, setup) in own.chain(shared) {
            self.enter_character(who);
            let done = self.call(setup, &[]);
            self.or_report(done);
            for it in overrides {
                self.store_variable(it.who, it.variable, it.word);
            }
        }
        let present: Vec<_> = self.state.characters.present().collect();
        [CharacterId::WORLD].into_iter().chain(present).for_each(|who| self.plant_tree(who));
    }

    pub(crate) fn cast_arguments(&mut self, member: &CastMember) -> Vec<u64> {
        let Some(code) = member.arguments else { return Vec::new() };
        self.enter_character(CharacterId::WORLD);
        let entity = &self.program.entities[member.entity];
        let arguments = self.arguments(Some(code), entity.parameters.into());
        let arguments = self.or_report(arguments).unwrap_or_default().into_vec();
        for (&word, variable) in arguments.iter().zip(&entity.variables) {
            if let Type::Ref(_) = variable.field.ty {
                self.note_import(Ref(word));
            }
        }
        arguments
    }

    /// Aborts all that a character does, and frees its name. References to it stay valid.
    pub(crate) fn remove_character(&mut self, who: CharacterId) {
        self.enter_character(who);
        self.uproot_tree(who);
        let character = &mut self.state.characters[who];
        character.removed = true;
        let name = Arc::clone(&character.name);
        Arc::make_mut(&mut self.state.directory).characters.remove(&name);
        self.wake(self.state.names_topic);
    }
}
