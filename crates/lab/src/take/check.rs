//! Finds a take's mistakes without running it, by giving its inputs to a world that never ticks.

use std::sync::Arc;

use enabl::{Cast, NoHost, Setup, World, program::Namespace};
use enabl_syntax::take::{Expectation, Setting};

use super::{Order, Placed, Take, opening};
use crate::{
    bind::Binder,
    expect::Expectations,
    mistake::{Checked, Mistake},
    replay::{Stagehand, check_answer, check_type},
    roster::Roster,
};

pub(super) fn check(
    take: &Take,
    expected: Vec<Placed<Expectation>>,
    mistakes: &mut Vec<Mistake>,
) -> Expectations {
    let mut world = match start(take) {
        Ok(world) => world,
        Err(mistake) => {
            mistakes.push(mistake);
            return Expectations::default();
        }
    };
    let (mut stagehand, roster) = (Stagehand::for_checking(take, &world), Roster::of(&world));
    let program = Arc::clone(world.program());
    let binder = Binder::new(&program, &roster);
    for Placed { range, it } in &take.settings {
        let checked = match it {
            Setting::Set(name, value) => binder.tweak_value(value).and_then(|value| {
                let set = world.set_tweak(&binder.tweak(name), value);
                set.map_err(|error| Mistake::refusal(error, *range, Some(name)))
            }),
            Setting::Watch(name) => binder.behaviors(None, name).map(drop),
            _ => Ok(()),
        };
        mistakes.extend(checked.err());
    }

    for (_, Placed { range, it }) in &take.inputs {
        let Order::Input(input) = it else { continue };
        if take.is_recording() && !Stagehand::changes_names(input) {
            continue;
        }
        let checked = stagehand.carry_out(&mut world, input, *range);
        let is_mistake = |it: &Mistake| !take.is_recording() && it.0.code != Mistake::UNTIMELY;
        mistakes.extend(checked.err().filter(is_mistake));
    }

    let (program, roster) = (Arc::clone(world.program()), Roster::of(&world));
    let binder = Binder::new(&program, &roster);
    for (_, answer) in take.answers.iter().filter(|_| !take.is_recording()) {
        mistakes.extend(check_answer(&binder, answer).err());
    }
    let expectations = Expectations::bind(take, &binder, expected, mistakes);
    for typed in binder.typed.take() {
        mistakes.extend(check_type(&mut world, typed).err());
    }
    expectations
}

fn start(take: &Take) -> Checked<World> {
    let edition = &take.editions[0];
    let (program, mut cast) = (Arc::clone(&edition.program), edition.setup.cast.clone());
    let mut scene = None;
    for Placed { range, it } in &take.settings {
        match (it, &take.save) {
            (Setting::From(_), Some(save)) => {
                let loaded = World::load(program, save);
                return loaded
                    .map_err(|it| Mistake::new("damaged", opening(*range), it.to_string()));
            }
            (Setting::Scene(name), _) => {
                cast = Cast::Scene(program.current_name(Namespace::Scenes, &name.text).to_owned());
                scene = Some(name);
            }
            (Setting::Nobody, _) => cast = Cast::Nobody,
            _ => {}
        }
    }
    let setup = Setup { cast, systems: edition.systems(&[]), ..edition.setup.clone() };
    World::start(program, &setup, &mut NoHost)
        .map_err(|it| Mistake::refusal(it, Default::default(), scene))
}
