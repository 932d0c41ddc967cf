//! Tells a host which line it has been given.

use super::World;
use crate::CharacterId;

impl World {
    /// The id of the spoken line that has this text in the program's language, for finding its
    /// voice file. `who` says it, which decides between lines with the same words.
    pub fn line_id(&self, who: CharacterId, text: &str) -> Option<&str> {
        let entity = self.entity(who).map_or("", |it| &self.program.entities[it].name);
        self.program.line_id(text, &[self.name(who), entity])
    }
}
