//! Picks the files of dependencies that a program needs.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use enabl_compiler::{Source, built_in_sources};
use enabl_syntax::ast::{self, AstNode};

use super::{Package, ProjectError};

/// A file's part in the graph of modules.
struct Outline<'a> {
    source: &'a Source,
    module: Option<String>,
    uses: Vec<String>,
}

impl<'a> Outline<'a> {
    fn of(source: &'a Source) -> Self {
        let root = enabl_syntax::parse(&source.text).syntax();
        let module = root.children().find_map(ast::Module::cast).and_then(|it| it.path());
        let nodes = root.children().flat_map(|it| it.children().chain([it]));
        let uses = nodes.filter_map(ast::Use::cast).filter_map(|it| it.path());
        Self {
            source,
            module: module.map(|it| it.text()),
            uses: uses.map(|it| it.text()).collect(),
        }
    }
}

/// The files of the modules that `own` reaches through `use`, in the order of the modules' names.
/// A module of the project's own wins over one of a dependency.
pub(super) fn needed(own: &[Source], packages: &[Package]) -> Result<Vec<Source>, ProjectError> {
    if packages.is_empty() {
        return Ok(Vec::new());
    }
    let own: Vec<_> = own.iter().map(Outline::of).collect();
    let mut offers = BTreeMap::<String, Vec<(&Package, Outline<'_>)>>::new();
    for package in packages {
        for file in package.sources.iter().map(Outline::of) {
            let is_free = |name: &String| own.iter().all(|it| it.module.as_ref() != Some(name));
            if let Some(module) = file.module.clone().filter(is_free) {
                offers.entry(module).or_default().push((package, file));
            }
        }
    }

    // A built-in module may use another that a dependency replaces.
    let replaces_any = offers.keys().any(|it| it.starts_with("std."));
    let built_in = built_in_sources().iter().filter(|_| replaces_any).map(Outline::of);
    let built_in: Vec<_> = built_in.collect();
    let mut unreached: Vec<_> = built_in.iter().collect();
    unreached.retain(|it| it.module.as_ref().is_some_and(|it| !offers.contains_key(it)));

    let (mut pending, mut used) = (own.iter().collect::<Vec<_>>(), BTreeSet::new());
    while let Some(user) = pending.pop() {
        let is_used =
            |it: &mut &Outline<'_>| user.uses.iter().any(|name| it.module.as_ref() == Some(name));
        pending.extend(unreached.extract_if(.., is_used));
        for (module, files) in user.uses.iter().filter_map(|it| offers.get_key_value(it)) {
            let (package, first) = &files[0];
            if let Some((rival, second)) = files.iter().find(|(it, _)| it.folder != package.folder)
            {
                let cause = format!(
                    "it uses the module `{module}`, which two dependencies offer: `{}` in {} and \
                     `{}` in {}; drop one of them",
                    package.name, first.source.path, rival.name, second.source.path
                );
                return Err(ProjectError::new(Path::new(&user.source.path), cause));
            }
            if used.insert(module) {
                pending.extend(files.iter().map(|(_, file)| file));
            }
        }
    }
    Ok(used.into_iter().flat_map(|it| &offers[it]).map(|(_, file)| file.source.clone()).collect())
}
