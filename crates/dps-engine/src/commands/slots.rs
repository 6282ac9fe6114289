//! The arguments that name slots and what has them, and the conditions `items` and `slots`.

use dps_game::math::BlockPos;
use dps_model::coordinates::Coordinates;
use dps_model::item::{ItemPredicate, ItemStack};
use dps_model::loot::{Resource, SlotSource};
use dps_model::slot::{Slot, SlotRange};
use dps_rules::context::{Failure, Fallible, Outcome, Server, Source};
use dps_rules::query::select::Selector;
use dps_rules::slots::{self, SelectedSlot, SlotHolder};
use dps_syntax::Value;
use smallvec::{SmallVec, smallvec};

use super::line::Action;
use super::lower::{Args, Argument, Lowered, Unmodelled};

/// Whatever has slots.
#[derive(Debug)]
pub(super) enum Holder {
    Block(Coordinates),
    Entities(Selector),
}

impl Holder {
    pub(super) fn lower(args: &mut Args) -> Lowered<Self> {
        match args.word()? {
            "block" => args.take().map(Self::Block),
            "entity" => args.take().map(Self::Entities),
            _ => Err(Unmodelled::FORM),
        }
    }

    /// The one container, or at least one entity.
    #[inline]
    pub(super) fn all(&self, server: &mut Server, source: &Source) -> Fallible<SmallVec<[SlotHolder; 2]>> {
        Ok(match self {
            Self::Block(coordinates) => {
                let Container { dimension, pos, .. } = Container::at(server, source, coordinates)?;
                smallvec![SlotHolder::Block(dimension, pos)]
            }
            Self::Entities(selector) if selector.is_single() => {
                smallvec![SlotHolder::Entity(selector.entity(server, source)?)]
            }
            Self::Entities(selector) => {
                selector.entities(server, source)?.into_iter().map(SlotHolder::Entity).collect()
            }
        })
    }
}

/// Which of a holder's slots a command means.
#[derive(Debug)]
pub(super) enum Slots {
    One(Slot),
    Range(SlotRange),
    Source(Resource<SlotSource>),
}

impl Argument for Slots {
    fn from_value(value: Value, _: &mut Args) -> Option<Self> {
        match value {
            Value::Slot(slot) => Some(Self::One(slot)),
            Value::Slots(range) if let [only] = *range.slots() => Some(Self::One(only)),
            Value::Slots(range) => Some(Self::Range(range)),
            Value::SlotSource(slots) => Some(Self::Source(slots)),
            _ => None,
        }
    }
}

impl Slots {
    pub(super) fn only(&self) -> Option<Slot> {
        match self {
            Self::One(slot) => Some(*slot),
            Self::Range(_) | Self::Source(_) => None,
        }
    }

    /// The slots, unless a source has to select them.
    #[inline]
    fn named(&self) -> Result<&[Slot], &Resource<SlotSource>> {
        match self {
            Self::One(slot) => Ok(std::slice::from_ref(slot)),
            Self::Range(range) => Ok(range.slots()),
            Self::Source(slots) => Err(slots),
        }
    }

    /// Visits those that `holder` has, in order, empty or not.
    #[inline]
    pub(super) fn for_each(
        &self,
        server: &mut Server,
        source: &Source,
        holder: SlotHolder,
        visit: impl FnMut(SelectedSlot),
    ) -> Fallible<()> {
        let named = match self.named() {
            Ok(named) => named,
            Err(slots) => {
                slots::select(server, source, holder, server.resources.resolve(slots)?)?
                    .into_iter()
                    .for_each(visit);
                return Ok(());
            }
        };
        named.iter().filter_map(|&slot| SelectedSlot::of(server.world, holder, slot)).for_each(visit);
        Ok(())
    }
}

/// `items`, which counts the matching items.
pub(super) fn lower_items_condition(args: &mut Args) -> Lowered<Action> {
    let (holder, slots, predicate): (_, _, ItemPredicate) =
        (Holder::lower(args)?, args.take()?, args.take()?);
    Ok(Action::new(move |server, source| {
        if let Holder::Block(coordinates) = &holder {
            let found = server
                .world
                .block_entity(source.dimension, source.block_in_world(server.world, coordinates)?);
            // Packs probe unknown blocks this way, so it is no mistake.
            found
                .filter(|it| it.slot_count() > 0)
                .ok_or(Failure::NoEffect("the block is not a container"))?;
        }
        let registries = server.registries();
        sum(server, source, &holder, &slots, |stack| {
            if !stack.is_empty() && predicate.matches(stack, registries) { stack.count() } else { 0 }
        })
    }))
}

/// `slots`, which counts the slots that exist.
pub(super) fn lower_slots_condition(args: &mut Args) -> Lowered<Action> {
    let (holder, slots) = (Holder::lower(args)?, args.take()?);
    Ok(Action::new(move |server, source| sum(server, source, &holder, &slots, |_| 1)))
}

#[inline]
fn sum(
    server: &mut Server,
    source: &Source,
    holder: &Holder,
    slots: &Slots,
    worth: impl Fn(&ItemStack) -> i32,
) -> Outcome {
    let mut total = 0_i32;
    let mut add = |stack: &ItemStack| total = total.saturating_add(worth(stack));
    for holder in holder.all(server, source)? {
        match slots.named() {
            Ok(named) => holder.for_each_stack(server.world, named, &mut add),
            Err(_) => slots.for_each(server, source, holder, |slot| add(&slot.stack))?,
        }
    }
    Ok(total)
}

/// A block that has slots.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Container {
    pub dimension: dps_world::DimensionId,
    pub pos: BlockPos,
    slot_count: usize,
}

impl Container {
    /// The container at a position, with its loot table unpacked.
    pub(crate) fn at(server: &mut Server, source: &Source, coordinates: &Coordinates) -> Fallible<Self> {
        let (dimension, pos) = (source.dimension, source.block_in_world(server.world, coordinates)?);
        Ok(Self { dimension, pos, slot_count: slots::require_container(server, dimension, pos)? })
    }

    pub(super) fn index(self, slot: Slot) -> Fallible<usize> {
        let index = usize::try_from(slot.number()).ok().filter(|&index| index < self.slot_count);
        index.ok_or_else(|| no_such_slot(self.pos, slot))
    }
}

pub(super) fn no_such_slot(pos: BlockPos, slot: Slot) -> Failure {
    Failure::error(format_args!("the container at {pos} has no slot {}", slot.number()))
}
