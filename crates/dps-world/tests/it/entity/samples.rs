//! Entities that the game itself saved must come back as they were.

use dps_nbt::binary::{self, Compression};

use super::*;
use crate::support::sample;

const SECTOR: usize = 4096;

fn saved_entities(region: &[u8]) -> Vec<Compound> {
    let starts =
        region.chunks_exact(4).take(1024).map(|entry| u32::from_be_bytes([0, entry[0], entry[1], entry[2]]));
    let chunks = starts.filter(|&start| start != 0).map(|start| {
        let (length, rest) = region[start as usize * SECTOR..].split_first_chunk().unwrap();
        binary::read(&rest[1..u32::from_be_bytes(*length) as usize], Compression::Zlib).unwrap()
    });
    let current = chunks.filter(|chunk| chunk.get("DataVersion").and_then(Tag::as_i32) >= Some(4786));
    let entities =
        current.flat_map(|chunk| chunk.get("Entities").unwrap().elements().unwrap().collect::<Vec<_>>());
    entities.map(|entity| entity.as_compound().unwrap().clone()).collect()
}

#[test]
#[ignore = "needs the files in ../shared"]
fn shared_saved_entities_come_back_unchanged() {
    let regions = std::fs::read_dir(sample("samples/world-26.1/dimensions/cc/void/entities")).unwrap();
    let mut world = world("26.1.1");
    let mut differences = std::collections::BTreeMap::new();
    for saved in regions.flat_map(|region| saved_entities(&std::fs::read(region.unwrap().path()).unwrap())) {
        let id = world.load_entity(&saved, DimensionId::OVERWORLD).unwrap().id;
        let ours = world.entity_nbt_with_id(id).unwrap();
        // The game lists attributes and effects in no fixed order.
        let is_same = |key| match (saved.get(key), ours.get(key)) {
            (Some(a), Some(b)) if matches!(key, "attributes" | "active_effects") => {
                a.matches(b) && b.matches(a)
            }
            (a, b) => a == b,
        };
        for key in saved.keys().chain(ours.keys()).filter(|key| !is_same(key)) {
            let place = format!("{} {key}", entity(&world, id).type_id());
            differences.insert(place, format!("{:?} became {:?}", saved.get(key), ours.get(key)));
        }
    }
    assert!(world.entity_ids().len() > 10);
    assert!(differences.is_empty(), "{differences:#?}");
}
