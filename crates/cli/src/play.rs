//! `enabl play`: the scene runs for a turn, and then the player picks a cue or waits.

mod story;

use std::io::{self, BufRead, IsTerminal, Write};

use enabl::{CueOffer, NoHost, Status, World};

use self::story::Story;
use crate::{
    failure::{Done, Failure},
    problems::Problems,
    session,
};

/// How much simulated time a turn lasts: long enough for an answer, short enough to interrupt one.
const TURN_MS: u64 = 3_000;

/// How long a turn goes on while there is nothing to read.
const SILENCE_MS: u64 = 60_000;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    session: session::Arguments,
}

enum Pick {
    Cue(CueOffer),
    Wait,
    Quit,
}

pub(crate) fn play(arguments: &Arguments) -> Done {
    let (project, mut world) = session::start(&arguments.session)?;
    let (mut story, mut problems) = (Story::new(), Problems::new(&project.sources));
    if let Some(name) = &project.manifest.name {
        story.heading(name)?;
        story.gap()?;
    }
    loop {
        if !run_turn(&mut world, &mut story, &mut problems)? {
            story.aside("Nothing happens.")?;
        }
        let offers = world.cues();
        let errors: Vec<_> = world.drain_events().collect();
        errors.iter().for_each(|error| problems.hear(&world, error));
        match world.status() {
            Status::Ended(ending) => {
                story.heading(&format!("The end: {}", world.program().endings[ending].name))?;
                break;
            }
            Status::Finished | Status::Waiting if offers.is_empty() => {
                story.heading("Nothing more can happen.")?;
                break;
            }
            _ => {}
        }
        match ask(&mut story, offers)? {
            Pick::Cue(offer) => {
                world.give_cue(&offer.name, &offer.arguments, &mut NoHost).map_err(Failure::call)?
            }
            Pick::Wait => {}
            Pick::Quit => break,
        }
    }
    problems.sum_up(&world);
    Ok(())
}

/// Returns whether there was anything to read.
fn run_turn(world: &mut World, story: &mut Story, problems: &mut Problems<'_>) -> Done<bool> {
    let (start, tick_ms) = (world.now(), u64::from(world.settings().tick_ms.get()));
    let mut told = false;
    loop {
        world.tick(&mut NoHost);
        let events: Vec<_> = world.drain_events().collect();
        told |= story.tell(world, &events)?;
        events.iter().for_each(|event| problems.hear(world, event));
        let elapsed_ms = (world.now() - start) * tick_ms;
        let long_enough = if told { TURN_MS } else { SILENCE_MS };
        if world.status() != Status::Running || world.was_cut_off() || elapsed_ms >= long_enough {
            return Ok(told);
        }
    }
}

fn ask(story: &mut Story, mut offers: Vec<CueOffer>) -> Done<Pick> {
    story.menu(&offers)?;
    loop {
        story.prompt()?;
        let mut line = Vec::new();
        if io::stdin().lock().read_until(b'\n', &mut line)? == 0 {
            writeln!(io::stdout())?;
            return Ok(Pick::Quit);
        }
        let line = String::from_utf8_lossy(&line);
        let answer = line.trim().to_lowercase();
        if !io::stdin().is_terminal() {
            story.echo(line.trim())?;
        }
        let named = |offer: &CueOffer| offer.label.to_lowercase() == answer;
        let by_number = answer.parse().ok().filter(|number| (1..=offers.len()).contains(number));
        let pick = match (
            by_number.map(|number: usize| number - 1).or_else(|| offers.iter().position(named)),
            &*answer,
        ) {
            (Some(position), _) => Pick::Cue(offers.swap_remove(position)),
            (None, "" | "w" | "wait") => Pick::Wait,
            (None, "q" | "quit") => return Ok(Pick::Quit),
            (None, _) => {
                story.aside("Type a number from the list, Enter to wait, or q to quit.")?;
                continue;
            }
        };
        story.gap()?;
        return Ok(pick);
    }
}
