//! How the parts of an earlier version of a program are found again in this one.

use serde::{Deserialize, Serialize};

use crate::{BehaviorId, ClassId, Definitions, EntityId, Program};

/// Hashes of a construct's tokens, which comments and layout do not change.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Wording {
    /// Without the values of numbers, characters and strings.
    pub outline: u32,
    /// With them.
    pub exact: u32,
}

/// What a `renamed` declaration says about one name.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rename {
    /// What it names.
    pub namespace: Namespace,
    /// The name that is no longer used.
    pub old: String,
    /// The name now, at the end of any chain of renames.
    pub new: String,
}

/// A set of names in which each means one thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Namespace {
    /// WME types, enums, host classes and entities.
    Types,
    /// Acts, without their parameters.
    Acts,
    /// The characters that scenes list, or those named after entities if there is no scene.
    Characters,
    /// Scenes.
    Scenes,
    /// The fields of a WME type, or the constants of an enum.
    Members(ClassId),
    /// The variables of an entity, or those of the world.
    Variables(EntityId),
    /// The goals and behaviors of an entity, without their parameters.
    Goals(EntityId),
    /// The labels of an entity's behaviors, each after its goal's present name: `greet:warm`.
    Labels(EntityId),
    /// Cues.
    Cues,
    /// Endings.
    Endings,
}

/// The parts of a [`Behavior::name`](crate::Behavior::name).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct StableName<'a> {
    /// The file's module or package, or nothing.
    pub module: &'a str,
    /// The entity. The world's is empty.
    pub entity: &'a str,
    /// `greet(int)`, or `initial_tree`.
    pub signature: &'a str,
    /// What tells it from its siblings: `:warm`, `#3fa2c1`, `#3fa2c1.2`, `.2` or nothing.
    pub mark: &'a str,
    /// The way to a block, such as `/3e/1`, or nothing.
    pub block: &'a str,
}

impl<'a> StableName<'a> {
    /// Takes a name apart.
    pub fn parse(name: &'a str) -> Self {
        let (name, block) = name.split_at(name.find('/').unwrap_or(name.len()));
        let (name, mark) = name.split_at(name.rfind(')').map_or(name.len(), |at| at + 1));
        let dot = name[..name.find('(').unwrap_or(name.len())].rfind('.');
        let (path, signature) = dot.map_or(("", name), |at| (&name[..at], &name[at + 1..]));
        let (module, entity) = path.rsplit_once('.').unwrap_or(("", path));
        Self { module, entity, signature, mark, block }
    }

    /// The name of the goal, without its parameters.
    pub fn goal(self) -> &'a str {
        self.signature.split_once('(').map_or(self.signature, |(name, _)| name)
    }

    /// The label that its author gave it.
    pub fn label(self) -> Option<&'a str> {
        self.mark.strip_prefix(':')
    }
}

impl Definitions {
    /// What something that was once called `old` is called now: `old`, unless it has been renamed.
    pub fn current_name<'a>(&'a self, namespace: Namespace, old: &'a str) -> &'a str {
        let renamed = self.renames.iter().find(|it| it.namespace == namespace && it.old == old);
        renamed.map_or(old, |it| &it.new)
    }

    /// The same for a type, which may be an array.
    pub fn current_type_name(&self, old: &str) -> String {
        let (element, brackets) = old.split_at(old.find('[').unwrap_or(old.len()));
        let current = self.current_name(Namespace::Types, element);
        // A type that hid one of the library has left its name to that.
        let is_taken = current != element && self.classes.values().any(|it| it.name == element);
        format!("{}{brackets}", if is_taken { element } else { current })
    }

    /// The same for an act or goal with its parameters: `greet(int, Rumour)`.
    pub fn current_signature(&self, namespace: Namespace, old: &str) -> String {
        let Some((name, types)) = old.strip_suffix(')').and_then(|it| it.split_once('(')) else {
            return old.to_owned();
        };
        let types: Vec<_> = types.split(", ").map(|it| self.current_type_name(it)).collect();
        format!("{}({})", self.current_name(namespace, name), types.join(", "))
    }

    /// The [`mark`](StableName::mark) that a behavior of this entity has after its renames.
    pub fn current_mark(&self, entity: EntityId, old: StableName<'_>) -> String {
        let goal = self.current_name(Namespace::Goals(entity), old.goal());
        let marked = format!("{goal}{}", old.mark);
        let current = self.current_name(Namespace::Labels(entity), &marked);
        current.strip_prefix(goal).unwrap_or(old.mark).to_owned()
    }

    /// The entity that once had this name. The world's is empty, as in a [`StableName`].
    pub fn entity_once_named(&self, old: &str) -> Option<EntityId> {
        let name = self.current_name(Namespace::Types, old);
        let found = self.entities.iter().skip(1).find(|(_, it)| it.name == name);
        found.map(|(id, _)| id).or(old.is_empty().then_some(EntityId::WORLD))
    }
}

impl Program {
    /// The behaviors that a stable name from an earlier version may mean: the one that has it, or
    /// has it after renames. Failing that, its siblings, as an edit to a precondition or a new
    /// label changes a name; but never those with a label, if it had another.
    pub fn behaviors_once_named(&self, stable_name: &str) -> Vec<BehaviorId> {
        if let Some(same) = self.behaviors.find(|it| it.name == stable_name) {
            return vec![same];
        }
        let old = StableName::parse(stable_name);
        let Some(entity) = self.entity_once_named(old.entity) else { return Vec::new() };
        let signature = self.current_signature(Namespace::Goals(entity), old.signature);
        let in_module = format!("{}.{signature}", old.module);
        let mark = self.current_mark(entity, old);
        let name = |id: BehaviorId| StableName::parse(&self.behaviors[id].name);

        let families = [in_module, signature].map(|it| self.analysis().siblings(entity, &it));
        let mut heirs = families.into_iter().find(|it| !it.is_empty()).unwrap_or_default().to_vec();
        if heirs.iter().any(|&it| name(it).mark == mark) {
            heirs.retain(|&it| name(it).mark == mark);
        } else if old.label().is_some() {
            heirs.retain(|&it| name(it).label().is_none());
        }
        let block = |heir: BehaviorId| {
            let wanted = format!("{}{}", self.behaviors[heir].name, old.block);
            self.behaviors.find(|it| it.name == wanted)
        };
        heirs.into_iter().filter_map(block).collect()
    }
}
