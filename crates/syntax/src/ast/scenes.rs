//! Scenes, cues and endings.

use super::*;

node_enums! {
    /// What stands in a [`Scene`].
    SceneMember {
        Narration(Narration), Cast(CastMember), Setup(Setup), Cue(Cue), Ending(Ending),
        Invariant(Invariant), Crowd(Crowd), Floor(Floor), Prop(Prop),
    }

    /// What describes a [`Cue`].
    CueClause { Label(Label), Narration(Narration), Precondition(Condition), Phrases(Phrases) }
}

nodes! {
    /// `scene market { ... }`
    Scene { name: one(Name), members: many(SceneMember) }

    /// `narration "Dusk falls.";`
    Narration { value: one(Expr) }

    /// `cast Farid = Civilian("baker") { attitude = Wary; }`
    CastMember {
        name: one(Name), entity: after(Eq, Name), args: inside(ArgList, Expr), body: one(Block),
        placement: one(Placement), facing: one(Facing), is_player: has(PlayerKw),
        is_offstage: has(OffstageKw),
    }

    /// `crowd 40 Shopper() in square;`
    Crowd {
        count: one(SignedInt), entity: one(Name), args: inside(ArgList, Expr), body: one(Block),
        placement: one(Placement), facing: one(Facing),
    }

    /// `setup { ... }`
    Setup { body: one(Block) }

    /// `cue shout(Character at) { label "Shout"; ... }`
    Cue {
        name: one(Name),
        params: inside(ParamList, Param),
        clauses: inside(Block, CueClause),
        /// The braces; [`Block::statements`] passes over the clauses.
        body: one(Block),
    }

    /// `phrases "hello {who}", "good morning";`
    Phrases { literals: many(Literal) }

    /// `label "Shout";`
    Label { value: one(Expr) }

    /// `ending failure "He walks away." { test }`
    Ending { name: one(Name), description: one(Literal), sequel: one(Sequel), test: one(Test) }
    /// `then morning keeping Hugo, Ines`. The scene's name is the first of the `names`.
    Sequel { names: many(Name) }
    /// `character Hugo { sheet.likes(Ines, 7); }`
    CharacterSheet { name: one(Name), body: one(Block) }
}
