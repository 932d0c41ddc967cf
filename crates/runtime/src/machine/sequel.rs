//! Going on from an ending to the scene that follows it.

use std::sync::Arc;

use enabl_program::{Builtin, Level, Sequel};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Machine, Override};
use crate::{CharacterId, EventKind, MAX_CHARACTERS};

/// How a character comes to be in the scene that follows another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Entrance {
    /// With its memory and variables.
    Kept,
    /// From the scene before, with only its tweaks, which may have been set from outside.
    Forgetful,
    /// With nothing.
    New,
}

impl Machine<'_> {
    /// Has the characters of all later scenes wait outside the cast. So each has the same id,
    /// whichever way the story goes.
    pub(crate) fn fill_the_wings(&mut self) {
        let (program, mut seen) = (self.program, FxHashSet::default());
        let later = program.scenes_from(self.state.scene).into_iter().skip(1);
        for member in later.flat_map(|it| &program.scenes[it].cast) {
            let has_room = self.state.characters.next_id().index() <= MAX_CHARACTERS;
            if has_room && self.character_named(&member.name).is_none() && seen.insert(&member.name)
            {
                let who = self.create_character(member.name.as_str().into(), member.entity);
                self.remove_character(who);
            }
        }
    }

    /// Ends all that everybody does, and changes the cast. One who is in both scenes stays the same
    /// character, even if it is not kept, so that what others remember of it still holds.
    pub(crate) fn recast(&mut self, sequel: &Sequel) -> Vec<(CharacterId, Entrance)> {
        let (program, present) = (self.program, Vec::from_iter(self.state.characters.present()));
        for &who in present.iter().chain([&CharacterId::WORLD]) {
            self.enter_character(who);
            self.uproot_tree(who);
        }
        self.conclude();
        present.iter().for_each(|&who| self.remove_character(who));
        (self.state.scene, self.state.ending) = (Some(sequel.scene), None);
        self.state.broken.clear();

        let characters = &self.state.characters;
        let role = |it| ((Arc::clone(&characters[it].name), characters[it].entity), it);
        let known: FxHashMap<_, _> = characters.ids().skip(1).map(role).collect();
        let cast = program.scenes[sequel.scene].cast.iter().map(|member| {
            let role = (Arc::from(member.name.as_str()), member.entity);
            let who = known
                .get(&role)
                .copied()
                .unwrap_or_else(|| self.create_character(Arc::clone(&role.0), role.1));
            self.state.characters[who].removed = false;
            Arc::make_mut(&mut self.state.directory).characters.insert(role.0, who);
            match present.binary_search(&who) {
                Ok(_) if sequel.kept.contains(&member.name) => (who, Entrance::Kept),
                Ok(_) => (who, Entrance::Forgetful),
                Err(_) => (who, Entrance::New),
            }
        });
        let cast = cast.collect();
        self.emit(CharacterId::WORLD, EventKind::SceneBegan(sequel.scene));
        cast
    }

    /// Sets up the scene that has just been cast.
    pub(crate) fn open_sequel(&mut self, cast: &[(CharacterId, Entrance)]) {
        let Some(scene) = self.state.scene.map(|it| &self.program.scenes[it]) else { return };
        self.rest_body(CharacterId::WORLD);
        let mut roles = Vec::new();
        for (&(who, entrance), member) in cast.iter().zip(&scene.cast) {
            if entrance == Entrance::Kept {
                self.rest_body(who);
            } else {
                let mut tweaks = self.forget(who);
                tweaks.retain(|_| entrance == Entrance::Forgetful);
                let arguments = self.cast_arguments(member);
                self.initialise(who, &arguments, &tweaks);
            }
            roles.push((who, member, entrance == Entrance::Kept));
        }
        self.raise_curtain(Some(scene), &roles, &[]);
    }

    /// Has the modules of the level `body` start afresh: where one was looking or going, or who had
    /// the floor, means nothing in another scene.
    fn rest_body(&mut self, who: CharacterId) {
        let program = self.program;
        let is_of_body = |name: &str| {
            let module = name.rsplit_once('.').map_or("", |it| it.0);
            program.modules.values().any(|it| it.level == Some(Level::Body) && it.name == module)
        };
        self.enter_character(who);
        let memory = self.own_memory();
        for fact in self.view().facts_of(memory, Builtin::Wme.id()) {
            if self.view().class_of(fact).is_some_and(|it| is_of_body(&program.classes[it].name)) {
                self.delete_fact(memory, fact);
            }
        }
        let variables = (0..).zip(&program.entities[self.state.characters[who].entity].variables);
        for (index, variable) in
            variables.filter(|it| it.1.tweak.is_none() && is_of_body(&it.1.field.name))
        {
            let word = variable.init.map_or(Ok(0), |it| self.call(it, &[]));
            let word = self.or_report(word).unwrap_or(0);
            self.store_variable(who, index, word);
        }
    }

    /// Empties a character's memory and variables, and returns what its tweaks were.
    fn forget(&mut self, who: CharacterId) -> Vec<Override> {
        self.enter_character(who);
        let (memory, entity) = (self.own_memory(), self.state.characters[who].entity);
        for fact in self.view().facts_of(memory, Builtin::Wme.id()) {
            self.delete_fact(memory, fact);
        }
        let mut tweaks = Vec::new();
        for (variable, declared) in (0..).zip(&self.program.entities[entity].variables) {
            let word = self.load_variable(who, variable);
            tweaks.extend(declared.tweak.map(|_| Override { who, variable, word }));
            self.store_variable(who, variable, 0);
        }
        tweaks
    }
}
