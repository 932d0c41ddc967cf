//! Reading programs and takes, and writing files without losing any.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use enabl::{
    Manifest, Project,
    compiler::{self, Options},
};
use enabl_lab::{Edition, Take};

use crate::{
    check,
    failure::{Done, Failure},
};

fn is_take(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("take")) && !path.is_dir()
}

/// Compiles a project, and shows its diagnostics.
pub(crate) fn compile(project: &Project) -> Done<Arc<Edition>> {
    let compilation = compiler::compile(&project.sources, &Options::default());
    check::show(&compilation.diagnostics, &project.sources);
    let program = Arc::new(compilation.program.ok_or(Failure::Program)?);
    Ok(Arc::new(Edition { program, sources: project.sources.clone(), setup: project.setup() }))
}

/// Reads and checks a take, and shows its diagnostics.
pub(crate) fn load_take(edition: &Arc<Edition>, path: &Path) -> Done<Arc<Take>> {
    match Take::load(edition, Take::read(path).map_err(Failure::call)?) {
        Ok(take) => {
            check::show(take.warnings(), std::slice::from_ref(take.source()));
            Ok(take)
        }
        Err(error) => {
            check::show(&error.diagnostics, &[error.source]);
            Err(Failure::Program)
        }
    }
}

/// The project that a take lies in, or else the one that the current folder is.
pub(crate) fn project_of(take: &Path, way_out: &str) -> Done<PathBuf> {
    let absolute =
        fs::canonicalize(take).map_err(|it| Failure::call(format!("{}: {it}", take.display())))?;
    let written = take
        .ancestors()
        .skip(1)
        .filter(|it| it.canonicalize().is_ok_and(|it| absolute.starts_with(it)));
    let current = Path::new(".");
    let is_inside = fs::canonicalize(current).is_ok_and(|it| absolute.starts_with(it));
    let mut folders = written
        .chain(is_inside.then_some(current))
        .chain(absolute.ancestors().skip(1))
        .chain([current]);
    let found = folders.find(|it| it.join(Manifest::FILE).is_file());
    found
        .map(Path::to_owned)
        .ok_or_else(|| Failure::call(format!("{} is in no project; {way_out}", take.display())))
}

/// The program that the paths name, and the takes among them or else all the project's.
pub(crate) fn project_and_takes(paths: &[PathBuf]) -> Done<(Project, Vec<PathBuf>)> {
    let (takes, mut program): (Vec<_>, Vec<_>) = paths.iter().cloned().partition(|it| is_take(it));
    if let ([], [take, ..]) = (&program[..], &takes[..]) {
        program.push(project_of(take, "name its .abl files too")?);
    }
    let project = Project::load(&program).map_err(Failure::call)?;
    let takes = if takes.is_empty() { project.takes().map_err(Failure::call)? } else { takes };
    Ok((project, takes))
}

/// A take with its program, or the default run of a program.
pub(crate) fn open_run(path: &Path, program: &[PathBuf]) -> Done<Arc<Take>> {
    let is_program =
        path.is_dir() || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("abl"));
    let paths = match program {
        _ if is_program => [program, &[path.to_owned()]].concat(),
        [] => vec![project_of(path, "name its program with --program")?],
        _ => program.to_vec(),
    };
    let edition = compile(&Project::load(&paths).map_err(Failure::call)?)?;
    if is_program { Ok(Take::blank(&edition)) } else { load_take(&edition, path) }
}

pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::call(format!("cannot write {}: {error}", path.display()))
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces a file as a whole, so that a failure leaves the old one.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Done {
    let replace = || {
        if path.symlink_metadata().is_ok_and(|it| !it.is_file()) {
            return fs::write(path, bytes);
        }
        fs::create_dir_all(folder_of(path))?;
        let mut file =
            tempfile::Builder::new().make_in(folder_of(path), |it| fs::File::create_new(it))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|it| it.error)
    };
    replace().map_err(|error| cannot_write(path, &error))
}

/// Refuses to write over what the command reads, or over an author's own text.
pub(crate) fn check_output<'p>(output: &Path, mut inputs: impl Iterator<Item = &'p Path>) -> Done {
    let Some(target) = fs::canonicalize(output).ok().filter(|it| it.is_file()) else {
        return Ok(());
    };
    let has_expectations = || {
        Take::read(output)
            .is_ok_and(|it| it.text.lines().any(|line| line.trim_start().starts_with("expect ")))
    };
    let why = if inputs.any(|it| fs::canonicalize(it).is_ok_and(|it| it == target)) {
        "this command reads it"
    } else if has_expectations() {
        "it is a take with expectations"
    } else {
        return Ok(());
    };
    Err(Failure::call(format!(
        "{} is left as it is, as {why}; name another file",
        output.display()
    )))
}

/// The path as one word of a shell command.
pub(crate) fn quoted(path: &Path) -> String {
    let path = path.to_string_lossy();
    let path = if path.starts_with('-') { format!("./{path}") } else { path.into_owned() };
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c));
    if is_plain { path } else { format!("'{}'", path.replace('\'', r"'\''")) }
}
