//! Modules: their headers, their ways in and their needs; and resources.

use super::*;

nodes! {
    /// `module std.gaze level body;`
    Module { path: one(Path), level: one(LevelClause) }

    /// `use std.gaze;`
    Use { path: one(Path) }

    /// `needs act say(String);`
    NeedsAct { name: one(Name), params: inside(ParamList, Param) }

    /// `needs wme Seen { Character who; }`
    NeedsWme { wme: one(Wme) }

    /// `manager { ... }`
    Manager { body: one(Body) }

    /// `shared resource floor, piano;`
    Resource { access: token(Access), is_shared: has(SharedKw), names: many(Name) }
}

token_enums! {
    /// What a declaration in a module is to those who use the module. Without one it is private.
    Access { Setter = SetterKw, Getter = GetterKw, Open = OpenKw, Public = PublicKw }
}
