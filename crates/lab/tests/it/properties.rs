//! Seeded property tests, over generated programs and over every example.

#[path = "../../../enabl/tests/it/generated/harness.rs"]
mod harness;
#[path = "../../../enabl/tests/it/generated/programs.rs"]
mod programs;

use std::{collections::HashMap, num::NonZeroU32, sync::Arc};

use base64::{Engine, prelude::BASE64_STANDARD};
use enabl::{
    ActHandle, AlertKind, CharacterId, Choice, Event, EventKind, FactId, Host, Moment, NoHost,
    Outcome, Reason, Settings, Setup, Value, World,
    program::{BehaviorId, StableName, chain_line},
};
use enabl_lab::{Edition, Options, Question, Replay, Take, Timeline};
use proptest::prelude::*;

use self::harness::{agree, config};
use crate::support::{example, examples, finish, recording};

type Checked = Result<(), TestCaseError>;

/// Two numbers that decide what a game does next.
type Move = (u8, usize);

fn moves() -> impl Strategy<Value = Vec<Move>> {
    prop::collection::vec((0..24u8, 0..1000usize), 1..60)
}

/// Overrules every third tie or draw.
struct Meddler(u64);

impl Host for Meddler {
    fn choose(&mut self, choice: &Choice<'_>, drawn: u64) -> u64 {
        self.0 += 1;
        if self.0.is_multiple_of(3) { self.0 % choice.alternatives.count() } else { drawn }
    }
}

/// A game that uses all of the API, at random and also within ticks.
struct Game {
    world: World,
    host: Meddler,
    facts: Vec<FactId>,
    acts: Vec<ActHandle>,
    events: Vec<Event>,
}

fn pick<T: Clone>(items: &[T], which: usize) -> Option<T> {
    items.get(which % items.len().max(1)).cloned()
}

impl Game {
    fn new(edition: &Arc<Edition>, seed: u64) -> Self {
        let mut settings = Settings::seeded(seed);
        // Small enough that characters are cut off, and that steps hang and starve.
        (settings.step_budget, settings.patience_ms) =
            (NonZeroU32::new(40).unwrap(), NonZeroU32::new(300).unwrap());
        let usual = Take::blank(edition).setup(&Options::default()).unwrap();
        let mut setup = Setup { settings, record: true, ..usual };
        if let Some(scene) = pick(&Vec::from_iter(edition.program.scenes.values()), seed as usize) {
            setup.cast = enabl::Cast::Scene(scene.name.clone());
        }
        let mut host = Meddler(seed);
        let world = World::start(Arc::clone(&edition.program), &setup, &mut host).unwrap();
        Self { world, host, facts: Vec::new(), acts: Vec::new(), events: Vec::new() }
    }

    fn make(&mut self, (what, which): Move) -> Option<()> {
        let (world, host) = (&mut self.world, &mut self.host);
        let (program, number) = (Arc::clone(world.program()), Value::from(which as i32 % 4));
        let who = pick(&Vec::from_iter(world.characters()), which)?;
        let outcome = if which % 3 == 0 { Outcome::Failed } else { Outcome::Succeeded };
        let act =
            pick(&Vec::from_iter(program.acts.values()), which).map(|it| &program.texts[it.name]);
        let item = world.fact_type("Item");
        let x = || world_field(&program, "x");
        match what {
            0 => {
                let fields = [number.clone(), number, "a\n\"é".into(), true.into(), Value::Null];
                self.facts.push(world.add_fact(who, item.ok()?, &fields).unwrap());
            }
            1 => _ = world.set(pick(&self.facts, which)?, x()?, number),
            2 => _ = world.remove_fact(pick(&self.facts, which)?),
            3 => world.assert_fact(who, item.ok()?, &[(x()?, number)], host).unwrap(),
            4 => _ = world.start_goal(who, "g1", &[number]),
            5 if which % 4 == 0 => _ = world.claim_act(act?).unwrap(),
            5 => world.force_outcome(who, act?, outcome).unwrap(),
            6 => _ = world.end_act(pick(&self.acts, which)?, outcome),
            7 => _ = world.pass_to_stand_in(pick(&self.acts, which)?, host),
            8 => world.force_choice(who, pick(&named_behaviors(world, Some(who)), which)?).unwrap(),
            9 if which % 8 == 0 => world.remove(who, host).unwrap(),
            9 if which % 8 == 1 => {
                _ = world.spawn(&format!("new {}", which % 16), "Ann", &[], host)
            }
            9..=13 => {
                let offer = pick(&world.cues(), which)?;
                world.give_cue(&offer.name, &offer.arguments, host).unwrap();
            }
            14..=16 => (0..which % 5).for_each(|_| _ = world.step(host)),
            17 if !program.scenes.is_empty() => (0..which % 40).for_each(|_| world.tick(host)),
            _ => world.tick(host),
        }
        Some(())
    }

