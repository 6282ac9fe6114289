//! Blocks and the level, where a case cannot reach: outputs, binary files and operators' commands.

use datapack_sandbox::{Channel, DiagnosticCode, ErrorCode, Sandbox, UnsupportedMode};
use dps_nbt::binary::{self, Compression};
use dps_nbt::{Dialect, snbt};
use serde_json::{Value, json};

use crate::pack::TestPack;

/// Stairs, a chest and a fence in a row along x, with a marker and an item frame.
const ROW: &str = r#"{size:[3,1,2],
    palette:[{Name:"minecraft:oak_stairs",Properties:{facing:"east"}},{Name:"minecraft:chest"},{Name:"minecraft:oak_fence"}],
    blocks:[{pos:[0,0,0],state:0},{pos:[1,0,0],state:1,nbt:{id:"minecraft:chest",Items:[{Slot:0b,id:"minecraft:apple",count:2}]}},
        {pos:[2,0,0],state:2}],
    entities:[{pos:[2.5d,0d,1.25d],blockPos:[2,0,1],nbt:{id:"minecraft:marker",UUID:[I;1,2,3,4],Rotation:[10f,5f]}},
        {pos:[1.5d,0.5d,1.03125d],blockPos:[1,0,1],nbt:{id:"minecraft:item_frame",Facing:3b,block_pos:[I;9,1,9]}}]}"#;

fn empty() -> Sandbox {
    TestPack::new("26.2").builder().command_feedback(true).build().expect("a sandbox")
}

fn with_template_file(bytes: Vec<u8>) -> Sandbox {
    let meta = br#"{"pack":{"description":"","min_format":107,"max_format":107}}"#.to_vec();
    let files = [("pack.mcmeta".to_owned(), meta), ("data/t/structure/s.nbt".to_owned(), bytes)];
    Sandbox::builder().version("26.2").pack_from_files("test", files).build().expect("a sandbox")
}

fn with_template(text: &str) -> Sandbox {
    let root = snbt::parse_compound(text, Dialect::Modern).expect("valid SNBT");
    with_template_file(binary::write(&root, Compression::Gzip).expect("writable NBT"))
}

#[track_caller]
fn run(sandbox: &mut Sandbox, command: &str) -> i32 {
    let result = sandbox.run_command(command).expect("no error");
    assert!(result.success, "`{command}` failed");
    result.return_value.expect("a result")
}

fn last_output(sandbox: &mut Sandbox, command: &str) -> Value {
    run(sandbox, command);
    let output = sandbox.outputs().last().expect("an output");
    json!([output.command, output.text, output.targets, output.payload])
}

#[test]
fn feedback_describes_what_changed() {
    let sandbox = &mut empty();
    let log =
        json!({"id": "minecraft:birch_log", "x": 3, "y": 7, "z": -1, "properties": {"axis": "z"}, "nbt": {}});
    let pos = json!({"x": 3, "y": 7, "z": -1});
    assert_eq!(
        last_output(sandbox, "setblock 3 7 -1 birch_log[axis=z] keep"),
        json!(["setblock", "1", ["3 7 -1"], {"changed": true, "mode": "keep", "pos": pos, "after": log}])
    );
    assert_eq!(
        last_output(sandbox, "fill 4 7 -1 3 7 -1 air"),
        json!(["fill", "1", ["3 7 -1"], {
            "mode": "replace", "volume": 2, "changed": 1, "from": pos, "to": {"x": 4, "y": 7, "z": -1},
            "block": {"id": "minecraft:air", "properties": {}, "nbt": {}}, "positions": ["3 7 -1"],
        }])
    );
    assert_eq!(
        last_output(sandbox, "time set 25000"),
        json!(["time set", "1000", [], {"argument": "25000", "beforeDayTime": 0, "afterDayTime": 1000, "gameTime": 0}])
    );
    assert_eq!(
        last_output(sandbox, "forceload add -1 40"),
        json!(["forceload add", "1", ["-1,2"], {"action": "add", "changed": 1, "forcedCount": 1, "chunks": [{"x": -1, "z": 2}]}])
    );
}

#[test]
fn a_template_is_turned_with_its_blocks_and_entities() {
    let sandbox = &mut with_template(ROW);
    assert_eq!(run(sandbox, "place template t:s 10 0 10 clockwise_90"), 1);
    run(sandbox, "execute if block 10 0 10 oak_stairs[facing=south] if block 10 0 12 oak_fence");
    assert_eq!(run(sandbox, "data get block 10 0 11 Items[0].count"), 2);
    run(sandbox, "execute if entity @e[type=marker,nbt={Pos:[9.75d,0d,12.5d],Rotation:[100f,5f]}]");
    run(sandbox, "execute if entity @e[type=item_frame,nbt={Facing:4b,block_pos:[I;9,0,11]}]");
}

