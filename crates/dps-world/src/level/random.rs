//! Random sequences, and the level's own generators.

use dps_game::random::{Lcg, Xoroshiro};

/// A named stream of random numbers, as `/random` and loot tables use.
#[derive(Clone, Debug, PartialEq)]
pub struct RandomSequence {
    pub(crate) generator: Xoroshiro,
    /// The value that a fixture seeded it with, until the first draw.
    pub(crate) seed: Option<i64>,
}

impl RandomSequence {
    /// The 64 bits that snapshots show: a fixture's seed until the first draw, else a digest of the generator.
    pub fn state(&self) -> i64 {
        let [low, high] = self.generator.state();
        self.seed.unwrap_or(low ^ high)
    }
}

/// The generators that snapshots do not show. Each starts from the seed when first used, or if that changes.
#[derive(Clone, Debug)]
pub(crate) struct Generators {
    pub(crate) seed: i64,
    pub(crate) level: Lcg,
    /// Apart from the level's, so that summoning an entity does not shift what a pack draws.
    pub(crate) uuids: Xoroshiro,
}

impl Generators {
    pub(crate) fn new(seed: i64) -> Self {
        Self { seed, level: Lcg::new(seed), uuids: Xoroshiro::new(seed) }
    }
}

impl Default for Generators {
    fn default() -> Self {
        Self::new(0)
    }
}
