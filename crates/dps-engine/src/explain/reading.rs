//! What the arguments of a condition or a command read.

use dps_game::Id;
use dps_game::math::BlockPos;
use dps_model::EquipmentSlot;
use dps_model::score::Holders;
use dps_model::slot::Slot;
use dps_nbt::{Key, Node};
use dps_rules::context::{Server, Source};
use dps_rules::query::DataPlace;
use dps_rules::slots::SlotHolder;
use dps_syntax::Value;
use dps_world::entity::Player;

use super::fact::{self, Fact, Lead, Sight, Store};
use super::nbt::Nearest;
use super::outline::Part;
use super::{selector, words};

/// How many of the entities that a condition on items selects are looked into.
const MAX_HOLDERS: usize = 3;

/// What some arguments name, or else why they name nothing.
pub(super) type Reading = Result<Sight, Sight>;

/// `HOLDER OBJECTIVE`.
pub(super) fn score(server: &mut Server, source: &Source, part: Part) -> Reading {
    let (Some(Value::Holders(holders)), &[holder, objective, ..]) = (part.value(0), &part.words()[..]) else {
        return Err(Sight::default());
    };
    let fact = match holders {
        Holders::Selector(written) => {
            let id = selector::first(server, source, written)?;
            selector::score_of(server.world, id, objective)
        }
        _ => {
            let is_of_entity = server.world.player_by_name(holder).is_some();
            Fact::Score { holder: holder.to_owned(), objective: objective.to_owned(), is_of_entity }
        }
    };
    Ok(of_fact(server, fact, "is", None))
}

/// `POS`, where `wanted` is the block that is looked for.
pub(super) fn block(server: &Server, source: &Source, part: Part, wanted: Option<&str>) -> Reading {
    Ok(of_fact(server, Fact::Block(source.dimension, position(server, source, part.value(0))?), "is", wanted))
}

/// `storage ID [PATH]`, `entity SELECTOR [PATH]` or `block POS [PATH]`.
pub(super) fn data(server: &mut Server, source: &Source, part: Part) -> Reading {
    let (store, place) = match part.value(1) {
        Some(Value::Id(id)) => {
            (Store::Storage(id.clone()), DataPlace::Storage(server.world.names_mut().intern(id)))
        }
        Some(Value::Selector(written)) => {
            let id = selector::first(server, source, written)?;
            (Store::Entity(id), DataPlace::Entity(id))
        }
        value => {
            let pos = position(server, source, value)?;
            if server.world.block_entity(source.dimension, pos).is_none() {
                return Err(block(server, source, part.after(1), None)?.far());
            }
            (Store::Block(source.dimension, pos), DataPlace::Block(source.dimension, pos))
        }
    };
    let Some(Value::Path(path)) = part.value(2) else { return Ok(Sight::default()) };
    let nearest = Nearest::on_path(&place.read(server.world, None), path);
    Ok(selector::of_data(server.world, store, nearest))
}

/// `block POS SLOTS [ITEM]` or `entity SELECTOR SLOTS [ITEM]`.
pub(super) fn items(server: &mut Server, source: &Source, part: Part) -> Reading {
    let slots = match part.value(2) {
        Some(Value::Slot(slot)) => vec![*slot],
        Some(Value::Slots(range)) => range.slots().to_vec(),
        _ => return Err(Sight::default()),
    };
    let holders: Vec<_> = if let Some(Value::Selector(written)) = part.value(1) {
        selector::first(server, source, written)?;
        selector::select(server, source, written).into_iter().map(SlotHolder::Entity).collect()
    } else {
        let pos = position(server, source, part.value(1))?;
        if server.world.block_entity(source.dimension, pos).is_none_or(|block| block.slot_count() == 0) {
            return Err(block(server, source, part.after(1), None)?.far());
        }
        vec![SlotHolder::Block(source.dimension, pos)]
    };
    let wanted = part.words().get(3).copied();
    let sights = holders.iter().take(MAX_HOLDERS).map(|&holder| {
        of_fact(
            server,
            Fact::Slots(holder, slots.clone()),
            if slots.len() == 1 { "has" } else { "have" },
            wanted,
        )
    });
    let mut all = together(sights);
    if holders.len() > MAX_HOLDERS {
        all.text += &format!("; and {} more entities", holders.len() - MAX_HOLDERS);
    }
    Ok(all)
}

