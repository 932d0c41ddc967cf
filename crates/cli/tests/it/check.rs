//! `enabl check`, and calls that name no command.

use serde_json::{Value as Json, json};

use crate::sandbox::{Ran, Sandbox, printing, steps};

fn diagnostics(ran: Ran) -> Vec<Json> {
    assert_eq!(ran.stderr, "");
    let [report] = &ran.json()[..] else { panic!("not one line of JSON:\n{}", ran.stdout) };
    report["diagnostics"].as_array().unwrap().clone()
}

#[test]
fn a_sound_program_is_not_run() {
    let sandbox = Sandbox::with(printing("1"));
    let checked = sandbox.enabl("check main.abl").exits(0).says("1 file: 0 errors, 0 warnings");
    assert_eq!(checked.stdout, "");
    sandbox.enabl("check main.abl --json").prints("{\"diagnostics\":[]}\n");
}

#[test]
fn json_gives_the_place_in_lines_and_characters() {
    let sandbox = Sandbox::with("behaving_entity A {\nString é = missing; }");
    let found = diagnostics(sandbox.enabl("check main.abl --json").exits(1));
    let [found] = &found[..] else { panic!("{found:?}") };
    let keys: Vec<_> = found.as_object().unwrap().keys().collect();
    assert_eq!(keys, ["severity", "code", "message", "file", "line", "column", "help"]);
    let place = json!([found["severity"], found["file"], found["line"], found["column"]]);
    assert_eq!(place, json!(["error", "main.abl", 2, 12]));
    assert!(found["message"].as_str().unwrap().contains("`missing`"));
}

#[test]
fn parse_errors_have_the_code_syntax() {
    for source in ["{", "int x = ;", "String s = \"open;", "/* open", "@"] {
        let source = format!("behaving_entity A {{ }}\n{source}");
        let found = diagnostics(Sandbox::with(&source).enabl("check main.abl --json").exits(1));
        assert!(!found.is_empty());
        assert!(found.iter().all(|it| it["code"] == "syntax"), "{source}: {found:?}");
    }
}

#[test]
fn one_pass_finds_the_errors_of_all_kinds_and_files() {
    let sandbox = Sandbox::with(
        "behaving_entity A {
            sequential behavior a() { subgoal missing(); }
            sequential behavior b() { mental_act { int n = ; } }
            sequential behavior c() { act unregistered(); }
        }",
    );
    sandbox.write("other.abl", "int n = true;");
    let found = diagnostics(sandbox.enabl("check main.abl other.abl --json").exits(1));
    let places: Json = found.iter().map(|it| json!([it["file"], it["line"]])).collect();
    assert_eq!(
        places,
        json!([["main.abl", 2], ["main.abl", 3], ["main.abl", 4], ["other.abl", 1]])
    );
    sandbox.enabl("check main.abl other.abl").exits(1).says("2 files: 4 errors");
}

#[test]
fn a_warning_is_no_failure() {
    let sandbox = Sandbox::with(steps("with (success_test { Diary (WME) }) wait;"));
    let found = diagnostics(sandbox.enabl("check main.abl --json").exits(0));
    assert_eq!(found[0]["severity"], "warning");
    sandbox.enabl("check main.abl").exits(0).says("0 errors, 1 warning.");
}

#[test]
fn a_flood_of_errors_is_cut_short_except_in_json() {
    let errors: String = (0..130).map(|n| format!("int n{n} = true;\n")).collect();
    let sandbox = Sandbox::with(errors + &steps(""));
    sandbox.enabl("check main.abl").exits(1).says("30 more are not shown");
    assert_eq!(diagnostics(sandbox.enabl("check main.abl --json")).len(), 130);
}

#[test]
fn assume_host_excuses_only_what_a_host_could_supply() {
    let sandbox = Sandbox::with(printing("Game.score(new Unit(), Game.RED)"));
    sandbox.enabl("check main.abl").exits(1).says("--assume-host");
    sandbox.enabl("check main.abl --assume-host").exits(0);
    sandbox.write("main.abl", steps("subgoal missing();"));
    sandbox.enabl("check main.abl --assume-host").exits(1).says("`missing`");
}

#[test]
fn a_fragment_parses_but_is_no_program_without_an_entity() {
    let sandbox = Sandbox::with("sequential behavior idle() { subgoal elsewhere(); }");
    let found = diagnostics(sandbox.enabl("check main.abl --json").exits(1));
    assert_eq!(found.iter().map(|it| &it["code"]).collect::<Vec<_>>(), ["no-entity"]);
    sandbox.write("a.abl", "behaving_entity A { sequential behavior elsewhere() { } }");
    sandbox.enabl("check main.abl a.abl").exits(0);
}

#[test]
fn a_wrong_call_exits_with_2() {
    let sandbox = Sandbox::with("");
    for call in ["", "dance", "new", "check", "run", "play", "check main.abl --ticks 1"] {
        assert_eq!(sandbox.enabl(call).exits(2).says("Usage").stdout, "");
    }
}

#[test]
fn help_and_version_are_no_failures() {
    Sandbox::new().enabl("--help").exits(0).shows("Exit status");
    Sandbox::new().enabl("--version").prints(concat!("enabl ", env!("CARGO_PKG_VERSION"), "\n"));
}
