//! Starting situations, the inputs that a player can give, and the outcomes that stop a run.
//!
//! Their code runs as the world, except for a cast member's `setup` and an entity's invariants.

use serde::{Deserialize, Serialize};

use crate::{
    Billing, CodeId, ConditionId, Definitions, EntityId, Field, Phrase, SceneId, Set, Span, Stance,
};

/// A starting situation.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Scene {
    /// Its name.
    pub name: String,
    /// Returns the string that a player reads first.
    pub narration: Option<CodeId>,
    /// Its characters, in cast order.
    pub cast: Vec<CastMember>,
    /// Runs after the cast has been set up.
    pub setup: Vec<CodeId>,
    /// Its floor and props, if it plays on the stage.
    pub set: Option<Set>,
}

/// One character of a [`Scene`].
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CastMember {
    /// Its name.
    pub name: String,
    /// What it is an instance of.
    pub entity: EntityId,
    /// Leaves the entity's arguments in the first registers.
    pub arguments: Option<CodeId>,
    /// Its `character` sheets. They run as it, unless it is kept from the scene before.
    pub sheets: Vec<CodeId>,
    /// Runs as the character after those.
    pub setup: Option<CodeId>,
    /// How it comes to be there.
    pub billing: Billing,
    /// Where it starts, if the scene has a floor.
    pub stance: Option<Stance>,
}

/// An input that a player can give.
///
/// Its condition starts with the arguments in the first registers; the rest of its code sees the
/// condition's bindings as well.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Cue {
    /// Unique among the cues of a scene.
    pub name: String,
    /// The only scene that has it, if it is not for all.
    pub scene: Option<SceneId>,
    /// Its parameters.
    pub parameters: Vec<CueParameter>,
    /// When it is on offer.
    pub precondition: Option<ConditionId>,
    /// Returns the string that a menu shows. It must be pure, like the precondition.
    pub label: Option<CodeId>,
    /// Returns the string that a player reads once it is given.
    pub narration: Option<CodeId>,
    /// The texts of the [`Phrase`]s that mean it.
    pub phrases: Vec<String>,
    /// What it does.
    pub body: CodeId,
    /// Its header.
    pub span: Span,
}

impl Cue {
    /// Whether its one parameter takes any text, so that no menu can list it.
    pub fn is_free_text(&self) -> bool {
        matches!(self.parameters[..], [CueParameter { values: CueValues::AnyText, .. }])
    }

    /// Its phrases, or what is wrong with each.
    pub fn parse_phrases(&self) -> impl Iterator<Item = Result<Phrase, String>> {
        let names: Vec<_> = self.parameters.iter().map(|it| it.field.name.as_str()).collect();
        self.phrases.iter().map(move |text| Phrase::parse(text, &names))
    }
}

/// A parameter of a [`Cue`].
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CueParameter {
    /// Its name and type.
    pub field: Field,
    /// What a player can pick.
    pub values: CueValues,
}

/// The possible values of a [`CueParameter`].
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum CueValues {
    /// Both booleans, every constant of the enum, or every character of the type.
    Every,
    /// These integers, both ends included.
    Range(i32, i32),
    /// What each piece of pure code returns. It sees no parameter.
    List(Vec<CodeId>),
    /// Whatever the player types. Only a cue's sole parameter can have this.
    AnyText,
}

/// A named outcome that stops a scene.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Ending {
    /// Its name, which several endings may share.
    pub name: String,
    /// The only scene that has it, if it is not for all.
    pub scene: Option<SceneId>,
    /// What a player reads.
    pub narration: Option<String>,
    /// When it is reached.
    pub condition: ConditionId,
    /// What follows it, unless it ends the run.
    pub sequel: Option<Sequel>,
}

/// The scene that an [`Ending`] starts.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Sequel {
    /// The scene.
    pub scene: SceneId,
    /// The characters who keep their memories and variables.
    pub kept: Vec<String>,
}

impl Definitions {
    /// A scene, and then those that its endings lead to at any remove.
    pub fn scenes_from(&self, first: Option<SceneId>) -> Vec<SceneId> {
        let (mut scenes, mut followed) = (Vec::from_iter(first), 0);
        while let Some(&scene) = scenes.get(followed) {
            let own = self.endings.values().filter(|it| it.scene == Some(scene));
            for next in own.filter_map(|it| it.sequel.as_ref()) {
                scenes.extend(Some(next.scene).filter(|it| !scenes.contains(it)));
            }
            followed += 1;
        }
        scenes
    }
}

/// A condition that the author declares must always hold. It is pure, and binds no variable.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Invariant {
    /// Unique among those that apply together to one character, or to the world.
    pub name: String,
    /// It runs for each character of this entity, or as the world.
    pub entity: EntityId,
    /// The only scene that has it, if it is not for all.
    pub scene: Option<SceneId>,
    /// What must hold.
    pub condition: ConditionId,
    /// Its header.
    pub span: Span,
}
