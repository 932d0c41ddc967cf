//! The same files, as people save them.

use std::path::Path;

use serde_json::Value;

use super::{files, import, sample, sandbox};
use crate::sandbox::Sandbox;

/// Each sample gives the same project when its files are changed so.
fn assert_same(samples: &[&str], change: impl Fn(&Path, String) -> (String, Vec<u8>)) {
    for name in samples {
        let (clean, changed) = (sandbox(name), Sandbox::new());
        for (path, bytes) in sample(name) {
            let (path, bytes) = change(&path, String::from_utf8(bytes).unwrap());
            changed.write(&format!("in/{path}"), bytes);
        }
        assert_eq!(import(&changed, "in")["counts"], import(&clean, "in")["counts"]);
        let written = |sandbox: &Sandbox| {
            let own = files(&sandbox.path("out"))
                .into_iter()
                .filter(|it| it.0 != Path::new("Keeper.abl"));
            Vec::from_iter(own.map(|(path, bytes)| (path, String::from_utf8(bytes).unwrap())))
        };
        assert_eq!(written(&changed), written(&clean), "{name}");
    }
}

#[test]
fn encodings_and_line_ends_do_not_count() {
    let forms: [fn(String) -> Vec<u8>; 4] = [
        |it| format!("\u{feff}{}", it.replace('\n', "\r\n")).into(),
        |it| format!("\u{feff}{it}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |it| it.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |it| it.chars().map(|it| u8::try_from(it).unwrap()).collect(),
    ];
    for form in forms {
        assert_same(&["orchard", "stall", "kennel"], |path, text| {
            (path.display().to_string(), form(text))
        });
    }
}

#[test]
fn the_order_and_case_of_keys_and_file_names_do_not_count() {
    fn turned(value: Value, holds_names: bool) -> Value {
        let entry = |(key, value): (String, Value)| {
            let value = turned(value, holds_names || key == "Knowledge");
            (if holds_names { key } else { key.to_lowercase() }, value)
        };
        match value {
            Value::Object(entries) => entries.into_iter().rev().map(entry).collect(),
            Value::Array(items) => items.into_iter().map(|it| turned(it, holds_names)).collect(),
            other => other,
        }
    }
    assert_same(&["stall", "ferry"], |path, text| {
        let text = serde_json::to_vec_pretty(&turned(serde_json::from_str(&text).unwrap(), false));
        (path.display().to_string().to_uppercase(), text.unwrap())
    });
}

#[test]
fn the_case_of_elements_attributes_and_file_names_does_not_count() {
    assert_same(&["orchard"], |path, text| {
        let is_markup = |at: usize, part: &str| at.is_multiple_of(2) && !part.contains(['!', '?']);
        let parts = text
            .split('"')
            .enumerate()
            .map(|(at, it)| if is_markup(at, it) { it.to_uppercase() } else { it.to_owned() });
        (path.display().to_string().to_uppercase(), Vec::from_iter(parts).join("\"").into())
    });
}
