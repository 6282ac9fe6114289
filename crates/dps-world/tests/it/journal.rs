//! The journal, checkpoints and diffs.

use dps_game::Id;
use dps_game::math::BlockPos;
use dps_model::score::Criterion;
use dps_nbt::{Dialect, List, NbtPath, Reader, Tag};
use dps_world::diff::{diff, state_diff};
use dps_world::{BlockBox, DimensionId, HolderId, ObjectiveId, StorageEdit, StorageId, TooLarge};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::edits::{Edit, edit};
use crate::support::{OVERWORLD, block, changes, seeded, snapshot, summon, world};

#[derive(Clone, Debug)]
enum Step {
    Edit(Edit),
    Begin,
    End,
    Save,
    Restore,
    Sweep,
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        40 => edit().prop_map(Step::Edit),
        5 => Just(Step::Begin),
        4 => Just(Step::End),
        1 => Just(Step::Save),
        1 => Just(Step::Restore),
        1 => Just(Step::Sweep),
    ]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_journal_agrees_with_whole_snapshots(steps in prop::collection::vec(step(), 0..150)) {
        let mut world = world();
        let mut saved = (world.checkpoint(), snapshot(&world), 0);
        // Each open scope, with the step that opened it and the snapshot that it starts from.
        let mut scopes: Vec<(usize, Value)> = Vec::new();
        let closing = std::iter::repeat_n(Step::End, steps.len());
        for (number, step) in (1..).zip(steps.into_iter().chain(closing)) {
            match step {
                Step::Edit(edit) => edit.apply(&mut world),
                Step::Begin => {
                    scopes.push((number, snapshot(&world)));
                    world.begin_changes();
                }
                Step::End => {
                    let Some((_, before)) = scopes.pop() else { continue };
                    let (changes, expected) = (world.end_changes(), diff(&before, &snapshot(&world)));
                    prop_assert_eq!(changes.entries(), Ok(expected.clone()));
                    prop_assert_eq!(changes.is_empty(), expected.is_empty());
                }
                Step::Save => saved = (world.checkpoint(), snapshot(&world), number),
                Step::Restore => {
                    world.restore(&saved.0);
                    prop_assert_eq!(snapshot(&world).to_string(), saved.1.to_string());
                    for scope in scopes.iter_mut().filter(|(opened, _)| *opened > saved.2) {
                        *scope = (number, saved.1.clone());
                    }
                }
                Step::Sweep => world.sweep_names([&saved.0]),
            }
        }
    }

    #[test]
    fn probing_a_block_agrees_with_reading_it(steps in prop::collection::vec((0..8, -2..2, 0..2, any::<bool>()), 0..200)) {
        let mut world = world();
        let mut saved = world.checkpoint();
        for (action, x, y, is_nether) in steps {
            let dimension = if is_nether { DimensionId::NETHER } else { OVERWORLD };
            let pos = BlockPos::new(x, 15 + y, 0);
            match action {
                0 => saved = world.checkpoint(),
                1 => world.restore(&saved),
                2 => _ = world.set_block(dimension, pos, block("air")),
                3 | 4 => _ = world.set_block(dimension, pos, block("stone")),
                _ => {}
            }
            let point = dps_game::math::Vec3::new(f64::from(pos.x) + 0.5, pos.y.into(), 0.25);
            prop_assert_eq!(world.probe_block(dimension, point), Some(world.block(dimension, pos)));
        }
    }
}

fn path(text: &str) -> NbtPath {
    NbtPath::read(&mut Reader::new(text), Dialect::Modern).expect("the path is valid")
}

#[test]
fn a_removal_has_its_old_index_and_an_addition_its_new_one() {
    let mut world = world();
    world.fill(OVERWORLD, BlockBox::new(BlockPos::ZERO, BlockPos::new(39, 1, 39)), block("stone"));
    let lines = changes(&mut world, |world| {
        world.set_block(OVERWORLD, BlockPos::new(0, -1, 0), block("dirt"));
        world.set_block(OVERWORLD, BlockPos::new(17, 1, 20), block("air"));
        world.set_block(OVERWORLD, BlockPos::new(18, 1, 20), block("sand"));
    });
    assert_eq!(
        lines,
        [
            r#"+ /blocks/0 = {"id":"minecraft:dirt","x":0,"y":-1,"z":0,"properties":{},"nbt":{}}"#,
            r#"- /blocks/2417 = {"id":"minecraft:stone","x":17,"y":1,"z":20,"properties":{},"nbt":{}}"#,
            r#"~ /blocks/2418/id: "minecraft:stone" -> "minecraft:sand""#,
        ]
    );
}

#[test]
fn a_score_is_back_on_the_fast_route_after_its_first_write_in_a_scope() {
    let mut world = world();
    let objective: ObjectiveId = world.names_mut().intern("n");
    let holder: HolderId = world.names_mut().intern("#a/b");
    world.add_objective(objective, Criterion::Dummy);
    world.set_score(objective, holder, 1);
    let lines = changes(&mut world, |world| {
        assert!(world.score_mut_fast(objective, holder).is_none());
        world.set_score(objective, holder, 2);
        *world.score_mut_fast(objective, holder).unwrap() = 3;
    });
    assert_eq!(lines, ["~ /scores/n/#a~1b: 1 -> 3"]);
}

