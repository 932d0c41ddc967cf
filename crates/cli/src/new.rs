//! `enabl new`

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use enabl::Manifest;

use crate::{
    failure::{Done, Failure, tell},
    files::quoted,
};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The folder to create; it may exist if none of the project's files do
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// What to start from
    #[arg(long, value_name = "NAME", default_value = "starter")]
    template: Template,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Template {
    /// An innkeeper and a guest, in one short file
    Starter,
    /// A soldier looks for his interpreter in a market
    LostInterpreter,
}

macro_rules! files {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!($folder, "/", $name)))),*]
    };
}

impl Template {
    fn manifest(self, folder: &Path) -> String {
        if let Self::LostInterpreter = self {
            return include_str!("../../../examples/lost-interpreter-plain/enabl.toml").to_owned();
        }
        let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        let name = folder.file_name().map_or("My project".into(), |name| name.to_string_lossy());
        format!("format = {}\nname = {}\n", Manifest::FORMAT, toml::Value::from(&*name))
    }

    fn sources(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Starter => files!("../templates/starter": "inn.abl", "takes/last-drop.take"),
            Self::LostInterpreter => {
                files!("../../../examples/lost-interpreter-plain": "acts.abl", "civilian.abl", "market.abl", "soldier.abl", "takes/failure.take", "takes/success.take", "takes/success.transcript")
            }
        }
    }
}

pub(crate) fn new(arguments: &Arguments) -> Done {
    let folder = &arguments.folder;
    let manifest = arguments.template.manifest(folder);
    let files = [arguments.template.sources(), &[(Manifest::FILE, &manifest)]].concat();
    if let Some(taken) =
        files.iter().map(|(name, _)| folder.join(name)).find(|path| path.symlink_metadata().is_ok())
    {
        return Err(Failure::call(format!(
            "{} exists already, and is left as it is",
            taken.display()
        )));
    }

    let failed =
        |path: &Path, error| Failure::call(format!("cannot create {}: {error}", path.display()));
    fs::create_dir_all(folder).map_err(|error| failed(folder, error))?;
    let mut created = Vec::new();
    for (name, text) in files {
        let path = folder.join(name);
        if let Err(error) = create(&path, text, &mut created) {
            // Half a project would only make the next try fail too.
            created.iter().for_each(|path| _ = fs::remove_file(path));
            return Err(failed(&path, error));
        }
    }
    tell(format!(
        "Created {}. Try it with:\n\n    enabl play {path}\n    enabl test {path}",
        folder.display(),
        path = quoted(folder)
    ));
    Ok(())
}

pub(crate) fn create(path: &Path, text: &str, created: &mut Vec<PathBuf>) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = fs::File::create_new(path)?;
    created.push(path.to_owned());
    file.write_all(text.as_bytes())
}
