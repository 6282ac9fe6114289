//! Writing the keys that only players have.

use dps_game::Profile;
use dps_model::EquipmentSlot;
use dps_model::item::ItemStack;
use dps_nbt::{Compound, List, Tag, compound};

use super::Field;
use super::save::ARMOR;
use crate::container::item_tag;
use crate::entity::{Abilities, Entity, Player, SpawnPoint};
use crate::keys::block_pos_tag;

/// The `Slot` of boots, and of the off hand, in versions that save equipment in `Inventory`.
const FIRST_ARMOR_SLOT: usize = 100;
const OFF_HAND_SLOT: usize = 150;

impl Entity {
    pub(super) fn save_player_key(&self, key: &str, field: Field) -> Option<Tag> {
        let (player, profile) = (self.player()?, self.profile());
        Some(match key {
            "DataVersion" => profile.data_version().into(),
            "OnGround" => player.on_ground.into(),
            "SelectedItem" => item_tag(self.equipment(EquipmentSlot::MainHand))?,
            "SelectedItemSlot" => i32::from(player.selected_slot).into(),
            "XpLevel" => player.experience.level.into(),
            "XpP" => player.experience.progress.into(),
            "XpTotal" => player.experience.total.into(),
            "Score" => player.score.into(),
            "foodLevel" => player.food.level.into(),
            "foodSaturationLevel" => player.food.saturation.into(),
            "foodExhaustionLevel" => player.food.exhaustion.into(),
            "abilities" => abilities(player.abilities).into(),
            "playerGameType" => (player.game_mode() as i32).into(),
            "previousPlayerGameType" => (player.previous_game_mode()? as i32).into(),
            "recipeBook" => recipe_book(player, profile).into(),
            _ => spawn_key(player.spawn_point.as_ref()?, key, field)?,
        })
    }

    /// What it wears and holds in its off hand, by `Slot`, in versions that save that in `Inventory`.
    pub(super) fn worn_in_inventory(&self) -> impl Iterator<Item = (usize, &ItemStack)> + Clone {
        let count = if self.profile().has_equipment_nbt() { 0 } else { ARMOR.len() + 1 };
        let worn = (0..count).map(|index| match ARMOR.get(index) {
            Some(&slot) => (FIRST_ARMOR_SLOT + index, self.equipment(slot)),
            None => (OFF_HAND_SLOT, self.equipment(EquipmentSlot::OffHand)),
        });
        worn.filter(|(_, stack)| !stack.is_empty())
    }
}

fn abilities(abilities: Abilities) -> Compound {
    compound! {
        "invulnerable" => abilities.invulnerable,
        "flying" => abilities.flying,
        "mayfly" => abilities.may_fly,
        "instabuild" => abilities.instabuild,
        "mayBuild" => abilities.may_build,
        "flySpeed" => 0.05_f32,
        "walkSpeed" => 0.1_f32,
    }
}

fn recipe_book(player: &Player, profile: &Profile) -> Compound {
    let recipes: List = player.recipes().iter().collect();
    let mut book = compound! {"recipes" => recipes.clone(), "toBeDisplayed" => recipes};
    // The versions that have dialogs leave out the settings that are off.
    if !profile.has_dialogs() {
        for screen in ["", "Furnace", "BlastingFurnace", "Smoker"] {
            book.insert(format!("is{screen}GuiOpen"), false);
            book.insert(format!("is{screen}FilteringCraftable"), false);
        }
    }
    book
}

fn spawn_key(spawn: &SpawnPoint, key: &str, field: Field) -> Option<Tag> {
    let yaw = spawn.angle.unwrap_or(0.0);
    Some(match key {
        "SpawnX" => spawn.pos.x.into(),
        "SpawnY" => spawn.pos.y.into(),
        "SpawnZ" => spawn.pos.z.into(),
        "SpawnAngle" => yaw.into(),
        "SpawnForced" => spawn.forced.into(),
        "SpawnDimension" => (&spawn.dimension).into(),
        "respawn" => {
            let mut respawn = compound! {"pos" => block_pos_tag(spawn.pos)};
            let is_terse = field == Field::RespawnWithAngle;
            if !is_terse || spawn.dimension.vanilla_path() != Some("overworld") {
                respawn.insert("dimension", &spawn.dimension);
            }
            if is_terse {
                respawn.extend((yaw != 0.0).then_some(("angle", yaw)));
            } else {
                respawn.extend([("yaw", yaw), ("pitch", spawn.pitch)]);
            }
            respawn.extend(spawn.forced.then_some(("forced", true)));
            respawn.into()
        }
        _ => return None,
    })
}
