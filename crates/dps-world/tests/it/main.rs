//! The world, tested from outside.

mod edits;
mod entity;
mod fixtures;
mod journal;
mod long_lists;
mod saves;
mod state;
mod support;
