//! Answers the methods of `Stage` in `std.stage`.

use std::{ops::RangeInclusive, sync::Arc};

use enabl_floor::{MAX_COORDINATE, MAX_RADIUS, Point};
use enabl_program::{Billing, Stance};
use enabl_runtime::{CharacterId, Value};

use crate::{
    Affordance, Influence, Prop, Senses, Stage,
    places::Target,
    vocabulary::{Vocabulary, or_null},
};

/// How many props, affordances or influences there can be at once, each.
const MAX_THINGS: usize = 100_000;

const LENGTHS: RangeInclusive<f32> = 0.0..=2.0 * MAX_COORDINATE;
const SOME_LENGTH: RangeInclusive<f32> = 0.01..=2.0 * MAX_COORDINATE;

type Answer<T = Value> = Result<T, String>;

/// The arguments of one call, which the compiler has checked for number and type.
#[derive(Clone, Copy)]
struct Arguments<'a>(&'a [Value]);

impl Arguments<'_> {
    fn text(self, at: usize) -> Answer<Arc<str>> {
        match self.0.get(at) {
            Some(Value::Text(text)) => Ok(Arc::clone(text)),
            _ => Err(format!("argument {} is null", at + 1)),
        }
    }

    fn number(self, at: usize, what: &str, range: RangeInclusive<f32>) -> Answer<f32> {
        let number = self.0.get(at).and_then(Value::as_number).unwrap_or(f64::NAN) as f32;
        let refusal =
            || format!("{what} must be from {} to {}, not {number}", range.start(), range.end());
        range.contains(&number).then_some(number).ok_or_else(refusal)
    }

    fn id(self) -> u32 {
        self.0.first().and_then(Value::as_int).unwrap_or_default() as u32
    }

    fn target(self, at: usize, stage: &Stage) -> Answer<Target> {
        let target = self.0.get(at).and_then(|it| stage.target(it));
        target.ok_or_else(|| format!("argument {} is null, or far off any floor", at + 1))
    }

    fn place(self, at: usize, stage: &Stage) -> Answer<Point> {
        stage.locate(&self.target(at, stage)?)
    }
}

impl Stage {
    fn region(&self, name: &str) -> Result<&enabl_floor::Polygon, String> {
        let region = self.floor.plan().region(name);
        region.map(|it| &it.shape).ok_or_else(|| format!("there is no region {name:?}"))
    }

    pub(crate) fn call(
        &mut self,
        vocabulary: Vocabulary,
        who: CharacterId,
        name: &str,
        arguments: &[Value],
    ) -> Answer {
        let given = Arguments(arguments);
        let me = self
            .body_of(who)
            .ok_or_else(|| "only a character on the stage can call this".to_owned());
        Ok(match name {
            "here" => vocabulary.spot(self.state.walkers[me?].at),
            "spotOf" => vocabulary.spot(given.place(0, self)?),
            "isIn" => self.region(&given.text(1)?)?.contains(given.place(0, self)?).into(),
            "spotIn" => {
                let region = self.region(&given.text(0)?)?;
                let [x, y] = [1, 2].map(|it| given.number(it, "a share", 0.0..=1.0));
                let radius = me.map_or(Stance::RADIUS, |it| self.state.walkers[it].radius);
                vocabulary.spot(self.spot_in(region, Point::new(x?, y?), radius))
            }
            "distanceTo" => self.walking_distance(me?, &given.target(0, self)?)?.into(),
            "player" => or_null(
                self.state.actors.iter().find(|it| it.billing == Billing::Player).map(|it| it.who),
            ),
            "influence" => self.influence(&given.text(0)?, given.place(1, self)?).into(),
            "strongest" | "weakest" => {
                let (kind, within) = (given.text(0)?, given.number(1, "the distance", LENGTHS)?);
                let sign = if name == "strongest" { 1.0 } else { -1.0 };
                vocabulary.spot(self.best_place(&self.state.walkers[me?], &kind, within, sign))
            }
            "spread" => self.spread(given)?,
            "dispel" => {
                self.state.influences.retain(|it| it.id != given.id());
                Value::Null
            }
            _ => {
                self.state.is_stirred = true;
                match name {
                    "offer" => self.offer(given, me.is_ok().then_some(who))?,
                    "claim" => me.map(|_| self.state.claim(given.id(), who))?.into(),
                    "setBody" | "setSenses" | "setNoticing" | "setPerception" | "setMemory"
                    | "setAction" | "rehearse" => {
                        self.change_character(me?, name, given).map(|()| Value::Null)?
                    }
                    _ => self.change_things(who, name, given).map(|()| Value::Null)?,
                }
            }
        })
    }

