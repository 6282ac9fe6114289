//! Inventory slots, as `item`, `loot` and `execute if items` name them.

use dps_game::{Profile, UPGRADE_HINT};
use dps_nbt::{Reader, SyntaxError};
use smallvec::{SmallVec, smallvec};
use smol_str::SmolStr;

use crate::decode::{self, Decode, DecodeError, Node, unknown};
use crate::{EquipmentSlot, Registries};

/// One slot. Names that share a number in the game are the same slot here, so `hotbar.0`,
/// `container.0` and `contents` are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    /// `container.N`, `hotbar.N`, `inventory.N` (from 9) and `contents` (0).
    Container(u8),
    /// `weapon.*`, `armor.*` and the saddle.
    Equipment(EquipmentSlot),
    /// `enderchest.N`.
    EnderChest(u8),
    /// `villager.N`, or `mob.inventory.N`.
    MobInventory(u8),
    /// `horse.chest`, which on a player is `player.cursor`.
    ChestOrCursor,
    /// `horse.N`, which on a player is `player.crafting.N`.
    HorseOrCrafting(u8),
}

type Availability = fn(&Profile) -> bool;

const ALWAYS: Availability = |_| true;
/// Ranges arrived with item components, together with a few single slots.
const WITH_RANGES: Availability = Profile::has_item_components;

const SINGLES: [(&str, Slot, Availability); 14] = {
    use EquipmentSlot::{Body, Chest, Feet, Head, Legs, MainHand, OffHand, Saddle};
    [
        ("contents", Slot::Container(0), WITH_RANGES),
        ("weapon", Slot::Equipment(MainHand), ALWAYS),
        ("weapon.mainhand", Slot::Equipment(MainHand), ALWAYS),
        ("weapon.offhand", Slot::Equipment(OffHand), ALWAYS),
        ("armor.head", Slot::Equipment(Head), ALWAYS),
        ("armor.chest", Slot::Equipment(Chest), ALWAYS),
        ("armor.legs", Slot::Equipment(Legs), ALWAYS),
        ("armor.feet", Slot::Equipment(Feet), ALWAYS),
        ("armor.body", Slot::Equipment(Body), Profile::has_body_slot),
        ("horse.armor", Slot::Equipment(Body), |profile| !profile.has_body_slot()),
        ("saddle", Slot::Equipment(Saddle), Profile::has_saddle_slot),
        ("horse.saddle", Slot::Equipment(Saddle), |profile| !profile.has_saddle_slot()),
        ("horse.chest", Slot::ChestOrCursor, ALWAYS),
        ("player.cursor", Slot::ChestOrCursor, WITH_RANGES),
    ]
};

/// A numbered run of slots: its prefix, its length and the slot at each position.
type Family = (&'static str, u8, fn(u8) -> Slot, Availability);

const FAMILIES: [Family; 8] = [
    ("container", 54, Slot::Container, ALWAYS),
    ("hotbar", 9, Slot::Container, ALWAYS),
    ("inventory", 27, |index| Slot::Container(index + 9), ALWAYS),
    ("enderchest", 27, Slot::EnderChest, ALWAYS),
    ("villager", 8, Slot::MobInventory, |profile| !profile.has_mob_inventory_slots()),
    ("mob.inventory", 8, Slot::MobInventory, Profile::has_mob_inventory_slots),
    ("horse", 15, Slot::HorseOrCrafting, ALWAYS),
    ("player.crafting", 4, Slot::HorseOrCrafting, WITH_RANGES),
];

fn singles(profile: &Profile) -> impl Iterator<Item = (&'static str, Slot)> {
    SINGLES.into_iter().filter(|(.., available)| available(profile)).map(|(name, slot, _)| (name, slot))
}

fn families(profile: &Profile) -> impl Iterator<Item = Family> {
    FAMILIES.into_iter().filter(|(.., available)| available(profile))
}

impl Slot {
    /// The game's number for the slot, which is also its index in a container block.
    pub fn number(self) -> i32 {
        match self {
            Self::Container(index) => index.into(),
            Self::Equipment(EquipmentSlot::Body) => 105,
            Self::Equipment(EquipmentSlot::Saddle) => 106,
            Self::Equipment(slot) => 98 + slot as i32,
            Self::EnderChest(index) => 200 + i32::from(index),
            Self::MobInventory(index) => 300 + i32::from(index),
            Self::ChestOrCursor => 499,
            Self::HorseOrCrafting(index) => 500 + i32::from(index),
        }
    }

    /// The slot with the game's `number`. `loot replace` fills consecutive numbers.
    pub fn from_number(number: i32) -> Option<Self> {
        let numbered = FAMILIES.into_iter().flat_map(|(_, length, slot, _)| (0..length).map(slot));
        numbered.chain(SINGLES.map(|(_, slot, _)| slot)).find(|slot| slot.number() == number)
    }

    /// The slot with this name.
    pub fn parse(name: &str, profile: &Profile) -> decode::Result<Self> {
        match SlotRange::parse(name, profile)?.slots() {
            [only] => Ok(*only),
            _ => Err(DecodeError::new(format!("`{name}` is several slots, but only one is allowed here"))),
        }
    }

    /// Reads a command argument.
    pub fn read(reader: &mut Reader<'_>, registries: &Registries) -> Result<Self, SyntaxError> {
        read_name(reader, |name| Self::parse(name, registries.profile()))
    }
}

/// One slot, or all those that a name ending in `*` covers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SlotRange {
    name: SmolStr,
    slots: SmallVec<[Slot; 8]>,
}

