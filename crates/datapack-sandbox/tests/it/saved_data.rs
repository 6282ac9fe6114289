//! The engine saves NBT from one table and lint checks it against another, so each is held to the other.

use datapack_sandbox::{DiagnosticCode, FunctionSource, Sandbox, Version};

/// One filter for each key that a new player, entity or block entity has.
fn filters(version: Version) -> Vec<String> {
    let mut sandbox = Sandbox::builder().version(version.id()).default_player(Some("Alex")).build().unwrap();
    let mut lines = Vec::new();
    let mut add = |make: &str, source: &str, filter: &dyn Fn(String) -> String| {
        // Some types belong to an experiment.
        if sandbox.run_command(make).is_err() {
            return;
        }
        let read = format!("data modify storage t:saved data set from {source}");
        for command in ["data remove storage t:saved data", &read, "kill @e[type=!player]"] {
            sandbox.run_command(command).unwrap();
        }
        let saved = sandbox.storage("t:saved").unwrap().to_string();
        let saved = dps_nbt::snbt::parse_compound(&saved, version.0.snbt_dialect()).unwrap();
        let members =
            saved.get("data").and_then(|data| data.as_compound()).into_iter().flat_map(|data| data.iter());
        lines.extend(members.map(|(key, value)| filter(format!("{{{key}:{value}}}"))));
    };
    add("give Alex stone", "entity Alex", &|nbt| format!("kill @a[nbt={nbt}]"));
    let types = version.0.entity_types();
    for id in types.iter().filter(|(_, info)| info.is_summonable).map(|(kind, _)| types.id(kind)) {
        let make = format!("summon {id}");
        add(&make, &format!("entity @e[type={id},limit=1]"), &|nbt| format!("kill @e[type={id},nbt={nbt}]"));
    }
    let blocks = version.0.blocks();
    for id in blocks.iter().filter(|(_, info)| info.block_entity.is_some()).map(|(block, _)| blocks.id(block))
    {
        add(&format!("setblock 0 0 0 {id}"), "block 0 0 0", &|nbt| {
            format!("execute if block 0 0 0 {id}{nbt}")
        });
    }
    lines
}

#[test]
fn lint_takes_all_that_the_engine_saves_as_a_filter() {
    let mut objections = std::collections::BTreeMap::new();
    for version in
        ["1.20.4", "1.21.1", "1.21.4", "1.21.5", "1.21.11", "26.3"].map(|id| Version::find(id).unwrap())
    {
        let lines = filters(version);
        assert!(lines.len() > 3_000);
        let sources = lines.chunks(dps_source::MAX_PER_FILE).zip(0..);
        let sources =
            sources.map(|(lines, number)| FunctionSource::text(format!("t:f{number}"), lines.join("\n")));
        let sandbox =
            sources.fold(Sandbox::builder().version(version.id()), |builder, it| builder.function(it));
        for problem in sandbox
            .build()
            .unwrap()
            .lint_with_notes()
            .into_iter()
            .filter(|it| it.code == DiagnosticCode::NbtMismatch)
        {
            objections.entry(problem.message).or_insert((version.id(), problem.command));
        }
    }
    assert!(objections.is_empty(), "{objections:#?}");
}
