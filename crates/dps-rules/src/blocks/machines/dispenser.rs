//! Droppers and dispensers.

use dps_game::math::{Aabb, Axis, Direction, Vec3};
use dps_game::random::Random;
use dps_model::EquipmentSlot;
use dps_model::item::ItemStack;
use dps_nbt::{List, Tag, compound};
use dps_world::entity::{Entity, Family};
use dps_world::{DimensionId, Site, World};

use super::inventory::{Inventory, Place, data_at, take_from};
use crate::blocks::crafting::one_of;
use crate::blocks::updates::{note_asked, prime_fully};
use crate::blocks::{destroy, edit_container, load_data, set, unpack_container};
use crate::context::{Fallible, Server, count};
use crate::progress::advancement::watching;
use crate::query::{Block, entities_touching, is_among};
use crate::{launch, loot};

/// How far from the block's centre an item appears, and how far each part of its motion may stray.
const MUZZLE: f64 = 0.7;
const SPREAD: f64 = 6.0 * 0.017_227_5;

/// Items that a dispenser uses in ways that are not modelled.
const UNMODELLED: &str = "bone_meal shears brush glass_bottle honeycomb minecart _minecart _boat _raft saddle _horse_armor \
    wolf_armor _nautilus_armor _harness wither_skeleton_skull carved_pumpkin _bucket";

/// More of them, each with the blocks in front of which it is more than dropped.
const UNMODELLED_BEFORE: [(&str, &str); 2] =
    [("glowstone", "respawn_anchor"), ("potion", "dirt coarse_dirt rooted_dirt")];

/// Where items are worn in the versions that have no `equippable`.
const ARMOUR: [(EquipmentSlot, &str); 5] = [
    (EquipmentSlot::Head, "_helmet _head _skull"),
    (EquipmentSlot::Chest, "_chestplate elytra"),
    (EquipmentSlot::Legs, "_leggings"),
    (EquipmentSlot::Feet, "_boots"),
    (EquipmentSlot::OffHand, "shield"),
];

/// What becomes of one item.
enum Use {
    /// It stays where it is.
    Failed,
    Spent,
    /// This takes its place.
    Exchanged(ItemStack),
    /// It has no use, so it is dropped.
    None,
}

/// A dropper's scheduled tick.
pub(in crate::blocks) fn drop(server: &mut Server, site: Site, block: Block) -> Fallible<()> {
    let (Some((place, stack)), facing) = (choose(server, site)?, block.facing()) else { return Ok(()) };
    match Inventory::open(server, site.neighbour(facing), facing.opposite())? {
        Some(target) if target.room_for(server, &stack).is_none() => {}
        Some(target) => {
            let item = take_from(server, place);
            target.insert(server, item, None);
        }
        None => {
            let item = take_from(server, place);
            eject(server.world, site, facing, item);
        }
    }
    Ok(())
}

/// A dispenser's scheduled tick.
pub(in crate::blocks) fn dispense(server: &mut Server, site: Site, block: Block) -> Fallible<()> {
    let (Some((place @ (_, slot), stack)), facing) = (choose(server, site)?, block.facing()) else {
        return Ok(());
    };
    let is_last = stack.count() == 1;
    let left = match use_item(server, site, facing, &stack.with_count(1))? {
        Use::Failed => ItemStack::EMPTY,
        Use::None => take_from(server, place),
        Use::Spent => take_from(server, place).with_count(0),
        Use::Exchanged(new) => {
            take_from(server, place);
            let put_back = edit_container(server, site.dimension, site.pos, |data| {
                if is_last && data.set_slot(slot, new.clone()) { ItemStack::EMPTY } else { data.insert(new) }
            });
            put_back.unwrap_or_default()
        }
    };
    eject(server.world, site, facing, left);
    Ok(())
}

/// One of the filled slots, at random.
fn choose(server: &mut Server, site: Site) -> Fallible<Option<(Place, ItemStack)>> {
    unpack_container(server, site.dimension, site.pos)?;
    let Some(items) =
        data_at(server.world, site).map(|data| data.items().clone()).filter(|it| !it.is_empty())
    else {
        return Ok(None);
    };
    let index = server.world.random().next_int_below(count(items.iter().count()));
    Ok(items.iter().nth(index as usize).map(|(slot, stack)| ((site, slot), stack.clone())))
}

