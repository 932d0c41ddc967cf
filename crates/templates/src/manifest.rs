//! Edits the text of `enabl.toml`, and keeps its comments and layout.

use std::path::Path;

use enabl::{Manifest, ProjectError};
use toml_edit::{DocumentMut, TomlError};

/// The text after an edit, unless that is no manifest. The path is for messages.
pub fn edit_manifest(
    path: &Path,
    text: &str,
    edit: impl FnOnce(&mut DocumentMut),
) -> Result<String, ProjectError> {
    let old = text.trim_start_matches('\u{feff}');
    let unreadable = |it: TomlError| ProjectError { path: path.to_owned(), cause: it.to_string() };
    let mut document = old.parse().map_err(unreadable)?;
    edit(&mut document);
    let mut new = document.to_string();
    Manifest::parse(path, &new)?;
    // `toml_edit` keeps everything but the line ends and the byte order mark.
    if old.contains("\r\n") {
        new = new.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    let mark = &text[..text.len() - old.len()];
    Ok(format!("{mark}{new}"))
}

/// The edit that makes a scene the one that plays unless another is asked for.
pub fn name_default_scene(scene: &str) -> impl FnOnce(&mut DocumentMut) {
    move |manifest| manifest["scene"] = toml_edit::value(scene)
}
