//! The measures of takes whose story is known.

use enabl_director::{Measures, measure};
use enabl_lab::{Options, Take};

use crate::support::edition;

fn of_miller(take: &str) -> Measures {
    let take = Take::parse(&edition("library/tests/direction"), take).unwrap();
    measure(&take, &Options::default()).unwrap().1.remove("Ann").unwrap()
}

fn counts(it: &Measures) -> [u32; 5] {
    [it.switches, it.jumps, it.imposed_switches, it.abrupt_jumps, it.interruptions]
}

#[test]
fn a_detour_is_two_switches_and_no_jump_but_the_return_is_one() {
    let it = of_miller("at 25 Ann direct feed()\nticks 80");
    assert_eq!(counts(&it), [3, 1, 2, 0, 1]);
    let direction = &it.directions[0];
    assert_eq!(
        (direction.directive.given, direction.began, direction.ended),
        (25, Some(45), Some(65))
    );
    assert_eq!(
        (it.time["inside"]["grind"], it.time["inside"]["load"], it.time["outside"]["feed"]),
        (40, 20, 20)
    );
}

#[test]
fn an_excuse_does_not_hide_a_jump() {
    let it = of_miller(
        "set Ann.hasFlour = false\nset Ann.direction.threshold = 0.6\nat 25 Ann direct feed()\nticks 50",
    );
    assert_eq!((counts(&it), it.directions[0].began), ([1, 1, 1, 1, 1], Some(35)));
}

#[test]
fn a_take_without_directions_has_its_own_switches() {
    let it = of_miller("at 10 set Ann.shift = \"haul\"\nticks 100");
    assert_eq!(
        (counts(&it), it.directions.len(), it.time["inside"]["haul"]),
        ([1, 0, 0, 0, 0], 0, 20)
    );
}
