//! Tests on a stack, as commands and data files write them.

use dps_game::{Id, ItemId, Registry};
use dps_nbt::{Compound, Reader, SyntaxError, Tag};

use super::argument::read_legacy_tag;
use super::matchers::ComponentTest;
use super::pattern::EnchantmentTest;
use super::{ComponentMatchers, ItemStack};
use crate::decode::{self, Decode, Node, read_snbt_with};
use crate::range::IntRange;
use crate::{IdSet, Registries};

/// A test on a stack. The default passes every stack.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ItemPredicate(Vec<Test>);

#[derive(Clone, Debug, PartialEq)]
enum Test {
    Item(ItemId),
    Items(IdSet),
    Count(IntRange),
    Component(ComponentTest),
    Not(Box<Test>),
    AnyOf(Vec<Test>),
    // The rest are from before components.
    Tag(Compound),
    Durability(IntRange),
    Enchantment(EnchantmentTest),
    StoredEnchantment(EnchantmentTest),
    Potion(Id),
}

impl ItemPredicate {
    /// Whether `stack` passes.
    #[inline]
    pub fn matches(&self, stack: &ItemStack, registries: &Registries) -> bool {
        self.0.iter().all(|test| test.matches(stack, registries))
    }

    /// Reads an item, a `#tag` or `*`, then `[test,…]`; in 1.20.4, an item or tag, then `{nbt}`.
    pub fn read(reader: &mut Reader<'_>, registries: &Registries) -> Result<Self, SyntaxError> {
        let profile = registries.profile();
        let mut tests = Vec::new();
        if reader.peek() == Some('#') {
            tests.push(Test::Items(registries.read_tag(reader, Registry::Item)?));
        } else if !(profile.has_item_components() && reader.eat('*')) {
            tests.push(Test::Item(
                registries.read_entry(reader, Registry::Item, |id| profile.items().get(id))?,
            ));
        }
        if let Some(tag) = read_legacy_tag(reader, registries)? {
            tests.push(Test::Tag(tag));
        } else if profile.has_item_components() && eat_symbol(reader, '[') && !eat_symbol(reader, ']') {
            tests.extend(read_separated(reader, ',', |reader| read_alternatives(reader, registries))?);
            if !eat_symbol(reader, ']') {
                return Err(reader.error("expected `,`, `|` or the `]` that closes the item's tests"));
            }
        }
        Ok(Self(tests))
    }
}

impl Test {
    fn matches(&self, stack: &ItemStack, registries: &Registries) -> bool {
        match self {
            Self::Item(item) => stack.item() == *item,
            Self::Items(items) => items.contains_item(stack.item()),
            Self::Count(range) => range.contains(stack.count()),
            Self::Component(test) => test.matches(stack, registries),
            Self::Not(test) => !test.matches(stack, registries),
            Self::AnyOf(tests) => tests.iter().any(|test| test.matches(stack, registries)),
            Self::Tag(part) => stack.legacy_tag().is_some_and(|tag| tag.matches(part)),
            Self::Durability(range) => {
                stack.is_damageable() && range.contains(stack.max_damage().wrapping_sub(stack.damage()))
            }
            Self::Enchantment(test) => test.matches(&stack.enchantments()),
            Self::StoredEnchantment(test) => test.matches(&stack.stored_enchantments()),
            Self::Potion(potion) => {
                let own = stack.legacy_tag().and_then(|tag| tag.get("Potion")).and_then(Tag::as_str);
                Id::parse(own.unwrap_or("empty")).is_ok_and(|own| own == *potion)
            }
        }
    }
}

/// Takes `symbol` with any whitespace before it, or takes nothing.
fn eat_symbol(reader: &mut Reader<'_>, symbol: char) -> bool {
    let mut ahead = *reader;
    ahead.skip_whitespace();
    let found = ahead.eat(symbol);
    if found {
        *reader = ahead;
    }
    found
}

fn read_separated(
    reader: &mut Reader<'_>,
    separator: char,
    read: impl Fn(&mut Reader<'_>) -> Result<Test, SyntaxError>,
) -> Result<Vec<Test>, SyntaxError> {
    let mut tests = vec![read(reader)?];
    while eat_symbol(reader, separator) {
        tests.push(read(reader)?);
    }
    Ok(tests)
}

fn read_alternatives(reader: &mut Reader<'_>, registries: &Registries) -> Result<Test, SyntaxError> {
    let alternatives = read_separated(reader, '|', |reader| {
        let is_negated = eat_symbol(reader, '!');
        read_test(reader, registries).map(|test| if is_negated { Test::Not(Box::new(test)) } else { test })
    })?;
    Ok(<[Test; 1]>::try_from(alternatives).map_or_else(Test::AnyOf, |[only]| only))
}

/// Reads `id`, `id=value` or `id~value`. The id `count` tests the size of the stack.
fn read_test(reader: &mut Reader<'_>, registries: &Registries) -> Result<Test, SyntaxError> {
    reader.skip_whitespace();
    let start = reader.cursor();
    if !reader.peek().is_some_and(Id::is_allowed_char) {
        return Err(reader.error("expected the id of an item component"));
    }
    let id = Id::read(reader)?;
    let (span, is_count) = (reader.span_from(start), id.vanilla_path() == Some("count"));
    let is_exact = eat_symbol(reader, '=');
    let has_value = is_exact || eat_symbol(reader, '~');
    if is_count && !has_value {
        return Ok(Test::Count(IntRange::ANY));
    }
    if !is_count {
        let present = ComponentTest::present(id.clone(), registries).map_err(|error| error.at(span))?;
        if !has_value {
            return Ok(Test::Component(present));
        }
    }
    reader.skip_whitespace();
    read_snbt_with(reader, registries, |value| match (is_count, is_exact) {
        (true, _) => value.decode().map(Test::Count),
        (false, true) => ComponentTest::exact(id, value).map(Test::Component),
        (false, false) => ComponentTest::partial(id, value).map(Test::Component),
    })
}

impl Decode for ItemPredicate {
    fn decode(node: Node<'_>) -> decode::Result<Self> {
        let mut tests = Vec::new();
        tests.extend(node.optional_with("items", |items| items.id_set(Registry::Item))?.map(Test::Items));
        tests.extend(node.optional("count")?.map(Test::Count));
        if node.profile().has_item_components() {
            tests.extend(ComponentMatchers::from_fields(node)?.0.into_iter().map(Test::Component));
        } else {
            add_legacy_tests(node, &mut tests)?;
        }
        Ok(Self(tests))
    }
}

fn add_legacy_tests(node: Node<'_>, tests: &mut Vec<Test>) -> decode::Result<()> {
    // A tag that does not exist is not an error here: it just has no members.
    let members =
        |tag: Id| node.registries().tag(Registry::Item, &tag).map_or(Test::AnyOf(Vec::new()), Test::Items);
    tests.extend(node.optional("tag")?.map(members));
    tests.extend(
        node.optional("durability")?.filter(|range: &IntRange| !range.is_any()).map(Test::Durability),
    );
    tests.extend(node.optional_with("nbt", Node::nbt)?.map(Test::Tag));
    tests.extend(node.or_default::<Vec<_>>("enchantments")?.into_iter().map(Test::Enchantment));
    tests.extend(node.or_default::<Vec<_>>("stored_enchantments")?.into_iter().map(Test::StoredEnchantment));
    tests.extend(node.optional_with("potion", |potion| potion.id_in(Registry::Potion))?.map(Test::Potion));
    Ok(())
}
