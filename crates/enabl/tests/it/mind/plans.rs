//! Goals, plans and coping.

use enabl::NoHost;

use super::told;
use crate::support::world;

const HOUSE: &str = r#"
    wme At { String room; }
    wme Door { String from; String to; }
    wme Has { String thing; }
    wme Lies { String thing; String room; }
    wme Wanted { String thing; }
    wme Noise { }
    register act go(String to) { duration 1 second; }
    register act take(String thing) { duration 1 second; }
    register act smash(String thing) { duration 1 second; }
    register act buy(String thing) { duration 1 second; }
    register act give(String thing) { duration 1 second; }
    register act ask(Character who) { duration 1 second; }
    register act wave() { duration 1 second; }"#;

const WALKING: &str = r#"
    goal get(String thing) { activation { (Wanted thing :: thing) } success { (Has thing == thing) } }
    action go(String to) {
        precondition { here = (At room :: from) (Door from == from to == to) }
        effects { (here room = to) }
    }
    action take(String thing) {
        precondition { (Lies thing == thing room :: room) (At room == room) }
        effects { (Has thing = thing) }
    }
    void moveIn() {
        add(new At("hall"));
        add(new Door("hall", "study")); add(new Door("hall", "yard"));
        add(new Door("study", "attic")); add(new Door("study", "cellar"));
        add(new Lies("key", "attic"));
    }"#;

const WANTING: &str = "
    goal get(String thing) {
        activation { (Wanted thing :: thing) }
        success { (Has thing == thing) }
        importance_of_success 8;
        importance_of_failure 4;
    }";

const WANT: &str = r#"mental_act { add(new Wanted("key")); }"#;

fn source(members: &str, steps: &str, others_steps: &str) -> String {
    format!(
        "{HOUSE}
         behaving_entity Planner {{ use std.mind; {members} initial_tree {{ {{ {steps} }} }} }}
         behaving_entity Other {{ initial_tree {{ {{ {others_steps} }} }} }}
         scene it {{ cast Ann = Planner(); cast Bob = Other(); }}"
    )
}

fn deeds(members: &str, steps: &str) -> Vec<String> {
    let story = told(&source(members, steps, ""), false);
    story.iter().map(|it| it.replace(" Ann", "").replace(" starts", "").replace('"', "")).collect()
}

#[test]
fn a_plan_binds_variables_and_orders_its_steps() {
    let steps = format!("mental_act {{ moveIn(); }} {WANT}");
    assert_eq!(deeds(WALKING, &steps), ["0 go(study)", "10 go(attic)", "20 take(key)"]);
}

#[test]
fn a_plan_is_repaired_when_the_world_changes() {
    let steps = format!(
        r#"mental_act {{ moveIn(); }} {WANT} wait 0.5 seconds;
           mental_act {{ deleteAllWMEClass("Lies"); add(new Lies("key", "cellar")); }}"#
    );
    assert_eq!(deeds(WALKING, &steps), ["0 go(study)", "10 go(cellar)", "20 take(key)"]);
}

#[test]
fn a_goal_without_a_plan_waits_for_one() {
    let steps = r#"mental_act { moveIn(); add(new Wanted("hoe")); } wait 3 seconds;
                   mental_act { add(new Lies("hoe", "yard")); }"#;
    assert_eq!(deeds(WALKING, steps), ["30 go(yard)", "40 take(hoe)"]);
}

#[test]
fn a_small_budget_spreads_planning_over_ticks() {
    let story = deeds(WALKING, &format!("mental_act {{ moveIn(); mind.effort = 2; }} {WANT}"));
    let (ticks, acts): (Vec<_>, Vec<_>) = story.iter().filter_map(|it| it.split_once(' ')).unzip();
    assert_eq!(acts, ["go(study)", "go(attic)", "take(key)"]);
    assert_ne!(ticks[0], "0");
}

#[test]
fn a_behavior_hands_a_goal_to_the_planner_and_learns_how_it_went() {
    let steps = r#"mental_act { moveIn(); } subgoal get("key"); act wave(); subgoal get("moon"); act wave();"#;
    assert_eq!(deeds(WALKING, steps), ["0 go(study)", "10 go(attic)", "20 take(key)", "30 wave()"]);
}

#[test]
fn a_plans_step_can_be_a_goal_and_shares_resources_with_behaviors() {
    let members = format!(
        "{WANTING}
         action fetch(String thing) {{ uses hands; effects {{ (Has thing = thing) }} subgoal shop(thing); }}
         sequential behavior shop(String thing) {{ act buy(thing); }}
         sequential behavior greet() {{ uses hands; priority 5; {WANT} act wave(); act wave(); }}"
    );
    assert_eq!(deeds(&members, "subgoal greet();"), ["0 wave()", "10 wave()", "20 buy(key)"]);
}

fn with_smashing(quiet: f64) -> String {
    format!(
        "{WANTING}
         interest quiet() {{ protect {{ !(Noise) }} importance {quiet}; }}
         action smash(String thing) {{ effects {{ (Has thing = thing) (Noise) }} }}"
    )
}

#[test]
fn a_threat_counts_by_how_much_the_interest_matters() {
    let buying = "action buy(String thing) { chance 0.75; effects { (Has thing = thing) } }";
    assert_eq!(deeds(&(with_smashing(1.9) + buying), WANT), ["0 smash(key)"]);
    assert_eq!(deeds(&(with_smashing(2.1) + buying), WANT), ["0 buy(key)"]);
}

#[test]
fn a_plan_that_is_worth_nothing_is_feared_and_not_taken() {
    assert_eq!(told(&source(&with_smashing(8.0), WANT, ""), true), ["0 Ann Fear 8.00"]);
}

