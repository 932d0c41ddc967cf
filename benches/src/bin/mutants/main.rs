//! Plants faults in the examples and the library, and counts those that a search finds.
//!
//! Each mutant is searched by itself, and against the sound program as by `--against`. The examples'
//! takes only tell which mutants behave otherwise; no search is given them.
//!
//! The argument is how many to plant. Each search has one thread and 10 seconds.

mod sites;
mod verdict;

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    path::Path,
    sync::Arc,
};

use enabl::{
    Moment, Project,
    compiler::{Source, built_in_sources},
};
use enabl_benches::{Fallible, example, runs};
use enabl_explore::Strategy;
use enabl_lab::{Edition, Options, Replay, Take, transcribe};
use rayon::prelude::*;

use self::{sites::Fault, verdict::search};

// The same as the command's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Each with its sound scene.
const EXAMPLES: [(&str, &str); 4] = [
    ("lost-interpreter-plain", "market"),
    ("lost-interpreter", "market"),
    ("dinner-party", "anniversary"),
    ("hanging-hand", "repaired"),
];

/// How long each of an example's takes is followed, to tell whether a fault changes it.
const TICKS: u64 = 2500;

struct Subject {
    name: &'static str,
    project: Project,
    options: Options,
    edition: Arc<Edition>,
    takes: Vec<(Source, String)>,
}

struct Mutant<'a> {
    subject: &'a Subject,
    fault: Fault,
    place: String,
    edition: Arc<Edition>,
}

impl Subject {
    fn load((name, scene): (&'static str, &str)) -> Fallible<Self> {
        let project = example(name)?;
        let (edition, mut takes) = (Edition::of(&project)?, Vec::new());
        for path in project.takes()? {
            let source = Take::read(&path)?;
            let told = transcript(&edition, &source).ok_or("a take cannot run")?;
            takes.extend((!source.text.contains("scene hanging")).then_some((source, told)));
        }
        Ok(Self {
            name,
            project,
            options: Options { scene: Some(scene.to_owned()), ..Options::default() },
            edition,
            takes,
        })
    }

    /// Its own files, and those of the library that it uses. A project's module replaces a built-in one.
    fn files(&self) -> impl Iterator<Item = &Source> {
        let is_used = |it: &&Source| {
            let module = it.path.trim_end_matches(".abl").replace('/', ".");
            module != "std.stage" && self.edition.program.module_named(&module).is_some()
        };
        self.project.sources.iter().chain(built_in_sources().iter().filter(is_used))
    }

    /// Unless it does not compile, or changes none of the takes.
    fn mutant(
        &self,
        fault: Fault,
        file: &Source,
        site: &[(enabl_syntax::TextRange, String)],
    ) -> Option<Mutant<'_>> {
        let (mut project, mut text) = (self.project.clone(), file.text.clone());
        site.iter().rev().for_each(|(range, new)| {
            // Lines keep their numbers, so that a finding's place is one in the sound file too.
            let range = std::ops::Range::<usize>::from(*range);
            let breaks = "\n".repeat(text[range.clone()].matches('\n').count());
            text.replace_range(range, &format!("{new}{breaks}"));
        });
        match project.sources.iter_mut().find(|it| it.path == file.path) {
            Some(own) => own.text = text,
            None => project.sources.push(Source { path: format!("own/{}", file.path), text }),
        }
        let edition = Edition::of(&project).ok()?;
        let line = file.text[..site[0].0.start().into()].matches('\n').count() + 1;
        let place = format!("{}:{line}", file.path.rsplit("examples/").next()?);
        let is_changed = self
            .takes
            .iter()
            .any(|(source, told)| transcript(&edition, source).as_ref() != Some(told));
        is_changed.then_some(Mutant { subject: self, fault, place, edition })
    }
}

fn transcript(edition: &Arc<Edition>, source: &Source) -> Option<String> {
    let mut replay = Replay::start(
        &Take::load(edition, source.clone()).ok()?,
        &Options { last_tick: Some(TICKS), ..Options::default() },
    )
    .ok()?;
    let mut text = String::new();
    loop {
        let end = replay.advance();
        text.extend(replay.events().iter().filter_map(|it| transcribe(replay.world(), it)));
        if end.is_some()
            || replay.world().was_cut_off()
            || replay.world().moment() > Moment::before(TICKS)
        {
            return Some(text);
        }
    }
}

/// The kinds of fault take turns, and the sites of each come in an order that no one has picked.
fn plant(subjects: &[Subject], count: usize) -> Vec<Mutant<'_>> {
    let mut queues = Fault::ALL.map(|fault| {
        let files =
            subjects.iter().flat_map(|subject| subject.files().map(move |file| (subject, file)));
        let mut sites: Vec<_> = files
            .flat_map(|(subject, file)| {
                fault.sites(&file.text).into_iter().map(move |it| (subject, file, it))
            })
            .collect();
        sites.sort_by_cached_key(|(subject, file, site)| {
            let mut hasher = DefaultHasher::new();
            (subject.name, Path::new(&file.path).file_name(), site).hash(&mut hasher);
            hasher.finish()
        });
        sites
            .into_iter()
            .filter_map(move |(subject, file, site)| subject.mutant(fault, file, &site))
            .fuse()
    });
    let mut mutants = Vec::new();
    loop {
        let before = mutants.len();
        mutants.extend(queues.iter_mut().filter_map(Iterator::next).take(count - before));
        if mutants.len() == before {
            return mutants;
        }
    }
}

fn main() -> Fallible<()> {
    let subjects = EXAMPLES.into_iter().map(Subject::load).collect::<Fallible<Vec<_>>>()?;
    let mutants = plant(&subjects, runs(40)?);
    for fault in Fault::ALL {
        println!("{fault:?}: {}", mutants.iter().filter(|it| it.fault == fault).count());
    }
    let rows = [("The search", Strategy::Guided), ("Play at random", Strategy::Random)].map(
        |(title, strategy)| {
            let [alone, against] = [false, true].map(|has_oracle| {
                let judge = |subject: &Subject, edition: &Arc<Edition>| {
                    let sound = has_oracle.then_some(&subject.edition);
                    search(edition, sound, &subject.options, strategy)
                };
                let controls = subjects.par_iter().with_max_len(1).map(|it| judge(it, &it.edition));
                let false_alarms = controls.flatten().count();
                let results = mutants.par_iter().with_max_len(1).map(|it| {
                    let (finding, name) = (judge(it.subject, &it.edition), it.subject.name);
                    let words = finding.as_deref().unwrap_or("nothing");
                    let oracle = if has_oracle { "--against" } else { "no oracle" };
                    println!(
                        "{title}, {oracle}: {:?} at {} in {name}: {words}",
                        it.fault, it.place
                    );
                    finding
                });
                (results.flatten().count(), false_alarms)
            });
            format!("| {title} | {} | {} | {} |", alone.0, against.0, alone.1 + against.1)
        },
    );
    let count = mutants.len();
    println!("\n| Of {count} | Found with no oracle | Found with `--against` | False alarms |");
    rows.iter().for_each(|it| println!("{it}"));
    Ok(())
}