/// Throws a stack out of the front of a block, unless it is empty.
pub(super) fn eject(world: &mut World, site: Site, facing: Direction, stack: ItemStack) {
    let ahead = facing.step().corner();
    let drop = if facing.axis() == Axis::Y { 0.125 } else { 0.156_25 };
    let pos = site.pos.center() + ahead * MUZZLE - Vec3::new(0.0, drop, 0.0);
    let Some(kind) = world.profile().entity_types().get("item").filter(|_| !stack.is_empty()) else { return };
    let random = world.random();
    let speed = random.next_double() * 0.1 + 0.2;
    let motion =
        List::from_iter([ahead.x * speed, 0.2, ahead.z * speed].map(|mode| random.triangle(mode, SPREAD)));
    // As with any other drop, nothing appears past the limit on entities.
    _ = world.summon(
        kind,
        site.dimension,
        pos,
        Some(&compound! {"Item" => stack.save(), "Motion" => motion}),
    );
}

fn use_item(server: &mut Server, site: Site, facing: Direction, item: &ItemStack) -> Fallible<Use> {
    let front = site.neighbour(facing);
    let (name, target) = (item.id().path(), Block::at(server.world, front));
    let spent_if = |is_done: bool| if is_done { Use::Spent } else { Use::Failed };
    Ok(match name {
        "tnt" => spent_if(prime_fully(server, front)),
        "water_bucket" | "lava_bucket" | "powder_snow_bucket" => {
            pour(server, front, target, name.trim_end_matches("_bucket"))?
        }
        "bucket" => scoop(server, front, target)?,
        "flint_and_steel" => ignite(server, front, target, item)?,
        "milk_bucket" | "trident" | "ender_pearl" => Use::None,
        _ if name == "armor_stand" || name.ends_with("_spawn_egg") => {
            spent_if(spawn(server, front, facing, item))
        }
        _ if name.ends_with("shulker_box") => spent_if(place_box(server, front, facing, item)?),
        _ if launch::is_projectile(item) => {
            spent_if(launch::from_dispenser(server.world, site.dimension, site.pos, facing, item).is_some())
        }
        _ if equip(server, front, item)? => Use::Spent,
        _ if is_among(name, UNMODELLED)
            || UNMODELLED_BEFORE.iter().any(|&(it, blocks)| it == name && target.is_among(blocks)) =>
        {
            note_asked(server, site, "what a dispenser does with this item");
            Use::Failed
        }
        _ if is_among(name, "_head _skull") => Use::Failed,
        _ => Use::None,
    })
}

fn pour(server: &mut Server, front: Site, target: Block, contents: &str) -> Fallible<Use> {
    let is_water = contents == "water";
    let holds_it =
        is_water && target.value("waterlogged").is_some() && target.value("type") != Some("double");
    let gives_way = if contents == "powder_snow" { target.is_air() } else { !target.is_solid(server.world) };
    if !holds_it && !gives_way {
        return Ok(Use::None);
    }
    // Water boils away in the Nether.
    if !is_water || front.dimension != DimensionId::NETHER {
        if !holds_it && !target.holds_fluid() {
            destroy(server, front.dimension, front.pos)?;
        }
        let poured = if holds_it {
            target.with_flag("waterlogged", true)
        } else {
            Block::named(server.world, contents)
        };
        set(server, front.dimension, front.pos, poured.state)?;
    }
    Ok(Use::Exchanged(one_of(server.profile(), "bucket")))
}

fn scoop(server: &mut Server, front: Site, target: Block) -> Fallible<Use> {
    let (contents, left) = match target.name() {
        _ if target.is("waterlogged") => ("water", target.with_flag("waterlogged", false)),
        name @ ("water" | "lava" | "powder_snow") if target.number("level").unwrap_or(0) == 0 => {
            (name, Block::named(server.world, "air"))
        }
        _ => return Ok(Use::None),
    };
    set(server, front.dimension, front.pos, left.state)?;
    Ok(Use::Exchanged(one_of(server.profile(), &format!("{contents}_bucket"))))
}

