//! Items with their stack size, durability and blocks.

use std::collections::BTreeMap;

use anyhow::Result;
use dps_game::DataSet;

use super::PinnedSections;
use super::registries::Registries;
use crate::data_set::PerDataSet;
use crate::overrides;
use crate::sources::{azalea, azalea_components, minecraft_data, prismarine};
use crate::table::{Table, blank_if_none, row, words};

pub(super) struct Item {
    pub(super) name: String,
    stack_size: u32,
    pub(super) durability: Option<u32>,
    blocks: Vec<String>,
}

pub(super) fn collect(sections: &PinnedSections, registries: &Registries) -> Result<PerDataSet<Vec<Item>>> {
    PerDataSet::backwards(|data, _| {
        let sections = &sections[data];
        let (names, block_names) = (sections.lines("item")?, sections.lines("block")?);
        let placed = sections.deltas("block_item_to_block")?.into_iter();
        let placed: BTreeMap<_, _> =
            names.iter().zip(placed.map(|block| (block > 0).then(|| &block_names[block]))).collect();
        let sizes: BTreeMap<_, _> = names.iter().zip(sections.numbers("item_max_count")?).collect();
        let known = prismarine_items(data)?;
        // minecraft-data's durabilities are wrong in 1.20.5.
        let durable = prismarine_items(if data == DataSet::V1_20_5 { DataSet::V1_21 } else { data })?;
        let (patches, blocks) = (overrides::lines("items", data)?, &registries[data]["block"]);
        let mut items = Vec::new();
        for name in &registries[data]["item"] {
            let upright = placed.get(name).copied().unwrap_or(Some(name));
            let mut item = Item {
                name: name.clone(),
                stack_size: match known.get(name) {
                    Some(item) if !minecraft_data::describes(data) => item.stack_size,
                    _ => sizes[name] as u32,
                },
                durability: durable.get(name).and_then(|item| item.max_durability),
                blocks: upright.into_iter().cloned().chain(upright.map(|block| wall_form(block))).collect(),
            };
            for patch in patches.iter().filter(|patch| patch[0] == *name) {
                match patch[1].as_str() {
                    "durability" => item.durability = Some(patch[2].parse()?),
                    _ => item.blocks.extend_from_slice(&patch[2..]),
                }
            }
            item.blocks.retain(|block| blocks.contains(block));
            items.push(item);
        }
        super::sort_with_first(&mut items, &["air"], |item| &item.name);
        Ok(items)
    })
}

fn prismarine_items(data: DataSet) -> Result<BTreeMap<String, prismarine::Item>> {
    let items: Vec<prismarine::Item> = prismarine::load(data, "items")?;
    Ok(items.into_iter().map(|item| (item.name.clone(), item)).collect())
}

/// The name that a block's wall form has, if there is one: `oak_wall_sign`, `oak_wall_hanging_sign`.
fn wall_form(block: &str) -> String {
    let noun = block.find("hanging_sign").or_else(|| Some(block.rfind('_')? + 1)).unwrap_or(0);
    format!("{}wall_{}", &block[..noun], &block[noun..])
}

pub(super) fn table(items: &PerDataSet<Vec<Item>>) -> Result<Table> {
    let keys = PerDataSet::pinned(azalea::defaults_version, azalea_components::translation_kinds)?;
    let row = |item: &Item, data: DataSet| {
        let blocks = item.blocks.iter().map(|block| if *block == item.name { "=" } else { block });
        let is_named_as_block =
            keys[data].get(&item.name).map_or(!item.blocks.is_empty(), |kind| kind == "block");
        let naming = blank_if_none(is_named_as_block.then_some("block"));
        row![item.name, item.stack_size, blank_if_none(item.durability), words(blocks), naming]
    };
    Table::new(
        "items",
        "id, stack size, durability, blocks placed (= for its own id), kind of translation key",
    )
    .with_rows(|data| Ok(items[data].iter().map(|item| row(item, data)).collect()))
}
