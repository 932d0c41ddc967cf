//! Paths and `file:` URIs.

use std::path::{Component, Path, PathBuf};

use gen_lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// What the server knows a document by: its path, or the URI of one that is no file.
pub(crate) fn name_of(uri: &Uri) -> String {
    let Some(path) = uri.0.strip_prefix("file://") else { return uri.0.clone() };
    let path = percent_decode_str(path.trim_start_matches("localhost")).decode_utf8_lossy();
    let has_drive = cfg!(windows) && path.as_bytes().get(2) == Some(&b':');
    tidy(if has_drive { &path[1..] } else { &path })
}

pub(crate) fn uri_of(name: &str) -> Uri {
    if !Path::new(name).is_absolute() {
        return Uri(name.to_owned());
    }
    let path = if cfg!(windows) { format!("/{}", name.replace('\\', "/")) } else { name.into() };
    Uri(format!("file://{}", utf8_percent_encode(&path, ESCAPED)))
}

/// The path without `.` and `..`. Links stay, as an editor keeps the path that it was given.
pub(crate) fn tidy(path: &str) -> String {
    let mut tidy = PathBuf::new();
    for part in Path::new(path).components() {
        match part {
            Component::ParentDir => _ = tidy.pop(),
            Component::CurDir => {}
            _ => tidy.push(part),
        }
    }
    tidy.display().to_string()
}
