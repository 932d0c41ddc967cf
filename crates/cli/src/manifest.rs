//! Edits `enabl.toml`, and keeps its comments and layout.

use std::path::{Path, PathBuf};

use enabl::Manifest;
use enabl_templates::edit_manifest;
use toml_edit::DocumentMut;

use crate::{
    failure::{Done, Failure},
    files,
};

pub(crate) struct ManifestFile {
    pub(crate) path: PathBuf,
    pub(crate) settings: Manifest,
    stored: String,
}

impl ManifestFile {
    pub(crate) fn open(folder: &Path) -> Done<Self> {
        let path = folder.join(Manifest::FILE);
        let stored = files::read_to_edit(&path)?;
        let settings =
            Manifest::parse(&path, stored.trim_start_matches('\u{feff}')).map_err(Failure::call)?;
        Ok(Self { path, settings, stored })
    }

    /// Writes the edit, unless the result is no manifest.
    pub(crate) fn edit(&self, edit: impl FnOnce(&mut DocumentMut)) -> Done {
        let text = edit_manifest(&self.path, &self.stored, edit).map_err(Failure::call)?;
        files::write(&self.path, text.as_bytes())
    }

    pub(crate) fn restore(&self) -> Done {
        files::write(&self.path, self.stored.as_bytes())
    }
}
