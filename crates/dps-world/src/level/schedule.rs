//! The queue behind `/schedule`.

use std::fmt;

use dps_game::Id;

use crate::{SortedMap, SortedSet};

/// What a scheduled event runs. It is looked up when it falls due.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Callback {
    /// Every function in a tag.
    Tag(Id),
    /// One function.
    Function(Id),
}

impl fmt::Display for Callback {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tag(id) => write!(formatter, "#{id}"),
            Self::Function(id) => id.fmt(formatter),
        }
    }
}

/// Scheduled events. They run by due tick, and within a tick in the order in which they were added.
#[derive(Clone, Debug, Default)]
pub struct Schedule {
    /// By due tick and serial number.
    pub(crate) queue: SortedMap<(i64, u64), Callback>,
    /// Each callback's due ticks, with their serial numbers.
    by_callback: SortedMap<Callback, SortedMap<i64, u64>>,
    /// In the order of snapshots.
    pub(crate) listing: SortedSet<(i64, Callback)>,
    next_serial: u64,
}

impl Schedule {
    /// The number of events.
    pub fn len(&self) -> usize {
        self.queue.len()
    }

    /// Whether nothing is scheduled.
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// Each event with its due tick, in the order in which they will run.
    pub fn iter(&self) -> impl Iterator<Item = (i64, &Callback)> {
        self.queue.iter().map(|(&(due_tick, _), callback)| (due_tick, callback))
    }

    /// Adds an event. As in the game, it returns false and adds nothing if the callback is already due then.
    pub fn add(&mut self, callback: Callback, due_tick: i64) -> bool {
        if !self.listing.add((due_tick, callback.clone())) {
            return false;
        }
        self.by_callback.get_or_insert_with(&callback, SortedMap::default).insert(due_tick, self.next_serial);
        self.queue.insert((due_tick, self.next_serial), callback);
        self.next_serial += 1;
        true
    }

    /// Removes every event of a callback and returns how many there were.
    pub fn clear(&mut self, callback: &Callback) -> usize {
        let Some(events) = self.by_callback.remove(callback) else { return 0 };
        for (&due_tick, &serial) in events.iter() {
            self.queue.remove(&(due_tick, serial));
            self.listing.remove(&(due_tick, callback.clone()));
        }
        events.len()
    }

    pub(crate) fn take(&mut self, key @ (due_tick, _): (i64, u64)) -> Option<Callback> {
        let callback = self.queue.remove(&key)?;
        self.listing.remove(&(due_tick, callback.clone()));
        let events = self.by_callback.get_mut(&callback)?;
        events.remove(&due_tick);
        if events.is_empty() {
            self.by_callback.remove(&callback);
        }
        Some(callback)
    }
}
