//! The built-in modules, each with the project in `library/tests` that has its takes.

use std::path::Path;

use enabl::compiler::built_in_sources;

use crate::sandbox::{Ran, Sandbox};

/// The names of the modules, without `std.`. The stage is tested in its own crate.
fn modules() -> impl Iterator<Item = &'static str> {
    let paths = built_in_sources().iter().map(|it| Path::new(&it.path));
    paths.filter_map(|it| it.file_stem()?.to_str()).filter(|&it| it != "stage")
}

#[test]
fn every_module_has_takes_that_pass_under_20_seeds() {
    for module in modules() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../library/tests").join(module);
        let run = |arguments: &[&str]| Ran::of(Sandbox::new().command(arguments).arg(&folder));
        run(&["check"]).exits(0).says("0 errors, 0 warnings");
        run(&["test", "--seeds", "20"]).exits(0).shows("(20 seeds)");
    }
}

#[test]
fn all_modules_go_together_and_come_to_rest() {
    // The troupe has entities of its own, and comes with a script.
    let uses: String =
        modules().filter(|&it| it != "troupe").map(|it| format!("use std.{it};\n")).collect();
    let sandbox = Sandbox::with(format!("use std.stage;\n{uses}behaving_entity Ann {{ }}"));
    sandbox.enabl("check main.abl").exits(0).says("0 errors, 0 warnings");
    let events = sandbox.enabl("run main.abl --json --ticks 6000").exits(0).json();
    assert_ne!(events.last().unwrap()["reason"], "ticks");
}

#[test]
fn a_module_alone_can_be_checked_but_not_run() {
    let sandbox =
        Sandbox::with("module bell; needs act pull(); sequential behavior ring() { act pull(); }");
    sandbox.enabl("check main.abl").exits(0).says("0 errors, 0 warnings");
    sandbox.enabl("run main.abl").exits(1).says("modules can be checked, not run");
    sandbox.edit("main.abl", "{ act pull(); }", "{ act push(); }");
    sandbox.enabl("check main.abl").exits(1).says("needs the act `push`");
}

/// A take gives cues and not sentences, so it cannot try the phrases.
#[test]
fn typed_sentences_have_their_intents() {
    let sandbox = Sandbox::with(include_str!("../../../../library/tests/input/parlour.abl"));
    let meanings = [
        ("Greet", "Hello|Oh, good evening|Nice to meet you"),
        ("Farewell", "Good night|I must go"),
        ("Agree", "Sure|Yes, it's lovely|You're right|Why not?"),
        ("Disagree", "No, thanks|Of course not|I don't think so|I don't agree"),
        ("Maybe", "I'm not sure|No idea"),
        ("Thank", "Thanks a lot"),
        ("Apologise", "Sorry|It's my fault"),
        ("Praise", "I like it|What a lovely room|Not bad|You are dishy"),
        ("Criticise", "I don't like it|That's not nice|It's your fault"),
        ("Comfort", "It's not your fault|I'm so sorry to hear that|Never mind"),
        ("Ask", "what about it|Do you love him|Is it raining?"),
        ("Unclear", "Nobody knows"),
    ];
    let sentences = meanings.map(|it| it.1).join("|").replace('|', "\n");
    let mut ran = sandbox.answering("play main.abl", sentences + "\nThe yacht leaks\n").exits(0);
    for (intent, sentences) in meanings {
        for sentence in sentences.split('|') {
            ran = ran.shows(&format!("{intent} [] null: {sentence}\n"));
        }
    }
    ran.shows("Mention [boat] null: The yacht leaks\n");
}

fn example(file: &str) -> String {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    std::fs::read_to_string(examples.join(file)).unwrap()
}

#[test]
fn the_lost_interpreter_has_at_most_150_lines_of_behavior_with_its_moods() {
    let text = example("lost-interpreter/people.abl") + &example("lost-interpreter/moods.abl");
    let is_code = |line: &&str| !line.is_empty() && !line.starts_with("//");
    let count = text.lines().map(str::trim).filter(is_code).count();
    assert!(count <= 150, "{count}");
    let scene = example("lost-interpreter/market.abl");
    assert!(["behavior ", "interaction ", "behaving_entity"].iter().all(|it| !scene.contains(it)));
}

#[test]
fn the_lost_interpreters_moods_are_wrap_ons_that_the_rest_does_not_need() {
    let moods = example("lost-interpreter/moods.abl");
    assert!(["behavior ", "interaction ", "initial_tree"].iter().all(|it| !moods.contains(it)));
    let sandbox = Sandbox::new();
    for file in ["enabl.toml", "market.abl", "people.abl", "takes/success.take"] {
        sandbox.write(file, example(&format!("lost-interpreter/{file}")));
    }
    sandbox.enabl("test .").exits(0).shows("1 passed");
}

#[test]
fn a_sample_on_a_modules_page_keeps_its_indentation() {
    Sandbox::new().enabl("doc std.choice").exits(0).shows("{\n    mental_act {");
}
