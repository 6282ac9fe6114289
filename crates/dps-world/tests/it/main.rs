//! The world, tested from outside.

mod edits;
mod entity;
mod journal;
mod long_lists;
mod state;
mod support;
