//! Diffs of NBT lists with more than 64 elements.

use dps_game::Id;
use dps_nbt::{Dialect, List, NbtPath, Reader, Tag};
use dps_world::diff::{DiffEntry, DiffKind, diff};
use dps_world::{StorageEdit, StorageId, World};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{changes, seeded, snapshot, world};

#[derive(Clone, Copy, Debug)]
enum Edit {
    Insert(i32, i32),
    Remove(i32),
    Set(i32, i32),
}

impl Edit {
    fn apply(self, world: &mut World, storage: StorageId) {
        let path = |text: String| NbtPath::read(&mut Reader::new(&text), Dialect::Modern).expect("a path");
        match self {
            Self::Insert(index, value) => {
                let (path, kind) = match index {
                    0 => (path("a".into()), StorageEdit::Prepend),
                    -1 => (path("a".into()), StorageEdit::Append),
                    _ => (path("a".into()), StorageEdit::Insert),
                };
                _ = path.insert(world.storage_mut_at(storage, &path, kind), index, &[Tag::Int(value)]);
            }
            Self::Remove(index) => {
                let path = path(format!("a[{index}]"));
                _ = path.remove(world.storage_mut_at(storage, &path, StorageEdit::Remove));
            }
            Self::Set(index, value) => {
                let path = path(format!("a[{index}]"));
                _ = path.set(world.storage_mut_at(storage, &path, StorageEdit::Set), Tag::Int(value));
            }
        }
    }
}

fn with_list(len: i32) -> (World, StorageId) {
    let mut world = world();
    let storage = world.names_mut().intern(&Id::minecraft("s"));
    world.storage_mut(storage).insert("a", (0..len).collect::<List>());
    (world, storage)
}

/// The lines of the journal, which those of the snapshots' diff must equal.
fn lines(len: i32, edits: &[Edit]) -> Vec<String> {
    let (mut world, storage) = with_list(len);
    let before = snapshot(&world);
    let lines = changes(&mut world, |world| edits.iter().for_each(|edit| edit.apply(world, storage)));
    assert_eq!(diff(&before, &snapshot(&world)).iter().map(ToString::to_string).collect::<Vec<_>>(), lines);
    lines.iter().map(|line| line.replace("/storage/minecraft:s/a/", "")).collect()
}

#[test]
fn an_insertion_or_a_removal_is_one_entry() {
    use Edit::*;
    assert_eq!(lines(65, &[Remove(0)]), ["- 0 = 0"]);
    assert_eq!(lines(100, &[Remove(40)]), ["- 40 = 40"]);
    assert_eq!(lines(100, &[Insert(0, -5)]), ["+ 0 = -5"]);
    assert_eq!(lines(100, &[Remove(0), Insert(-1, -5)]), ["- 0 = 0", "+ 99 = -5"]);
    assert_eq!(lines(100, &[Remove(0), Insert(0, -5)]), ["~ 0: 0 -> -5"]);
    assert_eq!(
        lines(100, &[Insert(7, -5), Set(51, -6), Remove(81)]),
        ["~ 51: 50 -> -6", "+ 7 = -5", "- 80 = 80"]
    );
    assert_eq!(lines(64, &[Remove(0)]).len(), 64);
}

#[test]
fn other_long_arrays_are_compared_by_index() {
    assert_eq!(diff(&json!({"a": Vec::from_iter(0..100)}), &json!({"a": Vec::from_iter(1..100)})).len(), 100);
}

#[test]
fn a_queue_is_not_copied_to_record_a_removal() {
    let (mut world, storage) = with_list(1000);
    let last = |world: &World| {
        world.storage(storage).get("a").and_then(Tag::as_list).and_then(List::last).map(std::ptr::from_ref)
    };
    let address = last(&world);
    for edit in [Edit::Remove(0), Edit::Insert(0, 7)] {
        assert_eq!(changes(&mut world, |world| edit.apply(world, storage)).len(), 1);
        assert_eq!(last(&world), address);
    }
}

/// Removals at their old indexes, and then the rest at their new ones.
fn patched(before: &Value, entries: &[DiffEntry]) -> Value {
    let index = |entry: &DiffEntry| {
        entry.path.rsplit('/').next().and_then(|last| last.parse().ok()).expect("an index")
    };
    let mut entries: Vec<(usize, _)> = entries.iter().map(|entry| (index(entry), entry)).collect();
    entries.sort_by_key(|(index, _)| *index);
    let mut list = before.as_array().cloned().expect("a list");
    for (index, entry) in entries.iter().rev().filter(|(_, entry)| entry.kind == DiffKind::Removed) {
        assert_eq!(Some(list.remove(*index)), entry.before);
    }
    for (index, entry) in entries {
        match (&entry.before, entry.after.clone()) {
            (None, Some(after)) => list.insert(index, after),
            (Some(before), Some(after)) => assert_eq!(&std::mem::replace(&mut list[index], after), before),
            (_, None) => {}
        }
    }
    list.into()
}

fn edit() -> impl Strategy<Value = Edit> {
    let index = || prop_oneof![20 => Just(0), 10 => Just(-1), 1 => 1..70];
    prop_oneof![
        2 => (index(), 0..4).prop_map(|(index, value)| Edit::Insert(index, value)),
        3 => index().prop_map(Edit::Remove),
        1 => (-3..70, 0..4).prop_map(|(index, value)| Edit::Set(index, value)),
    ]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_entries_lead_from_the_old_list_to_the_new(
        len in prop_oneof![0..4, 60..70, 200..201],
        groups in prop::collection::vec(prop::collection::vec(edit(), 0..8), 0..6),
    ) {
        let (mut world, storage) = with_list(len);
        let state = |world: &World| json!({"storage": {"minecraft:s": Tag::Compound(world.storage(storage).clone()).to_json()}});
        let check = |world: &mut World, before: Value| {
            let (after, list) = (state(world), |state: &Value| state["storage"]["minecraft:s"]["a"].clone());
            for entries in [world.end_changes().entries().expect("few changes"), diff(&before, &after)] {
                assert_eq!(patched(&list(&before), &entries), list(&after));
            }
        };
        let first = state(&world);
        world.begin_changes();
        for edits in groups {
            let before = state(&world);
            world.begin_changes();
            edits.iter().for_each(|edit| edit.apply(&mut world, storage));
            check(&mut world, before);
        }
        check(&mut world, first);
    }
}
