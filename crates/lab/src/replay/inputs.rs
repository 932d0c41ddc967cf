//! Carries out a take's inputs.

use std::{collections::BTreeMap, num::NonZeroU32, sync::Arc};

use enabl::{
    ActHandle, CharacterId, Direction, FactId, FieldId, Input as Bound, LoadError, Migration,
    Moment, Outcome, Value, World, WorldError,
    program::{Builtin, ClassId, Namespace, Type, short_name},
};
use enabl_syntax::{
    TextRange,
    take::{Call, Input, Name},
};

use super::answers::Understudy;
use crate::{
    Edition, Take,
    bind::Binder,
    mistake::{Checked, Mistake},
    roster::Roster,
    take::{Order, Placed, opening},
};

/// Does to a world what a take's lines say.
#[derive(Debug, Clone)]
pub(crate) struct Stagehand {
    pub(super) host: Understudy,
    /// The editions that `reload` lines have yet to bring, the next one last.
    pub(super) coming: Vec<Arc<Edition>>,
    pub(super) edition: Arc<Edition>,
    /// The facts that `as @0` has named.
    handles: Arc<BTreeMap<u32, (FactId, ClassId)>>,
    /// Whether each value is checked, so that a wrong one is pointed at. That takes a fork.
    checks_types: bool,
    /// The inputs that it has given, while they are wanted for a game.
    pub(super) relayed: Option<Vec<Bound>>,
}

pub(crate) fn check_type(
    world: &mut World,
    (range, value, ty): (TextRange, Value, Type),
) -> Checked {
    world
        .accepts(&value, ty)
        .map_err(|error| Mistake::new("type-mismatch", range, error.to_string()))
}

fn outcome(succeeds: bool) -> Outcome {
    if succeeds { Outcome::Succeeded } else { Outcome::Failed }
}

/// What the world says to an input whose names mean something.
type Given = Result<(), WorldError>;

impl Stagehand {
    pub(super) fn new(take: &Take, host: Understudy) -> Self {
        let mut coming: Vec<_> = take.editions.iter().rev().cloned().collect();
        let edition = coming.pop().expect("a take has an edition");
        Self { host, coming, edition, handles: Arc::default(), checks_types: false, relayed: None }
    }

    pub(crate) fn for_checking(take: &Take, world: &World) -> Self {
        let host = Understudy::new(
            Take::blank(take.edition()),
            Arc::clone(world.program()),
            Roster::of(world),
        );
        Self { checks_types: true, ..Self::new(take, host) }
    }

    pub(super) fn leave_take(&mut self, blank: &Arc<Take>, world: &World) {
        self.host =
            Understudy::new(Arc::clone(blank), Arc::clone(world.program()), Roster::of(world));
        self.coming.clear();
    }

    /// Goes on with another take's answers. The handles keep their numbers.
    pub(super) fn follow(&mut self, take: &Arc<Take>, world: &World) {
        let roster = Roster::clone(&self.host.roster);
        self.host = Understudy::new(Arc::clone(take), Arc::clone(world.program()), roster);
        self.host.catch_up(world);
    }

    /// Goes on in a world that has had these inputs. Its save does not say whom each fact was given to.
    pub(super) fn resume(&mut self, world: &World, given: &[(Moment, Placed<Order>)]) {
        self.host.catch_up(world);
        let binder = Binder::new(world.program(), &self.host.roster);
        for (_, order) in given {
            if let Order::Input(input) = &order.it
                && let Input::Add(who, _, Some(number)) = &**input
                && let (Ok(who), Ok((fact, class))) =
                    (binder.owner(who), world.fact_handle(*number))
            {
                let [_, pin, generation] = fact.to_raw();
                let fact = FactId::from_raw([who.index() as u32, pin, generation]);
                Arc::make_mut(&mut self.handles).insert(*number, (fact, class));
            }
        }
    }

    /// Whether later lines may use other names for it.
    pub(crate) fn changes_names(input: &Input) -> bool {
        matches!(input, Input::Spawn(..) | Input::Despawn(_) | Input::Reload(_))
    }

    pub(crate) fn carry_out(
        &mut self,
        world: &mut World,
        input: &Input,
        range: TextRange,
    ) -> Checked {
        self.host.catch_up(world);
        let (program, roster) = (Arc::clone(world.program()), Arc::clone(&self.host.roster));
        let binder = Binder::new(&program, &roster);
        let done = self.attempt(&binder, world, input, range);
        if self.checks_types {
            binder.typed.take().into_iter().try_for_each(|typed| check_type(world, typed))?;
        }
        done
    }

