//! Edits `enabl.toml`, and keeps its comments and layout.

use std::path::{Path, PathBuf};

use enabl::Manifest;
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
        let old = self.stored.trim_start_matches('\u{feff}');
        let mut document = old.parse().map_err(Failure::call)?;
        edit(&mut document);
        let mut new = document.to_string();
        Manifest::parse(&self.path, &new).map_err(Failure::call)?;
        // `toml_edit` keeps everything but the line ends and the byte order mark.
        if old.contains("\r\n") {
            new = new.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        let mark = &self.stored[..self.stored.len() - old.len()];
        files::write(&self.path, format!("{mark}{new}").as_bytes())
    }

    pub(crate) fn restore(&self) -> Done {
        files::write(&self.path, self.stored.as_bytes())
    }
}
