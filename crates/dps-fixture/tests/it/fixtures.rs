//! Reading and applying fixtures.

use std::fs;
use std::path::Path;

use dps_fixture::{BlockSetup, EntitySetup, PlayerSetup, WorldSetup, parse_lenient_json};
use dps_game::Profile;
use dps_game::math::BlockPos;
use dps_world::World;
use serde_json::{Value, json};

use crate::support::{OVERWORLD, apply, sample, snapshot, world};

fn applied(fixture: Value) -> Value {
    let mut world = world();
    apply(&mut world, Path::new(""), fixture).expect("the fixture is valid");
    snapshot(&world)
}

/// The field, message and hint of the error, once it is sure that the world is untouched.
fn refusal(fixture: Value) -> String {
    let mut refusing = world();
    let error = apply(&mut refusing, Path::new(""), fixture).expect_err("the fixture is invalid");
    assert_eq!(snapshot(&refusing), snapshot(&world()));
    format!("{}: {} {}", error.field(), error.message(), error.hint().unwrap_or_default())
}

#[test]
fn scalars_are_converted_and_the_first_of_two_aliases_wins() {
    let snapshot = applied(json!({"world": {
        "gameTime": "-5", "time": 1, "dayTime": 25000.0, "difficulty": "HARD", "defaultGamemode": "creative",
        "weatherDuration": 7, "seed": null, "unknown": 1, "worldSpawn": {"position": [1, "2", 3], "forced": "true"},
        "gamerules": {"keepInventory": true, "minecraft:random_tick_speed": "7", "disableRaids": true},
    }}));
    let read =
        ["gameTime", "dayTime", "difficulty", "defaultGameMode", "weatherDuration"].map(|key| &snapshot[key]);
    assert_eq!(json!(read), json!([0, 1000, "hard", "creative", 0]));
    assert_eq!(
        snapshot["worldSpawn"],
        json!({"x": 1.0, "y": 2.0, "z": 3.0, "dimension": "minecraft:overworld", "forced": true})
    );
    assert_eq!(
        snapshot["gamerules"],
        json!({"keep_inventory": "true", "raids": "false", "random_tick_speed": "7"})
    );
}

#[test]
fn the_builder_and_json_give_the_same_fixture() {
    let built = WorldSetup::new()
        .seed(3)
        .score("#a", "n", 1)
        .storage("demo:s", "{phase:1}")
        .block(BlockSetup::at([0, 64, 0], "oak_log").property("axis", "x"))
        .entity(EntitySetup::new("pig").pos([1.0, 2.0, 3.0]).tag("t").effect("speed"))
        .player(PlayerSetup::new("Alex").item("bread").criterion("demo:a", "c"));
    let read = WorldSetup::from_json(&json!({
        "seed": 3, "scores": [{"target": "#a", "objective": "n", "value": 1}], "storage": {"demo:s": "{phase:1}"},
        "blocks": [{"pos": [0, 64, 0], "id": "oak_log", "properties": {"axis": "x"}}],
        "entities": [{"type": "pig", "pos": [1, 2, 3], "tags": ["t"], "effects": ["speed"]}],
        "players": [{"name": "Alex", "inventory": [{"id": "bread"}], "advancements": {"demo:a": {"c": true}}}],
    }));
    assert_eq!(read, Ok(built));
}

#[test]
fn a_player_is_partly_reset_and_partly_added_to() {
    let snapshot = applied(json!({"players": [
        {"name": "Alex", "xpLevel": 3, "health": 5, "inventory": [{"id": "egg"}], "recipes": ["a"], "effects": ["speed"]},
        {"name": "Alex", "recipes": ["b"], "enderItems": [{}, {"item": "egg", "count": 2, "nbt": {"k": 1}}]},
    ]}));
    let alex = &snapshot["players"]["Alex"];
    let read = ["xpLevels", "health", "inventory", "recipes"].map(|key| &alex[key]);
    assert_eq!(json!(read), json!([0, 20.0, [], ["minecraft:a", "minecraft:b"]]));
    assert_eq!(
        (&alex["effects"][0]["duration"], &alex["enderItems"][1]["nbt"]),
        (&json!(-1), &json!({"k": 1}))
    );
}

#[test]
fn an_entity_without_pos_stands_where_its_nbt_says() {
    let position = |entity: serde_json::Value| {
        let snapshot = applied(json!({"entities": [entity]}));
        ["x", "y", "z"].map(|axis| snapshot["entities"][0][axis].as_f64())
    };
    let expected = [1.5, 2.0, -3.0].map(Some);
    assert_eq!(position(json!({"type": "pig", "nbt": "{Pos: [1.5d, 2d, -3d]}"})), expected);
    assert_eq!(position(json!({"type": "pig", "nbt": {"Pos": [1.5, 2, -3]}})), expected);
    assert_eq!(position(json!({"type": "pig", "pos": [1.5, 2, -3], "nbt": {"Pos": [9, 9, 9]}})), expected);
}

#[test]
fn a_motion_in_json_counts_in_a_version_that_reads_only_doubles() {
    let mut world = World::new(Profile::by_id("1.21.4").expect("the release exists"));
    let pig = json!({"type": "pig", "nbt": {"Motion": [0, 1, 0], "Rotation": [90.5, 0]}});
    apply(&mut world, Path::new(""), json!({"entities": [pig]})).expect("the fixture is valid");
    let pig = &snapshot(&world)["entities"][0];
    assert_eq!((&pig["nbt"]["Motion"], &pig["yaw"]), (&json!([0.0, 1.0, 0.0]), &json!(90.5)));
}

