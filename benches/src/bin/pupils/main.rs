//! How soon a pupil agrees with the hidden character who directs it. `docs/rehearsal.md` defines it.

mod director;

use std::{fmt::Write, sync::Arc};

use enabl::{Project, compiler::Source};
use enabl_benches::{Fallible, runs};
use enabl_lab::Edition;
use enabl_rehearsal::{LearnError, QuestionKind, Story, Study, audition, learn};
use rayon::prelude::*;

use crate::director::{
    Director, PROGRAM, VISITS_A_REHEARSAL, Visit, moment, order, rehearsal, visit_of,
};

const REHEARSALS: usize = 10;
const UNSEEN: usize = 200;

/// Whether the director gives reasons, and whether it takes up proposals.
const WAYS: [(&str, bool, bool); 4] = [
    ("no reasons", false, false),
    ("no reasons, proposals", false, true),
    ("reasons", true, false),
    ("reasons, proposals", true, true),
];

/// The share of unseen visits on which they agree, after each rehearsal.
type Curve = [f64; REHEARSALS];

fn source(text: String) -> Source {
    Source { path: String::new(), text }
}

fn would_serve(study: &Study, visit: &Visit) -> bool {
    moment(visit).is_some_and(|(situation, deed)| study.expects("Pupil", &deed, &situation))
}

/// Also returns how often the pupil's mind, compiled from its last lessons, does otherwise than its rules say.
fn teach(
    project: &Project,
    edition: &Arc<Edition>,
    number: usize,
    way: usize,
) -> Result<(Curve, usize), LearnError> {
    let ((_, gives_reasons, takes_proposals), mut director) = (WAYS[way], Director::new(number));
    let unseen = Vec::from_iter((0..UNSEEN).map(|_| director.visit()));
    let (mut sources, mut stories, mut study, mut curve) =
        (Vec::new(), Vec::new(), Study::of(&[]), [0.0; REHEARSALS]);
    for agreement in &mut curve {
        let mut visits = Vec::from_iter((0..VISITS_A_REHEARSAL).map(|_| director.visit()));
        for question in study.questions.iter().filter(|_| takes_proposals) {
            if let QuestionKind::Tie(proposal) = &question.kind
                && let Some(visit) = visit_of(&proposal.properties)
            {
                visits[0] = visit;
            }
        }
        let text = sources.push_mut(source(director.direct(&visits, gives_reasons)));
        stories.push(Story::of(edition, text.clone())?);
        study = Study::of(&stories);
        *agreement =
            unseen.iter().filter(|it| would_serve(&study, it) == director.serves(it)).count()
                as f64
                / UNSEEN as f64;
    }
    let trial = rehearsal(&unseen[..VISITS_A_REHEARSAL], |number, it| {
        order(number, would_serve(&study, it))
    });
    Ok((curve, audition(&learn(project, &sources)?.edition, source(trial))?.len()))
}

fn plot(curves: &[Curve]) -> Fallible<String> {
    let (x, y) =
        (|rehearsals: usize| rehearsals * 56, |share: f64| (20.0 + (1.0 - share) * 520.0).round());
    let mut svg = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 330" font-family="sans-serif" font-size="12">"#.to_owned();
    writeln!(
        svg,
        r#"<rect width="600" height="330" fill="white"/><text x="270" y="320">rehearsals</text>"#
    )?;
    for percent in [50, 60, 70, 80, 90, 95, 100] {
        let (level, ink) =
            (y(f64::from(percent) / 100.0), if percent == 95 { "gray" } else { "gainsboro" });
        writeln!(
            svg,
            r#"<path d="M50 {level}H570" stroke="{ink}"/><text x="44" y="{}" text-anchor="end">{percent}%</text>"#,
            level + 4.0
        )?;
    }
    (1..=REHEARSALS).try_for_each(|it| {
        writeln!(svg, r#"<text x="{}" y="300" text-anchor="middle">{it}</text>"#, x(it))
    })?;
    for (row, (curve, (name, gives_reasons, takes_proposals))) in
        curves.iter().zip(WAYS).enumerate()
    {
        let (ink, dashes) = (
            if gives_reasons { "darkorange" } else { "royalblue" },
            if takes_proposals { "none" } else { "5 4" },
        );
        let pen =
            format!(r#"fill="none" stroke="{ink}" stroke-width="2" stroke-dasharray="{dashes}""#);
        let points = String::from_iter(
            (1..).zip(curve).map(|(at, &share)| format!("{},{} ", x(at), y(share))),
        );
        let level = 190 + 20 * row;
        writeln!(
            svg,
            r#"<polyline points="{points}" {pen}/><path d="M380 {level}h30" {pen}/><text x="418" y="{}">{name}</text>"#,
            level + 4
        )?;
    }
    Ok(svg + "</svg>\n")
}

fn main() -> Fallible {
    let count = runs(200)?;
    let project = Project {
        sources: vec![Source { path: "shop.abl".to_owned(), text: PROGRAM.to_owned() }],
        ..Project::default()
    };
    let (edition, mut curves) = (Edition::of(&project)?, Vec::new());
    println!("The agreement of {count} pupils in percent, after 1 to {REHEARSALS} rehearsals:");
    for (way, (name, ..)) in WAYS.iter().enumerate() {
        let pupils = (0..count)
            .into_par_iter()
            .map(|it| teach(&project, &edition, it, way))
            .collect::<Result<Vec<_>, _>>()?;
        if let Some(number) = pupils.iter().position(|it| it.1 > 0) {
            return Err(format!(
                "with {name}, the mind of pupil {number} does not follow its rules"
            )
            .into());
        }
        let curve: Curve =
            std::array::from_fn(|at| pupils.iter().map(|it| it.0[at]).sum::<f64>() / count as f64);
        let reached = |at: usize| pupils.iter().filter(|it| it.0[at - 1] >= 0.95).count();
        let shares = String::from_iter(curve.map(|it| format!("{:6.1}", it * 100.0)));
        println!(
            "{name:22}{shares}   at 95%: {} after 3, {} after 10",
            reached(3),
            reached(REHEARSALS)
        );
        curves.push(curve);
    }
    std::env::args().nth(2).map_or(Ok(()), |path| Ok(std::fs::write(path, plot(&curves)?)?))
}
