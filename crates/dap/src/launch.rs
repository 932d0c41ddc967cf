//! From a launch configuration to a debugger.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use enabl::{Manifest, Project};
use enabl_lab::{Edition, Options, Take, debug::Debugger};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{Answer, dialect::read_path};

/// The arguments of `launch`.
#[derive(Debug, Default, Clone, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Launch {
    program: Value,
    take: Option<String>,
    cwd: Option<String>,
    scene: Option<String>,
    seed: Option<Value>,
    tweaks: Map<String, Value>,
    ticks: Option<u64>,
    pub(crate) stop_on_entry: bool,
    pub(crate) transcript: bool,
    pub(crate) no_debug: bool,
}

impl Launch {
    /// Reads and compiles the files as they are now.
    pub(crate) fn start(&self) -> Answer<Debugger> {
        let take = self
            .take
            .as_deref()
            .filter(|it| !it.is_empty())
            .map(|it| self.resolve(it))
            .transpose()?;
        let source = take.as_deref().map(Take::read).transpose().map_err(|it| it.to_string())?;
        let project = Project::load(&self.paths(take.as_deref())?).map_err(|it| it.to_string())?;
        let edition =
            Edition::of(&project).map_err(|it| format!("The program does not compile.\n\n{it}"))?;
        let load = |source| {
            Take::load(&edition, source).map_err(|it| format!("The take has mistakes.\n\n{it}"))
        };
        let take: Arc<Take> = source.map_or_else(|| Ok(Take::blank(&edition)), load)?;
        Debugger::new(&take, &self.options()?).map_err(|it| it.to_string())
    }

    fn paths(&self, take: Option<&Path>) -> Answer<Vec<PathBuf>> {
        const WANTED: &str =
            "`program` must name a project folder, an .abl file, or a list of them";
        let path = |it: &Value| self.resolve(it.as_str().ok_or(WANTED)?);
        match (&self.program, take) {
            (Value::Null, Some(take)) => {
                let folder = take.ancestors().find(|it| it.join(Manifest::FILE).is_file());
                let lost = || format!("{} is in no project, so {WANTED}", take.display());
                Ok(vec![folder.ok_or_else(lost)?.to_owned()])
            }
            (Value::Array(paths), _) if !paths.is_empty() => paths.iter().map(path).collect(),
            (one, _) => Ok(vec![path(one)?]),
        }
    }

    /// The client can only open absolute paths.
    fn resolve(&self, path: &str) -> Answer<PathBuf> {
        let joined = read_path(self.cwd.as_deref().unwrap_or("")).join(read_path(path));
        std::path::absolute(joined).map_err(|error| format!("`{path}` is no path: {error}"))
    }

    fn options(&self) -> Answer<Options> {
        // As text, since JavaScript cannot hold the larger seeds.
        let seed = self.seed.as_ref().map(|it| plain(it).parse::<u64>());
        let tweaks = self.tweaks.iter().map(|(name, value)| (name.clone(), plain(value).into()));
        Ok(Options {
            scene: self.scene.clone(),
            seed: seed.transpose().map_err(|_| "`seed` must be a whole number, 0 or more")?,
            tweaks: tweaks.collect(),
            last_tick: self.ticks,
            ..Options::default()
        })
    }
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
