//! The results recorded from the two FAtiMAs, each through a program that is written for it.

use std::fmt::Write;

use enabl::{Feeling, World};
use serde_json::Value as Json;

use super::play;
use crate::support::{lines, world};

const VECTORS: &str = include_str!("../../../../../tests/appraisal/vectors.json");

/// The variables of an `appraise`, each with its clause and the key that says whom that is about.
const VARIABLES: [(&str, &str, &str); 5] = [
    ("desirability", "desirability {}", ""),
    ("desirability_for_other", "desirability {} for", "other"),
    ("praiseworthiness", "praiseworthiness {}", "praise_target"),
    ("like", "liking {}", ""),
    ("goal_probability_change", "likelihood {} of aim", ""),
];

fn name(json: &Json) -> String {
    json.as_str().unwrap_or_default().replace("SELF", "Ann").replace('-', "")
}

fn entries(json: &Json) -> impl Iterator<Item = (&String, &Json)> {
    json.as_object().into_iter().flatten()
}

fn appraisal(step: &Json) -> String {
    let given = VARIABLES.iter().filter(|it| !step[it.0].is_null());
    let clause = |&(key, form, whom): &(&str, &str, &str)| {
        let object = match (whom, name(&step[whom])) {
            ("other", it) if it.is_empty() => name(&step["target"]),
            ("praise_target", it) if !it.is_empty() => format!("of {it}"),
            (_, it) => it,
        };
        format!("{} {object};", form.replace("{}", &step[key].to_string()))
    };
    format!("appraisal it on {} {{ {} }}", step["action"], String::from_iter(given.map(clause)))
}

fn goal(goal: &Json) -> String {
    if !goal["significance"].is_null() {
        let (importance, likelihood) = (&goal["significance"], &goal["likelihood"]);
        return format!("goal aim() {{ importance {importance}; likelihood {likelihood}; }}");
    }
    format!(
        "goal aim() {{ activation {{ (odds > 0) }} success {{ (Won) }} failure {{ (Lost) }}
             importance_of_success {}; importance_of_failure {}; }}
         action help() by Character who {{
             precondition {{ (who == Bob) }} chance odds; effects {{ (Won) }} }}",
        goal["importance_of_success"], goal["importance_of_failure"]
    )
}

fn step(step: &Json) -> String {
    let (subject, target) = (name(&step["subject"]), name(&step["target"]));
    let code = match step["do"].as_str().unwrap() {
        "wait" => return format!("wait {} seconds;", step["time"]),
        "appraise" => format!("add(new Event({subject}, {}, {target}))", step["action"]),
        "look_at" => format!("mind.lookAt({target})"),
        "plan_probability" => format!("odds = {}", step["p"]),
        "goal_ends" if step["outcome"] == "success" => "add(new Won())".to_owned(),
        "goal_ends" => "add(new Lost())".to_owned(),
        other => panic!("no step is called {other}"),
    };
    format!("mental_act {{ {code}; }}")
}

fn program(profile: &str, vector: &Json) -> String {
    let (setup, steps) = (&vector["setup"], vector["steps"].as_array().unwrap());
    let (mut members, mut start) = (String::new(), format!("mind.profile = {profile};"));
    members.extend(steps.iter().find(|it| it["do"] == "appraise").map(appraisal));
    members.extend(setup.get("goal").map(goal));
    for (emotion, it) in entries(&setup["dispositions"]) {
        let (threshold, decay) = (&it["threshold"], &it["decay"]);
        write!(members, "disposition {emotion} {{ threshold {threshold}; decay {decay}; }}")
            .unwrap();
    }
    start.extend(entries(&setup["like"]).map(|(who, it)| format!("mind.setLiking({who}, {it});")));
    start.extend(setup.get("mood").map(|it| format!("mind.setMood({it});")));
    let steps = String::from_iter(steps.iter().map(step));
    format!(
        "wme Won {{ }} wme Lost {{ }}
         behaving_entity Other {{ }}
         behaving_entity Subject {{
             use std.mind;
             double odds = 0;
             {members}
             initial_tree {{ {{ {steps} }} }}
         }}
         scene it {{ cast Ann = Subject() {{ {start} }} cast Bob = Other(); cast Cy = Other(); }}"
    )
}

/// What is not as the vector expects.
fn differences(world: &World, expected: &Json, tolerance: f64) -> Option<String> {
    let ann = world.character("Ann").unwrap();
    let is_near = |found: f64, it: &Json| (found - it.as_f64().unwrap()).abs() <= tolerance;
    let (mut feelings, mood) = (world.feelings(ann), world.mood(ann).unwrap());
    feelings.sort_by(|a, b| a.name.cmp(&b.name).then(a.intensity.total_cmp(&b.intensity)));
    let is_as = |(found, it): (&Feeling, &Json)| {
        found.name == name(&it["type"])
            && is_near(found.intensity, &it["intensity"])
            && found.toward.map_or("", |it| world.name(it)) == name(&it["toward"])
    };
    let outlooks = world.facts(ann, world.fact_type("std.mind.Outlook").unwrap()).unwrap();
    let outlooks = String::from_iter(outlooks.iter().map(|it| world.describe(it)));
    let emotions = expected["emotions"].as_array().unwrap();
    let is_right = feelings.len() == emotions.len()
        && feelings.iter().zip(emotions).all(is_as)
        && is_near(mood, &expected["mood"])
        && expected.get("goal_likelihood").is_none_or(|it| outlooks.ends_with(&format!(" {it})")));
    (!is_right).then(|| format!("{feelings:?}, mood {mood}, {outlooks} instead of {expected}"))
}

fn check(group: &str, profile: &str, count: usize) {
    let file: Json = serde_json::from_str(VECTORS).unwrap();
    let group = file["groups"].as_array().unwrap().iter().find(|it| it["name"] == group).unwrap();
    let vectors = group["vectors"].as_array().unwrap();
    assert_eq!(vectors.len(), count);
    let fault = |vector: &Json| {
        let waits = vector["steps"].as_array().unwrap().iter().filter_map(|it| it["time"].as_u64());
        let (world, events) = play(world(&program(profile, vector)), 1 + 10 * waits.sum::<u64>());
        let difference = differences(&world, &vector["expect"], file["tolerance"].as_f64()?)?;
        Some(format!("{}: {difference}\n{:?}", vector["id"], lines(&world, &events)))
    };
    let faults = Vec::from_iter(vectors.iter().filter_map(fault));
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn the_classic_profile_gives_the_first_fatimas_results() {
    check("classic", "Classic", 29);
}

#[test]
fn the_toolkit_profile_gives_the_toolkits_results() {
    check("toolkit", "Toolkit", 31);
}
