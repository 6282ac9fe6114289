//! `dps upgrade`: whole packs, and what it does to the disk.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use snapbox::{assert_data_eq, str};
use walkdir::WalkDir;

use crate::project::Project;

/// Every file and folder under `root`, by its path from there. A folder or a link has no contents.
fn tree(root: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let entries = WalkDir::new(root).into_iter().map(|entry| entry.expect("the folder can be listed"));
    let contents =
        |entry: &walkdir::DirEntry| entry.file_type().is_file().then(|| fs::read(entry.path()).ok())?;
    entries.filter_map(|it| Some((it.path().strip_prefix(root).ok()?.to_owned(), contents(&it)))).collect()
}

fn pack(format: u32) -> Project {
    Project::empty()
        .file("pack.mcmeta", &format!("{{\"pack\": {{\"description\": \"\", \"pack_format\": {format}}}}}\n"))
}

/// What `dps` prints when it refuses, which must leave every file as it was.
#[track_caller]
fn refusal(project: &Project, arguments: &str) -> String {
    let before = tree(project.path());
    let printed = project.dps(arguments, 2);
    assert_eq!(tree(project.path()), before);
    printed
}

#[test]
fn a_gameplay_pack_passes_its_tests_after_an_upgrade_and_a_second_changes_nothing() {
    let project = Project::empty();
    for (path, contents) in tree(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/packs/outpost")) {
        contents
            .into_iter()
            .for_each(|it| project.write(&path.to_string_lossy(), &String::from_utf8_lossy(&it)));
    }
    assert!(project.dps("test", 0).starts_with("running 6 tests on 1.21.4"));
    project.dps("test --version 26.3", 1);

    assert_data_eq!(
        project.dps("upgrade --to 26.3 --write", 0),
        "ok: upgraded [..] files from 1.21.4 to 26.3, with 0 places left to you\n"
    );
    assert!(project.dps("test", 0).starts_with("running 6 tests on 26.3"));
    project.dps("lint", 0);

    let upgraded = tree(project.path());
    assert!(project.dps("upgrade --to 26.3 --write", 0).starts_with("ok: nothing to change for 26.3"));
    assert_eq!(tree(project.path()), upgraded);
}