    fn play(mut self, moves: &[Move]) -> Recorded {
        for &it in moves {
            self.make(it);
            for event in self.world.drain_events() {
                if let EventKind::ActStarted(call) = &event.kind {
                    self.acts.push(call.handle);
                }
                self.events.push(event);
            }
        }
        let text = self.world.stop_recording();
        Recorded { text, events: self.events, world: self.world }
    }
}

fn world_field(program: &enabl::Program, name: &str) -> Option<enabl::FieldId> {
    let class = program.analysis().class("Item")?;
    let index = program.classes[class].fields.iter().position(|it| it.name == name)?;
    Some(enabl::FieldId::new(class, index as u16))
}

fn named_behaviors(world: &World, who: Option<CharacterId>) -> Vec<BehaviorId> {
    let own = world.program().behaviors.iter().filter(|(_, it)| {
        // A space in its name marks one that the compiler has made.
        it.name.split_once('(').is_some_and(|(name, _)| !name.contains(' '))
            && it.frame_owner.is_none()
            && it.purpose != enabl::program::Purpose::Hoped
            && who.is_none_or(|who| world.entity(who) == Some(it.entity))
    });
    own.map(|(id, _)| id).collect()
}

struct Recorded {
    text: String,
    events: Vec<Event>,
    world: World,
}

/// Without what only an observer is told.
fn plain(mut events: Vec<Event>) -> Vec<Event> {
    events.retain(|event| match &event.kind {
        EventKind::Reason(_) | EventKind::Chose(_) | EventKind::StepEnded(..) => false,
        EventKind::Alert(it) => {
            it.kind != AlertKind::Interrupted && !it.message.contains("is left waiting")
        }
        _ => true,
    });
    events
}

/// A recording that is too short for a keyframe, with one before a tick.
fn with_keyframe(take: &Arc<Take>, tick: u64) -> Option<Arc<Take>> {
    let (mut replay, last) = (Replay::start(take, &recording()).unwrap(), tick.checked_sub(1)?);
    replay.run_to(Moment::before(tick));
    let (before, world) = (replay.drain_recording(), replay.world());
    let chain = before.lines().filter(|it| it.starts_with("at ")).fold(0, chain_line);
    let (checksum, save) = (world.checksum(), BASE64_STANDARD.encode(world.save()));
    let keyframe = format!("at {last} state \"{checksum:x}\" after \"{chain:x}\" \"{save}\"\n");
    let after = take.source().text.strip_prefix(&before).unwrap();
    Some(Take::parse(take.edition(), &[&before, &keyframe, after].concat()).unwrap())
}

impl Recorded {
    fn replays_to(&self, mut replay: Replay, earlier: Vec<Event>) -> Result<Replay, TestCaseError> {
        let events = [earlier, finish(&mut replay)].concat();
        prop_assert_eq!((replay.divergence(), replay.faults()), (None, &[][..]));
        agree(&plain(events), &self.events)?;
        prop_assert_eq!(replay.world().checksum(), self.world.checksum());
        Ok(replay)
    }

