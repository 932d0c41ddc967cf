//! Answers, as an author reads them.

use std::sync::Arc;

use enabl_lab::{Finding, Options, Question, Take};

use crate::support::{example, market, take};

/// Each question is written as on the command line, after a tick or `-`.
fn ask(take: &Arc<Take>, questions: &[&str]) -> String {
    let answer = |line: &&str| {
        let [tick, who, verb, name @ ..] = &Vec::from_iter(line.split(' '))[..] else { panic!() };
        let question = match *verb {
            "did" => Question::Did(name.concat()),
            "not" => Question::Not(name.concat()),
            "stopped" => Question::Stopped(name.concat()),
            "broken" => Question::Broken(name.concat()),
            _ => Question::Waiting(name.concat().parse().ok()),
        };
        let answer = enabl_lab::why(take, &Options::default(), tick.parse().ok(), who, &question);
        format!(
            "## {line}\n{}",
            answer.map_or_else(|error| format!("{error}\n"), |it| it.to_string())
        )
    };
    questions.iter().map(answer).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_market() {
    let take = market(
        "at 0 cue greet(Farid)\nat 0 cue greet(Omar)\nat 5 cue show(Omar)\nat 40 cue show(Farid)\nat 70 cue makeWay(Farid)\nat 120 cue shout()",
    );
    insta::assert_snapshot!(ask(
        &take,
        &[
            "- Farid did examine",
            "- Omar did leave",
            "30 Omar did answerPlea",
            "30 Player not show:accepted",
            "- Player not show:refused",
            "30 Farid not point",
            "80 Farid not point",
            "30 Farid not walkOut",
            "80 Farid stopped examine",
            "80 Player stopped handOver",
            "- Farid stopped handOver",
            "30 Farid stopped handOver",
            "45 Farid waiting 108",
            "999 Farid waiting",
            "- Farrid waiting",
            "- Farid did pont",
        ]
    ));
}

const KENNEL: &str = r#"
wme Dog { String name; int age; boolean awake; }
wme Leash { String dog; }
wme Alarm { }
register act walk(String dog) { duration 9 ticks; }
register act call();
behaving_entity Keeper {
    int limit = 3;
    invariant calm { !(Dog age > 20) }
    sequential behavior exercise(int most) {
        precondition { (Dog name :: name age <= most awake == true) (Leash dog == name) }
        act walk(name);
    }
    sequential behavior wake() {
        Dog dog;
        with (success_test { dog = (Dog name == "Rex") }) wait;
        mental_act { dog.age = dog.age + 20; }
    }
    sequential behavior count(int n) { precondition { (n > limit) } act call(); }
    sequential behavior poll() { precondition { (Alarm) (limit > 5) } act call(); }
    parallel behavior race() { number_needed_for_success 1; subgoal stroll(); act call(); }
    parallel behavior clash() { subgoal stroll(); mental_act { limit = 1 / (limit - 3); } }
    sequential behavior until() { with (success_test { (Alarm) }) subgoal stroll(); }
    sequential behavior stroll() { act walk("alone"); }
    initial_tree { subgoal wake(); with (persistent) subgoal poll(); wait; }
}"#;

#[test]
fn the_nearest_miss_and_who_last_changed_it() {
    let take = take(
        KENNEL,
        r#"at 1 Keeper add Dog("Ada", 9, false)
at 2 Keeper add Dog("Rex", 1, true)
at 3 Keeper start exercise(5)
at 4 Keeper change Dog(name: "Ada") to (awake: true)
at 5 Keeper add Leash("Bo")
at 6 Keeper start exercise(10)
at 7 Keeper start count(2)
at 8 Keeper add Alarm()"#,
    );
    let questions = [
        "0 Keeper waiting 16",
        "3 Keeper not exercise",
        "6 Keeper not walk",
        "- Keeper not count",
        "- Keeper waiting",
        "- Keeper broken calm",
        "1 Keeper broken calm",
    ];
    insta::assert_snapshot!(ask(&take, &questions));
}

#[test]
fn each_way_to_be_stopped() {
    let take = take(
        KENNEL,
        "at 0 Keeper start race()\nat 10 Keeper start until()\nat 12 Keeper add Alarm()\nat 20 Keeper start clash()\nat 30 Keeper choose count\nat 30 Keeper start count(0)",
    );
    insta::assert_snapshot!(ask(
        &take,
        &[
            "5 Keeper stopped stroll",
            "15 Keeper stopped walk",
            "- Keeper stopped clash",
            "- Keeper did count"
        ]
    ));
}

#[test]
fn the_hanging_hand_is_explained_in_words_and_as_data() {
    let take = Take::blank(&example("hanging-hand").1);
    let answer =
        enabl_lab::why(&take, &Options::default(), None, "Mara", &Question::Waiting(None)).unwrap();
    let [Finding::Wait(wait)] = &answer.findings[..] else { panic!("{answer:?}") };
    let verdict = wait.verdict.as_ref().unwrap();
    assert_eq!((wait.step.since, verdict.clause.to_string()), (30, "hanging.abl:7".to_owned()));
    assert!(matches!(&verdict.miss, enabl::Miss::NoFact { class, .. } if class == "Taken"));
    assert_eq!(answer.sentences[1].site.as_ref(), Some(&verdict.clause));
}

#[test]
fn a_long_chain_of_causes_keeps_its_input() {
    let program = "wme Ball { } register act hit(); behaving_entity A { initial_tree { with (persistent) sequential {
        Ball ball; with (success_test { ball = (Ball) }) wait; mental_act { remove(ball); } act hit(); mental_act { add(new Ball()); } } } }";
    let answer = ask(&take(program, "at 3 A add Ball()"), &["5000 A did hit"]);
    assert!(answer.lines().count() < 80, "{answer}");
    assert!(
        answer.ends_with("are left out.\n  At tick 3 came the input `A add Ball()`.\n"),
        "{answer}"
    );
}
