//! ABL as it is, with the declarations that its Java gives.

mod choice;
mod differences;
mod java;
mod render;
mod stand_ins;

use std::{collections::BTreeSet, path::Path};

use enabl::ProjectError;
use enabl_syntax::{
    Parse, Piece, SyntaxKind,
    ast::{self, AstNode},
};

use crate::{
    Draft,
    sources::{self, Document, Family, Sources},
};

/// What the ABL files say about their Java.
struct Program {
    /// Every name in them.
    words: BTreeSet<String>,
    /// The packages and types after `import`.
    imports: BTreeSet<String>,
    /// The types after `new`.
    made: BTreeSet<String>,
    /// The types after `constants`.
    opened: BTreeSet<String>,
    /// The types that they declare, for which the original compiler has written Java.
    declared: BTreeSet<String>,
    entities: BTreeSet<String>,
}

pub(crate) fn import(sources: &Sources<'_>) -> Result<Draft, ProjectError> {
    let read = |wanted| {
        sources
            .files(Family::Abl)
            .filter(move |it| sources::extension(it) == wanted)
            .map(|it| sources.read(it))
    };
    let files = read("abl").map(|it| it.map(|it| (enabl_syntax::parse(&it.text), it)));
    let files = without_repeats(files.collect::<Result<_, _>>()?, sources);
    let program = Program::of(&files);
    let mut classes = Vec::new();
    for document in read("java") {
        classes.extend(java::classes(&document?, sources.report));
    }
    files.iter().for_each(|(parse, document)| differences::report(parse, document, sources.report));
    let stand_ins = stand_ins::of(&files, &classes, sources.report);
    classes.extend(unwritten_facts(&files, &classes, &program, sources));

    let mut draft = Draft { title: program.entities.first().cloned(), ..Draft::default() };
    // The pieces of an entity keep the order in which they were given.
    let is_split = files.iter().any(|it| it.0.piece() == Some(Piece::Head));
    let width = files.len().to_string().len();
    for (number, (_, document)) in (1..).zip(files) {
        let stem = document
            .path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .trim_start_matches('.')
            .to_owned();
        let is_taken =
            draft.copied.keys().any(|it| it.eq_ignore_ascii_case(&format!("{stem}.abl")));
        let prefix =
            if is_split || is_taken { format!("{number:0width$}-") } else { String::new() };
        draft.copied.insert(format!("{prefix}{stem}.abl"), document);
    }
    choice::carry_over(classes, stand_ins, &program, &mut draft, sources.report);
    Ok(draft)
}

/// A folder may have both the pieces of its entities and the files that were made by joining them.
fn without_repeats(files: Vec<(Parse, Document)>, sources: &Sources<'_>) -> Vec<(Parse, Document)> {
    let entities = |parse: &Parse| -> Vec<String> {
        let own = parse.syntax().children().filter_map(ast::Entity::cast);
        own.filter_map(|it| Some(it.name()?.text().to_owned())).collect()
    };
    let (heads, others): (Vec<_>, Vec<_>) =
        files.iter().partition(|it| it.0.piece() == Some(Piece::Head));
    let whole: BTreeSet<_> = others.iter().flat_map(|it| entities(&it.0)).collect();
    let are_joined = !heads.is_empty()
        && heads.iter().flat_map(|it| entities(&it.0)).all(|it| whole.contains(&it));
    let is_kept = |(parse, document): &(Parse, Document)| {
        let is_repeat = are_joined && (parse.piece().is_some() || entities(parse).is_empty());
        if is_repeat {
            sources.report.left_out(
                &document.place(0),
                "this piece",
                "its entity is there as a whole file too",
            );
        }
        !is_repeat
    };
    files.into_iter().filter(is_kept).collect()
}

/// An empty type for each that is registered, has no Java, and is named nowhere else.
fn unwritten_facts(
    files: &[(Parse, Document)],
    classes: &[java::Class],
    program: &Program,
    sources: &Sources<'_>,
) -> Vec<java::Class> {
    let mut facts = Vec::new();
    for (parse, document) in files {
        for name in parse
            .syntax()
            .descendants()
            .filter_map(ast::RegisterWme::cast)
            .filter_map(|it| it.name())
        {
            let (place, name) = (document.place(name.range().start().into()), name.text());
            let names =
                files.iter().flat_map(|it| it.0.syntax().descendants()).filter_map(ast::Name::cast);
            let is_known =
                program.declared.contains(name) || classes.iter().any(|it| it.name == name);
            if !is_known && names.filter(|it| it.text() == name).count() == 1 {
                let near = crate::report::suggestion(name, classes.iter().map(|it| &it.name));
                sources.report.warn(
                    &place,
                    "dangling",
                    format!("there is no Java for `{name}`, so it has no fields{near}"),
                );
                let empty =
                    Document::new(document.path.clone(), format!("class {name} extends WME {{ }}"));
                facts.extend(java::classes(&empty, sources.report));
            }
        }
    }
    facts
}

impl Program {
    fn of(files: &[(Parse, Document)]) -> Self {
        let nodes = || files.iter().flat_map(|it| it.0.syntax().descendants());
        let last = |path: Option<ast::Path>| Some(path?.last()?.text().to_owned());
        let named = |kinds: &[SyntaxKind]| {
            let names = nodes()
                .filter(|it| kinds.contains(&it.kind()))
                .filter_map(|it| it.children().find_map(ast::Name::cast));
            names.map(|it| it.text().to_owned()).collect()
        };
        // The class after `with` is never looked up.
        let is_used = |name: &ast::Name| {
            let owner = name
                .syntax()
                .parent()
                .filter(|it| it.kind() == SyntaxKind::Path)
                .and_then(|it| it.parent());
            owner.is_none_or(|it| {
                !matches!(it.kind(), SyntaxKind::RegisterAct | SyntaxKind::RegisterWme)
            })
        };
        Self {
            words: nodes()
                .filter_map(ast::Name::cast)
                .filter(is_used)
                .map(|it| it.text().to_owned())
                .collect(),
            imports: nodes()
                .filter_map(ast::Import::cast)
                .filter_map(|it| Some(it.path()?.text()))
                .collect(),
            made: nodes()
                .filter_map(ast::NewExpr::cast)
                .filter_map(|it| last(it.ty()?.path()))
                .collect(),
            opened: nodes()
                .filter_map(ast::Import::cast)
                .filter(ast::Import::is_constants)
                .filter_map(|it| last(it.path()))
                .collect(),
            declared: named(&[SyntaxKind::Wme, SyntaxKind::Enum, SyntaxKind::HostClass]),
            entities: named(&[SyntaxKind::Entity]),
        }
    }

    fn imports(&self, class: &java::Class) -> bool {
        self.imports.contains(&class.package)
            || self.imports.contains(&format!("{}.{}", class.package, class.name))
    }

    /// Whether the original compiler has written this class from the ABL.
    fn has_generated(&self, class: &java::Class) -> bool {
        let is_of = |entity: &String| {
            class
                .name
                .strip_prefix(&**entity)
                .is_some_and(|it| it.is_empty() || it.starts_with('_'))
        };
        self.declared.contains(&class.name)
            || self.entities.iter().any(is_of)
            || class.parent.as_deref() == Some("BehavingEntity")
    }
}

fn file_name(path: &Path) -> String {
    crate::code::one_line(&path.file_name().unwrap_or_default().to_string_lossy())
}
