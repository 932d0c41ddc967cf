//! `enabl learn`, and rehearsals under `enabl test`.

use crate::sandbox::Sandbox;

fn bar() -> Sandbox {
    let sandbox = Sandbox::with(
        "use std.acting; use std.mind;\nbehaving_entity Keeper { }\nbehaving_entity Guest { }\n\
         scene bar { cast Sam = Keeper(); cast Ann = Guest(); }\n",
    );
    sandbox.write("enabl.toml", "");
    for (name, age, order) in [("1", 30, "give(Ann, beer)"), ("2", 10, "nothing")] {
        let lines = format!(
            "at 0 Ann has age = {age}\nat 2 Ann perform ask(Sam, beer)\nat 14 Sam order {order}\n"
        );
        sandbox.write(
            &format!("rehearsals/{name}.take"),
            format!("set acting.isRehearsal = true\n{lines}"),
        );
    }
    sandbox
}

#[test]
fn a_rehearsal_fails_as_a_test_until_its_lessons_are_accepted() {
    let (sandbox, before) = (bar(), bar().read("main.abl"));
    sandbox.enabl("test .").exits(1).shows("error[unlearned]").shows("Sam would do nothing");
    sandbox
        .enabl("learn .")
        .exits(0)
        .shows("their age is at least 20")
        .shows("2 new lessons, 1 question");
    assert_eq!(sandbox.read("main.abl"), before);

    sandbox.enabl("learn . --accept").exits(0);
    sandbox.enabl("learn .").exits(0).shows("0 new lessons");
    sandbox.enabl("test .").exits(0).shows("2 passed");
    sandbox.enabl("check .").exits(0).says("0 errors, 0 warnings");
    sandbox
        .enabl("run . --take rehearsals/1.take --transcript")
        .exits(0)
        .shows("14  Sam began give(Ann");
}

#[test]
fn a_proposal_is_written_to_a_new_file_only() {
    let sandbox = bar();
    sandbox.enabl("learn . --propose rehearsals/1.take").exits(2).says("exists already");
    sandbox.enabl("learn . --propose rehearsals/3.take").exits(0);
    assert!(sandbox.read("rehearsals/3.take").ends_with("Ann has age = 20\n"));
    sandbox.edit("rehearsals/3.take", "Ann has", "Anne has");
    sandbox.enabl("learn . --accept").exits(1).says("no character called `Anne`");
}
