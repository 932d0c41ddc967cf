//! Answers how a character has gone about a direction.

use enabl::{Leg, Route};

use super::Inquiry;
use crate::describe_direction;

/// How many of the routes that a decision has compared are told of, besides the direct one.
const MOST_ROUTES: usize = 3;

impl Inquiry<'_> {
    pub(super) fn directed(&mut self) {
        let (prose, who) = (&mut self.prose, self.replay.world().name(self.who));
        let it = match self.replay.world().directions(self.who).map(|mut all| all.pop()) {
            Ok(Some(it)) => it,
            Ok(None) => return prose.say(0, format!("{who} has had no direction.")),
            Err(error) => return prose.say(0, format!("{error}.")),
        };
        let within = it.within.map(|it| format!(", within {it} s")).unwrap_or_default();
        prose.say(
            0,
            format!(
                "At tick {}, {who} was directed with urgency {}{within}. {}.",
                it.given,
                it.urgency,
                describe_direction(&it)
            ),
        );
        it.conflicts.iter().for_each(|it| prose.say(1, it.text.clone()));
        for transition in &it.transitions {
            prose.say(0, format!("At tick {}: {}", transition.tick, transition.why));
            let mut routes = Vec::from_iter(&transition.routes);
            routes.sort_by(|a, b| {
                a.via.is_some().cmp(&b.via.is_some()).then(b.score.total_cmp(&a.score))
            });
            routes
                .into_iter()
                .take(1 + MOST_ROUTES)
                .for_each(|it| prose.say(1, describe_route(it)));
        }
    }
}

fn describe_route(route: &Route) -> String {
    let roughest = route.legs.iter().enumerate().min_by(|a, b| a.1.score.total_cmp(&b.1.score));
    let ratings = |it: &Leg| {
        Vec::from_iter(it.ratings.iter().map(|it| format!("{} {:.2}", it.heuristic, it.score)))
            .join(", ")
    };
    let (at, ratings) = roughest.map(|it| (it.0, ratings(it.1))).unwrap_or_default();
    match &route.via {
        Some(via) => format!(
            "By way of {via}: {:.2}, for the switch {} it ({ratings}).",
            route.score,
            ["to", "from"][at.min(1)]
        ),
        None => format!("Directly: {:.2} ({ratings}).", route.score),
    }
}
