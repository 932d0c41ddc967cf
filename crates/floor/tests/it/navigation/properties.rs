//! Seeded property tests on random plans, against brute force.

#[expect(clippy::disallowed_methods, reason = "a test may read its environment")]
#[expect(dead_code, reason = "only its configuration is needed here")]
#[path = "../../../../enabl/tests/it/generated/harness.rs"]
mod harness;

use enabl_floor::{Crowd, Door, Floor, NoWay, Obstacle, Plan, Point, Polygon, Route, Walker, Wall};
use proptest::{collection::vec, prelude::*, sample::select};

use self::harness::config;
use super::support::{Stage, at, crosses, fits, gap, hall};

fn point() -> impl Strategy<Value = Point> + Clone {
    (-1.0..21.0f32, -1.0..21.0f32).prop_map(|(x, y)| at(x, y))
}

/// Often on a lattice, so that shapes touch, repeat and line up.
fn corner() -> impl Strategy<Value = Point> + Clone {
    prop_oneof![point(), (-1..7, -1..7).prop_map(|(x, y)| at(x as f32, y as f32) * 4.0)]
}

/// A plan with any flaw. Some lie far from the origin, where numbers are coarse.
fn plan() -> impl Strategy<Value = (Plan, Point)> {
    let outline = prop_oneof![4 => Just(hall().outline.0), 1 => vec(corner(), 0..7)];
    let walls =
        vec((corner(), corner(), 0.0..1.0f32, 0.0..2.5f32, prop::bool::weighted(0.2)), 0..9);
    let obstacles = vec((corner(), vec(corner(), 0..7), any::<bool>()), 0..9);
    let origin = select(vec![Point::ZERO, Point::ZERO, at(-1900.0, 1500.0)]);
    (outline, walls, obstacles, origin).prop_map(|(outline, walls, obstacles, origin)| {
        let outline = Polygon(outline.into_iter().map(|it| it + origin).collect());
        let mut plan = Plan { outline, ..Plan::default() };
        for (from, to, share, width, is_closed) in walls {
            plan.walls.push(Wall { from: from + origin, to: to + origin });
            let along = (to - from).direction().unwrap_or_default();
            let from = from + origin + (to - from) * share;
            plan.doors.push(Door {
                name: String::new(),
                from,
                to: from + along * width,
                is_closed,
            });
        }
        for (place, corners, is_low) in obstacles {
            let shape = Polygon(corners.into_iter().map(|it| origin + place + it * 0.25).collect());
            plan.obstacles.push(Obstacle { name: String::new(), shape, is_low });
        }
        (plan, origin)
    })
}

fn is_in_view(floor: &Floor, at: Point) -> bool {
    floor.plan().obstruction(floor.solids().iter().filter(|it| !it.is_low), at, 0.0).is_none()
}

