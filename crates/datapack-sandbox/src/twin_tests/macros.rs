//! Holds each way of filling in a macro line equal to substituting text and parsing it.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::Sandbox;

const LINES: &[&str] = &[
    "scoreboard players set $(x) t $(y)",
    "scoreboard players add #$(x) $(y) 1",
    "scoreboard players remove $(x)-$(y)-0-0-1 t 1",
    "scoreboard players operation #a t += #$(x) t$(y)",
    "execute if score $(x) t matches $(y) run say $(x)",
    "execute unless score #a t matches $(x)..$(y) run say no",
    "execute store result storage t:s $(x) double $(y) run scoreboard players get #a t",
    "data modify storage t:s k.$(x) set value $(y)",
    "data modify storage t:s k.r$(x).$(y) set value {a:[1,2]}",
    r#"data modify storage t:s "$(x)" set value "<$(x)|$(y)>""#,
    r#"data modify storage t:s text set value '$(x)$(y)'"#,
    r#"data modify storage t:s text set value "\ud83d$(x)\ude00""#,
    "data modify storage t:s word set value tru$(x)",
    "data modify storage t:s list append value [$(x),-$(y)]",
    "data modify storage t:s number set value $(x)e$(y)",
    "data modify storage t:s number set value {$(x):$(y)f}",
    r#"data modify storage t:s rows[{id:$(x),name:"n$(y)"}].seen set value 1b"#,
    "data modify storage t:s part set string storage t:s letters $(x) $(y)",
    "data modify storage t:s list insert $(x) from storage t:s list[$(y)]",
    r#"data merge storage t:$(x) {a:"$(y)",a:1}"#,
    "data merge storage $(x) {a:$(y)}",
    "data remove storage t:s $(x)",
    "function t:$(x)",
    "function $(x)",
    "function #t:$(x)",
    r#"function t:echo {v:"$(x)"}"#,
    "execute if function t:$(x) run return $(y)",
    "execute as @e[tag=$(x),scores={t=$(y)}] run tag @s add seen",
    "execute as @e[nbt={data:{id:$(x)}},tag=!$(y)] run scoreboard players add @s t 1",
    "execute as $(x) run tag @s add $(y)",
    "execute positioned $(x) 1 $(y) run summon marker",
    "execute positioned $(x) run setblock ~ ~ ~ stone",
    "execute positioned $(x) @n run tp @n ~ ~1 ~",
    "execute as @n at @s rotated $(x) 0 positioned ^ ^ ^$(y) run tp @s ~ ~ ~ ~ ~",
    "execute as @n run tp @s $(x) 64.0 $(y) $(x) 0",
    "execute as @n run tp @s $(x)",
    "execute as @n run tp $(x) $(y) 3",
    "execute as @n run tp $(x) 1 2 3",
    "execute $(x) score #a t matches 5 run say $(y)",
    "setblock $(x) 0 0 $(y)",
    "particle flame $(x) 0 0 0 0 0 $(y) 1",
    "say $(x) and $(y)",
    "$(x)$(y)",
];

/// Values that most holes take, so that a line gets as far as its quicker routes.
const TAME: &[&str] = &["0", "1", "2", "3b", "-1", "2.5", "-0.25f", r#""a""#, r#""t""#, r#""1""#];

const WILD: &[&str] = &[
    r#""""#,
    r#"" ""#,
    r#""a b""#,
    r#""1 2 3""#,
    r#""1 t 2""#,
    r#"'a"b'"#,
    r#""it's""#,
    r#""a\\""#,
    r#""a.b""#,
    r#""a[0]""#,
    r#""0]""#,
    r#""{b:1}""#,
    r#"'a",z:"'"#,
    r#""a,limit=1""#,
    r#""1e3""#,
    r#""e""#,
    r#""1..""#,
    r#""~""#,
    r#""^1""#,
    r#""*""#,
    r#""@s""#,
    r#""@n""#,
    r#""!a""#,
    r##""#t:a""##,
    r#""t:a""#,
    r#""as""#,
    r#""if""#,
    r#""A""#,
    r#""é""#,
    r#""stone""#,
    r#""say ""#,
    r#""0-0-0-0-1""#,
    "1e-7",
    "1e21",
    "0.1f",
    "5000000000L",
    "-2147483648",
    "{b:1}",
    "[1,2]",
];

const SETUP: &[&str] = &[
    "scoreboard objectives add t dummy",
    "scoreboard objectives add t1 dummy",
    "scoreboard players set #a t 5",
    "scoreboard players set a t 1",
    r#"data merge storage t:s {list:[4,5,6],letters:"abcdef",rows:[{id:1,name:"na"}]}"#,
    "summon marker 0 0 0 {Tags:[a],data:{id:1},UUID:[I;0,0,0,1]}",
    "summon marker 9 0 0 {Tags:[t],data:{id:2}}",
    "scoreboard players set @e t 1",
];

/// Everything that a caller can see of calling each line with each pair of arguments.
fn observe(lines: &[&str], calls: &[(&str, &str)], forces_plain_route: bool) -> Value {
    let others = [
        ("pack.mcmeta", r#"{"pack":{"description":"","min_format":107,"max_format":107}}"#),
        ("data/t/function/a.mcfunction", "return run scoreboard players add #calls t 1"),
        ("data/t/function/echo.mcfunction", "$say $(v)"),
        ("data/t/tags/function/a.json", r#"{"values":["t:a"]}"#),
    ];
    let macros =
        (0..).zip(lines).map(|(n, line)| (format!("data/t/function/m{n}.mcfunction"), format!("${line}")));
    let files = macros.chain(others.map(|(path, text)| (path.to_owned(), text.to_owned())));
    let builder = Sandbox::builder().default_player(None).command_feedback(true);
    let mut sandbox = builder.pack_from_files("generated", files).build().unwrap();
    assert_eq!(sandbox.warnings().next(), None, "the pack loads");
    sandbox.books.forces_plain_route = forces_plain_route;
    for command in SETUP {
        sandbox.run_command(command).unwrap();
    }
    let commands = calls
        .iter()
        .flat_map(|(x, y)| (0..lines.len()).map(move |n| format!("function t:m{n} {{x:{x},y:{y}}}")));
    let results: Vec<_> = commands.map(|command| format!("{:?}", sandbox.run_command(&command))).collect();
    json!({
        "results": results,
        "commands": sandbox.runtime.commands_run,
        "snapshot": sandbox.snapshot().unwrap(),
        "warnings": sandbox.warnings().collect::<Vec<_>>(),
    })
}

#[test]
fn a_macro_line_is_filled_in_as_its_text_would_be() {
    let value = || prop_oneof![select(TAME), select(WILD)];
    // The second call is the one that a line is studied at.
    let calls = (
        prop::array::uniform2((select(TAME), select(TAME))),
        prop::collection::vec((value(), value()), 1..30),
    );
    let inputs = (prop::collection::vec(select(LINES), 1..16), calls);
    super::compare_routes(60, inputs, |(lines, (first, rest)), is_plain| {
        observe(lines, &[&first[..], rest].concat(), is_plain)
    });
}
