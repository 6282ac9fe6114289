//! Every problem of a JSON file shows in one run, each with its place. The expected output is model-labelled.

use snapbox::{assert_data_eq, str};

use crate::project::Project;

#[test]
fn a_resource_shows_each_of_its_problems_and_none_that_follows_from_another() {
    let table = r#"{"pools": [
  {"rolls": "two", "entries": [
    null,
    {"type": "item", "name": "stne"},
    {"type": "item", "name": "dirt", "functions": [{"function": "set_cont"}]}
  ]},
  {"entries": []}
]}"#;
    let advancement = r#"{
  "criteria": {"a": {"trigger": "tik"}, "b": {"trigger": "tick"}},
  "requirements": [["a"], ["b"]],
  "rewards": {"experience": "lots"}
}"#;
    let rewarding = r#"{"criteria": {"a": {"trigger": "tick"}},
 "rewards": {"function": "demo:absent"}}"#;
    let project = Project::pack()
        .file("data/demo/loot_table/a.json", table)
        .file("data/demo/advancement/a.json", advancement)
        .file("data/demo/advancement/b.json", rewarding);
    assert_data_eq!(
        project.dps("lint .", 1),
        str![[r#"
error[invalid-resource]: this advancement is skipped: unknown trigger type `minecraft:tik` (at `criteria.a.trigger`)
 --> data/demo/advancement/a.json:2:33
  |
2 |   "criteria": {"a": {"trigger": "tik"}, "b": {"trigger": "tick"}},
  |                                 ^
  |
  = help: did you mean `minecraft:tick`?

error[invalid-resource]: this advancement is skipped: expected an integer, found a string (at `rewards.experience`)
 --> data/demo/advancement/a.json:4:29
  |
4 |   "rewards": {"experience": "lots"}
  |                             ^

warning[unknown-function]: unknown function `demo:absent`
 --> data/demo/advancement/b.json:2:27
  |
2 |  "rewards": {"function": "demo:absent"}}
  |                           ^

error[invalid-resource]: this loot table is skipped: expected a number, found a string (at `pools[0].rolls`)
 --> data/demo/loot_table/a.json:2:13
  |
2 |   {"rolls": "two", "entries": [
  |             ^

error[invalid-resource]: this loot table is skipped: unknown item `minecraft:stne` (at `pools[0].entries[1].name`)
 --> data/demo/loot_table/a.json:4:30
  |
4 |     {"type": "item", "name": "stne"},
  |                              ^
  |
  = help: did you mean `minecraft:stone`?

error[invalid-resource]: this loot table is skipped: unknown loot function type `minecraft:set_cont` (at `pools[0].entries[2].functions[0].function`)
 --> data/demo/loot_table/a.json:5:65
  |
5 |     {"type": "item", "name": "dirt", "functions": [{"function": "set_cont"}]}
  |                                                                 ^
  |
  = help: did you mean `minecraft:set_count`?

error[invalid-resource]: this loot table is skipped: missing field `rolls` (at `pools[1]`)
 --> data/demo/loot_table/a.json:7:3
  |
7 |   {"entries": []}
  |   ^

FAILED: 6 errors (6 invalid-resource), 1 warning (1 unknown-function) in 1 pack on 26.2

"#]]
    );
}

#[test]
fn tags_and_metadata_point_at_the_entry() {
    let metadata = r#"{
  "pack": {"description": "", "min_format": 107, "max_format": 107, "pack_format": 61},
  "features": {"enabled": ["vanilla", "flying"]},
  "filter": {"block": [{"path": "("}, {"namespace": 1}]}
}"#;
    let project = Project::pack()
        .file("pack.mcmeta", metadata)
        .file("data/demo/tags/block/a.json", r#"{"replace": 1, "values": ["Stone", "dirt", 2]}"#)
        .file("data/demo/tags/block/b.json", r#"{"values": ["dirt", {"id": "stne"}]}"#);
    assert_data_eq!(
        project.dps("lint . --version 26.2", 1),
        str![[r#"
error[invalid-resource]: this tag file is skipped: expected a boolean
 --> data/demo/tags/block/a.json:1:13
  |
1 | {"replace": 1, "values": ["Stone", "dirt", 2]}
  |             ^

error[invalid-resource]: this tag file is skipped: invalid id `minecraft:Stone`: a path cannot contain `S`
 --> data/demo/tags/block/a.json:1:27
  |
1 | {"replace": 1, "values": ["Stone", "dirt", 2]}
  |                           ^

error[invalid-resource]: this tag file is skipped: expected an id, a #tag, or an object with `id` and `required`
 --> data/demo/tags/block/a.json:1:44
  |
1 | {"replace": 1, "values": ["Stone", "dirt", 2]}
  |                                            ^

error[broken-tag]: the block tag #demo:b is dropped: it requires minecraft:stne, which does not exist
 --> data/demo/tags/block/b.json:1:28
  |
1 | {"values": ["dirt", {"id": "stne"}]}
  |                            ^
  |
  = help: did you mean `minecraft:stone`?

error[pack-metadata]: in `pack`: `pack_format` is 61, but the pack declares format 107
 --> pack.mcmeta:2:84
  |
2 |   "pack": {"description": "", "min_format": 107, "max_format": 107, "pack_format": 61},
  |                                                                                    ^

error[pack-metadata]: in `features`: 26.2 has no feature flag `flying`
 --> pack.mcmeta:3:39
  |
3 |   "features": {"enabled": ["vanilla", "flying"]},
  |                                       ^
  |
  = help: its flags are `vanilla`, `minecart_improvements`, `redstone_experiments`, `trade_rebalance`

error[pack-metadata]: the section `filter` is ignored: the pattern is not valid: a group is not closed
 --> pack.mcmeta:4:33
  |
4 |   "filter": {"block": [{"path": "("}, {"namespace": 1}]}
  |                                 ^

error[pack-metadata]: the section `filter` is ignored: expected a string
 --> pack.mcmeta:4:53
  |
4 |   "filter": {"block": [{"path": "("}, {"namespace": 1}]}
  |                                                     ^

FAILED: 8 errors (4 pack-metadata, 3 invalid-resource, 1 broken-tag) in 1 pack on 26.2

"#]]
    );
}

/// The places of the carets that a refused command prints.
fn carets(project: &Project, command: &str, code: i32) -> Vec<String> {
    let shown = project.dps(command, code);
    let places: Vec<_> =
        shown.lines().filter_map(|line| Some(line.split_once("--> ")?.1.to_owned())).collect();
    assert_eq!(shown.lines().filter(|line| line.ends_with('^')).count(), places.len(), "{shown}");
    places
}

#[test]
fn keys_shapes_versions_and_packs_are_refused_together() {
    let all = "{packs: ['.', 'gone'], versions: ['26.2', '1.8'],\n steps: [{tiks: 1}, {ticks: 'x'}], unsupported: 'no'}";
    let decodes = "{packs: ['gone', 'lost'],\n asertions: []}";
    for (text, places) in
        [(all, &["1:15", "1:43", "2:11", "2:29", "2:49"][..]), (decodes, &["1:10", "1:18", "2:2"])]
    {
        let project = Project::pack().file("a.dps.json", text);
        let places: Vec<_> = places.iter().map(|place| format!("a.dps.json:{place}")).collect();
        assert_eq!(carets(&project, "check a.dps.json", 2), places);
        assert_eq!(carets(&project, "test", 2), places);
    }
}

#[test]
fn what_stops_a_manifest_points_into_it() {
    for (rest, code, place) in [
        ("steps: [{function: 'demo:absent'}]", 3, "2"),
        ("steps: [{commands: ['say a',\n'sya b']}]", 2, "3"),
        ("steps: [{mcfunction: 'absent.mcfunction'}]", 2, "2"),
        ("coverage: {minimumLine: 101}", 2, "2"),
        ("include: 'a.dps.json'", 2, "2:10"),
        ("world: {extends: 'absent.json'}", 2, "2:18"),
    ] {
        let project = Project::pack().file("a.dps.json", &format!("{{packs: ['.'],\n{rest}}}"));
        assert_eq!(carets(&project, "check a.dps.json", code), [format!("a.dps.json:{place}")]);
    }
}

#[test]
fn a_test_environment_and_a_test_instance_show_each_problem_in_its_own_file() {
    let outer = r#"{"type": "all_of", "definitions": ["demo:inner",
"demo:absent"]}"#;
    let setup = r#"{"type": "function",
"setup": "demo:gone"}"#;
    let inner = r#"{"type": "game_rules", "rules": {"keep_inventry": true,
"pvp": "often"}}"#;
    let instance = r#"{"type": "function", "function": "demo:a", "structure": "empty", "environment": "default",
"max_ticks": 0,
"padding": 500}"#;
    let project = Project::pack()
        .file("data/demo/test/a.mcfunction", "# @environment demo:outer\nsucceed")
        .file("data/demo/test/c.mcfunction", "# @environment demo:setup\nsucceed")
        .file("data/demo/test_environment/setup.json", setup)
        .file("data/demo/test_environment/outer.json", outer)
        .file("data/demo/test_environment/inner.json", inner)
        .file("data/demo/test_instance/b.json", instance);
    let mut places = carets(&project, "lint .", 1);
    places.sort();
    let expected = [
        "environment/inner.json:1:34",
        "environment/inner.json:2:8",
        "environment/outer.json:2:1",
        "environment/setup.json:2:10",
        "instance/b.json:2:14",
        "instance/b.json:3:12",
    ];
    assert_eq!(places, expected.map(|place| format!("data/demo/test_{place}")));
}

