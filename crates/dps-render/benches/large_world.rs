//! Times 960×540 frames, with PNG encoding, of 100,000 blocks and 5,000 markers.
//!
//! ```sh
//! cargo bench -p dps-render
//! ```

#![expect(clippy::print_stdout, reason = "the figures are the output")]

use std::error::Error;
use std::time::{Duration, Instant};

use dps_game::math::{BlockPos, Vec3};
use dps_game::{BlockState, Profile};
use dps_render::{Hud, Metadata, RenderOptions, Renderer};
use dps_world::{DimensionId, World};

const RUNS: usize = 15;

fn main() -> Result<(), Box<dyn Error>> {
    let overview = RenderOptions::default();
    let mut close_up = overview.clone();
    close_up.position = Some([5.0, 12.0, 25.0]);
    close_up.yaw = -90.0;
    close_up.pitch = 35.0;
    println!(
        "{:<34} {:>7} {:>8} {:>8}  capture resolve   build  raster     png",
        "ms", "blocks", "median", "fastest"
    );
    for (camera, options) in [("automatic camera", overview), ("close-up", close_up)] {
        let mut world = large_world()?;
        report(&format!("{camera}, first frame"), |_| {
            Ok(Renderer::new().render(&world, &options, &Hud::default())?.metadata)
        })?;

        let mut renderer = Renderer::new();
        renderer.render(&world, &options, &Hud::default())?;
        report(&format!("{camera}, one block set"), |run| {
            world.set_block(
                DimensionId::OVERWORLD,
                BlockPos::new(25, 1, 25),
                block(["dirt", "stone"][run % 2])?,
            );
            Ok(renderer.render(&world, &options, &Hud::default())?.metadata)
        })?;
    }
    Ok(())
}

/// Prints the times of whole frames, and of the stages of the fastest.
fn report(
    name: &str,
    mut frame: impl FnMut(usize) -> Result<Metadata, Box<dyn Error>>,
) -> Result<(), Box<dyn Error>> {
    let mut runs: Vec<(Duration, Metadata)> = Vec::new();
    for run in 0..RUNS {
        let started = Instant::now();
        let metadata = frame(run)?;
        runs.push((started.elapsed(), metadata));
    }
    runs.sort_by_key(|(time, _)| *time);
    let [median, fastest] = [RUNS / 2, 0].map(|rank| runs[rank].0.as_secs_f64() * 1e3);
    let best = &runs[0].1;
    let stages = [
        best.world_capture_nanos,
        best.asset_resolve_nanos,
        best.scene_build_nanos,
        best.rasterize_nanos,
        best.png_encode_nanos,
    ];
    let stages = stages.map(|nanos| format!("{:8.1}", nanos as f64 / 1e6)).concat();
    println!("{name:<34} {:>7} {median:8.1} {fastest:8.1} {stages}", best.visible_blocks);
    Ok(())
}

fn block(name: &str) -> Result<BlockState, Box<dyn Error>> {
    let blocks = Profile::default_release().blocks();
    Ok(blocks.default_state(blocks.get(name).ok_or("unknown block")?))
}

/// A stone floor of 1000×2×50 blocks, and a marker to every 16 square blocks above it.
fn large_world() -> Result<World, Box<dyn Error>> {
    let mut world = World::new(Profile::default_release());
    let stone = block("stone")?;
    for index in 0..100_000 {
        world.set_block(
            DimensionId::OVERWORLD,
            BlockPos::new(index % 1000, index / 50_000, index / 1000 % 50),
            stone,
        );
    }
    let marker = world.profile().entity_types().get("marker").ok_or("unknown entity type")?;
    for index in 0..5_000 {
        let pos = Vec3::new(f64::from(index % 71 * 4) + 0.5, 64.0, f64::from(index / 71 * 4) + 0.5);
        world.summon(marker, DimensionId::OVERWORLD, pos, None)?;
    }
    Ok(world)
}