#[test]
fn naming_either_side_of_a_ride_links_both() {
    let [first, second] = [1, 2].map(|number| format!("00000000-0000-4000-8000-00000000000{number}"));
    let snapshot = applied(json!({"entities": [
        {"type": "zombie", "uuid": second, "vehicle": first, "attributes": {"max_health": 40}, "health": 35},
        {"type": "chicken", "uuid": first},
    ]}));
    assert_eq!(snapshot["entities"][0]["passengers"], json!([second]));
    assert_eq!(
        (&snapshot["entities"][1]["vehicle"], &snapshot["entities"][1]["health"]),
        (&json!(first), &json!(35.0))
    );
}

#[test]
fn a_biome_reads_back_at_its_block_and_fills_its_cell() {
    let mut world = world();
    apply(&mut world, Path::new(""), json!({"biomes": [{"pos": [1, 65, 2], "id": "desert"}]})).unwrap();
    assert_eq!(snapshot(&world)["biomes"], json!([{"x": 1, "y": 65, "z": 2, "biome": "minecraft:desert"}]));
    let at = |x| world.biome(OVERWORLD, BlockPos::new(x, 64, 0)).to_string();
    assert_eq!([at(3), at(4)], ["minecraft:desert", "minecraft:plains"]);
}

#[test]
fn a_fault_is_named_by_its_field_and_changes_nothing() {
    let cases = [
        (json!([]), ": invalid type: array"),
        (json!({"blocks": [{"pos": [1, 2], "id": "stone"}]}), "blocks[0].pos: invalid length 2"),
        (json!({"blocks": [{"pos": [1, 2, 3, 4], "id": "stone"}]}), "blocks[0].pos: invalid length 4"),
        (json!({"seed": 1, "blocks": [{"pos": [0, 0, 0], "id": "stoen"}]}), "blocks[0].id: "),
        (
            json!({"blocks": [{"pos": [0, 320, 0], "id": "stone"}]}),
            "blocks[0]: the position 0 320 0 is outside",
        ),
        (
            json!({"blocks": [{"pos": [0, 0, 0], "id": "stone", "nbt": {"a": 1}}]}),
            "blocks[0].nbt: the block has no",
        ),
        (
            json!({"regions": [{"from": [0, 0, 0], "to": [32, 31, 31], "id": "stone"}]}),
            "regions[0]: it has 33792 blocks",
        ),
        (json!({"gamerules": {"keep_inventory": 3}}), "gamerules.keep_inventory: expected `true` or `false`"),
        (json!({"storage": {"a": 1}}), "storage.a: expected an object"),
        (
            json!({"entities": [{"type": "marker", "health": 1}]}),
            "entities[0].health: minecraft:marker is not a living",
        ),
        (json!({"entities": [{"type": "pig", "vehicle": "0-0-0-0-1"}]}), "entities: "),
        (
            json!({"players": [{"name": "A", "selectedSlot": 9}]}),
            "players[0].selectedSlot: expected a value from 0 to 8",
        ),
    ];
    for (fixture, start) in cases {
        let refusal = refusal(fixture);
        assert!(refusal.starts_with(start), "{refusal}");
    }
    assert!(refusal(json!({"weather": "thundr"})).contains("`thunder`"));
}

#[test]
fn files_apply_first_and_resolve_from_their_own_folder() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("inner")).unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("inner/a.json", "\u{feff}{world: {extends: 'b.json', /* overrides */ seed: 2, gameTime: 2}}");
    write("inner/b.json", r#"{"seed": 1, "dayTime": 1}"#);
    write("loop.json", r#"{"fixtures": ["inner/../loop.json"]}"#);

    let mut world = world();
    apply(&mut world, folder.path(), json!({"gameTime": 3, "extends": "inner/a.json"})).unwrap();
    assert_eq!((world.settings().day.ticks, world.settings().seed, world.game_time()), (1, 2, 3));
    let error = apply(&mut world, folder.path(), json!({"fixture": "loop.json"})).unwrap_err();
    assert!(
        error.message().contains("extends itself")
            && error.file().is_some_and(|file| file.ends_with("loop.json"))
    );
}

#[test]
fn deeply_nested_json_is_refused() {
    assert!(parse_lenient_json(&"[".repeat(1_000_000)).unwrap_err().contains("nested more than 128 deep"));
}

#[test]
fn the_schema_lists_aliases_and_refuses_other_keys() {
    let schema = schemars::schema_for!(WorldSetup).to_value();
    assert!(schema["properties"]["time"].is_object() && schema["properties"]["dayTime"].is_object());
    assert_eq!(
        (&schema["additionalProperties"], &schema["$defs"]["EntitySetup"]["required"]),
        (&json!(false), &json!(["type"]))
    );
}

#[test]
#[ignore = "needs the files in ../shared"]
fn shared_manifests_have_valid_worlds() {
    let folder = sample("manifests/passing");
    for file in fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()) {
        let manifest = parse_lenient_json(&fs::read_to_string(&file).unwrap()).unwrap();
        let profile =
            manifest["version"].as_str().and_then(Profile::by_id).unwrap_or(Profile::default_release());
        if let Some(fixture) = manifest.get("world") {
            assert_eq!(
                apply(&mut World::new(profile), &folder, fixture.clone()),
                Ok(()),
                "{}",
                file.display()
            );
        }
    }
}
