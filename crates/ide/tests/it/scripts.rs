//! Completion and renaming in a script.

use crate::support::{apply, open};

const CODE: &str = r#"
    wme Rumour { }
    register act pour(int cups);
    @phrase("{who} bows to {other}")
    void bow(Character who, Character other) { }
    character Maud { sheet.remembers("the wreck", null, null, 0); }
"#;

fn offered(line: &str) -> Vec<String> {
    let script = format!(
        "script inn:\n[cast Maud, Mary Finn]\n== The door ==\n[Finn remembers the tip]\n{line}\n== The road ==\n"
    );
    let (workspace, at) = open(&[CODE, &script]);
    workspace.completions(at).items.into_iter().map(|it| it.name).collect()
}

#[test]
fn names_are_offered_where_a_name_can_stand() {
    assert_eq!(offered("Ma$0"), ["Maud: ", "Mary: "]);
    assert_eq!(offered("Maud (softly, to F$0)"), ["Finn"]);
    assert_eq!(offered("(F$0)"), ["Finn "]);
    assert_eq!(offered("Maud: It is Ma$0"), [""; 0]);
}

#[test]
fn an_instruction_is_offered_a_stretch_at_a_time() {
    assert_eq!(offered("[go$0]"), ["go to "]);
    assert_eq!(offered("* Leave. [go to The r$0]"), ["go to The road"]);
    assert_eq!(offered("[Maud b$0]"), ["Maud bows to ", "Maud betrays "]);
    assert_eq!(offered("[Maud bows to F$0]"), ["Maud bows to Finn"]);
    assert_eq!(offered("[Maud feels Ang$0]"), ["Maud feels Anger", "Maud feels Anger "]);
    assert_eq!(offered("[if interrupted, r$0]"), ["interrupted, resume", "interrupted, recap"]);
}

#[test]
fn a_condition_is_offered_memories_beats_and_facts() {
    assert_eq!(
        offered("[if Maud remembers $0]"),
        ["Maud remembers the wreck", "Maud remembers the tip"]
    );
    assert_eq!(offered("[if Maud likes Finn and not played The d$0]"), ["played The door"]);
    assert_eq!(offered("[unless there is Ru$0]"), ["there is Rumour"]);
    assert_eq!(offered("[if Maud b$0]"), [""; 0]);
}

#[test]
fn code_in_an_instruction_is_offered_acts() {
    assert!(offered("[Maud $0]").contains(&"Maud: act ".to_owned()));
    assert_eq!(offered("[Maud: act pou$0]"), ["pour"]);
}

#[test]
fn a_character_is_renamed_in_its_lines_and_instructions_but_not_in_prose() {
    let script = "script inn:\n[cast Maud, Finn]\nMa$0ud: Call me Maud.\nFinn (to Maud): No. [if Maud likes Finn]\n";
    let (workspace, at) = open(&[CODE, script]);
    let texts = apply(&workspace, workspace.rename(at, "Edith").unwrap());
    assert_eq!(
        texts[1],
        "script inn:\n[cast Edith, Finn]\nEdith: Call me Maud.\nFinn (to Edith): No. [if Edith likes Finn]\n"
    );
    assert!(texts[0].contains("character Edith {"));
}

#[test]
fn a_parameter_is_renamed_in_its_sentence_too() {
    for annotation in ["phrase", "menu"] {
        let text = format!("@{annotation}(\"ring {{n:1..3}} times\")\nvoid ring(int $0n) {{ }}");
        let (workspace, at) = open(&[&text, "behaving_entity A { }"]);
        let renamed = apply(&workspace, workspace.rename(at, "count").unwrap());
        assert!(renamed[0].contains("ring {count:1..3} times"), "{renamed:?}");
    }
}
