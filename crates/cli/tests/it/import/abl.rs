//! ABL with its Java.

use serde_json::json;

use super::{findings, import, passes, sandbox};
use crate::sandbox::Sandbox;

#[test]
fn a_program_runs_unchanged_on_its_java() {
    let sandbox = sandbox("kennel");
    let report = import(&sandbox, "in");
    assert_eq!(sandbox.read("out/Keeper.abl"), sandbox.read("in/Keeper.abl"));
    let counts = json!({
        "acts": 2, "classes": 3, "enums": 1, "host_classes": 1, "host_functions": 3, "sensors": 2, "wmes": 4
    });
    assert_eq!(report["counts"], counts);
    passes(
        &sandbox,
        r#"ticks 20
        at 3 Keeper add DogWME(ID: 1, place: Point(x: 30, y: 0))
        at 5 Keeper add DogWME(id: 2)
        at 0 Keeper ask Game.closingHour(_) = 21
        expect Keeper print "fed 7 with 3" then Keeper act feed(2, 6) then Keeper act ring
        expect Keeper print "> open until 21, 1"
        expect never Keeper act feed(1, _)"#,
    );
}

#[test]
fn all_that_is_not_carried_over_or_differs_is_reported_by_its_line() {
    let expected = [
        "Keeper.abl:13 dangling",
        "Keeper.abl:13 stand-in",
        "Keeper.abl:17 atomic",
        "Keeper.abl:20 negation",
        "Keeper.abl:39 spawn-priority",
        "Helpers.java:10 unused",
        "Helpers.java:34 unused",
        "Helpers.java:35 left-out",
        "Helpers.java:38 stand-in",
        "Helpers.java:39 stand-in",
        "Helpers.java:48 stand-in",
        "Helpers.java:52 stand-in",
        "Wmes.java:16 left-out",
        "Wmes.java:24 stand-in",
        "Wmes.java:30 left-out",
    ];
    assert_eq!(findings(&import(&sandbox("kennel"), "in")), expected);
}

#[test]
fn without_its_java_a_program_checks_only_on_trust() {
    let sandbox = sandbox("kennel");
    sandbox.enabl("check in/Keeper.abl --assume-host").exits(0).says("0 errors, 1 warning");
    sandbox.enabl("check in/Keeper.abl").exits(1).says("`enabl import`").says("`--assume-host`");
    sandbox.enabl("import in/Keeper.abl --out out").exits(1).says("there is no type `Ledger`");
}

#[test]
fn java_alone_gives_its_declarations() {
    let sandbox = sandbox("kennel");
    import(&sandbox, "in/src/Wmes.java");
    assert!(sandbox.read("out/java/facts.abl").contains("wme PuppyWME extends DogWME {"));
}

const PIECES: [(&str, &str); 3] = [
    ("z-head.abl", "import java.lang.*;\nconstants Limits;\nbehaving_entity Owl\n{\n"),
    (
        "m-shared.abl",
        "int hoots = MOST;\nsequential behavior hoot() { mental_act { System.out.println(hoots); } }",
    ),
    ("a-tail.abl", "host class Limits { int MOST = 2; }\ninitial_tree { subgoal hoot(); }\n}"),
];

#[test]
fn the_pieces_of_an_entity_are_joined_in_any_order() {
    let sandbox = Sandbox::new();
    PIECES.iter().for_each(|(name, text)| _ = sandbox.write(name, text));
    sandbox.enabl("run z-head.abl m-shared.abl a-tail.abl").prints("2\n");
    sandbox.enabl("run a-tail.abl m-shared.abl z-head.abl").prints("2\n");
    sandbox
        .enabl("check z-head.abl m-shared.abl")
        .exits(1)
        .says("expected `}` to close the entity");

    import(&sandbox, "z-head.abl m-shared.abl a-tail.abl");
    assert_eq!(sandbox.read("out/1-z-head.abl"), PIECES[0].1);
    sandbox.enabl("run out").prints("2\n");
}

#[test]
fn pieces_that_are_also_there_whole_are_passed_over() {
    let sandbox = Sandbox::new();
    PIECES.iter().for_each(|(name, text)| _ = sandbox.write(&format!("in/{name}"), text));
    sandbox.write("in/Owl.abl", PIECES.map(|it| it.1).concat());
    let expected = ["a-tail.abl:1 left-out", "m-shared.abl:1 left-out", "z-head.abl:1 left-out"];
    assert_eq!(findings(&import(&sandbox, "in")), expected);
}

#[test]
fn broken_java_is_reported_and_the_rest_is_read() {
    let sandbox = sandbox("kennel");
    sandbox.write(
        "in/src/Bad.java",
        format!("class Bad {{ int x = {}; }}\nclass {{", "(".repeat(5000)),
    );
    assert!(findings(&import(&sandbox, "in")).contains(&"Bad.java:1 java-syntax".to_owned()));
}
