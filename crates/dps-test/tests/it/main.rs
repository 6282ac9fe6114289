//! The crate from outside.

mod assertions;
mod false_passes;
mod files;
mod in_memory;
mod large_world;
mod manifests;
mod quick_test;
mod shared_packs;
