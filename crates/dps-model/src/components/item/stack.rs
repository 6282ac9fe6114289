//! A stack of items, and how each version saves one.

use std::sync::LazyLock;

use dps_game::{Id, ItemId, Profile, Registry};
use dps_nbt::{Compound, Key, Tag};

use super::{ComponentPatch, component};
use crate::Registries;
use crate::decode::{self, Decode, DecodeError, Node};

/// The most that one saved stack holds.
const MAX_COUNT: i32 = 99;

static AIR: LazyLock<Id> = LazyLock::new(|| Id::minecraft("air"));
static NOTHING: Compound = Compound::new();

/// Some number of one item. Clones are cheap, and all empty stacks are equal.
#[derive(Clone, Debug, Default)]
pub struct ItemStack {
    /// Absent only in [`ItemStack::EMPTY`], which belongs to every version.
    kind: Option<(&'static Profile, ItemId)>,
    count: i32,
    /// Never repeats a default of the item, so equal stacks have equal patches.
    patch: ComponentPatch,
    /// The `tag` of a version without components.
    pub(super) tag: Compound,
}

impl ItemStack {
    /// What an empty slot holds.
    pub const EMPTY: Self = Self { kind: None, count: 0, patch: ComponentPatch::EMPTY, tag: Compound::new() };

    /// `count` of `item`, unchanged.
    pub fn new(profile: &'static Profile, item: ItemId, count: i32) -> Self {
        let mut stack = Self { kind: Some((profile, item)), count, ..Self::EMPTY };
        stack.set_custom_data(Compound::new());
        stack
    }

    /// Whether this is air, or none of something.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count <= 0 || self.kind.is_none_or(|(_, item)| item == ItemId::AIR)
    }

    /// The version and item of a stack that is not empty.
    #[inline]
    pub(super) fn kind(&self) -> Option<(&'static Profile, ItemId)> {
        self.kind.filter(|_| !self.is_empty())
    }

    /// Whether this stack has a `tag` rather than components.
    #[inline]
    pub(super) fn is_legacy(&self) -> bool {
        self.kind.is_some_and(|(profile, _)| !profile.has_item_components())
    }

    /// The item; air for an empty stack.
    #[inline]
    pub fn item(&self) -> ItemId {
        self.kind().map_or(ItemId::AIR, |(_, item)| item)
    }

