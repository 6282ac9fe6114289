//! The engine's behaviour, seen from outside.

#![expect(clippy::unwrap_used, reason = "a failed step fails its test")]

mod api;
mod cases;
mod catalog;
mod datapack;
mod dummies;
mod entities;
mod events;
mod game_tests;
mod loading;
mod loot;
mod machine;
mod machines;
mod outputs;
mod pack;
mod profiler;
mod registries;
mod saved_data;
mod simulation;
mod terrain;
mod test_mods;
mod upgrades;
mod vanilla;
