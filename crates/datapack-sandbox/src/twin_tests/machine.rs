//! Holds every fast path equal to the plain route, on generated programs.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::{Limits, Sandbox};

const FUNCTIONS: usize = 5;

/// The last function is the only one with macro lines.
const MACRO: usize = FUNCTIONS - 1;

type Text = BoxedStrategy<String>;

fn words(choices: &'static [&'static str]) -> Text {
    select(choices).prop_map(str::to_owned).boxed()
}

/// `pattern` with each `{}` replaced by a value of the matching part.
fn shaped(pattern: &'static str, parts: Vec<Text>) -> Text {
    parts
        .prop_map(move |parts| {
            parts.iter().fold(pattern.to_owned(), |text, part| text.replacen("{}", part, 1))
        })
        .boxed()
}

fn score() -> Text {
    prop_oneof![12 => words(&["#a t", "#b t", "#c t", "#a u"]), 3 => words(&["@s t", "#unset t"]), 1 => words(&["#a absent", "#a hp"])].boxed()
}

fn number(holes: bool) -> Text {
    let constants = words(&["0", "1", "2", "3", "7", "2147483647"]);
    if holes { prop_oneof![constants, words(&["$(x)", "$(y)", "$(x)", "1$(y)"])].boxed() } else { constants }
}

fn path(holes: bool) -> Text {
    prop_oneof![
        words(&["n", "list", "list[-1]", "list[]", "args.x", "args.y", "deep.er.n", "ints[1]", "list[1].n"]),
        shaped("list[{}]", vec![number(holes)]),
        shaped("rows[{id:{}}].n", vec![number(holes)])
    ]
    .boxed()
}

fn selector() -> Text {
    words(&[
        "@s",
        "@s[tag=odd]",
        "@e",
        "@e[tag=odd]",
        "@e[type=marker,tag=!odd]",
        "@e[type=marker,scores={t=2..}]",
        "@e[type=marker,distance=..2.5]",
        "@e[distance=1..4,limit=2]",
        "@e[dx=2,dz=1]",
        "@n[type=marker]",
        "@n[tag=odd,distance=0.1..]",
        "@e[sort=nearest,limit=3,distance=2..200]",
        "@e[type=marker,limit=60]",
        "@e[tag=none]",
        "@e[type=#t:inert,nbt={Tags:[odd]},limit=9]",
        "@e[predicate=t:odd,limit=5]",
        "@s[predicate=!t:odd]",
        "@e[predicate=t:armed]",
        "@e[predicate=!t:armed,limit=2]",
    ])
}

fn stage(holes: bool) -> Text {
    let (test, store) = (|| words(&["if", "unless"]), || words(&["result", "success"]));
    let range =
        prop_oneof![number(holes), shaped("{}..", vec![number(holes)]), shaped("..{}", vec![number(holes)])];
    prop_oneof![
        4 => shaped("{} score {} matches {}", vec![test(), score(), range.boxed()]),
        2 => shaped("{} score {} {} {}", vec![test(), score(), words(&["<", "<=", "=", ">=", ">"]), score()]),
        1 => shaped("{} data storage t:s {}", vec![test(), path(holes)]),
        1 => shaped("{} block ~ ~ ~ air", vec![test()]),
        1 => shaped("{} entity {}", vec![test(), selector()]),
        1 => shaped("{} function t:f{}", vec![test(), callee()]),
        2 => shaped("store {} score {}", vec![store(), score()]),
        2 => shaped("store {} storage t:s {} int 1", vec![store(), path(holes)]),
        1 => shaped("store {} entity {} {} double 0.5", vec![store(), words(&["@s", "@n[tag=odd]", "@n[tag=none]"]), words(&["Pos[0]", "data.n", "Pos[7]"])]),
        2 => shaped("{} {}", vec![words(&["as", "at"]), selector()]),
        1 => shaped("as {} {} score @s t {}", vec![selector(), test(), words(&["matches 2..", "< #a t", "= @s u"])]),
        1 => words(&["if predicate t:odd", "positioned ~1 ~ ~", "positioned ^ ^ ^1", "positioned ~ ~400 ~", "rotated ~90 ~"]),
    ]
    .boxed()
}

fn callee() -> Text {
    (1..=FUNCTIONS).prop_map(|index| index.to_string()).boxed()
}

