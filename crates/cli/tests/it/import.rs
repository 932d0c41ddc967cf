//! `enabl import`, on samples of the project's own.

mod abl;
mod classic;
mod samples;
mod saved;
mod toolkit;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use serde_json::Value;

use crate::sandbox::Sandbox;

/// Each file below a folder, by its path from there.
fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
        let name = PathBuf::from(path.file_name().unwrap());
        match path.is_dir() {
            true => found.extend(files(&path).into_iter().map(|(path, it)| (name.join(path), it))),
            false => _ = found.insert(name, fs::read(path).unwrap()),
        }
    }
    found
}

fn sample(name: &str) -> BTreeMap<PathBuf, Vec<u8>> {
    files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/import").join(name))
}

/// With a sample in the folder `in`.
fn sandbox(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sample(name)
        .iter()
        .for_each(|(path, it)| _ = sandbox.write(&format!("in/{}", path.display()), it));
    sandbox
}

/// Imports into `out`, and returns the report.
fn import(sandbox: &Sandbox, sources: &str) -> Value {
    let report = sandbox
        .enabl(&format!("import {sources} --out out --force --json"))
        .exits(0)
        .json()
        .remove(0);
    sandbox.enabl("check out").exits(0);
    report
}

/// Each diagnostic as `file:line code`.
fn findings(report: &Value) -> Vec<String> {
    let line = |it: &Value| {
        let file =
            Path::new(it["file"].as_str().unwrap()).file_name().unwrap().display().to_string();
        format!("{file}:{} {}", it["line"], it["code"].as_str().unwrap())
    };
    report["diagnostics"].as_array().unwrap().iter().map(line).collect()
}

/// Runs a take against the imported project.
#[track_caller]
fn passes(sandbox: &Sandbox, take: &str) {
    sandbox
        .write("it.take", format!("{take}\nexpect no alerts\n"))
        .enabl("test out it.take --seeds 3")
        .exits(0);
}

#[test]
fn nothing_is_written_over_unless_told_and_a_source_never() {
    let sandbox = sandbox("kennel");
    sandbox.write("out/java/facts.abl", "mine");
    sandbox.enabl("import in --out out").exits(2).says("facts.abl is there already");
    assert_eq!(files(&sandbox.path("out")).len(), 1);
    sandbox.enabl("import in --out out --force").exits(0);
    assert!(sandbox.read("out/java/facts.abl").contains("wme DogWME"));

    sandbox.enabl("import in --out in --force").exits(2).says("is one of the sources");
    assert_eq!(files(&sandbox.path("in")), sample("kennel"));
}

#[test]
fn what_cannot_be_imported_is_named() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a/notes.txt", "Hello")
        .write("b/x.xml", "<Character/>")
        .write("b/y.rpc", r#"{"root": {}}"#);
    sandbox.write("c/x.xml", "<project/>");
    sandbox.enabl("import nowhere --out out").exits(2).says("nowhere");
    sandbox.enabl("import a --out out").exits(2).says("there is no ABL here");
    sandbox.enabl("import a/notes.txt --out out").exits(2).says("neither ABL, Java, XML nor JSON");
    sandbox.enabl("import b --out out").exits(2).says("both kinds of FAtiMA");
    sandbox.enabl("import c --out out").exits(2).says("no file of FAtiMA's");
    assert!(!sandbox.path("out").exists());
}

#[test]
fn what_it_writes_is_formatted() {
    for (name, written) in
        [("orchard", "out"), ("ferry", "out"), ("stall", "out"), ("kennel", "out/java")]
    {
        let sandbox = sandbox(name);
        import(&sandbox, "in");
        sandbox.enabl(&format!("fmt {written} --check")).exits(0);
    }
}
