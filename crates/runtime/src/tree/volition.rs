//! A round of volition: triggers, nominations, their scores, and the launch of those that pass.

use enabl_program::{GoalId, Influence, Nomination, StepKind, Type};
use smallvec::SmallVec;

use super::{
    occasions::{Occasion, Tidings, WaitCursor},
    signals::{Findings, News},
};
use crate::{
    BidOutcome,
    fault::Run,
    machine::Machine,
    sort,
    store::{NodeId, ObjectId, Ref, View, Words},
};

/// A goal that has been nominated, and how it has fared.
pub(crate) struct Proposal<'a> {
    pub(crate) nomination: &'a Nomination,
    pub(crate) arguments: Words,
    pub(crate) threshold: f64,
    /// What each influence has added, over all its matches, if it had any.
    pub(crate) shares: SmallVec<[Option<f64>; 4]>,
}

type Proposals<'a> = SmallVec<[Proposal<'a>; 2]>;

impl Proposal<'_> {
    pub(crate) fn score(&self) -> f64 {
        self.shares.iter().flatten().fold(Nomination::SCORE, |score, share| score + share)
    }
}

impl View<'_> {
    fn are_same_call(self, a: (GoalId, &[u64]), b: (GoalId, &[u64])) -> bool {
        let (first, second) = (&self.program.goals[a.0], &self.program.goals[b.0]);
        let are_equal = |((&a, &b), types): ((&u64, &u64), (&Type, &Type))| match types {
            (Type::Ref(_), Type::Ref(_)) => self.matches(Ref(a), Ref(b)),
            (first, second) => first == second && a == b,
        };
        let types = first.parameters.iter().zip(&second.parameters);
        (&first.name, a.1.len()) == (&second.name, b.1.len())
            && a.1.iter().zip(b.1).zip(types).all(are_equal)
    }

    /// Whether a root has been given this very goal, and is still at it.
    fn is_under_way(self, root: NodeId, goal: GoalId, arguments: &[u64]) -> bool {
        self.state.children(root).any(|step| {
            let kind = &self.program.steps[self.state.nodes[step].step()].kind;
            let given = self.state.extra(step).map_or(&[][..], |it| &it.arguments);
            let goal = self.program.goals[goal].wrapper.unwrap_or(goal);
            matches!(*kind, StepKind::Given(it) if self.are_same_call((it, given), (goal, arguments)))
        })
    }
}

impl<'a> Machine<'a> {
    /// An error in one rule is reported, and the others still have their say. Returns whether the
    /// nominations had none.
    pub(super) fn deliberate(&mut self, occasion: Occasion<'a>) -> bool {
        let (volition, mut proposals) = (occasion.volition, Proposals::new());
        if let Some(flag) = volition.has_interacted {
            self.store(flag, 0);
        }
        let mut findings = std::mem::take(&mut self.scratch.findings);
        if !volition.triggers.is_empty() {
            self.run_triggers(occasion, &mut findings.of_others);
        }
        let is_complete = self.run_nominations(occasion, &mut findings, &mut proposals);
        self.scratch.findings = findings;
        for proposal in &mut proposals {
            for influence in &proposal.nomination.influences {
                let share = self.share_of(influence, &proposal.arguments);
                proposal.shares.push(self.or_report(share).flatten());
            }
        }
        sort::by(&mut proposals, |a, b| b.score().total_cmp(&a.score()));
        for proposal in &proposals {
            let result = self.launch(proposal);
            self.or_report(result);
        }
        is_complete
    }

    /// What has gone is forgotten first, so that a trigger which brings it back gives a signal.
    fn run_triggers(&mut self, occasion: Occasion<'a>, news: &mut News) {
        let mut waits = WaitCursor::of(self.view(), occasion);
        for nomination in &occasion.volition.nominations {
            if waits.next(self.view()) != Tidings::Quiet
                && let Some(signal) = nomination.signal
            {
                self.look_up_news(signal, news);
                self.forget_departures(signal, news);
            }
        }
        for &trigger in &occasion.volition.triggers {
            let result = self.run_trigger(trigger);
            self.or_report(result);
        }
    }

