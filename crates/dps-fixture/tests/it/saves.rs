//! Importing saved worlds, and structure files.

use std::fs;
use std::path::Path;

use dps_game::Id;
use dps_game::math::{BlockPos, Vec3};
use dps_model::structure::{Placement, Structure};
use dps_model::{Mirror, TemplateRotation};
use dps_nbt::binary::{self, Compression};
use dps_nbt::{Dialect, snbt};
use dps_world::{DimensionId, World};
use serde_json::json;
use twox_hash::XxHash32;

use crate::support::{OVERWORLD, apply, block, sample, snapshot, world};

/// Chunk -1 2, with 17 states so that indexes take five bits: a chest at -15 -16 32 and stone at -4 -16 32.
fn chunk(compression: Compression) -> Vec<u8> {
    let palette = format!(
        "{}{{Name:'chest',Properties:{{facing:'east'}}}},{{Name:'stone'}}",
        "{Name:'cave_air'},".repeat(15)
    );
    let data = format!("[L;{}L,16L{}]", 15 << 5, ",0L".repeat(340));
    let text = format!(
        "{{sections:[{{Y:-5b}},{{Y:-1b,biomes:{{palette:['minecraft:desert','a:own'],data:[L;2L]}},block_states:{{palette:[{palette}],data:{data}}}}}],\
         block_entities:[{{id:'chest',x:-15,y:-16,z:32,CustomName:'Box'}}]}}"
    );
    let tag = snbt::parse(&text, Dialect::Modern).expect("the chunk is valid SNBT");
    binary::write(tag.as_compound().expect("it is a compound"), compression).expect("it can be written")
}

fn lz4(bytes: &[u8]) -> Vec<u8> {
    let block = |token: u8, stored: &[u8], len: usize, checksum: u32| {
        let numbers = [stored.len() as u32, len as u32, checksum].map(u32::to_le_bytes).concat();
        [b"LZ4Block".as_slice(), &[token], &numbers, stored].concat()
    };
    let checksum = XxHash32::oneshot(0x9747_B28C, bytes) & 0x0FFF_FFFF;
    [block(0x26, &lz4_flex::block::compress(bytes), bytes.len(), checksum), block(0x16, &[], 0, 0)].concat()
}

fn region(compression: u8, payload: &[u8]) -> Vec<u8> {
    let mut file = vec![0; 8192];
    file[(2 * 32 + 31) * 4..][..4].copy_from_slice(&[0, 0, 2, 2]);
    file.extend((payload.len() as u32 + 1).to_be_bytes().into_iter().chain([compression]));
    [&file, payload].concat()
}

fn import(folder: &str, files: &[(&str, &[u8])], dimension: &str) -> Result<World, String> {
    let save = tempfile::tempdir().expect("there is a temporary folder");
    let regions = save.path().join(folder).join("region");
    fs::create_dir_all(&regions).expect("it is writable");
    for (name, bytes) in files {
        fs::write(regions.join(name), bytes).expect("it is writable");
    }
    let mut world = world();
    let fixture =
        json!({"save": {"path": ".", "dimension": dimension, "from": [-1, 0, 32], "to": [0, 0, 63]}});
    apply(&mut world, save.path(), fixture).map(|()| world).map_err(|error| error.to_string())
}

#[test]
fn every_compression_and_both_layouts_are_read() {
    let (raw, zlib) = (chunk(Compression::None), chunk(Compression::Zlib));
    let regions = [
        region(1, &chunk(Compression::Gzip)),
        region(2, &zlib),
        region(3, &raw),
        region(4, &lz4(&raw)),
        region(0x82, &[]),
    ];
    for (region, folder) in regions.iter().zip(["", "dimensions/minecraft/overworld"].iter().cycle()) {
        let files = [("r.-1.0.mca", region.as_slice()), ("c.-1.2.mcc", &zlib), ("r.0.0.mca", &[])];
        let world = import(folder, &files, "overworld").unwrap();
        assert_eq!(
            (world.block_count(OVERWORLD), world.block(OVERWORLD, BlockPos::new(-4, -16, 32))),
            (2, block("stone"))
        );
        let chest = world.block_json(OVERWORLD, BlockPos::new(-15, -16, 32));
        assert_eq!(
            (&chest["properties"]["facing"], &chest["nbt"]["CustomName"]),
            (&json!("east"), &json!("Box"))
        );
    }
}

#[test]
fn a_chunk_brings_its_biomes_and_snapshots_leave_them_out() {
    let mut world =
        import("", &[("r.-1.0.mca", &region(3, &chunk(Compression::None)))], "overworld").unwrap();
    let biomes = |world: &World| {
        [(-16, -16), (-12, -13), (-12, -12), (-12, 0)]
            .map(|(x, y)| world.biome(OVERWORLD, BlockPos::new(x, y, 32)).path().to_owned())
    };
    assert_eq!(biomes(&world), ["desert", "own", "desert", "plains"]);
    assert_eq!(snapshot(&world)["biomes"], json!([]));
    world.set_biome(OVERWORLD, BlockPos::new(-16, -16, 32), &Id::minecraft("swamp"));
    assert_eq!(biomes(&world), ["swamp", "own", "desert", "plains"]);
}

