//! The `enabl` command.

mod check;
mod failure;
mod json;
mod new;
mod play;
mod problems;
mod run;
mod session;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Write and run interactive characters in ABL.
#[derive(Parser)]
#[command(name = "enabl", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  enabl new inn && enabl play inn
  enabl check inn
  enabl run inn --seed 7 --ticks 100 --json

Exit status: 0 fine; 1 the program is at fault; 2 wrong call or unreadable file.";

#[derive(Subcommand)]
enum Command {
    /// Create a project
    New(new::Arguments),
    /// Report a program's errors without running it
    Check(check::Arguments),
    /// Run a program, and show what it prints
    Run(run::Arguments),
    /// Play a scene: pick cues, and read what the characters do
    Play(play::Arguments),
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::New(arguments) => new::new(&arguments),
        Command::Check(arguments) => check::check(&arguments),
        Command::Run(arguments) => run::run(&arguments),
        Command::Play(arguments) => play::play(&arguments),
    };
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
