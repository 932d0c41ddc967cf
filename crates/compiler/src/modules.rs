//! The built-in modules, which join a program's files when it needs them.

use std::{borrow::Cow, sync::LazyLock};

use enabl_program::{FileId, Id};
use enabl_syntax::{Parse, ast};

use crate::Source;

/// What `use` calls the stage's module.
pub(crate) const STAGE: &str = "std.stage";

static STAGE_SOURCE: LazyLock<Source> = LazyLock::new(|| Source {
    path: "std/stage.abl".to_owned(),
    text: include_str!("../../../library/stage.abl").to_owned(),
});

/// A program's own files and then the modules that they need, each with its tree.
pub(crate) fn gather(sources: &[Source]) -> (Cow<'_, [Source]>, Vec<Parse>) {
    let mut parses: Vec<_> = sources.iter().map(|it| enabl_syntax::parse(&it.text)).collect();
    let mut files = Cow::Borrowed(sources);
    if parses.iter().flat_map(|it| it.tree().items()).any(|it| needs_stage(&it)) {
        parses.push(enabl_syntax::parse(&STAGE_SOURCE.text));
        files.to_mut().push(STAGE_SOURCE.clone());
    }
    (files, parses)
}

fn needs_stage(item: &ast::Item) -> bool {
    match item {
        ast::Item::Member(ast::Member::Use(it)) => it.path().is_some_and(|it| it.text() == STAGE),
        ast::Item::Scene(it) => it.members().any(|it| matches!(it, ast::SceneMember::Floor(_))),
        _ => false,
    }
}

/// The files of all built-in modules.
pub fn built_in_sources() -> &'static [Source] {
    std::slice::from_ref(&STAGE_SOURCE)
}

/// The file with this id in the program that the sources form, which may be a built-in module.
pub fn source_of(sources: &[Source], file: FileId) -> Option<&Source> {
    sources.iter().chain([&*STAGE_SOURCE]).nth(file.index())
}
