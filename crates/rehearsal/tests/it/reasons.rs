//! Each kind of direction and reason.

use crate::support::{BAR, learn, learn_in, plays, says, text};

const SALE: &str = "Ann perform ask(Sam, beer); Sam order give(Ann, beer) for sell";

#[test]
fn one_cancellation_with_a_new_property_makes_an_exception() {
    let minor = "Bob perform ask(Sam, wine); Bob has age = 15; Sam cancel give(Bob, wine) because Bob has age below 18";
    plays(
        &learn(&[SALE, minor]),
        "Ann has age = 17; Bob has age = 18 | Ann perform ask(Sam, rum); Bob perform ask(Sam, rum)",
        &["never Sam act give(Ann, _)", r#"Sam act give(Bob, "rum")"#],
    );
}

#[test]
fn an_exception_can_join_properties_events_and_feelings() {
    let rude = r#"rum has strong = true | Bob perform say(Sam, "Oi!"); Sam appraise desirability -5 praiseworthiness -5;
        Bob perform ask(Sam, rum);
        Sam cancel give(Bob, rum) because rum has strong and (Bob did say(Sam, "Oi!") or Sam feels Anger) and not Bob has boss"#;
    let (learning, start) = (learn(&[SALE, rude]), "gin has strong = true");
    let orders = r#"Bob perform ask(Sam, gin); Ann perform say(Sam, "Oi!"); Ann perform ask(Sam, gin); Ann perform ask(Sam, tea)"#;
    plays(
        &learning,
        &format!("{start} | {orders}"),
        &[
            "Sam act give(Bob, _)",
            r#"never Sam act give(Ann, "gin")"#,
            r#"Sam act give(Ann, "tea")"#,
        ],
    );
    plays(
        &learning,
        &format!("{start}; Ann has boss = true | {orders}"),
        &[r#"Sam act give(Ann, "gin")"#],
    );
}

#[test]
fn a_later_order_narrows_an_exception() {
    let refusal = "Bob has age = 15; wine has strong = true | Bob perform ask(Sam, wine); Sam cancel give(Bob, wine) because Bob has age below 18";
    let sale = "Ann has age = 40; wine has strong = true | Ann perform ask(Sam, wine); Sam order give(Ann, wine)";
    let milk = "Bob has age = 15; milk has strong = false | Bob perform ask(Sam, milk); Sam order give(Bob, milk)";
    says(&learn(&[sale, refusal, milk]), "their age is not below 18 or the thing is not strong");
}

#[test]
fn the_steps_of_a_goal_become_a_plan_that_waits_for_the_partner() {
    let sale = r#"Ann perform ask(Sam, beer); Sam order say(Ann, "Pay first.") for sell; Ann perform give(Sam, money); Sam order give(Ann, beer) for sell"#;
    plays(
        &learn(&[sale]),
        "Bob perform ask(Sam, tea); Bob perform give(Sam, money); Ann perform ask(Sam, gin)",
        &[
            r#"Sam act say(Bob, "Pay first.") then Bob act give succeeded then Sam act give(Bob, "tea")"#,
            "Sam act say(Ann, _)",
            "never Sam act give(Ann, _)",
        ],
    );
}

#[test]
fn marks_give_a_goal_its_three_conditions() {
    let cheer = |answer: &str, turn: &str| {
        format!(
            r#"Ann has sad = true; Bob has sad = false | Sam mark cheerUp active because Ann has sad; Sam order say(Ann, "Chin up.");
            Ann perform express("{answer}"); Sam mark cheerUp {turn} because Ann did express("{answer}")"#
        )
    };
    let learning = learn(&[&cheer("smiles", "succeeded"), &cheer("sobs", "failed")]);
    says(
        &learning,
        "when they are sad. It succeeds when they act out “smiles”, and fails when they act out “sobs”.",
    );
    says(&learning, "they act out “smiles” 50% of the time");
    plays(
        &learning,
        r#"Bob has sad = true | Ann perform express("yawns"); Bob perform express("smiles")"#,
        &["Sam act say(Bob, _) then Sam feel Satisfaction", "never Sam act say(Ann, _)"],
    );
}

#[test]
fn a_mark_about_someone_counts_although_the_act_is_toward_nobody() {
    let worry = r#"Ann has ill = true | Sam mark worry active because Ann has ill; Sam order express("frowns")"#;
    let learning = learn(&[worry]);
    says(&learning, "when they are ill");
    plays(&learning, "Bob has ill = true |", &["Sam act express"]);
    plays(&learning, "Bob has ill = false |", &["never Sam act express"]);
}

#[test]
fn an_effect_can_be_a_number() {
    let learning = learn(&[&format!("Ann has tab = 0 | {SALE}; Ann has tab = 5")]);
    plays(
        &learning,
        "Bob perform ask(Sam, tea)",
        &[r#"holds { (acting.has(Bob, "tab", "5")) } at end"#],
    );
}

#[test]
fn what_changes_after_an_act_becomes_an_effect_with_its_chance() {
    let sale = |after: &str| format!("Ann has drunk = false | {SALE}; {after}");
    let learning =
        learn(&[&sale("Ann has drunk = true"), &sale(""), &sale(""), &sale("Ann has hat = true")]);
    says(&learning, "I can give them the thing. Then, 25% of the time, they are drunk.");

    let cure = "Ann has thirsty = true; Bob has thirsty = false | Sam mark quench active because Ann has thirsty;
        Sam order give(Ann, water); Ann has thirsty = false; Sam mark quench succeeded because Ann has thirsty = false";
    plays(
        &learn(&[cure]),
        "Bob has thirsty = true |",
        &[
            r#"Sam act give(Bob, "water")"#,
            r#"holds { (acting.has(Bob, "thirsty", "false")) } at end"#,
        ],
    );
}

#[test]
fn an_act_that_does_not_serve_a_goal_is_dropped_from_it() {
    let fussy = r#"Ann perform ask(Sam, beer); Sam order express("bows") for sell; Sam order give(Ann, beer) for sell"#;
    let plain = r#"Bob perform ask(Sam, gin); Sam cancel express("bows") because useless for sell"#;
    plays(
        &learn(&[fussy]),
        "Bob perform ask(Sam, tea)",
        &["Sam act express then Sam act give(Bob, _)"],
    );
    plays(
        &learn_in(BAR, &[fussy, plain]),
        "Bob perform ask(Sam, tea)",
        &["Sam act give(Bob, _)", "never Sam act express"],
    );
}

#[test]
fn an_act_waits_while_it_endangers_another_goal() {
    let inspection = r#"World has inspection = true | Sam mark keepLicence active because World has inspection;
        Ann perform ask(Sam, gin); Sam cancel give(Ann, gin) because it endangers keepLicence;
        World has inspection = false; Sam mark keepLicence succeeded because not World has inspection"#;
    plays(
        &learn(&[SALE, inspection]),
        "World has inspection = true | Bob perform ask(Sam, tea); World has inspection = false",
        &["never Sam act give by 31", "Sam act give(Bob, _)"],
    );
}

const THEFT: &str = r#"Ann perform takeFrom(Sam, till); Sam appraise desirability -8 praiseworthiness -7;
    Sam order say(Ann, "Thief!") because feeling Anger"#;

#[test]
fn an_order_for_a_feeling_makes_a_tendency_toward_its_cause() {
    plays(
        &learn(&[THEFT]),
        "Bob perform takeFrom(Sam, glass)",
        &[r#"Sam feel Anger then Sam act say(Bob, "Thief!")"#],
    );
}

#[test]
fn a_feeling_that_should_not_trigger_it_raises_the_threshold_or_narrows_the_cause() {
    let slight = |rating: i32| {
        format!(
            r#"Bob perform say(Sam, "Oi!"); Sam appraise desirability {rating} praiseworthiness {rating}; Sam cancel say(Bob, "Thief!") because feeling Anger"#
        )
    };
    let (milder, worse) = (learn(&[THEFT, &slight(-2)]), learn(&[THEFT, &slight(-10)]));
    says(&milder, "When I feel Anger of at least");
    says(&worse, "When I feel Anger after they take the thing from me");
    for learning in [milder, worse] {
        plays(
            &learning,
            r#"Ann perform say(Sam, "Oi!"); Bob perform takeFrom(Sam, cup)"#,
            &["never Sam act say(Ann, _)", "Sam act say(Bob, _)"],
        );
    }
}

#[test]
fn the_latest_rating_counts_and_that_for_another_is_that_ones_own() {
    let gift = "Sam perform give(Ann, cake); Sam appraise desirability -1 praiseworthiness 0;
        Sam appraise desirability 2 praiseworthiness 3; Ann appraise desirability 7 praiseworthiness 0";
    let learning = learn(&[gift]);
    assert!(
        text(&learning).contains(
            "desirability 2;\n        praiseworthiness 3;\n        desirability 7 for other;"
        ),
        "{}",
        text(&learning)
    );
    plays(
        &learning,
        "Sam perform give(Bob, pie)",
        &["Sam feel Pride", "Sam feel HappyFor", "Bob feel Joy", "never Ann feel Joy"],
    );
}

#[test]
fn an_authors_words_stay_text() {
    let words = r#""\") } } // {thing} \\u0022\n é""#;
    let sale = format!(
        r#"Ann has "odd \" name" = {words} | Ann perform ask(Sam, "a \"b\""); Sam order say(Ann, {words}); Sam appraise desirability 1 praiseworthiness 0"#
    );
    plays(&learn(&[&sale]), "Bob perform ask(Sam, tea)", &[&format!("Sam act say(Bob, {words})")]);
}