fn command(holes: bool) -> Text {
    let operation = || words(&["=", "+=", "-=", "*=", "/=", "%=", "<", ">", "><"]);
    let each = || {
        words(&["@s t", "@s t", "@s u", "#a t", "#c t", "#unset t", "00000000-0000-0000-0000-000000000007 t"])
    };
    let edit = || words(&["set", "append", "prepend"]);
    let argument = || words(&["0", "1", "2b", "-1", "-2L", "1.5", "\"3\""]);
    prop_oneof![
        4 => shaped("scoreboard players {} {} {}", vec![words(&["set", "add", "remove"]), score(), number(holes)]),
        4 => shaped("scoreboard players operation {} {} {}", vec![score(), operation(), score()]),
        2 => shaped("scoreboard players {} {}", vec![words(&["get", "get", "reset"]), score()]),
        2 => shaped("data {} storage t:s {}", vec![words(&["get", "get", "remove"]), path(holes)]),
        2 => shaped("data modify storage t:s {} {} value {}", vec![path(holes), edit(), number(holes)]),
        1 => shaped("data modify storage t:s {} {} from storage t:s {}", vec![path(holes), edit(), path(holes)]),
        1 => shaped("data modify storage t:s rows append value {id:{},n:{},more:[{},1]}", vec![number(holes), number(holes), number(holes)]),
        1 => shaped("data merge storage t:s {args:{x:{}}}", vec![number(holes)]),
        1 => shaped("function t:f4 {x:{},y:{}}", vec![number(holes), number(holes)]),
        4 => shaped("function t:f{}", vec![callee()]),
        2 => (callee(), 2..5_usize).prop_map(|(callee, times)| vec![format!("function t:f{callee}"); times].join("\n")),
        1 => words(&["function #t:all", "function t:f4 with storage t:s args"]),
        2 => shaped("function t:f4 {x:{},y:{}}", vec![argument(), argument()]),
        1 => shaped("return {}", vec![prop_oneof![number(holes), words(&["fail"])].boxed()]),
        2 => shaped("execute store result score {} run data get storage t:s {}{}", vec![score(), path(holes), words(&["", " 1.5"])]),
        2 => shaped("execute store result storage t:s {} {} run scoreboard players get {}", vec![path(holes), words(&["int 1", "byte 2", "double 0.5"]), score()]),
        1 => shaped("return run scoreboard players get {}", vec![score()]),
        1 => shaped("execute positioned {} {} block ~ ~ ~ air run function t:f{}", vec![words(&["~1 ~ ~", "^ ^ ^0.5", "~ ~200 ~"]), words(&["if", "unless"]), callee()]),
        1 => shaped("execute as {} run scoreboard players add @s t 1", vec![selector()]),
        2 => shaped("execute as {} run scoreboard players operation {} {} {}", vec![selector(), each(), operation(), each()]),
        1 => shaped("execute as @e[limit=3] at @s run function t:f{}", vec![callee()]),
        1 => shaped("execute store {} run function t:f{}", vec![words(&["result score #a t", "success score #a hp", "result storage t:s list[9] int 1"]), callee()]),
        1 => words(&["say hi", "setblock ~ ~ ~ stone", "tag @s add odd", "kill @s", "tp @s ~1 ~ ~"]),
    ]
    .boxed()
}

/// Lines that make a batch.
fn arithmetic() -> Text {
    let score = || prop_oneof![20 => words(&["#a t", "#b t", "#c t"]), 1 => words(&["#unset t"])].boxed();
    let operation = words(&["=", "+=", "-=", "*=", "/=", "%=", "<", ">"]);
    let command = prop_oneof![
        shaped("scoreboard players operation {} {} {}", vec![score(), operation, score()]),
        shaped("scoreboard players {} {} {}", vec![words(&["set", "add", "remove"]), score(), number(false)]),
    ];
    let guard = prop_oneof![
        2 => words(&[""]),
        1 => shaped("execute if score {} matches {}.. run ", vec![score(), number(false)]),
        1 => shaped("execute unless score {} < {} run ", vec![score(), score()]),
        1 => shaped("execute unless score {} matches {} run ", vec![score(), words(&["2", "..2", "0..5", "..2147483647"])]),
    ];
    prop::collection::vec(shaped("{}{}", vec![guard.boxed(), command.boxed()]), 1..6)
        .prop_map(|lines| lines.join("\n"))
        .boxed()
}

fn line(holes: bool) -> Text {
    let stages = prop::collection::vec(stage(holes), 1..4).prop_map(|stages| stages.join(" ")).boxed();
    let tail =
        || prop_oneof![6 => command(holes), 1 => shaped("return run {}", vec![command(holes)])].boxed();
    let line = prop_oneof![arithmetic(), tail(), shaped("execute {} run {}", vec![stages, tail()])];
    line.prop_map(|line| if line.contains("$(") { format!("${line}") } else { line }).boxed()
}

#[derive(Clone, Debug)]
struct Program {
    functions: Vec<String>,
    chain_length: u32,
    limits: Limits,
    has_feedback: bool,
}

