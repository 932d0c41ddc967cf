//! `enabl.toml`

use std::{collections::BTreeMap, num::NonZeroU32, path::Path};

use serde::{Deserialize, de::DeserializeOwned};

use super::{Dependency, ProjectError, text};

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
    /// How many steps the whole cast may take in one tick.
    pub cast_budget: Option<NonZeroU32>,
    /// How long a step may wait or be held up before that raises an alert.
    pub patience_ms: Option<NonZeroU32>,
    /// The codes of the warnings that are not to be shown.
    #[serde(default)]
    pub allow: Vec<String>,
    /// The projects whose modules this one may use, by name.
    #[serde(default)]
    pub dependencies: BTreeMap<String, Dependency>,
}

impl Manifest {
    /// The name of the file.
    pub const FILE: &str = "enabl.toml";

    /// The newest format that this release reads.
    pub const FORMAT: u32 = 1;

    pub(super) fn read(path: &Path) -> Result<Self, ProjectError> {
        Self::parse(path, &text::read(path)?)
    }

    /// Reads the text of a manifest, which errors say is at `path`.
    pub fn parse(path: &Path, text: &str) -> Result<Self, ProjectError> {
        let manifest: Self =
            parse_versioned(text, Self::FORMAT).map_err(|it| ProjectError::new(path, it))?;
        let is_name = |name: &str| {
            name.starts_with(char::is_alphanumeric)
                && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
        };
        match manifest.dependencies.keys().find(|it| !is_name(it)) {
            Some(name) => Err(ProjectError::new(
                path,
                format!("{name:?} cannot name a dependency; use letters, digits, `-` and `_`"),
            )),
            None => Ok(manifest),
        }
    }
}

/// Reads TOML whose `format` is at most `newest`.
pub(super) fn parse_versioned<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T, String> {
    let invalid = |error: toml::de::Error| {
        error.to_string().trim_end().replace("a nonzero u32", "a whole number from 1 up")
    };
    // The version comes first, as a newer file's unknown keys are not mistakes.
    let table: toml::Table = text.parse().map_err(invalid)?;
    match table.get("format").and_then(toml::Value::as_integer) {
        Some(format) if format > newest.into() => {
            Err(format!("format {format} needs a newer release of ENABL"))
        }
        _ => toml::from_str(text).map_err(invalid),
    }
}
