//! The projects to start from.

use std::path::Path;

use enabl::{Manifest, compiler::Source};

/// The files of a new project.
#[derive(Debug)]
pub struct Template {
    /// What `--template` calls it.
    pub name: &'static str,
    /// What it is about, in a line.
    pub summary: &'static str,
    /// Without a manifest, it gets one that names it after its folder.
    files: &'static [(&'static str, &'static str)],
}

macro_rules! files {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!($folder, "/", $name)))),*]
    };
}

/// The first is the default.
pub const TEMPLATES: &[Template] = &[
    Template {
        name: "starter",
        summary: "An innkeeper and a guest, in one short file",
        files: files!("../starter": "inn.abl", "takes/last-drop.take"),
    },
    Template {
        name: "layers",
        summary: "A yard with an intruder, and a guard for you to build without code",
        files: files!("../layers": "people.abl", "yard.abl", "takes/intruder.take"),
    },
    Template {
        name: "lost-interpreter",
        summary: "A soldier looks for his interpreter in a market",
        files: files! {
            "../../../examples/lost-interpreter-plain":
            "acts.abl", "civilian.abl", "market.abl", "soldier.abl", "takes/failure.take",
            "takes/success.take", "takes/success.transcript", "enabl.toml"
        },
    },
];

impl Template {
    /// The one of this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        TEMPLATES.iter().find(|it| it.name == name)
    }

    /// The files of a project in this folder, with paths from there. The manifest is the last.
    pub fn files(&self, folder: &Path) -> Vec<Source> {
        let source = |&(path, text): &(&str, &str)| Source { path: path.into(), text: text.into() };
        let mut files: Vec<_> = self.files.iter().map(source).collect();
        if files.iter().all(|it| it.path != Manifest::FILE) {
            files.push(Source { path: Manifest::FILE.into(), text: manifest(folder) });
        }
        files
    }
}

fn manifest(folder: &Path) -> String {
    let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
    let name = folder.file_name().map_or("My project".into(), |name| name.to_string_lossy());
    format!("format = {}\nname = {}\n", Manifest::FORMAT, toml_edit::Value::from(&*name))
}
