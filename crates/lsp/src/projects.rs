//! The open documents, and the projects that they are in.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use enabl::{
    Manifest, Project, ProjectError,
    compiler::{Options, Source},
    program::FileId,
};
use enabl_ide::Workspace;
use enabl_lab::Take;
use gen_lsp_types::Uri;

use crate::{library, uri::tidy};

/// A text that the editor owns. It stands in for the file of its name.
pub(crate) struct Document {
    pub(crate) uri: Uri,
    pub(crate) version: i32,
    pub(crate) text: String,
}

pub(crate) type Documents = BTreeMap<String, Document>;

/// A project that a host has in memory.
#[derive(Debug, Default)]
pub struct Contents {
    /// With only its own sources.
    pub project: Project,
    /// Its takes.
    pub takes: Vec<Source>,
}

pub(crate) type Supply = Box<dyn Fn() -> Contents>;

/// A project's folder, a file that is in none, or the host's project.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Root {
    Folder(PathBuf),
    Loose(String),
    Supplied,
}

pub(crate) struct Loaded {
    pub(crate) workspace: Workspace,
    /// Without its sources.
    pub(crate) project: Project,
    /// Why only its open files could be read.
    pub(crate) fault: Option<ProjectError>,
    pub(crate) is_on_disk: bool,
}

#[derive(Default)]
pub(crate) struct Projects {
    pub(crate) documents: Documents,
    pub(crate) options: Options,
    loaded: BTreeMap<Root, Loaded>,
    /// Whether they are to be read from disk again.
    is_stale: bool,
    /// Stands in for the disk.
    supply: Option<Supply>,
}

impl Projects {
    pub(crate) fn new(options: Options, supply: Option<Supply>) -> Self {
        Self { options, is_stale: supply.is_some(), supply, ..Self::default() }
    }

    pub(crate) fn forget_disk(&mut self) {
        self.is_stale = true;
    }

    pub(crate) fn open(&mut self, name: String, document: Document) {
        let (text, is_known) = (document.text.clone(), self.find(&name).is_some());
        self.is_stale |= !is_known || !self.loaded.contains_key(&self.root_of(&name));
        self.spread(&name, &text);
        self.documents.insert(name, document);
    }

    pub(crate) fn close(&mut self, name: &str) {
        self.documents.remove(name);
        self.is_stale = true;
    }

    pub(crate) fn edit(&mut self, name: &str, version: i32, edit: impl FnOnce(&mut String)) {
        let Some(document) = self.documents.get_mut(name) else { return };
        edit(&mut document.text);
        document.version = version;
        let text = document.text.clone();
        self.spread(name, &text);
    }

    /// Gives a text to each project that has its file.
    fn spread(&mut self, name: &str, text: &str) {
        for Loaded { workspace, project, .. } in self.loaded.values_mut() {
            let found = workspace.files().find(|it| it.1.path == name && it.1.text != text);
            let Some((file, old)) = found else { continue };
            // Which files of its dependencies a program has depends on its `use` lines.
            self.is_stale |= !project.packages.is_empty() && !uses(&old.text).eq(uses(text));
            let spent = workspace.set_text(file, text.to_owned());
            _ = std::thread::Builder::new().spawn(move || drop(spent));
        }
    }

    /// Brings the projects up to date with the disk, if that may have changed.
    pub(crate) fn refresh(&mut self) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        if let Some(supply) = &self.supply {
            let Contents { project, takes } = supply();
            let loaded = self.assemble(project, takes, &[], None);
            self.loaded = [(Root::Supplied, loaded)].into();
            return;
        }
        let mut members = BTreeMap::<_, Vec<_>>::new();
        for name in self.documents.keys().filter(|it| library::original_of(it).is_none()) {
            members.entry(self.root_of(name)).or_default().push(name.as_str());
        }
        let load = |(root, names): (Root, Vec<&str>)| {
            let loaded = self.load(&root, &names);
            (root, loaded)
        };
        self.loaded = members.into_iter().map(load).collect();
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Loaded> {
        self.loaded.values()
    }

    /// The project that answers for a file: its own, or else any that has it.
    pub(crate) fn find(&self, name: &str) -> Option<(&Loaded, FileId)> {
        let original = library::original_of(name);
        let path = original.as_deref().unwrap_or(name);
        let mut projects = self.loaded.get(&self.root_of(name)).into_iter().chain(self.all());
        projects.find_map(|it| Some((it, it.workspace.files().find(|it| it.1.path == path)?.0)))
    }

    fn load(&self, root: &Root, open: &[&str]) -> Loaded {
        let (project, fault) = match root {
            Root::Folder(folder) => match Project::load(&[folder]) {
                Ok(project) => (project, None),
                Err(fault) => (Project::default(), Some(fault)),
            },
            Root::Loose(_) | Root::Supplied => (Project::default(), None),
        };
        let takes = project.takes().unwrap_or_default();
        let takes = takes.iter().filter_map(|it| Take::read(it).ok()).collect();
        self.assemble(project, takes, open, fault)
    }

    fn assemble(
        &self,
        mut project: Project,
        takes: Vec<Source>,
        open: &[&str],
        mut fault: Option<ProjectError>,
    ) -> Loaded {
        let (open_takes, open_sources): (Vec<_>, Vec<_>) = open.iter().partition(|it| is_take(it));
        let own = self.overlay(project.own_sources().cloned().collect(), &open_sources);
        let count = own.len();
        if let Err(error) = project.replace_sources(own.clone()) {
            (project.sources, fault) = (own, Some(error));
        }
        let sources = self.overlay(std::mem::take(&mut project.sources), &[]);
        let takes = self.overlay(takes, &open_takes);
        let mut workspace = Workspace::new(sources, count, takes, self.options.clone());
        workspace.allow(project.manifest.allow.clone());
        Loaded { workspace, project, fault, is_on_disk: self.supply.is_none() }
    }

    /// The files with the editor's texts, and then those of `open` that are not on disk yet.
    fn overlay(&self, mut files: Vec<Source>, open: &[&str]) -> Vec<Source> {
        files
            .iter_mut()
            .filter(|it| Path::new(&it.path).is_absolute())
            .for_each(|it| it.path = tidy(&it.path));
        for &name in open {
            if files.iter().all(|it| it.path != name) {
                files.push(Source { path: name.to_owned(), text: String::new() });
            }
        }
        for file in &mut files {
            if let Some(document) = self.documents.get(&file.path) {
                file.text.clone_from(&document.text);
            }
        }
        files
    }

    fn root_of(&self, name: &str) -> Root {
        if self.supply.is_some() {
            return Root::Supplied;
        }
        let path = Path::new(name);
        let mut folders = path.ancestors().skip(1).filter(|_| path.is_absolute());
        let folder = folders.find(|it| it.join(Manifest::FILE).is_file());
        folder.map_or_else(|| Root::Loose(name.to_owned()), |it| Root::Folder(it.to_owned()))
    }
}

fn is_take(name: &str) -> bool {
    Path::new(name).extension().is_some_and(|it| it.eq_ignore_ascii_case("take"))
}

fn uses(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices("use ").filter_map(|(at, _)| text[at..].split([';', '\n']).next())
}
