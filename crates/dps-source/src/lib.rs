//! Files, places in them, and JSON. Internal to Datapack Sandbox.
//!
//! Nothing here knows of the game.

pub mod files;
pub mod json;
mod place;
mod span;

pub use place::{Lines, Place};
pub use span::Span;

/// How many of one file's problems are listed.
pub const MAX_PER_FILE: usize = 50;