/// What a command takes its result or its new value from.
pub(super) fn inputs(server: &mut Server, source: &Source, part: Part) -> Reading {
    let entity = |server: &mut Server| match part.values().find_map(as_selector) {
        Some(written) => selector::first(server, source, written),
        None => source.entity.ok_or_else(Sight::default),
    };
    match part.words()[..] {
        ["scoreboard", "players", "get", ..] => score(server, source, part.after(3)),
        ["scoreboard", "players", "operation", ..] => score(server, source, part.after(6)),
        ["data", "get", ..] => data(server, source, part.after(2)),
        ["data", "modify", ref rest @ ..]
            if let Some(at) = rest.iter().rposition(|&it| it == "from" || it == "string") =>
        {
            data(server, source, part.after(at + 3))
        }
        ["function", _, "with", ..] => data(server, source, part.after(3)),
        ["item", "replace", _, _, _, "from", ..] => items(server, source, part.after(6)),
        ["clear", ref rest @ ..] => {
            let slots = (0..Player::INVENTORY_SLOTS).map(Slot::Container).collect();
            let holder = SlotHolder::Entity(entity(server)?);
            Ok(of_fact(server, Fact::Slots(holder, slots), "have", rest.get(1).copied()))
        }
        ["assert" | "await", "run", "dummy", ..] => inputs(server, source, part.after(2)),
        ["dummy", _, "use" | "attack" | "mine" | "drop" | "release", ..] => {
            let hand = Fact::Slots(
                SlotHolder::Entity(entity(server)?),
                vec![Slot::Equipment(EquipmentSlot::MainHand)],
            );
            Ok(of_fact(server, hand, "has", None))
        }
        ["attribute", _, name, ..] => {
            let fact = Fact::Data(Store::Entity(entity(server)?), vec![Node::Key(Key::new("attributes"))]);
            Ok(Sight::new("", [fact.lead(server.world, [name_in(name)])]))
        }
        _ => Ok(Sight::default()),
    }
}

/// Why one of a command's selectors finds nothing, if one does not.
pub(super) fn absent_target(server: &mut Server, source: &Source, part: Part) -> Option<Sight> {
    part.values().filter_map(as_selector).find_map(|written| selector::first(server, source, written).err())
}

pub(super) fn answer(name: &str) -> Option<Lead> {
    Id::parse(name).ok().map(Lead::Answer)
}

pub(super) fn as_selector(value: &Value) -> Option<&dps_model::selector::Selector> {
    match value {
        Value::Selector(written) | Value::Holders(Holders::Selector(written)) => Some(written),
        _ => None,
    }
}

pub(super) fn together(sights: impl IntoIterator<Item = Sight>) -> Sight {
    let (texts, leads): (Vec<_>, Vec<_>) = sights.into_iter().map(|sight| (sight.text, sight.leads)).unzip();
    Sight::new(texts.join("; "), leads.into_iter().flatten())
}

fn position(server: &Server, source: &Source, value: Option<&Value>) -> Result<BlockPos, Sight> {
    let Some(Value::Position(coordinates)) = value else { return Err(Sight::default()) };
    source.block_in_world(server.world, coordinates).map_err(|failure| Sight::new(failure.reason(), []))
}

/// The id at the start of a block, an item or a test of one. A test of any item goes by the last string in it.
fn name_in(argument: &str) -> String {
    let argument =
        argument.strip_prefix('*').and_then(|tests| tests.rsplit(['"', '\'']).nth(1)).unwrap_or(argument);
    argument.split(['[', '{']).next().unwrap_or_default().trim_start_matches("minecraft:").to_owned()
}

fn of_fact(server: &Server, fact: Fact, verb: &str, wanted: Option<&str>) -> Sight {
    let (world, value) = (&*server.world, fact.read(server.world));
    let text = format!("{} {verb} {}", fact.label(world), fact.value_text(world.profile(), &value));
    let found = match &value {
        fact::Value::Block(_) => vec![name_in(&fact.value_text(world.profile(), &value))],
        fact::Value::Stacks(stacks) => {
            stacks.iter().map(|(_, it)| words::short(it.id()).to_owned()).collect()
        }
        _ => Vec::new(),
    };
    let slot = match &fact {
        Fact::Slots(_, slots) if slots.len() == 1 => Some(words::slot(world.profile(), slots[0])),
        _ => None,
    };
    let names = wanted.map(name_in).into_iter().chain(found).chain(slot).filter(|name| name != "*");
    Sight::new(text, [fact.lead(world, names)])
}