fn ignite(server: &mut Server, front: Site, target: Block, tool: &ItemStack) -> Fallible<Use> {
    let below = Block::at(server.world, front.neighbour(Direction::Down));
    let lit = if target.is_air() && below.is_sturdy(Direction::Up) {
        Block::named(
            server.world,
            if below.is_in(server.world, "#soul_fire_base_blocks") { "soul_fire" } else { "fire" },
        )
    } else if target.is_in(server.world, "#campfires #candles #candle_cakes")
        && !target.is("lit")
        && !target.holds_water()
    {
        target.with_flag("lit", true)
    } else if target.name() == "tnt" && prime_fully(server, front) {
        Block::named(server.world, "air")
    } else {
        return Ok(Use::Failed);
    };
    set(server, front.dimension, front.pos, lit.state)?;
    let mut worn = tool.clone();
    if tool.is_damageable() {
        worn.set_damage(tool.damage() + 1);
    }
    Ok(if worn.is_damageable() && worn.damage() >= worn.max_damage() {
        Use::Spent
    } else {
        Use::Exchanged(worn)
    })
}

fn spawn(server: &mut Server, front: Site, facing: Direction, item: &ItemStack) -> bool {
    let mut data = launch::named_entity_data(item, server.registries());
    if !data.contains_key("Rotation") {
        data.insert("Rotation", List::from_iter([super::yaw_of(facing), 0.0]));
    }
    let types = server.profile().entity_types();
    let kind =
        data.get("id").and_then(Tag::as_str).unwrap_or(item.id().path().trim_end_matches("_spawn_egg"));
    let kind = types.get(kind).filter(|&kind| types[kind].is_summonable);
    let summoned = kind.and_then(|kind| {
        server.world.summon(kind, front.dimension, front.pos.bottom_center(), Some(&data)).ok()
    });
    summoned.map(|summoned| server.warn_of_dropped(summoned.dropped)).is_some()
}

fn place_box(server: &mut Server, front: Site, facing: Direction, item: &ItemStack) -> Fallible<bool> {
    if !Block::at(server.world, front).is_in(server.world, "#replaceable") {
        return Ok(false);
    }
    let opening = if Block::at(server.world, front.neighbour(Direction::Down)).is_air() {
        facing
    } else {
        Direction::Up
    };
    let block = Block::named(server.world, item.id().path()).with("facing", opening.name());
    let registries = server.registries();
    let is_placed = set(server, front.dimension, front.pos, block.state)?;
    load_data(server, front.dimension, front.pos, |data| {
        data.merge(&loot::block_entity_data(item, data.clone(), registries), registries)
    });
    Ok(is_placed)
}

/// Dresses the oldest entity in front that can wear the item and has its slot free.
fn equip(server: &mut Server, front: Site, item: &ItemStack) -> Fallible<bool> {
    let field = |name| item.component("minecraft:equippable")?.as_compound()?.get(name);
    let found = ARMOUR.into_iter().find(|(slot, names)| match server.profile().has_consumable_component() {
        true => {
            field("slot").and_then(Tag::as_str) == Some(slot.name())
                && field("dispensable").and_then(Tag::as_bool) != Some(false)
        }
        false => is_among(item.id().path(), names),
    });
    let Some((slot, _)) = found else { return Ok(false) };
    let can_wear = |entity: &Entity| {
        let is_willing =
            entity.is_player() || entity.family() == Family::ArmorStand || entity.flag("CanPickUpLoot");
        is_willing && entity.is_alive() && entity.equipment(slot).is_empty()
    };
    let wearers = entities_touching(server.world, front.dimension, Aabb::of_block(front.pos), can_wear);
    let Some(&wearer) = wearers.first() else { return Ok(false) };
    watching(server, wearer, |server| {
        server.world.edit_entity(wearer, |entity| entity.equip(slot, item.clone())) == Some(true)
    })
}
