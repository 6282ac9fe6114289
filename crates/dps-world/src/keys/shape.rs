//! How the value of a stored key is normalised when it is loaded.

use dps_game::math::{BlockPos, Vec3};
use dps_game::{Id, Profile};
use dps_model::block::{state_from_nbt, state_to_nbt};
use dps_model::decode::{Decode, Node};
use dps_model::item::{ComponentPatch, normalize_component};
use dps_model::text::Text;
use dps_model::{DyeColor, Registries};
use dps_nbt::{Compound, List, Tag, TagType, compound};

use super::Transformation;
use crate::container::{Container, item_tag, read_item};

const DEFAULT_DROP_CHANCE: f32 = 0.085;

const DEFAULT_POSE: [(&str, [f32; 3]); 6] = [
    ("Head", [0.0, 0.0, 0.0]),
    ("Body", [0.0, 0.0, 0.0]),
    ("LeftArm", [-10.0, 0.0, -10.0]),
    ("RightArm", [-15.0, 0.0, 10.0]),
    ("LeftLeg", [-1.0, 0.0, -1.0]),
    ("RightLeg", [1.0, 0.0, 1.0]),
];

#[derive(Clone, Copy, Debug)]
pub(super) enum Shape {
    Any,
    Bool,
    Plain(TagType),
    Clamped(TagType, f64, f64),
    /// The allowed strings, separated by `|`.
    OneOf(&'static str),
    Id,
    Uuid,
    BlockPos,
    Vector,
    Item,
    SlottedItems,
    Text,
    BlockState,
    Transformation,
    Brightness,
    Pose,
    DropChances,
    VillagerData,
    SignText,
    PotDecorations,
    Components,
    Profile,
}

impl Shape {
    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "any" => Self::Any,
            "byte" => Self::Plain(TagType::Byte),
            "int" => Self::Plain(TagType::Int),
            "long" => Self::Plain(TagType::Long),
            "float" => Self::Plain(TagType::Float),
            "string" => Self::Plain(TagType::String),
            "list" => Self::Plain(TagType::List),
            "compound" => Self::Plain(TagType::Compound),
            "id" => Self::Id,
            "uuid" => Self::Uuid,
            "block_pos" => Self::BlockPos,
            "vector" => Self::Vector,
            "item" => Self::Item,
            "slotted_items" => Self::SlottedItems,
            "text" => Self::Text,
            "block_state" => Self::BlockState,
            "transformation" => Self::Transformation,
            "brightness" => Self::Brightness,
            "pose" => Self::Pose,
            "drop_chances" => Self::DropChances,
            "villager_data" => Self::VillagerData,
            "sign_text" => Self::SignText,
            "pot_decorations" => Self::PotDecorations,
            "components" => Self::Components,
            "profile" => Self::Profile,
            _ => return None,
        })
    }

    /// The value as it would be saved again, or `None` if it amounts to nothing.
    pub(super) fn read(
        self,
        tag: &Tag,
        default: Option<&Tag>,
        registries: &Registries,
    ) -> Result<Option<Tag>, String> {
        let profile = registries.profile();
        let read = match self {
            Self::Item => return Ok(item_tag(&read_item(tag, registries)?)),
            Self::Text => return Ok(Some(read_text(tag, registries)?.to_stored(profile))),
            Self::DropChances => return Ok(tag.as_compound().and_then(drop_chances)),
            Self::SignText => return sign_text(tag, registries).map(Some),
            Self::PotDecorations => {
                let sides =
                    normalize_component(&Id::minecraft("pot_decorations"), Node::new(tag, registries));
                return sides.map(Some).map_err(|error| error.to_string());
            }
            Self::SlottedItems => {
                let mut items = Container::default();
                items.load_slotted(Some(tag), 0..4, registries)?;
                Some(items.save_slotted(0).into())
            }
            Self::Any => Some(tag.clone()),
            Self::Bool => tag.as_bool().map(Tag::from),
            Self::Plain(tag_type) => convert(tag, tag_type),
            Self::Clamped(tag_type, min, max) => {
                tag.as_f64().and_then(|number| convert(&number.clamp(min, max).into(), tag_type))
            }
            Self::OneOf(words) => {
                tag.as_str().filter(|word| words.split('|').any(|known| known == *word)).map(Tag::from)
            }
            Self::Id => id(tag).as_ref().map(Tag::from),
            Self::Uuid => tag.as_uuid().map(Tag::from),
            Self::BlockPos => block_pos(tag).map(block_pos_tag),
            Self::Vector => vector(tag).map(vector_tag),
            Self::BlockState => state_from_nbt(profile, tag).map(|state| state_to_nbt(profile, state)),
            Self::Transformation if Transformation::is_saved_form(tag) => Some(tag.clone()),
            Self::Transformation => Transformation::from_nbt(tag).map(|parts| parts.to_nbt()),
            Self::Brightness => tag.as_compound().and_then(brightness),
            Self::Pose => tag.as_compound().map(pose),
            Self::VillagerData => {
                tag.as_compound().zip(default.and_then(Tag::as_compound)).map(villager_data)
            }
            Self::Components => {
                let components =
                    ComponentPatch::from_tag(tag, registries).map_err(|error| error.to_string())?;
                Some(components.values().clone().into())
            }
            Self::Profile => {
                Some(tag.as_str().map_or_else(|| tag.clone(), |name| compound! {"name" => name}.into()))
            }
        };
        read.map(Some).ok_or_else(|| format!("expected {}", self.expectation(profile)))
    }

    fn expectation(self, profile: &Profile) -> String {
        let words = match self {
            Self::Plain(tag_type) | Self::Clamped(tag_type, ..) => {
                return format!("a value of type {tag_type}");
            }
            Self::OneOf(words) => return format!("one of {}", words.replace('|', ", ")),
            Self::Bool => "true or false",
            Self::Id => "an id",
            Self::Uuid => "an array of four ints",
            Self::BlockPos | Self::Vector => "three numbers",
            Self::BlockState if profile.has_block_state_ids() => {
                "a block's id, or a compound whose `id` is one"
            }
            Self::BlockState => "a compound whose `Name` is a block",
            Self::Transformation => {
                "16 numbers, or all of translation, left_rotation, scale and right_rotation"
            }
            Self::Brightness => "both `sky` and `block`, from 0 to 15",
            _ => "a compound",
        };
        words.to_owned()
    }
}

