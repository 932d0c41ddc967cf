//! Recording a world, and the one door through which its inputs pass.

use super::{Cast, Setup, World};
use crate::{
    Host, Matching, NoHost, TAKE_VERSION, WorldError,
    machine::{Machine, Override},
    record::{Journal, Line},
    store::View,
};

impl World {
    /// Begins a recording here, in place of any under way. It opens with a save of the world.
    /// To record from the very start, set [`Setup::record`].
    pub fn record(&mut self) {
        let (mut header, save) = (opening(self.view()), self.save());
        Line::write(&mut header, self.view(), |line| _ = line.word("from").data(&save));
        (self.scratch.journal, self.scratch.cycle) = (Some(Box::new(Journal::new(header))), 0);
    }

    /// Turns on or off the writing of a recording's lines, without its opening and its cut. It is
    /// for a reader that has been given a save of this moment.
    pub fn record_lines(&mut self, on: bool) {
        if on != self.is_recording() {
            self.scratch.journal = on.then(|| Box::new(Journal::new(String::new())));
        }
    }

    /// Whether a recording is under way.
    pub fn is_recording(&self) -> bool {
        self.scratch.journal.is_some()
    }

    /// Takes the lines that have been recorded since this was last called. Appended to a file
    /// after every tick, they are at all times a take that replays.
    pub fn drain_recording(&mut self) -> String {
        let mut text = String::new();
        self.drain_recording_into(&mut text);
        text
    }

    /// The same, onto the end of a text. It allocates nothing if that has room.
    pub fn drain_recording_into(&mut self, text: &mut String) {
        match &mut self.scratch.journal {
            Some(journal) => journal.drain_into(text),
            None => text.push_str(&std::mem::take(&mut self.scratch.last_lines)),
        }
    }

    /// Ends the recording, and returns the rest of its lines.
    pub fn stop_recording(&mut self) -> String {
        let Some(mut journal) = self.scratch.journal.take() else { return self.drain_recording() };
        let checksum = self.checksum();
        journal.write(self.view(), self.scratch.cycle, |line| _ = line.word("cut").hash(checksum));
        journal.text
    }

    /// A [`fork`](Self::fork) whose recording goes on from the lines drained so far.
    pub fn fork_recording(&mut self) -> Self {
        let mut fork = self.fork();
        fork.scratch.journal.clone_from(&self.scratch.journal);
        fork
    }

    /// The take keeps the outgoing program, as only the last one will be at hand when it replays.
    pub(super) fn record_reload(&mut self) {
        self.with_machine(|machine| {
            machine.record_input(|line| {
                let program = line.view().program.to_bytes();
                line.word("reload").data(&program);
            });
        });
    }

    pub(super) fn record_end_of_tick(&mut self, had_work: bool) {
        let view = View { program: &self.program, state: &self.state };
        let Some(journal) = &mut self.scratch.journal else { return };
        if journal.end_tick(view, had_work) {
            let (save, checksum) = (journal.wants_save().then(|| self.save()), self.checksum());
            if let Some(journal) = &mut self.scratch.journal {
                journal.write_state(view, checksum, save.as_deref());
            }
        }
    }

    /// Carries out an input that a take would give with these words.
    #[inline]
    pub(super) fn input_with_host<T>(
        &mut self,
        host: &mut dyn Host,
        words: impl Fn(&mut Line<'_>),
        run: impl FnOnce(&mut Machine<'_>) -> Result<T, WorldError>,
    ) -> Result<T, WorldError> {
        self.with_host(host, |machine| {
            if machine.scratch.journal.is_none() && !machine.scratch.observer.is_on() {
                return run(machine);
            }
            let start = machine.record_input(&words);
            let result = machine.as_input(&words, |machine| {
                let result = run(machine);
                machine.conclude();
                result
            });
            if let (Err(_), Some(start), Some(journal)) =
                (&result, start, &mut machine.scratch.journal)
            {
                journal.retract(start);
            }
            result
        })
    }

    /// For inputs that run none of the program's code, or only what stand-ins can answer.
    #[inline]
    pub(super) fn input<T>(
        &mut self,
        words: impl Fn(&mut Line<'_>),
        run: impl FnOnce(&mut Machine<'_>) -> Result<T, WorldError>,
    ) -> Result<T, WorldError> {
        self.input_with_host(&mut NoHost, words, run)
    }
}

impl Machine<'_> {
    /// Returns where the line starts, if one is written.
    pub(super) fn record_input(&mut self, words: impl FnOnce(&mut Line<'_>)) -> Option<usize> {
        let journal = self.scratch.journal.as_mut().filter(|_| !self.scratch.in_system)?;
        let start = journal.text.len();
        journal.write(View { program: self.program, state: self.state }, self.scratch.cycle, words);
        Some(start)
    }

    /// Begins the recording of a world that is about to be set up. Each tweak has its overrides.
    pub(super) fn record_start(&mut self, setup: &Setup, overrides: &[Vec<Override>]) {
        let (view, settings) = (self.view(), setup.settings);
        let mut header = opening(view);
        let mut write = |words: &dyn Fn(&mut Line<'_>)| Line::write(&mut header, view, words);
        if let Some(scene) = view.state.scene {
            write(&|line| _ = line.word("scene").word(&view.program.scenes[scene].name));
        } else if setup.cast == Cast::Nobody {
            write(&|line| _ = line.word("cast nobody"));
        }
        write(&|line| _ = line.word("seed").number(settings.seed));
        write(&|line| _ = line.word("tick").number(settings.tick_ms.get()).word("ms"));
        write(&|line| _ = line.word("step_budget").number(settings.step_budget.get()));
        if let Some(budget) = settings.cast_budget {
            write(&|line| _ = line.word("cast_budget").number(budget.get()));
        }
        write(&|line| _ = line.word("patience").number(settings.patience_ms.get()).word("ms"));
        if settings.matching == Matching::PlainScan {
            write(&|line| _ = line.word("matching plain_scan"));
        }
        for ((name, _), overrides) in setup.tweaks.iter().zip(overrides) {
            let Some(first) = overrides.first() else { continue };
            let value = view.export(first.word, view.variable(first.who, first.variable).ty);
            write(&|line| _ = line.word("set").tweak(name).word("=").value(&value));
        }
        self.scratch.journal = Some(Box::new(Journal::new(header)));
    }
}

fn opening(view: View<'_>) -> String {
    let mut text = format!("take {TAKE_VERSION}\n");
    Line::write(&mut text, view, |line| _ = line.word("program").hash(view.program.digest()));
    text
}
