//! `enabl add`

use std::{collections::BTreeSet, fs, path::Path};

use crate::sandbox::{Sandbox, printing};

fn names_in(folder: &Path) -> BTreeSet<String> {
    fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect()
}

fn idioms() -> BTreeSet<String> {
    let listed = Sandbox::new().enabl("add").exits(0).stdout;
    listed.lines().map(|it| it.split(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn every_template_is_listed_and_passes_as_it_is() {
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../library/idioms");
    assert_eq!(idioms(), names_in(&library));
    for idiom in idioms() {
        let read = |name| fs::read(library.join(&idiom).join(name)).unwrap();
        let sandbox = Sandbox::with(read("idiom.abl"));
        sandbox
            .write("a.take", read("idiom.take"))
            .enabl("test main.abl a.take --seeds 10")
            .exits(0);
    }
}

#[test]
fn idioms_work_alone_and_together_and_leave_the_default_scene() {
    let add = |sandbox: &Sandbox, idiom: &str, name: &str| {
        let before = sandbox.enabl("run inn --json").exits(0).stdout;
        sandbox.enabl(&format!("add {idiom} {name} --to inn")).exits(0);
        sandbox.enabl("check inn").exits(0).says("0 errors, 0 warnings");
        sandbox.enabl("test inn").exits(0).shows(&format!("{name}.take"));
        sandbox.enabl("run inn --json").prints(&before);
        let code = sandbox.read(&format!("inn/{name}.abl")).to_lowercase();
        assert!(!code.replace('_', "").contains("myname"));
    };
    let together = Sandbox::with_inn();
    for (number, idiom) in idioms().iter().enumerate() {
        add(&Sandbox::with_inn(), idiom, "Alarm");
        // A second copy shows that no name in it is fixed.
        add(&together, idiom, &format!("a_first{number}"));
        add(&together, idiom, &format!("second{number}"));
    }
}

#[test]
fn a_project_without_scenes_runs_as_before() {
    let sandbox =
        Sandbox::with(printing("self") + " behaving_entity B(byte n, String s, boolean b) { }");
    sandbox.write("enabl.toml", "").enabl("add messaging post").exits(0).says("everyone.abl");
    sandbox.enabl("run .").prints("A\n");
    sandbox.enabl("test").exits(0);
}

#[test]
fn a_refusal_leaves_nothing_behind() {
    let sandbox = Sandbox::with_inn();
    sandbox.write("inn/mine.abl", "wme BellNoise { }");
    let look = || {
        (
            names_in(&sandbox.path("inn")),
            names_in(&sandbox.path("inn/takes")),
            sandbox.read("inn/enabl.toml"),
        )
    };
    let before = look();
    for (call, status, complaint) in [
        ("demon a", 2, "joint-negotiation"),
        ("daemon", 2, "give it a name"),
        ("daemon class", 2, "is a keyword"),
        ("daemon ../a", 2, "cannot be a name"),
        ("daemon 1st", 2, "cannot be a name"),
        ("daemon inn", 2, "inn/inn.abl exists already"),
        ("daemon evening", 1, "the scene `evening` appears twice"),
        ("daemon bell", 1, "BellNoise"),
    ] {
        sandbox.enabl(&format!("add {call} --to inn")).exits(status).says(complaint);
        assert_eq!(look(), before);
    }
    sandbox.enabl("add daemon a").exits(2).says("enabl new");

    sandbox
        .write("inn/enabl.toml", b"name = \"\xe9\"")
        .enabl("add daemon a --to inn")
        .exits(2)
        .says("UTF-8");
    assert_eq!(names_in(&sandbox.path("inn")), before.0);
    sandbox
        .write("inn/mine.abl", "nonsense")
        .enabl("add daemon a --to inn")
        .exits(1)
        .says("errors of its own");
}
