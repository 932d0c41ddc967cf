//! Programs of several modules: what each character has of them, and how they are amended.

use std::sync::Arc;

use enabl::{EventKind, NoHost, Program, World, compiler::Source};

use crate::support::{Pace, tick};

const BELL: &str = r#"
    module acme.bell level body;
    needs act pull(String);
    public enum Peal { Single, Full }
    setter wme Request { Peal peal; }
    getter wme Rung { Peal peal; }
    wme Rope { }
    tweak int strokes = 1;
    tweak static String tower = "St Mary";
    static int total;
    int mine;

    setter void ask(Peal peal) { add(new Request(peal)); }
    getter int count() { return mine; }
    getter static int countAll() { return total; }

    manager {
        with (persistent) {
            wait until { request = (Request) };
            mental_act { remove(request); add(new Rope()); }
            repeat strokes times subgoal swing(request.peal);
            mental_act { deleteAllWMEClass("Rope"); mine++; total++; add(new Rung(request.peal)); }
        }
    }

    open sequential behavior swing(Peal peal) as once { precondition { (peal == Single) } act pull(tower); }
    open sequential behavior swing(Peal peal) as round { precondition { (peal == Full) } act pull("all"); }
"#;

fn compile(files: &[&str]) -> Arc<Program> {
    let act = "register act pull(String what) { duration 0 ticks; on_start { System.out.println(what); } }";
    let source = |text: &&str| Source { path: "test.abl".to_owned(), text: (*text).to_owned() };
    enabl::compile_sources(&Vec::from_iter(files.iter().chain([&act, &BELL]).map(source))).unwrap()
}

fn printed(mut world: World) -> Vec<String> {
    let events = (0..3).flat_map(|_| tick(&mut world, Pace::Reloading, &mut NoHost));
    let text = |kind| match kind {
        EventKind::Print(text) => Some(text.trim_end().to_owned()),
        EventKind::Error(error) => Some(error.message),
        _ => None,
    };
    events.filter_map(|it| text(it.kind)).collect()
}

fn run(files: &[&str]) -> Vec<String> {
    printed(World::new(compile(files), 0))
}

const RING_BOTH: &str = "behaving_entity Ann {
    initial_tree { mental_act { bell.ask(Single); bell.ask(Full); } }
}";

#[test]
fn each_character_has_its_own_variables_and_the_world_the_static_ones() {
    let main = r#"use acme.bell;
        sequential behavior report() {
            wait 1 tick;
            mental_act { System.out.println(self + " " + bell.count() + " of " + bell.countAll()); }
        }
        behaving_entity Ann { initial_tree { subgoal report(); mental_act { bell.ask(Full); bell.ask(Full); } } }
        behaving_entity Bob { initial_tree { subgoal report(); mental_act { add(new Request(Full)); } } }"#;
    assert_eq!(run(&[main]), ["all", "all", "all", "Ann 2 of 3", "Bob 1 of 3"]);
}

#[test]
fn a_use_inside_an_entity_starts_the_manager_only_there() {
    let main =
        "behaving_entity Ann { use acme.bell; initial_tree { mental_act { bell.ask(Full); } } }
        behaving_entity Bob { initial_tree { mental_act { add(new Request(Single)); } } }";
    assert_eq!(run(&[main]), ["all"]);
}

#[test]
fn the_project_may_reuse_a_modules_names() {
    let main = r#"use acme.bell;
        wme Rope { }
        wme Rung { int own; }
        int mine = 7;
        sequential behavior swing(Peal peal) { act pull("my swing"); }
        behaving_entity Ann {
            initial_tree {
                sequential {
                    mental_act { add(new Rope()); add(new Rung(1)); bell.ask(Single); }
                    wait until { (bell.Rung peal :: peal) (Rung own == 1) (Rope) };
                    act pull(peal + " " + mine + " " + lookupWME("Rope").size());
                }
            }
        }"#;
    assert_eq!(run(&[main]), ["St Mary", "Single 7 1"]);
}

#[test]
fn tweaks_are_set_by_the_modules_short_or_full_name() {
    let mut world = World::new(compile(&["use acme.bell;", RING_BOTH]), 0);
    world.set_tweak("Ann.bell.strokes", 2).unwrap();
    world.set_tweak("acme.bell.tower", "St Olave").unwrap();
    assert!(world.set_tweak("Ann.strokes", 2).is_err());
    assert_eq!(printed(world), ["St Olave", "St Olave", "all", "all"]);
}

#[test]
fn an_override_replaces_the_behavior_with_its_label_and_can_go_on_to_it() {
    let main = r#"use acme.bell;
        override sequential behavior bell.swing(Peal peal) as round {
            precondition { (peal == Full) }
            act pull("look to");
            subgoal super(peal);
        }"#;
    assert_eq!(run(&[main, RING_BOTH]), ["St Mary", "look to", "all"]);
}

