//! The colours that the game multiplies grey textures by: grass, leaves, water and redstone.

use dps_game::Id;

use crate::block::BlockDescription;
use crate::color::Rgba;

/// What a biome does to the colour of plants and water.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Climate {
    grass: Rgba,
    water: Rgba,
}

impl Climate {
    pub(crate) const TEMPERATE: Self = Self::new(0x86bd55, 0x3f76e4);

    /// The first of these words that is in a biome's name decides.
    const BY_WORD: [(&str, Self); 11] = [
        ("desert", Self::new(0xbfb755, 0x3f76e4)),
        ("savanna", Self::new(0xbfb755, 0x3f76e4)),
        ("nether", Self::new(0xbfb755, 0x3f76e4)),
        ("badlands", Self::new(0x90814d, 0x3f76e4)),
        ("swamp", Self::new(0x6a7039, 0x617b64)),
        ("jungle", Self::new(0x59c93c, 0x3f76e4)),
        ("snowy", Self::new(0x80b497, 0x3d57d6)),
        ("frozen", Self::new(0x80b497, 0x3938c9)),
        ("taiga", Self::new(0x86b783, 0x3f76e4)),
        ("warm_ocean", Self::new(0x8eb971, 0x43d5ee)),
        ("forest", Self::new(0x66b048, 0x3f76e4)),
    ];

    const fn new(grass: u32, water: u32) -> Self {
        Self { grass: Rgba::rgb(grass), water: Rgba::rgb(water) }
    }

    pub(crate) fn of(biome: Option<&Id>) -> Self {
        let known =
            biome.and_then(|biome| Self::BY_WORD.iter().find(|(word, _)| biome.path().contains(word)));
        known.map_or(Self::TEMPERATE, |(_, climate)| *climate)
    }
}

/// What colours the faces of a block that have a `tintindex`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tint {
    Fixed(Rgba),
    Grass,
    Foliage,
    Water,
}

impl Tint {
    pub(super) const NONE: Self = Self::Fixed(Rgba::WHITE);

    pub(super) fn of(block: &BlockDescription<'_>) -> Self {
        let ramp = |from, to, property, top: f32| {
            let amount = block.number(property).map_or(1.0, |value| f32::from(value) / top);
            Self::Fixed(Rgba::rgb(from).mixed(Rgba::rgb(to), amount))
        };
        match block.name {
            "grass_block" | "short_grass" | "tall_grass" | "fern" | "large_fern" | "potted_fern" | "bush" => {
                Self::Grass
            }
            "sugar_cane" | "pink_petals" | "wildflowers" => Self::Grass,
            "oak_leaves" | "jungle_leaves" | "acacia_leaves" | "dark_oak_leaves" | "mangrove_leaves"
            | "vine" => Self::Foliage,
            "water_cauldron" => Self::Water,
            "spruce_leaves" => Self::Fixed(Rgba::rgb(0x619961)),
            "birch_leaves" => Self::Fixed(Rgba::rgb(0x80a755)),
            "lily_pad" => Self::Fixed(Rgba::rgb(0x208030)),
            "leaf_litter" => Self::Fixed(Rgba::rgb(0xa37546)),
            "redstone_wire" => ramp(0x4c0000, 0xff3300, "power", 15.0),
            "melon_stem" | "pumpkin_stem" | "attached_melon_stem" | "attached_pumpkin_stem" => {
                ramp(0x00ff00, 0xe0c71c, "age", 7.0)
            }
            _ => Self::NONE,
        }
    }

    pub(super) fn varies(self) -> bool {
        !matches!(self, Self::Fixed(_))
    }

    pub(crate) fn color(self, climate: Climate) -> Rgba {
        match self {
            Self::Fixed(color) => color,
            Self::Grass => climate.grass,
            Self::Foliage => climate.grass.mixed(Rgba::rgb(0x4c9a18), 0.5),
            Self::Water => climate.water,
        }
    }
}
