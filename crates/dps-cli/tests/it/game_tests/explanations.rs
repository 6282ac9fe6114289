//! What a report says of why a test failed, and the aids beside it: traces, pictures and the coverage of conditions.

use crate::project::Project;

const TICK: &str = "data/minecraft/tags/function/tick.json";

fn ticking(tick: &str) -> Project {
    Project::pack().file(TICK, r#"{"values": ["demo:tick"]}"#).function("tick", tick)
}

#[track_caller]
fn assert_has(printed: &str, parts: &[&str]) {
    let mut rest = printed;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in its place in:\n{printed}")).1;
    }
}

#[test]
fn an_assertion_shows_its_nearest_miss() {
    let predicate = r#"[{"condition": "weather_check", "raining": false},
        {"condition": "entity_scores", "entity": "this", "scores": {"n": {"min": 2}}}]"#;
    let setup = "# @dummy\n# @template ward:empty/5x5x5\nscoreboard players set @s n 1\ngive @s stick 2\n\
        summon pig ~3.5 ~ ~0.5 {NoAI:true,Health:4f,Tags:[a]}\nsummon pig ~1.5 ~ ~0.5 {NoAI:true}\n";
    let cases = [
        ("entity @e[type=pig,tag=a,nbt={Health:10f}]", "the pig fails `tag=a`: it has no tags"),
        ("entity @e[tag=a,nbt={Health:10f}]", "the pig fails `nbt={Health:10f}`: Health is 4.0f"),
        (
            "entity @e[tag=a,distance=..1]",
            "the pig fails `distance=..1`: it is at ~3.5 ~ ~0.5, which is 3.54 from ~ ~ ~",
        ),
        (
            "entity @s[name=\"a,b]\",team=red]",
            "dummy-1 fails `name=\"a,b]\"` (and `team=red`): its name is \"dummy-1\"",
        ),
        ("entity @s[scores={n=2..}]", "dummy-1 fails `scores={n=2..}`: `n` is 1"),
        ("entity @e[type=cow]", "there is no cow"),
        ("not entity @e[tag=a]", "it finds the pig at ~3.5 ~ ~0.5"),
        ("items entity @s hotbar.* apple", "the slots of dummy-1 have 2 stick in container.0"),
        ("items block ~ ~ ~ container.0 apple", "the block at ~ ~ ~ is air"),
        ("predicate demo:p", "in term 2, `entity_scores` is false: `n` is 1"),
        ("run execute as @e[tag=a] on vehicle run say hi", "at `on vehicle`, the pig has no vehicle"),
        ("result 4..6 run execute if items entity @s weapon apple", "`weapon` of dummy-1 has 2 stick"),
    ];
    let project = Project::pack().file("data/demo/predicate/p.json", predicate);
    let project = cases.iter().zip('a'..).fold(project, |project, ((check, _), name)| {
        project.test(&name.to_string(), &format!("{setup}assert {check}"))
    });
    let printed = project.dps("test --quiet", 1);
    let seen: Vec<_> = printed.lines().filter_map(|line| Some(line.split_once(" seen: ")?.1)).collect();
    assert_eq!(seen, cases.map(|(_, seen)| seen), "{printed}");
    assert!(!printed.contains("100000"), "{printed}");
}

#[test]
fn a_wrong_value_is_followed_through_macros_and_into_the_load() {
    let project = Project::pack()
        .function("load", "scoreboard objectives add n dummy\nscoreboard players set #rate n 4")
        .function(
            "scale",
            "$scoreboard players set #x n $(v)\nscoreboard players operation #x n *= #rate n\n\
             execute store result storage demo:s out.\"a:b\" int 1 run scoreboard players get #x n",
        )
        .test("a", "await delay 2\nfunction demo:scale {v:3}\nassert data storage demo:s out{\"a:b\":15}");
    assert_has(
        &project.dps("test", 1),
        &[
            "actual: out.\"a:b\" is 12\n",
            "in tick 2, `out.\"a:b\"` in `demo:s` became 12\n    --> data/demo/function/scale.mcfunction:3 ",
            "from data/demo/test/a.mcfunction:2\n",
            "`#x n` changed from 3 to 12",
            "before the test, `#rate n` became 4\n        --> data/demo/function/load.mcfunction:2 ",
            "scale.mcfunction:1  scoreboard players set #x n 3\n",
        ],
    );
    let printed = project.dps("test --no-explain", 1);
    assert!(!printed.contains("why:"), "{printed}");
}

#[test]
fn a_function_that_gave_the_wrong_answer_shows_where_it_returned() {
    let project = Project::pack()
        .function("f", "execute unless score #a n matches 1 run return 7\nreturn 8")
        .test("a", "assert result 8 run function demo:f");
    let printed = project.dps("test", 1);
    assert_has(&printed, &["`demo:f` returned here, past `unless score #a n matches 1`", "f.mcfunction:1 "]);
}

