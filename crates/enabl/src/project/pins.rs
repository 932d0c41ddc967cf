//! Gives each git dependency a commit, and a folder that holds exactly that commit's files.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use super::{
    ProjectError, Remote, Revision, cache,
    git::Git,
    lock::{self, Lock, Pin},
};

/// What loading a project may do about its git dependencies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fetch<'a> {
    /// Nothing. It runs no program and writes no file.
    Never,
    /// Download what `enabl.lock` pins, and refuse a dependency that it does not.
    Locked,
    /// Also pin the dependencies that are new or edited.
    Missing,
    /// Also pin anew the dependency of this name, or all.
    Update(Option<&'a str>),
}

/// News of a download, which displays as a line for the user.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// It begins.
    Fetching {
        /// The dependency.
        name: &'a str,
        /// Where it comes from.
        remote: &'a Remote,
    },
    /// `enabl.lock` has been given a new pin.
    Pinned {
        /// The dependency.
        name: &'a str,
        /// The commit that it had.
        old: Option<&'a str>,
        /// The commit that it has.
        new: &'a str,
    },
}

impl fmt::Display for Progress<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Fetching { name, remote } => write!(f, "Fetching `{name}` from {}", remote.url),
            Self::Pinned { name, old: None, new } => {
                write!(f, "Pinned `{name}` at {}", cache::short(new))
            }
            Self::Pinned { name, old: Some(old), new } => {
                write!(f, "Moved `{name}` from {} to {}", cache::short(old), cache::short(new))
            }
        }
    }
}

pub(super) struct Pins<'a> {
    project: &'a Path,
    fetch: Fetch<'a>,
    tell: &'a mut dyn FnMut(Progress<'_>),
    old: Lock,
    new: Lock,
}

impl<'a> Pins<'a> {
    pub(super) fn read(
        project: &'a Path,
        fetch: Fetch<'a>,
        tell: &'a mut dyn FnMut(Progress<'_>),
    ) -> Result<Self, ProjectError> {
        let old = Lock::read(&project.join(lock::FILE))?;
        Ok(Self { project, fetch, tell, old, new: Lock::default() })
    }

    /// The folder with the files of the repository.
    pub(super) fn checkout(&mut self, name: &str, remote: &Remote) -> Result<PathBuf, String> {
        let mut pin = match self.new.0.get(remote) {
            Some(pin) => pin.clone(),
            None => self.pin(name, remote)?,
        };
        let mut rivals = self.new.0.iter().filter(|(it, _)| it.repository() == remote.repository());
        if let Some((rival, other)) = rivals.find(|(_, other)| other.commit != pin.commit) {
            return Err(format!(
                "it is {} of {} ({}), but `{}` is {} ({}); a program can have only one revision of \
                 a repository, so make them agree",
                remote.revision,
                remote.url,
                cache::short(&pin.commit),
                other.names.first().map_or("", String::as_str),
                rival.revision,
                cache::short(&other.commit),
            ));
        }
        let folder = cache::folder(self.project, remote, &pin.commit);
        pin.names.insert(name.to_owned());
        self.new.0.insert(remote.clone(), pin);
        Ok(folder)
    }

    fn pin(&mut self, name: &str, remote: &Remote) -> Result<Pin, String> {
        let is_kept = |pin: &&Pin| match self.fetch {
            Fetch::Update(only) => only.is_some_and(|it| it != name && !pin.names.contains(it)),
            _ => true,
        };
        let (commit, hash) = match (self.old.0.get(remote).filter(is_kept).cloned(), self.fetch) {
            (Some(pin), _) if cache::folder(self.project, remote, &pin.commit).exists() => {
                (pin.commit, pin.hash)
            }
            (Some(_), Fetch::Never) => return Err("it is not downloaded; run `enabl fetch`".into()),
            (None, Fetch::Never | Fetch::Locked) => {
                return Err(format!("{} has no pin for it; run `enabl fetch`", lock::FILE));
            }
            (pin, _) => self.download(name, remote, pin.as_ref())?,
        };
        let folder = cache::folder(self.project, remote, &commit);
        let shown = folder.strip_prefix(".").unwrap_or(&folder).display();
        if cache::hash_folder(&folder).map_err(|it| format!("cannot read {shown}: {it}"))? != hash {
            return Err(format!(
                "the files in {shown} do not have the hash that {} pins: one or the other has been \
                 edited. Delete that folder to download it again; to work on a dependency, name a \
                 clone of it with `path`",
                lock::FILE
            ));
        }
        Ok(Pin { names: <_>::default(), commit, hash })
    }

    /// Returns the commit and the hash of its files.
    fn download(
        &mut self,
        name: &str,
        remote: &Remote,
        pin: Option<&Pin>,
    ) -> Result<(String, String), String> {
        (self.tell)(Progress::Fetching { name, remote });
        let revision = pin.map_or(remote.revision.clone(), |it| Revision::Rev(it.commit.clone()));
        let read = || {
            // Git would take a relative path with a colon in it for a host.
            let local = remote.path().map(|it| std::path::absolute(self.project.join(it)));
            let url =
                local.unwrap_or(Ok(remote.url.clone().into())).map_err(|it| it.to_string())?;
            let git = Git::new()?;
            let commit = git.fetch(url.as_os_str(), &revision)?;
            git.files(&commit, cache::is_kept).map(|files| (commit, files))
        };
        let (commit, files) = read()
            .map_err(|cause| format!("cannot fetch {revision} of {}: {cause}", remote.url))?;
        let hash = cache::hash(&files);
        if let Some(pin) = pin.filter(|it| it.hash != hash) {
            return Err(format!(
                "the files of {revision} have the hash {hash}, but {} pins {}. If you trust the \
                 repository, run `enabl update {name}`",
                lock::FILE,
                pin.hash.escape_debug()
            ));
        }
        let folder = cache::folder(self.project, remote, &commit);
        if !folder.exists() {
            let stored = cache::store(&folder, &files);
            stored.map_err(|error| format!("cannot write {}: {error}", folder.display()))?;
        }
        Ok((commit, hash))
    }

    /// Stores the pins, once the whole project has turned out to load with them.
    pub(super) fn finish(self) -> Result<(), ProjectError> {
        let names = || self.new.0.values().flat_map(|it| &it.names).map(String::as_str);
        if let Fetch::Update(Some(name)) = self.fetch
            && names().all(|it| it != name)
        {
            let known = match names().collect::<Vec<_>>().join("`, `") {
                known if known.is_empty() => "the project has none".to_owned(),
                known => format!("the project has `{known}`"),
            };
            let cause = format!("no git dependency is called `{name}`; {known}");
            return Err(ProjectError::new(&self.project.join(super::Manifest::FILE), cause));
        }
        if matches!(self.fetch, Fetch::Never | Fetch::Locked) || self.new == self.old {
            return Ok(());
        }
        self.new.write(self.project)?;
        for (remote, pin) in &self.new.0 {
            let old = self.old.0.get(remote).map(|it| it.commit.as_str());
            for name in pin.names.iter().filter(|_| old != Some(&pin.commit)) {
                (self.tell)(Progress::Pinned { name, old, new: &pin.commit });
            }
        }
        Ok(())
    }
}
