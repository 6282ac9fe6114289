//! What all entities of one type share in one version.

use dps_game::{EntityType, EntityTypeInfo, Id, Profile};

use super::attributes::{CommonAttribute, CommonAttributes};
use super::nbt::Field;
use crate::keys::{Layout, PerType};

const KEYS: &str = include_str!("keys.txt");

/// The mobs that cannot exist in peaceful difficulty. Piglins, hoglins, shulkers and the dragon can.
const MONSTERS: &str = "blaze bogged breeze cave_spider creaking creeper drowned elder_guardian enderman endermite \
    evoker ghast giant guardian husk illusioner magma_cube parched phantom piglin_brute pillager ravager silverfish \
    skeleton slime spider stray vex vindicator warden witch wither wither_skeleton zoglin zombie zombie_villager \
    zombified_piglin";

const FLIERS: &str = "allay bat bee ender_dragon ghast happy_ghast phantom shulker vex wither";

/// The types whose behaviour goes beyond their table of keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// `marker`.
    Marker,
    /// `interaction`.
    Interaction,
    /// The block, item and text displays.
    Display,
    /// `armor_stand`.
    ArmorStand,
    /// `item_frame` and `glow_item_frame`.
    ItemFrame,
    /// `painting`.
    Painting,
    /// A dropped item.
    Item,
    /// `experience_orb`.
    ExperienceOrb,
    /// `area_effect_cloud`.
    Cloud,
    /// Primed TNT.
    Tnt,
    /// `arrow`, `spectral_arrow` and `trident`.
    Arrow,
    /// Anything else that is thrown or shot.
    Projectile,
    /// `falling_block`.
    FallingBlock,
    /// Slimes and other mobs that have a `Size`.
    Cube,
    /// Horses, donkeys, llamas and camels.
    Horse,
    /// Fish, squid and tadpoles, which suffocate on land.
    Fish,
    /// Boats and minecarts.
    Vehicle,
    /// `player`.
    Player,
    /// Everything else.
    Other,
}

/// The mobs whose size depends on a key that only they have.
#[derive(Clone, Copy)]
pub(super) enum Sizing {
    Mannequin,
    Phantom,
    Pufferfish,
    Salmon,
    Usual,
}

impl Sizing {
    fn of(name: &str) -> Self {
        match name {
            "mannequin" => Self::Mannequin,
            "phantom" => Self::Phantom,
            "pufferfish" => Self::Pufferfish,
            "salmon" => Self::Salmon,
            _ => Self::Usual,
        }
    }
}

pub(crate) struct Class {
    pub(super) profile: &'static Profile,
    pub(super) id: &'static Id,
    pub(crate) info: &'static EntityTypeInfo,
    pub(super) family: Family,
    pub(crate) layout: Layout<Field>,
    /// The size of its chest or inventory.
    pub(super) slots: usize,
    /// Whether it holds a single item in the `contents` slot.
    pub(super) has_contents: bool,
    /// Whether its `Age` runs towards zero.
    pub(super) grows_up: bool,
    /// Whether peaceful difficulty removes it.
    pub(crate) is_monster: bool,
    pub(super) flies: bool,
    pub(super) sizing: Sizing,
    pub(super) attributes: CommonAttributes,
}

impl Class {
    pub(crate) fn of(profile: &'static Profile, kind: EntityType) -> &'static Self {
        static CLASSES: PerType<Class> = PerType::new();
        let count = profile.entity_types().ids().len();
        CLASSES.get(profile, kind.index(), count, || Self::new(profile, kind))
    }

    fn new(profile: &'static Profile, kind: EntityType) -> Self {
        let types = profile.entity_types();
        let (id, info) = (types.id(kind), &types[kind]);
        let read = |name| Layout::read(KEYS, name, profile, Field::named);
        let general = if info.is_mob { ":mob" } else { ":entity" };
        let layout = read(id.path()).or_else(|| read(general)).unwrap_or_else(Layout::empty);
        Self {
            profile,
            id,
            info,
            family: family(id.path(), &layout),
            slots: layout.setting("slots").unwrap_or(0.0) as usize,
            has_contents: layout.entries().iter().any(|entry| entry.field() == Some(&Field::Contents)),
            is_monster: MONSTERS.split(' ').any(|name| name == id.path()),
            grows_up: layout.has("ForcedAge"),
            flies: FLIERS.split(' ').any(|name| name == id.path()),
            sizing: Sizing::of(id.path()),
            attributes: CommonAttribute::of_type(profile, info),
            layout,
        }
    }

    pub(crate) fn name(&self) -> &'static str {
        self.id.path()
    }

    #[inline]
    pub(super) fn is_hanging(&self) -> bool {
        matches!(self.family, Family::ItemFrame | Family::Painting)
    }
}

fn family(name: &str, layout: &Layout<Field>) -> Family {
    match name {
        "marker" => Family::Marker,
        "interaction" => Family::Interaction,
        "block_display" | "item_display" | "text_display" => Family::Display,
        "armor_stand" => Family::ArmorStand,
        "item_frame" | "glow_item_frame" => Family::ItemFrame,
        "painting" => Family::Painting,
        "item" => Family::Item,
        "experience_orb" => Family::ExperienceOrb,
        "area_effect_cloud" => Family::Cloud,
        "tnt" => Family::Tnt,
        "falling_block" => Family::FallingBlock,
        "player" => Family::Player,
        "cod" | "salmon" | "pufferfish" | "tropical_fish" | "squid" | "glow_squid" | "tadpole" => {
            Family::Fish
        }
        _ if layout.has("inGround") => Family::Arrow,
        _ if layout.has("HasBeenShot") => Family::Projectile,
        _ if layout.has("wasOnGround") => Family::Cube,
        _ if layout.has("EatingHaystack") => Family::Horse,
        _ if ["boat", "raft", "minecart"].iter().any(|end| name.ends_with(end)) => Family::Vehicle,
        _ => Family::Other,
    }
}

impl PartialEq for Class {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl std::fmt::Debug for Class {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} in {}", self.id, self.profile)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_type_of_every_version_has_a_well_formed_section() {
        for profile in Profile::all() {
            for id in profile.entity_types().ids().iter() {
                assert!(Layout::read(KEYS, id.path(), profile, Field::named).is_some(), "{id} in {profile}");
            }
        }
    }

    #[test]
    fn the_keys_agree_with_the_schema_table() {
        let mut found = Vec::new();
        for profile in Profile::all() {
            // Nothing loads a player's NBT.
            for id in profile.entity_types().ids().iter().filter(|id| id.path() != "player") {
                let layout = Layout::read(KEYS, id.path(), profile, Field::named).unwrap();
                found.extend(layout.disagreements(profile, dps_schema::Subject::Entity(id.path()), &[]));
            }
        }
        assert!(found.is_empty(), "{}", found.join("\n"));
    }
}
