//! What conditions and functions can ask about.

use dps_game::math::{BlockPos, Vec3};
use dps_game::{BlockState, Id};
use dps_model::item::ItemStack;
use dps_model::loot::{ContextType, EntityTarget, Parameter};
use dps_model::slot::Slot;
use dps_world::entity::Entity;
use dps_world::{DimensionId, EntityId, World};

use crate::context::{DamageSource, Source};

/// An entity that a context or an event is about.
#[derive(Clone, Copy, Debug)]
pub enum Subject<'a> {
    InWorld(EntityId),
    /// One that stands in for a type in an injected event, and is in no world.
    StandIn(&'a Entity),
}

impl<'a> Subject<'a> {
    pub fn id(self) -> Option<EntityId> {
        match self {
            Self::InWorld(id) => Some(id),
            Self::StandIn(_) => None,
        }
    }

    #[inline]
    pub fn entity(self, world: &'a World) -> Option<&'a Entity> {
        match self {
            Self::InWorld(id) => world.entity(id),
            Self::StandIn(entity) => Some(entity),
        }
    }
}

/// Where some damage came from.
#[derive(Clone, Copy, Debug)]
pub struct Damage<'a> {
    pub kind: &'a Id,
    pub direct: Option<Subject<'a>>,
    pub attacker: Option<Subject<'a>>,
}

impl<'a> From<&'a DamageSource> for Damage<'a> {
    fn from(source: &'a DamageSource) -> Self {
        Self {
            kind: &source.kind,
            direct: source.direct.map(Subject::InWorld),
            attacker: source.attacker.map(Subject::InWorld),
        }
    }
}

/// Damage and its amount, before and after armour.
#[derive(Clone, Copy, Debug)]
pub struct Hit<'a> {
    pub damage: Damage<'a>,
    pub(crate) dealt: f32,
    pub taken: f32,
}

/// Whatever has slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotHolder {
    Block(DimensionId, BlockPos),
    Entity(EntityId),
}

impl SlotHolder {
    /// The stack in a slot, if there is such a slot.
    pub fn get(self, world: &World, slot: Slot) -> Option<ItemStack> {
        let mut found = None;
        self.for_each_stack(world, &[slot], |stack| found = Some(stack.clone()));
        found
    }

    /// Visits the stack in each of `slots` that it has, empty or not.
    #[inline]
    pub fn for_each_stack(self, world: &World, slots: &[Slot], visit: impl FnMut(&ItemStack)) {
        match self {
            Self::Block(dimension, pos) => {
                let Some(container) = world.block_entity(dimension, pos) else { return };
                slots
                    .iter()
                    .filter_map(|slot| container.slot(slot.number().try_into().ok()?))
                    .for_each(visit);
            }
            Self::Entity(id) => {
                let Some(entity) = world.entity(id) else { return };
                entity.for_each_stack(slots, visit);
            }
        }
    }
}

/// What a command names for its provider or slot source to look at.
#[derive(Clone, Copy, Debug)]
pub enum Focus {
    /// The place of `block_state` and `block_entity`, which is otherwise the origin.
    Block(BlockPos),
    /// `target_entity`.
    Target(EntityId),
    /// `container`.
    Container(SlotHolder),
}

/// The game's loot context.
#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    pub dimension: DimensionId,
    pub origin: Option<Vec3>,
    pub this: Option<Subject<'a>>,
    pub attacker: Option<EntityId>,
    pub direct_attacker: Option<EntityId>,
    pub attacking_player: Option<EntityId>,
    pub damage: Option<&'a Damage<'a>>,
    /// The block at the origin or the focus. Its block entity is the world's.
    pub block: Option<BlockState>,
    pub tool: Option<&'a ItemStack>,
    pub focus: Option<&'a Focus>,
    pub luck: f32,
    /// The power of the blast that broke the block, if only some drops are to survive it.
    pub explosion_radius: Option<f32>,
    /// The level of the enchantment whose requirements are being tested.
    pub enchantment_level: Option<u8>,
    /// Whether those of a `location_changed` effect held the last time.
    pub enchantment_active: Option<bool>,
    /// When set, asking for an absent parameter is an error unless it is optional in this type.
    /// The game lets the test fail quietly, and so do commands.
    pub checked_as: Option<ContextType>,
}

impl Context<'_> {
    pub const EMPTY: Self = Self {
        dimension: DimensionId::OVERWORLD,
        origin: None,
        this: None,
        attacker: None,
        direct_attacker: None,
        attacking_player: None,
        damage: None,
        block: None,
        tool: None,
        focus: None,
        luck: 0.0,
        explosion_radius: None,
        enchantment_level: None,
        enchantment_active: None,
        checked_as: None,
    };

    #[inline]
    pub fn of_command(source: &Source) -> Self {
        Self {
            dimension: source.dimension,
            origin: Some(source.pos),
            this: source.entity.map(Subject::InWorld),
            ..Self::EMPTY
        }
    }

    #[inline]
    pub fn entity(&self, target: EntityTarget) -> Option<Subject<'_>> {
        match target {
            EntityTarget::This => self.this,
            EntityTarget::Attacker => self.attacker.map(Subject::InWorld),
            EntityTarget::DirectAttacker => self.direct_attacker.map(Subject::InWorld),
            EntityTarget::AttackingPlayer => self.attacking_player.map(Subject::InWorld),
            EntityTarget::Target => match self.focus {
                Some(Focus::Target(id)) => Some(Subject::InWorld(*id)),
                _ => None,
            },
            EntityTarget::Interacting => None,
        }
    }

    /// Where [`Self::block`] is.
    pub(crate) fn block_pos(&self) -> Option<BlockPos> {
        match self.focus {
            Some(Focus::Block(pos)) => Some(*pos),
            _ => self.block.and(self.origin).map(|origin| origin.block()),
        }
    }

    /// Whether the absence of `parameter` is a mistake that the caller asked to hear of.
    pub(super) fn must_have(&self, parameter: Parameter) -> bool {
        self.checked_as.is_some_and(|kind| !kind.optional().contains(&parameter))
    }
}