    /// Returns false if no fact matched.
    fn submit(&mut self, world: &mut World, input: Bound) -> Result<bool, WorldError> {
        let given = input.give(world, &mut self.host);
        self.relayed.iter_mut().for_each(|all| all.push(input.clone()));
        given
    }

    pub(super) fn give(&mut self, world: &mut World, input: Bound) -> Given {
        self.submit(world, input).map(drop)
    }

    fn attempt(
        &mut self,
        binder: &Binder<'_>,
        world: &mut World,
        input: &Input,
        range: TextRange,
    ) -> Checked {
        let refused = |error| Mistake::refusal(error, range, None);
        let some = |matched| match matched {
            Ok(false) => Err(Mistake::new(Mistake::UNTIMELY, range, "no fact matches")),
            matched => matched.map(drop).map_err(refused),
        };
        let done = match input {
            Input::Cue(call) => self.give_cue(binder, world, call)?,
            Input::Set(name, value) => {
                let set = self
                    .give(world, Bound::SetTweak(binder.tweak(name), binder.tweak_value(value)?));
                return set.map_err(|error| Mistake::refusal(error, range, Some(name)));
            }
            Input::Spawn(name, call) => self.spawn(binder, world, &name.text, call)?,
            Input::Despawn(who) => self.give(world, Bound::Remove(binder.character(who)?)),
            Input::Add(who, fact, None) => {
                let (who, class, fields) = pattern(binder, who, fact)?;
                self.give(world, Bound::AssertFact(who, class, fields))
            }
            &Input::Add(ref who, ref fact, Some(number)) => {
                let (who, class) = (binder.owner(who)?, binder.fact_type(&fact.name)?);
                let added =
                    world.add_fact(who, class, &binder.all_fields(class, fact.arguments())?);
                added.map(|fact| _ = Arc::make_mut(&mut self.handles).insert(number, (fact, class)))
            }
            Input::Change(who, fact, to) => {
                let (who, class, matching) = pattern(binder, who, fact)?;
                let change = Bound::ChangeFacts(who, class, matching, binder.fields(class, to)?);
                return some(self.submit(world, change));
            }
            Input::Remove(who, fact) => {
                let (who, class, matching) = pattern(binder, who, fact)?;
                return some(self.submit(world, Bound::RemoveFacts(who, class, matching)));
            }
            &Input::ChangeHeld(number, ref to) => {
                let (fact, class) = self.held(world, number, range)?;
                binder
                    .fields(class, to)?
                    .into_iter()
                    .try_for_each(|(field, it)| world.set(fact, field, it))
            }
            &Input::RemoveHeld(number) => world.remove_fact(self.held(world, number, range)?.0),
            &Input::Release(number) => world.release_fact(self.held(world, number, range)?.0),
            Input::Start(who, call) => {
                let who = binder.character(who)?;
                let (goal, arguments) = goal(binder, who, call)?;
                self.give(world, Bound::StartGoal(who, goal.to_owned(), arguments))
            }
            Input::Instruct(who, call, briefing) => {
                let who = binder.character(who)?;
                let (goal, arguments) = goal(binder, who, call)?;
                let mut it = Direction::new(goal, &arguments);
                it.urgency = briefing.urgency.unwrap_or(it.urgency);
                (it.within_ms, it.reason) = (briefing.within_ms, briefing.reason.clone());
                self.give(world, Bound::Direct(who, it))
            }
            Input::Withdraw(who) => self.give(world, Bound::Withdraw(binder.character(who)?)),
            Input::Choose(who, behavior) => {
                let who = binder.character(who)?;
                self.give(world, Bound::ForceChoice(who, binder.one_behavior(who, behavior)?))
            }
            &Input::Outcome(ref who, ref act, succeeds) => {
                let (who, act) = (binder.character(who)?, binder.act(act)?.0.to_owned());
                self.give(world, Bound::ForceOutcome(who, act, outcome(succeeds)))
            }
            Input::Direct(who, direction) => {
                super::directions::direct(binder, world, self, who, direction)?
            }
            Input::Claim(act) => world.claim_act(binder.act(act)?.0).map(drop),
            Input::Observe(class) => world.observe(binder.fact_type(class)?),
            &Input::End(ref who, ref act, place, succeeds) => {
                world.end_act(running(binder, world, who, act, place)?, outcome(succeeds))
            }
            &Input::Pass(ref who, ref act, place) => {
                world.pass_to_stand_in(running(binder, world, who, act, place)?, &mut self.host)
            }
            &Input::Late(ref who, number, succeeds) => {
                let act = ActHandle::new(binder.character(who)?, number);
                // After an edit the number may be that of an act which is still running.
                if !world.running_acts_of(act.who()).any(|it| it.handle == act) {
                    _ = world.end_act(act, outcome(succeeds));
                }
                Ok(())
            }
            Input::Reload(_) => {
                let reloaded =
                    self.coming.pop().map(|edition| self.reload(world, edition)).transpose();
                let refused =
                    |it: LoadError| Mistake::new("bad-input", opening(range), it.to_string());
                return reloaded.map(drop).map_err(refused);
            }
        };
        done.map_err(refused)
    }

