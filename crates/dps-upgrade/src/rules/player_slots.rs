//! 1.21.5: a player's armour and off hand are in `equipment`, and no longer in `Inventory`.

use dps_game::Profile;

use super::{Rule, When};
use crate::context::Context;
use crate::edits::put;
use crate::tree::{Item, Node};

pub(super) const RULES: &[Rule] =
    &[Rule { since: Profile::has_equipment_nbt, on: &["Player"], when: When::Then, apply: upgrade }];

const SLOTS: [(f64, &str); 5] =
    [(100.0, "feet"), (101.0, "legs"), (102.0, "chest"), (103.0, "head"), (-106.0, "offhand")];

fn upgrade(context: &mut Context, player: &mut Node) {
    let slot_of = |stack: &Item| {
        let number = stack.value.get("Slot")?.number()?;
        SLOTS.iter().find(|(slot, _)| *slot == number).map(|&(_, name)| name)
    };
    let Some(position) = player.position("Inventory") else { return };
    let Some(stacks) = player.items_mut()[position].value.group() else { return };
    let worn: Vec<_> = stacks.extract_if(.., |stack| slot_of(stack).is_some()).collect();
    if stacks
        .iter()
        .any(|stack| stack.value.get("Slot").is_some_and(|slot| slot.is_hole() && !slot.is_unseen()))
    {
        context.leave("`Inventory` no longer has the slots 100 to 103 and -106, which are in `equipment`");
    }
    if stacks.is_empty() && !worn.is_empty() {
        player.take("Inventory");
    }
    for mut stack in worn {
        let Some(slot) = slot_of(&stack) else { continue };
        stack.value.take("Slot");
        put(player, position, &["equipment", slot], Item::new("", stack.value));
    }
}
