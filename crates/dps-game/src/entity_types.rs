//! Entity types: their size, their family and their base attributes.

use crate::id_list::{dense_id, indexed_table};
use crate::table::{pair, value};
use crate::{AttributeId, IdList, Profile};

const TABLE: &str = include_str!("../tables/entity_types.tsv");

dense_id! {
    /// A kind of entity.
    EntityType
}

/// What every entity of a type starts from. Sizes are those of a standing adult at scale 1.
#[derive(Debug)]
pub struct EntityTypeInfo {
    pub width: f32,
    pub height: f32,
    pub eye_height: f32,
    /// Whether `summon` accepts it.
    pub is_summonable: bool,
    /// Whether it has health, effects, equipment and attributes.
    pub is_living: bool,
    /// Whether it is living and has AI: not a player, armour stand or mannequin.
    pub is_mob: bool,
    pub is_fire_immune: bool,
    /// Every attribute that it has, with the base value, in the order of the attribute ids.
    pub attributes: Vec<(AttributeId, f64)>,
}

impl EntityTypeInfo {
    /// The base value of an attribute, if the type has it.
    pub fn base_attribute(&self, attribute: AttributeId) -> Option<f64> {
        self.attributes.iter().find(|(known, _)| *known == attribute).map(|&(_, base)| base)
    }
}

/// Every entity type of a release. Index it with an [`EntityType`].
#[derive(Debug)]
pub struct EntityTypes {
    ids: IdList,
    entries: Vec<EntityTypeInfo>,
}

indexed_table!(EntityTypes, EntityType => EntityTypeInfo);

impl EntityTypes {
    pub(crate) fn decode(profile: &Profile) -> EntityTypes {
        let known = profile.attributes();
        let (ids, entries) = IdList::with_entries(profile.data, TABLE, |mut row| {
            let (width, height, eye_height) = (row.value(), row.value(), row.value());
            let flags = row.text();
            let has_flag = |flag| flags.split(' ').any(|word| word == flag);
            let (is_living, is_mob) = (has_flag("living") || has_flag("mob"), has_flag("mob"));
            let mut bases: Vec<_> = known
                .iter()
                .map(|(_, attribute)| {
                    let is_shared =
                        attribute.is_on_all_living && is_living || attribute.is_on_all_mobs && is_mob;
                    is_shared.then_some(attribute.default)
                })
                .collect();
            for (name, base) in row.text().split_ascii_whitespace().map(pair) {
                let attribute = known.get_unprefixed(name).expect("entity types name known attributes");
                bases[attribute.index()] = Some(value(base));
            }
            EntityTypeInfo {
                width,
                height,
                eye_height,
                is_summonable: !has_flag("unsummonable"),
                is_living,
                is_mob,
                is_fire_immune: has_flag("fireproof"),
                attributes: known.iter().zip(bases).filter_map(|((id, _), base)| Some((id, base?))).collect(),
            }
        });
        EntityTypes { ids, entries }
    }

    /// `minecraft:player`.
    pub fn player(&self) -> EntityType {
        // The generator puts it first.
        EntityType(0)
    }
}
