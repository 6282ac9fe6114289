//! Limits, deep recursion and the warnings that the machine gives.

use datapack_sandbox::{Diagnostic, DiagnosticCode, ErrorCode, Limits, Sandbox, StopOnError};

use crate::pack::TestPack;

fn sandbox(functions: &[(&str, &str)]) -> Sandbox {
    let pack = functions.iter().fold(TestPack::new("26.2"), |pack, (id, text)| pack.function(id, text));
    let mut sandbox = pack.builder().build().unwrap();
    sandbox.run_command("scoreboard objectives add kills dummy").unwrap();
    sandbox
}

fn without_chain_limit(mut sandbox: Sandbox) -> Sandbox {
    sandbox.run_command("gamerule max_command_sequence_length 2147483647").unwrap();
    sandbox
}

fn underlined(warning: &Diagnostic) -> &str {
    &warning.command.as_ref().unwrap()[warning.span.clone().unwrap()]
}

#[test]
fn a_hidden_failure_warns_once_with_its_place_and_callers() {
    let mut sandbox = sandbox(&[
        ("t:main", "function t:count\nfunction t:count"),
        (
            "t:count",
            "# A comment.\n  scoreboard players add #a kils 1\nscoreboard players add #after kills 1",
        ),
    ]);
    let result = sandbox.run_function("t:main").unwrap();
    let [warning] = &result.warnings[..] else { panic!("{:?}", result.warnings) };
    assert_eq!((warning.code, warning.count), (DiagnosticCode::UnknownObjective, 2));
    assert_eq!((warning.line, warning.column, underlined(warning)), (Some(2), Some(29), "kils"));
    assert_eq!(warning.hint.as_deref(), Some("did you mean `kills`?"));
    let stack: Vec<_> = warning.call_stack.iter().map(|frame| (frame.id.as_str(), frame.line)).collect();
    assert_eq!(stack, [("t:main", Some(1)), ("t:count", Some(2))]);
    assert_eq!(sandbox.score("#after", "kills"), Some(2));
}

#[test]
fn an_error_that_store_success_sees_is_handled() {
    let mut sandbox = sandbox(&[
        (
            "t:main",
            "execute store success score #a kills run function t:absent\nexecute store success score #b kills run function t:forward",
        ),
        ("t:forward", "return run function t:absent"),
    ]);
    assert_eq!(sandbox.run_function("t:main").unwrap().warnings, []);
    assert_eq!((sandbox.score("#a", "kills"), sandbox.score("#b", "kills")), (Some(0), Some(0)));
}

#[test]
fn stop_on_error_moves_the_line_between_warning_and_error() {
    let outcomes = [StopOnError::Never, StopOnError::Sources, StopOnError::Always].map(|mode| {
        let mut sandbox = TestPack::new("26.2")
            .function("t:main", "function t:absent")
            .builder()
            .stop_on_error(mode)
            .build()
            .unwrap();
        (sandbox.run_command("function t:absent").is_err(), sandbox.run_function("t:main").is_err())
    });
    assert_eq!(outcomes, [(false, false), (true, false), (true, true)]);
}

#[test]
fn a_macro_that_does_not_parse_points_at_its_line_as_it_was_filled_in() {
    let mut sandbox = sandbox(&[
        ("t:main", "function t:set {n:\"lots\"}"),
        ("t:set", "\n$scoreboard players set #a kills $(n)"),
    ]);
    let warning = sandbox.run_function("t:main").unwrap().warnings.remove(0);
    assert_eq!((warning.code, underlined(&warning)), (DiagnosticCode::MacroSyntax, "l"));
    assert!(warning.message.starts_with("line 2 of `t:set`"), "{warning}");
    assert_eq!(warning.command.as_deref(), Some("scoreboard players set #a kills lots"));
    let stack = warning.call_stack.iter().map(|frame| (frame.id.to_string(), frame.line)).collect::<Vec<_>>();
    assert_eq!((warning.line, stack), (Some(2), vec![("t:main".into(), Some(1)), ("t:set".into(), Some(2))]));
}

#[test]
fn the_game_cuts_a_chain_after_65536_commands_and_the_next_starts_afresh() {
    let mut sandbox = sandbox(&[("t:loop", "scoreboard players add #n kills 1\nfunction t:loop")]);
    for total in [32_768, 65_536] {
        let result = sandbox.run_function("t:loop").unwrap();
        assert_eq!(result.warnings[0].code, DiagnosticCode::GameLimit);
        assert_eq!(sandbox.score("#n", "kills"), Some(total));
    }
}

#[test]
fn too_many_forks_drop_the_command() {
    let mut sandbox = sandbox(&[("t:main", "execute as @e as @e run scoreboard players add #n kills 1")]);
    for command in ["summon marker", "summon marker", "summon marker", "gamerule max_command_forks 9"] {
        sandbox.run_command(command).unwrap();
    }
    assert_eq!(sandbox.run_function("t:main").unwrap().warnings[0].code, DiagnosticCode::GameLimit);
    assert_eq!(sandbox.score("#n", "kills"), None);
}

