//! Why something did not happen: it lost a selection, or the way to it was never taken.

use enabl::{
    Activity, Branch, TaskKind,
    program::{BehaviorId, StepId, StepKind},
};

use super::{Inquiry, Subject};

/// How many callers up an absence is followed.
const MOST_DEPTH: usize = 8;

/// How many places that could have led to it are looked at.
const MOST_CALLERS: usize = 5;

impl Inquiry<'_> {
    pub(super) fn not(&mut self, subject: &Subject) {
        match subject {
            Subject::Act(name) => self.not_done(name),
            Subject::Behaviors(behaviors) => {
                behaviors.iter().for_each(|&it| self.not_chosen(0, it))
            }
        }
    }

    fn not_done(&mut self, act: &str) {
        let (who, tick) = (self.prose.who.clone(), self.last_tick());
        match self.history.deeds.get(act) {
            Some(deed) => {
                let text = format!(
                    "{who} last began {} at tick {}, and has not since.",
                    deed.it.act, deed.tick
                );
                self.prose.say_of(0, text, Some(deed.tick), &deed.it.act.site);
            }
            None => self.prose.say(0, format!("Up to tick {tick}, {who} has not got to {act}.")),
        }
        let program = self.replay.world().program();
        let steps = self.own_steps(|kind| matches!(*kind, StepKind::Act { act: id, .. } if program.texts[program.acts[id].name] == act));
        self.not_reached(1, &steps, &format!("performs {act}"));
    }

    fn not_chosen(&mut self, depth: usize, behavior: BehaviorId) {
        if self.explained.contains(&behavior) {
            return;
        }
        self.explained.push(behavior);
        let name = self.stable_name(behavior);
        let Some(selection) = self.history.selections.get(&name).cloned() else {
            return self.not_considered(depth, behavior);
        };
        let stop = self.history.stops.get(&name).cloned();
        self.prose.contender(depth, &selection, &name);
        let was_chosen = selection.it.winner().is_some_and(|it| it.behavior.name == name);
        if let Some(stop) = stop.filter(|it| was_chosen && it.order > selection.order) {
            self.prose.stop(depth + 1, &stop, false);
        }
    }

    fn not_considered(&mut self, depth: usize, behavior: BehaviorId) {
        let program = self.replay.world().program();
        let definition = &program.behaviors[behavior];
        let (title, place) =
            (self.title(&Subject::Behaviors(vec![behavior])), program.locate(definition.span));
        let text = format!(
            "{} has not considered {title} ({place}), as its goal has not come up.",
            self.prose.who
        );
        let steps = self.own_steps(|kind| {
            !matches!(kind, StepKind::Given(_))
                && kind.goal().is_some_and(|it| program.goals[it].candidates.contains(&behavior))
        });
        let is_follower = !definition.team.is_empty() && steps.is_empty();
        self.prose.say(depth, text);
        match is_follower {
            true => self.prose.say(
                depth + 1,
                "It is a joint behavior, and no teammate has asked for it.".to_owned(),
            ),
            false => self.not_reached(depth + 1, &steps, "poses that goal"),
        }
    }

    fn own_steps(&self, is_wanted: impl Fn(&StepKind) -> bool) -> Vec<StepId> {
        let (program, entity) =
            (self.replay.world().program(), self.replay.world().entity(self.who));
        let steps = program
            .steps
            .iter()
            .filter(|(_, it)| Some(program.entity_of(it)) == entity && is_wanted(&it.kind));
        steps.map(|(id, _)| id).collect()
    }

    /// Says, for each step that would have led there, how far its behavior has got.
    fn not_reached(&mut self, depth: usize, steps: &[StepId], what: &str) {
        if steps.is_empty() {
            return self.prose.say(depth, format!("None of {}'s steps {what}.", self.prose.who));
        }
        let program = std::sync::Arc::clone(self.replay.world().program());
        let tree = self.replay.world_mut().tree(self.who).unwrap_or_default();
        let mut owners: Vec<_> =
            steps.iter().map(|&it| (program.frame_owner(program.steps[it].behavior), it)).collect();
        owners.dedup_by_key(|&mut (owner, _)| owner);
        for &(owner, step) in owners.iter().take(MOST_CALLERS).filter(|_| depth < MOST_DEPTH) {
            let (definition, place) =
                (&program.behaviors[owner], program.locate(program.steps[step].span));
            match tree.iter().position(|it| it.task.name == definition.name) {
                Some(at) => {
                    let text = format!(
                        "The step at {place} is in {}, which is under way.",
                        tree[at].task.title
                    );
                    self.prose.say_of(depth, text, None, &tree[at].task.site);
                    let below =
                        tree[at + 1..].iter().take_while(|it| it.depth > tree[at].depth).count();
                    self.whereabouts(depth + 1, &tree[at + 1..][..below], program.steps[step].span);
                }
                None => {
                    let title = self.title(&Subject::Behaviors(vec![owner]));
                    self.prose.say(
                        depth,
                        format!("The step at {place} is in {title}, which is not under way."),
                    );
                    self.not_chosen(depth + 1, owner);
                }
            }
        }
        if owners.len() > MOST_CALLERS {
            self.prose.say(
                depth,
                format!("{} more behaviors have such a step.", owners.len() - MOST_CALLERS),
            );
        }
    }

    /// Says what a behavior is doing instead: the step itself if it is there, else its leaves.
    fn whereabouts(&mut self, depth: usize, below: &[Branch], wanted: enabl::program::Span) {
        let waits = self.replay.world_mut().waits(self.who).unwrap_or_default();
        let is_leaf = |&(at, it): &(usize, &Branch)| {
            below.get(at + 1).is_none_or(|next| next.depth <= it.depth)
        };
        let mut shown: Vec<_> = below.iter().filter(|it| it.task.site.span == wanted).collect();
        if shown.is_empty() {
            shown = below.iter().enumerate().filter(is_leaf).map(|(_, it)| it).collect();
        }
        if shown.is_empty() {
            self.prose.say(depth, "All its steps are over.".to_owned());
        }
        for branch in shown.into_iter().take(MOST_CALLERS) {
            let wait =
                waits.iter().find(|it| it.step == *branch && branch.task.kind == TaskKind::Wait);
            match wait.filter(|_| branch.activity == Activity::Waiting) {
                Some(wait) => self.prose.wait(depth, wait.clone()),
                None => self.prose.branch(depth, branch),
            }
        }
    }
}