    fn replays_exactly(&self, take: &Arc<Take>) -> Checked {
        let mut replay = self.replays_to(Replay::start(take, &recording()).unwrap(), Vec::new())?;
        agree(&Vec::from_iter(replay.stop_recording().lines()), &Vec::from_iter(self.text.lines()))
    }

    fn is_unchanged_by_observing(&self, take: &Arc<Take>) -> Checked {
        let mut replay =
            Replay::start(take, &Options { explain: true, ..Options::default() }).unwrap();
        let (all, mut events) = (named_behaviors(replay.world(), None), Vec::new());
        replay.world_mut().watch(&all).unwrap();
        replay.world_mut().trace(true);
        while replay.world().now() < self.world.now() && replay.world().ending().is_none() {
            replay.tick();
            events.extend_from_slice(replay.events());
            let world = replay.world_mut();
            for who in Vec::from_iter(world.characters()) {
                prop_assert!(world.tree(who).unwrap().len() > world.waits(who).unwrap().len());
            }
            world.cues();
        }
        self.replays_to(replay, events).map(drop)
    }

    fn answers_every_question(&self, take: &Arc<Take>, which: usize) -> Checked {
        let Some(who) = pick(&Vec::from_iter(self.world.characters()), which) else {
            return Ok(());
        };
        let Some(behavior) = pick(&named_behaviors(&self.world, Some(who)), which) else {
            return Ok(());
        };
        let name = enabl_lab::acting::quoted(&self.world.program().behaviors[behavior].name);
        for question in [
            Question::Did(name.clone()),
            Question::Not(name.clone()),
            Question::Stopped(name),
            Question::Waiting(None),
        ] {
            let answer =
                enabl_lab::why(take, &Options::default(), None, self.world.name(who), &question)
                    .unwrap();
            prop_assert!(
                answer
                    .sentences
                    .first()
                    .is_some_and(|it| !it.text.starts_with("This is not quite")),
                "{}",
                answer
            );
        }
        Ok(())
    }

    fn is_unchanged_by_rewinding(&self, take: &Arc<Take>, which: usize) -> Checked {
        let Some(tick) = (which as u64).checked_rem(self.world.now()) else { return Ok(()) };
        let mut timeline = Timeline::new(take, &Options::default()).unwrap();
        timeline.seek(self.world.moment());
        let moment = Moment { tick, cycle: which as u32 % 3 };
        let mut straight = Replay::start(take, &Options::default()).unwrap();
        straight.run_to(moment);
        self.replays_to(timeline.seek(moment), straight.events().to_vec())?;
        if let Some(keyed) = with_keyframe(take, tick) {
            prop_assert_eq!(Vec::from_iter(keyed.keyframes()), [Moment::before(tick)]);
            let found = Timeline::new(&keyed, &Options::default()).unwrap().seek(moment);
            self.replays_to(found, straight.events().to_vec())?;
        }

        let mut branch = timeline.branch(moment);
        (0..5).for_each(|_| branch.tick());
        let (checksum, text) = (branch.world().checksum(), branch.stop_recording());
        let mut again =
            Replay::start(&Take::parse(take.edition(), &text).unwrap(), &Options::default())
                .unwrap();
        finish(&mut again);
        prop_assert_eq!((again.divergence(), again.world().checksum()), (None, checksum));
        Ok(())
    }

    fn is_unchanged_by_saving(&self, take: &Arc<Take>) -> Checked {
        let systems = take.setup(&Options::default()).unwrap().systems;
        let (mut replay, mut events) =
            (Replay::start(take, &Options::default()).unwrap(), Vec::new());
        while replay.world().now() < self.world.now() && replay.world().ending().is_none() {
            let (program, save) = (Arc::clone(replay.world().program()), replay.world().save());
            events.extend(replay.world_mut().drain_events());
            let mut loaded = World::load(program, &save).unwrap();
            systems.iter().for_each(|it| loaded.add_system(it.fork()).unwrap());
            loaded.record();
            loaded.drain_recording();
            *replay.world_mut() = loaded;
            replay.tick();
            events.extend_from_slice(replay.events());
        }
        self.replays_to(replay, events).map(drop)
    }

