//! Expressions and tests whose values are shown at every tick.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use enabl::{
    Inspector, Reply,
    compiler::{Vantage, compile_probe},
    program::Probe,
};
use enabl_lab::{Edition, describe_miss};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{StageService, owner};
use crate::wire::{Answer, Refusal, Routes};

/// Each holds a whole program.
const MOST_WATCHES: usize = 32;

#[derive(Deserialize, TS)]
struct ReadWatches {
    watches: Vec<Watch>,
}

#[derive(Deserialize, TS)]
struct Watch {
    /// The world's, if null.
    who: Option<String>,
    text: String,
}

#[derive(Serialize, TS)]
struct WatchReading {
    value: String,
    /// A test's bindings, or why it does not hold.
    detail: String,
    is_error: bool,
}

/// The watches, compiled for one edition.
#[derive(Default)]
pub(super) struct Probes {
    edition: Weak<Edition>,
    compiled: HashMap<(Vantage, String), Answer<Probe>>,
}

pub(super) fn routes(routes: &mut Routes<'_, StageService>) {
    routes.on(|stage, ReadWatches { watches }| {
        if watches.len() > MOST_WATCHES {
            return Err(Refusal(format!("there can be {MOST_WATCHES} watches at most")));
        }
        let live = stage.live()?;
        let (edition, mut inspector) = (Arc::clone(live.edition()), live.world_mut().inspector());
        let read = |watch| {
            stage.probes.read(watch, &edition, &mut inspector).unwrap_or_else(WatchReading::error)
        };
        Ok(watches.into_iter().map(read).collect::<Vec<_>>())
    });
}

impl Probes {
    fn read(
        &mut self,
        watch: Watch,
        edition: &Arc<Edition>,
        inspector: &mut Inspector,
    ) -> Answer<WatchReading> {
        if self.edition.as_ptr() != Arc::as_ptr(edition) || self.compiled.len() > 2 * MOST_WATCHES {
            *self = Self { edition: Arc::downgrade(edition), compiled: HashMap::new() };
        }
        let who = owner(inspector.world(), watch.who.as_deref())?;
        let root = watch.who.and_then(|_| inspector.stack(who, None).pop());
        let entity = inspector.world().entity(who).filter(|_| root.is_some());
        let vantage = entity
            .map_or(Vantage::World, |it| Vantage::Behavior(edition.program.entities[it].root));
        let probe = self.compiled.entry((vantage, watch.text)).or_insert_with_key(|(_, text)| {
            compile_probe(&edition.sources, vantage, text).map_err(|it| Refusal(it.0))
        });
        let (value, detail) = match inspector
            .ask(probe.as_ref().map_err(Clone::clone)?, root.map(|it| (who, it.behavior)))?
        {
            Reply::Value(item) => (item.value, item.ty),
            Reply::Holds(bindings) => {
                let bindings: Vec<_> =
                    bindings.iter().map(|it| format!("{} = {}", it.name, it.value)).collect();
                ("holds".to_owned(), bindings.join(", "))
            }
            Reply::Fails(verdict) => (
                "does not hold".to_owned(),
                verdict.as_ref().map(describe_miss).unwrap_or_default(),
            ),
            Reply::Error(error) => return Err(Refusal(error)),
        };
        Ok(WatchReading { value, detail, is_error: false })
    }
}

impl WatchReading {
    fn error(refusal: Refusal) -> Self {
        Self { value: refusal.0, detail: String::new(), is_error: true }
    }
}
