//! What a trigger is fired with.

use dps_game::math::{BlockPos, Vec3};
use dps_game::{BlockState, Id};
use dps_model::advancement::Trigger;
use dps_model::item::ItemStack;
use dps_world::EntityId;
use dps_world::entity::Input;

use crate::query::predicate::{Hit, Subject};

/// Something that happened to a player. A condition on a part that is absent fails.
#[derive(Clone, Copy, Debug)]
pub struct Event<'a> {
    pub trigger: Trigger,
    /// The item used, or the stack that changed.
    pub item: Option<&'a ItemStack>,
    /// The durability that the item is about to lose.
    pub(crate) wear: i32,
    /// The other entity, or the source of an effect.
    pub entity: Option<Subject<'a>>,
    /// Further entities: the victims of an arrow, or those who watch lightning.
    pub(crate) others: &'a [EntityId],
    /// Where the player began to fall or to rise.
    pub(crate) start: Option<Vec3>,
    /// The ticks since then.
    pub(crate) duration: i32,
    /// Where the block is, if not at the player's feet.
    pub block_pos: Option<BlockPos>,
    /// The block, if not the one that is there now.
    pub block: Option<BlockState>,
    pub(crate) hit: Option<Hit<'a>>,
    pub from: Option<&'a Id>,
    pub to: Option<&'a Id>,
    pub recipe: Option<&'a Id>,
    /// The stacks that a recipe was given.
    pub ingredients: &'a [ItemStack],
    pub loot_table: Option<&'a Id>,
    pub input: Option<&'a Input>,
}

impl Event<'_> {
    pub const fn new(trigger: Trigger) -> Self {
        Self {
            trigger,
            item: None,
            wear: 0,
            entity: None,
            others: &[],
            start: None,
            duration: 0,
            block_pos: None,
            block: None,
            hit: None,
            from: None,
            to: None,
            recipe: None,
            ingredients: &[],
            loot_table: None,
            input: None,
        }
    }
}