    /// When an act starts, none that it or its goals conflict with is still running.
    fn ends_acts_once_and_in_order(&self, take: &Arc<Take>) -> Checked {
        let mut replay =
            Replay::start(take, &Options { explain: true, ..Options::default() }).unwrap();
        let (mut running, mut names) = (HashMap::<ActHandle, Vec<String>>::new(), Vec::new());
        for event in finish(&mut replay) {
            let (world, program) = (replay.world(), replay.world().program());
            match event.kind {
                EventKind::Reason(Reason::Act(deed)) => {
                    let own = deed.goals.iter().take_while(|it| it.who == world.name(event.who));
                    let goals =
                        own.map(|it| StableName::parse(&it.behavior.name).goal().to_owned());
                    names = goals.chain([deed.act.name.clone()]).collect();
                }
                EventKind::ActStarted(call) => {
                    let conflicts = &program.entities[world.entity(event.who).unwrap()].conflicts;
                    let clash = |a: &String, b: &String| {
                        a != b && conflicts.iter().any(|it| it.contains(a) && it.contains(b))
                    };
                    let others = running.iter().filter(|(handle, _)| handle.who() == event.who);
                    let rival =
                        others.flat_map(|(_, it)| it).find(|b| names.iter().any(|a| clash(a, b)));
                    prop_assert_eq!(rival, None, "{:?} at tick {}", names, event.tick);
                    prop_assert!(running.insert(call.handle, std::mem::take(&mut names)).is_none());
                }
                EventKind::ActEnded(call, _) | EventKind::ActAborted(call) => {
                    prop_assert!(running.remove(&call.handle).is_some());
                }
                _ => {}
            }
        }
        prop_assert_eq!(running.len(), self.world.running_acts().count());
        Ok(())
    }
}

fn check(edition: &Arc<Edition>, moves: &[Move]) -> Checked {
    let recorded = Game::new(edition, moves.len() as u64).play(moves);
    let (take, which) = (Take::parse(edition, &recorded.text).unwrap(), moves[0].1);
    recorded.replays_exactly(&take)?;
    recorded.is_unchanged_by_saving(&take)?;
    recorded.is_unchanged_by_rewinding(&take, which)?;
    recorded.is_unchanged_by_observing(&take)?;
    recorded.answers_every_question(&take, which)?;
    recorded.ends_acts_once_and_in_order(&take)
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn a_generated_programs_run_survives_replay_saving_rewinding_and_observing(source in programs::any(), moves in moves()) {
        check(&Edition::compile(&source.0).unwrap(), &moves)?;
    }

}

proptest! {
    #![proptest_config(config(2))]

    #[test]
    fn every_examples_run_survives_replay_saving_rewinding_and_observing(moves in moves()) {
        let entries = std::fs::read_dir(examples()).unwrap().map(Result::unwrap);
        for folder in entries.filter(|it| it.path().is_dir()) {
            check(&example(folder.file_name().to_str().unwrap()).1, &moves)?;
        }
    }
}

#[test]
fn a_recording_from_the_middle_of_a_run_replays_from_its_save() {
    let (_, edition) = example("lost-interpreter-plain");
    let mut world = World::new(Arc::clone(&edition.program), 3);
    world.give_cue("greet", &["Farid".into()], &mut NoHost).unwrap();
    (0..3).for_each(|_| _ = world.step(&mut NoHost));
    world.drain_events();
    world.record();
    let game =
        Game { world, host: Meddler(0), facts: Vec::new(), acts: Vec::new(), events: Vec::new() };
    let recorded = game.play(&[(14, 2), (10, 3), (17, 39), (10, 1), (17, 39)]);
    recorded.replays_exactly(&Take::parse(&edition, &recorded.text).unwrap()).unwrap();
}