#[test]
fn a_problem_deep_in_a_long_list_keeps_its_place() {
    let step = |line| if line % 70 == 0 { "{ticks: -1}," } else { "{ticks: 1}," };
    let steps = (2..220).map(step).collect::<Vec<_>>().join("\n");
    let project = Project::pack().file("a.dps.json", &format!("{{packs: ['.'], steps: [\n{steps}]}}"));
    assert_eq!(
        carets(&project, "check a.dps.json", 2),
        [70, 140, 210].map(|line| format!("a.dps.json:{line}:9"))
    );
}

#[test]
fn a_fixture_shows_its_settings_along_with_its_contents() {
    let fixture =
        "{weather: 'fog',\n difficulty: 'mild',\n gamerules: {a: 1,\n b: 2},\n entities: [{type: 'pgi'}]}";
    let project = Project::pack().file("w.json", fixture);
    let places = ["1:11", "2:14", "3:17", "4:5", "5:20"].map(|place| format!("w.json:{place}"));
    assert_eq!(carets(&project, "run --pack . --world w.json", 2), places);
}

#[test]
fn the_settings_of_a_project_show_each_problem() {
    let settings = "skips = []\nversions = ['1.8', '26.2', '1.9']\n[coverage]\nminimum-line = 101";
    let places = ["1:1", "2:13", "2:28", "4:16"].map(|place| format!("dps.toml:{place}"));
    assert_eq!(carets(&Project::pack().file("dps.toml", settings), "test", 2), places);
}

