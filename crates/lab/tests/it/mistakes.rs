//! A take's errors, as its author reads them.

use enabl_lab::{Edition, Take};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::{hosted::FARM, scripts::SHOP, support::failures};

fn mistakes(program: &str, take: &str) -> String {
    Take::parse(&Edition::compile(program).unwrap(), take).unwrap_err().to_string()
}

const SYNTAX: &str = r#"take 1
sead 7
seed -1
patience 5 minutes
cue knock(1)
at 1.5 cue knock(1)
at 2 cue knock(1);
at 2 ceu knock(1)
at 2 Keeper ad Rumour()
at 2 Keeper add Rumour(about = "x")
at 2 Keeper add Rumour(about: “x”)
at 2 Keeper add Rumour(about: "x
at 2 Keeper change Rumour(trust: 1)
at 2 Keeper outcome wrap fails
expect Keeper acts say
expect Keeper act say untill 4
expect Keeper act say after 9 by 4
expect always Keeper act say
expect holds { (Sold)
"#;

const NAMES: &str = r#"take 1
take 1
set Keeper.mod = Calm
set Keeper.mood = Happy
set price = 12
watch anser
at 0 cue knok(1)
at 0 cue knock()
at 0 cue knock("twice")
at 0 Keper add Sold()
at 0 Keeper add Rumor()
at 0 Keeper add Rumour(abuot: "x")
at 0 Keeper add Rumour(about: rain)
at 0 Keeper add Rumour(trust: 2.5)
at 0 Keeper add Rumour(trust: 1, trust: 2)
at 0 Keeper start sell(1, Crss)
at 0 Keeper choose answer
at 0 Keeper choose answer:refuze
at 0 Keeper outcome warp failed
at 0 remove @3
expect Keeper act wrap("two")
expect ending open
expect alert hung
expect Keeper holds { (Rumour trst > 1) }
"#;

#[test]
fn syntax() {
    insta::assert_snapshot!(mistakes(SHOP, SYNTAX));
}

#[test]
fn names_and_types() {
    insta::assert_snapshot!(mistakes(SHOP, NAMES));
}

#[test]
fn answers() {
    let take = "at 0 Farmer ask hours() = 1\nat 0 Farmer ask hour() = \"noon\"\nat 0 Farmer sense Seen = 3\nat 0 Farmer sense Seen = [Seen(wat: 1)]";
    insta::assert_snapshot!(mistakes(FARM, take));
}

#[test]
fn a_newer_version_gets_one_error_and_damaged_data_is_named() {
    let newer = mistakes(SHOP, "take 2\nhologram on\nat 3 teleport");
    assert_eq!(
        (newer.matches("error").count(), newer.contains("needs a newer release")),
        (1, true)
    );
    assert!(mistakes(SHOP, "from \"!!\"").contains("the data in this line is damaged"));
    assert!(mistakes(SHOP, "from \"AAAA\"").contains("this is not an ENABL save"));
    assert!(
        mistakes(SHOP, "at 1 reload \"AAAA\"").contains("this is not an ENABL compiled program")
    );
    assert!(
        mistakes(SHOP, &format!("set price = {}", "[".repeat(100_000)))
            .contains("nested only 64 deep")
    );
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_mangled_line_is_refused_or_runs(line in 0..43usize, from in 0..60usize, length in 0..6usize, insert in "[ -~é“\u{0}]{0,3}") {
        thread_local!(static EDITION: std::sync::Arc<Edition> = Edition::compile(SHOP).unwrap());
        let mut text: Vec<char> = SYNTAX.lines().chain(NAMES.lines()).nth(line).unwrap().chars().collect();
        let from = from % text.len();
        text.splice(from..(from + length).min(text.len()), insert.chars());
        match EDITION.with(|edition| Take::parse(edition, &String::from_iter(text))) {
            Ok(take) => prop_assert!(failures(&take).lines().nth(1).is_none_or(|it| it.contains("main.take:1:"))),
            Err(error) => prop_assert!(error.to_string().contains("main.take:1:")),
        }
    }
}
