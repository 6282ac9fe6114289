//! Assertions about items: carried, worn and rolled as loot.

use datapack_sandbox::setup::fixture_part;
use datapack_sandbox::{LootItem, Result, Sandbox};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::comparison::{Comparison, Verdict, Wanted, differs};
use super::{Check, Count, Evaluate, ResourceId, Scene};
use crate::json::elements;

/// The stacks in a snapshot's list of items, which has air in its gaps.
pub(super) fn stacks(items: &[Value]) -> impl Iterator<Item = &Value> {
    items.iter().filter(|item| item["count"] != 0)
}

/// Declares an assertion that has the tests of one stack beside its own fields.
macro_rules! with_stack_tests {
    ($(#[$attribute:meta])* $name:ident { required { $($required:tt)+ } optional { $($optional:tt)+ } }) => {
        fixture_part! {
            $(#[$attribute])*
            $name {
                required { $($required)+ }
                optional {
                    $($optional)+
                    /// The item.
                    id: ResourceId,
                    /// How many are in the stack.
                    count: i32,
                    /// The fewest.
                    min_count: i32,
                    /// The most.
                    max_count: i32,
                    /// A test of its components, by id.
                    components: Check,
                    /// A test of its custom data.
                    nbt: Check,
                }
            }
        }

        impl $name {
            fn compare_stack(&self, comparison: &mut Comparison, stack: &Value) {
                let bounds = [self.count, self.min_count, self.max_count].map(|bound| bound.map(i64::from));
                comparison.id("id", self.id.as_ref(), stack);
                comparison.bounds("count", bounds, stack["count"].as_i64().unwrap_or(0));
                comparison.check("components", self.components.as_ref(), stack);
                comparison.check("nbt", self.nbt.as_ref(), stack);
            }
        }
    };
}

/// Where a player keeps items.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(inline, transform = list_aliases)]
#[non_exhaustive]
pub enum Container {
    /// The hotbar and the main inventory.
    #[default]
    Inventory,
    /// The ender chest.
    #[serde(alias = "ender", alias = "ender_items", alias = "enderChest", alias = "ender_chest")]
    EnderItems,
}

impl Container {
    pub(super) fn slots(self) -> usize {
        match self {
            Self::Inventory => 36,
            Self::EnderItems => 27,
        }
    }
}

fn list_aliases(schema: &mut schemars::Schema) {
    let names = ["inventory", "enderItems", "ender", "ender_items", "enderChest", "ender_chest"];
    *schema = schemars::json_schema!({"type": "string", "enum": names});
}

with_stack_tests! {
    /// One stack that a player has.
    Item {
        required {
            /// The player.
            player: String,
        }
        optional {
            /// Where to look. The default is the inventory.
            container: Container,
            /// Only this slot.
            slot: Count,
            /// False demands that no stack passes.
            exists: bool,
        }
    }
}

impl Evaluate for Item {
    fn evaluate(&self, scene: &Scene) -> Verdict {
        let container = match self.container.unwrap_or_default() {
            Container::Inventory => "inventory",
            Container::EnderItems => "enderItems",
        };
        let player = scene.player(&self.player)?;
        let items = elements(&player[container]);
        let (items, slot) = match self.slot {
            Some(Count(slot)) => (items.get(slot..=slot).unwrap_or_default(), format!(" slot {slot}")),
            None => (items, String::new()),
        };
        Comparison::of(format!("item of {} in {container}{slot}", self.player), |comparison| {
            let test = |comparison: &mut Comparison, stack: &Value| self.compare_stack(comparison, stack);
            comparison.sift("", Wanted::exists(self.exists), stacks(items), test);
        })
    }
}

with_stack_tests! {
    /// What an entity wears or holds.
    Equipment {
        required {
            /// The slot, such as `weapon.mainhand` or `armor.head`.
            slot: String,
        }
        optional {
            /// False demands that no entity has such a stack there.
            exists: bool,
        }
    }
}

impl Equipment {
    pub(super) fn compare(&self, comparison: &mut Comparison, entity: &Value) {
        let is_main_hand = matches!(self.slot.as_str(), "weapon" | "weapon.mainhand" | "hotbar.selected");
        let slot = if is_main_hand { "weapon.mainhand" } else { &self.slot };
        let selected = entity["selectedSlot"].as_u64().filter(|_| is_main_hand);
        let stack = selected.map_or(&entity["equipment"][slot], |index| &entity["inventory"][index as usize]);
        if stack.is_null() || stack["count"] == 0 {
            comparison.require(false, || differs(slot, "to hold an item", "empty"));
        } else {
            self.compare_stack(comparison, stack);
        }
    }
}

fixture_part! {
    /// A fresh roll of a loot table.
    Loot {
        required {
            /// The table.
            table: ResourceId,
        }
        optional {
            /// The type of context, which must be the table's. The default is `minecraft:empty`.
            context: ResourceId,
            /// The player who is `this` and the attacker, and supplies the origin and the tool.
            player: String,
            /// The seed. The default is the manifest's.
            seed: i64,
            /// How many stacks it gives.
            count: Count,
            /// The id of one of them.
            item: ResourceId,
        }
    }
}

impl Loot {
    /// Whether it expects anything of the roll.
    pub(crate) fn has_expectation(&self) -> bool {
        self.count.is_some() || self.item.is_some()
    }

    pub(crate) fn roll(&self, sandbox: &mut Sandbox, default_seed: i64) -> Result<Vec<LootItem>> {
        let context = self.context.as_ref().map_or(Ok("minecraft:empty"), ResourceId::id)?;
        sandbox.generate_loot(
            self.table.id()?,
            context,
            self.player.as_deref(),
            self.seed.unwrap_or(default_seed),
        )
    }
}

impl Evaluate for Loot {
    fn evaluate(&self, scene: &Scene) -> Verdict {
        let items = scene.try_out(|sandbox| self.roll(sandbox, scene.baseline.seed))?;
        Comparison::of(format!("loot {}", self.table.text), |comparison| {
            comparison.count("count", self.count, items.len());
            comparison.id_among(
                "items",
                self.item.as_ref(),
                &items.iter().map(|item| json!(item.id())).collect(),
            );
        })
    }
}