    fn give_cue(&mut self, binder: &Binder<'_>, world: &mut World, call: &Call) -> Checked<Given> {
        let cue = binder.cue(&call.name, world.scene())?;
        let types = Vec::from_iter(cue.parameters.iter().map(|it| it.field.ty));
        let arguments = binder.arguments(call, &[types])?;
        let is_later = cue.scene.is_some_and(|it| Some(it) != world.scene());
        Ok(match world.ending().is_some() || is_later {
            true => Err(WorldError::NotOnOffer(cue.name.clone())),
            false => self.give(world, Bound::GiveCue(cue.name.clone(), arguments)),
        })
    }

    fn spawn(
        &mut self,
        binder: &Binder<'_>,
        world: &mut World,
        name: &str,
        call: &Call,
    ) -> Checked<Given> {
        let id = binder.entity(&call.name)?;
        let entity = &binder.program.entities[id];
        let types = entity.variables[..entity.parameters.into()].iter().map(|it| it.field.ty);
        let arguments = binder.arguments(call, &[types.collect()])?;
        // Its initialisers may ask the host before the world can say who it is.
        Arc::make_mut(&mut self.host.roster).push(name, id);
        Ok(self.give(world, Bound::Spawn(name.to_owned(), entity.name.clone(), arguments)))
    }

    /// A handle that the take has not named belongs to the save that it starts from.
    fn held(&self, world: &World, number: u32, range: TextRange) -> Checked<(FactId, ClassId)> {
        let unknown = || {
            Mistake::new("unknown-name", range, format!("no fact is called `@{number}`"))
                .help(format!("an earlier line names one so: `… add Type(…) as @{number}`"))
        };
        self.handles
            .get(&number)
            .copied()
            .or_else(|| world.fact_handle(number).ok())
            .ok_or_else(unknown)
    }

    pub(super) fn reload(
        &mut self,
        world: &mut World,
        edition: Arc<Edition>,
    ) -> Result<Migration, LoadError> {
        let migration = world.reload(Arc::clone(&edition.program))?;
        for (fact, class) in Arc::make_mut(&mut self.handles).values_mut() {
            *class = world.fact_handle(fact.number()).map_or(Builtin::Wme.id(), |it| it.1);
        }
        self.host.change_program(world);
        self.edition = edition;
        Ok(migration)
    }
}

/// Whose facts a line is about, their type, and the fields that it gives.
type Pattern = (CharacterId, ClassId, Vec<(FieldId, Value)>);

fn pattern(binder: &Binder<'_>, who: &Name, fact: &Call) -> Checked<Pattern> {
    let (who, class) = (binder.owner(who)?, binder.fact_type(&fact.name)?);
    Ok((who, class, binder.fields(class, fact.arguments())?))
}

fn goal<'p>(binder: &Binder<'p>, who: CharacterId, call: &Call) -> Checked<(&'p str, Vec<Value>)> {
    let (program, entity) = (binder.program, binder.roster.entity(who));
    let own = program.goals.values().filter(|it| it.entity == entity && it.qualifier.is_empty());
    let name = binder.full_name(Namespace::Goals(entity), &call.name, binder.goal_names(entity))?;
    let overloads: Vec<_> = own.filter(|it| Some(&*it.name) == name).collect();
    let kind = format!("goal of {}", binder.roster.name(who));
    let first = overloads.first().ok_or_else(|| {
        Mistake::unknown(&kind, &call.name, binder.goal_names(entity).map(short_name))
    })?;
    let mut types: Vec<_> = overloads.iter().map(|it| it.parameters.clone()).collect();
    types.dedup();
    Ok((&first.name, binder.arguments(call, &types)?))
}

fn running(
    binder: &Binder<'_>,
    world: &World,
    who: &Name,
    act: &Name,
    place: NonZeroU32,
) -> Checked<ActHandle> {
    let (character, (_, overloads)) = (binder.character(who)?, binder.act(act)?);
    let mut calls = world.running_acts_of(character).filter(|it| overloads.contains(&it.act));
    calls.nth(place.get() as usize - 1).map(|it| it.handle).ok_or_else(|| {
        let message = format!("{} is not performing `{}`", who.text, act.text);
        Mistake::new(Mistake::UNTIMELY, act.range, message)
    })
}
