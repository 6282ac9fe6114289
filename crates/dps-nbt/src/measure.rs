//! How large and how deep a value is, found without walking the parts that have not changed.
//!
//! Values share structure, so a few commands can build one that would fill the memory if written out.

use std::sync::atomic::{AtomicU64, Ordering};

/// The game's limit on nesting: no tag may sit inside this many containers.
pub const MAX_DEPTH: usize = 512;

/// The largest [`Measure::size`] that one write may store, and that binary NBT may decode to: 256 MiB.
pub const MAX_LOGICAL_SIZE: u64 = 256 << 20;

/// What a tag counts towards [`Measure::size`] beyond its contents.
pub(crate) const TAG_SIZE: u64 = 16;

/// The extent of a value, counting a shared part each time it appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measure {
    /// Roughly the bytes it would take unshared: 16 a tag, plus the bytes of keys, strings and arrays.
    pub size: u64,
    /// How many containers surround its most deeply nested tag: 0 for `1` and `[]`, 1 for `[1]`.
    pub depth: u16,
}

impl Measure {
    const LARGEST_SIZE: u64 = u64::MAX >> 16;

    /// The measure of a tag with no children and `bytes` of contents.
    #[inline]
    pub(crate) fn leaf(bytes: usize) -> Self {
        Self { size: TAG_SIZE + bytes as u64, depth: 0 }
    }

    /// The measure of this container with one more child.
    #[inline]
    pub(crate) fn with_child(self, key_bytes: usize, child: Self) -> Self {
        Self {
            size: (self.size + key_bytes as u64 + child.size).min(Self::LARGEST_SIZE),
            depth: self.depth.max(child.depth.saturating_add(1)),
        }
    }
}

/// What is about to happen inside a container.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Change {
    Any,
    /// At most that one number replaces another, which leaves every measure as it is.
    Number,
}

/// A container's measure, or zero while it is unknown. Threads that race to fill it store the same value.
#[derive(Default)]
pub(crate) struct CachedMeasure(AtomicU64);

impl CachedMeasure {
    #[inline]
    pub(crate) fn get_or(&self, compute: impl FnOnce() -> Measure) -> Measure {
        match self.0.load(Ordering::Relaxed) {
            0 => self.fill(compute),
            packed => Measure { size: packed >> 16, depth: packed as u16 },
        }
    }

    #[inline(never)]
    fn fill(&self, compute: impl FnOnce() -> Measure) -> Measure {
        let measure = compute();
        self.0.store(measure.size << 16 | u64::from(measure.depth), Ordering::Relaxed);
        measure
    }

    #[inline(always)]
    pub(crate) fn prepare_for(&mut self, change: Change) {
        if change == Change::Any {
            self.clear();
        }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        *self.0.get_mut() = 0;
    }
}

/// A container is copied only in order to change it, so the copy starts unmeasured.
impl Clone for CachedMeasure {
    fn clone(&self) -> Self {
        Self::default()
    }
}
