//! Times the first use of each table, which a process pays once: `cargo bench -p dps-game --bench decode`.

use std::hint::black_box;
use std::io::{self, Write};
use std::time::Instant;

use dps_game::{BlockState, ItemId, Profile, Registry};

fn time<T>(name: &str, decode: impl FnOnce() -> T) -> io::Result<()> {
    let start = Instant::now();
    black_box(decode());
    let elapsed = start.elapsed();
    writeln!(io::stdout(), "{name:<20}{:>8} µs", elapsed.as_micros())
}

fn main() -> io::Result<()> {
    let profile = Profile::default_release();
    time("commands", || profile.commands())?;
    time("gamerules", || profile.gamerules())?;
    time("blocks", || profile.blocks())?;
    time("items", || profile.items())?;
    time("entity types", || profile.entity_types())?;
    time("common tags", || {
        [Registry::Block, Registry::Item, Registry::EntityType].map(|it| profile.tags(it))
    })?;
    time("item components", || profile.items().default_components(ItemId::AIR))?;
    time("block physics", || profile.blocks().opacity(BlockState::AIR))?;
    time("other registries", || Registry::ALL.iter().map(|&it| profile.registry(it).len()).sum::<usize>())
}
