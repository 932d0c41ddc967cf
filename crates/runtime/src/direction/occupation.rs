//! What a character is doing, in the eyes of an onlooker.

use enabl_program::{BehaviorId, DIRECTION, MIND, Purpose};

use crate::store::{CharacterId, Flags, NodeId, View};

/// The [activity](enabl_program::Hierarchy::is_activity) that a character is at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Occupation {
    /// Its behavior.
    pub behavior: BehaviorId,
    /// The behavior whose step it is, unless that is the root or a module's manager.
    pub parent: Option<BehaviorId>,
    /// Tells it from the character's other uses of that behavior.
    pub serial: u32,
    /// Why the character is at it.
    pub motive: Motive,
}

/// Why a character is at an [`Occupation`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Motive {
    /// It chose to.
    Own,
    /// It is the goal of a direction, or lies on the way there.
    Imposed,
    /// It makes an excuse, gives a sign, or finds its way back.
    Mediating,
}

impl View<'_> {
    /// The outermost activities in a tree, suspended ones too. What modules do by themselves is none.
    pub(super) fn activities(self, who: CharacterId) -> Vec<(NodeId, Motive)> {
        let (program, hierarchy) = (self.program, self.hierarchy(who));
        let mut pending =
            Vec::from_iter(self.state.characters[who].root.map(|it| (it, Motive::Own)));
        let mut found = Vec::new();
        while let Some((id, mut motive)) = pending.pop() {
            let node = &self.state.nodes[id];
            if !node.is(Flags::BEHAVIOR) {
                let is_undertaken = motive == Motive::Mediating
                    && node.is(Flags::SPAWNED)
                    && node
                        .parent
                        .is_some_and(|it| self.module_name(self.behavior_of(it)) == DIRECTION);
                motive = if is_undertaken { Motive::Imposed } else { motive };
            } else if program.behaviors[node.behavior()].purpose == Purpose::Manager {
                match self.module_name(node.behavior()) {
                    DIRECTION => motive = Motive::Mediating,
                    MIND => {}
                    _ => continue,
                }
            } else if hierarchy.is_activity(node.behavior())
                && self.module_name(node.behavior()) != DIRECTION
            {
                found.push((id, motive));
                continue;
            }
            pending.extend(self.state.children(id).map(|it| (it, motive)));
        }
        found
    }

    /// Of the activities that are not suspended: a direction's, else one with a running act, else the
    /// most urgent, else the latest.
    pub(super) fn foremost_activity(self, who: CharacterId) -> Option<(NodeId, Motive)> {
        let (nodes, acts) = (&self.state.nodes, &self.state.characters[who].acts);
        let is_acting = |id| acts.iter().any(|act| self.state.lineage(act.step).any(|it| it == id));
        let going = self.activities(who).into_iter().filter(|it| !nodes[it.0].is(Flags::SUSPENDED));
        going.max_by_key(|&(id, motive)| {
            (motive != Motive::Own, is_acting(id), nodes[id].priority, nodes[id].serial)
        })
    }

    pub(crate) fn occupation(self, who: CharacterId) -> Option<Occupation> {
        let (id, motive) = self.foremost_activity(who)?;
        let above = self
            .state
            .lineage(id)
            .skip(1)
            .map(|it| &self.state.nodes[it])
            .filter(|it| it.is(Flags::BEHAVIOR));
        let parent = above.map(|it| it.behavior()).find(|&it| self.program.is_declared(it));
        let parent = parent.filter(|&it| ![DIRECTION, MIND].contains(&self.module_name(it)));
        let node = &self.state.nodes[id];
        Some(Occupation { behavior: node.behavior(), parent, serial: node.serial, motive })
    }

    fn module_name(&self, behavior: BehaviorId) -> &str {
        let module = self.program.module_of(self.program.behaviors[behavior].span);
        module.map_or("", |it| &self.program.modules[it].name)
    }
}
