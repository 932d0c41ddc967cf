//! `enabl run`

use std::io::{self, BufWriter, Write};

use enabl::{Event, EventKind, NoHost, Status, World};

use crate::{
    failure::{Done, Failure, tell},
    json,
    problems::Problems,
    session,
};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    session: session::Arguments,
    /// Stop after this tick; the first is tick 0
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    ticks: Option<u64>,
    /// Print one JSON event a line instead of what the program prints
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Done {
    let (project, mut world) = session::start(&arguments.session)?;
    let mut out = BufWriter::new(io::stdout().lock());
    let mut problems = Problems::new(&project.sources);
    let (mut events, mut patience) = (Vec::new(), Patience::default());
    let (last_tick, gave_up) = loop {
        let tick = world.now();
        world.tick(&mut NoHost);
        events.clear();
        events.extend(world.drain_events());
        for event in &events {
            match &event.kind {
                _ if arguments.json => {
                    json::event(&world, event).map_or(Ok(()), |it| writeln!(out, "{it}"))?
                }
                EventKind::Print(text) => out.write_all(text.as_bytes())?,
                _ => {}
            }
            if matches!(event.kind, EventKind::Error(_) | EventKind::Alert(_)) {
                out.flush()?;
                problems.hear(&world, event);
            }
        }
        out.flush()?;
        if world.status() != Status::Running || arguments.ticks == Some(tick) {
            break (tick, false);
        }
        if arguments.ticks.is_none() && patience.runs_out(&world, &events) {
            break (tick, true);
        }
        world.skip_idle_ticks(arguments.ticks.unwrap_or(u64::MAX));
    };

    problems.sum_up(&world);
    if arguments.json {
        writeln!(out, "{}", json::end(&world, last_tick))?;
        out.flush()?;
    } else if let Status::Ended(ending) = world.status() {
        tell(format!(
            "Reached the ending `{}` at tick {last_tick}.",
            world.program().endings[ending].name
        ));
    }
    if gave_up {
        tell(format!(
            "Stopped at tick {last_tick}: the program keeps being cut off, so it seems to loop for ever. \
             To let it run on, give --ticks."
        ));
        return Err(Failure::Program);
    }
    Ok(())
}

/// Tells an endless loop from a long computation, as far as anything can, so that a run without
/// `--ticks` ends. It counts the ticks in a row in which a character was cut off.
#[derive(Default)]
struct Patience {
    used: u32,
}

impl Patience {
    const TICKS: u32 = 300;
    /// What a tick counts for if it also had an error, which no long computation should.
    const ERROR_TICKS: u32 = 30;

    fn runs_out(&mut self, world: &World, events: &[Event]) -> bool {
        let erred = events.iter().any(|event| matches!(event.kind, EventKind::Error(_)));
        self.used = match (world.was_cut_off(), erred) {
            (false, _) => 0,
            (true, false) => self.used + 1,
            (true, true) => self.used + Self::ERROR_TICKS,
        };
        self.used >= Self::TICKS
    }
}
