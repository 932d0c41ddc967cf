//! Any text at all gives a lossless tree; `support::parse` makes the checks.

use enabl_syntax::SyntaxKind;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::support::{parse, programs};

fn samples() -> Vec<String> {
    let samples = programs("tests/valid").into_iter().chain(programs("tests/broken"));
    samples.map(|(_, text)| text).collect()
}

fn word() -> impl Strategy<Value = &'static str> {
    let fixed: Vec<_> =
        SyntaxKind::ALL.iter().map(|kind| kind.text()).filter(|t| !t.is_empty()).collect();
    let common = ["a", "B", "1", "2.5", "\"s\"", "(", ")", "{", "}", ";", ",", "\n", "\n    "];
    let odd = ["\"", "'", "/*", "//", "\\", "“", "\u{A0}", "é", "0x", "1e", "\r", "@"];
    prop_oneof![8 => select(fixed), 8 => select(common.to_vec()), 1 => select(odd.to_vec())]
}

#[test]
fn every_prefix_and_suffix_parses() {
    for text in samples() {
        for (cut, _) in text.char_indices() {
            parse(&text[..cut]);
            parse(&text[cut..]);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn token_soup_parses(words in prop::collection::vec(word(), 0..60), gap in select(&["", " "][..])) {
        parse(&words.join(gap));
    }

    #[test]
    fn token_soup_inside_a_program_parses(
        text in select(samples()),
        place in any::<prop::sample::Index>(),
        words in prop::collection::vec(word(), 1..8),
    ) {
        let (before, after) = text.split_at(text.floor_char_boundary(place.index(text.len())));
        parse(&format!("{before} {} {after}", words.join(" ")));
    }

    #[test]
    fn any_characters_parse(characters in prop::collection::vec(any::<char>(), 0..40)) {
        parse(&String::from_iter(characters));
    }
}
