//! `enabl run --profile`

use serde_json::{Value as Json, json};

use crate::sandbox::Sandbox;

const SEARCH: &str = r#"wme Key { int size; }
sequential behavior unlock(int lock) {
    precondition { (Key size > lock) }
    mental_act { System.out.println("open"); }
}
behaving_entity Porter {
    initial_tree { sequential {
        mental_act { for (int i = 0; i < 5; i++) add(new Key(i)); }
        subgoal unlock(2);
        with (ignore_failure) subgoal unlock(9);
    } }
}
behaving_entity Maid { initial_tree { with (ignore_failure) subgoal unlock(0); } }
scene hall { cast Tom = Porter(); cast Ida = Maid(); }
"#;

fn counts(list: &Json, name: &str) -> Vec<Json> {
    let entries = list.as_array().unwrap().iter().filter(|it| it["name"] == name);
    entries.map(|it| json!([it["file"], it["line"], it["runs"], it["wmes"]])).collect()
}

#[test]
fn costs_are_summed_by_place_over_all_characters() {
    let sandbox = Sandbox::with(SEARCH);
    let mut events = sandbox.enabl("run main.abl --json --profile").exits(0).json();
    let profile = events.remove(events.len() - 2);
    assert_eq!(events, sandbox.enabl("run main.abl --json").exits(0).json());

    assert_eq!(profile["event"], "profile");
    let (behaviors, conditions) = (&profile["behaviors"], &profile["conditions"]);
    // Four keys are tried on the first lock, five on the second, and Ida has none.
    assert_eq!(counts(conditions, "unlock: precondition"), [json!(["main.abl", 3, 3, 9])]);
    assert_eq!(counts(behaviors, "unlock"), [json!(["main.abl", 2, 1, 9])]);
    assert_eq!(counts(behaviors, "the tree of Maid"), [json!(["main.abl", 13, 1, 0])]);
    let times = Vec::from_iter(behaviors.as_array().unwrap().iter().map(|it| it["ms"].as_f64()));
    assert!(times.is_sorted_by(|a, b| a >= b), "{times:?}");
}

#[test]
fn the_tables_keep_out_of_the_programs_output() {
    let ran = Sandbox::with(SEARCH).enabl("run main.abl --profile").exits(0);
    assert_eq!(ran.stdout, "open\n");
    ran.says("Steps and conditions took").says("unlock: precondition  main.abl:3");
}
