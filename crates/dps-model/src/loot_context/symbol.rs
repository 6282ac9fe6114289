//! Names of objectives, score holders and tags inside data files.

use std::sync::atomic::{AtomicU32, Ordering};

use smol_str::SmolStr;

use crate::decode::{Decode, Node, Result};

/// A name that remembers where a world last found it, so that the next use hashes nothing.
///
/// Worlds with different name tables may share one symbol, so the index is only a guess: check
/// that it still stands for [`Symbol::as_str`] before relying on it.
#[derive(Debug)]
pub struct Symbol {
    text: SmolStr,
    guess: AtomicU32,
}

impl Symbol {
    /// A symbol that no world has looked up.
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), guess: AtomicU32::new(0) }
    }

    /// The name.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The index last given to [`Symbol::remember`].
    pub fn guess(&self) -> u32 {
        self.guess.load(Ordering::Relaxed)
    }

    /// Records where the name was found.
    pub fn remember(&self, index: u32) {
        self.guess.store(index, Ordering::Relaxed);
    }
}

impl Clone for Symbol {
    fn clone(&self) -> Self {
        Self::new(&self.text)
    }
}

impl Decode for Symbol {
    fn decode(node: Node<'_>) -> Result<Self> {
        node.string().map(Self::new)
    }
}
