//! Component sub-predicates: the partial tests written `component~{…}` or under `predicates`.
//!
//! Each is decoded into a small [`Pattern`] over the component's saved form.

use dps_game::{Id, Registry, UPGRADE_HINT};
use dps_nbt::Tag;

use super::accessors::enchantment_levels;
use super::potion::potion_effects;
use super::{ItemPredicate, ItemStack};
use crate::components::shape::{EQUIPMENT_GROUP, FIREWORK_SHAPE, STRING, Shape};
use crate::decode::{Decode, Node, Result};
use crate::fields::key_in;
use crate::range::{DoubleRange, IntRange};
use crate::{AttributeOperation, IdSet, Registries};

/// A test on a value in its saved form.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Pattern {
    All(Vec<Pattern>),
    /// Tests a field, or `default` where the field is not saved.
    Field {
        name: &'static str,
        default: Option<Tag>,
        pattern: Box<Pattern>,
    },
    Equals(Tag),
    Int(IntRange),
    Double(DoubleRange),
    Member(IdSet),
    Item(Box<ItemPredicate>),
    Enchantment(EnchantmentTest),
    /// Tests the list of a potion's effects: those of its kind, then the custom ones.
    PotionEffects(Box<Pattern>),
    /// How many elements of a list match a pattern.
    Count(Box<Pattern>, IntRange),
}

impl Pattern {
    /// The pattern that every value matches.
    pub(super) const ANY: Self = Self::All(Vec::new());

    pub(super) fn matches(&self, value: &Tag, registries: &Registries) -> bool {
        match self {
            Self::All(patterns) => patterns.iter().all(|pattern| pattern.matches(value, registries)),
            Self::Field { name, default, pattern } => {
                let field = value.as_compound().and_then(|fields| fields.get(name)).or(default.as_ref());
                field.is_some_and(|field| pattern.matches(field, registries))
            }
            Self::Equals(expected) => value == expected,
            Self::Int(range) => match *value {
                Tag::Byte(unsigned) => range.contains(unsigned.cast_unsigned().into()),
                _ => value.as_i32().is_some_and(|number| range.contains(number)),
            },
            Self::Double(range) => value.as_f64().is_some_and(|number| range.contains(number)),
            Self::Member(set) => {
                value.as_str().and_then(|id| Id::parse(id).ok()).is_some_and(|id| set.contains(&id))
            }
            Self::Item(predicate) => value
                .as_compound()
                .is_some_and(|saved| predicate.matches(&ItemStack::load(saved, registries), registries)),
            Self::Enchantment(test) => test.matches(&enchantment_levels(value)),
            Self::PotionEffects(pattern) => pattern.matches(&potion_effects(value), registries),
            Self::Count(pattern, range) => {
                let matching =
                    value.as_list().into_iter().flatten().filter(|each| pattern.matches(each, registries));
                range.contains(i32::try_from(matching.count()).unwrap_or(i32::MAX))
            }
        }
    }

    fn at(self, name: &'static str) -> Self {
        Self::Field { name, default: None, pattern: Box::new(self) }
    }

    fn at_or(self, name: &'static str, default: impl Into<Tag>) -> Self {
        Self::Field { name, default: Some(default.into()), pattern: Box::new(self) }
    }

    fn in_list(self, name: &'static str) -> Self {
        self.at_or(name, Tag::List(dps_nbt::List::new()))
    }

    /// Tests the field `name` in the versions that wrap the component in a record.
    fn unwrapping(self, name: &'static str, node: Node<'_>) -> Self {
        if node.profile().has_tooltip_display() { self } else { self.at(name) }
    }

    fn all<const N: usize>(patterns: [Option<Self>; N]) -> Self {
        Self::All(patterns.into_iter().flatten().collect())
    }