#[test]
fn recursion_a_million_deep_unwinds() {
    let text = "scoreboard players add #in kills 1\nexecute if score #in kills matches ..999999 run function t:down\nscoreboard players add #out kills 1";
    let mut sandbox = without_chain_limit(sandbox(&[("t:down", text)]));
    sandbox.run_function("t:down").unwrap();
    assert_eq!(sandbox.score("#out", "kills"), Some(1_000_000));
}

#[test]
fn tail_calls_go_deeper_than_the_stack() {
    let mut sandbox = without_chain_limit(sandbox(&[
        ("t:even", "scoreboard players add #n kills 1\nfunction t:odd"),
        ("t:odd", "execute if score #n kills matches ..1199999 run function t:even"),
    ]));
    sandbox.run_function("t:even").unwrap();
    assert_eq!(sandbox.score("#n", "kills"), Some(1_200_000));
}

#[test]
fn an_answer_is_forwarded_through_any_number_of_tail_calls_but_not_past_a_plain_one() {
    let mut sandbox = sandbox(&[
        (
            "t:down",
            "scoreboard players add #n kills 1\nexecute if score #n kills matches 10000.. run return 7\nreturn run function t:down",
        ),
        ("t:plain", "function t:down"),
    ]);
    assert_eq!(sandbox.run_function("t:down").unwrap().return_value, Some(7));
    sandbox.run_command("scoreboard players reset #n").unwrap();
    assert_eq!(sandbox.run_function("t:plain").unwrap().return_value, None);
}

#[test]
fn the_sandbox_limits_stop_at_the_exact_command() {
    let run = |limit: fn(&mut Limits)| {
        let mut limits = Limits::relaxed();
        limit(&mut limits);
        let pack = TestPack::new("26.2").function("t:loop", "scoreboard players add #n t 1\nfunction t:loop");
        let mut sandbox = pack.builder().limits(limits).build().unwrap();
        sandbox.run_command("scoreboard objectives add t dummy").unwrap();
        assert_eq!(sandbox.run_function("t:loop").unwrap_err().code(), ErrorCode::CommandError);
        sandbox.score("#n", "t")
    };
    assert_eq!(run(|limits| limits.max_commands = 100), Some(50));
    assert_eq!(run(|limits| limits.max_function_depth = 64), Some(64));
}

#[test]
fn a_chain_that_raises_its_own_limit_is_told_the_one_that_applied() {
    let text = "gamerule max_command_sequence_length 1000\nfunction t:loop";
    let mut sandbox = sandbox(&[("t:loop", text)]);
    sandbox.run_command("gamerule max_command_sequence_length 10").unwrap();
    let warnings = sandbox.run_function("t:loop").unwrap().warnings;
    assert_eq!(warnings[0].message, "the game stops this chain here, after 10 commands");
}

#[test]
fn a_warning_in_a_loop_lists_every_call_that_led_to_it() {
    let body = "scoreboard players add #n kills 1\n\
                execute if score #n kills matches 4 run function t:fail\n\
                execute if score #n kills matches 6 run return 9\n\
                function t:loop";
    let mut sandbox = sandbox(&[("t:loop", body), ("t:fail", "scoreboard players add #a absent 1")]);
    let result = sandbox.run_function("t:loop").unwrap();
    let stack: Vec<_> =
        result.warnings[0].call_stack.iter().map(|frame| (frame.id.as_str(), frame.line.unwrap())).collect();
    assert_eq!(stack, [("t:loop", 4), ("t:loop", 4), ("t:loop", 4), ("t:loop", 2), ("t:fail", 1)]);
    assert_eq!((sandbox.score("#n", "kills"), result.return_value), (Some(6), None));
}

#[test]
fn each_of_hundreds_of_entities_is_counted_once_by_its_score() {
    let count = "scoreboard players set #found kills 0\n\
                 scoreboard players set #sum kills 0\n\
                 execute as @e[type=marker] run scoreboard players operation @s kills *= #two kills\n\
                 execute as @e[scores={kills=600..1000}] run scoreboard players add #found kills 1\n\
                 execute as @e[type=marker] unless score @s kills matches ..599 run scoreboard players operation #sum kills += @s kills";
    let spawn = "execute summon marker store result score @s kills run scoreboard players add #n kills 1\n\
                 execute if score #n kills matches ..699 run function t:spawn";
    let mut sandbox = sandbox(&[("t:spawn", spawn), ("t:count", count)]);
    sandbox.run_function("t:spawn").unwrap();
    sandbox.run_command("scoreboard players set #two kills 2").unwrap();
    sandbox.run_command("kill @e[scores={kills=400}]").unwrap();
    sandbox.run_command("scoreboard players reset @e[scores={kills=450}]").unwrap();
    sandbox.run_function("t:count").unwrap();
    let sum = 2 * ((300..=700).sum::<i32>() - 400 - 450);
    assert_eq!(["#found", "#sum"].map(|holder| sandbox.score(holder, "kills")), [Some(199), Some(sum)]);
}
