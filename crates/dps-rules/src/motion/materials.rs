//! What each block is like to an entity that stands on it or is inside it.

use std::sync::OnceLock;

use dps_game::math::Vec3;
use dps_game::{BlockId, BlockState, Blocks, DataSet, Profile};

use crate::query::is_among;

/// What a block does to an entity on top of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Surface {
    pub(super) friction: f32,
    pub(super) speed_factor: f32,
    /// The share of its speed that a living entity gets back when it lands.
    pub(super) bounce: f64,
    pub(super) fall_distance_factor: f64,
    /// Added to the distance of a fall.
    pub(super) extra_fall: f64,
    pub(super) fall_damage_factor: f64,
    pub(super) is_hot: bool,
}

const PLAIN: Surface = Surface {
    friction: 0.6,
    speed_factor: 1.0,
    bounce: 0.0,
    fall_distance_factor: 1.0,
    extra_fall: 0.0,
    fall_damage_factor: 1.0,
    is_hot: false,
};

const STALAGMITE: Surface = Surface { extra_fall: 2.0, fall_damage_factor: 2.0, ..PLAIN };

static SURFACES: [(&str, Surface); 9] = [
    ("ice packed_ice frosted_ice", Surface { friction: 0.98, ..PLAIN }),
    ("blue_ice", Surface { friction: 0.989, ..PLAIN }),
    ("slime_block", Surface { friction: 0.8, bounce: 1.0, fall_damage_factor: 0.0, ..PLAIN }),
    ("soul_sand", Surface { speed_factor: 0.4, ..PLAIN }),
    ("honey_block", Surface { speed_factor: 0.4, fall_damage_factor: 0.2, ..PLAIN }),
    ("hay_block", Surface { fall_damage_factor: 0.2, ..PLAIN }),
    ("_bed", Surface { bounce: 0.66_f32 as f64, fall_distance_factor: 0.5, ..PLAIN }),
    ("magma_block", Surface { is_hot: true, ..PLAIN }),
    ("pointed_dripstone", STALAGMITE),
];

/// What a block does to an entity inside it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    /// The factors by which it shortens the next step.
    pub(super) snag: Option<Vec3>,
    /// A damage type and an amount.
    pub(super) damage: Option<(&'static str, f32)>,
    pub(super) ignites: bool,
    pub(super) spares_objects: bool,
    /// The mobs that it does not hold back.
    pub(super) natives: &'static str,
    /// What else it would do that is not modelled.
    pub(super) gap: Option<&'static str>,
}

const HARMLESS: Contact =
    Contact { snag: None, damage: None, ignites: false, spares_objects: false, natives: "", gap: None };

const fn snag(sideways: f32, vertical: f32) -> Option<Vec3> {
    Some(Vec3::new(sideways as f64, vertical as f64, sideways as f64))
}

const fn campfire(damage: f32) -> Contact {
    Contact { damage: Some(("campfire", damage)), spares_objects: true, ..HARMLESS }
}

static CONTACTS: [(&str, Contact); 11] = [
    ("cobweb", Contact { snag: snag(0.25, 0.05), natives: "spider cave_spider", ..HARMLESS }),
    ("powder_snow", Contact { snag: snag(0.9, 1.5), gap: Some("freezing in powder snow"), ..HARMLESS }),
    (
        "sweet_berry_bush",
        Contact {
            snag: snag(0.8, 0.75),
            spares_objects: true,
            natives: "fox bee",
            gap: Some("the thorns of berry bushes"),
            ..HARMLESS
        },
    ),
    ("fire", Contact { damage: Some(("in_fire", 1.0)), ignites: true, ..HARMLESS }),
    ("soul_fire", Contact { damage: Some(("in_fire", 2.0)), ignites: true, ..HARMLESS }),
    ("campfire", campfire(1.0)),
    ("soul_campfire", campfire(2.0)),
    ("cactus", Contact { damage: Some(("cactus", 1.0)), ..HARMLESS }),
    ("wither_rose", Contact { spares_objects: true, gap: Some("wither roses"), ..HARMLESS }),
    ("nether_portal end_portal end_gateway", Contact { gap: Some("travel through portals"), ..HARMLESS }),
    ("water_cauldron lava_cauldron", Contact { gap: Some("standing in a cauldron"), ..HARMLESS }),
];

const ALWAYS_FLOODED: &str = "water bubble_column kelp kelp_plant seagrass tall_seagrass";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fluid {
    Water,
    Lava,
}

/// All of that for one block state, in a few bytes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Material {
    surface: Option<u8>,
    contact: Option<u8>,
    pub(super) fluid: Option<Fluid>,
    /// How many ninths of the block the fluid fills.
    pub(super) ninths: u8,
    /// Whether the fluid would carry an entity along.
    pub(super) has_current: bool,
    /// Whether its shape may reach above its own block, as a fence's does.
    pub(super) is_tall: bool,
}

impl Material {
    /// By block state.
    #[inline]
    pub(super) fn table(profile: &'static Profile) -> &'static [Material] {
        static TABLES: [OnceLock<Vec<Material>>; DataSet::ALL.len()] = [const { OnceLock::new() }; _];
        TABLES[profile.data_set() as usize].get_or_init(|| {
            let blocks = profile.blocks();
            let states = blocks.iter().flat_map(|(id, block)| {
                let material = Self::of_block(blocks, id);
                block.states().map(move |state| material.in_state(blocks, state))
            });
            states.collect()
        })
    }

    fn of_block(blocks: &Blocks, block: BlockId) -> Self {
        let name = blocks.id(block).path();
        Self {
            surface: SURFACES.iter().position(|(names, _)| is_among(name, names)).map(|index| index as u8),
            contact: CONTACTS.iter().position(|(names, _)| is_among(name, names)).map(|index| index as u8),
            fluid: if name == "lava" {
                Some(Fluid::Lava)
            } else {
                is_among(name, ALWAYS_FLOODED).then_some(Fluid::Water)
            },
            ninths: 8,
            has_current: name == "bubble_column",
            is_tall: false,
        }
    }

    fn in_state(mut self, blocks: &Blocks, state: BlockState) -> Self {
        let is = |property, value| blocks.value(state, property) == Some(value);
        if self.fluid.is_some() {
            let level: u8 = blocks.value(state, "level").and_then(|level| level.parse().ok()).unwrap_or(0);
            self.ninths -= if level < 8 { level } else { 0 };
            self.has_current |= level > 0;
        } else if is("waterlogged", "true") {
            self.fluid = Some(Fluid::Water);
        }
        self.is_tall = blocks.collision_boxes(state).iter().any(|shape| shape.max[1] > 1.0);
        self.contact.take_if(|_| is("lit", "false"));
        self.surface.take_if(|_| {
            blocks.value(state, "thickness").is_some()
                && !(is("thickness", "tip") && is("vertical_direction", "up"))
        });
        self
    }

    #[inline]
    pub(super) fn surface(self) -> &'static Surface {
        self.surface.map_or(&PLAIN, |index| &SURFACES[usize::from(index)].1)
    }

    #[inline]
    pub(super) fn contact(self) -> Option<&'static Contact> {
        self.contact.map(|index| &CONTACTS[usize::from(index)].1)
    }
}
