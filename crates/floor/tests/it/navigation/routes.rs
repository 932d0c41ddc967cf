//! One walker's way to a target.

use enabl_floor::{Floor, NoWay, Plan, Point, Route, Wall};

use super::support::{
    RADIUS, SPEED, Stage, at, block, furnished, hall, sealed_rooms, table, two_rooms,
};

const START: Point = Point::new(5.0, 5.0);

fn plan(floor: &Floor, to: Point, within: f32) -> Result<Route, NoWay> {
    Route::plan(floor, START, to, RADIUS, within)
}

/// Where a walker ends up.
fn walk(floor: &Floor, to: Point, within: f32) -> Point {
    let mut stage = Stage::default();
    stage.send(floor, START, to, within);
    stage.finish(floor, 0.1, 60.0).unwrap();
    stage.walkers[0].at
}

#[test]
fn an_unreachable_target_gives_the_reason() {
    let floor = Floor::new(sealed_rooms());
    assert_eq!(plan(&floor, at(25.0, 5.0), 1.0), Err(NoWay::Outside));
    assert_eq!(plan(&floor, at(10.0, 5.0), 1.0), Err(NoWay::Blocked));
    assert_eq!(plan(&floor, at(9.8, 5.0), 0.1), Err(NoWay::Blocked));
    assert_eq!(plan(&floor, at(15.0, 5.0), 1.0), Err(NoWay::Cut));
    assert_eq!(Route::plan(&floor, at(10.0, 5.0), START, RADIUS, 1.0), Err(NoWay::Stranded));
    assert_eq!(NoWay::Cut.to_string(), "there is no way there");
}

#[test]
fn a_door_has_to_be_wide_enough() {
    assert!(plan(&Floor::new(two_rooms(0.62)), at(15.0, 5.0), 0.0).is_ok());
    assert_eq!(plan(&Floor::new(two_rooms(0.58)), at(15.0, 5.0), 0.0), Err(NoWay::Cut));
}

#[test]
fn a_target_is_not_reached_through_a_wall() {
    let to = at(10.2, 5.0);
    assert_eq!(plan(&Floor::new(sealed_rooms()), to, 2.0), Err(NoWay::Cut));
    assert!(walk(&Floor::new(two_rooms(1.0)), to, 2.0).x > 10.0);
}

#[test]
fn somebody_behind_a_counter_is_approached_from_the_front() {
    for counter_end in [20.0, 18.0] {
        let counter = table(at(9.5, 0.0), at(10.5, counter_end));
        let floor = furnished([counter, block(at(7.0, 4.0), at(8.0, 6.0))]);
        assert!(walk(&floor, at(11.0, 5.0), 2.0).x < 9.5);
    }
}

#[test]
fn a_thing_on_a_table_is_approached_from_the_side_that_is_in_reach() {
    let floor = furnished([table(at(9.0, 3.0), at(13.0, 7.0))]);
    assert!(walk(&floor, at(12.7, 5.0), 0.8).x > 13.0);
    assert_eq!(plan(&floor, at(11.0, 5.0), 0.8), Err(NoWay::Blocked));
}

#[test]
fn a_walk_takes_as_long_as_its_length_and_ends_on_the_spot() {
    let walls = [(8.0, 0.0, 15.0), (12.0, 5.0, 20.0)];
    let walls = walls.map(|(x, from, to)| Wall { from: at(x, from), to: at(x, to) }).to_vec();
    let (floor, to) = (Floor::new(Plan { walls, ..hall() }), at(17.0, 17.0));
    let expected = plan(&floor, to, 0.0).unwrap().remaining(START) / SPEED;
    for tick in [0.01, 0.033, 0.1, 0.5, 1.0] {
        let mut stage = Stage::default();
        stage.send(&floor, START, to, 0.0);
        let seconds = stage.finish(&floor, tick, 60.0).unwrap();
        assert!((seconds - expected).abs() < 0.2 + 8.0 * tick, "{seconds} s, not {expected}");
        assert!(stage.walkers[0].at.distance(to) < 0.01);
    }
}

#[test]
fn a_walker_finds_a_new_way_when_moved_and_none_when_the_door_closes() {
    let floor = Floor::new(two_rooms(1.0));
    let mut route = plan(&floor, at(15.0, 5.0), 0.0).unwrap();
    let closed = Floor::new(sealed_rooms());
    let (mut thwarted, mut place) = (route.clone(), START);
    let failure = (0..100).find_map(|_| {
        let wish = thwarted.steer(&closed, place, RADIUS, SPEED, 0.1);
        wish.map(|it| place += it.unwrap() * 0.1).err()
    });
    assert_eq!(failure, Some(NoWay::Cut));
    route.steer(&floor, at(12.0, 5.0), RADIUS, SPEED, 0.1).unwrap();
    assert_eq!(route.waypoints(), [route.target()]);
}
