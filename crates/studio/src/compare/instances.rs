//! Adding, changing and removing instances.

use std::sync::Arc;

use serde::Deserialize;
use ts_rs::TS;

use super::{
    CompareService,
    appraisal::Findings,
    differences::Snapshot,
    playback::Playback,
    recipe::{Ingredients, InstanceSettings, Recipe},
};
use crate::{
    fields::Field,
    wire::{Answer, Refusal, Routes},
};

pub(super) const MOST_INSTANCES: usize = 9;

pub(super) struct Instance {
    pub(super) id: u32,
    pub(super) settings: InstanceSettings,
    /// What its run was made from, to tell whether an edit bears on it.
    ingredients: Option<Ingredients>,
    /// Its run, or why that cannot start.
    pub(super) run: Answer<Run>,
}

pub(super) struct Run {
    pub(super) recipe: Arc<Recipe>,
    pub(super) playback: Playback,
    /// The tweaks as it starts.
    pub(super) tweaks: Vec<Field>,
    pub(super) findings: Findings,
    /// Its state at the moment that was last compared.
    pub(super) snapshot: Option<Snapshot>,
}

/// Answers with its id.
#[derive(Deserialize, TS)]
struct AddInstance {
    settings: InstanceSettings,
}

#[derive(Deserialize, TS)]
struct ChangeInstance {
    id: u32,
    settings: InstanceSettings,
}

#[derive(Deserialize, TS)]
struct RemoveInstance {
    id: u32,
}

/// Fills the grid anew, and rewinds it.
#[derive(Deserialize, TS)]
struct ReplaceInstances {
    instances: Vec<InstanceSettings>,
    /// The position of the baseline among them.
    baseline: usize,
}

#[derive(Deserialize, TS)]
struct SetBaseline {
    id: u32,
}

/// Restarts the instances whose code or take has been edited, and winds them to the present.
#[derive(Deserialize, TS)]
struct RefreshInstances {}

pub(super) fn routes(routes: &mut Routes<'_, CompareService>) {
    routes.on(CompareService::add);
    routes.on(CompareService::change);
    routes.on(CompareService::remove);
    routes.on(CompareService::replace);
    routes.on(|compare, SetBaseline { id }| {
        compare.baseline = compare.instance(id)?.id;
        compare.changed();
        Ok(())
    });
    routes.on(|compare, _: RefreshInstances| {
        compare.refresh();
        Ok(())
    });
}

fn check_room(count: usize) -> Answer {
    match count > MOST_INSTANCES {
        true => Err(Refusal::new("nine instances are the most that can be compared")),
        false => Ok(()),
    }
}

impl CompareService {
    pub(super) fn instance(&self, id: u32) -> Answer<&Instance> {
        Ok(&self.instances[self.position(id)?])
    }

    pub(super) fn run(&self, id: u32) -> Answer<&Run> {
        self.instance(id)?.run.as_ref().map_err(Refusal::clone)
    }

    pub(super) fn runs(&self) -> impl Iterator<Item = &Run> + Clone {
        self.instances.iter().flat_map(|it| &it.run)
    }

    pub(super) fn runs_mut(&mut self) -> impl Iterator<Item = &mut Run> {
        self.instances.iter_mut().flat_map(|it| &mut it.run)
    }

    fn position(&self, id: u32) -> Answer<usize> {
        let at = self.instances.iter().position(|it| it.id == id);
        at.ok_or_else(|| Refusal::new("that instance has been removed"))
    }

    /// What no edit could put right is refused. Any other failure to start flags the instance.
    fn check(&self, settings: &InstanceSettings) -> Answer {
        settings.seed()?;
        settings.code.as_deref().map_or(Ok(()), |name| self.pins.edition(Some(name)).map(drop))
    }

    fn cast(&mut self, id: u32, settings: InstanceSettings) -> Instance {
        let (ingredients, recipe_id) = (self.gather(&settings), self.next_id());
        let started = ingredients.clone().and_then(|it| it.start(&settings, recipe_id));
        let run = started.map(|(live, recipe)| {
            let world = live.world();
            live.script().take().editions().iter().for_each(|it| self.links.versions.add(it));
            Run {
                recipe: Arc::new(recipe),
                tweaks: world.tweaks().iter().map(|it| Field::of_tweak(world, it)).collect(),
                playback: Playback::new(live),
                findings: Findings::default(),
                snapshot: None,
            }
        });
        self.changed();
        Instance { id, settings, ingredients: ingredients.ok(), run }
    }

    fn add(&mut self, AddInstance { settings }: AddInstance) -> Answer<u32> {
        check_room(self.instances.len() + 1)?;
        self.check(&settings)?;
        let id = self.next_id();
        if self.instances.is_empty() {
            self.baseline = id;
            self.clock.rewind();
        }
        let instance = self.cast(id, settings);
        self.instances.push(instance);
        Ok(id)
    }

    fn change(&mut self, ChangeInstance { id, settings }: ChangeInstance) -> Answer {
        self.check(&settings)?;
        let at = self.position(id)?;
        self.instances[at] = self.cast(id, settings);
        Ok(())
    }

    fn remove(&mut self, RemoveInstance { id }: RemoveInstance) -> Answer {
        self.instances.remove(self.position(id)?);
        if self.baseline == id {
            self.baseline = self.instances.first().map_or(0, |it| it.id);
        }
        self.changed();
        Ok(())
    }

    fn replace(&mut self, ReplaceInstances { instances, baseline }: ReplaceInstances) -> Answer {
        check_room(instances.len())?;
        instances.iter().try_for_each(|it| self.check(it))?;
        if baseline >= instances.len().max(1) {
            return Err(Refusal::new("the baseline must be one of the instances"));
        }
        self.instances.clear();
        for settings in instances {
            let id = self.next_id();
            let instance = self.cast(id, settings);
            self.instances.push(instance);
        }
        self.baseline = self.instances.get(baseline).map_or(0, |it| it.id);
        self.clock.rewind();
        self.changed();
        Ok(())
    }

    pub(super) fn refresh(&mut self) {
        for at in 0..self.instances.len() {
            let Instance { id, settings, ingredients, .. } = &self.instances[at];
            if self.gather(settings).ok() != *ingredients {
                self.instances[at] = self.cast(*id, settings.clone());
            }
        }
    }
}
