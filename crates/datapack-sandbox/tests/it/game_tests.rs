//! Game tests in both dialects.

use datapack_sandbox::{ErrorCode, GameTestResult, TestDialect};

use crate::pack::TestPack;

pub(crate) const WARD: &str = "26.2";
pub(crate) const PACK_TEST: &str = "1.21.11";

/// Runs `text` as the only test of `pack`, which has the objective `t`.
pub(crate) fn run_in(pack: TestPack, text: &str) -> GameTestResult {
    let pack = pack.file("data/t/test/it.mcfunction", text);
    let mut sandbox = pack.builder().game_tests(TestDialect::ForVersion).build().unwrap();
    sandbox.run_command("scoreboard objectives add t dummy").unwrap();
    sandbox.open_test_world().unwrap();
    let [test] = &sandbox.game_tests()[..] else { panic!("expected one test") };
    sandbox.set_up_environment(test).unwrap();
    sandbox.run_game_test(test)
}

pub(crate) fn run(text: &str) -> GameTestResult {
    run_in(TestPack::new(WARD), text)
}

#[track_caller]
pub(crate) fn assert_passes(result: &GameTestResult) {
    assert!(result.failure.is_none(), "{:?}", result.failure);
}

/// The line of the failure, with what was expected and what was found.
#[track_caller]
pub(crate) fn mismatch(result: &GameTestResult) -> (u32, &str, &str) {
    let (failure, mismatch) = (result.failure.as_ref().unwrap(), result.mismatch.as_ref().unwrap());
    assert_eq!(failure.code(), ErrorCode::AssertionFailed);
    (failure.location().unwrap().line.unwrap(), &mismatch.expected, &mismatch.actual)
}

#[test]
fn a_false_assertion_gives_its_line_and_both_values() {
    let result = run("scoreboard players set #a t 3\n\nassert score #a t matches 5\nfail");
    assert_eq!(mismatch(&result), (3, "`#a t` to be 5", "3"));

    let result = run("data merge storage t:s {out:{sum:4,other:1}}\nassert data storage t:s out{sum:5}");
    assert_eq!(mismatch(&result), (2, "data at out{sum:5}", "out.sum is 4"));

    let result = run("assert result 2.. run return 1");
    assert_eq!(mismatch(&result), (1, "the result to be at least 2", "it gave 1"));
}

#[test]
fn a_failing_command_and_a_return_end_only_their_line() {
    assert_passes(&run(
        "function t:absent\nreturn 1\nscoreboard players set #a t 1\nassert score #a t matches 1",
    ));
}

#[test]
fn succeed_ends_the_test() {
    assert_passes(&run("succeed\nfail \"not reached\""));
}

#[test]
fn a_condition_that_cannot_be_evaluated_fails_either_way() {
    for text in ["assert score #a absent matches 1", "assert not score #a absent matches 1"] {
        assert_eq!(mismatch(&run(text)).2, "unknown objective `absent`");
    }
    assert_passes(&run("assert not score #unset t matches 1"));
}

