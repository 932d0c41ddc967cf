//! `enabl add`

mod idioms;

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use enabl::{
    Program, Project,
    compiler::Source,
    program::{EntityId, Type},
};
use enabl_lab::{Edition, Take};

use self::idioms::{IDIOMS, Idiom, check_name, fill};
use crate::{
    check,
    failure::{Done, Failure, tell},
    files::{self, quoted},
    manifest::ManifestFile,
    new::create,
};

/// The scene that a project without any gets, as the idiom's would otherwise become its default.
const EVERYONE: &str = "everyone";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// What to add; without one, the idioms are listed
    idiom: Option<String>,
    /// The name of the new files and scene, and the start of the names in them
    name: Option<String>,
    /// The project
    #[arg(long, value_name = "PATH", default_value = ".")]
    to: PathBuf,
}

pub(crate) fn add(arguments: &Arguments) -> Done {
    let Some(wanted) = &arguments.idiom else {
        return Ok(writeln!(io::stdout(), "{}", catalogue())?);
    };
    let Some(idiom) = IDIOMS.iter().find(|it| it.name == wanted) else {
        return Err(Failure::call(format!(
            "no idiom is called {wanted:?}; these are:\n\n{}",
            catalogue()
        )));
    };
    let Some(name) = &arguments.name else {
        return Err(Failure::call(format!(
            "give it a name, as in `enabl add {wanted} night_watch`"
        )));
    };
    check_name(name).map_err(Failure::call)?;
    let folder = files::project_folder(&arguments.to)?;
    let plan = Plan::new(folder, idiom, name)?;
    plan.check()?;
    plan.write()?;

    let paths: Vec<_> = plan.files().map(|it| it.path.as_str()).collect();
    tell(format!("Created {}.", paths.join(", ")));
    if let Some(scene) = &plan.default_scene {
        tell(format!("enabl.toml now names `{scene}`, so that it stays the default scene."));
    }
    let folder = quoted(folder);
    tell(format!(
        "Try it with:\n\n    enabl play {folder} --scene {name}\n    enabl test {folder}"
    ));
    Ok(())
}

fn catalogue() -> String {
    let width = IDIOMS.iter().map(|it| it.name.len()).max().unwrap_or(0);
    let lines: Vec<_> =
        IDIOMS.iter().map(|it| format!("{:width$}  {}", it.name, it.summary)).collect();
    lines.join("\n")
}

/// All that is to be written, which is checked before any of it is.
struct Plan<'a> {
    folder: &'a Path,
    project: Project,
    code: Vec<Source>,
    take: Source,
    /// The scene that the manifest must name from now on.
    default_scene: Option<String>,
}

impl<'a> Plan<'a> {
    fn new(folder: &'a Path, idiom: &Idiom, name: &str) -> Done<Self> {
        let file = |name: String, text| {
            let path = folder.strip_prefix(".").unwrap_or(folder).join(name);
            Source { path: path.display().to_string(), text }
        };
        let project = files::load(&[folder])?;
        let mut code = vec![file(format!("{name}.abl"), fill(idiom.code, name))];
        let mut default_scene = None;
        if let Some(program) =
            compile_as_it_is(&project)?.filter(|_| project.manifest.scene.is_none())
        {
            let first = program.scenes.values().next().map(|it| it.name.clone());
            if first.is_none() {
                code.push(file(format!("{EVERYONE}.abl"), scene_of_everyone(&program)));
            }
            default_scene = first.or(Some(EVERYONE.to_owned()));
        }
        let take = file(format!("takes/{name}.take"), fill(idiom.take, name));
        Ok(Self { folder, project, code, take, default_scene })
    }

    fn files(&self) -> impl Iterator<Item = &Source> {
        self.code.iter().chain([&self.take])
    }

    fn check(&self) -> Done {
        if let Some(taken) = self.files().find(|it| Path::new(&it.path).symlink_metadata().is_ok())
        {
            return Err(Failure::call(format!(
                "{} exists already, and is left as it is",
                taken.path
            )));
        }
        let refuse = || {
            tell(
                "Nothing was added, as it does not fit into the project. If a name clashes, choose another.",
            );
            Failure::Program
        };
        let mut project = self.project.clone();
        project.sources.extend(self.code.iter().cloned());
        let edition = Edition::of(&project).map_err(|error| {
            check::show(&error.diagnostics, &project.sources);
            refuse()
        })?;
        Take::load(&edition, self.take.clone()).map(drop).map_err(|error| {
            check::show(&error.diagnostics, &[error.source]);
            refuse()
        })
    }

    fn write(&self) -> Done {
        let (mut created, takes) = (Vec::new(), self.folder.join("takes"));
        let had_takes = takes.exists();
        let mut write = || {
            for Source { path, text } in self.files() {
                let path = Path::new(path);
                create(path, text, &mut created).map_err(|it| files::cannot_write(path, &it))?;
            }
            let Some(scene) = &self.default_scene else { return Ok(()) };
            ManifestFile::open(self.folder)?.edit(|it| it["scene"] = toml_edit::value(scene))
        };
        write().inspect_err(|_| {
            created.iter().for_each(|path| _ = fs::remove_file(path));
            if !had_takes {
                _ = fs::remove_dir(&takes);
            }
        })
    }
}

/// Nothing for a project without an entity, such as one that holds only modules.
fn compile_as_it_is(project: &Project) -> Done<Option<Arc<Program>>> {
    match enabl::compile_sources(&project.sources) {
        Ok(program) => Ok(Some(program)),
        Err(error) if error.diagnostics.iter().all(|it| it.code == "no-entity") => Ok(None),
        Err(error) => {
            check::show(&error.diagnostics, &project.sources);
            tell("Nothing was added, as the project has errors of its own.");
            Err(Failure::Program)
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
