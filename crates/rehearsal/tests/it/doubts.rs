//! Questions, and rehearsals that would not go the same way.

use enabl::compiler::Source;
use enabl_rehearsal::{Present, QuestionKind, audition};

use crate::support::{BAR, learn, learn_in, project, rehearsals, says};

fn visit(properties: &str, is_served: bool) -> String {
    let direction = if is_served { "give(Ann, beer)" } else { "nothing" };
    format!("{properties} | Ann perform ask(Sam, beer); Sam order {direction}")
}

#[test]
fn orders_that_contradict_each_other_are_shown_and_the_later_counts() {
    let all = [&*visit("Ann has hat = true", false), &visit("Ann has hat = true", true)];
    let learning = learn_in(BAR, &all);
    let [question] = &learning.questions[..] else { panic!("{:?}", learning.questions) };
    assert!(
        matches!(&question.kind, QuestionKind::Contradiction(subjects) if *subjects == ["Ann", "Ann"])
    );
    let moments = Vec::from_iter(
        question.moments.iter().map(|it| format!("{}:{} {}", it.rehearsal, it.line, it.text)),
    );
    assert_eq!(moments, ["1.take:4 Sam is to do nothing", "2.take:4 Sam gives Ann the beer"]);

    let departures =
        rehearsals(&all).into_iter().flat_map(|it| audition(&learning.edition, it).unwrap());
    let departures =
        Vec::from_iter(departures.map(|it| format!("{}: {}", it.moment.rehearsal, it.instead)));
    assert_eq!(departures, ["1.take: Sam would give Ann the beer"]);

    let settled = learn(&[&visit("Ann has hat = true; Ann has banned = true", false), all[1]]);
    assert!(settled.questions.is_empty());
}

#[test]
fn of_two_rules_that_fit_equally_it_proposes_the_situation_that_parts_them() {
    let all = [
        &*visit("Ann has hat = true; Ann has rich = true", true),
        &visit("Ann has hat = false; Ann has rich = false", false),
    ];
    let learning = learn(&all);
    let QuestionKind::Tie(proposal) = &learning.questions[0].kind else { panic!() };
    let value = |name| proposal.properties.iter().find(|it| it.0 == name).unwrap().1.to_string();
    assert_ne!(value("hat"), value("rich"));

    let mut source = Source { path: "3.take".to_owned(), text: proposal.rehearsal.clone() };
    let tick = Present::of(&learning.edition, source.clone()).unwrap().world.now();
    source.text += &format!(
        "at {tick} Sam order {}",
        if value("rich") == "true" { "give(Ann, beer)" } else { "nothing" }
    );
    let settled =
        enabl_rehearsal::learn(&project(BAR), &[rehearsals(&all), vec![source]].concat()).unwrap();
    says(&settled, "ask me for the thing and they are rich. It");
    assert!(settled.questions.is_empty());
}

#[test]
fn a_feeling_that_it_did_not_have_is_asked_about() {
    let learning = learn_in(
        BAR,
        &[r#"Ann perform approach(Sam); Sam order express("cries") because feeling Distress"#],
    );
    assert!(learning.questions[0].text.starts_with("I felt no Distress here."));
}

#[test]
fn a_character_says_what_it_is_about_to_do_until_that_is_cancelled() {
    let hand_written = BAR.replace(
        "Bartender { }",
        r#"Bartender {
            goal greet(Character who) { activation { (Did act == "approach" doer :: who) } success { (Did act == "say" target == who) } }
            action hello(Character who) { effects { (Did act = "say" target = who) } act say(who, "Hello."); }
        }"#,
    );
    let voice = |directions| {
        let (learning, source) =
            (learn_in(&hand_written, &[directions]), rehearsals(&[directions]).remove(0));
        assert_eq!(learning.lessons, []);
        let mut present = Present::of(&learning.edition, source).unwrap();
        present.intent(present.world.character("Sam").unwrap()).map(|it| it.voice)
    };
    assert_eq!(
        voice("Ann perform approach(Sam)").unwrap(),
        "I am about to say “Hello.” to Ann, since my goal is greet."
    );
    assert_eq!(voice(r#"Ann perform approach(Sam); Sam cancel say(Ann, "Hello.")"#), None);
    assert_eq!(voice(r#"Ann perform approach(Sam); Sam let say(Ann, "Hello.")"#), None);
}

#[test]
fn a_mistake_in_a_direction_is_named() {
    let mistakes = [
        ("Sam order fly(Ann)", "there is no basic act called `fly`"),
        ("Sam order give(Ann)", "`give` takes a character, and then a prop or words"),
        ("Sam order give(Anne, beer)", "there is no character called `Anne`"),
        ("Anne has age = 3", "there is no character called `Anne`"),
        ("Ann has age = [1]", "a property is true, false, a number or a text"),
        ("Sam order approach(Ann) for class", "a goal cannot be called `class`"),
        ("Sam order approach(Ann) because feeling Peckish", "there is no emotion called `Peckish`"),
        ("Sam order nothing because Ann is drunk", "expected something about `Ann`, found `is`"),
        ("Sam appraise desirability 11 praiseworthiness 0", "this lies between -10 and 10"),
        (
            &format!("Sam order nothing because {}Ann has hat", "not ".repeat(99)),
            "nested only 32 deep",
        ),
        ("Sam order give(Ann, beer) for give", "a goal cannot be called `give`"),
    ];
    for (line, message) in mistakes {
        let error = enabl_rehearsal::learn(
            &project(BAR),
            &rehearsals(&[&format!("beer has price = 1 | {line}")]),
        )
        .unwrap_err()
        .to_string();
        assert!(error.contains(message), "{line}: {error}");
    }
}