fn convert(tag: &Tag, tag_type: TagType) -> Option<Tag> {
    match tag_type {
        TagType::Byte => tag.as_i8().map(Tag::Byte),
        TagType::Short => tag.as_i16().map(Tag::Short),
        TagType::Int => tag.as_i32().map(Tag::Int),
        TagType::Long => tag.as_i64().map(Tag::Long),
        TagType::Float => tag.as_f32().map(Tag::Float),
        TagType::Double => tag.as_f64().map(Tag::Double),
        _ => (tag.tag_type() == tag_type).then(|| tag.clone()),
    }
}

/// A list or array of exactly `N` numbers.
pub(crate) fn numbers<T: Copy + Default, const N: usize>(
    tag: &Tag,
    read: impl Fn(&Tag) -> Option<T>,
) -> Option<[T; N]> {
    let mut numbers = [T::default(); N];
    tag.element_count().filter(|&count| count == N)?;
    for (index, number) in numbers.iter_mut().enumerate() {
        *number = match tag {
            Tag::List(list) => read(list.get(index)?)?,
            array => read(&array.element(index)?)?,
        };
    }
    Some(numbers)
}

/// A list of three numbers, such as `Pos`.
pub fn vector(tag: &Tag) -> Option<Vec3> {
    numbers::<f64, 3>(tag, Tag::as_f64).map(Vec3::from)
}

pub(crate) fn vector_tag(vector: Vec3) -> Tag {
    Vec::from(vector.to_array().map(Tag::from)).into()
}

pub(crate) fn block_pos(tag: &Tag) -> Option<BlockPos> {
    numbers::<i32, 3>(tag, Tag::as_i32).map(BlockPos::from)
}

pub(crate) fn block_pos_tag(pos: BlockPos) -> Tag {
    pos.to_array().to_vec().into()
}

/// Text as NBT holds it: a JSON string in old versions, SNBT in new ones.
pub(crate) fn read_text(tag: &Tag, registries: &Registries) -> Result<Text, String> {
    Text::from_stored(tag, registries).map_err(|error| error.to_string())
}

fn id(tag: &Tag) -> Option<Id> {
    Id::parse(tag.as_str()?).ok()
}

fn brightness(nbt: &Compound) -> Option<Tag> {
    let level = |key| nbt.get(key)?.as_i32().filter(|level| (0..=15).contains(level));
    Some(compound! {"sky" => level("sky")?, "block" => level("block")?}.into())
}

/// Keeps the limbs that are not at rest.
fn pose(nbt: &Compound) -> Tag {
    let limbs = DEFAULT_POSE.into_iter().filter_map(|(limb, rest)| {
        let angles = numbers::<f32, 3>(nbt.get(limb)?, Tag::as_f32)?.map(|angle| angle % 360.0);
        (angles != rest).then(|| (limb, List::from_iter(angles)))
    });
    limbs.collect::<Compound>().into()
}

fn drop_chances(nbt: &Compound) -> Option<Tag> {
    let chances = dps_model::EquipmentSlot::ALL.iter().filter_map(|slot| {
        let chance = nbt.get(slot.name())?.as_f32()?;
        (chance >= 0.0 && chance != DEFAULT_DROP_CHANCE).then_some((slot.name(), chance))
    });
    Some(chances.collect::<Compound>()).filter(|chances| !chances.is_empty()).map(Tag::from)
}

fn villager_data((nbt, default): (&Compound, &Compound)) -> Tag {
    let mut data = default.clone();
    data.extend(
        ["type", "profession"].into_iter().filter_map(|key| Some((key, Tag::from(&id(nbt.get(key)?)?)))),
    );
    data.extend(nbt.get("level").and_then(Tag::as_i32).map(|level| ("level", level.max(1))));
    data.into()
}

fn sign_text(tag: &Tag, registries: &Registries) -> Result<Tag, String> {
    let side = tag.as_compound().ok_or("expected a compound")?;
    let lines = side.get("messages").and_then(Tag::as_list).filter(|lines| lines.len() == 4);
    let lines = lines.ok_or("expected four `messages`")?.iter();
    let messages = lines.map(|line| Ok(read_text(line, registries)?.to_stored(registries.profile())));
    let color =
        side.get("color").and_then(Tag::as_str).and_then(DyeColor::from_name).unwrap_or(DyeColor::Black);
    Ok(Tag::Compound(compound! {
        "messages" => messages.collect::<Result<List, String>>()?,
        "color" => color.name(),
        "has_glowing_text" => side.get("has_glowing_text").and_then(Tag::as_bool).unwrap_or(false),
    }))
}
