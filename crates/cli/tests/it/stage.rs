//! `--screenplay` and `--picture`.

use crate::sandbox::Sandbox;

const PORCH: &str = r#"
behaving_entity Caller {
    register act knock(int times);
    initial_tree {
        sequential {
            mental_act { System.out.println("not for the screenplay"); }
            act walkTo(step, "quickly");
            act knock(3);
            with (success_test { (System.currentTimeMillis() > 2000) }) act say("Is anybody at home?");
        }
    }
}
scene porch { floor { outline (0, 0) (6, 4); point step (4, 1); } cast Ann = Caller() at (1, 1); }
"#;

#[test]
fn a_screenplay_tells_who_says_and_does_what() {
    let ran = Sandbox::with(PORCH).enabl("run main.abl --screenplay").exits(0);
    ran.prints(
        " 0:00.0  Ann walks to the step, quickly.\n 0:01.6  Ann: knock(3)\n \
         0:01.7  Ann: \"Is anybody at home?\"\n 0:02.1  (Ann breaks off.)\n",
    );
}

#[test]
fn a_picture_shows_the_whole_walk() {
    let sandbox = Sandbox::with(PORCH);
    sandbox.enabl("run main.abl --picture porch.svg").exits(0);
    let svg = sandbox.read("porch.svg");
    // A metre is 166.7 pixels, and the walk ends within 0.15 m of x = 4.
    let end = svg.split_once(r#"points="202.7,202.7 "#).and_then(|it| it.1.split_once(",202.7\""));
    let x: f32 = end.unwrap().0.parse().unwrap();
    assert!((677.6..=702.7).contains(&x), "{x}");
}

#[test]
fn a_picture_needs_a_stage_and_a_name_of_its_own() {
    let sandbox = Sandbox::with("behaving_entity Ann { }");
    sandbox.enabl("run main.abl --picture a.svg").exits(2).says("give the scene a `floor`");
    sandbox.enabl("run main.abl --picture main.abl").exits(2).says("a picture's name ends in .svg");
    assert!(!sandbox.path("a.svg").exists());
    sandbox.write("main.abl", PORCH).write("logo.svg", "<svg/>");
    sandbox.enabl("run main.abl --picture logo.svg").exits(2).says("not a picture of a stage");
    assert_eq!(sandbox.read("logo.svg"), "<svg/>");
}

#[test]
fn a_turn_lasts_while_the_player_walks() {
    let scene = PORCH.replace("cast Ann", "cue wave() { } player Ann").replace("quickly", "slowly");
    Sandbox::with(scene).answering("play main.abl", "q\n").exits(0).shows("Ann: knock(3)");
}

#[test]
fn why_tells_of_a_percept_as_the_simulations_work() {
    let watcher = "behaving_entity Cat { initial_tree { sequential {
        with (success_test { (Heard) }) wait; act gesture(\"hiss\"); } } }";
    let scene = PORCH.replace("cast Ann", "cast Tib = Cat() at (5, 3); cast Ann") + watcher;
    let ran = Sandbox::with(scene).enabl("why main.abl Tib did gesture").exits(0);
    ran.shows("the simulation added Heard(who: Ann");
}
