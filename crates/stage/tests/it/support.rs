//! Runs a program on a stage.

use std::sync::Arc;

use enabl_compiler::{Options, Source};
use enabl_program::Program;
use enabl_runtime::{EventKind, NoHost, Setup, World};
use enabl_stage::{Figure, Stage};

/// Two rooms with a door between them, and a sealed cell.
const HOUSE: &str = "floor {
    outline (0, 0) (20, 10);
    wall (10, 0) (10, 10);
    door hatch (10, 8) (10, 9);
    wall (16, 0) (16, 4) (20, 4);
    region west (0, 0) (10, 10);
    region east (10, 4) (20, 10);
    point cell (18, 2);
}";

pub(crate) fn compile(text: &str) -> Arc<Program> {
    let sources = [Source { path: "main.abl".to_owned(), text: text.to_owned() }];
    let compilation = enabl_compiler::compile(&sources, &Options::default());
    let report: Vec<_> =
        compilation.diagnostics.iter().map(|it| it.render(&sources, false)).collect();
    Arc::new(compilation.program.unwrap_or_else(|| panic!("{}", report.join("\n"))))
}

/// A program in the house. Each character is a name, a place, and steps to take in turn.
pub(crate) fn house(cast: &[(&str, &str, &str)], more: &str) -> String {
    let entity = |(name, _, steps): &(&str, &str, &str)| {
        format!(
            "behaving_entity A{name} {{ initial_tree {{ sequential {{ {steps} succeed_step; }} }} }}"
        )
    };
    let entities: String = cast.iter().map(entity).collect();
    let end = |place: &str| if place.ends_with('}') { "" } else { ";" };
    let lines: String = cast
        .iter()
        .map(|(name, place, _)| format!("cast {name} = A{name}() {place}{}", end(place)))
        .collect();
    format!(
        "void log(Object it) {{ System.out.println(it); }} {entities} scene house {{ {HOUSE} {lines} {more} }}"
    )
}

pub(crate) struct Run {
    pub(crate) world: World,
    /// What has been printed, narrated or thrown, each line after its tick.
    pub(crate) log: Vec<String>,
}

impl Run {
    pub(crate) fn on(stage: Stage, text: &str) -> Self {
        let setup = Setup { systems: vec![Arc::new(stage)], ..Setup::default() };
        Self { world: World::start(compile(text), &setup, &mut NoHost).unwrap(), log: Vec::new() }
    }

    pub(crate) fn new(text: &str) -> Self {
        Self::on(Stage::default(), text)
    }

    /// Runs up to this tick, which is included.
    pub(crate) fn to(&mut self, last: u64) -> &mut Self {
        while self.world.now() <= last {
            self.world.tick(&mut NoHost);
            for event in self.world.drain_events() {
                let text = match event.kind {
                    EventKind::Print(text) | EventKind::Narration(text) => text,
                    EventKind::Error(error) => error.message,
                    _ => continue,
                };
                self.log.extend(
                    (!text.is_empty()).then(|| format!("{} {}", event.tick, text.trim_end())),
                );
            }
        }
        self
    }

    /// The tick of the first line that says this.
    #[track_caller]
    pub(crate) fn when(&self, text: &str) -> u64 {
        let line = self.log.iter().filter_map(|it| it.split_once(' ')).find(|it| it.1 == text);
        line.unwrap_or_else(|| panic!("no {text:?} in {:#?}", self.log)).0.parse().unwrap()
    }

    pub(crate) fn stage(&self) -> &Stage {
        self.world.system().unwrap()
    }

    pub(crate) fn figure(&self, name: &str) -> Figure<'_> {
        self.stage().figure(self.world.character(name).unwrap()).unwrap()
    }

    /// A character's WMEs of a type, as an author would write them.
    pub(crate) fn facts(&self, name: &str, class: &str) -> Vec<String> {
        let (who, class) =
            (self.world.character(name).unwrap(), self.world.fact_type(class).unwrap());
        self.world.facts(who, class).unwrap().iter().map(|it| self.world.describe(it)).collect()
    }
}
