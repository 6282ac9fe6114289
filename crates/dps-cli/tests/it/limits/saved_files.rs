//! Files as people save them: those that the game takes, and those that it rejects.

use std::path::Path;

use serde_json::{Value, json};

use super::harness::{METADATA, Pack, Server, assert_warns, zip};

const MAIN: &str = "data/t/function/main.mcfunction";
const CLEAN: &str = "# Größe\nsay grüß \\\n  世界\nreturn 7\n";
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[track_caller]
fn assert_runs_as_clean(server: &mut Server, pack: &Path) {
    assert_eq!(server.result("createSandbox", json!({"packs": [pack]}))["warnings"], json!([]));
    let result = server.result("runFunction", json!({"id": "t:main"}));
    assert_eq!(
        (&result["outputs"][0]["text"], &result["returnValue"]),
        (&json!("<Server> grüß 世界"), &json!(7))
    );
}

#[test]
fn line_ends_and_spacing_make_no_difference() {
    let mut server = Server::start(&[]);
    let variants = ["\n", "\r\n", "\r", "  \n", "\t\r\n\t"].map(|end| CLEAN.replace('\n', end));
    for text in variants.iter().map(String::as_str).chain([CLEAN.trim_end()]) {
        assert_runs_as_clean(&mut server, Pack::new().function("main", text).path());
    }
}

#[test]
fn stray_files_and_odd_metadata_make_no_difference() {
    let mut server = Server::start(&[]);
    let (before, after) = METADATA.split_once(r#""""#).unwrap();
    let latin_1 = [before.as_bytes(), b"\"Gr\xf6\xdfe\"", after.as_bytes()].concat();
    for metadata in [latin_1, format!("{BYTE_ORDER_MARK}{METADATA}\r\n").into_bytes()] {
        let folder =
            Pack::new().file("Größe 世界/pack.mcmeta", metadata).file(&format!("Größe 世界/{MAIN}"), CLEAN);
        for stray in
            ["data/.DS_Store", "data/t/function/Thumbs.db", "data/t/function/._main.mcfunction", "README.md"]
        {
            folder.write(&format!("Größe 世界/{stray}"), [0, 0xFF]);
        }
        assert_runs_as_clean(&mut server, &folder.path().join("Größe 世界"));
    }
}

#[test]
fn a_zip_from_macos_loads() {
    let (folder, mut server) = (Pack::new(), Server::start(&[]));
    let metadata = ("pack.mcmeta", METADATA.as_bytes());
    let macos =
        zip(&[metadata, (MAIN, CLEAN.as_bytes()), ("__MACOSX/data/t/function/._main.mcfunction", b"\0")]);
    assert_runs_as_clean(&mut server, &folder.write("pack.zip", macos));
}

#[test]
fn a_manifest_and_a_fixture_may_have_a_byte_order_mark() {
    let (folder, mut server) = (Pack::new(), Server::start(&[]).open(Value::Null));
    let fixture = folder.write("world.json", format!("{BYTE_ORDER_MARK}{{\"gameTime\": 5}}\r\n"));
    assert_eq!(server.result("applyWorldFixture", json!({"path": fixture}))["state"]["gameTime"], 5);
    let manifest =
        folder.write("a.dps.json", format!("{BYTE_ORDER_MARK}{{\"steps\": [{{\"ticks\": 2}}]}}\r\n"));
    server.result("runManifest", json!({"path": manifest}));
    assert_eq!(server.result("state", Value::Null)["gameTime"], 7);
}

#[test]
fn what_the_game_rejects_does_not_load_and_comes_with_its_fix() {
    let mut server = Server::start(&[]);
    for (path, text, fix) in [
        (MAIN, "\u{feff}say a", "byte-order mark"),
        (MAIN, "say\u{a0}a", "U+00A0"),
        (MAIN, "/say a", "`/`"),
        ("data/t/function/Main.mcfunction", "say a", "rename it so that its id is `t:main`"),
        ("data/t/functions/main.mcfunction", "say a", "they belong in `data/<namespace>/function/`"),
        ("data/t/function/main.mcfunction.txt", "say a", "must end in exactly `.mcfunction`"),
    ] {
        let pack = Pack::new().file(path, text);
        assert_warns(&server.result("createSandbox", json!({"packs": [pack.path()]})), fix);
        server.refuses("runFunction", json!({"id": "t:main"}), "");
        assert_eq!(server.result("state", Value::Null)["outputs"], 0);
    }
    let wrapped = zip(&[("pack/pack.mcmeta", METADATA.as_bytes()), (&format!("pack/{MAIN}"), b"say a")]);
    let folder = Pack::new();
    let packs = json!({"packs": [folder.write("pack.zip", wrapped)]});
    let error = server.refuses("createSandbox", packs, "pack.mcmeta is inside `pack/`");
    assert!(error.to_string().contains("zip its contents"));
}
