//! The versions of the code that an instance can run.

use std::sync::Arc;

use enabl_lab::Edition;
use serde::Deserialize;
use ts_rs::TS;

use super::CompareService;
use crate::wire::{Answer, Refusal, Routes};

/// The first program that compiled is pinned under this name.
const OPENING: &str = "As opened";

pub(super) const LATEST: &str = "Latest code";

/// Each keeps a whole program.
const MOST_PINS: usize = 16;

const LONGEST_NAME: usize = 40;

#[derive(Default)]
pub(super) struct Pins {
    /// The last program that compiled.
    latest: Option<Arc<Edition>>,
    pinned: Vec<(String, Arc<Edition>)>,
}

/// Keeps the code as it is now, under a name.
#[derive(Deserialize, TS)]
struct PinCode {
    name: String,
}

#[derive(Deserialize, TS)]
struct UnpinCode {
    name: String,
}

pub(super) fn routes(routes: &mut Routes<'_, CompareService>) {
    routes.on(pin);
    routes.on(unpin);
}

impl Pins {
    pub(super) fn follow(&mut self, edition: &Arc<Edition>) {
        if self.latest.replace(Arc::clone(edition)).is_none() {
            self.pinned.push((OPENING.to_owned(), Arc::clone(edition)));
        }
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.pinned.iter().map(|it| it.0.clone()).collect()
    }

    /// The version with this name, or without one the latest.
    pub(super) fn edition(&self, name: Option<&str>) -> Answer<&Arc<Edition>> {
        let Some(name) = name else {
            let broken = || Refusal::new("the program has errors, so it cannot run");
            return self.latest.as_ref().ok_or_else(broken);
        };
        let found = self.pinned.iter().find(|it| it.0 == name).map(|it| &it.1);
        found.ok_or_else(|| Refusal(format!("no version of the code is pinned as “{name}”")))
    }
}

fn pin(compare: &mut CompareService, PinCode { name }: PinCode) -> Answer {
    let (name, pins) = (name.trim(), &mut compare.pins);
    let Some(edition) = compare.build.as_ref().and_then(|it| it.edition.as_ref().ok()) else {
        return Err(Refusal::new("the code has errors, so it cannot be pinned"));
    };
    if !(1..=LONGEST_NAME).contains(&name.chars().count()) {
        return Err(Refusal(format!("a version's name has 1 to {LONGEST_NAME} characters")));
    } else if name == LATEST || pins.edition(Some(name)).is_ok() {
        return Err(Refusal(format!("a version is called “{name}” already")));
    } else if pins.pinned.len() == MOST_PINS {
        return Err(Refusal(format!("{MOST_PINS} versions are pinned already; drop one first")));
    }
    pins.pinned.push((name.to_owned(), Arc::clone(edition)));
    compare.changed();
    Ok(())
}

fn unpin(compare: &mut CompareService, UnpinCode { name }: UnpinCode) -> Answer {
    compare.pins.edition(Some(&name))?;
    let user = compare.instances.iter().position(|it| it.settings.code.as_ref() == Some(&name));
    if let Some(at) = user {
        return Err(Refusal(format!("instance {} runs “{name}”, so it stays pinned", at + 1)));
    }
    compare.pins.pinned.retain(|it| it.0 != name);
    compare.changed();
    Ok(())
}
