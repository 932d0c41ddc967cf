//! Reads a project folder, or loose files, from disk.

mod text;

use std::{
    num::NonZeroU32,
    path::{Path, PathBuf},
};

use enabl_compiler::Source;
use enabl_runtime::{Cast, Setup};
use serde::Deserialize;
use walkdir::{DirEntry, WalkDir};

pub use self::text::read_text;

/// The source files of one program, with the settings of its `enabl.toml` if it has one.
#[derive(Debug, Default, Clone)]
pub struct Project {
    /// The settings.
    pub manifest: Manifest,
    /// The files, a folder's in the order of their paths.
    pub sources: Vec<Source>,
    /// The project's folder, unless there are only loose files.
    pub folder: Option<PathBuf>,
}

/// The contents of `enabl.toml`. Every key is optional.
#[derive(Debug, Default, Clone, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Manifest {
    /// The version of this file's format.
    pub format: Option<NonZeroU32>,
    /// The title that a player sees.
    pub name: Option<String>,
    /// The scene that runs unless another is asked for.
    pub scene: Option<String>,
    /// The length of a tick.
    pub tick_ms: Option<NonZeroU32>,
    /// How many steps a character may take in one tick.
    pub step_budget: Option<NonZeroU32>,
    /// How long a step may wait or be held up before that raises an alert.
    pub patience_ms: Option<NonZeroU32>,
}

/// Why a project or file cannot be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct ProjectError {
    /// The file or folder.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: String,
}

impl ProjectError {
    fn new(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.to_owned(), cause: cause.to_string() }
    }
}

impl Manifest {
    /// The name of the file.
    pub const FILE: &str = "enabl.toml";

    /// The newest format that this release reads.
    pub const FORMAT: u32 = 1;

    fn read(path: &Path) -> Result<Self, ProjectError> {
        let text = text::read(path)?;
        let invalid = |error: toml::de::Error| {
            ProjectError::new(
                path,
                error.to_string().trim_end().replace("a nonzero u32", "a whole number from 1 up"),
            )
        };
        // The version comes first, as a newer file's unknown keys are not mistakes.
        let table: toml::Table = text.parse().map_err(invalid)?;
        match table.get("format").and_then(toml::Value::as_integer) {
            Some(format) if format > Self::FORMAT.into() => Err(ProjectError::new(
                path,
                format!("format {format} needs a newer release of ENABL"),
            )),
            _ => toml::from_str(&text).map_err(invalid),
        }
    }
}

impl Project {
    /// Reads `.abl` files and at most one project folder, which together form one program.
    pub fn load(paths: &[impl AsRef<Path>]) -> Result<Self, ProjectError> {
        let (mut manifest, mut root, mut files) = (None, None, Vec::new());
        for path in paths.iter().map(AsRef::as_ref) {
            let Some(folder) = project_folder(path) else {
                files.push(path.to_owned());
                continue;
            };
            let manifest_path = folder.join(Manifest::FILE);
            if !manifest_path.exists() {
                let cause = "this folder has no enabl.toml; name its .abl files, or make a project with `enabl new`";
                return Err(ProjectError::new(folder, cause));
            }
            if manifest.replace(Manifest::read(&manifest_path)?).is_some() {
                return Err(ProjectError::new(
                    folder,
                    "a program can have only one project folder",
                ));
            }
            let sources = files_below(folder, "abl")?;
            if sources.is_empty() {
                return Err(ProjectError::new(folder, "this project has no .abl files"));
            }
            files.extend(sources);
            root = Some(folder.to_owned());
        }

        // A file that is named twice, by whatever path, is part of the program once.
        let mut seen = std::collections::BTreeSet::new();
        files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
        let read = |path: &PathBuf| {
            Ok(Source { path: path.display().to_string(), text: text::read(path)? })
        };
        Ok(Self {
            manifest: manifest.unwrap_or_default(),
            sources: files.iter().map(read).collect::<Result<_, _>>()?,
            folder: root,
        })
    }

    /// The `.take` files in the project's `takes` folder and below, in the order of their paths.
    pub fn takes(&self) -> Result<Vec<PathBuf>, ProjectError> {
        let folder = self.folder.as_ref().map(|it| it.join("takes")).filter(|it| it.exists());
        folder.map_or(Ok(Vec::new()), |folder| files_below(&folder, "take"))
    }

    /// How the manifest says that a world starts.
    pub fn setup(&self) -> Setup {
        let mut setup = Setup::default();
        let (settings, manifest) = (&mut setup.settings, &self.manifest);
        settings.tick_ms = manifest.tick_ms.unwrap_or(settings.tick_ms);
        settings.step_budget = manifest.step_budget.unwrap_or(settings.step_budget);
        settings.patience_ms = manifest.patience_ms.unwrap_or(settings.patience_ms);
        setup.cast = manifest.scene.clone().map_or(Cast::Default, Cast::Scene);
        setup
    }
}

/// The folder that a path means, if it is one or names its manifest.
fn project_folder(path: &Path) -> Option<&Path> {
    if path.is_dir() {
        return Some(path);
    }
    let parent = path.parent().filter(|_| path.ends_with(Manifest::FILE) && path.exists())?;
    Some(if parent.as_os_str().is_empty() { Path::new(".") } else { parent })
}

/// The files of one kind below a folder, except hidden ones and those of projects within it.
fn files_below(folder: &Path, extension: &str) -> Result<Vec<PathBuf>, ProjectError> {
    let belongs = |entry: &DirEntry| {
        let hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        entry.depth() == 0 || !(hidden || entry.path().join(Manifest::FILE).exists())
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(belongs) {
        let entry = entry.map_err(|error| ProjectError::new(folder, error))?;
        let path = entry.path();
        if !entry.file_type().is_dir()
            && path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
        {
            files.push(path.strip_prefix(".").unwrap_or(path).to_owned());
        }
    }
    Ok(files)
}