    /// Decodes the sub-predicate named `path`, if it is one that tests a single component.
    pub(super) fn decode_named(path: &str, node: Node<'_>) -> Option<Result<Self>> {
        Some(match path {
            "enchantments" | "stored_enchantments" => {
                node.list(|test| test.decode().map(Self::Enchantment)).map(Self::All)
            }
            "potion_contents" if node.profile().has_potion_effect_predicates() => potion(node),
            "potion_contents" => member(node, Registry::Potion).map(|potion| potion.at("potion")),
            "villager/variant" => member(node, Registry::VillagerType),
            "container" => items(node, |item| item.at("item")),
            "bundle_contents" => items(node, |item| item),
            "firework_explosion" => explosion(node),
            "fireworks" => fireworks(node),
            "writable_book_content" => {
                pages(node, |page| equals(page, STRING)).map(|pages| Self::all([pages]))
            }
            "written_book_content" => written_book(node),
            "attribute_modifiers" => modifiers(node),
            "trim" => trim(node),
            "jukebox_playable" => song(node),
            _ => return None,
        })
    }
}

fn equals(node: Node<'_>, shape: Shape) -> Result<Pattern> {
    shape.normalize(node).map(Pattern::Equals)
}

fn member(node: Node<'_>, registry: Registry) -> Result<Pattern> {
    node.id_set(registry).map(Pattern::Member)
}

/// The test that the field `name`, if given, is the same in the value.
fn same(node: Node<'_>, name: &'static str, shape: Shape, default: Option<Tag>) -> Result<Option<Pattern>> {
    node.optional_with(name, |value| {
        Ok(Pattern::Field { name, default, pattern: Box::new(equals(value, shape)?) })
    })
}

fn same_flag(node: Node<'_>, name: &'static str) -> Result<Option<Pattern>> {
    same(node, name, Shape::Bool, Some(false.into()))
}

fn int_field(node: Node<'_>, name: &'static str) -> Result<Option<Pattern>> {
    Ok(node.optional(name)?.map(|range| Pattern::Int(range).at_or(name, 0)))
}

/// `{contains, count, size}` in the field `name`, with `element` decoding a test on one element.
fn collection(
    node: Node<'_>,
    name: &str,
    element: impl Fn(Node<'_>) -> Result<Pattern>,
) -> Result<Option<Pattern>> {
    let count = |pattern, range| Pattern::Count(Box::new(pattern), range);
    let at_least_once = |test: Node<'_>| Ok(count(element(test)?, IntRange { min: Some(1), max: None }));
    let counted =
        |entry: Node<'_>| Ok(count(entry.required_with("test", &element)?, entry.required("count")?));
    node.optional_with(name, |node| {
        Ok(Pattern::all([
            node.optional_with("contains", |tests| tests.list(at_least_once))?.map(Pattern::All),
            node.optional_with("count", |entries| entries.list(counted))?.map(Pattern::All),
            node.optional("size")?.map(|size| count(Pattern::ANY, size)),
        ]))
    })
}

fn items(node: Node<'_>, locate: fn(Pattern) -> Pattern) -> Result<Pattern> {
    Ok(Pattern::all([collection(node, "items", |item| Ok(locate(Pattern::Item(item.decode()?))))?]))
}

/// Checks a `{potions, effects}` that nothing here evaluates.
pub(crate) fn check_potion_predicate(node: Node<'_>) -> Result<()> {
    potion(node).map(drop)
}

fn potion(node: Node<'_>) -> Result<Pattern> {
    if !node.is_map() {
        return Err(node
            .expected("a map")
            .with_hint(format!("since 26.3 the potions go in `potions`{UPGRADE_HINT}")));
    }
    let potions = node.optional_with("potions", |set| Ok(member(set, Registry::Potion)?.at("potion")))?;
    let effects = collection(node, "effects", effect)?;
    Ok(Pattern::all([potions, effects.map(|effects| Pattern::PotionEffects(Box::new(effects)))]))
}

/// A map from effects to tests, as a test on one effect.
fn effect(node: Node<'_>) -> Result<Pattern> {
    let tests = node.entries(|key, test| {
        let flag = |key, name, default: bool| {
            let expected = test.optional::<bool>(key);
            expected.map(|expected| Some(Pattern::Equals(expected?.into()).at_or(name, default)))
        };
        Ok(Pattern::all([
            Some(Pattern::Equals((&key_in(test, key, Registry::MobEffect)?).into()).at("id")),
            int_field(test, "amplifier")?,
            int_field(test, "duration")?,
            flag("ambient", "ambient", false)?,
            flag("visible", "show_particles", true)?,
        ]))
    });
    tests.map(Pattern::All)
}

fn explosion(node: Node<'_>) -> Result<Pattern> {
    Ok(Pattern::all([
        same(node, "shape", FIREWORK_SHAPE, None)?,
        same_flag(node, "has_twinkle")?,
        same_flag(node, "has_trail")?,
    ]))
}

fn fireworks(node: Node<'_>) -> Result<Pattern> {
    let explosions =
        collection(node, "explosions", explosion)?.map(|explosions| explosions.in_list("explosions"));
    Ok(Pattern::all([explosions, int_field(node, "flight_duration")?]))
}

fn pages(node: Node<'_>, page: fn(Node<'_>) -> Result<Pattern>) -> Result<Option<Pattern>> {
    Ok(collection(node, "pages", |test| Ok(page(test)?.at("raw")))?.map(|pages| pages.in_list("pages")))
}

