//! How the things of a world are put in words.

use dps_game::math::Vec3;
use dps_game::{Id, Profile};
use dps_model::item::ItemStack;
use dps_model::slot::{Slot, SlotRange};
use dps_rules::context::{Source, holder_name};
use dps_world::{EntityId, World};

/// The most bytes of one value that are shown.
const MAX_VALUE: usize = 160;
/// The most members of a list that are.
const MAX_LISTED: usize = 4;

pub(crate) fn shortened(mut text: String, most: usize) -> String {
    if text.len() > most {
        text.truncate(text.floor_char_boundary(most));
        text.push('…');
    }
    text
}

pub(super) fn brief(value: impl ToString) -> String {
    shortened(value.to_string(), MAX_VALUE)
}

/// The first few, and how many others there are.
pub(super) fn listed(members: impl ExactSizeIterator<Item = String>) -> String {
    let others = members.len().saturating_sub(MAX_LISTED);
    let shown = members.take(MAX_LISTED).collect::<Vec<_>>().join(", ");
    if others == 0 { shown } else { format!("{shown} and {others} more") }
}

pub(super) fn times(count: u64) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{count} times"),
    }
}

/// `None` is any time before the test's first line.
pub(super) fn when(tick: Option<u32>) -> String {
    tick.map_or("before the test".to_owned(), |tick| format!("in tick {tick}"))
}

/// An id without `minecraft:`.
pub(super) fn short(id: &Id) -> &str {
    id.vanilla_path().unwrap_or(id.as_str())
}

/// With at most two decimals.
pub(super) fn number(value: f64) -> String {
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}

pub(super) fn point(Vec3 { x, y, z }: Vec3) -> String {
    [x, y, z].map(number).join(" ")
}

/// A player's name, or another entity's type.
pub(super) fn entity(world: &World, id: EntityId) -> String {
    match world.entity(id) {
        Some(entity) if entity.is_player() => holder_name(world, id).to_owned(),
        Some(entity) => format!("the {}", short(entity.type_id())),
        None => "an entity that is gone".to_owned(),
    }
}

pub(super) fn placed_entity(world: &World, id: EntityId) -> String {
    let place = world.entity(id).map(|found| format!(" at {}", point(found.pos)));
    entity(world, id) + &place.unwrap_or_default()
}

pub(super) fn context(world: &World, source: &Source) -> String {
    let executor = source.entity.map_or("the server".to_owned(), |id| entity(world, id));
    format!("as {executor} at {}", point(source.pos))
}

pub(super) fn stack(stack: &ItemStack) -> String {
    let saved = stack.save();
    let data = saved.get("components").or(saved.get("tag")).map(brief);
    format!("{} {}{}", stack.count(), short(stack.id()), data.unwrap_or_default())
}

pub(super) fn slot(profile: &Profile, slot: Slot) -> String {
    let names_it = |name: &String| Slot::parse(name, profile).is_ok_and(|named| named == slot);
    match slot {
        Slot::Container(index) => format!("container.{index}"),
        _ => SlotRange::names(profile).into_iter().find(names_it).unwrap_or_default(),
    }
}

/// `text` with each position near `origin` written from there, as in `~5 ~1 ~-0.5`.
///
/// A test's area is a million blocks out, so three other numbers in a row are hardly taken for such a position.
pub fn relative_to(origin: [i32; 3], text: &str) -> String {
    /// How far to the side of the origin a position may be.
    const REACH: f64 = 4096.0;
    let origin = origin.map(f64::from);
    let mut words: Vec<_> = text.split(' ').map(str::to_owned).collect();
    for first in 0..words.len().saturating_sub(2) {
        let last = words[first + 2].trim_end_matches(|c: char| !c.is_ascii_digit());
        let offset = |word: &str, axis: usize| {
            Some(word.parse::<f64>().ok()? - origin[axis]).filter(|offset| axis == 1 || offset.abs() <= REACH)
        };
        let offsets = [offset(&words[first], 0), offset(&words[first + 1], 1), offset(last, 2)];
        if let [Some(x), Some(y), Some(z)] = offsets {
            let ending = words[first + 2][last.len()..].to_owned();
            let written =
                [x, y, z].map(number).map(|it| if it == "0" { "~".to_owned() } else { format!("~{it}") });
            words[first..first + 3].clone_from_slice(&written);
            words[first + 2] += &ending;
        }
    }
    words.join(" ")
}
