//! Who is who, for a host, which never sees the world.

use enabl::{Cast, CharacterId, Program, World, program::EntityId};
use rustc_hash::FxHashMap;

/// Every character that there has been, the world first.
#[derive(Debug, Default, Clone)]
pub(crate) struct Roster {
    members: Vec<(String, EntityId)>,
    /// A name means the last character to have had it.
    by_name: FxHashMap<String, CharacterId>,
}

impl Roster {
    pub(crate) fn of(world: &World) -> Self {
        let mut roster = Self::default();
        while let Some(entity) = world.entity(roster.next()) {
            roster.push(world.name(roster.next()), entity);
        }
        roster
    }

    /// The characters of a world that is about to start, whose set-up may ask about them.
    pub(crate) fn expected(program: &Program, cast: &Cast) -> Self {
        let mut roster = Self::default();
        roster.push("World", EntityId::WORLD);
        let scene = program
            .scenes
            .values()
            .find(|it| !matches!(cast, Cast::Scene(name) if *name != it.name));
        match scene {
            _ if *cast == Cast::Nobody => {}
            Some(scene) => scene.cast.iter().for_each(|it| roster.push(&it.name, it.entity)),
            None => program.entities.iter().skip(1).for_each(|(id, it)| roster.push(&it.name, id)),
        }
        roster
    }

    pub(crate) fn is_current(&self, world: &World) -> bool {
        let last = CharacterId::at(self.members.len() as u32 - 1);
        world.entity(last).is_some() && world.entity(self.next()).is_none()
    }

    fn next(&self) -> CharacterId {
        CharacterId::at(self.members.len() as u32)
    }

    pub(crate) fn push(&mut self, name: &str, entity: EntityId) {
        if !self.members.is_empty() {
            self.by_name.insert(name.to_owned(), self.next());
        }
        self.members.push((name.to_owned(), entity));
    }

    pub(crate) fn find(&self, name: &str) -> Option<CharacterId> {
        self.by_name.get(name).copied()
    }

    pub(crate) fn name(&self, who: CharacterId) -> &str {
        self.members.get(who.index()).map_or("", |(name, _)| name)
    }

    pub(crate) fn entity(&self, who: CharacterId) -> EntityId {
        self.members.get(who.index()).map_or(EntityId::WORLD, |&(_, entity)| entity)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.members.iter().skip(1).map(|(name, _)| name.as_str())
    }
}