fn written_book(node: Node<'_>) -> Result<Pattern> {
    Ok(Pattern::all([
        pages(node, |page| {
            Ok(Pattern::Equals(page.decode::<crate::text::Text>()?.to_stored(page.profile())))
        })?,
        same(node, "author", STRING, None)?,
        node.optional_with("title", |title| Ok(equals(title, STRING)?.at("raw").at("title")))?,
        int_field(node, "generation")?,
        same_flag(node, "resolved")?,
    ]))
}

fn modifiers(node: Node<'_>) -> Result<Pattern> {
    let has_ids = node.profile().has_modifier_ids();
    let modifier = |test: Node<'_>| {
        Ok(Pattern::all([
            test.optional_with("attribute", |attribute| {
                Ok(member(attribute, Registry::Attribute)?.at("type"))
            })?,
            if has_ids { same(test, "id", Shape::Id, None)? } else { same(test, "uuid", Shape::Uuid, None)? },
            if has_ids { None } else { same(test, "name", STRING, None)? },
            test.optional("amount")?.map(|amount| Pattern::Double(amount).at("amount")),
            same(test, "operation", Shape::Word(AttributeOperation::NAMES), None)?,
            same(test, "slot", EQUIPMENT_GROUP, Some("any".into()))?,
        ]))
    };
    Ok(Pattern::all([collection(node, "modifiers", modifier)?]).unwrapping("modifiers", node))
}

fn trim(node: Node<'_>) -> Result<Pattern> {
    let part = |name, registry| node.optional_with(name, |set| Ok(member(set, registry)?.at(name)));
    Ok(Pattern::all([part("material", Registry::TrimMaterial)?, part("pattern", Registry::TrimPattern)?]))
}

fn song(node: Node<'_>) -> Result<Pattern> {
    let song = node.optional_with("song", |songs| member(songs, Registry::JukeboxSong))?;
    Ok(Pattern::all([song]).unwrapping("song", node))
}

/// Passes if some enchantment is of the given kinds and levels.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct EnchantmentTest {
    kinds: Option<IdSet>,
    levels: IntRange,
}

impl EnchantmentTest {
    pub(super) fn matches(&self, enchantments: &[(Id, i32)]) -> bool {
        enchantments.iter().any(|(id, level)| {
            self.levels.contains(*level)
                && self.kinds.as_ref().is_none_or(|kinds| *level != 0 && kinds.contains(id))
        })
    }
}

impl Decode for EnchantmentTest {
    fn decode(node: Node<'_>) -> Result<Self> {
        let field =
            if node.profile().has_data_driven_enchantments() { "enchantments" } else { "enchantment" };
        Ok(Self {
            kinds: node.optional_with(field, |kinds| kinds.id_set(Registry::Enchantment))?,
            levels: node.or_default("levels")?,
        })
    }
}
