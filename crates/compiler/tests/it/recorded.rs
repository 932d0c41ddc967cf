//! The programs recorded from the original ABL are accepted or refused as they were there.

use std::{fs, path::Path};

use enabl_compiler::{Options, compile};
use enabl_program::{Native, Op};

use crate::{program, rendered, sources};

fn check_folder(folder: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let acts = fs::read_to_string(root.join("tests/conformance/acts.abl")).unwrap();
    let entries = fs::read_dir(root.join(folder)).unwrap().map(|it| it.unwrap().path());
    let programs: Vec<_> =
        entries.filter(|it| it.extension().is_some_and(|it| it == "abl")).collect();
    assert!(!programs.is_empty());
    for path in programs {
        let sources = sources(&[&fs::read_to_string(&path).unwrap(), &acts]);
        let compilation = compile(&sources, &Options::default());
        let is_refused = path.with_extension("reject").exists();
        let report = format!("{}\n{}", path.display(), rendered(&compilation, &sources));
        assert_eq!(compilation.program.is_none(), is_refused, "{report}");
        assert_eq!(compilation.diagnostics.len(), usize::from(is_refused), "{report}");
        assert!(compilation.diagnostics.iter().all(|it| it.code != "syntax"), "{report}");
    }
}

#[test]
fn conformance_cases() {
    check_folder("tests/conformance/recorded");
}

#[test]
fn benchmarks() {
    check_folder("benches/programs");
}

#[test]
fn the_java_cases_call_the_whole_library() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/conformance/cases");
    // The functions on memories and trees come last, and have cases of their own.
    let mut uncalled: Vec<_> =
        Native::ALL.iter().take_while(|&&it| it != Native::CharacterByName).collect();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if name.starts_with("java-") && name.ends_with(".abl") {
            let program = program(&[&fs::read_to_string(entry.path()).unwrap()]);
            for op in program.code.values().flat_map(|code| &code.ops) {
                uncalled.retain(|&it| !matches!(op, Op::Native { native, .. } if native == it));
            }
        }
    }
    assert!(uncalled.is_empty(), "no case calls {uncalled:?}");
}