#[test]
fn a_template_is_mirrored_about_its_origin() {
    let sandbox = &mut with_template(ROW);
    run(sandbox, "place template t:s 0 0 0 none front_back");
    run(sandbox, "execute if block 0 0 0 oak_stairs[facing=west] if block -2 0 0 oak_fence");
}

#[test]
fn long_rows_of_a_template_cross_sections_in_every_direction_and_order() {
    let cells = || (0..2).flat_map(|y| (0..40).map(move |z| (y, z)));
    let block = |(y, z): (i32, i32)| format!("{{pos:[0,{y},{z}],state:{}}}", i32::from(z >= 35));
    for blocks in [cells().map(block).collect::<Vec<_>>(), cells().rev().map(block).collect()] {
        let text = format!(
            r#"{{size:[1,2,40],palette:[{{Name:"stone"}},{{Name:"hopper"}}],blocks:[{}]}}"#,
            blocks.join(",")
        );
        for (rotation, last_stone, last) in [
            ("none", "3 319 37", "3 319 42"),
            ("clockwise_90", "-31 319 3", "-36 319 3"),
            ("180", "3 319 -31", "3 319 -36"),
            ("counterclockwise_90", "37 319 3", "42 319 3"),
        ] {
            let sandbox = &mut with_template(&text);
            // The upper layer is above the build limit.
            run(sandbox, &format!("place template t:s 3 319 3 {rotation}"));
            assert_eq!(sandbox.snapshot().unwrap()["blocks"].as_array().unwrap().len(), 40);
            run(sandbox, &format!("execute if data block {last} Items"));
            assert_eq!(run(sandbox, &format!("fill 3 319 3 {last_stone} air replace stone")), 35);
        }
    }
}

#[test]
fn placing_twice_makes_new_entities_and_keeps_water() {
    let sandbox = &mut with_template(ROW);
    run(sandbox, "place template t:s");
    run(sandbox, "setblock 2 0 0 water");
    assert!(sandbox.run_command("place template t:s").unwrap().warnings.is_empty());
    assert_eq!(run(sandbox, "execute if entity @e[type=marker]"), 2);
    run(sandbox, "execute if block 2 0 0 oak_fence[waterlogged=true]");
}

/// After one draw for the palette, `java.util.Random(42)` gives the floats 0.055, 0.683, 0.048, 0.309 and 0.942.
#[test]
fn integrity_follows_the_seed() {
    let blocks: Vec<_> = (0..5).rev().map(|x| format!("{{pos:[{x},0,0],state:0}}")).collect();
    let text =
        format!(r#"{{size:[5,1,1],palette:[{{Name:"stone"}}],blocks:[{}],entities:[]}}"#, blocks.join(","));
    let sandbox = &mut with_template(&text);
    run(sandbox, "place template t:s 0 0 0 none none 0.5 42");
    let snapshot = sandbox.snapshot().unwrap();
    let kept: Value = snapshot["blocks"].as_array().unwrap().iter().map(|block| block["x"].clone()).collect();
    assert_eq!(kept, json!([0, 2, 3]));
}

#[test]
fn a_template_that_cannot_be_had_says_why() {
    let sandbox = &mut with_template_file(b"not NBT".to_vec());
    let mut code = |command| sandbox.run_command(command).unwrap_err().code();
    assert_eq!(code("place template t:s"), ErrorCode::InputFormat);
    assert_eq!(code("place template t:other"), ErrorCode::ResourceNotFound);
    assert_eq!(code("place template igloo/top"), ErrorCode::UnsupportedFeature);
}

#[test]
#[ignore = "needs the files in ../shared"]
fn shared_structures_of_the_game_are_placed() {
    let mut files = std::fs::read_dir("../../../shared/samples/structures-26.2").unwrap().peekable();
    assert!(files.peek().is_some(), "there are no structures");
    for path in
        files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "nbt"))
    {
        let sandbox = &mut with_template_file(std::fs::read(&path).unwrap());
        let warnings = sandbox.run_command("place template t:s 0 0 0 180 left_right").unwrap().warnings;
        assert!(
            warnings.iter().all(|warning| warning.code == DiagnosticCode::DroppedNbt),
            "{path:?}: {warnings:?}"
        );
        assert_ne!(sandbox.snapshot().unwrap()["blocks"], json!([]), "{path:?}");
    }
}

