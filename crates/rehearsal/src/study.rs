//! All that can be concluded from some rehearsals.

use enabl::Project;
use enabl_lab::acting::Deed;

use crate::{
    Lesson, Question, Situation, Story,
    goals::Goal,
    lessons::{Draft, compare},
    pursuits::Part,
    rule::distinct,
    story::Kind,
};

/// What each role has learned.
pub struct Study {
    /// What they would like to know.
    pub questions: Vec<Question>,
    /// Each with its role.
    goals: Vec<(String, Goal)>,
    drafts: Vec<Draft>,
    /// The fingerprints of the lessons that the author has turned down.
    rejected: Vec<String>,
}

impl Study {
    /// Generalises from rehearsals, the oldest first.
    pub fn of(stories: &[Story]) -> Self {
        let beats = || stories.iter().flat_map(|it| &it.beats);
        let rejected = beats()
            .filter_map(|it| if let Kind::Reject(it) = &it.kind { Some(it.clone()) } else { None });
        let mut study = Self {
            questions: Vec::new(),
            goals: Vec::new(),
            drafts: Vec::new(),
            rejected: rejected.collect(),
        };
        for role in distinct(beats().map(|it| &*it.role)) {
            let (part, asked) = (Part::of(role, stories), &mut study.questions);
            let names = distinct(part.pursuits.iter().map(|it| &it.goal));
            let goals = Vec::from_iter(names.into_iter().filter_map(|it| part.goal(it, asked)));
            study.drafts.extend(goals.iter().map(|it| it.draft(role)));
            study.drafts.extend(
                [part.actions(&goals, asked), part.appraisals(), part.tendencies(asked)]
                    .into_iter()
                    .flatten(),
            );
            study.goals.extend(goals.into_iter().map(|it| (role.to_owned(), it)));
        }
        // Two goals that part at the same moments have the same doubt.
        let mut seen = Vec::new();
        study.questions.retain(|it| {
            let is_new = !seen.contains(&it.moments);
            seen.push(it.moments.clone());
            is_new
        });
        study
    }

    /// Whether one of a role's goals would begin with a deed. It needs no program.
    pub fn expects(&self, role: &str, deed: &Deed, situation: &Situation) -> bool {
        self.goals.iter().any(|it| it.0 == role && it.1.leads_to(deed, situation))
    }

    /// How it differs from a project's text.
    pub fn lessons(&self, project: &Project) -> Vec<Lesson> {
        compare(project, &self.drafts, &self.rejected)
    }
}
