//! Blocks at work in game tests, and the verdicts of tests that need those that are not modelled.

use crate::project::Project;

/// A room with a floor. The block under test is at `~4 ~1 ~4`, which is `HERE` in a test's lines.
fn in_room(lines: &str) -> String {
    let lines = lines.replace("HERE", "~4 ~1 ~4").replace("EAST", "~5 ~1 ~4").replace("WEST", "~3 ~1 ~4");
    format!(
        "# @template ward:empty/9x9x9\n# @dummy ~4 ~1 ~2\n# @timeout 500\nfill ~ ~ ~ ~8 ~ ~8 stone\n{lines}"
    )
}

/// A block, the statistic that counts a click on it, and what it does once it has been clicked.
const MACHINES: &[(&str, Option<&str>, &str)] = &[
    (
        "hopper[facing=east]",
        Some("inspect_hopper"),
        "setblock EAST chest
        item replace block HERE container.0 with stone 2
        await items block EAST container.0 stone[count=2]",
    ),
    (
        "furnace",
        Some("interact_with_furnace"),
        "item replace block HERE container.0 with flint
        item replace block HERE container.1 with stick
        await items block HERE container.2 diamond
        assert block HERE furnace[lit=true]",
    ),
    (
        "brewing_stand",
        Some("interact_with_brewingstand"),
        "item replace block HERE container.0 with potion[potion_contents='water']
        item replace block HERE container.3 with nether_wart
        item replace block HERE container.4 with blaze_powder
        await items block HERE container.0 potion[potion_contents='awkward']",
    ),
    (
        "dropper[facing=east]",
        Some("inspect_dropper"),
        "setblock EAST barrel
        item replace block HERE container.4 with stone
        setblock WEST redstone_block
        await items block EAST container.0 stone",
    ),
    (
        "dispenser[facing=east]",
        Some("inspect_dispenser"),
        "item replace block HERE container.4 with red_shulker_box[container=[{slot:1,item:{id:'apple'}}]]
        setblock WEST redstone_block
        await items block EAST container.1 apple",
    ),
    (
        "crafter[orientation=east_up]",
        None,
        "item replace block HERE container.4 with flint
        setblock WEST redstone_block
        assert entity @s[advancements={demo:watched=false}]
        await items entity @n[type=item] contents emerald
        assert entity @s[advancements={demo:watched=true}]",
    ),
];

#[test]
fn each_machine_works_and_counts_its_click() {
    let smelting =
        r#"{"type": "smelting", "ingredient": "flint", "result": {"id": "diamond"}, "cookingtime": 20}"#;
    let crafting = r#"{"type": "crafting_shapeless", "ingredients": ["flint"], "result": {"id": "emerald"}}"#;
    let watched = r#"{"criteria": {"c": {"trigger": "crafter_recipe_crafted",
        "conditions": {"recipe_id": "demo:crafted", "ingredients": [{"items": "flint"}]}}}}"#;
    let mut project = Project::pack()
        .file("data/demo/recipe/crafted.json", crafting)
        .file("data/demo/advancement/watched.json", watched)
        .file("data/demo/recipe/smelted.json", smelting)
        .file("data/demo/advancement/used.json", r#"{"criteria": {"c": {"trigger": "default_block_use"}}}"#);
    for (index, (block, statistic, work)) in MACHINES.iter().enumerate() {
        let criterion = statistic.map_or("dummy".into(), |name| format!("minecraft.custom:minecraft.{name}"));
        let clicks = u8::from(statistic.is_some());
        let lines = format!(
            "scoreboard objectives add clicks {criterion}
            scoreboard players set @s clicks 0
            setblock HERE {block}
            dummy @s use block HERE
            assert score @s clicks matches {clicks}
            assert entity @s[advancements={{demo:used=true}}]
            {work}"
        );
        project = project.test(&index.to_string(), &in_room(&lines));
    }
    let printed = project.dps("test --deny-warnings", 0);
    assert!(printed.ends_with(&format!("ok: {} tests passed\n", MACHINES.len())), "{printed}");
}

