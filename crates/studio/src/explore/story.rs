//! The branches of the story, as random play has taken them.

use std::{collections::BTreeMap, sync::Arc};

use enabl_explore::{BeatKind, Story};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ExploreService;
use crate::{
    source::{Locator, Place},
    wire::Routes,
};

/// Of the runs in view, a branch that fewer than one in this many take is too thin to draw.
const THINNEST: u64 = 60;
const DEEPEST: usize = 6;

#[derive(Deserialize, TS)]
struct ShowStory {
    /// The titles of the beats that lead to the part that is wanted.
    path: Vec<String>,
}

#[derive(Serialize, TS)]
struct StoryBranch {
    title: String,
    kind: Option<StoryBeat>,
    place: Option<Place>,
    runs: u64,
    endings: BTreeMap<String, u64>,
    /// For `RetellStory`.
    example: u64,
    /// The commonest first.
    branches: Vec<StoryBranch>,
    /// How many runs go on along branches that are too rare or too deep to show.
    hidden: u64,
}

#[derive(Serialize, TS)]
enum StoryBeat {
    Cue,
    Choice,
    Ending,
}

/// Answers with the take of a run.
#[derive(Deserialize, TS)]
struct RetellStory {
    example: u64,
}

pub(super) fn routes(routes: &mut Routes<'_, ExploreService>) {
    routes.on(|explore, ShowStory { path }| {
        let search = explore.search()?;
        let mut story = &search.report.sample.story;
        for title in &path {
            story = story.branches.iter().find(|it| it.0.title == *title).map_or(story, |it| &it.1);
        }
        Ok(StoryBranch::new(
            story,
            (story.runs / THINNEST, DEEPEST),
            &mut Locator::new(&search.edition().sources),
        ))
    });
    routes.later(|explore, RetellStory { example }| {
        let origin = Arc::clone(&explore.search()?.origin);
        Ok(Box::new(move || Ok(enabl_explore::retell(&origin, super::search::SEED, example))))
    });
}

impl StoryBranch {
    fn new(story: &Story, (least, depth): (u64, usize), locator: &mut Locator<'_>) -> Self {
        let shown = story.branches.iter().filter(|it| depth > 0 && it.1.runs > least);
        let branches = shown.map(|(beat, next)| Self {
            title: beat.title.clone(),
            kind: Some(match beat.kind {
                BeatKind::Cue => StoryBeat::Cue,
                BeatKind::Choice => StoryBeat::Choice,
                BeatKind::Ending => StoryBeat::Ending,
            }),
            place: locator.place(beat.span),
            ..Self::new(next, (least, depth - 1), locator)
        });
        let mut branches: Vec<_> = branches.collect();
        branches.sort_by_key(|it| std::cmp::Reverse(it.runs));
        let (runs, endings, example) = (story.runs, story.endings.clone(), story.example);
        let hidden = story.branches.iter().map(|it| it.1.runs).sum::<u64>()
            - branches.iter().map(|it| it.runs).sum::<u64>();
        Self {
            title: String::new(),
            kind: None,
            place: None,
            runs,
            endings,
            example,
            branches,
            hidden,
        }
    }
}
