//! Which lines are commands, and which way through the grammar they take.

use dps_syntax::{FUNCTION_PERMISSION_LEVEL, MAX_COMMAND_LENGTH, MAX_MESSAGE_LENGTH, TestDialect, Token};

use crate::Language;

fn path(language: &Language, command: &str) -> String {
    let tokens = language.parse(command).expect(command).tokens;
    let label = |token: &Token| token.literal().map_or_else(|| format!("<{}>", token.name), str::to_owned);
    tokens.iter().map(label).collect::<Vec<_>>().join(" ")
}

#[test]
fn ambiguous_arguments_take_the_reading_that_ends_the_command() {
    let language = Language::default_release();
    for (command, expected) in [
        ("tp 1 2 3", "tp <location>"),
        ("tp 1", "tp <destination>"),
        ("tp 1 2", "tp <targets> <destination>"),
        ("tp 1 2 3 4", "tp <targets> <location>"),
        ("tp @s ~ ~ ~ 0 0", "tp <targets> <location> <rotation>"),
        ("time set 100", "time set <time>"),
        ("time set noon", "time set <timemarker>"),
        ("execute run return run return 1", "execute run return run return <value>"),
    ] {
        assert_eq!(path(&language, command), expected);
    }
}

#[test]
fn exactly_one_space_separates_the_parts() {
    Language::default_release().rejects(&[
        ("«»", "expected a command"),
        ("« »say a", "unexpected space"),
        ("list« »", "unexpected space at the end"),
        ("«say» ", "incomplete command"),
        ("execute « »run say a", "unexpected space"),
        ("execute if entity @s« »", "unexpected space at the end"),
        ("«kill\t@s»", "unknown command"),
    ]);
}

#[test]
fn a_long_chain_parses_without_recursion() {
    let command = "execute run ".repeat(100_000) + "say a";
    assert_eq!(Language::default_release().parse(&command).unwrap().tokens.len(), 200_002);
}

#[test]
fn functions_cannot_use_the_commands_of_operators() {
    let mut language = Language::default_release();
    language.accepts(&["op Alex", "execute run stop", "tick freeze"]);
    language.grammar = language.grammar.with_permission_level(FUNCTION_PERMISSION_LEVEL);
    language.rejects(&[
        ("«op» Alex", "needs permission level 3"),
        ("execute run «stop»", "needs permission level 4"),
        ("«tick» freeze", "needs permission level 3"),
    ]);
}

#[test]
fn length_limits_begin_in_1_20_5() {
    let message = format!("say {}", "a".repeat(MAX_MESSAGE_LENGTH + 1));
    let command = format!("tag @s add {}", "a".repeat(MAX_COMMAND_LENGTH));
    Language::of("1.20.4").accepts(&[&message, &command]);
    Language::of("1.20.5").rejects(&[
        (&format!("say «{}»", &message["say ".len()..]), "the message is longer than 256"),
        (&format!("«»{command}"), "the command is longer than 2000000"),
    ]);
    Language::of("1.20.5").accepts(&[&message[..message.len() - 1]]);
}

#[test]
fn selector_options_repeat_and_apply_as_in_the_game() {
    let language = Language::default_release();
    language.accepts(&[
        "kill @e[ tag = a , tag = ! b ,]",
        "kill @e[tag=,team=!,\"limit\"=1]",
        "kill @e[type=#raiders,type=#no:such,type=!pig]",
        "kill @e[type=#raiders,type=witch]",
        "kill @e[team=!a,team=b]",
        "kill @e[scores={a=1 b=..2,},advancements={a:b={c=true},d=false}]",
        "kill @e[y_rotation=170..-170]",
        "kill @s[type=pig]",
        "gamemode creative @e[type=player]",
        "gamemode creative @e[gamemode=!creative]",
    ]);
    language.rejects(&[
        ("kill @e[tag=a, «»]", "unknown selector option"),
        ("kill @e[tag=a«»", "]"),
        ("kill @e[type=!pig,«type=»cow]", "cannot follow `type=!`"),
        ("kill @e[type=pig,«type»=!cow]", "type"),
        ("kill @e[name=!a,«name=»b]", "cannot follow `name=!`"),
        ("kill @e[x=1,«x»=1]", "`x`"),
        ("kill @e[level=«-1..»]", "negative"),
        ("kill @r[«type»=pig]", "type"),
        ("kill @s[«sort»=nearest]", "sort"),
        ("kill «a_name_of_seventeen»", "name"),
        ("gamemode creative «@e[type=!pig]»", "only players"),
        ("gamemode creative «0-0-0-0-1»", "only players"),
    ]);
}

#[test]
fn test_commands_belong_to_their_dialects() {
    let shared = [
        "assert not block ~ ~ ~ air",
        "execute as @a run await entity @s inside",
        "assert chat \"a.*b\" @a",
        "assert score #a t > #b t",
        "await delay 2s",
        "fail \"no\"",
        "succeed",
        "dummy Alex use block ~ ~ ~ up",
    ];
    let ward_only = [
        "assert result 1.. run assert run say a",
        "assert function a:b",
        "assert score #a t >= #b t",
        "fail",
        "log \"a\"",
        "dummy @s drop from hotbar.0 all",
    ];
    let (pack_test, ward) = (
        Language::default_release().with_tests(TestDialect::PackTest),
        Language::default_release().with_tests(TestDialect::Ward),
    );
    Language::default_release().rejects(&[
        ("«assert» not block ~ ~ ~ air", "unknown command"),
        ("execute as @a run «await» entity @s inside", "unknown command"),
        ("«fail» \"no\"", "unknown command"),
        ("«succeed»", "unknown command"),
        ("«dummy» Alex use block ~ ~ ~ up", "unknown command"),
    ]);
    pack_test.accepts(&shared);
    pack_test.rejects(&[
        ("assert «result» 1.. run assert run say a", "unexpected `result`"),
        ("assert «function» a:b", "unexpected `function`"),
        ("assert score #a t «>=» #b t", "unexpected `>=`"),
        ("«fail»", "incomplete command"),
        ("«log» \"a\"", "unknown command"),
        ("dummy @s drop «from» hotbar.0 all", "unexpected `from`"),
    ]);
    ward.accepts(&shared);
    ward.accepts(&ward_only);
    ward.rejects(&[
        ("assert entity @s «run» say a", "unexpected `run`"),
        ("assert not «not» entity @s", "unexpected `not`"),
        ("assert «delay» 1", "unexpected `delay`"),
    ]);
}
