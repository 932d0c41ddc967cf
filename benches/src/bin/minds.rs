//! Times one long plan, and a village of minds. `docs/performance.md` defines both.

use std::{fmt::Write, time::Instant};

use enabl::{EventKind, NoHost, World};
use enabl_benches::{Fallible, runs, spread, village};

const STAGES: usize = 8;
const WAYS: usize = 15;
/// For so many of a stage's ways the tool is at hand.
const OPEN_WAYS: usize = 3;

const VILLAGERS: usize = 1000;
const WARM_TICKS: usize = 200;
const TICKS: usize = 300;

/// Every action makes a stage of a product from the one before, so each of them bears on the goal.
fn workshop() -> Fallible<String> {
    let (mut types, mut members, mut tools) = (String::new(), String::new(), String::new());
    for stage in 1..=STAGES {
        writeln!(types, "wme Stage{stage} {{ String product; }}")?;
        for way in 0..WAYS {
            let (tool, chance) = (stage * WAYS + way, 0.85 + way as f64 / 100.0);
            writeln!(
                members,
                "action make{tool}(String it) {{
                     precondition {{ (Stage{} product == it) (Tool number == {tool}) }}
                     chance {chance};
                     effects {{ (Stage{stage} product = it) }}
                     wait 1 second;
                 }}",
                stage - 1
            )?;
            if way % (WAYS / OPEN_WAYS) == 0 {
                writeln!(tools, "add(new Tool({tool}));")?;
            }
        }
    }
    Ok(format!(
        r#"wme Tool {{ int number; }} wme Stage0 {{ String product; }} {types}
           behaving_entity Smith {{
               use std.mind;
               {members}
               goal fill(String it) {{
                   activation {{ (Stage0 product :: it) }}
                   success {{ (Stage{STAGES} product == it) }}
               }}
               initial_tree {{ {{
                   mental_act {{ mind.effort = 20000; {tools} }}
                   wait 0.1 seconds;
                   mental_act {{ add(new Stage0("sword")); }}
               }} }}
           }}"#
    ))
}

/// The milliseconds of the tick in which the goal comes up and is planned for.
fn plan(before: &mut World) -> Fallible<f64> {
    let (mut world, smith) = (before.fork(), before.character("Smith")?);
    let began = Instant::now();
    world.tick(&mut NoHost);
    let time = began.elapsed().as_secs_f64() * 1e3;
    let best = 0.95_f64.powi(STAGES as i32);
    match world.intentions(smith).pop().and_then(|it| it.plan) {
        Some(plan) if plan.steps.len() == STAGES && (plan.chance - best).abs() < 1e-6 => Ok(time),
        other => Err(format!("this is not the best plan: {other:?}").into()),
    }
}

/// The milliseconds of each timed tick.
fn village() -> Fallible<Vec<f64>> {
    let mut world = village::start(VILLAGERS)?;
    let (mut times, mut acts, mut emotions) = (Vec::new(), 0, 0);
    for tick in 0..WARM_TICKS + TICKS {
        let began = Instant::now();
        world.tick(&mut NoHost);
        for event in world.drain_events() {
            match event.kind {
                EventKind::ActStarted(_) if tick >= WARM_TICKS => acts += 1,
                EventKind::Emotion(_) if tick >= WARM_TICKS => emotions += 1,
                EventKind::Error(error) => return Err(error.message.into()),
                _ => {}
            }
        }
        times.push(began.elapsed().as_secs_f64() * 1e3);
    }
    println!("  {VILLAGERS} minds began {acts} acts, and felt {emotions} emotions");
    match acts > VILLAGERS * 5 && emotions > acts {
        true => Ok(times.split_off(WARM_TICKS)),
        false => Err("the village has come to rest".into()),
    }
}

fn main() -> Fallible {
    let mut world = World::new(enabl::compile(&workshop()?)?, 1);
    world.tick(&mut NoHost);
    let times = (0..20 * runs(5)?).map(|_| plan(&mut world)).collect::<Fallible<_>>()?;
    let ([median, least, most], actions) = (spread(times), STAGES * WAYS);
    println!("{STAGES} steps among {actions} actions: {median:.2} ms ({least:.2} to {most:.2})");

    let (mut means, mut slowest) = (Vec::new(), Vec::new());
    for _ in 0..runs(5)? {
        let times = village()?;
        means.push(times.iter().sum::<f64>() / TICKS as f64);
        slowest.push(spread(times)[2]);
    }
    let ([mean, least, most], slowest) = (spread(means), spread(slowest)[0]);
    println!("The village: {mean:.1} ms a tick ({least:.1} to {most:.1}), slowest {slowest:.1} ms");
    Ok(())
}