#[test]
fn overrides_stack_from_the_entity_down_through_the_modules() {
    let muffle = r#"module muffle; use acme.bell; needs act pull(String);
        override sequential behavior bell.swing(Peal peal) { act pull("module"); subgoal super(peal); }"#;
    let main = r#"use muffle; use acme.bell;
        behaving_entity Ann {
            override sequential behavior bell.swing(Peal peal) { act pull("entity"); subgoal super(peal); }
            initial_tree { mental_act { bell.ask(Full); } }
        }
        override sequential behavior bell.swing(Peal peal) { act pull("top"); subgoal super(peal); }"#;
    assert_eq!(run(&[main, muffle]), ["entity", "top", "module", "all"]);
}

#[test]
fn an_extension_competes_with_the_modules_own_behaviors() {
    let main = r#"use acme.bell;
        extend sequential behavior bell.swing(Peal peal) {
            precondition { (peal == Single) }
            specificity 1;
            act pull("mine");
        }"#;
    assert_eq!(run(&[main, RING_BOTH]), ["mine", "all"]);
}

#[test]
fn wrap_ons_reach_a_modules_open_goals_and_its_acts() {
    let main = r#"use acme.bell;
        before bell.swing(Peal peal) when { (peal == Full) } { mental_act { System.out.println("ready"); } }
        instead of pull(String what) { act pull(what + "!"); }"#;
    assert_eq!(run(&[main, RING_BOTH]), ["St Mary!", "ready", "all!"]);
}

#[test]
fn a_wrap_on_may_start_the_open_goal_that_it_stands_in_for() {
    let main = "use acme.bell; instead of bell.swing(Peal peal) { subgoal bell.swing(Full); }";
    assert_eq!(run(&[main, RING_BOTH]), ["all", "all"]);
}

#[test]
fn a_modules_type_is_a_pattern_even_with_nothing_else_in_the_brackets() {
    let main = r#"use acme.bell; behaving_entity Ann { initial_tree { sequential {
        if { !(bell.Rung) } act pull("silence");
        mental_act { bell.ask(Full); }
        wait until { (acme.bell.Rung) };
        act pull("rung");
    } } }"#;
    assert_eq!(run(&[main]), ["silence", "all", "rung"]);
}

#[test]
fn an_event_knows_the_module_of_its_step() {
    let main = r#"use acme.bell;
        before pull { }
        behaving_entity Ann { initial_tree { sequential { act pull("mine"); mental_act { bell.ask(Full); } } } }"#;
    let program = compile(&[main]);
    let events = tick(&mut World::new(Arc::clone(&program), 0), Pace::Ticks, &mut NoHost);
    let of_acts = events
        .iter()
        .filter(|it| matches!(it.kind, EventKind::ActStarted(_) | EventKind::ActEnded(..)));
    let bell = program.module_named("bell");
    assert!(bell.is_some());
    assert_eq!(Vec::from_iter(of_acts.map(|it| it.module)), [None, None, bell, bell]);
}

#[test]
fn a_character_without_the_module_cannot_perform_its_steps() {
    let pair = r#"module pair; needs act pull(String);
        setter sequential behavior ask(Character other) { other: act pull("helped"); }"#;
    let main = "behaving_entity Ann { use pair; initial_tree { sequential { subgoal pair.ask(Bob); subgoal pair.ask(Cy); } } }
        behaving_entity Bob { use pair; }
        behaving_entity Cy { }";
    let refusal =
        "IllegalArgumentException: Cy cannot perform this step, as `Cy` does not use its module";
    assert_eq!(run(&[main, pair]), ["helped", refusal]);
}

#[test]
fn a_module_can_rename_its_parts_under_a_running_world() {
    let main = "use lamp; behaving_entity Ann { int count = 9; }";
    let lamp = |names: [&str; 4], renames: &str| {
        let [count, burn, flame, heat] = names;
        let module = format!(
            "module lamp; {renames} int {count}; wme {flame} {{ int {heat}; }}
            manager {{ subgoal {burn}(); }}
            sequential behavior {burn}() {{
                mental_act {{ add(new {flame}(++{count})); }}
                wait 2 ticks;
                wait until {{ ({flame} {heat} :: n) }};
                mental_act {{ System.out.println({count} + \" \" + n); }}
            }}"
        );
        compile(&[main, &module])
    };
    let mut world = World::new(lamp(["count", "burn", "Flame", "heat"], ""), 0);
    world.tick(&mut NoHost);
    let renames = "renamed count to lit; renamed burn to glow; renamed Flame to Fire; renamed Fire.heat to degrees;";
    let report = world.reload(lamp(["lit", "glow", "Fire", "degrees"], renames)).unwrap();
    assert_eq!(report.to_string(), "");
    assert_eq!(printed(world), ["1 1"]);
}
