use dps_game::Registry;
use dps_pack::ProblemCode::*;
use dps_pack::{Pack, ResolvedTags, Status};

use crate::{codes, id, index, pack};

/// A pack of function tags in the namespace `a`, from their names and JSON.
fn function_tags(tags: &[(impl AsRef<str>, impl AsRef<str>)]) -> Pack {
    let paths: Vec<_> =
        tags.iter().map(|(name, _)| format!("data/a/tags/function/{}.json", name.as_ref())).collect();
    pack(&paths.iter().zip(tags).map(|(path, (_, json))| (&**path, json.as_ref())).collect::<Vec<_>>())
}

fn resolve(packs: &[Pack]) -> ResolvedTags {
    index(packs).resolve_tags(Registry::Function, |id| id.path() != "absent")
}

fn members(resolved: &ResolvedTags, tag: &str) -> String {
    resolved.tags[&id(tag)].iter().map(|member| member.path()).collect::<Vec<_>>().join(" ")
}

#[test]
fn tags_add_up_across_packs_unless_one_replaces() {
    let packs = [
        function_tags(&[("add", r#"{"values": ["a:z", "a:y"]}"#), ("swap", r#"{"values": ["a:absent"]}"#)]),
        function_tags(&[
            ("add", r##"{"values": ["#a:swap", "a:z", "a:w"]}"##),
            ("swap", r#"{"replace": true, "values": ["a:x"]}"#),
        ]),
    ];
    assert_eq!(members(&resolve(&packs), "a:add"), "z y x w");
    let statuses: Vec<_> = index(&packs).resources().iter().map(|resource| resource.status).collect();
    assert_eq!(statuses, [Status::Active, Status::Active, Status::Overridden, Status::Active]);
}

#[test]
fn a_missing_entry_drops_its_tag_and_those_that_require_it() {
    let resolved = resolve(&[function_tags(&[
        ("hard", r#"{"values": ["a:x", "a:absent"]}"#),
        ("outer", r##"{"values": ["#a:hard"]}"##),
        (
            "soft",
            r##"{"values": [{"id": "a:absent", "required": false}, {"id": "#a:hard", "required": false}, {"id": "a:x"}]}"##,
        ),
    ])]);
    assert_eq!(members(&resolved, "a:soft"), "x");
    assert_eq!(Vec::from_iter(resolved.dropped), [id("a:hard"), id("a:outer")]);
    assert_eq!(resolved.missing[0].id, id("a:absent"));
    assert_eq!(
        resolved.problems[0].to_string(),
        "demo/data/a/tags/function/hard.json:1:20: the function tag #a:hard is dropped: it requires a:absent, which does not exist"
    );
}

#[test]
fn a_cycle_drops_its_tags() {
    let resolved =
        resolve(&[function_tags(&[("x", r##"{"values": ["#a:y"]}"##), ("y", r##"{"values": ["#a:x"]}"##)])]);
    assert!(resolved.tags.is_empty());
    assert_eq!(codes(&resolved.problems), [TagCycle, MissingTagEntry]);
}

#[test]
fn a_malformed_file_is_skipped_and_the_other_packs_still_count() {
    for json in ["{", "{}", r#"{"values": ["Bad"]}"#, r#"{"values": [1]}"#] {
        let packs = [function_tags(&[("t", r#"{"values": ["a:x"]}"#)]), function_tags(&[("t", json)])];
        assert_eq!(codes(index(&packs).problems()), [InvalidJson]);
        assert_eq!(members(&resolve(&packs), "a:t"), "x");
    }
}

#[test]
fn a_long_chain_resolves_without_recursion() {
    let mut chain: Vec<_> = (0..10_000)
        .map(|link| (link.to_string(), format!(r##"{{"values": ["#a:{}"]}}"##, link + 1)))
        .collect();
    chain.push(("10000".to_owned(), r#"{"values": ["a:x"]}"#.to_owned()));
    assert_eq!(members(&resolve(&[function_tags(&chain)]), "a:0"), "x");
}

#[test]
fn changes_to_vanilla_tags_reach_the_tags_that_hold_them() {
    let index = index(&[pack(&[
        ("data/minecraft/tags/block/oak_logs.json", r#"{"values": ["stone"]}"#),
        ("data/minecraft/tags/block/wool.json", r#"{"replace": true, "values": ["dirt"]}"#),
        ("data/a/tags/block/typo.json", r#"{"values": ["cobbelstone"]}"#),
    ])]);
    assert_eq!(Vec::from_iter(index.tagged_registries()), [Registry::Block]);
    let resolved =
        index.resolve_tags(Registry::Block, |id| index.profile().registry(Registry::Block).contains(id));
    assert_eq!(members(&resolved, "wool"), "dirt");
    for member in ["stone", "oak_log", "crimson_stem"] {
        assert!(resolved.tags[&id("logs")].contains(&id(member)), "{member}");
    }
    assert!(!resolved.tags.contains_key(&id("ice")));
    assert_eq!(resolved.problems[0].hint.as_deref(), Some("did you mean `minecraft:cobblestone`?"));
}

#[test]
fn a_filter_hides_vanilla_tags() {
    let metadata =
        r#"{"pack": {"description": "", "pack_format": 61}, "filter": {"block": [{"path": "/ice.json"}]}}"#;
    let resolved = index(&[pack(&[("pack.mcmeta", metadata)])]).resolve_tags(Registry::Block, |_| true);
    assert_eq!(Vec::from_iter(resolved.dropped), [id("ice")]);
}
