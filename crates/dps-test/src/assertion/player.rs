//! Assertions about players, their advancements, and predicates.

use datapack_sandbox::setup::fixture_part;
use serde_json::json;

use super::comparison::{Comparison, Verdict, either};
use super::entity::effect_ids;
use super::item::stacks;
use super::{Check, Count, Evaluate, ResourceId, Scene, Spawn};
use crate::json::elements;

fixture_part! {
    /// A player.
    Player {
        required {
            /// Their name.
            name: String,
        }
        optional {
            /// Whether they exist. The default is true.
            exists: bool,
            /// Their total experience points.
            xp: i32,
            /// Their experience level.
            xp_levels: i32,
            /// Their health.
            health: f64,
            /// Their food level.
            food: i32,
            /// The hotbar slot in their hand.
            selected_slot: i32,
            /// Their dimension.
            dimension: ResourceId,
            /// Their game mode.
            game_mode: String,
            /// Exactly where they are.
            position: [f64; 3],
            /// How many stacks their inventory holds.
            inventory_count: Count,
            /// How many stacks their ender chest holds.
            ender_item_count: Count,
            /// A recipe that they know.
            recipe: ResourceId,
            /// An effect that they have.
            effect: ResourceId,
            /// One of their statistics.
            stat: Statistic,
            /// A test of their data.
            nbt: Check,
            /// Their last key or mouse input.
            last_input: Input,
            /// Their spawn point.
            spawn: Spawn,
        }
        aliases {
            /// Another name for `xpLevels`.
            xp_level for "xpLevels": i32,
            /// Another name for `gameMode`.
            gamemode for "gameMode": String,
        }
    }
}

fixture_part! {
    /// A statistic. One that is unset reads 0.
    Statistic {
        required {
            /// A custom statistic such as `minecraft:jump`, or a criterion such as `minecraft.mined:minecraft.stone`.
            id: String,
            /// Its value.
            equals: i32,
        }
    }
}

fixture_part! {
    /// A key or mouse input.
    #[derive(Default)]
    Input {
        optional {
            /// `keyboard` or `mouse`.
            device: String,
            /// The key or button.
            code: String,
            /// What it did, such as `press`.
            action: String,
        }
    }
}

impl Evaluate for Player {
    fn evaluate(&self, scene: &Scene) -> Verdict {
        let player = &scene.world.json(&["players", &self.name])?;
        let stat = self.stat.as_ref().filter(|_| !player.is_null());
        let statistic = stat.map(|stat| scene.sandbox.statistic(&self.name, &stat.id)).transpose()?;
        Comparison::of(format!("player {}", self.name), |comparison| {
            let Some(player) = comparison.existing(self.exists, player) else { return };
            let stack_count = |container| stacks(elements(&player[container])).count();
            comparison.field("xp", self.xp, player);
            comparison.field("xpLevels", self.xp_levels.or(self.xp_level), player);
            comparison.field("health", self.health, player);
            comparison.field("food", self.food, player);
            comparison.field("selectedSlot", self.selected_slot, player);
            comparison.id("dimension", self.dimension.as_ref(), player);
            comparison.field("gameMode", either(&self.game_mode, &self.gamemode), player);
            comparison.position("position", self.position, player);
            comparison.count("inventoryCount", self.inventory_count, stack_count("inventory"));
            comparison.count("enderItemCount", self.ender_item_count, stack_count("enderItems"));
            comparison.id_among("recipes", self.recipe.as_ref(), &player["recipes"]);
            comparison.id_among("effects", self.effect.as_ref(), &effect_ids(player));
            comparison.check("nbt", self.nbt.as_ref(), player);
            if let Some(Statistic { id, equals }) = stat {
                comparison.value(id, Some(equals), &json!(statistic));
            }
            if let Some(Input { device, code, action }) = &self.last_input {
                let input = &player["lastInput"];
                comparison
                    .require(!input.is_null(), || "lastInput expected to exist but was missing".to_owned());
                for (field, expected) in [("device", device), ("code", code), ("action", action)] {
                    comparison.field(field, expected.as_ref().filter(|_| !input.is_null()), input);
                }
            }
            if let Some(spawn) = &self.spawn {
                spawn.at_block().compare(comparison, &player["spawnPoint"]);
            }
        })
    }
}

fixture_part! {
    /// A player's progress in an advancement.
    Advancement {
        required {
            /// The player.
            player: String,
            /// The advancement.
            id: ResourceId,
        }
        optional {
            /// Whether it is complete. Without `criterion`, the default is true. An unknown advancement is not.
            done: bool,
            /// One of its criteria.
            criterion: String,
            /// Whether that criterion is met. The default is true.
            criterion_done: bool,
        }
    }
}

impl Evaluate for Advancement {
    fn evaluate(&self, scene: &Scene) -> Verdict {
        let (player, id) = (&self.player, self.id.id()?);
        let is_done = scene.sandbox.is_advancement_done(player, id)?;
        let criterion = self.criterion.as_deref().unwrap_or_default();
        let is_met = scene.sandbox.is_criterion_met(player, id, criterion)?;
        Comparison::of(format!("advancement {id} of {player}"), |comparison| {
            let has_criterion = self.criterion.is_some();
            comparison.require(has_criterion || self.criterion_done.is_none(), || {
                "has a `criterionDone` but no `criterion`".to_owned()
            });
            comparison.value("done", self.done.or((!has_criterion).then_some(true)), &is_done.into());
            let expected = has_criterion.then(|| self.criterion_done.unwrap_or(true));
            comparison.value(&format!("criterion {criterion}"), expected, &is_met.into());
        })
    }
}

fixture_part! {
    /// The result of a predicate.
    Predicate {
        required {
            /// The predicate.
            id: ResourceId,
        }
        optional {
            /// The player who is `this`, and supplies the origin, the dimension and the tool.
            player: String,
            /// The result. The default is true.
            equals: bool,
        }
    }
}

impl Evaluate for Predicate {
    fn evaluate(&self, scene: &Scene) -> Verdict {
        let id = self.id.id()?;
        let holds = scene.try_out(|sandbox| sandbox.test_predicate(id, self.player.as_deref()))?;
        Comparison::of(format!("predicate {id}"), |comparison| {
            comparison.value("", Some(self.equals.unwrap_or(true)), &holds.into());
        })
    }
}