    fn change_character(&mut self, index: usize, name: &str, given: Arguments<'_>) -> Answer<()> {
        let actor = &mut self.state.actors[index];
        match name {
            "setBody" => {
                let radius = given.number(0, "the radius", 0.1..=MAX_RADIUS)?;
                actor.speed = given.number(1, "the speed", 0.1..=3.0)?;
                self.state.walkers[index].radius = radius;
                self.make_room(index);
            }
            "setSenses" => {
                actor.senses = Senses {
                    degrees: given.number(0, "the angle", 0.0..=360.0)?,
                    sight: given.number(1, "the range of sight", LENGTHS)?,
                    hearing: given.number(2, "the range of hearing", LENGTHS)?,
                    ..actor.senses
                };
            }
            "setNoticing" => actor.senses.noticing = given.number(0, "the range", LENGTHS)?,
            "setPerception" => {
                actor.outfit.perception = self.models.perception.name(&given.text(0)?)?
            }
            "setMemory" => actor.outfit.memory = self.models.memory.name(&given.text(0)?)?,
            "setAction" => {
                actor.outfit.action = self.models.action.name(&given.text(0)?)?;
                actor.has_shares = false;
            }
            _ => actor.traces.iter_mut().for_each(|it| it.rehearse()),
        }
        Ok(())
    }

    fn change_things(&mut self, who: CharacterId, name: &str, given: Arguments<'_>) -> Answer<()> {
        match name {
            "addProp" => {
                let (name, at) = (given.text(0)?, given.place(1, self)?);
                if self.locate(&Target::Named(Arc::clone(&name))).is_ok() {
                    return Err(format!("there is a prop or place {name:?} already"));
                }
                let id = self.next_of(self.state.props.len(), "props")?;
                self.state.props.push(Prop {
                    id,
                    name,
                    at,
                    facing: None,
                    holder: None,
                    is_fixed: false,
                });
            }
            "removeProp" => {
                let name = given.text(0)?;
                let prop = self.state.prop(&name).ok_or(format!("there is no prop {name:?}"))?;
                if let Some(holder) = prop.holder.and_then(|it| self.state.find(it)) {
                    self.state.grasp(holder, None);
                }
                self.state.props.retain(|it| it.name != name);
                self.state.affordances.retain(|it| it.prop() != Some(&name));
            }
            "change" => {
                let (kind, (detection, action)) = (given.text(1)?, radii(given)?);
                let index = self.state.affordance(given.id())?;
                let affordance = &mut self.state.affordances[index];
                (affordance.kind, affordance.detection, affordance.action) =
                    (kind, detection, action);
            }
            "move" => {
                let (index, at) = (self.state.affordance(given.id())?, given.place(1, self)?);
                (self.state.affordances[index].at, self.state.affordances[index].prop) = (at, None);
            }
            "withdraw" => self.state.affordances.retain(|it| it.id != given.id()),
            "release" => self.state.release(given.id(), who),
            _ => return Err("this release of the stage has no such method".to_owned()),
        }
        Ok(())
    }

    fn offer(&mut self, given: Arguments<'_>, owner: Option<CharacterId>) -> Answer {
        let (kind, at, (detection, action)) =
            (given.text(0)?, given.place(1, self)?, radii(given)?);
        let prop = given
            .text(1)
            .ok()
            .and_then(|it| self.state.prop(&it))
            .map(|it| (it.id, Arc::clone(&it.name)));
        let id = self.next_of(self.state.affordances.len(), "affordances")?;
        self.state.affordances.push(Affordance {
            id,
            kind,
            at,
            prop,
            detection,
            action,
            owner,
            claimant: None,
        });
        Ok(i64::from(id).into())
    }

    fn spread(&mut self, given: Arguments<'_>) -> Answer {
        let (kind, at) = (given.text(0)?, given.place(1, self)?);
        let strength = given.number(2, "the strength", -1e9..=1e9)?;
        let radius = given.number(3, "the radius", SOME_LENGTH)?;
        let seconds = given.number(4, "the seconds", 0.001..=f32::INFINITY)?;
        let id = self.next_of(self.state.influences.len(), "influences")?;
        self.state.influences.push(Influence {
            id,
            kind,
            at,
            strength,
            radius,
            seconds,
            age_ms: 0,
        });
        Ok(i64::from(id).into())
    }

    fn next_of(&mut self, count: usize, things: &str) -> Answer<u32> {
        if count >= MAX_THINGS || self.state.last_id == i32::MAX as u32 {
            return Err(format!("the stage has no room for more {things}"));
        }
        Ok(self.state.new_id())
    }
}

fn radii(given: Arguments<'_>) -> Answer<(f32, f32)> {
    Ok((
        given.number(2, "the detection radius", LENGTHS)?,
        given.number(3, "the action radius", SOME_LENGTH)?,
    ))
}