#[test]
fn a_dummy_powers_a_lamp_through_the_floor() {
    let switches = [
        ("lever", "lever[face=floor]", "dummy @s use block HERE", "dummy @s use block HERE"),
        ("button", "stone_button[face=floor]", "dummy @s use block HERE", ""),
        ("plate", "stone_pressure_plate", "tp @s ~4.5 ~1 ~4.5", "tp @s ~1.5 ~1 ~1.5"),
    ];
    let project = switches.into_iter().fold(Project::pack(), |project, (name, block, press, release)| {
        let lines = format!(
            "setblock ~5 ~ ~4 redstone_lamp
            setblock HERE {block}
            {press}
            await delay 19
            assert block ~5 ~ ~4 redstone_lamp[lit=true]
            {release}
            await block ~5 ~ ~4 redstone_lamp[lit=false]"
        );
        project.test(name, &in_room(&lines))
    });
    assert!(project.dps("test --deny-warnings", 0).ends_with("ok: 3 tests passed\n"));
}

#[test]
fn a_command_block_runs_its_function_where_it_stands() {
    let lines = "setblock HERE command_block{Command:'function demo:mark'}
        setblock WEST redstone_block
        assert block ~4 ~2 ~4 air
        await block ~4 ~2 ~4 gold_block
        assert data block HERE {SuccessCount:1}";
    let project = Project::pack().function("mark", "return run setblock ~ ~1 ~ gold_block");
    project.test("a", &in_room(lines)).dps("test --deny-warnings", 0);
}

#[test]
fn a_block_that_is_not_modelled_decides_a_test_only_when_it_would_act() {
    let scenes = [
        ("setblock HERE redstone_wire", "setblock WEST redstone_block", "redstone wire"),
        ("setblock HERE repeater[facing=west]", "setblock WEST redstone_block", "repeaters"),
        ("setblock HERE piston", "setblock WEST lever[face=floor,powered=true]", "pistons"),
        (
            "setblock EAST redstone_lamp\nsetblock HERE observer[facing=west]",
            "setblock WEST dirt",
            "observers",
        ),
        (
            "setblock WEST chest\nsetblock HERE comparator[facing=west]",
            "item replace block WEST container.0 with dirt",
            "repeaters and comparators",
        ),
        ("fill ~3 ~1 ~3 ~5 ~1 ~5 glass\nsetblock HERE water", "setblock WEST air", "flowing fluids"),
        ("setblock HERE sponge", "setblock WEST water", "how a sponge"),
    ];
    let mut project = Project::pack().test("brief", &in_room("setblock HERE water\nassert block HERE water"));
    for (index, (stage, start, _)) in scenes.iter().enumerate() {
        project =
            project.test(&format!("placed_{index}"), &in_room(&format!("{stage}\nawait delay 10"))).test(
                &format!("started_{index}"),
                &in_room(&format!("{stage}\nawait delay 10\n{start}\nawait delay 10")),
            );
    }
    let printed = project.dps("test", 1);
    assert!(printed.contains("PASS demo:brief\n"), "{printed}");
    for (index, (.., gap)) in scenes.iter().enumerate() {
        assert!(printed.contains(&format!("PASS demo:placed_{index}\n")), "{printed}");
        let verdict = format!("INCONCLUSIVE demo:started_{index} (the sandbox does not model {gap}");
        assert!(printed.contains(&verdict), "{printed}");
    }
}

#[test]
fn water_that_the_load_function_spills_decides_no_test() {
    let project = Project::pack().function("load", "setblock 0 0 0 water").test("a", "await delay 10");
    assert!(project.dps("test", 0).contains("flowing fluids"));
}

#[test]
fn a_pack_that_reads_last_output_hears_that_its_message_is_not_written() {
    let project = Project::pack()
        .function("read", "data get block ~ ~ ~ LastOutput")
        .test("a", "setblock ~ ~ ~ command_block{auto:1b,Command:'seed'}\nawait delay 2");
    assert!(
        project
            .dps("test", 0)
            .contains("ambient gap: the sandbox does not model the message in a command block")
    );
}