#[test]
fn a_manifest_and_a_fixture_list_their_problems() {
    let shapes = "{packs: ['.'], seed: 'x',\n steps: [{ticks: -1}, {}],\n assertions: [{score: 3}]}";
    let ids =
        "{packs: ['.'], world: {\n blocks: [{pos: [0, 0, 0], id: 'stne'}],\n entities: [{type: 'pgi'}]}}";
    let project = Project::pack()
        .file("shapes.dps.json", shapes)
        .file("ids.dps.json", ids)
        .file("keys.dps.json", "{packs: ['.'], stps: [],\n asertions: []}")
        .file("extends.dps.json", "{packs: ['.'], world: {extends: 'w.json'}}")
        .file("w.json", "{world: {gameTime: [],\n blocks: [{pos: [0, 0], id: 'stone'}]}}");
    let check = |name| project.dps(&format!("check {name}.dps.json"), 2);
    assert_data_eq!(
        check("shapes"),
        str![[r#"
INPUT_FORMAT: [..]shapes.dps.json: $/seed invalid type: string "x", expected a whole number
at [..]shapes.dps.json:1
error[invalid-resource]: $/seed invalid type: string "x", expected a whole number
 --> shapes.dps.json:1:22
  |
1 | {packs: ['.'], seed: 'x',
  |                      ^

error[invalid-resource]: $/steps/0/ticks invalid value: integer `-1`, expected a whole number, 0 or more
 --> shapes.dps.json:2:18
  |
2 |  steps: [{ticks: -1}, {}],
  |                  ^

error[invalid-resource]: $/steps/1 has no action; give one of load, ticks, function, command, commands, functionText, mcfunction, player, block, event, snapshot, trace, reset, loot
 --> shapes.dps.json:2:23
  |
2 |  steps: [{ticks: -1}, {}],
  |                       ^

error[invalid-resource]: $/assertions/0/score invalid type: integer `3`, expected an object
 --> shapes.dps.json:3:23
  |
3 |  assertions: [{score: 3}]}
  |                       ^

"#]]
    );
    assert_data_eq!(
        check("ids"),
        str![[r#"
INPUT_FORMAT: [..]ids.dps.json: bad fixture at `blocks[0].id`: unknown block `minecraft:stne`; did you mean `minecraft:stone`?
version: 26.2
at [..]ids.dps.json:2
error[invalid-resource]: bad fixture at `blocks[0].id`: unknown block `minecraft:stne`; did you mean `minecraft:stone`?
 --> ids.dps.json:2:32
  |
2 |  blocks: [{pos: [0, 0, 0], id: 'stne'}],
  |                                ^

error[invalid-resource]: bad fixture at `entities[0].type`: unknown entity type `minecraft:pgi`; did you mean `minecraft:pig`?
 --> ids.dps.json:3:20
  |
3 |  entities: [{type: 'pgi'}]}}
  |                    ^

"#]]
    );
    assert_data_eq!(
        check("keys"),
        str![[r#"
INPUT_FORMAT: $/stps is not a known key; did you mean `steps`?
at [..]keys.dps.json:1
error[unknown-key]: $/stps is not a known key; did you mean `steps`?
 --> keys.dps.json:1:16
  |
1 | {packs: ['.'], stps: [],
  |                ^
  |
  = help: correct or remove the key, or pass `--allow unknown-key`

error[unknown-key]: $/asertions is not a known key; did you mean `assertions`?
 --> keys.dps.json:2:2
  |
2 |  asertions: []}
  |  ^

"#]]
    );
    assert_data_eq!(
        check("extends"),
        str![[r#"
INPUT_FORMAT: [..]extends.dps.json: bad fixture at `gameTime`: invalid type: array, expected a whole number
version: 26.2
at [..]w.json:1
note: while running [..]extends.dps.json
error[invalid-resource]: [..]extends.dps.json: bad fixture at `gameTime`: invalid type: array, expected a whole number
 --> w.json:1:20
  |
1 | {world: {gameTime: [],
  |                    ^

error[invalid-resource]: bad fixture at `blocks[0].pos`: invalid length 2, expected an array of length 3
 --> w.json:2:17
  |
2 |  blocks: [{pos: [0, 0], id: 'stone'}]}}
  |                 ^

"#]]
    );
}