#[test]
fn await_sees_each_tick_and_resumes_in_it() {
    let pack = TestPack::new(WARD)
        .function("t:tick", "scoreboard players add #n t 1")
        .file("data/minecraft/tags/function/tick.json", r#"{"values":["t:tick"]}"#);
    let text = "scoreboard players set #n t 0\nawait score #n t matches 3\nassert score #n t matches 3\n\
                await delay 2t\nassert score #n t matches 5";
    let result = run_in(pack, text);
    assert_passes(&result);
    assert_eq!(result.ticks, 5);
}

#[test]
fn a_timeout_points_at_the_await() {
    let result = run("# @timeout 7\nawait score #a t matches 1");
    assert_eq!(mismatch(&result), (2, "`#a t` to be 1", "unset"));
    assert_eq!(result.ticks, 7);
}

#[test]
fn only_ward_waits_inside_a_function() {
    let run_on = |version| {
        let pack = TestPack::new(version)
            .function("t:wait", "await score #a t matches 1")
            .function("t:later", "scoreboard players set #a t 1");
        run_in(pack, "schedule function t:later 2t\nfunction t:wait\nassert score #a t matches 1")
    };
    assert_passes(&run_on(WARD));
    assert_eq!(mismatch(&run_on(PACK_TEST)).0, 1);
}

#[test]
fn an_assertion_in_a_macro_abandons_the_whole_line() {
    let pack = TestPack::new(WARD).function("t:each", "$$(run)\nscoreboard players set #after t 1");
    let result = run_in(pack, r#"function t:each {run:"assert entity @e"}"#);
    let failure = result.failure.unwrap();
    assert_eq!(failure.command(), Some("assert entity @e"));
    assert_eq!(result.sandbox.score("#after", "t"), None);
}

#[test]
fn outside_a_test_pack_tests_commands_return() {
    let pack = TestPack::new(PACK_TEST)
        .function("t:check", "assert entity @e[tag=none]\nreturn 5")
        .function("t:later", "execute store success score #ok t run function t:check");
    assert_passes(&run_in(pack, "schedule function t:later 1t\nawait score #ok t matches 0"));
}

#[test]
fn the_area_is_one_block_of_air_among_barriers() {
    let walls = "assert block ~ ~ ~ air\nassert block ~-1 ~ ~1 barrier\nassert block ~ ~-1 ~ barrier\n";
    assert_passes(&run(&format!("{walls}assert block ~ ~1 ~ barrier")));
    assert_passes(&run(&format!("# @skyaccess\n{walls}assert block ~ ~1 ~ air")));
    assert_passes(&run(
        "# @template ward:empty/3x3x3\nassert block ~2 ~2 ~2 air\nassert block ~3 ~2 ~2 barrier",
    ));
}

#[test]
fn under_pack_test_chat_is_what_reached_a_player_in_this_tick() {
    let run = |text| run_in(TestPack::new(PACK_TEST), text);
    assert_passes(&run("say hello\nassert not chat hello"));
    assert_passes(&run(
        "# @dummy\ntellraw @s \"hello\"\nassert chat \"h.l+o\" @s\nawait delay 1t\nassert not chat hello",
    ));
}

#[test]
fn inside_allows_one_block_around_the_area() {
    let text = "summon marker ~-0.5 ~ ~ {Tags:[near]}\nsummon marker ~2.5 ~ ~ {Tags:[far]}\n\
                assert entity @e[tag=near] inside\nassert not entity @e[tag=far] inside";
    assert_passes(&run(text));
}

#[test]
fn run_needs_a_success_and_keeps_quiet_about_errors() {
    let pack = TestPack::new(WARD).function("t:void", "say hi").function("t:zero", "return 0");
    let result = run_in(
        pack,
        "assert run function t:zero\nassert not function t:zero\nassert not run function t:void\nassert not run scoreboard players get #a gone",
    );
    assert_passes(&result);
    assert_eq!(result.warnings, []);
}

#[test]
fn environments_nest_and_run_their_setup() {
    let pack = TestPack::new(WARD)
        .function("t:setup", "scoreboard players set #ready t 1")
        .file("data/t/test_environment/base.json", r#"{"type":"function","setup":"t:setup"}"#)
        .file(
            "data/t/test_environment/all.json",
            r#"{"type":"all_of","definitions":["t:base",{"type":"game_rules","rules":{"minecraft:respawn_radius":3}}]}"#,
        );
    assert_passes(&run_in(
        pack,
        "# @environment t:all\nassert score #ready t matches 1\nassert result 3 run gamerule respawn_radius",
    ));
}

#[test]
fn a_line_that_does_not_parse_fails_the_test_before_it_starts() {
    let result = run("scoreboard players set #a t 1\nassert scor #a t matches 1");
    let failure = result.failure.unwrap();
    assert_eq!((failure.code(), failure.location().unwrap().line), (ErrorCode::InputFormat, Some(2)));
    assert_eq!(result.sandbox.score("#a", "t"), None);
}

#[test]
fn a_flaky_test_gets_its_attempts_with_other_random_numbers() {
    let roll = "execute store result score #r t run random value 1..4\nassert score #r t matches 1";
    assert_passes(&run(&format!("# @max_attempts 60\n# @required_successes 2\n{roll}")));
    assert!(run(&format!("# @max_attempts 20\n# @required_successes 20\n{roll}")).failure.is_some());
}