    fn run_nominations(
        &mut self,
        occasion: Occasion<'a>,
        findings: &mut Findings,
        proposals: &mut Proposals<'a>,
    ) -> bool {
        let (mut waits, mut is_complete) = (WaitCursor::of(self.view(), occasion), true);
        for nomination in &occasion.volition.nominations {
            self.sense_for(nomination.condition);
            let news = match (nomination.signal, waits.next(self.view())) {
                (None, _) => None,
                (_, Tidings::Quiet) => continue,
                (Some(signal), Tidings::JustFound) => Some((signal, &findings.of_occasion)),
                (Some(signal), Tidings::Unknown) => {
                    self.look_up_news(signal, &mut findings.of_others);
                    Some((signal, &findings.of_others))
                }
            };
            // A fact that a trigger has taken away calls for a round of its own.
            if let Some((signal, news)) = news.filter(|_| occasion.volition.triggers.is_empty()) {
                self.forget_departures(signal, news);
            }
            let arrivals = news.map(|it| it.1.arrivals.as_slice());
            let mut search = |it: &mut Self| it.nominate(nomination, arrivals, proposals);
            let result = match arrivals {
                Some([]) => continue,
                _ if self.is_observed() => self.nominate_observed(nomination, search),
                _ => search(self),
            };
            is_complete &= self.or_report(result).is_some();
        }
        is_complete
    }

    /// The first pattern is tried only on the `arrivals`, if there is a signal. Returns whether it
    /// has proposed anything.
    fn nominate(
        &mut self,
        nomination: &'a Nomination,
        arrivals: Option<&[(Ref, ObjectId)]>,
        all: &mut Proposals<'a>,
    ) -> Run<bool> {
        let before = all.len();
        self.for_each_match_among(nomination.condition, &[], arrivals, |machine, registers| {
            let arguments = nomination.arguments.iter().map(|&code| machine.run(code, registers));
            let arguments = arguments.collect::<Run<_>>()?;
            let threshold = nomination.threshold.map_or(Ok(0), |it| machine.run(it, registers))?;
            let threshold = f64::from_bits(threshold);
            machine.burn(nomination.arguments.len() + 1)?;
            all.push(Proposal { nomination, arguments, threshold, shares: SmallVec::new() });
            Ok(())
        })?;
        Ok(all.len() > before)
    }

    fn share_of(&mut self, influence: &Influence, arguments: &[u64]) -> Run<Option<f64>> {
        let mut share = None;
        self.for_each_match(influence.condition, arguments, |machine, registers| {
            *share.get_or_insert(0.0) += f64::from_bits(machine.run(influence.amount, registers)?);
            Ok(())
        })?;
        Ok(share)
    }

    /// Gives the root a goal that has passed. It chooses at once, so the better ones are first in line.
    fn launch(&mut self, proposal: &Proposal<'_>) -> Run<()> {
        let (who, goal) = (self.context.who, proposal.nomination.goal);
        let Some(root) = self.state.characters[who].root else { return Ok(()) };
        let tell = |machine: &mut Self, outcome, step| {
            if machine.is_observed() {
                machine.trace_bid(proposal, outcome, step);
            }
        };
        let passes = proposal.score() > proposal.threshold;
        if !passes {
            tell(self, BidOutcome::TooLow, None);
            return Ok(());
        }
        self.burn(self.state.children(root).count())?;
        if self.view().is_under_way(root, goal, &proposal.arguments) {
            tell(self, BidOutcome::UnderWay, None);
            return Ok(());
        }
        let step = self.add_goal(root, goal, &proposal.arguments)?;
        tell(self, BidOutcome::Launched, Some(step));
        self.start_at_once(step);
        Ok(())
    }
}