#[test]
fn a_score_that_only_the_test_set_leads_to_no_other_line() {
    let project = Project::pack()
        .function("load", "scoreboard objectives add n dummy\nscoreboard players set #other n 4")
        .test("a", "scoreboard players set #a n 1\nassert score #a n matches 2")
        .test("b", "assert block ~ ~9999 ~ air");
    let printed = project.dps("test", 1);
    assert_has(&printed, &["`#a n` became 1", "the position ~ ~9999 ~ is outside the world"]);
    assert!(!printed.contains("load.mcfunction") && !printed.contains("seen:"), "{printed}");
}

#[test]
fn looking_into_a_line_draws_none_of_the_replay_s_random_numbers() {
    let project = ticking(
        "execute as @e[type=marker,sort=random,limit=1] if entity @s[tag=absent] run scoreboard players set #a n 1\n\
         execute store result score #a n run random value 2..1000000",
    )
    .test("a", "summon marker\nsummon marker\nawait delay 3\nassert score #a n matches 1");
    let printed = project.dps("test", 1);
    assert_has(&printed, &["tick.mcfunction:2 ", "stopped at `if entity @s[tag=absent]`"]);
}

#[test]
fn a_test_that_is_too_long_to_replay_says_so() {
    let looping = format!(
        "{}execute if score #i n matches ..2100000 run function demo:loop",
        "scoreboard players add #i n 1\n".repeat(1000)
    );
    let project = Project::pack().function("loop", &looping).test(
        "a",
        "gamerule max_command_sequence_length 10000000\nfunction demo:loop\nassert score #i n matches 0",
    );
    assert_has(&project.dps("test", 1), &["a test of more than 2000000 commands is not replayed"]);
}

#[test]
fn an_action_that_does_nothing_warns_unless_the_test_looks() {
    let project = Project::pack()
        .test("a", "# @dummy\ndummy @s use block ~ ~5 ~")
        .test("b", "# @dummy\nassert not run dummy @s use block ~ ~5 ~\ndummy @s sneak false")
        .test("c", "# @dummy\ngive @s ender_eye\nassert run dummy @s use item");
    assert_has(&project.dps("test demo:a", 0), &["neither hand does anything", "test/a.mcfunction:2:1"]);
    project.dps("test demo:b --deny-warnings", 0);
    assert_has(&project.dps("test demo:c", 1), &["what using `ender_eye` does", "test/c.mcfunction:3:1"]);
}

#[test]
fn a_trace_goes_by_tick_and_depth() {
    let project = ticking("execute as @a positioned as @s if entity @s[tag=redy] run say go")
        .function("f", "tag @s add ready\ntag @s add ready\nscoreboard players add @s m 1")
        .test("a", "# @dummy\nassert not run function demo:f\nawait delay 3");
    let expected = "--- TRACE demo:a

tick 0
  test:2  assert not run function demo:f
    demo:f:1  tag @s add ready
    demo:f:2  tag @s add ready  [failed]
    demo:f:3  scoreboard players add @s m 1  [error: unknown objective `m`]
  test:3  await delay 3
ticks 1 to 3, each
  demo:tick:1  execute as @a positioned as @s if entity @s[tag=redy] run say go  [stopped at `if entity @s[tag=redy]`]

";
    assert_has(&project.dps("test --trace", 0), &[expected]);
}

#[test]
fn only_the_tests_that_do_not_pass_are_drawn() {
    let project = Project::pack().test("a", "succeed").test("b/c", "setblock ~ ~ ~ gold_block\nfail");
    assert_has(&project.dps("test --screenshots shots", 1), &["screenshot written: shots"]);
    let png = std::fs::read(project.path().join("shots/demo/b/c.png")).expect("the picture");
    assert!(png.starts_with(b"\x89PNG") && !project.path().join("shots/demo/a.png").exists());

    project.write("shots/demo/b/c.png", "a file of the user's");
    project.dps("test --screenshots shots", 2);
    assert_eq!(project.read("shots/demo/b/c.png"), "a file of the user's");
}

#[test]
fn coverage_tells_a_run_that_never_ran() {
    let lines = "execute as @a run say never\nexecute unless entity @a run say always\n\
        execute positioned ~ ~1 ~ run say no condition\n$execute if score #a n matches $(n) run return 1\n\
        execute if entity @a run say unreached";
    let project = Project::pack()
        .function("f", lines)
        .test("a", "scoreboard players set #a n 1\nfunction demo:f {n:1}\nfunction demo:f {n:1}");
    assert_has(
        &project.dps("test --lcov out.info", 0),
        &["demo:f", "4/5", "2/4  5; never past a condition: 1\n"],
    );
    let branches = "BRDA:1,0,0,0\nBRDA:1,0,1,2\nBRDA:2,0,0,2\nBRDA:2,0,1,0\nBRDA:4,0,0,2\nBRDA:4,0,1,0\n\
        BRDA:5,0,0,-\nBRDA:5,0,1,-\nBRF:8\nBRH:3\n";
    assert_has(&project.read("out.info"), &[branches]);
    project.dps("test --lcov out.info --no-branch-coverage", 0);
    assert!(!project.read("out.info").contains("BR"));
}
