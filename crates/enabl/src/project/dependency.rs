//! An entry of `[dependencies]`, checked so that its values are safe to hand to `git`.

use std::{
    fmt,
    path::{Component, Path, PathBuf},
};

use serde::Deserialize;

/// The ways of reaching a repository. Git has others, such as `ext::`, that run a command.
pub(super) const PROTOCOLS: [&str; 5] = ["https", "ssh", "http", "git", "file"];

/// Where another project is.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Entry")]
#[non_exhaustive]
pub enum Dependency {
    /// In this folder, seen from the manifest's.
    Path(PathBuf),
    /// In a git repository.
    Git {
        /// The repository and revision.
        remote: Remote,
        /// The project's folder in it, which is empty for its root.
        folder: PathBuf,
    },
}

/// A revision of a git repository, as a manifest asks for it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Remote {
    /// A URL, `user@host:path`, or a folder.
    pub url: String,
    /// Which commit.
    pub revision: Revision,
}

/// Which commit of a repository is meant.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Revision {
    /// The newest of the default branch.
    Default,
    /// The newest of this branch.
    Branch(String),
    /// That of this tag.
    Tag(String),
    /// The one whose id starts so.
    Rev(String),
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = r#"a table such as { path = "../bell" } or { git = "URL", tag = "v1" }"#
)]
struct Entry {
    path: Option<String>,
    git: Option<String>,
    tag: Option<String>,
    branch: Option<String>,
    rev: Option<String>,
    folder: Option<String>,
}

impl TryFrom<Entry> for Dependency {
    type Error = String;

    fn try_from(entry: Entry) -> Result<Self, String> {
        let Entry { path, git, tag, branch, rev, folder } = entry;
        let revision = Revision::new(tag, branch, rev)?;
        match (path, git) {
            (Some(_), None) if revision != Revision::Default || folder.is_some() => {
                Err("`tag`, `branch`, `rev` and `folder` go with `git`, not with `path`".into())
            }
            // A manifest that was written on Windows should work everywhere.
            (Some(path), None) => Ok(Self::Path(path.replace('\\', "/").into())),
            (None, Some(url)) => {
                let folder = PathBuf::from(folder.unwrap_or_default().replace('\\', "/"));
                if !folder
                    .components()
                    .all(|it| matches!(it, Component::Normal(_) | Component::CurDir))
                {
                    return Err(
                        "`folder` must lie within the repository, such as \"modules/bell\"".into(),
                    );
                }
                Ok(Self::Git { remote: Remote::new(url, revision)?, folder })
            }
            _ => Err("a dependency has either `path` or `git`".into()),
        }
    }
}

impl Remote {
    pub(super) fn new(url: String, revision: Revision) -> Result<Self, String> {
        let start = url.split(['/', '[']).next().unwrap_or_default();
        let scheme = url.split_once("://").map(|(scheme, _)| scheme);
        if url.is_empty()
            || url.starts_with('-')
            || url.contains(char::is_control)
            || start.contains("::")
            || scheme.is_some_and(|it| !PROTOCOLS.contains(&it))
        {
            return Err(format!(
                "{url:?} is not the address of a repository; write a URL ({}), `user@host:path` or a folder",
                PROTOCOLS.join(", ")
            ));
        }
        Ok(Self { url, revision })
    }

    /// The repository's folder, if the address is a plain path. Git reads a colon before the
    /// first slash as the end of a host's name.
    pub(super) fn path(&self) -> Option<&Path> {
        let has_host = self.url.split('/').next().is_some_and(|it| it.contains(':'));
        Some(Path::new(&self.url)).filter(|it| it.is_absolute() || !has_host)
    }

    pub(super) fn is_local(&self) -> bool {
        self.path().is_some() || self.url.starts_with("file://")
    }

    /// The address without the endings that make no difference.
    pub(super) fn repository(&self) -> &str {
        let url = self.url.strip_prefix("file://").unwrap_or(&self.url).trim_end_matches('/');
        url.strip_suffix(".git").unwrap_or(url).trim_end_matches('/')
    }
}

impl Revision {
    pub(super) fn new(
        tag: Option<String>,
        branch: Option<String>,
        rev: Option<String>,
    ) -> Result<Self, String> {
        // These characters would turn a name into an option, a refspec or an expression.
        let is_odd = |c: char| c.is_control() || " ~^:?*[\\".contains(c);
        let name = |key: &str, name: String| match name.is_empty()
            || name.starts_with('-')
            || name.contains(is_odd)
            || name.contains("..")
        {
            true => Err(format!("{name:?} cannot be the name of a {key}")),
            false => Ok(name),
        };
        match (tag, branch, rev) {
            (None, None, None) => Ok(Self::Default),
            (Some(tag), None, None) => name("tag", tag).map(Self::Tag),
            (None, Some(branch), None) => name("branch", branch).map(Self::Branch),
            (None, None, Some(rev)) if (7..=40).contains(&rev.len()) && is_hex(&rev) => {
                Ok(Self::Rev(rev.to_ascii_lowercase()))
            }
            (None, None, Some(rev)) => Err(format!(
                "{rev:?} is not a commit's id of 7 to 40 hexadecimal digits; for a name, use `tag` or `branch`"
            )),
            _ => Err("give only one of `tag`, `branch` and `rev`".into()),
        }
    }
}

pub(super) fn is_hex(text: &str) -> bool {
    text.bytes().all(|it| it.is_ascii_hexdigit())
}

impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Default => write!(f, "the default branch"),
            Self::Branch(name) => write!(f, "the branch `{name}`"),
            Self::Tag(name) => write!(f, "the tag `{name}`"),
            Self::Rev(id) => write!(f, "the commit {id}"),
        }
    }
}