    /// The item's id.
    pub fn id(&self) -> &'static Id {
        self.kind().map_or(&AIR, |(profile, item)| profile.items().id(item))
    }

    /// How many; 0 for an empty stack.
    #[inline]
    pub fn count(&self) -> i32 {
        if self.is_empty() { 0 } else { self.count }
    }

    /// Changes how many. No limit applies.
    pub fn set_count(&mut self, count: i32) {
        self.count = count;
    }

    /// The same stack with another count.
    #[must_use]
    pub fn with_count(self, count: i32) -> Self {
        Self { count, ..self }
    }

    /// The same count and changes on another item.
    #[must_use]
    pub fn with_item(&self, profile: &'static Profile, item: ItemId) -> Self {
        let mut stack = Self::new(profile, item, self.count());
        stack.apply(&self.patch);
        if stack.is_legacy() {
            stack.set_custom_data(self.tag.clone());
        }
        stack
    }

    /// Takes up to `count` items off this stack.
    pub fn split(&mut self, count: i32) -> Self {
        let taken = count.clamp(0, self.count());
        self.count -= taken;
        self.clone().with_count(taken)
    }

    /// How many fit in one slot.
    pub fn max_stack_size(&self) -> i32 {
        match self.kind() {
            Some((profile, item)) if self.is_legacy() => profile.items()[item].max_stack_size.into(),
            _ => self.component(component::MAX_STACK_SIZE).and_then(Tag::as_i32).unwrap_or(1),
        }
    }

    /// Whether the two are the same but for their counts.
    pub fn stacks_with(&self, other: &Self) -> bool {
        self.item() == other.item()
            && (self.is_empty() || (self.patch == other.patch && self.tag == other.tag))
    }

    /// How the components differ from the item's defaults.
    pub fn patch(&self) -> &ComponentPatch {
        &self.patch
    }

    /// The `tag` of a version without components, unless it is empty.
    pub fn legacy_tag(&self) -> Option<&Compound> {
        (!self.tag.is_empty()).then_some(&self.tag)
    }

    /// The value of the component with the full id `id`, be it the stack's own or the item's default.
    pub fn component(&self, id: &str) -> Option<&Tag> {
        if self.is_empty() || self.patch.removes(id) {
            return None;
        }
        self.patch.values().get(id).or_else(|| self.defaults().get(id))
    }

    /// Every component that the stack has, defaults included.
    pub fn components(&self) -> Compound {
        let mut components = self.defaults().clone();
        components.retain(|id, _| !self.patch.removes(id));
        components.extend(self.patch.values().iter().map(|(id, value)| (id, value.clone())));
        components
    }

    /// Sets a component to a value in the form that [`normalize_component`](super::normalize_component) gives.
    pub fn set_component(&mut self, id: &str, value: impl Into<Tag>) {
        let value = value.into();
        if self.defaults().get(id) == Some(&value) {
            self.patch.forget(id)
        } else {
            self.patch.set(id, value)
        }
    }

    /// Removes a component, even one that the item has by default.
    pub fn remove_component(&mut self, id: &str) {
        if self.defaults().contains_key(id) { self.patch.remove(id) } else { self.patch.forget(id) }
    }

    /// Makes the changes of `patch`.
    pub fn apply(&mut self, patch: &ComponentPatch) {
        for (id, value) in patch.values() {
            self.set_component(id, value.clone());
        }
        for id in patch.removed() {
            self.remove_component(id);
        }
    }

    /// Checks the rules that hold between components, and the count against the stack size.
    pub fn validate(&self) -> decode::Result<()> {
        let limit = self.max_stack_size();
        if limit > 1 && self.component(component::MAX_DAMAGE).is_some() {
            return Err(DecodeError::new("an item cannot be both damageable and stackable")
                .with_hint("set `max_stack_size=1` beside `max_damage`"));
        }
        if self.count() > limit {
            return Err(DecodeError::new(format!("`{}` stacks only up to {limit}", self.id())));
        }
        Ok(())
    }

    fn defaults(&self) -> &'static Compound {
        self.kind.map_or(&NOTHING, |(profile, item)| profile.items().default_components(item))
    }

    /// The stack as its version saves it. An empty one is an empty compound.
    pub fn save(&self) -> Compound {
        self.save_with(None)
    }

    /// The same with its `Slot`, if it is given one.
    pub fn save_with(&self, slot: Option<i8>) -> Compound {
        #[inline(always)]
        fn entry(stack: &ItemStack, key: &'static str, slot: Option<i8>) -> Option<(Key, Tag)> {
            stack.saved_value(key, slot).map(|value| (Key::constant(key), value))
        }

        if self.is_empty() {
            return Compound::new();
        }
        let [count, data] = if self.is_legacy() {
            [entry(self, "Count", slot), entry(self, "tag", slot)]
        } else {
            [entry(self, "count", slot), entry(self, "components", slot)]
        };
        Compound::of_distinct(
            [entry(self, "id", slot), count, data, entry(self, "Slot", slot)].into_iter().flatten(),
        )
    }

    /// Whether what [`Self::save_with`] gives for a stack that is not empty matches `pattern`.
    #[inline]
    pub fn saved_form_matches(&self, slot: Option<i8>, pattern: &Tag) -> bool {
        let matches = |(key, wanted): (&Key, &Tag)| match key.as_str() {
            "id" => wanted.as_str() == Some(self.id().as_str()),
            key => self.saved_value(key, slot).is_some_and(|value| value.matches(wanted)),
        };
        pattern.as_compound().is_some_and(|pattern| pattern.iter().all(matches))
    }

    #[inline(always)]
    fn saved_value(&self, key: &str, slot: Option<i8>) -> Option<Tag> {
        match key {
            "id" => Some(self.id().into()),
            "Slot" => slot.map(Tag::Byte),
            "count" if !self.is_legacy() => Some(Tag::Int(self.count)),
            "Count" if self.is_legacy() => Some(Tag::Byte(self.count as i8)),
            "components" if !self.patch.is_empty() && !self.is_legacy() => {
                Some(self.patch.to_compound().into())
            }
            "tag" if !self.tag.is_empty() && self.is_legacy() => Some(self.tag.clone().into()),
            _ => None,
        }
    }

    /// The stack as a component of another item holds it. From 26.1 a count of 1 is left out there.
    pub fn save_nested(&self) -> Compound {
        let mut saved = self.save();
        if self.count == 1 && self.kind.is_some_and(|(profile, _)| profile.has_item_templates()) {
            saved.remove("count");
        }
        saved
    }

    /// Loads a saved stack as the game does: a bad component is dropped, and a bad id gives an empty stack.
    pub fn load(saved: &Compound, registries: &Registries) -> Self {
        // Empty slots are common, so no error is built for a missing or unknown id.
        let id = saved.get("id").and_then(Tag::as_str).and_then(|id| Id::parse(id).ok());
        let item = id.and_then(|id| registries.profile().items().get(id));
        let Some(item) = item.filter(|item| *item != ItemId::AIR) else {
            return Self::EMPTY;
        };
        let saved = Tag::Compound(saved.clone());
        let patch = |node: Node<'_>| Ok(ComponentPatch::decode_valid(node));
        Self::decode_saved(item, Node::new(&saved, registries), patch).unwrap_or_default()
    }

    /// Decodes a saved stack, or an item's id for one of it.
    pub fn decode_or_id(node: Node<'_>) -> decode::Result<Self> {
        if node.is_string() { Ok(Self::new(node.profile(), node.decode()?, 1)) } else { node.decode() }
    }

    fn decode_saved(
        item: ItemId,
        node: Node<'_>,
        patch: fn(Node<'_>) -> decode::Result<ComponentPatch>,
    ) -> decode::Result<Self> {
        let mut stack = Self::new(node.profile(), item, 1);
        if stack.is_legacy() {
            stack.count = node.compound()?.get("Count").and_then(Tag::as_i8).map_or(0, i32::from);
            stack.set_custom_data(node.or_default("tag").unwrap_or_default());
        } else if stack.is_empty() {
            return Err(node.error("the item must not be air").in_field("id"));
        } else {
            let count = node.compound()?.get("count").and_then(Tag::as_i32);
            stack.count = count.filter(|count| (1..=MAX_COUNT).contains(count)).unwrap_or(1);
            stack.apply(&node.optional_with("components", patch)?.unwrap_or_default());
        }
        Ok(stack)
    }
}

impl PartialEq for ItemStack {
    fn eq(&self, other: &Self) -> bool {
        self.count() == other.count() && self.stacks_with(other)
    }
}

impl Eq for ItemStack {}

/// A saved stack, all of whose components must be valid.
impl Decode for ItemStack {
    fn decode(node: Node<'_>) -> decode::Result<Self> {
        Self::decode_saved(node.required("id")?, node, ComponentPatch::decode)
    }
}

impl Decode for ItemId {
    fn decode(node: Node<'_>) -> decode::Result<Self> {
        let id: Id = node.decode()?;
        node.profile().items().get(&id).ok_or_else(|| node.registries().unknown(Registry::Item, &id).into())
    }
}
