use dps_pack::ProblemCode::*;
use dps_pack::{Index, Kind, Status};

use crate::{codes, functions, id, index, pack, profile};

const EMPTY_TAG: &str = r#"{"values": []}"#;

#[test]
fn resources_are_numbered_by_pack_and_kind_and_sorted_by_kind_and_id() {
    let base = pack(&[
        ("data/a/advancement/x.json", ""),
        ("data/a/function/f.mcfunction", "base"),
        ("data/a/loot_table/deep/x.json", ""),
        ("data/a/structure/x.nbt", ""),
        ("data/a/tags/function/x.json", EMPTY_TAG),
        ("data/a/tags/worldgen/biome/x.json", EMPTY_TAG),
        ("data/a/test/x.mcfunction", ""),
        ("data/a/worldgen/noise/x.json", ""),
    ]);
    let index = index(&[base, pack(&[("data/a/function/f.mcfunction", "patch")])]);
    let listed: Vec<_> = (index.resources().iter())
        .map(|resource| format!("{} {} {} {:?}", resource.kind, resource.id, resource.order, resource.status))
        .collect();
    let expected = [
        "advancement a:x 3 Active",
        "function a:f 0 Overridden",
        "function a:f 8 Active",
        "loot_table a:deep/x 2 Active",
        "structure a:x 4 Active",
        "tag/function a:x 1 Active",
        "tag/worldgen/biome a:x 5 Active",
        "test a:x 6 Active",
        "worldgen/noise a:x 7 Active",
    ];
    assert_eq!(listed, expected);
    assert_eq!(index.problems(), []);

    let winner = index.get(&Kind::FUNCTION, &id("a:f")).unwrap();
    let loser = index.overrides(winner).unwrap();
    assert_eq!((winner.text().unwrap(), loser.text().unwrap()), ("patch".to_owned(), "base".to_owned()));
    assert_eq!(index.overridden_by(loser).unwrap().order, winner.order);
}

#[test]
fn a_filter_hides_files_of_lower_packs_only() {
    let metadata = r#"{"pack": {"description": "", "pack_format": 61},
        "filter": {"block": [{"namespace": "^a$", "path": "function/old"}]}}"#;
    let below = pack(&[("data/a/function/old.mcfunction", ""), ("data/b/function/old.mcfunction", "")]);
    let index = index(&[below, pack(&[("pack.mcmeta", metadata), ("data/a/function/older.mcfunction", "")])]);
    assert_eq!(functions(&index), ["a:older=", "b:old="]);
    assert_eq!(index.resources()[0].status, Status::Filtered);
}

#[test]
fn stray_files_are_ignored_quietly() {
    let strays = [
        "README.md",
        "data/.DS_Store",
        "data/a/notes.json",
        "data/a/function/Thumbs.db",
        "data/a/function/._f.mcfunction",
        "data/a/function/f.mcfunction.bak",
        "data/a/docs/Read me.txt",
    ];
    let index = index(&[pack(&strays.map(|path| (path, "")))]);
    assert_eq!((index.resources().len(), index.problems()), (0, &[][..]));
}

#[test]
fn a_name_that_the_game_rejects_is_explained() {
    let paths = [
        "data/a/function/Not Valid.mcfunction",
        "data/a/function/f.mcfunction.txt",
        "data/b/function/é.mcfunction",
    ];
    let index = index(&[pack(&paths.map(|path| (path, "")))]);
    assert!(index.resources().is_empty());
    assert_eq!(codes(index.problems()), [InvalidName; 3]);
    assert!(index.problems()[0].message.ends_with("cannot contain `N`"));
    assert!(index.problems()[0].hint.as_ref().unwrap().ends_with("its id is `a:not_valid`"));
}

#[test]
fn a_wrong_folder_is_reported_once_with_the_right_one() {
    let cases = [
        ("1.21.4", "functions", "mcfunction", "function"),
        ("1.21.4", "tags/blocks", "json", "tags/block"),
        ("1.21.4", "fuctions", "mcfunction", "function"),
        ("1.21.4", "loottable", "json", "loot_table"),
        ("1.21.4", "tests", "mcfunction", "test"),
        ("1.21.4", "enchantments", "json", "enchantment"),
        ("1.21.4", "tags/damage_types", "json", "tags/damage_type"),
        ("1.21.4", "tags/structure", "json", "tags/worldgen/structure"),
        ("1.21.4", "worldgen/noise_setting", "json", "worldgen/noise_settings"),
        ("1.20.4", "function", "mcfunction", "functions"),
        ("1.20.4", "test", "mcfunction", "tests"),
        ("1.20.4", "tags/item", "json", "tags/items"),
    ];
    for (version, folder, extension, right) in cases {
        let paths = ["x", "y"].map(|name| format!("data/a/{folder}/{name}.{extension}"));
        let index = Index::new(profile(version), &[pack(&[(&paths[0], ""), (&paths[1], "")])]);
        let advice: Vec<_> = index.problems().iter().filter(|problem| problem.code == WrongFolder).collect();
        assert_eq!((index.resources().len(), advice.len()), (0, 1), "for {folder}");
        assert_eq!(advice[0].file, format!("demo/data/a/{folder}"));
        assert_eq!(advice[0].hint, Some(format!("they belong in `data/<namespace>/{right}/`")));
    }
}

#[test]
fn only_a_pack_for_both_folder_names_may_have_both() {
    let [old, new] = ["data/a/functions/f.mcfunction", "data/a/function/f.mcfunction"].map(|path| (path, ""));
    let wide =
        ("pack.mcmeta", r#"{"pack": {"description": "", "pack_format": 41, "supported_formats": [41, 61]}}"#);
    assert_eq!(index(&[pack(&[wide, old, new])]).problems(), []);
    for files in [[old, new], [wide, old]] {
        assert_eq!(codes(index(&[pack(&files)]).problems()), [WrongFolder]);
    }
}

#[test]
fn a_filter_may_look_ahead_or_be_empty() {
    let kept = |block: &str| {
        let metadata = format!(
            r#"{{"pack": {{"description": "", "pack_format": 61}}, "filter": {{"block": {block}}}}}"#
        );
        let lower =
            pack(&[("data/a/function/keep.mcfunction", "1"), ("data/a/function/old.mcfunction", "2")]);
        let index = index(&[lower, pack(&[("pack.mcmeta", &metadata)])]);
        assert_eq!(codes(index.problems()), []);
        functions(&index)
    };
    assert_eq!(
        kept(r#"[{"path": "^recipe/"}, {"namespace": "a", "path": "function/(?!keep)"}]"#),
        ["a:keep=1"]
    );
    assert_eq!(kept("[]"), ["a:keep=1", "a:old=2"]);
}