#[test]
fn a_scope_around_an_append_leaves_the_list_unshared() {
    let mut world = world();
    let (storage, list): (StorageId, _) = (world.names_mut().intern(&Id::minecraft("s")), path("list"));
    let mut elements: List = (0..1000).collect();
    elements.push(0);
    world.storage_mut(storage).insert("list", elements);
    let first = |world: &dps_world::World| {
        world
            .storage(storage)
            .get("list")
            .and_then(Tag::as_list)
            .and_then(List::first)
            .map(std::ptr::from_ref)
    };
    let address = first(&world);
    let lines = changes(&mut world, |world| {
        list.append(world.storage_mut_at(storage, &list, StorageEdit::Append), Tag::Int(7)).unwrap();
    });
    assert_eq!(lines, ["+ /storage/minecraft:s/list/1001 = 7"]);
    assert_eq!(first(&world), address);
}

#[test]
fn a_long_run_of_edits_in_one_scope_is_reported_in_full() {
    let mut world = world();
    let (storage, list): (StorageId, _) = (world.names_mut().intern(&Id::minecraft("s")), path("list"));
    world.storage_mut(storage).insert("list", List::new());
    let lines = changes(&mut world, |world| {
        for value in 0..2000 {
            list.append(world.storage_mut_at(storage, &list, StorageEdit::Append), Tag::Int(value)).unwrap();
        }
    });
    assert_eq!((lines.len(), lines[0].as_str()), (2000, "+ /storage/minecraft:s/list/0 = 0"));
}

#[test]
fn storage_that_is_logically_huge_is_refused() {
    let mut world = world();
    let storage: StorageId = world.names_mut().intern(&Id::minecraft("s"));
    let double = |leaf: i32| {
        (0..60).fold(Tag::Int(leaf), |half, _| Tag::List([half.clone(), half].into_iter().collect()))
    };
    for (leaf, refusal) in [(1, TooLarge::ChangedNbt), (2, TooLarge::Nbt)] {
        world.begin_changes();
        world.storage_mut(storage).insert("bomb", double(leaf));
        assert_eq!(world.end_changes().entries(), Err(refusal));
    }
    assert_eq!(world.snapshot(), Err(TooLarge::Nbt));
}

#[test]
fn whole_values_are_compared_by_index_except_in_sorted_arrays() {
    let before = json!({"list": [1, 2], "forcedChunks": [{"x": 1, "z": 0}], "traces": []});
    let after = json!({"list": [2], "forcedChunks": [{"x": 0, "z": 0}, {"x": 1, "z": 0}], "traces": [1]});
    let lines: Vec<_> = state_diff(&before, &after).iter().map(ToString::to_string).collect();
    assert_eq!(lines, [r#"+ /forcedChunks/0 = {"x":0,"z":0}"#, "~ /list/0: 1 -> 2", "- /list/1 = 2"]);
    let last = diff(&before, &after).pop();
    assert_eq!(json!(last), json!({"path": "/traces/0", "kind": "added", "after": 1}));
}

#[test]
fn indexes_are_right_in_arrays_that_span_many_chunks() {
    let mut world = world();
    world.add_team("red");
    let add = |world: &mut dps_world::World| {
        let id = summon(world, "marker", [0, 0, 0]);
        world.join_team("red", world.entity_holder(id).unwrap());
        id
    };
    let ids: Vec<_> = (0..600).map(|_| add(&mut world)).collect();
    let before = snapshot(&world);
    world.begin_changes();
    for id in ids.into_iter().step_by(97) {
        world.despawn(id);
        add(&mut world);
    }
    let entries = world.end_changes().entries().unwrap();
    assert_eq!(entries.len(), 28);
    assert_eq!(entries, diff(&before, &snapshot(&world)));
}

#[test]
fn indexes_are_right_in_rows_and_columns_that_span_many_sections() {
    let mut world = world();
    let (stone, air) = (block("stone"), block("air"));
    let scattered = |step: usize| {
        let lines =
            [0, 1, 17].into_iter().flat_map(move |y| (-200..200).step_by(step).map(move |along| (y, along)));
        lines.flat_map(|(y, along)| [[along, y, 3], [along, y, 4], [5, y, along]]).map(BlockPos::from)
    };
    scattered(7).for_each(|pos| _ = world.set_block(OVERWORLD, pos, stone));
    let before = snapshot(&world);
    world.begin_changes();
    scattered(11).for_each(|pos| _ = world.set_block(OVERWORLD, pos, stone));
    scattered(35).for_each(|pos| _ = world.set_block(OVERWORLD, pos, air));
    assert_eq!(world.end_changes().entries().unwrap(), diff(&before, &snapshot(&world)));
}
