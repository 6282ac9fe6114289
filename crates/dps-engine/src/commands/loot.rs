//! `loot`.

use dps_model::EquipmentSlot;
use dps_model::coordinates::Coordinates;
use dps_model::item::ItemStack;
use dps_model::loot::{LootTable, Resource};
use dps_model::slot::Slot;
use dps_rules::blocks::insert_loot;
use dps_rules::context::payload::StackCount;
use dps_rules::context::{DamageSource, Detail, Failure, Fallible, Output, Server, Source, count};
use dps_rules::loot;
use dps_rules::progress::give;
use dps_rules::query::predicate::Context;
use dps_rules::query::select::Selector;
use dps_rules::slots::{self, SlotHolder};
use dps_world::Site;

use super::lower::{Args, Lowered, Unmodelled, action};
use super::slots::{Container, Holder};

/// More consecutive slots than any container or entity has numbers for.
const MAX_SLOTS: usize = 1024;

/// Where the loot comes from.
#[derive(Debug)]
enum Origin {
    Table(Resource<LootTable>),
    Fish(Resource<LootTable>, Coordinates, Tool),
    Kill(Selector),
    Mine(Coordinates, Tool),
}

#[derive(Debug)]
enum Tool {
    Given(ItemStack),
    Held(EquipmentSlot),
}

/// Where it goes.
#[derive(Debug)]
enum Target {
    Give(Selector),
    Insert(Coordinates),
    Spawn(Coordinates),
    /// From a slot on, as many slots as given or else as there are stacks.
    Replace(Holder, Slot, Option<i32>),
}

pub(super) fn lower(args: &mut Args) -> Lowered {
    let (name, target) = match args.word()? {
        "give" => ("loot give", Target::Give(args.take()?)),
        "insert" => ("loot insert", Target::Insert(args.take()?)),
        "spawn" => ("loot spawn", Target::Spawn(args.take()?)),
        "replace" => ("loot replace", Target::Replace(Holder::lower(args)?, args.take()?, args.optional()?)),
        _ => return Err(Unmodelled::FORM),
    };
    let origin = match args.word()? {
        "loot" => Origin::Table(args.take()?),
        "fish" => Origin::Fish(args.take()?, args.take()?, Tool::lower(args)?),
        "kill" => Origin::Kill(args.take()?),
        "mine" => Origin::Mine(args.take()?, Tool::lower(args)?),
        _ => return Err(Unmodelled::FORM),
    };
    action(move |server, source| {
        let stacks = origin.roll(server, source)?;
        let placed = count(target.deliver(server, source, &stacks)?);
        server.feedback(|_| {
            let items = stacks
                .iter()
                .map(|stack| StackCount { id: stack.id().clone(), count: stack.count() })
                .collect();
            Output::data(name, placed).with_payload(Detail::Loot { count: placed, items })
        });
        Ok(placed)
    })
}

impl Tool {
    fn lower(args: &mut Args) -> Lowered<Self> {
        Ok(match args.optional_word() {
            Some("mainhand") => Self::Held(EquipmentSlot::MainHand),
            Some(_) => Self::Held(EquipmentSlot::OffHand),
            None => Self::Given(args.optional()?.unwrap_or_default()),
        })
    }

    fn stack(&self, server: &Server, source: &Source) -> Fallible<ItemStack> {
        match self {
            Self::Given(stack) => Ok(stack.clone()),
            Self::Held(hand) => match server.world.entity(source.require_entity()?) {
                Some(entity) if entity.living().is_some() => Ok(entity.equipment(*hand).clone()),
                _ => Err(Failure::error("the executor cannot hold items")),
            },
        }
    }
}

impl Origin {
    fn roll(&self, server: &mut Server, source: &Source) -> Fallible<Vec<ItemStack>> {
        match self {
            Self::Table(table) => {
                loot::roll(server, &Context::of_command(source), server.resources.resolve(table)?)
            }
            Self::Fish(table, coordinates, tool) => {
                let origin = Some(source.block_in_world(server.world, coordinates)?.center());
                let tool = tool.stack(server, source)?;
                let context = Context { origin, tool: Some(&tool), ..Context::of_command(source) };
                loot::roll(server, &context, server.resources.resolve(table)?)
            }
            Self::Kill(victim) => {
                let victim = victim.entity(server, source)?;
                let damage = DamageSource::vanilla("magic");
                loot::entity_drops(server, victim, &damage, source)
            }
            Self::Mine(coordinates, tool) => {
                let (pos, tool) =
                    (source.block_in_world(server.world, coordinates)?, tool.stack(server, source)?);
                match loot::block_drops(server, source.dimension, pos, &tool, source.entity)? {
                    Some(stacks) => Ok(stacks),
                    None if server.profile().has_empty_loot_table() => Ok(Vec::new()),
                    None => Err(Failure::NoEffect("the block has no loot table")),
                }
            }
        }
    }
}

impl Target {
    /// Gives the number of stacks placed, counted once for each recipient.
    fn deliver(&self, server: &mut Server, source: &Source, stacks: &[ItemStack]) -> Fallible<usize> {
        let mut placed = 0;
        match self {
            Self::Give(players) => {
                let players = players.players(server, source)?;
                for stack in stacks {
                    for &player in &players {
                        placed += usize::from(give(server, player, stack.clone())?.count() < stack.count());
                    }
                }
            }
            Self::Insert(coordinates) => {
                let Container { dimension, pos, .. } = Container::at(server, source, coordinates)?;
                for stack in stacks {
                    let rest = insert_loot(server, Site { dimension, pos }, stack.clone());
                    placed += usize::from(rest.count() < stack.count());
                }
            }
            Self::Spawn(coordinates) => {
                let pos = source.resolve(server.world, coordinates);
                stacks
                    .iter()
                    .for_each(|stack| loot::drop_stack(server, source.dimension, pos, stack.clone()));
                placed = stacks.len();
            }
            Self::Replace(Holder::Block(coordinates), first, slots) => {
                let container = Container::at(server, source, coordinates)?;
                container.index(*first)?;
                let holder = SlotHolder::Block(container.dimension, container.pos);
                placed = replace(server, holder, *first, padded(stacks, *slots))?;
            }
            Self::Replace(Holder::Entities(selector), first, slots) => {
                for id in selector.entities(server, source)? {
                    placed += replace(server, SlotHolder::Entity(id), *first, padded(stacks, *slots))?;
                }
            }
        }
        Ok(placed)
    }
}

/// Fills the slots from `first` on, and counts those that exist and take their stack.
fn replace(
    server: &mut Server,
    holder: SlotHolder,
    first: Slot,
    stacks: impl Iterator<Item = ItemStack>,
) -> Fallible<usize> {
    let mut placed = 0;
    for (number, stack) in (first.number()..).zip(stacks) {
        if let Some(slot) = Slot::from_number(number) {
            placed += usize::from(slots::set(server, holder, slot, stack)?);
        }
    }
    Ok(placed)
}

/// One stack for each slot to replace: the loot, then nothing.
fn padded(stacks: &[ItemStack], slots: Option<i32>) -> impl Iterator<Item = ItemStack> {
    let slots = slots.map_or(stacks.len(), |slots| slots as usize).min(MAX_SLOTS);
    (0..slots).map(|index| stacks.get(index).cloned().unwrap_or_default())
}
