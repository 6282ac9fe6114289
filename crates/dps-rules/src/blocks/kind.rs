//! What each block does, by its name. The first row of a table that names a block is the one that counts.

use std::sync::OnceLock;

use dps_game::{BlockState, Profile};
use dps_world::World;

use crate::query::{Block, is_among};

/// What a block does with power, and when its scheduled tick comes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Inert,
    RedstoneBlock,
    RedstoneTorch,
    Lever,
    Button(Material),
    Plate(Plate),
    Lamp,
    Bulb,
    Door,
    /// A trapdoor or a fence gate.
    Hatch,
    /// Its `powered` follows the power, and no command can see more.
    Indicator,
    Tnt,
    Hopper,
    Dispenser,
    Dropper,
    Crafter,
    CommandBlock,
    Falling,
    Fluid,
    Leaves,
    /// It turns to dirt under a solid block.
    TilledSoil,
    Dripleaf,
    Unmodelled(Unmodelled),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Material {
    Stone,
    Wood,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Plate {
    Plain(Material),
    /// It gives a level of power for each so many entities.
    Weighted(u8),
}

/// A block that says so when the game would have it act.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unmodelled {
    Wire,
    /// A repeater or a comparator.
    Diode,
    Observer,
    Piston,
    /// Any other that power sets off.
    Appliance,
    /// It gives power for reasons of its own.
    Sensor,
    Tripwire,
    Sponge,
    Fire,
    Coral,
}

const ROLES: &[(Role, &str)] = &[
    (Role::RedstoneBlock, "redstone_block"),
    (Role::RedstoneTorch, "redstone_torch redstone_wall_torch"),
    (Role::Lever, "lever"),
    (Role::Button(Material::Stone), "stone_button polished_blackstone_button"),
    (Role::Button(Material::Wood), "_button"),
    (Role::Plate(Plate::Weighted(1)), "light_weighted_pressure_plate"),
    (Role::Plate(Plate::Weighted(10)), "heavy_weighted_pressure_plate"),
    (Role::Plate(Plate::Plain(Material::Stone)), "stone_pressure_plate polished_blackstone_pressure_plate"),
    (Role::Plate(Plate::Plain(Material::Wood)), "_pressure_plate"),
    (Role::Lamp, "redstone_lamp"),
    (Role::Bulb, "copper_bulb _copper_bulb"),
    (Role::Door, "_door"),
    (Role::Hatch, "_trapdoor _fence_gate"),
    (Role::Unmodelled(Unmodelled::Piston), "piston sticky_piston piston_head"),
    (Role::Indicator, "note_block _head _skull"),
    (Role::Tnt, "tnt"),
    (Role::Hopper, "hopper"),
    (Role::Dispenser, "dispenser"),
    (Role::Dropper, "dropper"),
    (Role::Crafter, "crafter"),
    (Role::CommandBlock, "command_block _command_block"),
    (
        Role::Falling,
        "sand red_sand gravel suspicious_sand suspicious_gravel _concrete_powder anvil _anvil dragon_egg",
    ),
    (Role::Fluid, "water lava bubble_column kelp kelp_plant seagrass tall_seagrass"),
    (Role::Leaves, "_leaves"),
    (Role::TilledSoil, "farmland dirt_path"),
    (Role::Dripleaf, "big_dripleaf"),
    (Role::Unmodelled(Unmodelled::Wire), "redstone_wire"),
    (Role::Unmodelled(Unmodelled::Diode), "repeater comparator"),
    (Role::Unmodelled(Unmodelled::Observer), "observer"),
    (
        Role::Unmodelled(Unmodelled::Appliance),
        "powered_rail activator_rail bell _shelf structure_block test_block",
    ),
    (
        Role::Unmodelled(Unmodelled::Sensor),
        "daylight_detector sculk_sensor _sculk_sensor target tripwire_hook detector_rail trapped_chest lectern jukebox \
         lightning_rod _lightning_rod",
    ),
    (Role::Unmodelled(Unmodelled::Tripwire), "tripwire"),
    (Role::Unmodelled(Unmodelled::Sponge), "sponge"),
    (Role::Unmodelled(Unmodelled::Fire), "fire"),
    (Role::Unmodelled(Unmodelled::Coral), "_coral _coral_block _coral_fan _coral_wall_fan"),
];

