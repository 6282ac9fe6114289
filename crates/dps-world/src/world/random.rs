//! Drawing random numbers and UUIDs.

use dps_game::Id;
use dps_game::random::{Lcg, Random, SequenceSettings, Xoroshiro};
use uuid::Uuid;

use super::World;
use crate::SortedMap;
use crate::level::{Generators, RandomSequence};

impl World {
    #[inline]
    fn generators(&mut self) -> &mut Generators {
        let seed = self.settings().seed;
        if self.state.generators.seed != seed {
            self.state.generators = Generators::new(seed);
        }
        &mut self.state.generators
    }

    /// The generator for whatever has no sequence of its own.
    #[inline]
    pub fn random(&mut self) -> &mut Lcg {
        &mut self.generators().level
    }

    /// A version 4 UUID that no entity has. The same seed gives the same series.
    pub fn new_uuid(&mut self) -> Uuid {
        loop {
            let generator = &mut self.generators().uuids;
            let halves = Uuid::from_u64_pair(generator.next_long() as u64, generator.next_long() as u64);
            let uuid = uuid::Builder::from_random_bytes(halves.into_bytes()).into_uuid();
            if self.entity_by_uuid(uuid).is_none() {
                return uuid;
            }
        }
    }

    /// The random sequences that have been started.
    pub fn random_sequences(&self) -> &SortedMap<Id, RandomSequence> {
        &self.level().sequences
    }

    /// A sequence's generator, to draw from. One that does not exist starts from the default settings.
    pub fn random_sequence(&mut self, id: &Id) -> &mut Xoroshiro {
        let level = self.level_mut();
        let start = || RandomSequence {
            generator: Xoroshiro::for_sequence(level.settings.seed, id, level.sequence_defaults),
            seed: None,
        };
        let sequence = level.sequences.get_or_insert_with(id, start);
        sequence.seed = None;
        &mut sequence.generator
    }

    /// Starts a sequence again, from `settings` or else from the default ones.
    pub fn reset_random_sequence(&mut self, id: &Id, settings: Option<SequenceSettings>) {
        let level = self.level_mut();
        let generator =
            Xoroshiro::for_sequence(level.settings.seed, id, settings.unwrap_or(level.sequence_defaults));
        level.sequences.insert(id.clone(), RandomSequence { generator, seed: None });
    }

    /// Forgets every sequence and returns how many there were. Any `defaults` apply to those started later.
    pub fn reset_random_sequences(&mut self, defaults: Option<SequenceSettings>) -> usize {
        let level = self.level_mut();
        level.sequence_defaults = defaults.unwrap_or(level.sequence_defaults);
        std::mem::take(&mut level.sequences).len()
    }

    /// Starts a sequence from a 64-bit seed, which snapshots show until the first draw.
    pub fn seed_random_sequence(&mut self, id: Id, seed: i64) {
        self.level_mut()
            .sequences
            .insert(id, RandomSequence { generator: Xoroshiro::new(seed), seed: Some(seed) });
    }
}