impl SlotRange {
    /// The name as written.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The slots, in the game's order.
    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// The range with this name.
    pub fn parse(name: &str, profile: &Profile) -> decode::Result<Self> {
        match find(name, profile) {
            Some(slots) => Ok(Self { name: name.into(), slots }),
            None => {
                let error = unknown("slot", name, Self::names(profile).iter().map(String::as_str));
                Err(match profile.renamed_slot(name) {
                    Some((new, since)) => {
                        error.with_hint(format!("`{new}` replaced it in {since}{UPGRADE_HINT}"))
                    }
                    None => error,
                })
            }
        }
    }

    /// Reads a command argument.
    pub fn read(reader: &mut Reader<'_>, registries: &Registries) -> Result<Self, SyntaxError> {
        read_name(reader, |name| Self::parse(name, registries.profile()))
    }

    /// Every name of a slot or a range in a version.
    pub fn names(profile: &Profile) -> Vec<String> {
        let mut names: Vec<String> = singles(profile).map(|(name, _)| name.to_owned()).collect();
        for (prefix, length, ..) in families(profile) {
            names.extend((0..length).map(|index| format!("{prefix}.{index}")));
        }
        if WITH_RANGES(profile) {
            let prefixes = families(profile).map(|(prefix, ..)| prefix).chain(["weapon", "armor"]);
            names.extend(prefixes.map(|prefix| format!("{prefix}.*")));
        }
        names
    }
}

impl Decode for SlotRange {
    fn decode(node: Node<'_>) -> decode::Result<Self> {
        Self::parse(node.string()?, node.profile())
    }
}

fn read_name<T>(
    reader: &mut Reader<'_>,
    parse: impl FnOnce(&str) -> decode::Result<T>,
) -> Result<T, SyntaxError> {
    let start = reader.cursor();
    parse(reader.read_while(|next| next != ' ')).map_err(|error| error.at(reader.span_from(start)))
}

fn find(name: &str, profile: &Profile) -> Option<SmallVec<[Slot; 8]>> {
    if let Some((_, slot)) = singles(profile).find(|(single, _)| *single == name) {
        return Some(smallvec![slot]);
    }
    let (prefix, position) = name.rsplit_once('.')?;
    let is_range = position == "*" && WITH_RANGES(profile);
    if is_range && ["weapon", "armor"].contains(&prefix) {
        let members = singles(profile)
            .filter(|(single, _)| single.split_once('.').is_some_and(|(own, _)| own == prefix));
        return Some(members.map(|(_, slot)| slot).collect());
    }
    let (_, length, slot, _) = families(profile).find(|(own, ..)| *own == prefix)?;
    if is_range {
        return Some((0..length).map(slot).collect());
    }
    let is_canonical = position == "0" || !position.starts_with(['0', '+']);
    let index = position.parse().ok().filter(|index| is_canonical && *index < length)?;
    Some(smallvec![slot(index)])
}
