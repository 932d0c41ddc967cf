//! The example plays as its files say.

use std::sync::Arc;

use enabl::{EventKind, NoHost, Program, Project, Settings, Setup, Status, World};

use crate::support::{Pace, lines, repository, tick};

fn program() -> Arc<Program> {
    let project = Project::load(&[repository().join("examples/lost-interpreter-plain")]).unwrap();
    enabl::compile_sources(&project.sources).unwrap()
}

struct Game {
    world: World,
    pace: Pace,
    /// Every event but the narration.
    log: Vec<String>,
}

impl Game {
    fn new(program: &Arc<Program>, seed: u64, pace: Pace) -> Self {
        let setup = Setup { settings: Settings::seeded(seed), ..Setup::default() };
        let world = World::start(Arc::clone(program), &setup, &mut NoHost).unwrap();
        let mut game = Self { world, pace, log: Vec::new() };
        game.wait(1);
        game
    }

    fn cue(&mut self, name: &str, who: &[&str], ticks: u32) -> &mut Self {
        let arguments: Vec<_> = who.iter().map(|&who| who.into()).collect();
        self.world.give_cue(name, &arguments, &mut NoHost).unwrap();
        self.wait(ticks)
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            let mut events = tick(&mut self.world, self.pace, &mut NoHost);
            assert!(
                !events
                    .iter()
                    .any(|it| matches!(it.kind, EventKind::Error(_) | EventKind::Alert(_))),
                "{events:?}"
            );
            events.retain(|event| !matches!(event.kind, EventKind::Narration(_)));
            self.log.extend(lines(&self.world, &events));
        }
        self
    }

    fn ending(&self) -> Option<&str> {
        match self.world.status() {
            Status::Ended(ending) => Some(&self.world.program().endings[ending].name),
            _ => None,
        }
    }

    /// The acts with this outcome, as `Who act`.
    fn acts(&self, outcome: &str) -> Vec<String> {
        let act = |line: &String| {
            let [_, who, what, act, ..] = line.split([' ', '(']).collect::<Vec<_>>()[..] else {
                return None;
            };
            (what == outcome).then(|| format!("{who} {}", act.to_lowercase()))
        };
        self.log.iter().filter_map(act).collect()
    }
}

#[test]
fn a_cooperative_civilian_takes_the_photo_examines_it_hands_it_back_and_points() {
    let mut game = Game::new(&program(), 0, Pace::Reloading);
    game.cue("greet", &["Farid"], 50).cue("show", &["Farid"], 300);
    assert_eq!(
        game.acts("succeeded"),
        [
            "Farid say",
            "Player holdout",
            "Farid take",
            "Farid examine",
            "Farid holdout",
            "Player take",
            "Farid say",
            "Farid point"
        ]
    );
    assert_eq!(game.ending(), Some("success"));
}

#[test]
fn an_uncooperative_civilian_ignores_every_plea() {
    let mut game = Game::new(&program(), 0, Pace::Ticks);
    game.cue("greet", &["Omar"], 50).cue("plead", &["Omar"], 50).cue("show", &["Omar"], 300);
    assert_eq!(
        game.acts("starts"),
        ["Omar gesture", "Omar gesture", "Player holdout", "Omar gesture"]
    );
    assert_eq!(game.world.status(), Status::Waiting);
}

#[test]
fn rudeness_and_each_broken_norm_make_the_civilians_leave() {
    let program = program();
    let offences: [(_, &[_]); 5] = [
        ("insult", &[]),
        ("shout", &[]),
        ("raiseWeapon", &[]),
        ("plead", &["Farid"]),
        ("show", &["Omar"]),
    ];
    for (cue, who) in offences {
        let mut game = Game::new(&program, 0, Pace::Ticks);
        game.cue(cue, who, 100);
        let mut acts = game.acts("succeeded");
        acts.sort_by_key(|act| act.starts_with("Omar"));
        assert_eq!(acts, ["Farid say", "Farid leave", "Omar leave"], "{cue}");
        assert_eq!(game.ending(), Some("failure"));
    }
}

#[test]
fn the_handover_survives_an_interruption_at_any_moment() {
    let program = program();
    let mut undisturbed = Game::new(&program, 0, Pace::Ticks);
    undisturbed.cue("greet", &["Farid"], 50).cue("show", &["Farid"], 300);
    for delay in 1..undisturbed.world.now() as u32 - 52 {
        let mut game = Game::new(&program, delay.into(), Pace::Ticks);
        game.cue("greet", &["Farid"], 50).cue("show", &["Farid"], delay).cue(
            "makeWay",
            &["Farid"],
            400,
        );
        let mut completed = game.acts("succeeded");
        completed.retain(|act| act != "Farid gesture");
        assert_eq!(completed, undisturbed.acts("succeeded"), "after {delay} ticks");
        assert_eq!(game.ending(), Some("success"));
    }
}

#[test]
fn a_player_who_picks_at_random_meets_no_error_and_never_gets_stuck() {
    let program = program();
    let mut endings = Vec::new();
    for seed in 0..200u64 {
        let (mut game, mut dice) = (Game::new(&program, seed, Pace::Ticks), seed);
        while game.ending().is_none() {
            dice = dice
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407);
            // The polite cues come first, and get most of the picks.
            let offers = game.world.cues();
            let reach =
                if (dice >> 20) % 8 == 0 { offers.len() } else { 1 + (dice >> 30) as usize % 4 };
            match offers
                .get((dice >> 40) as usize % reach.max(1))
                .filter(|it| it.name != "insult" || reach > 4)
            {
                Some(offer) => {
                    game.world.give_cue(&offer.name, &offer.arguments, &mut NoHost).unwrap()
                }
                None => assert!(
                    !offers.is_empty() || game.world.status() == Status::Running,
                    "{:?}",
                    game.log
                ),
            }
            game.wait(1 + (dice >> 50) as u32 % 120);
            assert!(game.world.now() < 50_000, "{:?}", game.log);
        }
        endings.extend(game.ending().map(str::to_owned));
    }
    assert!(
        ["success", "failure"].iter().all(|wanted| endings.iter().any(|ending| ending == wanted))
    );
}
