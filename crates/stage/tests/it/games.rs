//! A game's own bodies, floor and models, and programs that change under a running stage.

use std::time::Duration;

use enabl_runtime::{CharacterId, FieldId, Outcome};
use enabl_stage::{
    Action, Effector, Figure, Percept, Perception, Request, ShortTermMemory, Stage,
    floor::{Floor, Plan, Point, Polygon, Wall},
};

use crate::support::{Run, compile, house};

#[test]
fn senses_work_over_a_games_positions_and_plan() {
    let wall = Wall { from: Point::new(5.0, 0.0), to: Point::new(5.0, 4.0) };
    let outline = Polygon::rectangle(Point::ZERO, Point::new(10.0, 10.0));
    let stage = Stage::default().with_plan(Plan { outline, walls: vec![wall], ..Plan::default() });
    let mut run = Run::on(stage, "use std.stage; behaving_entity Ann { } behaving_entity Bob { }");
    let pose = run.world.fact_type("Pose").unwrap();
    let [_, bob] = [("Ann", 2), ("Bob", 8)].map(|(name, x)| {
        let who = run.world.character(name).unwrap();
        run.world.add_fact(who, pose, &[x.into(), 2.into(), 0.into()]).unwrap()
    });
    assert!(run.to(0).facts("Ann", "Seen").is_empty());
    run.world.set(bob, FieldId::new(pose, 1), 9).unwrap();
    assert_eq!(run.to(1).facts("Ann", "Seen"), ["Seen(Bob, 10, false, false)"]);
}

#[test]
fn a_game_takes_over_one_act_and_the_stage_keeps_the_rest() {
    let steps = r#"act pickUp(cup, "daintily"); act gesture("toast");"#;
    let mut run = Run::new(&house(
        &[("Ann", "at (4, 2)", steps), ("Bob", "at (2, 2)", "")],
        "prop cup at (9, 9);",
    ));
    let hosted = run.world.fact_type("Hosted").unwrap();
    run.world.add_fact(CharacterId::WORLD, hosted, &["pickUp".into()]).unwrap();
    let ann = run.to(50).world.character("Ann").unwrap();
    let request = run.stage().requests(ann).next().unwrap();
    assert_eq!(
        (&*request.deed.manner, request.effector, request.share),
        ("daintily", Effector::Arms, 1.0)
    );
    assert_eq!(run.facts("Bob", "SeenAct").len(), 1);

    run.world.end_act(request.handle, Outcome::Succeeded).unwrap();
    assert_eq!(run.to(70).facts("Ann", "Holding"), [r#"Holding("cup", null)"#]);
    assert_eq!((run.when("Ann gestures: toast."), run.world.running_acts().count()), (51, 0));
}

/// Sees only eastward, remembers for ever, and will not speak.
struct Hermit;

impl Perception for Hermit {
    fn sight<'a>(&'a self, me: &'a Figure<'_>, _: &'a Floor) -> Box<dyn Fn(Point) -> bool + 'a> {
        Box::new(|at| at.x > me.at.x)
    }

    fn hears(&self, _: &Figure<'_>, _: Point, _: f32, _: &Floor) -> bool {
        false
    }
}

impl ShortTermMemory for Hermit {
    fn span(&self, _: &Percept, _: usize) -> Duration {
        Duration::MAX
    }
}

impl Action for Hermit {
    fn resolve(&self, requests: &mut [Request<'_>]) {
        for request in requests.iter_mut().filter(|it| it.effector == Effector::Voice) {
            request.refusal = Some("he has taken a vow".to_owned());
        }
    }
}

#[test]
fn models_written_in_rust_are_picked_by_name() {
    let stage = Stage::default()
        .with_perception("hermit", Hermit)
        .with_memory("hermit", Hermit)
        .with_action("hermit", Hermit);
    let place = r#"at (4, 2) facing (0, 2) { Stage.setPerception("hermit"); Stage.setMemory("hermit"); Stage.setAction("hermit"); }"#;
    let mut run = Run::on(
        stage,
        &house(
            &[
                ("Ann", place, r#"act say("Hm");"#),
                ("Bob", "at (5, 4)", "act walkTo(new Spot(1, 4));"),
            ],
            "",
        ),
    );
    assert_eq!(run.to(200).when("Ann cannot speak: he has taken a vow."), 1);
    assert_eq!(run.facts("Ann", "Seen"), ["Seen(Bob, 3, false, true)"]);
    assert_eq!(run.world.status(), enabl_runtime::Status::Finished);

    let mut loaded =
        enabl_runtime::World::load(run.world.program().clone(), &run.world.save()).unwrap();
    let refusal = loaded.add_system(Box::new(Stage::default())).unwrap_err().to_string();
    assert!(refusal.contains(r#"there is no perception model "hermit""#), "{refusal}");
}

#[test]
fn a_reload_changes_the_floor_under_a_walk() {
    let text = house(
        &[("Ann", "at (2, 2)", r#"act walkTo(new Spot(8, 2)); mental_act { log("done"); }"#)],
        "",
    );
    let mut run = Run::new(&text);
    let edited = text
        .replace("point cell", "obstacle (3, 1) (5, 4); point cell")
        .replace("cast Ann", "prop cup at (9, 2); cast Ann");
    run.to(12).world.reload(compile(&edited)).unwrap();
    assert!(run.stage().floor().is_free(run.figure("Ann").at, 0.29));
    run.to(120).when("done");
    assert_eq!(run.facts("Ann", "SeenProp").len(), 1);
}

#[test]
fn a_save_of_version_1_plays_on() {
    let program = compile(include_str!("../fixtures/errand.abl"));
    let mut world =
        enabl_runtime::World::load(program, include_bytes!("../fixtures/stage-1.save")).unwrap();
    world.add_system(Box::new(Stage::default())).unwrap();
    let mut run = Run { world, log: Vec::new() };
    assert_eq!(run.facts("Ann", "Holding"), [r#"Holding("cup", null)"#]);
    assert_eq!((run.stage().influences().len(), run.figure("Ann").route.is_empty()), (1, false));
    run.to(200).when("Bob takes the cup from Ann.");
}