fn program() -> impl Strategy<Value = Program> {
    let lines = |index| prop::collection::vec(line(index == MACRO), 0..7).prop_map(|lines| lines.join("\n"));
    let go_on = || {
        words(&[
            "",
            "execute if score #c t matches ..3 run ",
            "execute positioned ~1 ~ ~ if block ~ ~ ~ air run ",
        ])
    };
    let repeat = |index| {
        (lines(index), go_on()).prop_map(move |(lines, go_on)| {
            format!("{lines}\nscoreboard players add #c t 1\n{go_on}function t:f{index}")
        })
    };
    let body = |index| prop_oneof![4 => lines(index), 1 => arithmetic(), 1 => repeat(index)];
    let functions: Vec<_> = (0..FUNCTIONS).map(body).collect();
    (
        functions,
        1..300_u32,
        prop_oneof![Just(u64::MAX), 160..320_u64],
        prop_oneof![Just(u64::MAX), 1..9_u64],
        prop::bool::weighted(0.2),
    )
        .prop_map(|(functions, chain_length, max_commands, max_function_depth, has_feedback)| Program {
            has_feedback,
            functions,
            chain_length,
            limits: {
                let mut limits = Limits::relaxed();
                (limits.max_commands, limits.max_function_depth) = (max_commands, max_function_depth);
                limits
            },
        })
}

/// Everything that a caller can see of two runs of the program.
fn observe(program: &Program, forces_plain_route: bool) -> Value {
    let functions = program
        .functions
        .iter()
        .enumerate()
        .map(|(index, text)| (format!("data/t/function/f{index}.mcfunction"), text.as_str()));
    let others = [
        ("pack.mcmeta".to_owned(), r#"{"pack":{"description":"","min_format":107,"max_format":107}}"#),
        ("data/t/tags/function/all.json".to_owned(), r#"{"values":["t:f2","t:f3"]}"#),
        (
            "data/t/predicate/armed.json".to_owned(),
            r#"{"condition":"entity_properties","entity":"this","predicate":{"equipment":{"head":{"items":"bow"}}}}"#,
        ),
        ("data/t/tags/entity_type/inert.json".to_owned(), r#"{"values":["marker"]}"#),
        (
            "data/t/predicate/odd.json".to_owned(),
            r#"{"condition":"entity_properties","entity":"this","predicate":{"nbt":"{Tags:[odd]}"}}"#,
        ),
    ];
    let builder =
        Sandbox::builder().default_player(None).limits(program.limits).command_feedback(program.has_feedback);
    let mut sandbox = builder.pack_from_files("generated", functions.chain(others)).build().unwrap();
    assert_eq!(sandbox.warnings().next(), None, "the generator writes valid commands");
    sandbox.books.forces_plain_route = forces_plain_route;
    let objectives =
        ["t dummy", "u dummy", "hp health"].map(|objective| format!("scoreboard objectives add {objective}"));
    let scores =
        ["#a t 5", "#b t 2", "#c t 0", "#a u -9"].map(|score| format!("scoreboard players set {score}"));
    let markers = (0..80).map(|index| {
        format!(
            "summon marker {} 0 {} {{Tags:[{}]}}",
            index % 5,
            index / 5 * index / 20,
            ["even", "odd"][index % 2]
        )
    });
    let rest = [
        "summon zombie 1 0 1 {equipment:{head:{id:bow}}}".to_owned(),
        "summon marker 0 0 0 {UUID:[I;0,0,0,7],Tags:[odd]}".to_owned(),
        "scoreboard players set 00000000-0000-0000-0000-000000000007 t 3".to_owned(),
        "execute as @e[limit=60] store result score @s t run data get entity @s Pos[0]".to_owned(),
        "data merge storage t:s {list:[4,5,6],ints:[I;8,9],args:{x:1,y:2}}".to_owned(),
        format!("gamerule max_command_sequence_length {}", program.chain_length),
    ];
    for command in objectives.into_iter().chain(scores).chain(markers).chain(rest) {
        sandbox.run_command(&command).unwrap();
    }
    let runs = [(); 2].map(|()| format!("{:?}", sandbox.run_function("t:f0")));
    let coverage = sandbox.program.loaded_functions().map(|function| {
        let hits: Vec<_> =
            sandbox.runtime.coverage.line_hits(function.index).take(function.lines.len()).collect();
        (sandbox.runtime.coverage.calls(function.index), hits)
    });
    json!({
        "runs": runs,
        "commands": sandbox.runtime.commands_run,
        "coverage": coverage.collect::<Vec<_>>(),
        "snapshot": sandbox.snapshot().unwrap(),
        "warnings": sandbox.warnings().collect::<Vec<_>>(),
    })
}

#[test]
fn fast_paths_do_what_the_plain_route_does() {
    super::compare_routes(400, program(), observe);
}
