//! Appraisals, memory, relations and tendencies.

use super::told;

/// Bob does these steps, a second each, and Ann has a mind with these members.
fn witnessed(steps: &str, members: &str) -> Vec<String> {
    let source = format!(
        "register act insult(Character who, String word) {{ duration 1 second; }}
         register act cry() {{ duration 1 second; }}
         register act glare(Character who) {{ duration 1 second; }}
         behaving_entity Doer {{ initial_tree {{ {{ {steps} }} }} }}
         behaving_entity Witness {{ use std.mind; {members} }}
         scene it {{ cast Bob = Doer(); cast Ann = Witness(); }}"
    );
    told(&source, true).into_iter().filter(|it| !it.contains("Bob starts")).collect()
}

const TWO_RULES: &str = r#"
    appraisal rude on insult { desirability -2; }
    appraisal personal on insult(self, "fool") { praiseworthiness -4; }"#;

#[test]
fn the_classic_profile_takes_the_most_specific_rule() {
    let steps = r#"act insult(Ann, "fool"); act insult(Bob, "fool");"#;
    assert_eq!(witnessed(steps, TWO_RULES), ["10 Ann Reproach 4.00", "20 Ann Distress 2.36"]);
}

#[test]
fn the_toolkit_profile_takes_every_rule() {
    let members =
        format!("{TWO_RULES} initial_tree {{ mental_act {{ mind.profile = Toolkit; }} }}");
    assert_eq!(witnessed(r#"act insult(Ann, "fool");"#, &members), ["10 Ann Anger 3.00"]);
}

#[test]
fn a_condition_can_ask_how_a_past_event_felt() {
    let members = "
        appraisal first on insult { desirability -3; }
        appraisal again on insult by Character who
            when { (Episode subject == who feeling == Distress intensity >= 3) } {
            praiseworthiness -5;
        }";
    let story = witnessed(r#"act insult(Ann, "a"); act insult(Ann, "b");"#, members);
    assert_eq!(story, ["10 Ann Distress 3.00", "20 Ann Reproach 5.27"]);
}

#[test]
fn blame_lowers_liking_by_the_attachment() {
    let members = "
        appraisal rude on insult { praiseworthiness -4; }
        initial_tree { {
            mental_act { mind.attachment = 0.5f; }
            wait until { (Relation to == Bob liking :: liking) };
            mental_act { System.out.println(liking); }
        } }";
    assert_eq!(
        witnessed(r#"act insult(Ann, "a");"#, members),
        ["10 Ann Reproach 4.00", "10 Ann -2.0"]
    );
}

#[test]
fn a_tendency_needs_its_intensity_cause_and_condition_and_is_then_held_back() {
    let members = r#"
        appraisal hurt on insult(self, String word) { desirability -word.length(); }
        disposition Distress { decay 1000; }
        tendency weep on Distress >= 7 { act cry(); }
        tendency never on Distress from cry { act cry(); }
        tendency stare on Distress from insult(_, String word) by Character who
            when { (word.equals("cad")) } { act glare(who); }"#;
    let words = ["ox", "cad", "blockhead", "dunderhead"];
    let steps = words.map(|it| format!(r#"act insult(Ann, "{it}");"#)).join("");
    let mut story = witnessed(&steps, members);
    story.retain(|it| it.contains("starts"));
    assert_eq!(story, ["20 Ann starts glare(Bob)", "30 Ann starts cry()"]);
}

#[test]
fn behaviors_and_wrap_ons_test_emotions_and_mood() {
    let members = "
        appraisal hurt on insult { desirability -5; }
        sequential behavior answer() { act glare(Bob); }
        before answer when { (Mood level < -1) } { act cry(); }
        initial_tree { { wait until { (Emotion type == Distress intensity > 4) }; subgoal answer(); } }";
    let story = witnessed(r#"act insult(Ann, "a");"#, members);
    assert_eq!(story, ["10 Ann Distress 5.00", "10 Ann starts cry()", "20 Ann starts glare(Bob)"]);
}

#[test]
fn a_mistake_in_an_appraisal_is_reported_and_the_mind_goes_on() {
    let members = "appraisal hurt on insult(_, String word) { desirability -6 / word.length(); }";
    let story = witnessed(r#"act insult(Ann, ""); act insult(Ann, "ox");"#, members);
    assert!(story[0].contains("by zero"), "{story:?}");
    assert_eq!(story[1..], ["20 Ann Distress 3.00"]);
}
