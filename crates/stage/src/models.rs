//! The models that a character can pick by name.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    Action, Perception, ShortTermMemory,
    bodies::action::{Blend, First, Latest},
    senses::{
        memory::{Brief, Forgetful},
        perception::{AllKnowing, EyesAndEars},
    },
    vocabulary::is_same,
};

#[derive(Clone)]
pub(crate) struct Models {
    pub(crate) perception: Shelf<dyn Perception>,
    pub(crate) memory: Shelf<dyn ShortTermMemory>,
    pub(crate) action: Shelf<dyn Action>,
}

/// The models of one kind. The first is the default.
pub(crate) struct Shelf<M: ?Sized> {
    kind: &'static str,
    models: Vec<(Arc<str>, Arc<M>)>,
}

/// The names of the models that a character uses.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Outfit {
    pub(crate) perception: Arc<str>,
    pub(crate) memory: Arc<str>,
    pub(crate) action: Arc<str>,
}

impl Default for Models {
    fn default() -> Self {
        let mut models = Self {
            perception: Shelf::new("perception"),
            memory: Shelf::new("memory"),
            action: Shelf::new("action"),
        };
        models.perception.add("senses", Arc::new(EyesAndEars));
        models.perception.add("all-knowing", Arc::new(AllKnowing));
        models.memory.add("brief", Arc::new(Brief));
        models.memory.add("none", Arc::new(Forgetful));
        models.action.add("latest", Arc::new(Latest));
        models.action.add("first", Arc::new(First));
        models.action.add("blend", Arc::new(Blend));
        models
    }
}

impl Models {
    pub(crate) fn default_outfit(&self) -> Outfit {
        Outfit {
            perception: Arc::clone(&self.perception.models[0].0),
            memory: Arc::clone(&self.memory.models[0].0),
            action: Arc::clone(&self.action.models[0].0),
        }
    }

    pub(crate) fn check(&self, outfit: &Outfit) -> Result<(), String> {
        self.perception.name(&outfit.perception)?;
        self.memory.name(&outfit.memory)?;
        self.action.name(&outfit.action).map(drop)
    }
}

impl<M: ?Sized> Shelf<M> {
    fn new(kind: &'static str) -> Self {
        Self { kind, models: Vec::new() }
    }

    pub(crate) fn add(&mut self, name: &str, model: Arc<M>) {
        match self.models.iter_mut().find(|it| *it.0 == *name) {
            Some(entry) => entry.1 = model,
            None => self.models.push((name.into(), model)),
        }
    }

    /// The name, if there is such a model.
    pub(crate) fn name(&self, name: &str) -> Result<Arc<str>, String> {
        let names = || self.models.iter().map(|it| &it.0);
        names().find(|it| ***it == *name).cloned().ok_or_else(|| {
            let known: Vec<_> = names().map(|it| format!("{it:?}")).collect();
            format!("there is no {} model {name:?}; there are {}", self.kind, known.join(", "))
        })
    }

    /// The model with a name that has been [checked](Self::name).
    pub(crate) fn get(&self, name: &Arc<str>) -> &M {
        &self.models.iter().find(|it| is_same(&it.0, name)).unwrap_or(&self.models[0]).1
    }
}

impl<M: ?Sized> Clone for Shelf<M> {
    fn clone(&self) -> Self {
        Self { kind: self.kind, models: self.models.clone() }
    }
}
