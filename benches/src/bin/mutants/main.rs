//! Plants faults in the examples and the library, and counts those that a search finds.
//!
//! The argument is how many to plant. Each search has one thread and 10 seconds.

mod sites;

use std::{
    collections::BTreeSet,
    hash::{DefaultHasher, Hash, Hasher},
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use enabl::{
    Moment, Project,
    compiler::{Source, built_in_sources},
};
use enabl_benches::{Fallible, runs};
use enabl_explore::{Explorer, Origin, Strategy, Wishes, unreached};
use enabl_lab::{Edition, Options, Replay, Take, transcribe};
use rayon::prelude::*;

use self::sites::Fault;

const TIME: Duration = Duration::from_secs(10);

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

/// What a search says of a program, without lines, so that it compares across mutants.
#[derive(Default)]
struct Verdict {
    findings: BTreeSet<String>,
    unreached: BTreeSet<String>,
}

impl Subject {
    fn load((name, scene): (&'static str, &str)) -> Fallible<Self> {
        let project =
            Project::load(&[Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples").join(name)])?;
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
            text.replace_range(std::ops::Range::<usize>::from(*range), new)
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

    /// With `stops_early`, it ends at the first finding.
    fn search(&self, edition: &Arc<Edition>, strategy: Strategy, stops_early: bool) -> Verdict {
        let Ok(origin) = Origin::start(edition, &self.options) else { return Verdict::default() };
        let mut explorer = Explorer::new(origin, Wishes { strategy, ..Wishes::default() });
        let (pool, began) = (
            rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread"),
            Instant::now(),
        );
        while !explorer.is_done()
            && began.elapsed() < TIME
            && (!stops_early || explorer.report().findings.is_empty())
        {
            pool.install(|| explorer.round(&|_| began.elapsed() >= TIME));
        }
        let (report, program) = (explorer.report(), &edition.program);
        let name = |it: &enabl_explore::Finding| {
            let place = program.locate(it.span);
            format!(
                "{} {}:{}",
                it.kind.name(),
                place.file.rsplit('/').next().unwrap_or_default(),
                place.line
            )
        };
        let mut unreached = unreached(explorer.origin(), &report.coverage);
        unreached.retain(|it| !program.locate(it.span).file.starts_with("own/"));
        Verdict {
            findings: report.findings.iter().map(name).collect(),
            unreached: unreached.iter().map(name).collect(),
        }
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
    let (mutants, strategies) = (plant(&subjects, runs(40)?), [Strategy::Guided, Strategy::Random]);
    let sound = |it: &Subject| {
        (it.name, strategies.map(|strategy| it.search(&it.edition, strategy, false)))
    };
    let sound: Vec<_> = std::thread::scope(|scope| {
        let halves = subjects
            .chunks(2)
            .map(|half| scope.spawn(move || Vec::from_iter(half.iter().map(sound))));
        Vec::from_iter(halves).into_iter().flat_map(|it| it.join().unwrap_or_default()).collect()
    });
    if let Some((name, _)) = sound.iter().find(|it| it.1.iter().any(|it| !it.findings.is_empty())) {
        return Err(format!("{name} has findings of its own").into());
    }
    let judge = |mutant: &Mutant<'_>| {
        let before = &sound
            .iter()
            .find(|it| it.0 == mutant.subject.name)
            .expect("every subject was searched")
            .1;
        let results = [0, 1].map(|at| {
            let Verdict { findings, unreached } =
                mutant.subject.search(&mutant.edition, strategies[at], true);
            (
                findings.into_iter().next(),
                unreached.difference(&before[at].unreached).next().cloned(),
            )
        });
        println!("{:?} at {} in {}: {results:?}", mutant.fault, mutant.place, mutant.subject.name);
        results
    };
    let results: Vec<_> = mutants
        .par_iter()
        .with_max_len(1)
        .map(|it| std::thread::scope(|scope| scope.spawn(|| judge(it)).join()))
        .flatten()
        .collect();
    for (at, strategy) in strategies.iter().enumerate() {
        let found = results.iter().filter(|it| it[at].0.is_some()).count();
        let noticed = results.iter().filter(|it| it[at].0.is_some() || it[at].1.is_some()).count();
        println!(
            "{strategy:?}: of {}, {found} gave a finding, and {noticed} a finding or content that is no longer reached",
            results.len()
        );
    }
    Ok(())
}
