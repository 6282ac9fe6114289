use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use dps_pack::ProblemCode::*;
use dps_pack::{Pack, find_packs};
use dps_source::files::Files;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::{METADATA, codes, functions, index};

const FILES: [(&str, &str); 2] = [("pack.mcmeta", METADATA), ("data/a/function/f.mcfunction", "say é")];

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, contents) in files {
        writer.start_file(*path, SimpleFileOptions::default()).expect("a new name");
        writer.write_all(contents.as_bytes()).expect("memory is writable");
    }
    writer.finish().expect("memory is writable").into_inner()
}

/// A zip of `FILES` whose directory gives the function another size.
fn zip_claiming(size: u32) -> Vec<u8> {
    let mut bytes = zip(&FILES);
    let entry = bytes.windows(4).rposition(|window| window == b"PK\x01\x02").expect("a directory entry");
    bytes[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    bytes
}

fn write_folder(root: &Path) {
    for (path, contents) in FILES {
        let path = root.join(path);
        fs::create_dir_all(path.parent().expect("a parent")).expect("a writable folder");
        fs::write(path, contents).expect("a writable folder");
    }
}

#[test]
fn a_folder_of_packs_gives_its_folders_and_zips_in_name_order() {
    let root = tempfile::tempdir().unwrap();
    write_folder(&root.path().join("b é"));
    fs::write(root.path().join("a.zip"), zip(&FILES)).unwrap();
    fs::write(root.path().join("._a.zip"), "").unwrap();
    fs::create_dir(root.path().join("docs")).unwrap();
    let found = find_packs(&Files::default(), root.path()).unwrap();
    assert_eq!(found, ["a.zip", "b é"].map(|name| root.path().join(name)));
    for path in found {
        assert_eq!(functions(&index(&[Pack::open(&Files::default(), &path).unwrap()])), ["a:f=say é"]);
        assert_eq!(find_packs(&Files::default(), &path).unwrap(), [path]);
    }
    assert_eq!(Pack::open(&Files::default(), root.path().join("absent")).unwrap_err().code, Unreadable);
}

#[test]
fn a_zip_from_macos_reads_like_any_other() {
    let files =
        [FILES[0], ("data/a/function/f.mcfunction", "x"), ("__MACOSX/data/a/function/._f.mcfunction", "")];
    let index = index(&[Pack::from_zip("p.zip", zip(&files)).unwrap()]);
    assert_eq!((functions(&index), index.problems()), (vec!["a:f=x".to_owned()], &[][..]));
    assert_eq!(index.resources()[0].file(), "p.zip!/data/a/function/f.mcfunction");
}

#[test]
fn names_with_backslashes_are_not_found() {
    let files = [
        FILES[0],
        (r"data\a\function\f.mcfunction", "x"),
        (r"data/a/function\g.mcfunction", ""),
        (r"docs\a", ""),
    ];
    let index = index(&[Pack::from_zip("p.zip", zip(&files)).unwrap()]);
    assert_eq!(functions(&index), [""; 0]);
    assert_eq!(index.problems()[0].code, Backslashes);
    assert!(
        index.problems()[0].message.contains("and 1 more: it takes a backslash"),
        "{:?}",
        index.problems()
    );
}

#[test]
fn a_wrong_checksum_makes_no_difference() {
    let mut bytes = zip(&FILES);
    let entry = bytes.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
    bytes[entry + 16] ^= 0xff;
    assert_eq!(functions(&index(&[Pack::from_zip("p.zip", bytes).unwrap()])), ["a:f=say é"]);
}

#[test]
fn a_world_stands_for_its_datapacks() {
    let world = tempfile::tempdir().unwrap();
    fs::write(world.path().join("level.dat"), "").unwrap();
    fs::write(world.path().join("resources.zip"), zip(&FILES)).unwrap();
    assert!(
        find_packs(&Files::default(), world.path())
            .unwrap_err()
            .message
            .contains("no pack in its `datapacks`")
    );
    write_folder(&world.path().join("datapacks/a"));
    assert_eq!(find_packs(&Files::default(), world.path()).unwrap(), [world.path().join("datapacks/a")]);
}

#[test]
fn no_pack_in_a_folder_of_packs_is_passed_over() {
    let root = tempfile::tempdir().unwrap();
    for folder in ["a", "a/inner", "build/a", ".git/a", "checks/fixture"] {
        write_folder(&root.path().join(folder));
    }
    fs::write(root.path().join("checks/one.dps.json"), "").unwrap();
    assert_eq!(find_packs(&Files::default(), root.path()).unwrap(), [root.path().join("a")]);

    fs::create_dir_all(root.path().join("bare/data/a/function")).unwrap();
    assert_eq!(
        find_packs(&Files::default(), root.path()).unwrap(),
        ["a", "bare"].map(|name| root.path().join(name))
    );

    fs::create_dir(root.path().join("more")).unwrap();
    fs::write(root.path().join("more/c.zip"), zip(&FILES)).unwrap();
    assert!(find_packs(&Files::default(), root.path()).unwrap_err().file.ends_with("c.zip"));
    write_folder(&root.path().join("download/b"));
    assert_eq!(
        Path::new(&find_packs(&Files::default(), root.path()).unwrap_err().file),
        root.path().join("download/b")
    );
}

#[cfg(unix)]
#[test]
fn links_are_followed_only_within_the_pack() {
    use std::os::unix::fs::symlink;
    let root = tempfile::tempdir().unwrap();
    let [pack, other] = ["pack", "other"].map(|name| root.path().join(name));
    write_folder(&pack);
    write_folder(&other);
    symlink("f.mcfunction", pack.join("data/a/function/inside.mcfunction")).unwrap();
    symlink("absent", pack.join("data/a/function/.#f.mcfunction")).unwrap();
    symlink(other.join(FILES[1].0), pack.join("data/a/function/outside.mcfunction")).unwrap();
    symlink(other.join("data/a"), pack.join("data/b")).unwrap();
    symlink(&pack, root.path().join("alias")).unwrap();
    let opened = index(&[Pack::open(&Files::default(), root.path().join("alias")).unwrap()]);
    assert_eq!(functions(&opened), ["a:f=say é", "a:inside=say é"]);
    assert_eq!(codes(opened.problems()), [BrokenLink, LinkOut, LinkOut]);

    fs::remove_dir_all(pack.join("data")).unwrap();
    symlink(other.join("data"), pack.join("data")).unwrap();
    let opened = index(&[Pack::open(&Files::default(), &pack).unwrap()]);
    assert_eq!((opened.resources().len(), codes(opened.problems())), (0, vec![LinkOut]));
    fs::remove_file(pack.join("pack.mcmeta")).unwrap();
    symlink(other.join("pack.mcmeta"), pack.join("pack.mcmeta")).unwrap();
    assert_eq!(Pack::open(&Files::default(), &pack).unwrap_err().code, LinkOut);
}

#[test]
fn a_wrapping_folder_is_named() {
    let problem = Pack::from_zip("p.zip", zip(&[("My pack/pack.mcmeta", METADATA)])).unwrap_err();
    assert_eq!(
        problem.to_string(),
        "p.zip: pack.mcmeta is inside `My pack/`, but the game looks only at the top"
    );
}

#[test]
fn entries_that_leave_the_zip_are_ignored() {
    let files =
        [FILES[0], ("data/a/function/../../../../f.mcfunction", ""), ("/data/a/function/f.mcfunction", "")];
    let index = index(&[Pack::from_zip("p.zip", zip(&files)).unwrap()]);
    assert_eq!((index.resources().len(), codes(index.problems())), (0, vec![UnsafePath; 2]));
}

#[test]
fn truncated_and_inflating_zips_are_refused() {
    let whole = zip(&FILES);
    assert_eq!(Pack::from_zip("p.zip", &whole[..whole.len() - 30]).unwrap_err().code, Unreadable);
    assert_eq!(Pack::from_zip("p.zip", zip_claiming(2 << 30)).unwrap_err().code, TooLarge);
    for (size, code) in [(100 << 20, TooLarge), (2, Unreadable)] {
        let index = index(&[Pack::from_zip("p.zip", zip_claiming(size)).unwrap()]);
        assert_eq!(index.resources()[0].read().unwrap_err().code, code);
    }
}

#[test]
fn a_game_jar_needs_no_metadata_and_has_translations() {
    let root = tempfile::tempdir().unwrap();
    let jar = root.path().join("client.jar");
    let files = [
        ("assets/minecraft/lang/en_us.json", r#"{"item.minecraft.egg": "Egg"}"#),
        ("data/minecraft/loot_table/blocks/dirt.json", "{}"),
        ("data/minecraft/datapacks/trial/data/minecraft/recipe/x.json", "{}"),
    ];
    fs::write(&jar, zip(&files)).unwrap();
    let game = Pack::open_game(&Files::default(), &jar).unwrap();
    assert_eq!(game.translations().unwrap()["item.minecraft.egg"], "Egg");
    let index = index(&[game]);
    assert_eq!((index.resources().len(), index.problems()), (1, &[][..]));
    assert_eq!(Pack::open_game(&Files::default(), root.path()).unwrap_err().code, Unreadable);
}

#[test]
fn one_zip_can_be_read_from_several_threads() {
    let index = index(&[Pack::from_zip("p.zip", zip(&FILES)).unwrap()]);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(functions(&index), ["a:f=say é"]));
        }
    });
}

#[cfg(unix)]
#[test]
fn a_symlink_loop_is_reported_and_the_rest_loads() {
    let root = tempfile::tempdir().unwrap();
    write_folder(root.path());
    std::os::unix::fs::symlink("..", root.path().join("data/a/function/again")).unwrap();
    let index = index(&[Pack::open(&Files::default(), root.path()).unwrap()]);
    assert_eq!((functions(&index).len(), codes(index.problems())), (1, vec![BrokenLink]));
}
