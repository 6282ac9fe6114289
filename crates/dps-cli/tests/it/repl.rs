//! `dps repl` and `dps test --repl-on-fail`, with piped input. `SNAPSHOTS=overwrite` rewrites the transcripts.

#![expect(clippy::unwrap_used, reason = "a failed step fails its test")]

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use snapbox::cmd::Command;
use snapbox::{assert_data_eq, file};

use crate::project::Project;

const SNACK: &str =
    r#"{"criteria": {"eat": {"trigger": "consume_item", "conditions": {"item": {"items": "apple"}}}}}"#;

fn project() -> Project {
    Project::pack()
        .function(
            "greet",
            "say hello\nscoreboard players add Steve n 1\nscoreboard players add Steve absent 1\nreturn 7",
        )
        .file("data/demo/advancement/snack.json", SNACK)
        .file("data/demo/loot_table/empty.json", "{}")
        .file("data/demo/predicate/rain.json", r#"{"condition": "weather_check", "raining": true}"#)
        .file("data/demo/item_modifier/two.json", r#"{"function": "set_count", "count": 2}"#)
        .file(
            "data/demo/recipe/mud.json",
            r#"{"type": "smelting", "ingredient": "dirt", "result": {"id": "mud"}}"#,
        )
        .file("rain.json", r#"{"weather": "rain"}"#)
}

fn transcript(project: &Project, arguments: &str, input: &str, code: i32) -> String {
    let run = Command::from_std(project.command(arguments)).stdin(input).assert().code(code);
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// The lines that a transcript echoes.
fn input_of(transcript: &str) -> String {
    transcript.lines().filter_map(|line| Some(line.strip_prefix("> ")?.to_owned() + "\n")).collect()
}

#[test]
fn actions_show_what_they_say_and_change() {
    let input = input_of(include_str!("snapshots/repl_actions.txt"));
    assert_data_eq!(
        transcript(&project(), "repl -v 26.2 -p .", &input, 0),
        file!["snapshots/repl_actions.txt"]
    );
}

#[test]
fn errors_are_printed_and_the_next_line_runs() {
    let input = input_of(include_str!("snapshots/repl_errors.txt"));
    assert_data_eq!(
        transcript(&project(), "repl -v 26.2 -p .", &input, 0),
        file!["snapshots/repl_errors.txt"]
    );
}

#[test]
fn every_topic_can_be_inspected() {
    let input = input_of(include_str!("snapshots/repl_inspect.txt"));
    assert_data_eq!(
        transcript(&project(), "repl -v 26.2 -p .", &input, 0),
        file!["snapshots/repl_inspect.txt"]
    );
}

#[test]
fn a_snapshot_is_written_and_nothing_runs_after_exit() {
    let project = project();
    let printed = transcript(&project, "repl -p .", "tick 4\nsnapshot out/world.json\nexit\nsay late\n", 0);
    let snapshot: serde_json::Value = serde_json::from_str(&project.read("out/world.json")).unwrap();
    assert_eq!(snapshot["gameTime"], 4);
    assert!(printed.ends_with("> exit\n"), "{printed}");
    assert!(!project.path().join(".dps_history").exists());
}

#[test]
fn chat_has_its_colours_and_none_of_its_own_escapes() {
    let project = project();
    let command =
        Command::from_std(project.command("repl -p .")).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
    let run = command.stdin(r##"tellraw @a {text: "hot\u001b[2J", color: "#ff8000"}"##).assert().success();
    let printed = String::from_utf8_lossy(&run.get_output().stdout);
    assert!(printed.contains("\x1b[38;2;255;128;0mhot\\u{1b}[2J"), "{printed:?}");
}

#[test]
fn watching_reloads_before_a_line_and_keeps_the_world() {
    let project = Project::pack().function("step", "scoreboard players add #a n 1");
    let mut command = project.command("repl -p . --watch");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    input.write_all(b"load\nfunction demo:step\ninspect score\n").unwrap();
    assert!(lines.any(|line| line == "#a n = 1"));

    project.write("data/demo/function/step.mcfunction", "scoreboard players add #a n 100");
    input.write_all(b"rerun last\ninspect score\n").unwrap();
    drop(input);
    let rest: Vec<_> = lines.collect();
    assert_eq!(rest.iter().filter(|line| *line == "the packs are reloaded").count(), 1, "{rest:?}");
    assert_eq!(rest.last().unwrap(), "#a n = 101");
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_failed_test_opens_at_its_position_as_its_dummy() {
    let test =
        "# @dummy\nscoreboard players set @s n 3\nsetblock ~ ~ ~ gold_block\nassert score @s n matches 4";
    let project =
        Project::pack().test("a_passes", "succeed").test("b_fails", test).test("c_fails", "fail 'no'");
    let input = "scoreboard players get @s n\ndummy @s leave\nexecute if block ~ ~ ~ gold_block\n";
    let printed = transcript(&project, "test --repl-on-fail", input, 1);
    let (_, session) = printed.split_once("This is the world as demo:b_fails left it").expect(&printed);
    assert!(session.contains("\nresult 3\n") && session.ends_with("result 1\n"), "{session}");

    let passing = transcript(&project, "test --repl-on-fail --filter demo:a_*", input, 0);
    assert!(!passing.contains("> "), "{passing}");
}

#[test]
fn a_failed_test_opens_before_its_line_and_in_its_coordinates() {
    let test =
        "# @template ward:empty/3x3x3\nfill ~ ~ ~1 ~2 ~ ~1 stone\nassert not run setblock ~1 ~2 ~ gold_block";
    let project = Project::pack().test("a", test);
    let input = "inspect blocks\ninspect block ~1 ~2 ~\nscreenshot area.png\n";
    let after = transcript(&project, "test --repl-on-fail", input, 1);
    let blocks = "~0..~2 ~0 ~1 minecraft:stone\n~1 ~2 ~0 minecraft:gold_block\n";
    assert!(
        after.contains(&format!("> inspect blocks\n{blocks}> inspect block ~1 ~2 ~\nminecraft:gold_block\n")),
        "{after}"
    );
    assert!(project.path().join("area.png").is_file());

    let before = transcript(&project, "test --repl-before-fail", "inspect block ~1 ~2 ~\n", 1);
    assert!(before.contains("before line 3 of demo:a") && before.ends_with("minecraft:air\n"), "{before}");
}

#[test]
fn it_finds_the_project_and_its_version() {
    let project = Project::empty()
        .file("dps.toml", "packs = ['old']")
        .file("old/pack.mcmeta", r#"{"pack": {"description": "", "pack_format": 48}}"#)
        .file("old/data/demo/function/f.mcfunction", "execute if entity @a[tag=x] run say no\nreturn 7");
    let printed = transcript(&project, "repl", "trace on\nfunction demo:f\n", 0);
    assert!(printed.starts_with("Minecraft 1.21.1.") && printed.contains("result 7"), "{printed}");
    assert!(
        printed.contains("trace stop demo:f:1: ") && printed.contains("[at `if entity @a[tag=x]`]"),
        "{printed}"
    );
    assert!(transcript(&project, "repl old -v 1.21.4", "", 0).contains("Minecraft 1.21.4."));
    Project::empty().dps("repl", 2);
}
