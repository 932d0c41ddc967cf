//! Plays the takes of a built-in module or an idiom, apart from the project and its stage.
//!
//! The page keeps the time and asks for each tick that it draws. So nothing runs while nobody
//! watches, and two tabs do not disturb each other.

use std::{collections::VecDeque, sync::Arc};

use enabl::{Moment, Project, compiler::Source};
use enabl_lab::{
    Edition, Options, Take,
    live::{Live, Script},
};
use enabl_templates::IdiomName;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    LibraryService,
    catalogue::STAGE,
    samples::Sample,
    transcript::{DemoLine, transcript},
};
use crate::{
    scene::{Picture, Scenery},
    wire::{Answer, Refusal, Routes},
};

/// The take that shows each module best, where that is not its first.
const SHOWPIECES: &[(&str, &str)] = &[
    ("std.arms", "carry"),
    ("std.attention", "shout"),
    ("std.chitchat", "lull"),
    ("std.choice", "cued"),
    ("std.dialogue", "moves"),
    ("std.drama", "story"),
    ("std.exchange", "given"),
    ("std.fauxpas", "forgiven"),
    ("std.gaze", "glance-returns"),
    ("std.greeting", "at-once"),
    ("std.group", "ring"),
    ("std.input", "taking"),
    ("std.locomotion", "errands"),
    ("std.speech", "interrupts"),
    (STAGE, "success"),
];

/// How far a run is followed past its take's last line, unless the take says where to stop.
const HORIZON_MS: u64 = 60_000;

/// How long a demo goes on after the last thing that happens in it.
const CODA_MS: u64 = 1000;

/// How many runs are kept for the pages that may still be drawing them.
const MOST_RUNS: usize = 4;

#[derive(Clone, PartialEq, Eq, Deserialize, TS)]
#[serde(tag = "kind", content = "name", rename_all = "snake_case")]
enum DemoSubject {
    Module(String),
    Idiom(String),
}

#[derive(Deserialize, TS)]
struct ShowDemo {
    subject: DemoSubject,
    /// Without one, the take that shows it best.
    take: Option<String>,
}

#[derive(Serialize, TS)]
struct DemoReel {
    takes: Vec<String>,
    take: String,
    /// The comment at the top of the take.
    about: String,
    tick_ms: u32,
    /// How many ticks it has.
    length: u64,
    lines: Vec<DemoLine>,
}

#[derive(Deserialize, TS)]
struct ViewDemo {
    subject: DemoSubject,
    take: String,
    ticks: u64,
}

#[derive(Serialize, TS)]
struct DemoFrame {
    scenery: Scenery,
    picture: Picture,
}

/// The runs that were asked about last, the latest first.
#[derive(Default)]
pub(super) struct Demos(VecDeque<Run>);

struct Run {
    subject: DemoSubject,
    take: String,
    live: Live,
    /// It has been played up to here.
    end: Moment,
}

pub(super) fn routes(routes: &mut Routes<'_, LibraryService>) {
    routes.on(show);
    routes.on(view);
}

fn view(service: &mut LibraryService, call: ViewDemo) -> Answer<DemoFrame> {
    let Run { live, end, .. } = service.demos.run(call.subject, call.take)?;
    let moment = Moment::before(call.ticks).min(*end);
    live.wind_near(moment);
    while !live.play_toward(moment) {}
    Ok(DemoFrame { scenery: Scenery::of(live.world()), picture: Picture::of(live.world()) })
}

fn show(service: &mut LibraryService, ShowDemo { subject, take }: ShowDemo) -> Answer<DemoReel> {
    let takes: Vec<_> = subject.material()?.1.into_iter().map(|(name, _)| name).collect();
    let take = take.or_else(|| subject.showpiece()).or_else(|| takes.first().cloned());
    let Run { take, live, end, .. } = service.demos.run(subject, take.unwrap_or_default())?;

    let tick_ms = live.world().settings().tick_ms.get();
    let lines = transcript(live.chronicle().happenings());
    let last = lines.iter().map(|it| it.until).max().unwrap_or(0);
    let length = end.tick.min(last + 1 + CODA_MS / u64::from(tick_ms));
    let text = &live.script().take().source().text;
    let comment: Vec<_> = text.lines().map_while(|it| Some(it.strip_prefix('#')?.trim())).collect();
    Ok(DemoReel { takes, take: take.clone(), about: comment.join(" "), tick_ms, length, lines })
}

impl Demos {
    fn run(&mut self, subject: DemoSubject, take: String) -> Answer<&mut Run> {
        let known = self.0.iter().position(|it| it.subject == subject && it.take == take);
        let run = match known.and_then(|at| self.0.remove(at)) {
            Some(run) => run,
            None => Run::play(subject, take)?,
        };
        self.0.push_front(run);
        self.0.truncate(MOST_RUNS);
        Ok(&mut self.0[0])
    }
}

impl Run {
    fn play(subject: DemoSubject, name: String) -> Answer<Self> {
        let (project, takes) = subject.material()?;
        let found = takes.into_iter().find(|it| it.0 == name);
        let (_, source) = found.ok_or_else(|| Refusal(format!("there is no demo `{name}`")))?;
        let take = Take::load(&Edition::of(&project)?, source)?;
        let mut live = Live::new(Script::new(Arc::clone(&take), Options::default()))?;
        let horizon = HORIZON_MS / u64::from(live.world().settings().tick_ms.get());
        let end = take.end().unwrap_or(Moment::after(take.last_moment().tick + horizon));
        while !live.play_toward(end) {}
        Ok(Self { subject, take: name, end: live.moment(), live })
    }
}

impl DemoSubject {
    /// Its project, and its takes with their names.
    fn material(&self) -> Answer<(Project, Vec<(String, Source)>)> {
        match self {
            Self::Module(name) => {
                let sample = match name.strip_prefix("std.") {
                    _ if name == STAGE => Sample::example("lost-interpreter"),
                    Some(folder) => Sample::module_tests(folder),
                    None => return Err(Refusal::new("only built-in modules have demos")),
                };
                let takes = sample.takes().map(|(name, take)| (name.to_owned(), take.clone()));
                Ok((sample.project()?, takes.collect()))
            }
            Self::Idiom(name) => {
                let (idiom, demo) = (super::idiom(name)?, IdiomName::new("demo").map_err(Refusal)?);
                let code = Source { path: "demo.abl".to_owned(), text: idiom.code(&demo) };
                let take = Source { path: "demo.take".to_owned(), text: idiom.take(&demo) };
                Ok((
                    Project { sources: vec![code], ..Project::default() },
                    vec![(name.clone(), take)],
                ))
            }
        }
    }

    fn showpiece(&self) -> Option<String> {
        let Self::Module(name) = self else { return None };
        SHOWPIECES.iter().find(|it| it.0 == name).map(|it| it.1.to_owned())
    }
}
