//! What an idiom adds to a project, which is checked before any of it is written.

use std::{path::Path, sync::Arc};

use enabl::{
    Program, Project,
    compiler::{Diagnostic, Source},
    program::{EntityId, Type},
};
use enabl_lab::{Edition, Take};

use crate::{Idiom, IdiomName};

/// The scene that a project without any gets, as the idiom's would otherwise become its default.
const EVERYONE: &str = "everyone";

/// The new files, and the change to the manifest.
#[derive(Debug)]
pub struct Addition {
    /// The idiom's code, a scene for a project that has none, and last the idiom's take.
    pub files: Vec<Source>,
    /// The scene that the manifest must name from now on.
    pub default_scene: Option<String>,
}

/// The errors that keep an idiom out of a project.
#[derive(Debug)]
pub struct Misfit {
    /// What is wrong.
    pub diagnostics: Vec<Diagnostic>,
    /// The files that they are about.
    pub sources: Vec<Source>,
}

impl Addition {
    /// The paths of its files start with `folder`. It fails if the project has errors of its own.
    pub fn new(
        project: &Project,
        folder: &Path,
        idiom: &Idiom,
        name: &IdiomName,
    ) -> Result<Self, Misfit> {
        let file =
            |name: String, text| Source { path: folder.join(name).display().to_string(), text };
        let mut files = vec![file(format!("{name}.abl"), idiom.code(name))];
        let mut default_scene = None;
        if let Some(program) =
            compile_as_it_is(project)?.filter(|_| project.manifest.scene.is_none())
        {
            let first = program.scenes.values().next().map(|it| it.name.clone());
            if first.is_none() {
                files.push(file(format!("{EVERYONE}.abl"), scene_of_everyone(&program)));
            }
            default_scene = first.or(Some(EVERYONE.to_owned()));
        }
        files.push(file(format!("takes/{name}.take"), idiom.take(name)));
        Ok(Self { files, default_scene })
    }

    /// Whether the project would compile with it, and its take load.
    pub fn check(&self, project: &Project) -> Result<(), Misfit> {
        let Some((take, code)) = self.files.split_last() else { return Ok(()) };
        let mut project = project.clone();
        project.sources.extend_from_slice(code);
        let edition = Edition::of(&project)
            .map_err(|error| Misfit { diagnostics: error.diagnostics, sources: project.sources })?;
        Take::load(&edition, take.clone())
            .map(drop)
            .map_err(|error| Misfit { diagnostics: error.diagnostics, sources: vec![error.source] })
    }
}

/// Nothing for a project without an entity, such as one that holds only modules.
fn compile_as_it_is(project: &Project) -> Result<Option<Arc<Program>>, Misfit> {
    match enabl::compile_sources(&project.sources) {
        Ok(program) => Ok(Some(program)),
        Err(error) if error.diagnostics.iter().all(|it| it.code == "no-entity") => Ok(None),
        Err(error) => {
            Err(Misfit { diagnostics: error.diagnostics, sources: project.sources.clone() })
        }
    }
}

/// The scene that does what a program without one does.
fn scene_of_everyone(program: &Program) -> String {
    let mut text = format!(
        "// One character of each entity, as in a program without scenes.\nscene {EVERYONE} {{\n"
    );
    for (_, entity) in program.entities.iter().filter(|&(id, _)| id != EntityId::WORLD) {
        let parameters = entity.variables.iter().take(entity.parameters.into());
        let zeros = parameters.map(|it| match it.field.ty {
            Type::Boolean => "false".to_owned(),
            Type::Ref(_) => "null".to_owned(),
            number => format!("({}) 0", program.type_name(number)),
        });
        text += &format!(
            "    cast {0} = {0}({1});\n",
            entity.name,
            zeros.collect::<Vec<_>>().join(", ")
        );
    }
    text + "}\n"
}
