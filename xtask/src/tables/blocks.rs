//! Blocks with their properties, default states and block entities.

use anyhow::Result;
use dps_game::DataSet;

use super::PinnedSections;
use super::registries::Registries;
use crate::data_set::PerDataSet;
use crate::overrides;
use crate::sources::minecraft_data::{self, Sections};
use crate::sources::prismarine;
use crate::table::{Table, blank_if_none, row, words};

pub(super) struct Block {
    pub(super) name: String,
    /// Each property with its values. The last property varies fastest from state to state.
    pub(super) properties: Vec<(String, Vec<String>)>,
    hardness: f32,
    resistance: f32,
    /// The default state, counted from the block's first.
    default: usize,
}

impl Block {
    pub(super) fn state_count(&self) -> usize {
        self.properties.iter().map(|(_, values)| values.len()).product()
    }
}

/// The blocks of each data set, in the order of the table.
pub(super) fn collect(sections: &PinnedSections) -> Result<PerDataSet<Vec<Block>>> {
    PerDataSet::backwards(|data, _| {
        let mut blocks = if minecraft_data::describes(data) {
            from_sections(&sections[data])?
        } else {
            from_prismarine(data)?
        };
        super::sort_with_first(&mut blocks, &["air", "cave_air", "void_air"], |block| &block.name);
        Ok(blocks)
    })
}

fn from_prismarine(data: DataSet) -> Result<Vec<Block>> {
    let convert = |block: prismarine::Block| Block {
        name: block.name,
        properties: block.states.into_iter().map(|property| (property.name, property.values)).collect(),
        hardness: block.hardness,
        resistance: block.resistance,
        default: (block.default_state - block.min_state_id) as usize,
    };
    Ok(prismarine::load::<Vec<_>>(data, "blocks")?.into_iter().map(convert).collect())
}

/// The blocks in minecraft_data, in the game's order.
pub(super) fn from_sections(sections: &Sections) -> Result<Vec<Block>> {
    let (keys, values) =
        (sections.lines("block_state_property_key")?, sections.lines("block_state_property_value")?);
    let (properties, property_sets) =
        (sections.lists("block_state_property")?, sections.lists("block_state_properties")?);
    let (settings, floats) = (sections.lists("block_settings_table")?, sections.floats("float32_table")?);
    let (set_of, settings_of) = (sections.numbers("block_state")?, sections.numbers("block_settings")?);
    let defaults = sections.deltas("block_to_default_block_state")?;
    let property = |&index: &usize| {
        let numbers = &properties[index];
        (keys[numbers[0]].clone(), numbers[1..].iter().map(|&value| values[value].clone()).collect())
    };
    let mut first_state = 0;
    let blocks = sections.lines("block")?.iter().enumerate().map(|(index, name)| {
        let block = Block {
            name: name.clone(),
            properties: property_sets[set_of[index]].iter().map(property).collect(),
            hardness: floats[settings[settings_of[index]][0]],
            resistance: floats[settings[settings_of[index]][1]],
            default: defaults[index] - first_state,
        };
        first_state += block.state_count();
        block
    });
    Ok(blocks.collect())
}

pub(super) fn table(blocks: &PerDataSet<Vec<Block>>, registries: &Registries) -> Result<Table> {
    let columns = "id, hardness, blast resistance, properties, default state, block entity, container size";
    Table::new("blocks", columns).with_rows(|data| {
        let mut block_entities = overrides::lines("block_entities", data)?;
        let types = &registries[data]["block_entity_type"];
        block_entities.retain(|line| line[1] == "-" || types.contains(&line[1]));
        let rows = blocks[data].iter().map(|block| {
            let line = block_entities.iter().find(|line| overrides::matches(&line[0], &block.name));
            let block_entity = match line {
                Some(line) => (line[1] != "-").then(|| line[1..].join("\t")),
                None => types.get(&block.name).cloned(),
            };
            let properties =
                block.properties.iter().map(|(name, values)| format!("{name}={}", values.join(",")));
            let default = blank_if_none((block.default > 0).then_some(block.default));
            row![
                block.name,
                block.hardness,
                block.resistance,
                words(properties),
                default,
                blank_if_none(block_entity)
            ]
        });
        Ok(rows.collect())
    })
}
