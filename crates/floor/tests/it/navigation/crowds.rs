//! Walkers among each other.

use enabl_floor::{Crowd, Floor, Point, Walker};

use super::support::{RADIUS, Stage, at, fits, gap, hall, sealed_rooms, two_rooms};

#[test]
fn two_who_meet_keep_right_and_do_not_waver() {
    let floor = Floor::new(hall());
    for tick in [0.01, 0.033, 0.1] {
        let mut stage = Stage::default();
        stage.send(&floor, at(5.0, 10.0), at(15.0, 10.0), 0.0);
        stage.send(&floor, at(15.0, 10.0), at(5.0, 10.0), 0.0);
        let (mut turned, mut heading) = (0.0, 0.0);
        while stage.walkers[0].at.x < 14.0 {
            stage.tick(&floor, &mut Crowd::default(), tick);
            let [eastward, westward] = &stage.walkers[..] else { unreachable!() };
            assert!(eastward.at.y >= westward.at.y && gap(eastward, westward) > 0.005);
            turned += (eastward.velocity.degrees() - heading).abs();
            heading = eastward.velocity.degrees();
        }
        assert!(turned < 70.0, "it turned through {turned} degrees");
    }
}

#[test]
fn a_ring_of_walkers_swaps_sides() {
    let floor = Floor::new(hall());
    for count in [3, 4, 8, 30] {
        let mut stage = Stage::default();
        for offset in (0..count).map(|it| Point::toward((it * 360 / count) as f32) * 7.0) {
            stage.send(&floor, at(10.0, 10.0) + offset, at(10.0, 10.0) - offset, 0.1);
        }
        assert!(stage.finish(&floor, 0.1, 30.0).is_some(), "{count} walkers");
    }
}

#[test]
fn a_row_of_people_is_walked_round_and_left_in_place() {
    let floor = Floor::new(hall());
    // The last two rows reach a wall, so there is only one way round.
    for (count, first) in [(1, 10.0), (2, 9.6), (7, 7.6), (4, 0.6), (4, 17.0)] {
        for place in [Stage::stand, Stage::seat] {
            let row: Vec<_> = (0..count).map(|it| at(10.0, first + it as f32 * 0.8)).collect();
            let middle = (row[0].y + row[count - 1].y) / 2.0;
            let mut stage = Stage::default();
            row.iter().for_each(|&it| place(&mut stage, it));
            stage.send(&floor, at(5.0, middle), at(15.0, middle), 0.1);
            assert!(stage.finish(&floor, 0.1, 14.0).is_some(), "{count} from {first}");
            assert!(stage.walkers.iter().zip(&row).all(|(walker, &at)| walker.at == at));
        }
    }
}

#[test]
fn walking_up_to_somebody_does_not_move_him() {
    let floor = Floor::new(hall());
    for (tick, within) in [(0.033, 1.0), (0.1, 1.0), (1.0, 1.0), (0.1, 0.7)] {
        let mut stage = Stage::default();
        stage.stand(at(10.0, 10.0));
        for offset in [0.0, 20.0, 90.0, 200.0].map(|it| Point::toward(it) * 6.0) {
            stage.send(&floor, at(10.0, 10.0) + offset, at(10.0, 10.0), within);
        }
        stage.finish(&floor, tick, 10.0).unwrap();
        assert_eq!(stage.walkers[0].at, at(10.0, 10.0));
    }
}

#[test]
fn a_walker_does_not_swerve_for_somebody_beyond_its_end() {
    let mut walkers = [at(8.0, 10.0), at(10.0, 10.0)].map(|it| Walker::new(it, RADIUS));
    (walkers[0].wish, walkers[0].remaining) = (at(1.3, 0.0), Some(1.0));
    Crowd::default().step(&Floor::new(hall()), &mut walkers, 0.1);
    assert_eq!(walkers[0].at.y, 10.0);
}

#[test]
fn a_heap_of_walkers_drifts_apart() {
    let floor = Floor::new(hall());
    for (count, spot) in [(2, at(10.0, 10.0)), (25, at(10.0, 10.0)), (8, at(0.3, 0.3))] {
        let mut stage = Stage::default();
        (0..count).for_each(|_| stage.stand(spot));
        (0..150).for_each(|_| stage.tick(&floor, &mut Crowd::default(), 0.1));
        for (index, walker) in stage.walkers.iter().enumerate() {
            assert!(stage.walkers[..index].iter().all(|it| gap(it, walker) > -0.01), "{count}");
            assert_eq!(walker.velocity, Point::ZERO);
        }
    }
}

#[test]
fn a_door_that_closes_on_somebody_puts_him_beside_it() {
    let floor = Floor::new(sealed_rooms());
    let mut walkers = [Walker::new(at(9.98, 10.0), RADIUS)];
    Crowd::default().step(&floor, &mut walkers, 0.01);
    assert!(fits(&floor, walkers[0].at, RADIUS) && walkers[0].at.distance(at(9.6, 10.0)) < 0.01);
}

/// Two crowds, ten seconds into pressing through a door.
fn press(floor: &Floor) -> Stage {
    let (mut stage, mut crowd) = (Stage::default(), Crowd::default());
    for index in 0..12 {
        let offset = at(3.0 + (index % 3) as f32, (index / 3) as f32 * 1.1 - 2.0);
        stage.send(floor, at(10.0, 10.0) - offset, at(12.0, 10.0) + offset, 0.5);
        stage.send(floor, at(10.0, 10.0) + offset, at(8.0, 10.0) - offset, 0.5);
    }
    (0..100).for_each(|_| stage.tick(floor, &mut crowd, 0.1));
    stage
}

#[test]
fn when_nobody_wishes_to_move_a_step_only_stops_them() {
    let floor = Floor::new(two_rooms(1.0));
    let mut walkers = press(&floor).walkers;
    walkers.iter_mut().for_each(|it| it.wish = Point::ZERO);
    let mut expected = walkers.clone();
    expected.iter_mut().for_each(|it| it.velocity = Point::ZERO);
    Crowd::default().step(&floor, &mut walkers, 0.1);
    assert_eq!(walkers, expected);
}

#[test]
fn saving_and_loading_changes_nothing() {
    let floor = Floor::new(two_rooms(1.0));
    let mut stage = press(&floor);
    let (mut loaded, mut crowd) = (stage.clone(), Crowd::default());
    for _ in 0..100 {
        stage.tick(&floor, &mut crowd, 0.1);
        loaded = postcard::from_bytes(&postcard::to_allocvec(&loaded).unwrap()).unwrap();
        loaded.tick(&Floor::new(two_rooms(1.0)), &mut Crowd::default(), 0.1);
        assert_eq!(loaded, stage);
    }
}

/// If this changes, so does every recorded run on a floor.
#[test]
fn a_run_is_the_same_on_every_platform() {
    let saved = postcard::to_allocvec(&press(&Floor::new(two_rooms(1.0)))).unwrap();
    assert_eq!(format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&saved)), "5887be4c6fa2511f");
}
