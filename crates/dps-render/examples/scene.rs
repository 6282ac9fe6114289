//! Draws the picture in the documentation.
//!
//! ```sh
//! cargo run --release -p dps-render --example scene -- docs/images/scene.png [ASSETS]
//! ```

use std::error::Error;
use std::path::PathBuf;

use dps_game::Profile;
use dps_game::math::{BlockPos, Rotation, Vec3};
use dps_model::block::BlockInput;
use dps_nbt::{Reader, snbt};
use dps_render::{Hud, RenderOptions, Renderer};
use dps_world::{BlockBox, DimensionId, World};

/// Boxes of blocks, from corner to corner. A later one replaces an earlier one.
const BLOCKS: &[([i32; 3], [i32; 3], &str)] = &[
    // The island, its pond and its path.
    ([0, -2, 0], [15, -2, 13], "stone"),
    ([15, -2, 4], [15, -2, 4], "iron_ore"),
    ([6, -2, 13], [7, -2, 13], "coal_ore"),
    ([0, -1, 0], [15, -1, 13], "grass_block"),
    ([10, -2, 9], [13, -2, 12], "sand"),
    ([10, -1, 9], [13, -1, 12], "water"),
    ([11, 0, 11], [11, 0, 11], "lily_pad"),
    ([4, -1, 8], [4, -1, 13], "dirt_path"),
    // The house.
    ([1, 0, 1], [7, 0, 6], "cobblestone"),
    ([1, 1, 1], [7, 3, 6], "oak_planks"),
    ([2, 1, 2], [6, 3, 5], "air"),
    ([1, 1, 6], [1, 3, 6], "oak_log"),
    ([7, 1, 6], [7, 3, 6], "oak_log"),
    ([7, 1, 1], [7, 3, 1], "oak_log"),
    ([7, 2, 3], [7, 2, 4], "glass"),
    ([2, 2, 6], [2, 2, 6], "glass"),
    ([6, 2, 6], [6, 2, 6], "glass"),
    ([4, 1, 6], [4, 1, 6], "spruce_door[facing=north,half=lower]"),
    ([4, 2, 6], [4, 2, 6], "spruce_door[facing=north,half=upper]"),
    ([5, 2, 7], [5, 2, 7], "wall_torch[facing=south]"),
    ([3, 0, 7], [5, 0, 7], "stone_brick_stairs[facing=north]"),
    ([1, 4, 2], [7, 4, 5], "oak_planks"),
    ([0, 4, 6], [8, 4, 6], "brick_stairs[facing=north]"),
    ([0, 4, 1], [8, 4, 1], "brick_stairs[facing=south]"),
    ([0, 5, 5], [8, 5, 5], "brick_stairs[facing=north]"),
    ([0, 5, 2], [8, 5, 2], "brick_stairs[facing=south]"),
    ([1, 5, 3], [7, 5, 4], "oak_planks"),
    ([0, 6, 3], [8, 6, 4], "brick_slab"),
    // The garden.
    ([0, 0, 12], [0, 0, 12], "oak_fence[east=true,north=true]"),
    ([0, 0, 9], [0, 0, 11], "oak_fence[south=true,north=true]"),
    ([1, 0, 12], [3, 0, 12], "oak_fence[east=true,west=true]"),
    ([4, 0, 12], [4, 0, 12], "oak_fence_gate[facing=north]"),
    ([5, 0, 12], [7, 0, 12], "oak_fence[east=true,west=true]"),
    ([8, 0, 12], [8, 0, 12], "oak_fence[west=true]"),
    ([8, 1, 12], [8, 1, 12], "lantern"),
    ([1, 0, 9], [1, 0, 9], "poppy"),
    ([2, 0, 10], [2, 0, 10], "dandelion"),
    ([9, 0, 13], [9, 0, 13], "short_grass"),
    ([15, 0, 10], [15, 0, 10], "cornflower"),
    ([8, 0, 5], [8, 0, 5], "crafting_table"),
    ([14, 0, 6], [14, 1, 6], "light_blue_stained_glass"),
    ([14, 0, 7], [14, 0, 7], "orange_stained_glass"),
    ([11, 0, 6], [11, 0, 6], "chiseled_stone_bricks"),
    // The tree.
    ([11, 3, 0], [15, 4, 3], "oak_leaves"),
    ([12, 5, 0], [14, 5, 2], "oak_leaves"),
    ([13, 0, 1], [13, 4, 1], "oak_log"),
];

const ENTITIES: &[(&str, [f64; 3], &str)] = &[
    ("pig", [11.4, 0.0, 1.8], "{Rotation:[-50f,0f]}"),
    (
        "item_display",
        [11.5, 1.9, 6.5],
        r#"{item:{id:"diamond_sword"},billboard:"vertical",transformation:[-1.5f,0f,0f,0f,0f,1.5f,0f,0f,0f,0f,-1.5f,0f,0f,0f,0f,1f]}"#,
    ),
    (
        "block_display",
        [11.6, 0.7, 10.4],
        r#"{block_state:{Name:"gold_block"},transformation:{translation:[0f,0f,0f],left_rotation:[0.28f,0.36f,0.12f,0.88f],scale:[0.8f,0.8f,0.8f],right_rotation:[0f,0f,0f,1f]}}"#,
    ),
    (
        "text_display",
        [6.5, 7.3, 5.0],
        r#"{text:[{text:"Datapack ",color:"white"},{text:"Sandbox",color:"gold"}],billboard:"center",background:-1442840576,transformation:[3f,0f,0f,0f,0f,3f,0f,0f,0f,0f,3f,0f,0f,0f,0f,1f]}"#,
    ),
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1).map(PathBuf::from);
    let output = arguments.next().ok_or("usage: scene OUTPUT.png [ASSETS]")?;
    let mut options = RenderOptions::default();
    options.width = 800;
    options.height = 500;
    options.position = Some([23.0, 10.5, 28.5]);
    options.yaw = 145.5;
    options.pitch = 21.0;
    options.field_of_view = 35.0;
    options.minecraft_assets = arguments.next();
    let image = Renderer::new().render(&world()?, &options, &Hud::default())?.image;

    // A frame's own PNG file is made for speed, and this one is made to be small.
    let mut encoder = png::Encoder::new(std::fs::File::create(output)?, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    let rgb: Vec<u8> = image.pixels().iter().flat_map(|pixel| &pixel[..3]).copied().collect();
    Ok(encoder.write_header()?.write_image_data(&rgb)?)
}

fn world() -> Result<World, Box<dyn Error>> {
    let profile = Profile::default_release();
    let mut world = World::new(profile);
    for &(from, to, block) in BLOCKS {
        let state = BlockInput::read(&mut Reader::new(block), world.registries())?.state;
        let [from, to] = [from, to].map(|[x, y, z]| BlockPos::new(x, y, z));
        world.fill(DimensionId::OVERWORLD, BlockBox::new(from, to), state);
    }
    for &(kind, [x, y, z], nbt) in ENTITIES {
        let kind = profile.entity_types().get(kind).ok_or("unknown entity type")?;
        let nbt = snbt::parse(nbt, profile.snbt_dialect())?;
        world.summon(kind, DimensionId::OVERWORLD, Vec3::new(x, y, z), nbt.as_compound())?;
    }
    let player = world.add_player("Alex")?;
    world.teleport(player, DimensionId::OVERWORLD, Vec3::new(7.6, 0.0, 9.6), Rotation::new(-25.0, 0.0));
    Ok(world)
}
