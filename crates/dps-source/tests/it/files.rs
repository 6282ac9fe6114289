use std::path::Path;

use dps_source::files::{Disk, Files, MemoryFiles};

#[test]
fn files_in_memory_have_folders_and_one_name_each() {
    let memory = MemoryFiles::new();
    let files = Files::new(memory.clone());
    for path in ["pack/a/b.txt", "pack/a.txt", "pack-2/c.txt"] {
        memory.insert(path, path);
    }
    assert_eq!(files.children(Path::new("pack")), ["pack/a", "pack/a.txt"].map(Path::new));
    assert!(files.is_folder(Path::new("pack/a")) && !files.exists(Path::new("Cargo.toml")));
    assert_eq!(files.read_text(Path::new("./pack-2/../pack/a.txt")).unwrap(), "pack/a.txt");
    memory.remove("pack/a/b.txt");
    assert!(!files.exists(Path::new("pack/a")));
}

#[test]
fn unsaved_text_hides_that_on_the_disk() {
    let memory = MemoryFiles::over(Disk);
    memory.insert("src/lib.rs", "unsaved");
    memory.insert("src/new.rs", "");
    let files = Files::new(memory);
    assert_eq!(files.read_text(Path::new("src/lib.rs")).unwrap(), "unsaved");
    assert!(files.read_text(Path::new("Cargo.toml")).unwrap().contains("dps-source"));
    let listed = files.children(Path::new("src"));
    assert!(["src/new.rs", "src/json"].iter().all(|path| listed.contains(&path.into())), "{listed:?}");
}
