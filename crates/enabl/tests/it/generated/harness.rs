//! What all property tests on generated programs need.

use std::fmt::Debug;

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

/// Shows only where two long lists first part.
pub(super) fn agree<T: PartialEq + Debug>(a: &[T], b: &[T]) -> Result<(), TestCaseError> {
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    prop_assert_eq!(a.get(same), b.get(same), "after {:?}", &a[same.saturating_sub(3)..same]);
    Ok(())
}

/// `PROPTEST_CASES` asks for a longer search.
pub(super) fn config(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}
