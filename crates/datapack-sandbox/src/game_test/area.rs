//! The place where a game test runs: a patch of flat world, with barriers around the test's template.

use dps_game::math::{Aabb, BlockPos, Vec3};
use dps_game::{BlockState, Id};
use dps_model::Mirror;
use dps_model::structure::Placement;
use dps_syntax::file::Directives;
use dps_world::{BlockBox, ChunkPos, DimensionId, World};

use crate::commands::blocks::template;
use crate::commands::execute::coordinate_scale;
use crate::outcome::Fallible;
use crate::server::{Server, Source};

/// The game picks a random place up to millions of blocks out. This one is as far, and the same every time.
const CORNER_XZ: i32 = 1_000_000;

/// How far the area's lowest block is above the bottom of the world.
const CORNER_HEIGHT: i32 = 6;

/// The layers of the flat world, from the bottom up.
const GROUND: [&str; 4] = ["bedrock", "dirt", "dirt", "grass_block"];

/// How far the ground reaches around the area.
const GROUND_MARGIN: i32 = 16;

/// Builds the area, and gives its bounds and the source that the test's lines run as.
pub(super) fn prepare(server: &mut Server, directives: &Directives) -> Fallible<(Aabb, Source)> {
    let dimension = server.world.names_mut().intern(&directives.dimension);
    coordinate_scale(server.world, dimension)?;
    let bottom = server.world.build_heights(dimension).start;
    let corner = BlockPos::new(CORNER_XZ, bottom + CORNER_HEIGHT, CORNER_XZ);
    let area = place_template(server, directives, dimension, corner)?;
    lay_ground(server.world, dimension, area, bottom);
    enclose(server.world, dimension, area, directives.sky_access);
    let mut source = Source { pos: corner.corner(), dimension, ..Source::SERVER };
    if let Some(coordinates) = &directives.dummy {
        let pos = source.resolve(server.world, coordinates);
        let name = if server.program.is_ward() { "dummy-1" } else { "Dummy100" };
        source.entity = Some(crate::actions::spawn_dummy(server, name, dimension, pos)?);
    }
    Ok((Aabb::new(area.min.corner(), area.max.corner() + Vec3::new(1.0, 1.0, 1.0)), source))
}

fn place_template(
    server: &mut Server,
    directives: &Directives,
    dimension: DimensionId,
    corner: BlockPos,
) -> Fallible<BlockBox> {
    if let Some(side) = empty_template_side(&directives.template) {
        return Ok(BlockBox::new(corner, corner.offset(side - 1, side - 1, side - 1)));
    }
    // A template turns about its first block, so it is moved back until the corner is its lowest block again.
    let [x, y, z] = server.program.template(&directives.template)?.size;
    let turned = Placement { origin: BlockPos::ZERO, mirror: Mirror::None, rotation: directives.rotation };
    let (low, high) = BlockPos::ZERO.min_max(turned.block_pos(BlockPos::new(x, y, z).offset(-1, -1, -1)));
    template::place_template(
        server,
        dimension,
        &directives.template,
        Placement { origin: corner - low, ..turned },
    )?;
    Ok(BlockBox::new(corner, corner + (high - low)))
}

/// The templates of air that the game and Ward bring.
fn empty_template_side(template: &Id) -> Option<i32> {
    match template.as_str() {
        "minecraft:empty" => Some(1),
        "ward:empty/3x3x3" => Some(3),
        "ward:empty/5x5x5" => Some(5),
        "ward:empty/9x9x9" => Some(9),
        _ => None,
    }
}

fn lay_ground(world: &mut World, dimension: DimensionId, area: BlockBox, bottom: i32) {
    let (min, max) = (
        area.min.offset(-GROUND_MARGIN, 0, -GROUND_MARGIN),
        area.max.offset(GROUND_MARGIN, 0, GROUND_MARGIN),
    );
    for (block, y) in GROUND.into_iter().zip(bottom..) {
        world.fill(
            dimension,
            BlockBox::new(BlockPos { y, ..min }, BlockPos { y, ..max }),
            default_state(world, block),
        );
    }
    let (first, last) = (ChunkPos::containing(area.min), ChunkPos::containing(area.max));
    for (x, z) in (first.x..=last.x).flat_map(|x| (first.z..=last.z).map(move |z| (x, z))) {
        world.set_chunk_forced(dimension, ChunkPos { x, z }, true);
    }
}

fn enclose(world: &mut World, dimension: DimensionId, area: BlockBox, has_sky_access: bool) {
    let barrier = default_state(world, "barrier");
    let shell = BlockBox::new(area.min.offset(-1, -1, -1), area.max.offset(1, (!has_sky_access).into(), 1));
    world.fill_with(dimension, shell, |pos, state| if area.contains(pos) { state } else { barrier });
}

fn default_state(world: &World, block: &str) -> BlockState {
    let blocks = world.profile().blocks();
    blocks.get(block).map_or(BlockState::AIR, |block| blocks.default_state(block))
}
