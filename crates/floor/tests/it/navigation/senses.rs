//! Sight, sound and room to stand.

use enabl_floor::{Floor, Plan, Point, Polygon};

use super::support::{at, block, furnished, sealed_rooms, table, two_rooms};

#[test]
fn nothing_is_seen_or_heard_through_a_closed_door() {
    let floor = Floor::new(sealed_rooms());
    for (a, b) in (1..40).flat_map(|a| (1..40).map(move |b| (a as f32 / 2.0, b as f32 / 2.0))) {
        assert!(!floor.is_visible(at(9.0, a), at(11.0, b)));
        assert_eq!(floor.spread(at(9.89, a), at(10.11, b), f32::INFINITY), None);
    }
}

#[test]
fn sound_goes_round_through_an_open_door() {
    let floor = Floor::new(two_rooms(1.0));
    let (from, to) = (at(6.9, 5.5), at(13.1, 5.5));
    assert!(!floor.is_visible(from, to));
    assert!((floor.spread(from, to, 11.0).unwrap() - 10.2).abs() < 0.05);
    assert_eq!(floor.spread(from, to, 10.0), None);
}

#[test]
fn sight_and_sound_pass_over_a_table() {
    let floor = furnished([table(at(9.0, 9.0), at(11.0, 11.0))]);
    assert!(floor.is_visible(at(5.0, 10.0), at(15.0, 10.0)));
    assert_eq!(floor.spread(at(5.0, 10.0), at(10.0, 10.0), 5.0), Some(5.0));
    assert!(!floor.is_free(at(10.0, 10.0), 0.0));
}

#[test]
fn sight_does_not_slip_between_solids_that_touch() {
    let seam = furnished([block(at(9., 5.), at(11., 10.)), block(at(9., 10.), at(11., 15.))]);
    assert!(!seam.is_visible(at(5.0, 10.0), at(15.0, 10.0)));
    let corners = furnished([block(at(5., 5.), at(10., 10.)), block(at(10., 10.), at(15., 15.))]);
    assert!(!corners.is_visible(at(8.0, 12.0), at(12.0, 8.0)));
}

#[test]
fn nothing_is_seen_inside_a_solid_or_off_the_floor() {
    let floor = furnished([block(at(2.0, 2.0), at(18.0, 18.0))]);
    assert!(!floor.is_visible(at(10.0, 10.0), at(10.0, 11.0)));
    assert!(!floor.is_visible(at(-1.0, 1.0), at(-2.0, 1.0)));
}

#[test]
fn the_nearest_free_point_touches_the_solid() {
    let floor = Floor::new(two_rooms(1.0));
    let is_near = |from, to: Point| floor.nearest_free(from, 0.32).unwrap().distance(to) < 0.005;
    assert!(is_near(at(9.95, 3.0), at(9.58, 3.0)));
    assert!(is_near(at(-500.0, -500.0), at(0.32, 0.32)));
    assert_eq!(floor.nearest_free(at(5.0, 5.0), 0.3), Some(at(5.0, 5.0)));
}

#[test]
fn a_floor_without_ground_has_no_free_point() {
    let flat = Plan { outline: Polygon(vec![at(0.0, 0.0), at(5.0, 0.0)]), ..Plan::default() };
    let covered = furnished([block(at(-1.0, -1.0), at(21.0, 21.0))]);
    for floor in [Floor::new(Plan::default()), Floor::new(flat), covered] {
        assert_eq!(floor.nearest_free(at(1.0, 0.0), 0.3), None);
    }
}
