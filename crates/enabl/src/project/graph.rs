//! Follows `[dependencies]` from project to project.

use std::{
    collections::BTreeSet,
    path::{Component, Path, PathBuf},
};

use enabl_compiler::Source;

use super::{Dependency, Manifest, ProjectError, Remote, files_below, pins::Pins, read_source};

/// Bounds the recursion, and what a chain of repositories can make us download.
const MAX_PACKAGES: usize = 200;

/// A project that another depends on, directly or not.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Package {
    /// What the first manifest to mention it calls it.
    pub name: String,
    /// Where it is.
    pub folder: PathBuf,
    /// All its files, also those that the program does not need.
    pub sources: Vec<Source>,
}

/// Where a project lies, and so where its own dependencies may.
#[derive(Clone, Default)]
struct Site {
    /// Seen from the root project, so that a lock file holds nothing particular to one machine.
    folder: PathBuf,
    /// The repository that it is part of, and the folder of that repository's copy.
    checkout: Option<(Remote, PathBuf)>,
}

struct Walk<'a, 'p> {
    root: &'a Path,
    pins: &'a mut Pins<'p>,
    /// The names and real folders of the projects that lead to the current one.
    chain: Vec<(String, PathBuf)>,
    seen: BTreeSet<PathBuf>,
    packages: Vec<Package>,
}

/// All that the project in `root` depends on, each once.
pub(super) fn packages(
    root: &Path,
    manifest: &Manifest,
    pins: &mut Pins<'_>,
) -> Result<Vec<Package>, ProjectError> {
    let real = root.canonicalize().map_err(|error| ProjectError::new(root, error))?;
    let chain = vec![("this project".to_owned(), real)];
    let mut walk = Walk { root, pins, chain, seen: BTreeSet::new(), packages: Vec::new() };
    walk.visit(&Site::default(), manifest)?;
    Ok(walk.packages)
}

impl Walk<'_, '_> {
    fn visit(&mut self, site: &Site, manifest: &Manifest) -> Result<(), ProjectError> {
        let manifest_path = self.shown(&site.folder.join(Manifest::FILE));
        for (name, dependency) in &manifest.dependencies {
            let blame = |cause: String| {
                ProjectError::new(&manifest_path, format!("the dependency `{name}`: {cause}"))
            };
            let site = self.locate(site, name, dependency).map_err(blame)?;
            let folder = self.shown(&site.folder);
            let Some(real) = self.admit(name, &folder).map_err(blame)? else { continue };
            let files = files_below(&folder, "abl")?;
            let sources = files.iter().map(|it| read_source(it)).collect::<Result<_, _>>()?;
            let manifest = Manifest::read(&folder.join(Manifest::FILE))?;
            self.packages.push(Package { name: name.clone(), folder, sources });
            self.chain.push((format!("`{name}`"), real));
            self.visit(&site, &manifest)?;
            self.chain.pop();
        }
        Ok(())
    }

    fn locate(&mut self, from: &Site, name: &str, dependency: &Dependency) -> Result<Site, String> {
        match (dependency, &from.checkout) {
            (Dependency::Path(path), None) => {
                Ok(Site { folder: self.tidy(&from.folder.join(path)), checkout: None })
            }
            (Dependency::Path(path), Some((_, checkout))) => {
                let folder = without_dots(&from.folder.join(path));
                match folder.starts_with(checkout) {
                    true => Ok(Site { folder, ..from.clone() }),
                    false => Err(format!("{} leads out of its repository", path.display())),
                }
            }
            (Dependency::Git { remote, folder }, checkout) => {
                let mut remote = remote.clone();
                match (remote.path().filter(|it| it.is_relative()), checkout) {
                    (_, Some((owner, _))) if remote.is_local() && !owner.is_local() => {
                        return Err(
                            "a project from elsewhere cannot name a local repository".into()
                        );
                    }
                    (Some(_), Some(_)) => {
                        return Err("within a repository, `git` cannot be a relative path".into());
                    }
                    (Some(path), None) => {
                        let path = self.tidy(&from.folder.join(path));
                        let url = path.to_string_lossy().replace('\\', "/");
                        let is_plain = url.starts_with(['.', '/']) || path.is_absolute();
                        remote.url = if is_plain { url } else { format!("./{url}") };
                    }
                    (None, _) => {}
                }
                let checkout = self.pins.checkout(name, &remote)?;
                let checkout = checkout.strip_prefix(self.root).unwrap_or(&checkout).to_owned();
                let folder = without_dots(&checkout.join(folder));
                Ok(Site { folder, checkout: Some((remote, checkout)) })
            }
        }
    }

    /// The project's real folder, unless it has been visited.
    fn admit(&mut self, name: &str, folder: &Path) -> Result<Option<PathBuf>, String> {
        if !folder.join(Manifest::FILE).is_file() {
            return Err(format!("there is no {} in {}", Manifest::FILE, folder.display()));
        }
        let real = folder.canonicalize().map_err(|it| format!("{}: {it}", folder.display()))?;
        if let Some(start) = self.chain.iter().position(|(_, it)| *it == real) {
            let names: Vec<_> = self.chain[start..].iter().map(|(name, _)| &**name).collect();
            return Err(format!(
                "projects cannot depend on each other in a circle: {} -> `{name}`, which is {} again",
                names.join(" -> "),
                names[0]
            ));
        }
        if self.packages.len() == MAX_PACKAGES {
            return Err(format!("a project can have at most {MAX_PACKAGES} dependencies"));
        }
        Ok(self.seen.insert(real.clone()).then_some(real))
    }

    /// The path without `a/..`, unless a symbolic link makes that another place.
    fn tidy(&self, path: &Path) -> PathBuf {
        let (tidy, real) = (without_dots(path), |it: &Path| self.root.join(it).canonicalize().ok());
        if real(&tidy) == real(path) { tidy } else { path.to_owned() }
    }

    /// A path that is seen from the root project, as seen from the current folder.
    fn shown(&self, path: &Path) -> PathBuf {
        let (whole, real) = (self.root.join(path), |it: &Path| it.canonicalize().ok());
        let tidy = without_dots(&whole);
        if real(&tidy) == real(&whole) { tidy } else { whole }
    }
}

fn without_dots(path: &Path) -> PathBuf {
    let mut parts = Vec::new();
    for part in path.components() {
        match (part, parts.last()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    if parts.is_empty() { ".".into() } else { parts.iter().collect() }
}
