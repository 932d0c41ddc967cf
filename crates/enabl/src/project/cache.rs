//! The copies of git dependencies, in a hidden folder of the project.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::{Manifest, Remote};

const FOLDER: &str = ".enabl";

/// Paths within a repository, with `/` between their parts, and the contents.
pub(super) type Files = Vec<(String, Vec<u8>)>;

/// Where a commit's files are. Diagnostics show this path, so it says what they belong to.
pub(super) fn folder(project: &Path, remote: &Remote, commit: &str) -> PathBuf {
    let name = remote.repository().rsplit(['/', '\\', ':']).next().unwrap_or_default();
    let name = name.chars().filter(|&c| c.is_ascii_alphanumeric() || "-_".contains(c));
    let name: String = name.take(40).collect();
    project.join(FOLDER).join(format!("{name}-{}", short(commit)))
}

pub(super) fn short(commit: &str) -> &str {
    commit.get(..12).unwrap_or(commit)
}

/// Whether a project is made of such files. Leaving out what is hidden leaves out `..` as well.
fn is_read(path: &str) -> bool {
    let file = Path::new(path);
    let is_source = file.extension().is_some_and(|it| it.eq_ignore_ascii_case("abl"));
    (is_source || file.ends_with(Manifest::FILE))
        && path.split('/').all(|part| !part.is_empty() && !part.starts_with('.'))
}

/// Whether a commit's file is copied. Its path must mean the same on every system.
pub(super) fn is_kept(path: &str) -> bool {
    is_read(path) && !path.contains(|c: char| c.is_control() || "\\:".contains(c))
}

pub(super) fn hash(files: &Files) -> String {
    let mut sorted: Vec<_> = files.iter().collect();
    sorted.sort();
    let mut hasher = Sha256::new();
    for (path, contents) in sorted {
        hasher.update(format!("{path}\0{}\0", contents.len()));
        hasher.update(contents);
    }
    format!("sha256:{:x}", hasher.finalize())
}

/// The hash of what is in a commit's folder now.
pub(super) fn hash_folder(folder: &Path) -> io::Result<String> {
    let mut files = Files::new();
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        let parts = entry.path().strip_prefix(folder).map_err(io::Error::other)?.iter();
        let path = parts.map(|it| it.to_string_lossy()).collect::<Vec<_>>().join("/");
        match entry.file_type() {
            kind if kind.is_file() && is_read(&path) => files.push((path, fs::read(entry.path())?)),
            kind if kind.is_file() || kind.is_dir() => {}
            // Nothing else was stored, so it must spoil the hash without being followed.
            _ => files.push((path, Vec::new())),
        }
    }
    Ok(hash(&files))
}

/// Makes a commit's folder, which appears whole or not at all.
pub(super) fn store(folder: &Path, files: &Files) -> io::Result<()> {
    let cache = folder.parent().unwrap_or(folder);
    if !cache.exists() {
        fs::create_dir_all(cache)?;
        fs::write(cache.join(".gitignore"), "*\n")?;
    }
    let staging = tempfile::tempdir_in(cache)?;
    let copy = staging.path().join("copy");
    fs::create_dir(&copy)?;
    for (path, contents) in files {
        let path = copy.join(path);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::File::create_new(path)?.write_all(contents)?;
    }
    // Another process may have got there first, with the same files.
    fs::rename(copy, folder).or_else(|error| if folder.is_dir() { Ok(()) } else { Err(error) })
}
