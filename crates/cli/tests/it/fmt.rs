//! `enabl fmt`: which files it takes, and how it treats them.

use std::fs;

use crate::sandbox::Sandbox;

const UNTIDY: &str = "wme  T{int a;}";
const TIDY: &str = "wme T { int a; }\n";

#[test]
fn a_project_is_formatted_without_its_dependencies() {
    let sandbox = Sandbox::new();
    sandbox.write("p/enabl.toml", "[dependencies]\nbell = { path = \"vendor/bell\" }\n");
    sandbox.write("p/vendor/bell/enabl.toml", "").write("p/takes/a.take", "at 1 cue a()");
    let foreign = ["p/vendor/bell/bell.abl", "p/.hidden/a.abl", "p/notes.txt"];
    foreign.iter().chain(&["p/sub/a.abl"]).for_each(|it| _ = sandbox.write(it, UNTIDY));

    let checked = sandbox.enabl("fmt p --check").exits(1).says("Checked 2 files: 2 would change.");
    checked.shows("-wme  T{int a;}").shows("+wme T { int a; }");
    assert_eq!(sandbox.read("p/sub/a.abl"), UNTIDY);

    sandbox.enabl("fmt . p/sub/a.abl").exits(0).says("Formatted 2 files: 2 changed.");
    assert_eq!(sandbox.read("p/sub/a.abl"), TIDY);
    assert_eq!(sandbox.read("p/takes/a.take"), "at 1    cue a()\n");
    assert!(foreign.iter().all(|it| sandbox.read(it) == UNTIDY));
    sandbox.enabl("fmt p/enabl.toml --check").exits(0);
}

#[test]
fn a_bad_file_is_left_alone_and_the_others_are_formatted() {
    let sandbox = Sandbox::new();
    sandbox.write("a.abl", "wme  T {").write("b.take", "at  soon").write("c.abl", UNTIDY);
    sandbox.enabl("fmt .").exits(1).says("a.abl:1").says("b.take:1").says("2 with syntax errors");
    assert_eq!(
        ["a.abl", "b.take", "c.abl"].map(|it| sandbox.read(it)),
        ["wme  T {", "at  soon", TIDY]
    );

    for bytes in [&b"int  caf\xe9;"[..], b"i\0n\0t\0 \0a\0;\0"] {
        sandbox.write("a.abl", bytes).write("c.abl", UNTIDY);
        sandbox.enabl("fmt a.abl c.abl").exits(2).says("only UTF-8 can be edited");
        assert_eq!(fs::read(sandbox.path("a.abl")).unwrap(), bytes);
        assert_eq!(sandbox.read("c.abl"), TIDY);
    }
}

#[test]
fn a_wrong_call_changes_nothing() {
    let sandbox = Sandbox::with(UNTIDY);
    sandbox.write("empty/notes.txt", "");
    for wrong in ["missing.abl", "empty/notes.txt", "empty"] {
        sandbox.enabl(&format!("fmt main.abl {wrong}")).exits(2).says(wrong);
    }
    assert_eq!(sandbox.read("main.abl"), UNTIDY);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::with(UNTIDY);
    let (file, link) = (sandbox.path("main.abl"), sandbox.path("p/link.abl"));
    sandbox.write("p/own.abl", TIDY);
    symlink(&file, &link).unwrap();
    sandbox.enabl("fmt p").exits(0).says("1 file: 0 changed");

    fs::set_permissions(&file, fs::Permissions::from_mode(0o444)).unwrap();
    sandbox.enabl("fmt p/link.abl").exits(2).says("read-only");
    assert_eq!(sandbox.read("main.abl"), UNTIDY);

    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    sandbox.enabl("fmt p/link.abl").exits(0);
    assert_eq!(sandbox.read("main.abl"), TIDY);
    assert!(link.is_symlink());
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_recording_is_tidy_and_replays_on_the_formatted_program() {
    let sandbox = Sandbox::with_inn();
    sandbox.enabl("run inn --take inn/takes/last-drop.take --record a.take").exits(0);
    sandbox.enabl("fmt a.take --check").exits(0);
    sandbox.edit("inn/inn.abl", "    ", "\t\t");
    sandbox.enabl("fmt inn").exits(0);
    sandbox.enabl("run inn --take a.take").exits(0);
}

#[test]
fn a_huge_take_gets_no_diff() {
    let sandbox = Sandbox::new();
    sandbox.write("a.take", "at 1 cue a()\n".repeat(150_000));
    sandbox.enabl("fmt a.take --check").exits(1).shows("a.take would change from line 1 on");
}
