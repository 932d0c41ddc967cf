//! Forking, saving, hashing and collecting a world.

use std::sync::Arc;

use super::World;
use crate::{Scope, image};

impl World {
    /// An independent copy with no pending events. The two share their pages until either writes.
    pub fn fork(&mut self) -> Self {
        self.state.share();
        let mut fork =
            Self::from_state(Arc::clone(&self.program), self.state.clone(), self.dormant.clone());
        fork.systems = self.systems.iter().map(|system| system.fork()).collect();
        self.share_listeners(&mut fork);
        fork
    }

    /// The whole state, without the program and the pending events.
    pub fn save(&self) -> Vec<u8> {
        image::save(self.view(), self.system_states(Scope::Everything))
    }

    /// A hash of the meaning and the bookkeeping. Two worlds of one program with the same checksum
    /// go on alike, and an edit that has changed nothing in a run does not change it.
    pub fn checksum(&self) -> u64 {
        image::checksum(self.view(), self.system_states(Scope::Everything))
    }

    /// A hash of the meaning alone. Two worlds of one program with the same fingerprint have the
    /// same choices ahead of them, though their seeds may pick differently.
    pub fn fingerprint(&self) -> u128 {
        image::fingerprint(self.view(), self.system_states(Scope::Meaning))
    }

    /// Frees what the program can no longer reach. A world does this by itself as it allocates.
    pub fn collect_garbage(&mut self) {
        // What an earlier collection has left over is found again.
        self.state.garbage.objects.clear();
        self.scratch.collector.collect(&self.program, &mut self.state);
        while !self.state.garbage.objects.is_empty() {
            self.scratch.collector.collect(&self.program, &mut self.state);
        }
    }

    fn system_states(&self, scope: Scope) -> image::SystemStates {
        let active =
            self.systems.iter().map(|it| (it.name().to_owned(), it.state(scope, self.now())));
        active.chain(self.dormant.iter().cloned()).collect()
    }
}