/// Points that a disc can certainly walk to, found by flooding a lattice.
fn flood(floor: &Floor, from: Point, radius: f32) -> Vec<Point> {
    const PITCH: f32 = 0.4;
    let place = |(x, y): (i32, i32)| from + at(x as f32, y as f32) * PITCH;
    // The mesh may take up to 9% and 5 cm more than the radius.
    let roomy = (radius + 0.06) * 1.09 + PITCH / 2.0;
    let mut seen = std::collections::BTreeSet::new();
    let (mut pending, mut reached) = (vec![(0, 0)], Vec::new());
    while let Some((x, y)) = pending.pop() {
        if seen.insert((x, y)) && fits(floor, place((x, y)), roomy) {
            reached.push(place((x, y)));
            pending.extend([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
        }
    }
    reached
}

fn wild_number() -> impl Strategy<Value = f32> + Clone {
    let odd =
        [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e9, 1e-30, 0.0, -1.0, 1999.0];
    prop_oneof![1 => select(odd.to_vec()), 2 => 0.0..20.0f32, 1 => 0.0..1.0f32]
}

fn wild_point() -> impl Strategy<Value = Point> + Clone {
    (wild_number(), wild_number()).prop_map(|(x, y)| at(x, y))
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn sight_and_room_agree_with_brute_force(
        (plan, origin) in plan(),
        probes in vec((point(), point(), 0.0..1.0f32), 30),
    ) {
        let floor = Floor::new(plan);
        for (a, b, radius) in probes {
            let (a, b) = (a + origin, b + origin);
            let is_visible =
                is_in_view(&floor, a) && is_in_view(&floor, b) && !crosses(&floor, a, b, true);
            prop_assert_eq!(floor.is_visible(a, b), is_visible, "{:?} to {:?}", a, b);
            prop_assert_eq!(floor.is_visible(b, a), is_visible);
            prop_assert_eq!(floor.is_free(a, radius), fits(&floor, a, radius));
        }
    }

    #[test]
    fn no_roomy_point_is_nearer_than_the_nearest_free_one(
        (plan, origin) in plan(),
        probes in vec(point(), 40),
        radius in 0.1..1.0f32,
    ) {
        let floor = Floor::new(plan);
        let probes: Vec<_> = probes.into_iter().map(|it| it + origin).collect();
        let roomy = probes.iter().filter(|&&it| fits(&floor, it, (radius + 0.06) * 1.09));
        let roomy: Vec<_> = roomy.collect();
        for &probe in &probes {
            let nearest = floor.nearest_free(probe, radius);
            prop_assert!(nearest.is_none_or(|it| fits(&floor, it, radius)));
            let distance = nearest.map_or(f32::INFINITY, |it| it.distance(probe));
            prop_assert!(roomy.iter().all(|it| it.distance(probe) >= distance - 0.01));
        }
    }

    #[test]
    fn there_is_a_route_and_sound_wherever_a_flood_gets(
        (plan, origin) in plan(),
        from in point(),
        radius in 0.1..0.6f32,
    ) {
        let (floor, from) = (Floor::new(plan), from + origin);
        for to in flood(&floor, from, radius).into_iter().step_by(23) {
            let route = Route::plan(&floor, from, to, radius, 0.0);
            prop_assert!(route.is_ok(), "{:?} to {:?}", route, to);
            let heard = floor.spread(from, to, route.unwrap().remaining(from) + 0.05);
            prop_assert!(heard.is_some_and(|it| it >= from.distance(to) - 0.001), "{:?}", to);
        }
    }

    #[test]
    fn a_route_keeps_clear_of_solids_and_can_be_walked(
        (plan, origin) in plan(),
        errands in vec((point(), point(), select(&[0.0, 0.5, 2.0][..])), 10),
        radius in 0.1..1.0f32,
        speed in 1.0..6.0f32,
        tick in select(&[0.033, 0.1, 1.0][..]),
    ) {
        let floor = Floor::new(plan);
        for (from, to, within) in errands {
            let (Some(from), to) = (floor.nearest_free(from + origin, radius), to + origin) else {
                break;
            };
            let route = Route::plan(&floor, from, to, radius, within);
            prop_assert_eq!(route == Err(NoWay::Outside), !floor.plan().outline.contains(to));
            let Ok(route) = route else { continue };
            let mut last = from;
            for &next in route.waypoints() {
                let mut leg = (0..=20).map(|it| last + (next - last) * (it as f32 / 20.0));
                prop_assert!(leg.all(|it| fits(&floor, it, radius - 0.01)), "{:?}", route);
                prop_assert!(!crosses(&floor, last, next, false));
                last = next;
            }
            let ticks = route.waypoints().len() as f32 + 3.0;
            let limit = route.remaining(from) / speed * 1.2 + ticks * tick;
            let mut stage = Stage::default();
            stage.add(Walker::new(from, radius), Some((route, speed)));
            prop_assert!(stage.finish(&floor, tick, limit).is_some(), "{:?}: {:?}", from, stage);
            let end = stage.walkers[0].at;
            prop_assert!(end.distance(to) <= within + 0.01 && !crosses(&floor, end, to, true));
        }
    }

    #[test]
    fn a_crowd_keeps_out_of_solids_and_each_other(
        (plan, origin) in plan(),
        cast in vec((point(), point(), 0.1..1.0f32, 0.3..6.0f32, 0..8), 1..40),
        tick in select(&[0.01, 0.033, 0.1, 0.35, 1.0][..]),
    ) {
        let (floor, mut stage) = (Floor::new(plan), Stage::default());
        for (from, to, radius, speed, role) in cast {
            let mut walker = Walker::new(from + origin, radius);
            let has_room = stage.walkers.iter().all(|it| gap(it, &walker) >= 0.0);
            if fits(&floor, walker.at, radius) && (has_room || role == 0) {
                walker.is_pinned = role == 1;
                // One that has no route runs blindly at whatever is in its way.
                let route = Route::plan(&floor, walker.at, to + origin, radius, 0.5);
                walker.wish = (to - from).direction().unwrap_or_default() * speed;
                stage.add(walker, route.ok().filter(|_| role > 3).map(|it| (it, speed)));
            }
        }
        let mut crowd = Crowd::default();
        (0..60).for_each(|_| stage.tick(&floor, &mut crowd, tick));
    }

    #[test]
    fn no_number_causes_a_panic(
        (mut plan, _) in plan(),
        shapes in vec(vec(wild_point(), 2..5), 0..3),
        is_outline_wild in prop::bool::weighted(0.2),
        calls in vec((wild_point(), wild_point(), wild_number(), wild_number()), 12),
    ) {
        for corners in shapes {
            plan.walls.push(Wall { from: corners[0], to: corners[1] });
            let shape = Polygon(corners);
            if is_outline_wild {
                plan.outline = shape;
            } else {
                plan.obstacles.push(Obstacle { name: String::new(), shape, is_low: false });
            }
        }
        let (floor, mut walkers) = (Floor::new(plan), Vec::new());
        for (a, b, size, amount) in calls {
            floor.is_visible(a, b);
            floor.spread(a, b, amount);
            floor.nearest_free(a, size);
            if let Ok(mut route) = Route::plan(&floor, a, b, size, amount) {
                for from in [a, at(size, amount)] {
                    let wish = route.steer(&floor, from, size, amount, b.x);
                    prop_assert!(wish.ok().flatten().is_none_or(|it| !it.length().is_nan()));
                }
            }
            let mut walker = Walker::new(a, size);
            walker.wish = b;
            walkers.push(walker);
            Crowd::default().step(&floor, &mut walkers, amount);
            prop_assert!(walkers.iter().all(|it| it.velocity.length().is_finite()));
        }
    }
}