#[test]
fn both_forms_of_block_state_are_imported_into_26_3() {
    let text = format!(
        "{{sections:[{{Y:0b,block_states:{{palette:['air','poplar_planks',{{id:'oak_log',properties:{{axis:'x'}}}},\
         {{Name:'decorated_pot'}}],data:[L;{}L{}]}}}}],block_entities:[{{x:-14,y:0,z:32,sherds:['minecraft:brick']}}],\
         Entities:[{{id:'block_display',Pos:[-8d,0d,40d],block_state:{{Name:'minecraft:stone'}}}}]}}",
        0x321,
        ",0L".repeat(255)
    );
    let chunk = snbt::parse(&text, Dialect::Modern).unwrap();
    let region = region(3, &binary::write(chunk.as_compound().unwrap(), Compression::None).unwrap());
    let save = tempfile::tempdir().unwrap();
    for folder in ["region", "entities"] {
        fs::create_dir(save.path().join(folder)).unwrap();
        fs::write(save.path().join(folder).join("r.-1.0.mca"), &region).unwrap();
    }
    let mut world = World::new(dps_game::Profile::by_id("26.3").unwrap());
    apply(&mut world, save.path(), json!({"save": {"path": ".", "chunk": [-1, 2]}})).unwrap();

    let [planks, log, pot] = [-16, -15, -14].map(|x| world.block_json(OVERWORLD, BlockPos::new(x, 0, 32)));
    assert_eq!((&planks["id"], &log["properties"]["axis"]), (&json!("minecraft:poplar_planks"), &json!("x")));
    assert_eq!(pot["nbt"]["sherds"], json!({"back": {"id": "minecraft:brick"}}));
    let (_, display) = world.entities().next().unwrap();
    assert_eq!(display.stored("block_state").and_then(|state| state.as_str()), Some("minecraft:stone"));
}

#[test]
fn a_damaged_region_is_an_error() {
    let raw = chunk(Compression::None);
    let (whole, mut flipped) = (region(3, &raw), lz4(&raw));
    flipped[17] ^= 1;
    let cases = [
        (whole[..100].to_vec(), "cut short"),
        (whole[..8300].to_vec(), "cut short"),
        (region(3, &raw[..50]), "cut short"),
        (region(2, &raw), "compression is damaged"),
        (region(9, &raw), "unknown type 9"),
        (region(4, &flipped), "LZ4 data is damaged"),
        (region(3, &[0; 9000]), "impossible"),
    ];
    for (region, cause) in cases {
        let error = import("", &[("r.-1.0.mca", &region)], "overworld").unwrap_err();
        assert!(error.contains("chunk -1 2") && error.contains(cause), "{error}");
    }
}

#[test]
fn an_import_stays_inside_its_save_and_its_limits() {
    assert!(import("", &[], "a:../../..").unwrap_err().contains("outside the save"));
    let region = region(3, &chunk(Compression::None));
    assert!(import("DIM-1", &[("r.-1.0.mca", &region)], "the_nether").unwrap_err().contains("build limits"));
    let huge = json!({"save": {"path": ".", "from": [i32::MIN, 0, i32::MIN], "to": [i32::MAX, 0, i32::MAX]}});
    assert!(apply(&mut world(), Path::new(""), huge).unwrap_err().message().contains("the limit is 4096"));
}

#[test]
#[ignore = "needs the files in ../shared"]
fn shared_save_is_imported() {
    let save = sample("samples/world-26.1");
    let whole = |[x, z]: [i32; 2]| json!({"path": ".", "dimension": "cc:void", "from": [x * 512, 0, z * 512], "to": [x * 512 + 511, 0, z * 512 + 511]});
    let mut world = world();
    apply(&mut world, &save, json!({"saves": [whole([-1, 1]), whole([2, -1]), whole([-3, -3])]})).unwrap();
    let void = world.names().lookup::<DimensionId>(&Id::parse("cc:void").unwrap());
    assert!(world.entities().all(|(_, entity)| Some(entity.dimension) == void));
    assert!(world.entities().any(|(_, entity)| entity.type_id().path() == "vindicator"));
}

#[test]
#[ignore = "needs the files in ../shared"]
fn shared_structures_are_read() {
    let folder = sample("samples/structures-26.2");
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let structure = Structure::read(&fs::read(&file).unwrap(), world().registries()).unwrap();
        assert!(structure.unknown_blocks.is_empty() && !structure.runs.is_empty());
        assert_eq!(structure.palettes.len() > 1, file.ends_with("shipwreck_with_mast.nbt"));
    }
}

#[test]
fn a_placement_moves_blocks_points_states_and_yaws_alike() {
    let (origin, profile) = (BlockPos::new(10, 0, 10), world().profile());
    for (&mirror, &rotation) in
        Mirror::ALL.iter().flat_map(|mirror| std::iter::repeat(mirror).zip(TemplateRotation::ALL))
    {
        let (placement, pos) = (Placement { origin, mirror, rotation }, BlockPos::new(1, 2, 3));
        assert_eq!(placement.point(pos.center()), placement.block_pos(pos).center());
        let south = placement.block_pos(BlockPos::new(0, 0, 1)) - origin;
        let view = dps_game::math::Rotation { yaw: placement.yaw(0.0), pitch: 0.0 }
            .view_vector(profile.sine_table());
        assert!(view.distance(south.corner()) < 0.001);
    }
    let turned = Placement { origin, mirror: Mirror::FrontBack, rotation: TemplateRotation::Clockwise90 };
    assert_eq!(turned.point(Vec3::new(1.5, 0.0, 3.5)), Vec3::new(7.5, 0.0, 9.5));
    assert_eq!(profile.blocks().value(turned.state(block("chest"), profile), "facing"), Some("east"));
}
