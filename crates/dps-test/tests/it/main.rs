//! The crate from outside.

mod assertions;
mod false_passes;
mod files;
mod large_world;
mod manifests;
mod quick_test;
mod shared_packs;