#[test]
fn without_write_it_prints_a_diff_and_what_is_left() {
    let project = pack(41)
        .file(
            "data/demo/functions/a.mcfunction",
            "# Rules.\ngamerule doInsomnia false\ngamerule spawnChunkRadius 0\n",
        )
        .file("data/demo/functions/b.mcfunction", "execute if data entity @s AngerTime run say angry\n");
    let before = tree(project.path());
    assert_data_eq!(
        project.dps("upgrade --to 26.3", 0),
        str![[r#"
diff --git a/pack.mcmeta b/pack.mcmeta
--- a/pack.mcmeta
+++ b/pack.mcmeta
@@ -1 +1 @@
-{"pack": {"description": "", "pack_format": 41}}
+{"pack": {"description": "", "min_format": 121, "max_format": 121}}
diff --git a/data/demo/functions/a.mcfunction b/data/demo/function/a.mcfunction
rename from data/demo/functions/a.mcfunction
rename to data/demo/function/a.mcfunction
--- a/data/demo/functions/a.mcfunction
+++ b/data/demo/function/a.mcfunction
@@ -1,3 +1,3 @@
 # Rules.
-gamerule doInsomnia false
+gamerule spawn_phantoms false
 gamerule spawnChunkRadius 0
diff --git a/data/demo/functions/b.mcfunction b/data/demo/function/b.mcfunction
rename from data/demo/functions/b.mcfunction
rename to data/demo/function/b.mcfunction
Left to you:
data/demo/function/a.mcfunction:3: error: unknown game rule `spawnChunkRadius`; it was last in 1.21.8, and this is 26.3
data/demo/function/b.mcfunction:1: 1.21.11: `AngerTime` is gone; it is now `anger_end_time`, the game time at which the anger ends

would upgrade 3 files from 1.20.6 to 26.3, with 2 places left to you; add `--write` to do so

"#]]
    );
    assert_eq!(tree(project.path()), before);
}

#[test]
fn folders_move_whole_and_bytes_that_are_no_text_are_kept() {
    let project = pack(26)
        .file("data/demo/functions/deep/README.md", "gamerule doInsomnia false")
        .file("data/demo/tags/items/a.json", r#"{"values": ["scute"]}"#)
        .file("data/minecraft/tags/blocks/dead_bush_may_place_on.json", r#"{"values": ["stone"]}"#);
    let latin1 = b"# caf\xe9\ngive @a scute\n";
    fs::write(project.path().join("data/demo/functions/a.mcfunction"), latin1).unwrap();
    project.dps("upgrade --to 26.3 --write", 0);

    let after = tree(project.path());
    let paths: Vec<_> = after.iter().filter(|(_, it)| it.is_some()).map(|(path, _)| path.as_path()).collect();
    let expected = [
        "data/demo/function/a.mcfunction",
        "data/demo/function/deep/README.md",
        "data/demo/tags/item/a.json",
        "data/minecraft/tags/block/supports_dry_vegetation.json",
        "pack.mcmeta",
    ];
    assert_eq!(paths, expected.map(Path::new));
    assert_eq!(after[Path::new(expected[0])].as_deref(), Some(&b"# caf\xe9\ngive @a turtle_scute\n"[..]));
    assert_eq!(project.read(expected[1]), "gamerule doInsomnia false");
    assert!(!after.contains_key(Path::new("data/demo/functions")));
}

#[test]
fn an_overlay_that_was_read_is_upgraded_and_an_older_one_is_left() {
    let metadata = json!({
        "pack": {"description": "", "pack_format": 48, "supported_formats": [48, 61]},
        "overlays": {"entries": [{"directory": "old", "formats": 48}, {"directory": "new", "formats": [57, 61]}]},
    });
    let command = "gamerule doInsomnia false";
    let project = (Project::empty().file("pack.mcmeta", &metadata.to_string()))
        .file("old/data/demo/function/a.mcfunction", command)
        .file("new/data/demo/function/a.mcfunction", command);
    project.dps("upgrade --to 26.2 --write", 0);

    assert_eq!(project.read("old/data/demo/function/a.mcfunction"), command);
    assert_eq!(project.read("new/data/demo/function/a.mcfunction"), "gamerule spawn_phantoms false");
    let entry = |name, format| json!({"directory": name, "formats": [format, format], "min_format": format, "max_format": format});
    assert_eq!(
        serde_json::from_str::<Value>(&project.read("pack.mcmeta")).unwrap(),
        json!({
            "pack": {"description": "", "min_format": 107, "max_format": 107},
            "overlays": {"entries": [entry("old", 48), entry("new", 107)]},
        })
    );
    project.dps("lint", 0);
}

#[test]
fn the_older_versions_in_the_settings_become_the_new_one() {
    for (old, new) in [
        (
            "\u{feff}versions = ['1.21', \"1.21.4\", \"26.3\"] # All.\r\n",
            "\u{feff}versions = ['26.2', \"26.3\"] # All.\r\n",
        ),
        ("versions = [\"26.2\", \"1.21.4\"]", "versions = [\"26.2\"]"),
        (
            "versions = [\n  \"1.21\",\n  \"1.21.4\",\n  \"all\",\n]",
            "versions = [\n  \"26.2\",\n  \"all\",\n]",
        ),
    ] {
        let project = pack(61).file("dps.toml", old);
        project.dps("upgrade --to 26.2 --write", 0);
        assert_eq!(project.read("dps.toml"), new);
    }
}

#[test]
fn files_may_be_older_or_newer_than_their_pack_says() {
    let newer = pack(41).function("a", "gamerule doInsomnia false");
    newer.dps("upgrade --to 26.3 --write", 0);
    assert_eq!(newer.read("data/demo/function/a.mcfunction"), "gamerule spawn_phantoms false");

    let older = Project::pack().function("a", "gamerule doInsomnia false");
    assert!(older.dps("lint", 1).contains("which has `spawn_phantoms` instead; `dps upgrade` rewrites it"));
    older.dps("upgrade --from 1.21.4 --to 26.2 --write", 0);
    older.dps("lint", 0);
}

#[test]
fn a_downgrade_a_zip_and_an_unknown_source_are_refused() {
    assert_data_eq!(
        refusal(&Project::pack(), "upgrade --to 1.21.4 --write"),
        str![[r#"
error[INPUT_FORMAT]: the pack is for 26.2, which is newer than 1.21.4, and a pack cannot be downgraded
--> .

"#]]
    );
    assert_data_eq!(
        refusal(&pack(15), "upgrade --to 26.3 --write"),
        str![[r#"
error[INPUT_FORMAT]: the pack declares no supported version, so say with `--from` which one it is written for
--> .

"#]]
    );

    let project = Project::empty();
    let mut zip = zip::ZipWriter::new(fs::File::create(project.path().join("a.zip")).unwrap());
    zip.start_file("pack.mcmeta", zip::write::SimpleFileOptions::default()).unwrap();
    std::io::Write::write_all(&mut zip, pack(61).read("pack.mcmeta").as_bytes()).unwrap();
    zip.finish().unwrap();
    assert_data_eq!(
        refusal(&project, "upgrade a.zip --to 26.3 --write"),
        str![[r#"
error[INPUT_FORMAT]: a zip cannot be upgraded, and this one is for 1.21.4; unpack it into a folder first
--> a.zip

"#]]
    );
}

#[test]
fn a_move_never_overwrites_and_one_that_fails_undoes_the_others() {
    let project = || {
        pack(41).file("data/a/functions/a.mcfunction", "say a").file("data/z/functions/a.mcfunction", "say z")
    };
    let taken = project().file("data/z/function/a.mcfunction", "say mine");
    assert_data_eq!(
        refusal(&taken, "upgrade --to 26.3 --write"),
        str![[r#"
error[INPUT_FORMAT]: this file has to move to `data/z/function/a.mcfunction`, where there is another; remove one of them
--> data/z/functions/a.mcfunction

"#]]
    );
    // The last file needs a folder where there is a file.
    let blocked = project().file("data/z/function", "");
    assert!(refusal(&blocked, "upgrade --to 26.3 --write").contains("no file was changed"));
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link() {
    use std::os::unix::fs::symlink;

    let outside = pack(61).function("a", "gamerule doInsomnia false");
    let before = tree(outside.path());
    let linked = |project: Project, link: &str, target: &Path| {
        symlink(target, project.path().join(link)).unwrap();
        assert!(
            refusal(&project, "upgrade --to 26.3 --write").contains("never writes through one"),
            "{link}"
        );
    };
    let inner = || pack(61).function("a", "say a").file("notes/b.mcfunction", "gamerule doInsomnia false");
    linked(inner(), "data/demo/function/b.mcfunction", Path::new("../../../notes/b.mcfunction"));
    linked(inner(), "data/demo/function/more", Path::new("../../../notes"));
    linked(
        pack(41).file("data/demo/functions/b.mcfunction", "say b"),
        "data/demo/function",
        &outside.path().join("data"),
    );
    linked(Project::empty(), "pack", outside.path());
    assert_eq!(tree(outside.path()), before);
}
