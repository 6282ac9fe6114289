//! Holds each fast path equal to the plain one.

mod compute;
mod fill;
mod hoppers;
mod machine;
mod macros;

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::Value;

/// Checks that `observe` sees the same of each input whether or not it is told to force the plain route.
fn compare_routes<S: Strategy>(usual_cases: u32, inputs: S, observe: impl Fn(&S::Value, bool) -> Value) {
    let cases =
        std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(usual_cases);
    let config = ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let outcome = TestRunner::new(config).run(&inputs, |input| {
        let differences = dps_world::diff::diff(&observe(&input, true), &observe(&input, false));
        prop_assert!(differences.is_empty(), "{differences:#?}");
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}
