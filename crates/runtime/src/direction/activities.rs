//! Describes goals to the module, as `Activity` facts.

use enabl_program::{
    Aspect, BehaviorId, BehaviorKind, Purity, direction_words::Vocabulary, real_word,
};

use super::{Call, Motive, looking::Doubt};
use crate::{
    fault::Run,
    machine::Machine,
    store::{NodeId, Ref},
};

impl Machine<'_> {
    /// The ways among which a direction's goal would choose now, or null if there is no such goal.
    pub(super) fn describe_ways(&mut self, words: &Vocabulary, direction: Ref) -> Run<Ref> {
        let Some(call) =
            self.call_of(direction, words.direction.goal, words.direction.arguments)?
        else {
            return Ok(Ref::NULL);
        };
        let title = self.new_text(self.title_of(&call))?;
        self.set_field(direction, words.direction.title, title.0)?;
        let ways = self.unseen(|it| it.ways(&call, Doubt::Holds));
        let ways = ways
            .into_iter()
            .filter(|it| it.rank == 0)
            .map(|it| self.describe(words, &call, it.behavior, it.variables, &[]));
        let ways = ways.collect::<Run<Vec<_>>>()?;
        self.new_list(&ways)
    }

    /// The improvisation set, without what is under way. Its cost goes to the transition.
    pub(super) fn describe_options(
        &mut self,
        words: &Vocabulary,
        transition: Ref,
        budget: u32,
    ) -> Run<Ref> {
        let (mut openings, steps) = self.unseen(|it| it.openings(budget));
        let spent = self.get_field(transition, words.transition.steps)?;
        self.set_field(transition, words.transition.steps, spent + u64::from(steps))?;
        let begun = self
            .view()
            .activities(self.context.who)
            .into_iter()
            .filter_map(|it| self.call_at(it.0));
        let begun = Vec::from_iter(begun.map(|it| self.title_of(&it)));
        openings.retain(|it| !begun.contains(&it.title));

        let ranks = Vec::from_iter(openings.iter().map(|it| it.rank));
        let options = openings.into_iter().map(|it| {
            let standing = ranks.partition_point(|other| other.order(&it.rank).is_lt());
            self.describe(
                words,
                &it.call,
                it.way.behavior,
                it.way.variables,
                &[(words.activity.standing, standing as u64)],
            )
        });
        let options = options.collect::<Run<Vec<_>>>()?;
        self.new_list(&options)
    }

    /// What the character is at, or null. Unless it says otherwise, it has got as far as its steps have.
    pub(super) fn describe_occupation(&mut self, words: &Vocabulary) -> Run<Ref> {
        let found =
            self.view().foremost_activity(self.context.who).filter(|it| it.1 != Motive::Mediating);
        let Some(((id, motive), call)) = found.and_then(|it| Some((it, self.call_at(it.0)?)))
        else {
            return Ok(Ref::NULL);
        };
        let (node, words_of) = (self.state.nodes[id], words.activity);
        let behavior = &self.program.behaviors[node.behavior()];
        let progress = match behavior.kind {
            // On average it is halfway through its step.
            BehaviorKind::Sequential => {
                (f64::from(node.progress) + 0.5) / behavior.steps.len().max(1) as f64
            }
            _ => f64::from(node.progress) / f64::from(node.needed.max(1)),
        };
        let variables = self.state.slots.words(node.frame, behavior.variables.len()).collect();
        let known = [
            (words_of.progress, real_word(progress)),
            (words_of.is_imposed, (motive == Motive::Imposed).into()),
        ];
        self.describe(words, &call, node.behavior(), variables, &known)
    }

    pub(super) fn is_occupied(&mut self, words: &Vocabulary, activity: Ref) -> Run<bool> {
        let way = self.reference(activity, words.activity.way)?;
        let now = self
            .view()
            .foremost_activity(self.context.who)
            .map(|it| self.state.nodes[it.0].behavior());
        Ok(now.is_some_and(|it| self.view().text(way) == Some(&self.program.behaviors[it].name)))
    }

    /// The goal that a running behavior serves, with its parameters as they are now.
    fn call_at(&self, behavior: NodeId) -> Option<Call> {
        let node = &self.state.nodes[behavior];
        let goal = self.program.steps[self.state.nodes[node.parent?].step()].kind.goal()?;
        let count = self.program.goals[goal].parameters.len();
        Some(Call { goal, arguments: self.state.slots.words(node.frame, count).collect() })
    }

    /// What its `about` says wins over `known`. A fault there is reported, and says nothing.
    fn describe(
        &mut self,
        words: &Vocabulary,
        call: &Call,
        way: BehaviorId,
        mut variables: Vec<u64>,
        known: &[(u16, u64)],
    ) -> Run<Ref> {
        let (program, words) = (self.program, words.activity);
        let (goal, behavior) = (&program.goals[call.goal], &program.behaviors[way]);
        let is_unseen =
            self.own_hierarchy().sway(program, &goal.name).is_some_and(|it| it.acts.is_empty());
        let mut fields = vec![
            (words.goal, self.intern(&goal.name).0),
            (words.title, self.new_text(self.title_of(call))?.0),
            (words.arguments, self.box_all(&goal.parameters, &call.arguments)?.0),
            (words.way, self.intern(&behavior.name).0),
            (words.is_obscure, is_unseen.into()),
        ];
        fields.extend(known);
        for &(aspect, code) in behavior
            .about
            .iter()
            .flatten()
            .filter(|it| program.analysis().code_purity[it.1] != Purity::Effect)
        {
            let field = match aspect {
                Aspect::Kind => words.kind,
                Aspect::Value => words.value,
                Aspect::Role => words.role,
                Aspect::Personality => words.personality,
                Aspect::Feeling => words.feeling,
                Aspect::Progress => words.progress,
                Aspect::Takes => words.takes,
                Aspect::Obscure => words.is_obscure,
            };
            let value = self.unseen(|it| it.in_frame(&mut variables, |it| it.call(code, &[])));
            fields.extend(self.or_report(value).map(|it| (field, it)));
        }
        self.make_fact(words.class, &fields)
    }
}
