//! The states in which the player has a new choice of cues, so that each of those can be tried there.
//!
//! What is on offer is the author's own summary of how the story stands. In a crowd, something is new
//! in every tick, and the archive's few runs would seldom go on from the moments that matter.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    plan::Cue,
    rollout::hash,
    run::{Course, Run},
};

/// A run's menu is looked at after so many ticks, or one for each of its cues if that is more.
const LOOK_EVERY: u64 = 10;

/// How many states one run may offer, and how many cues are tried in one.
const MOST_FOUND: usize = 8;
const MOST_CUES: usize = 64;

/// A state, and the cues on offer that have yet to be tried in it.
pub(crate) struct Menu {
    key: u64,
    /// How many cues have led to it.
    depth: usize,
    run: Run,
    /// Each with a hash of its words.
    untried: Vec<(u64, Arc<Cue>)>,
}

/// A cue to give in a state.
pub(crate) struct Errand {
    pub(crate) run: Box<Run>,
    pub(crate) cue: Arc<Cue>,
}

pub(crate) struct Menus {
    /// The fewest cues after which each menu has been seen.
    depths: FxHashMap<u64, usize>,
    open: Vec<Menu>,
    /// How many errands each cue has had.
    tries: FxHashMap<u64, usize>,
    capacity: usize,
}

impl Menus {
    pub(crate) fn new(capacity: usize) -> Self {
        let (depths, open, tries) = Default::default();
        Self { depths, open, tries, capacity }
    }

    fn wants(&self, key: u64, depth: usize) -> bool {
        self.open.len() < self.capacity && self.depths.get(&key).is_none_or(|&best| depth < best)
    }

    pub(crate) fn offer(&mut self, menu: Menu) {
        if self.wants(menu.key, menu.depth) {
            self.depths.insert(menu.key, menu.depth);
            self.open.retain(|it| it.key != menu.key);
            self.open.push(menu);
        }
    }

    /// The states after the fewest cues come first, and in those the cues that have been tried least.
    pub(crate) fn next_errand(&mut self) -> Option<Errand> {
        let tries = &self.tries;
        let errands = self.open.iter().enumerate().flat_map(|(at, menu)| {
            let cues = menu.untried.iter().enumerate();
            cues.map(move |(position, it)| (menu.depth, tries.get(&it.0), at, position))
        });
        let (.., at, position) = errands.min()?;
        let (key, cue) = self.open[at].untried.remove(position);
        *self.tries.entry(key).or_default() += 1;
        let run = Box::new(self.open[at].run.fork());
        self.open.retain(|it| !it.untried.is_empty());
        Some(Errand { run, cue })
    }
}

/// Looks for new menus in one run.
pub(crate) struct MenuWatch<'a> {
    menus: &'a Menus,
    pub(crate) found: Vec<Menu>,
    seen: FxHashSet<u64>,
    next_look: u64,
}

impl<'a> MenuWatch<'a> {
    pub(crate) fn new(menus: &'a Menus) -> Self {
        Self { menus, found: Vec::new(), seen: FxHashSet::default(), next_look: 0 }
    }

    pub(crate) fn look(&mut self, course: Course<'_>, run: &mut Run, is_at_rest: bool) {
        if self.found.len() == MOST_FOUND || (run.world.now() < self.next_look && !is_at_rest) {
            return;
        }
        let offers = run.offers(course);
        self.next_look = run.world.now() + LOOK_EVERY.max(offers.len() as u64);
        let mut untried =
            Vec::from_iter(offers.into_iter().map(|it| (hash(it.spell(&run.world)), Arc::new(it))));
        let key = untried.iter().fold(0, |key, it| hash((key, it.0)));
        let depth = run.trail.plan.moves.iter().filter(|it| it.cue().is_some()).count();
        if !untried.is_empty() && self.menus.wants(key, depth) && self.seen.insert(key) {
            // A long menu is thinned out evenly, so that its last cues have their turn too.
            let stride = untried.len().div_ceil(MOST_CUES);
            untried = untried.into_iter().step_by(stride).collect();
            self.found.push(Menu { key, depth, run: run.fork(), untried });
        }
    }
}