#[test]
fn world_generation_follows_the_unsupported_policy() {
    let sandbox = &mut empty();
    let result = sandbox.run_command("place feature oak 1 2 3").unwrap();
    assert_eq!(result.warnings[0].code, DiagnosticCode::Unsupported);
    let output = sandbox.outputs().find(|output| output.channel == Channel::Worldgen).unwrap();
    assert_eq!((output.command, &*output.text), ("place feature", "feature:minecraft:oak"));
    assert_eq!(output.payload.as_ref().unwrap().to_json()["placed"], false);

    let mut strict = TestPack::new("26.2").builder().unsupported(UnsupportedMode::Error).build().unwrap();
    for command in ["locate biome plains", "place structure igloo", "place jigsaw empty a 1 0 0 0"] {
        assert_eq!(
            strict.run_command(command).unwrap_err().code(),
            ErrorCode::UnsupportedFeature,
            "{command}"
        );
    }
}

#[test]
fn a_freeze_stops_all_but_steps_and_sprints() {
    let pack = TestPack::new("26.2").function("t:tick", "scoreboard players add #n t 1");
    let pack = pack.file("data/minecraft/tags/function/tick.json", r#"{"values":["t:tick"]}"#);
    let sandbox = &mut pack.builder().build().unwrap();
    run(sandbox, "scoreboard objectives add t dummy");
    for (command, total) in [
        ("tick step 2", 5),
        ("tick freeze", 5),
        ("tick step 2", 7),
        ("tick sprint 3", 10),
        ("tick unfreeze", 15),
    ] {
        run(sandbox, command);
        sandbox.run_ticks(5).unwrap();
        assert_eq!(
            (sandbox.score("#n", "t"), run(sandbox, "time query gametime")),
            (Some(total), total),
            "{command}"
        );
    }
    assert_eq!(
        [run(sandbox, "tick rate 7.5"), run(sandbox, "tick query"), run(sandbox, "tick step stop")],
        [7, 7, 0]
    );
}

#[test]
fn a_vast_region_is_refused_whatever_the_gamerule() {
    let sandbox = &mut empty();
    run(sandbox, "gamerule max_block_modifications 2147483647");
    for command in ["clone 0 0 0 2000 300 2000 5000 0 0", "fill 0 0 0 2000 0 2000 chest"] {
        assert!(
            sandbox.run_command(command).unwrap_err().to_string().contains("sandbox's limit"),
            "{command}"
        );
    }
}

#[test]
fn a_bad_dimension_type_is_skipped_with_a_warning() {
    let kind = r#"{"min_y":5,"height":16,"coordinate_scale":1,"has_skylight":true}"#;
    let sandbox =
        TestPack::new("26.2").file("data/t/dimension_type/odd.json", kind).builder().build().unwrap();
    assert!(sandbox.warnings().any(|warning| warning.message.contains("5 is not a multiple of 16")));
}

#[test]
fn a_command_block_that_would_start_by_itself_is_unsupported() {
    for (version, rule) in [("1.21.9", "commandBlocksEnabled"), ("26.2", "command_blocks_work")] {
        let mut sandbox = TestPack::new(version).builder().build().unwrap();
        sandbox.set_unsupported(UnsupportedMode::Error);
        for idle in [
            r#"setblock 0 0 0 command_block{Command:"say a"}"#,
            "setblock 1 0 0 repeating_command_block{auto:1b}",
            r#"setblock 2 0 0 chain_command_block{auto:1b,Command:"say a"}"#,
        ] {
            assert!(sandbox.run_command(idle).unwrap().success, "{idle}");
        }
        for active in [
            r#"setblock 3 0 0 command_block{auto:1b,Command:"say a"}"#,
            r#"fill 4 0 0 6 0 0 repeating_command_block{auto:1b,Command:"say a"}"#,
            "clone 3 0 0 3 0 0 3 5 0",
        ] {
            assert_eq!(
                sandbox.run_command(active).unwrap_err().code(),
                ErrorCode::UnsupportedFeature,
                "{active}"
            );
        }
        sandbox.run_command(&format!("gamerule {rule} false")).unwrap();
        assert!(sandbox.run_command("clone 3 0 0 3 0 0 3 6 0").unwrap().success);
    }
}
