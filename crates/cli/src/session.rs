//! What `run` and `play` share: from paths and flags to a started world.

use std::{path::PathBuf, sync::Arc};

use enabl::{
    Cast, NoHost, Project, World,
    compiler::{self, Options},
};

use crate::{
    check,
    failure::{Done, Failure},
};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    /// A project folder, or .abl files that together form one program
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The scene to run, instead of the project's default or first
    #[arg(long, value_name = "NAME")]
    scene: Option<String>,
    /// Decides every tie and random draw
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    seed: u64,
    /// Set a tweak, as Character.name=value
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_setting)]
    set: Vec<(String, String)>,
}

fn parse_setting(setting: &str) -> Result<(String, String), &'static str> {
    let (name, value) = setting.split_once('=').ok_or("write it as Character.name=value")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

pub(crate) fn start(arguments: &Arguments) -> Done<(Project, World)> {
    let project = Project::load(&arguments.paths).map_err(Failure::call)?;
    let compilation = compiler::compile(&project.sources, &Options::default());
    check::show(&compilation.diagnostics, &project.sources);
    let program = Arc::new(compilation.program.ok_or(Failure::Program)?);

    let mut setup = project.setup();
    setup.settings.seed = arguments.seed;
    setup.cast = arguments.scene.clone().map_or(setup.cast, Cast::Scene);
    setup.tweaks =
        arguments.set.iter().map(|(name, value)| (name.clone(), value.as_str().into())).collect();
    let world = World::start(program, &setup, &mut NoHost).map_err(Failure::call)?;
    Ok((project, world))
}