/// What a block needs in order to stay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Support {
    #[default]
    Free,
    /// It looks again when its hold changes.
    Attached(Hold, Need),
    /// It stands on the block below, and looks again when any neighbour changes.
    Resting(Need),
    /// The same, a tick later. It also stands on its own kind.
    Stalk(Need),
}

/// Where a block's support is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hold {
    Below,
    Above,
    /// Opposite to `facing`.
    Behind,
    InFront,
    /// As `face` or `hanging` says.
    Chosen,
}

/// What the support must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Need {
    Anything,
    Solid,
    Centre,
    Rim,
    CentreOrRim,
    WholeFace,
    /// A whole face, or one of these.
    WholeFaceOr(&'static str),
    /// One of these blocks and tags. A tag that the version lacks is empty.
    OneOf(&'static str),
}

const SOIL: Need = Need::OneOf("#supports_vegetation #dirt farmland");

const SUPPORTS: &[(Support, &str)] = &[
    (Support::Free, "piston_head _wall_hanging_sign"),
    (
        Support::Attached(Hold::Behind, Need::WholeFace),
        "wall_torch _wall_torch ladder tripwire_hook _wall_fan amethyst_cluster _amethyst_bud",
    ),
    (Support::Attached(Hold::Behind, Need::Solid), "_wall_sign _wall_banner"),
    (Support::Attached(Hold::InFront, Need::OneOf("#supports_cocoa #jungle_logs")), "cocoa"),
    (Support::Attached(Hold::Above, Need::Centre), "_hanging_sign spore_blossom"),
    (Support::Attached(Hold::Above, Need::WholeFace), "hanging_roots"),
    (Support::Attached(Hold::Chosen, Need::WholeFace), "lever _button"),
    (Support::Attached(Hold::Chosen, Need::Centre), "lantern soul_lantern copper_lantern _copper_lantern"),
    (Support::Attached(Hold::Below, Need::Centre), "torch _torch sea_pickle"),
    (Support::Attached(Hold::Below, Need::Solid), "_sign _banner cake _cake"),
    (Support::Attached(Hold::Below, Need::CentreOrRim), "_pressure_plate"),
    (Support::Attached(Hold::Below, Need::WholeFace), "_door _coral _coral_fan"),
    (Support::Attached(Hold::Below, Need::Rim), "repeater comparator"),
    (Support::Resting(Need::Rim), "rail _rail"),
    (Support::Resting(Need::WholeFaceOr("hopper")), "redstone_wire"),
    (Support::Resting(Need::WholeFaceOr("_leaves honey_block")), "snow"),
    (Support::Resting(Need::WholeFace), "leaf_litter seagrass tall_seagrass red_mushroom brown_mushroom"),
    (Support::Resting(Need::Anything), "_carpet"),
    (Support::Resting(Need::OneOf("#soul_fire_base_blocks")), "soul_fire"),
    (Support::Resting(Need::OneOf("#supports_nether_wart soul_sand")), "nether_wart"),
    (Support::Resting(Need::OneOf("water ice frosted_ice")), "lily_pad frogspawn"),
    (
        Support::Resting(Need::OneOf("#supports_crops farmland")),
        "wheat carrots potatoes beetroots _crop melon_stem _melon_stem pumpkin_stem _pumpkin_stem",
    ),
    (
        Support::Resting(Need::OneOf("#supports_dry_vegetation #dirt #sand #terracotta farmland")),
        "dead_bush _dry_grass",
    ),
    (
        Support::Resting(Need::OneOf("#supports_vegetation #dirt farmland #nylium soul_soil")),
        "_fungus crimson_roots warped_roots nether_sprouts",
    ),
    (
        Support::Resting(Need::OneOf("#supports_wither_rose #dirt farmland netherrack soul_sand soul_soil")),
        "wither_rose",
    ),
    (Support::Resting(Need::OneOf("#supports_azalea #dirt farmland clay")), "azalea flowering_azalea"),
    (Support::Resting(Need::OneOf("#supports_bamboo #bamboo_plantable_on")), "bamboo_sapling"),
    (
        Support::Resting(SOIL),
        "_sapling short_grass tall_grass fern large_fern bush _bush dandelion golden_dandelion poppy blue_orchid allium \
         azure_bluet _tulip oxeye_daisy cornflower lily_of_the_valley torchflower _eyeblossom sunflower lilac peony \
         pitcher_plant pink_petals wildflowers",
    ),
    (Support::Stalk(Need::OneOf("#supports_cactus #sand")), "cactus"),
    (Support::Stalk(Need::OneOf("#supports_sugar_cane #dirt #sand")), "sugar_cane"),
    (Support::Stalk(Need::OneOf("#supports_bamboo #bamboo_plantable_on")), "bamboo"),
];

/// How a block's state follows its neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Joining {
    #[default]
    Alone,
    Fence,
    Pane,
    Wall,
    Gate,
    Stairs,
    Chest,
    Snowy,
    /// A door or a tall plant.
    Tall,
    Bed,
    Unmodelled,
}

