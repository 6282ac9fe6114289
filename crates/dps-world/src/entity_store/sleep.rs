//! Which entities a simulated tick has to visit.

use std::num::NonZeroU32;

use dps_model::Difficulty;

use super::EntitySet;
use crate::blocks::SectionPos;
use crate::entity::{Entity, EntityId};
use crate::shared::Hint;
use crate::{DimensionId, SortedSet};

/// The number of a round, which is one visit to each entity that is awake.
pub(crate) type Round = NonZeroU32;

/// An entity is awake, asleep, or so [inert](Entity::is_inert) that it was never either.
#[derive(Clone, Debug)]
pub(crate) struct Sleep {
    pub(crate) awake: EntitySet,
    /// The entities to wake, each before a round. One may have been woken since.
    pub(crate) alarms: SortedSet<(Round, EntityId)>,
    /// The sections in which blocks have changed since the sleepers there were last woken.
    pub(crate) disturbed: Vec<(DimensionId, SectionPos)>,
    /// The round that is running, or else the next.
    pub(crate) round: Round,
    /// The last entity that the running round came to.
    pub(crate) cursor: Option<EntityId>,
    /// Where that entity was among those awake.
    pub(crate) hint: Hint,
    /// Whether a round has begun since the ages of the sleepers were last brought up to date.
    pub(crate) has_arrears: bool,
    /// Monsters slept on the understanding that it would stay the same.
    pub(crate) difficulty: Difficulty,
}

impl Sleep {
    /// Past this many it is cheaper to wake everything.
    pub(crate) const MAX_DISTURBED: usize = 256;

    pub(crate) fn new(difficulty: Difficulty) -> Self {
        Self {
            awake: EntitySet::default(),
            alarms: SortedSet::default(),
            disturbed: Vec::new(),
            round: Round::MIN,
            cursor: None,
            hint: Hint::default(),
            has_arrears: false,
            difficulty,
        }
    }

    /// The first round in which an entity has yet to have its turn.
    pub(crate) fn next_round_of(&self, id: EntityId) -> Round {
        self.round.saturating_add(u32::from(Some(id) <= self.cursor))
    }

    /// How many turns an entity has slept through, from that of the round `since`.
    pub(crate) fn turns_missed(&self, id: EntityId, since: Round) -> u32 {
        self.next_round_of(id).get().saturating_sub(since.get())
    }

    /// Gives a sleeper the ticks that it has missed.
    pub(crate) fn catch_up(&self, id: EntityId, since: Round, entity: &mut Entity) {
        let missed = self.turns_missed(id, since);
        entity.body.ticks = entity.body.ticks.wrapping_add(missed);
        entity.grow_older(missed);
    }

    #[inline]
    pub(crate) fn disturb(&mut self, dimension: DimensionId, at: SectionPos) {
        if self.disturbed.len() <= Self::MAX_DISTURBED
            && !self.disturbed.iter().rev().any(|it| *it == (dimension, at))
        {
            self.disturbed.push((dimension, at));
        }
    }
}
