//! Narrow places, where nobody may jam.

use enabl_floor::{Floor, Point};

use super::support::{Stage, at, block, furnished, two_rooms};

const TICKS: [f32; 3] = [0.033, 0.1, 1.0];

/// Two rooms joined by a passage a metre wide.
fn corridor(length: f32) -> Floor {
    let (west, east) = (10.0 - length / 2.0, 10.0 + length / 2.0);
    furnished([block(at(west, 0.0), at(east, 9.5)), block(at(west, 10.5), at(east, 20.0))])
}

fn narrows() -> [Floor; 4] {
    [Floor::new(two_rooms(1.0)), Floor::new(two_rooms(0.8)), corridor(1.0), corridor(3.0)]
}

fn mirrored(point: Point) -> Point {
    at(20.0 - point.x, point.y)
}

/// A place in the west room, in ranks that each variation shuffles a little.
fn in_ranks(index: u32, variation: u32) -> Point {
    let shuffle = Point::toward((index * 97 * variation) as f32) * 0.19;
    at(7.0 - (index / 8) as f32 * 1.4, 5.1 + (index % 8) as f32 * 1.4) + shuffle
}

/// Everybody must arrive within so many seconds, at every tick length and in every variation.
#[track_caller]
fn check(limit: f32, cast: impl Fn(&mut Stage, &Floor, u32)) {
    for (place, floor) in narrows().iter().enumerate() {
        for (tick, variation) in TICKS.into_iter().flat_map(|it| (0..3).map(move |v| (it, v))) {
            let mut stage = Stage::default();
            cast(&mut stage, floor, variation);
            let seconds = stage.finish(floor, tick, limit);
            assert!(seconds.is_some(), "jam in place {place}, variation {variation}, tick {tick}");
        }
    }
}

#[test]
fn forty_go_through_one_way() {
    check(75.0, |stage, floor, variation| {
        for from in (0..40).map(|it| in_ranks(it, variation)) {
            stage.send(floor, from, mirrored(from), 0.5);
        }
    });
}

#[test]
fn twenty_go_through_each_way() {
    check(125.0, |stage, floor, variation| {
        for index in 0..20 {
            let (from, to) = (in_ranks(index, variation), in_ranks(39 - index, variation));
            stage.send(floor, from, mirrored(to), 0.5);
            stage.send(floor, mirrored(from), to, 0.5);
        }
    });
}

#[test]
fn two_meet_head_on() {
    check(20.0, |stage, floor, variation| {
        let from = at(6.0, 10.0 + (variation as f32 * 0.7) % 3.0);
        stage.send(floor, from, mirrored(from), 0.1);
        stage.send(floor, mirrored(from), from, 0.1);
    });
}

#[test]
fn somebody_standing_in_the_way_gives_way() {
    check(20.0, |stage, floor, variation| {
        stage.stand(at(10.0, 10.0) + Point::toward(variation as f32 * 50.0) * 0.09);
        stage.send(floor, at(6.0, 10.0 + (variation as f32 * 1.3) % 5.0), at(14.0, 10.0), 0.1);
    });
}

#[test]
fn a_knot_of_people_standing_at_the_mouth_gives_way() {
    check(30.0, |stage, floor, variation| {
        for index in 0..9 {
            stage.stand(at(11.9 + (index / 3) as f32 * 0.65, 9.35 + (index % 3) as f32 * 0.65));
        }
        stage.send(floor, at(6.0, 10.0 + (variation as f32 * 1.3) % 5.0), at(18.0, 10.0), 0.1);
    });
}

#[test]
fn somebody_gets_out_of_a_dead_end_that_another_wants_to_enter() {
    let sides = [block(at(17.0, 0.0), at(20.0, 9.5)), block(at(17.0, 10.5), at(20.0, 20.0))];
    let floor = furnished(sides);
    let errands = [(at(16.0, 10.0), at(19.6, 10.0)), (at(19.6, 10.0), at(12.0, 10.0))];
    for order in [[0, 1], [1, 0]] {
        let mut stage = Stage::default();
        for (from, to) in order.map(|it| errands[it]) {
            stage.send(&floor, from, to, 0.1);
        }
        assert!(stage.finish(&floor, 0.1, 25.0).is_some());
    }
}

#[test]
fn a_walker_threads_between_ranks_of_seats() {
    check(30.0, |stage, floor, variation| {
        (0..32).for_each(|it| stage.seat(mirrored(in_ranks(it, variation))));
        stage.send(floor, at(6.0, 10.0), at(19.0, 6.0 + (variation as f32 * 1.7) % 8.0), 0.1);
    });
}