const JOININGS: &[(Joining, &str)] = &[
    (Joining::Fence, "_fence"),
    (Joining::Pane, "_pane _bars"),
    (Joining::Wall, "_wall"),
    (Joining::Gate, "_fence_gate"),
    (Joining::Stairs, "_stairs"),
    (Joining::Chest, "chest trapped_chest copper_chest _copper_chest"),
    (Joining::Snowy, "grass_block podzol mycelium"),
    (
        Joining::Tall,
        "_door tall_grass large_fern sunflower lilac rose_bush peony pitcher_plant tall_seagrass small_dripleaf",
    ),
    (Joining::Bed, "_bed"),
    (
        Joining::Unmodelled,
        "note_block redstone_wire rail _rail tripwire vine _vines _vines_plant glow_lichen sculk_vein resin_clump kelp \
         kelp_plant scaffolding pointed_dripstone sulfur_spike chorus_plant chorus_flower big_dripleaf big_dripleaf_stem \
         mangrove_propagule pale_hanging_moss pale_moss_carpet cactus_flower shelf_mushroom red_shrub nether_portal \
         piston_head bubble_column bell _mushroom_block mushroom_stem",
    ),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Kind {
    pub(super) role: Role,
    pub(super) support: Support,
    pub(super) joining: Joining,
}

struct Entry {
    kind: Kind,
    is_plain: bool,
    is_waterloggable: bool,
}

impl Entry {
    #[cold]
    fn of(block: Block) -> Self {
        fn look_up<T: Copy + Default>(table: &[(T, &str)], name: &str) -> T {
            table.iter().find(|(_, names)| is_among(name, names)).map(|row| row.0).unwrap_or_default()
        }
        // A plant in a pot does nothing that the plant does, and dead coral cannot dry out.
        let name = Some(block.name()).filter(|name| !name.starts_with("potted_")).unwrap_or_default();
        let role = if name.starts_with("dead_") { Role::Inert } else { look_up(ROLES, name) };
        let kind = Kind { role, support: look_up(SUPPORTS, name), joining: look_up(JOININGS, name) };
        Self {
            kind,
            is_plain: kind == Kind::default(),
            is_waterloggable: block.value("waterlogged").is_some(),
        }
    }
}

impl Block {
    /// Each block of each version is looked up once.
    fn entry(self) -> &'static Entry {
        type Entries = OnceLock<Box<[OnceLock<Entry>]>>;
        static VERSIONS: OnceLock<Box<[Entries]>> = OnceLock::new();
        let versions = VERSIONS.get_or_init(|| Profile::all().iter().map(|_| OnceLock::new()).collect());
        let version = Profile::all().iter().rposition(|known| known == self.profile).unwrap_or_default();
        let blank = || (0..self.profile.blocks().ids().len()).map(|_| OnceLock::new()).collect();
        versions[version].get_or_init(blank)[self.id().index()].get_or_init(|| Entry::of(self))
    }

    pub(super) fn kind(self) -> &'static Kind {
        &self.entry().kind
    }

    pub(super) fn role(self) -> Role {
        self.kind().role
    }

    /// Whether being placed, or a change beside it, can make anything happen.
    #[inline]
    pub(super) fn is_reactive(self) -> bool {
        !self.is_air() && {
            let entry = self.entry();
            !entry.is_plain || entry.is_waterloggable && self.is("waterlogged")
        }
    }
}

/// Whether the world is simulated, and this block does anything in it but stand there.
pub fn is_reactive(world: &World, state: BlockState) -> bool {
    world.is_simulated() && Block::new(world, state).is_reactive()
}