#[test]
fn harm_that_it_has_chosen_matters_less_afterwards() {
    let steps = format!(
        r#"{WANT} wait until {{ (Resignation goal == "quiet" amount :: amount) }};
           mental_act {{ System.out.println(amount); }}"#
    );
    assert!(deeds(&with_smashing(3.0), &steps).contains(&"0 0.5".to_owned()));
}

#[test]
fn a_harm_that_it_fears_a_little_more_than_it_hopes_is_wished_away() {
    let members = format!(
        "{WANTING}
         disposition Hope {{ threshold 5; }}
         interest quiet() {{ protect {{ !(Noise) }} importance 9; }}
         action smash(String thing) {{ effects {{ (Has thing = thing) }} expects 0.5 {{ (Noise) }} }}"
    );
    let steps = format!(
        "{WANT} wait until {{ (Odds outcome == 1 chance :: odds) }}; mental_act {{ System.out.println(odds); }}"
    );
    assert!(deeds(&members, &steps).contains(&"0 0.3".to_owned()));
}

#[test]
fn failures_lower_an_actions_odds_until_another_is_better() {
    let members = format!(
        "{WANTING}
         action smash(String thing) {{ effects {{ (Has thing = thing) }} act smash(thing); fail_step; }}
         action buy(String thing) {{ chance 0.5; effects {{ (Has thing = thing) }} }}"
    );
    assert_eq!(deeds(&members, WANT), ["0 smash(key)", "10 smash(key)", "20 buy(key)"]);
}

#[test]
fn a_plan_that_keeps_failing_is_given_up_with_fears_confirmed() {
    let members = format!(
        "{WANTING} action smash(String thing) {{ effects {{ (Has thing = thing) }} act smash(thing); fail_step; }}"
    );
    let story = told(&source(&members, WANT, ""), true);
    // Four failures leave a chance of 0.13, and its first hope has raised its mood above 2.
    assert_eq!(story.iter().filter(|it| it.contains("smash")).count(), 4, "{story:?}");
    assert!(story.last().unwrap().starts_with("40 Ann FearsConfirmed"), "{story:?}");
}

const ASKING: &str = "
    wme Asked { Character who; }
    action ask(Character who) { effects { (Asked who = who) } }
    action give(String thing) by Character who {
        precondition { (Asked who == who) }
        chance 0.75;
        effects { (Has thing = thing) }
    }";

#[test]
fn it_waits_for_the_step_that_it_hopes_another_will_take() {
    let source = source(&format!("{WANTING}{ASKING}"), WANT, r#"wait 3 seconds; act give("key");"#);
    let story = told(&source, true);
    assert_eq!(
        story[..4],
        [
            "0 Ann Hope 6.00",
            "0 Ann Fear 0.46",
            "0 Ann starts ask(Bob)",
            r#"30 Bob starts give("key")"#
        ]
    );
    assert!(story[4].starts_with("40 Ann Satisfaction") && story.len() == 5, "{story:?}");
}

#[test]
fn the_worthier_goal_comes_first_and_a_much_worthier_one_interrupts() {
    let members = "
        goal get(String thing) {
            activation { (Wanted thing :: thing) }
            success { (Has thing == thing) }
            importance thing.length();
        }
        action buy(String thing) { effects { (Has thing = thing) } }";
    let wants = |later: &str| {
        let steps = format!(
            r#"mental_act {{ add(new Wanted("ox")); add(new Wanted("cart")); }} wait 0.5 seconds;
               mental_act {{ add(new Wanted("{later}")); }}"#
        );
        deeds(members, &steps)
    };
    assert_eq!(wants("wagon"), ["0 buy(cart)", "10 buy(wagon)", "20 buy(ox)"]);
    let interrupted =
        ["0 buy(cart)", "5 aborts buy(cart)", "5 buy(stagecoach)", "15 buy(cart)", "25 buy(ox)"];
    assert_eq!(wants("stagecoach"), interrupted);
}

#[test]
fn a_host_can_read_the_plan() {
    let mut world = world(&source(WALKING, &format!("mental_act {{ moveIn(); }} {WANT}"), ""));
    world.tick(&mut NoHost);
    let intentions = world.intentions(world.character("Ann").unwrap());
    let plan = intentions[0].plan.as_ref().unwrap();
    let steps = Vec::from_iter(plan.steps.iter().map(|it| (it.is_under_way, it.after.len())));
    assert_eq!((steps, plan.worth), (vec![(true, 0), (false, 1), (false, 2)], 5.0));
}

#[test]
fn actions_with_one_name_stay_apart() {
    let members = format!(
        "{WANTING}
         action fetch(String thing) as rough {{ chance 0.5; effects {{ (Has thing = thing) }} act smash(thing); }}
         action fetch(String thing) as fair {{ effects {{ (Has thing = thing) }} act buy(thing); }}"
    );
    assert_eq!(deeds(&members, WANT), ["0 buy(key)"]);
}

#[test]
fn the_likeliest_of_thousands_of_plans_is_taken() {
    let action = |(at, chance): (usize, f64)| {
        let (from, to) = (at / 3, at / 3 + 1);
        format!(
            r#"action step{at}() {{ precondition {{ (Has thing == "{from}") }} chance {chance};
                   effects {{ (Has thing = "{to}") }} act take("{chance}"); }}"#
        )
    };
    let actions =
        String::from_iter([0.85, 0.95, 0.9].repeat(8).into_iter().enumerate().map(action));
    let steps = r#"mental_act { add(new Has("0")); add(new Wanted("8")); }"#;
    let story = deeds(&format!("{WANTING}{actions}"), steps);
    assert_eq!(story.iter().filter(|it| it.ends_with("take(0.95)")).count(), 8, "{story:?}");
}
