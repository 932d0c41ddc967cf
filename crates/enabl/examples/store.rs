//! Writes a program's compiled form, which a game loads without the compiler, and a save of its
//! world after three ticks.
//!
//! `cargo run -p enabl --example store -- PATH PROGRAM_FILE SAVE_FILE`

use std::{error::Error, fs};

use enabl::{NoHost, Project, World};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [path, program_file, save_file] = &arguments[..] else {
        return Err("usage: store PATH PROGRAM_FILE SAVE_FILE".into());
    };
    let project = Project::load(&[path])?;
    let program = enabl::compile_sources(&project.sources)?;
    fs::write(program_file, program.to_bytes())?;

    let mut world = World::start(program, &project.setup(), &mut NoHost)?;
    (0..3).for_each(|_| world.tick(&mut NoHost));
    fs::write(save_file, world.save())?;
    Ok(())
}
