//! Lets a run finish its tick and save, when Ctrl-C or `kill` asks it to stop.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicUsize, Ordering},
};

use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag, low_level,
};

use crate::failure::{Done, Failure};

/// The signal that has come, or 0.
pub(crate) struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    /// Holds back the first signal. A second one ends the process at once.
    pub(crate) fn catch_if(is_wanted: bool) -> Done<Self> {
        let (signal, is_second) = (Arc::<AtomicUsize>::default(), Arc::<AtomicBool>::default());
        for it in [SIGINT, SIGTERM].into_iter().filter(|_| is_wanted) {
            flag::register_conditional_default(it, Arc::clone(&is_second))
                .and_then(|_| flag::register(it, Arc::clone(&is_second)))
                .and_then(|_| flag::register_usize(it, Arc::clone(&signal), it as usize))
                .map_err(Failure::call)?;
        }
        Ok(Self(signal))
    }

    pub(crate) fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed) != 0
    }

    /// Ends the process as the signal would have, so that a script that runs it stops too.
    pub(crate) fn pass_on(&self) -> Done {
        let signal = self.0.load(Ordering::Relaxed) as i32;
        low_level::emulate_default_handler(signal).map_err(Failure::call)
    }
}
