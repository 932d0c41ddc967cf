//! Why something did not happen: it lost a selection, or the way to it was never taken.

use enabl::{
    Activity, Branch, Detour, DetourKind, TaskKind,
    program::{BehaviorId, Purpose, StepId, StepKind},
};

use super::{Inquiry, Subject, history::Dated};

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
        let (who, deed) = (self.prose.who.clone(), self.history.deeds.get(act).cloned());
        match &deed {
            Some(deed) => {
                let text = format!(
                    "{who} last began {} at tick {}, and has not since.",
                    deed.it.act, deed.tick
                );
                self.prose.say_of(0, text, Some(deed.tick), &deed.it.act.site);
            }
            None if self.began_before_save(0, &[act.to_owned()]) => {}
            None => self.prose.say(0, format!("{}, {who} has not got to {act}.", self.so_far())),
        }
        let program = self.replay.world().program();
        let steps = self.own_steps(|kind| matches!(*kind, StepKind::Act { act: id, .. } if program.texts[program.acts[id].name] == act));
        self.not_reached(1, &steps, deed.map_or(0, |it| it.order), &format!("performs {act}"));
    }

    fn not_chosen(&mut self, depth: usize, behavior: BehaviorId) {
        if self.explained.contains(&behavior) {
            return;
        }
        self.explained.push(behavior);
        let name = self.stable_name(behavior);
        if self.not_minded(depth, behavior) {
            return;
        }
        match self.replay.world().program().behaviors[behavior].purpose {
            Purpose::Part => return self.not_asked(depth, behavior),
            Purpose::Cleanup => return self.not_cleaned_up(depth, behavior),
            Purpose::Manager => return self.prose.say(depth, "All its steps are over.".to_owned()),
            _ => {}
        }
        let Some(selection) = self.history.selections.get(&name).cloned() else {
            if !self.began_before_save(depth, &[name]) {
                self.not_considered(depth, behavior);
            }
            return;
        };
        let stop = self.history.stops.get(&name).cloned();
        self.prose.contender(depth, &selection, &name);
        let was_chosen = selection.it.winner().is_some_and(|it| it.behavior.name == name);
        if let Some(stop) = stop.filter(|it| was_chosen && it.order > selection.order) {
            self.prose.stop(depth + 1, &stop, false);
        }
        self.tell_detours(depth, &self.posers(behavior), selection.order);
        self.not_launched(depth, behavior);
    }

    /// A step for another comes up in the tree of whoever runs the behavior around it.
    fn not_asked(&mut self, depth: usize, part: BehaviorId) {
        let (program, who) = (self.replay.world().program(), &self.prose.who);
        let last = self.history.wins.get(&program.behaviors[part].name);
        let text = match last {
            Some(it) => format!("{who} was last asked to perform it at tick {}.", it.tick),
            None => format!("Nobody has asked {who} to perform it."),
        };
        let asks = |kind: &StepKind| matches!(kind, StepKind::Perform { parts, .. } if parts.iter().any(|&it| program.goals[it].candidates.contains(&part)));
        let own =
            self.own_steps(asks).first().map(|&it| program.frame_owner(program.steps[it].behavior));
        let is_own =
            |it: &BehaviorId| self.history.selections.contains_key(&program.behaviors[*it].name);
        let (own, after) = (own.filter(is_own), last.map_or(0, |it| it.order));
        let steps = self.own_steps(asks);
        self.prose.say(depth, text);
        if own.is_some() {
            self.not_reached(depth, &steps, after, "asks for it");
        }
    }

    fn not_cleaned_up(&mut self, depth: usize, cleanup: BehaviorId) {
        let last = self.history.wins.get(&self.stable_name(cleanup));
        let text = match last {
            Some(it) => format!("It last began at tick {}.", it.tick),
            None => "Its behavior has not both begun and ended.".to_owned(),
        };
        self.prose.say(depth, text);
    }

    fn not_considered(&mut self, depth: usize, behavior: BehaviorId) {
        let program = self.replay.world().program();
        let definition = &program.behaviors[behavior];
        let (title, place) =
            (self.title(&Subject::Behaviors(vec![behavior])), program.locate(definition.span));
        let steps = self.posers(behavior);
        let reason = match steps.iter().any(|&it| self.detour_around(it, 0).is_some()) {
            false if matches!(definition.purpose, Purpose::WrapOn(_)) => {
                ", as what it wraps has not come up"
            }
            true => "",
            false if self.history.save.is_some() => ", as its goal has not come up since the save",
            false => ", as its goal has not come up",
        };
        let text = format!("{} has not considered {title} ({place}){reason}.", self.prose.who);
        let is_follower = !definition.team.is_empty() && steps.is_empty();
        self.prose.say(depth, text);
        let is_nominated = self.not_launched(depth + 1, behavior);
        match is_follower {
            _ if is_nominated && steps.is_empty() => {}
            true => self.prose.say(
                depth + 1,
                "It is a joint behavior, and no teammate has asked for it.".to_owned(),
            ),
            false => self.not_reached(depth + 1, &steps, 0, "poses that goal"),
        }
    }

    /// The steps that pose a behavior's goal.
    fn posers(&self, behavior: BehaviorId) -> Vec<StepId> {
        let program = self.replay.world().program();
        let mut steps = self.own_steps(|kind| {
            !matches!(kind, StepKind::Given(_))
                && kind.goal().is_some_and(|it| program.goals[it].candidates.contains(&behavior))
        });
        // A goal that is given has a wrapper, which nobody wrote.
        steps.retain(|&it| {
            let owner = &program.behaviors[program.frame_owner(program.steps[it].behavior)];
            owner.purpose != Purpose::Wrapping || self.history.wins.contains_key(&owner.name)
        });
        steps
    }

    /// What last led past a step, later than `after` in the history, and the step that it left out:
    /// that one, or one around it.
    fn detour_around(&self, step: StepId, after: u64) -> Option<(Dated<Detour>, StepId)> {
        let (program, history) = (self.replay.world().program(), &self.history);
        let holder = |&step: &StepId| {
            let block = Some(program.steps[step].behavior);
            program.steps.find(|it| it.kind.blocks().contains(&block))
        };
        let mut detours = Vec::new();
        for step in std::iter::successors(Some(step), holder) {
            let (own, block) = (program.steps[step].span, program.steps[step].behavior);
            let fork = holder(&step).map(|it| &program.steps[it]).and_then(|holder| {
                history.forks.get(&holder.span).filter(|it| match &it.it.kind {
                    DetourKind::If { verdict, .. } => {
                        verdict.is_some() == (holder.kind.blocks()[0] == Some(block))
                    }
                    DetourKind::Choose { options, .. } => {
                        options.iter().any(|it| it.goal.site.span == own && !it.is_chosen)
                    }
                    DetourKind::Counted => matches!(holder.kind, StepKind::If { .. }),
                    DetourKind::Replaced { .. } => matches!(holder.kind, StepKind::Instead { .. }),
                    _ => false,
                })
            });
            let shortcuts =
                [own, program.behaviors[block].span].map(|it| history.shortcuts.get(&it));
            detours.extend(shortcuts.into_iter().chain([fork]).flatten().map(|it| (it, step)));
        }
        // A success condition that ends a behavior has left out only what had not happened by then.
        let owner = &program.behaviors[program.frame_owner(program.steps[step].behavior)];
        let was_reached = history.wins.get(&owner.name).is_some_and(|it| it.order < after);
        detours.retain(|(it, _)| {
            it.order > after && !(was_reached && it.it.task.kind == TaskKind::Behavior)
        });
        let last = detours
            .into_iter()
            .max_by_key(|(it, _)| (it.it.task.kind != TaskKind::Behavior, it.order));
        last.map(|(it, step)| (it.clone(), step))
    }

    /// Says what has led past each of the steps. Returns those that this leaves unexplained, as
    /// nothing has or their behavior has begun again since.
    fn tell_detours(&mut self, depth: usize, steps: &[StepId], after: u64) -> Vec<StepId> {
        let program = std::sync::Arc::clone(self.replay.world().program());
        let (mut told, mut rest) = (Vec::new(), Vec::new());
        for &step in steps {
            let Some((detour, passed)) = self.detour_around(step, after) else {
                rest.push(step);
                continue;
            };
            if told.len() < MOST_CALLERS && !told.contains(&detour.order) {
                told.push(detour.order);
                self.prose.detour(depth, &detour, Some(program.steps[passed].span));
            }
            let owner = &program.behaviors[program.frame_owner(program.steps[step].behavior)];
            let again =
                self.history.selections.get(&owner.name).filter(|it| it.order > detour.order);
            rest.extend(again.map(|_| step));
        }
        rest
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
    fn not_reached(&mut self, depth: usize, steps: &[StepId], after: u64, what: &str) {
        if steps.is_empty() {
            return self.prose.say(depth, format!("None of {}'s steps {what}.", self.prose.who));
        }
        let steps = self.tell_detours(depth, steps, after);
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
        // A layer, its round and its wait are all written in one place.
        if shown.iter().any(|it| it.task.kind == TaskKind::Wait) {
            shown.retain(|it| it.task.kind == TaskKind::Wait);
        }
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
