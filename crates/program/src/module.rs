//! Modules, and the levels by which they are layered.

use serde::{Deserialize, Serialize};

use crate::{Definitions, ModuleId, Span};

/// The files that have one `module` or `package` line.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Module {
    /// Its full name: `std.gaze`.
    pub name: String,
    /// The level of those of its behaviors that declare none.
    pub level: Option<Level>,
}

/// How far from the body a behavior is. Calls are meant to go from greater to lesser.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Level {
    /// It moves a part of the body.
    Body,
    /// It plays a few seconds with others.
    Beat,
    /// It shapes the whole scene.
    Performance,
}

impl Level {
    /// As an author writes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Body => "body",
            Self::Beat => "beat",
            Self::Performance => "performance",
        }
    }
}

/// Whether `written` is the dotted name `full`, or its last segments.
pub fn abbreviates(written: &str, full: &str) -> bool {
    full.strip_suffix(written).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

impl Definitions {
    /// The module in which something is written.
    #[inline]
    pub fn module_of(&self, span: Span) -> Option<ModuleId> {
        self.files.get(span.file)?.module
    }

    /// The module with this name, or else the only one whose name ends so.
    pub fn module_named(&self, name: &str) -> Option<ModuleId> {
        let mut near = self.modules.iter().filter(|(_, it)| abbreviates(name, &it.name));
        let only = near.next().filter(|_| near.next().is_none());
        self.modules.find(|it| it.name == name).or(only.map(|(id, _)| id))
    }
}
