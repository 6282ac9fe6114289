//! The diff between the snapshots of two worlds, found without writing out what they share.

use dps_game::BlockState;
use dps_game::math::BlockPos;
use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::part::check_size;
use super::runs::Run;
use super::{MAX_SNAPSHOT_BLOCKS, TooLarge};
use crate::diff::{DiffEntry, Differ, Shape, state_diff};
use crate::{StorageId, World};

type Result<T> = std::result::Result<T, TooLarge>;

/// How many changed blocks are visited one by one, before those that are alike are counted instead.
const BLOCKS_BEFORE_COUNTING: u64 = 256;

/// What differs between an earlier world and a later one.
#[derive(Clone, Copy, Debug)]
pub struct WorldDiff<'a> {
    worlds: [&'a World; 2],
}

/// Changed blocks whose entries differ in nothing but their index and position.
enum Alike {
    /// The entries of the first, and how many blocks it stands for.
    Counted(Vec<DiffEntry>, u64),
    Visited,
}

impl<'a> WorldDiff<'a> {
    /// Compares nothing yet.
    pub fn new(earlier: &'a World, later: &'a World) -> Self {
        Self { worlds: [earlier, later] }
    }

    /// The entries that are not about blocks, sorted by path.
    pub fn without_blocks(&self) -> Result<Vec<DiffEntry>> {
        let [earlier, later] = self.worlds;
        Ok(state_diff(&unshared_state(earlier, later)?, &unshared_state(later, earlier)?))
    }

    /// The entries that are about blocks, in no set order.
    pub fn blocks(&self) -> Result<Vec<DiffEntry>> {
        let mut count = 0;
        self.visit_blocks(
            &[],
            |_| false,
            |_, times| {
                count += times;
                count <= MAX_SNAPSHOT_BLOCKS
            },
        )?;
        if count > MAX_SNAPSHOT_BLOCKS {
            return Err(TooLarge::Blocks);
        }
        let mut entries = Vec::new();
        self.visit_blocks(
            &[],
            |_| true,
            |entry, _| {
                entries.push(entry.clone());
                true
            },
        )?;
        Ok(entries)
    }

    /// Where the blocks are whose entries could have the path `/blocks/INDEX`.
    pub fn blocks_with_index(&self, index: u64) -> impl Iterator<Item = BlockPos> {
        self.worlds.into_iter().filter_map(move |world| Some(world.listed_block(index)?.start))
    }

    /// Visits the entries about blocks, each with how many it stands for, as long as `visit` says to go on.
    ///
    /// Where many blocks changed in the same way, one stands for the rest, unless `must_see_each` says so of an
    /// entry of that one. A block at one of `singled_out` stands only for itself.
    pub fn visit_blocks(
        &self,
        singled_out: &[BlockPos],
        must_see_each: impl Fn(&DiffEntry) -> bool,
        mut visit: impl FnMut(&DiffEntry, u64) -> bool,
    ) -> Result<()> {
        let (mut kinds, mut numbers, mut visited) = (Vec::new(), FxHashMap::default(), 0);
        let mut visit_run = |run: Run| -> Result<bool> {
            let is_special = run.has_block_entity
                || visited < BLOCKS_BEFORE_COUNTING
                || singled_out.iter().any(|pos| run.block_at(pos.to_array().map(Some)).is_some());
            if !is_special {
                let number = *numbers.entry((run.dimensions, run.states)).or_insert(kinds.len());
                if number == kinds.len() {
                    let first = self.entries(run)?;
                    kinds.push(if first.iter().any(&must_see_each) {
                        Alike::Visited
                    } else {
                        Alike::Counted(first, 0)
                    });
                }
                if let Alike::Counted(_, count) = &mut kinds[number] {
                    *count += run.len as u64;
                    return Ok(true);
                }
            }
            for offset in 0..run.len {
                let entries = self.entries(run.block(offset))?;
                visited += u64::from(!entries.is_empty());
                if !entries.iter().all(|entry| visit(entry, 1)) {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        let [earlier, later] = self.worlds;
        if let Some(ending) =
            later.find_run(Some(earlier), |run| Some(visit_run(run)).filter(|it| *it != Ok(true)))
        {
            return ending.map(drop);
        }
        for kind in &kinds {
            if let Alike::Counted(entries, count) = kind
                && !entries.iter().all(|entry| visit(entry, *count))
            {
                break;
            }
        }
        Ok(())
    }

    /// Those of the first block of a run.
    fn entries(&self, Run { dimensions, start, states, .. }: Run) -> Result<Vec<DiffEntry>> {
        let sides = [0, 1]
            .map(|side| (states[side] != BlockState::AIR).then_some((self.worlds[side], dimensions[side])));
        let saved =
            sides.map(|side| side.and_then(|(world, at)| Some(world.block_entity(at, start)?.save())));
        check_size(saved.iter().flatten().cloned())?;
        let is_same = states[0] == states[1] && saved[0] == saved[1];
        // A removal is reported at its old index, and anything else at the new one.
        let Some((world, dimension)) = sides[1].or(sides[0]).filter(|_| !is_same) else {
            return Ok(Vec::new());
        };
        let index = world.blocks_before_dimension(dimension) + world.block_ranks(dimension)(start);
        let values = sides.map(|side| side.map(|(world, dimension)| world.block_json(dimension, start)));
        let mut differ = Differ::default();
        differ.compare_owned(format!("/blocks/{index}"), Shape::Block, values);
        Ok(differ.entries)
    }
}

/// The snapshot of `world` without its blocks, and without the storages that `other` has too.
fn unshared_state(world: &World, other: &World) -> Result<Value> {
    let (root, mut state) = (world.snapshot_root(), Map::new());
    for key in root.keys().into_iter().filter(|key| key != "blocks" && key != "storage") {
        state.extend(root.get(&key)?.map(|part| part.to_json()).transpose()?.map(|json| (key, json)));
    }
    let mut storages: Vec<_> =
        world.storages().into_iter().map(|(id, root)| (world.names.resolve(id), root)).collect();
    check_size(storages.iter().map(|&(_, root)| root.clone()))?;
    storages
        .retain(|&(id, root)| other.names.lookup::<StorageId>(id).is_none_or(|id| other.storage(id) != root));
    state.insert(
        "storage".into(),
        storages.into_iter().map(|(id, root)| (id.as_str(), root.to_json())).collect(),
    );
    Ok(state.into())
}
