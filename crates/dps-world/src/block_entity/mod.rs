//! The data that some blocks carry beyond their state: containers, signs, command blocks and so on.

use dps_game::math::BlockPos;
use dps_game::{BlockState, Id, Profile, Registry};
use dps_model::Registries;
use dps_model::item::ItemStack;
use dps_model::text::Text;
use dps_nbt::{Compound, Tag, compound};

use crate::container::{Container, item_tag};
use crate::keys::{DroppedKey, Entry, Layout, PerType, Source};

const KEYS: &str = include_str!("keys.txt");

/// The keys that place a block entity in a chunk. Loading ignores them.
const LOCATION_KEYS: [&str; 5] = ["id", "x", "y", "z", "keepPacked"];

/// The types that get a turn in each tick, to do their work or to say that it is not modelled.
const TICKING: [&str; 12] = [
    "beacon",
    "beehive",
    "blast_furnace",
    "brewing_stand",
    "campfire",
    "comparator",
    "crafter",
    "furnace",
    "hopper",
    "mob_spawner",
    "smoker",
    "trial_spawner",
];

/// The keys that have a typed field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Field {
    Items,
    /// A list of items that is not saved while it is empty.
    ItemsIfAny,
    /// The stack in a container's only slot.
    Item,
}

impl Field {
    fn named(name: &str) -> Option<Self> {
        match name {
            "items" => Some(Self::Items),
            "items_if_any" => Some(Self::ItemsIfAny),
            "item" => Some(Self::Item),
            _ => None,
        }
    }
}

/// What all block entities of one type share in one version.
struct Class {
    profile: &'static Profile,
    id: &'static Id,
    pub(crate) layout: Layout<Field>,
    slots: usize,
    ticks: bool,
}

impl Class {
    fn of(profile: &'static Profile, id: &'static Id) -> Option<&'static Self> {
        static CLASSES: PerType<Class> = PerType::new();
        let types = profile.registry(Registry::BlockEntityType);
        Some(CLASSES.get(profile, types.index_of(id)?, types.len(), || {
            let read = |name| Layout::read(KEYS, name, profile, Field::named);
            let layout = read(id.path()).or_else(|| read(":block_entity")).unwrap_or_else(Layout::empty);
            let slots = layout.setting("slots").unwrap_or(0.0) as usize;
            Self { profile, id, slots, ticks: TICKING.contains(&id.path()), layout }
        }))
    }
}

impl PartialEq for Class {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl std::fmt::Debug for Class {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} in {}", self.id, self.profile)
    }
}

/// One block entity. Cloning is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct BlockEntity {
    class: &'static Class,
    items: Container,
    /// The keys without a typed field that differ from their defaults.
    stored: Compound,
}

impl BlockEntity {
    /// The block entity of a newly placed block, if the block has one.
    pub fn new(profile: &'static Profile, state: BlockState) -> Option<Self> {
        let blocks = profile.blocks();
        let class = Class::of(profile, blocks[blocks.block_of(state)].block_entity.as_ref()?)?;
        let mut entity = Self { class, items: Container::default(), stored: Compound::new() };
        match blocks.id(blocks.block_of(state)).path() {
            "chain_command_block" => entity.store("auto", true),
            "structure_block" => entity.store("mode", blocks.value(state, "mode")?.to_ascii_uppercase()),
            _ => {}
        }
        Some(entity)
    }

    /// The id of its type.
    pub fn kind(&self) -> &'static Id {
        self.class.id
    }

    pub(crate) fn ticks(&self) -> bool {
        self.class.ticks
    }

    /// Whether a block has this type of block entity.
    pub fn fits(&self, state: BlockState) -> bool {
        let blocks = self.class.profile.blocks();
        blocks[blocks.block_of(state)].block_entity.as_ref() == Some(self.kind())
    }

    /// How many slots commands can reach. 0 if it is not a container.
    pub fn slot_count(&self) -> usize {
        self.class.slots
    }

    /// The stacks in its slots.
    pub fn items(&self) -> &Container {
        &self.items
    }

    /// The stack in a slot, which may be empty, or `None` if there is no such slot.
    pub fn slot(&self, slot: usize) -> Option<&ItemStack> {
        (slot < self.slot_count()).then(|| self.items.get(slot))
    }

    /// Replaces the stack in a slot, cutting it to its maximum size. False if there is no such slot.
    pub fn set_slot(&mut self, slot: usize, stack: ItemStack) -> bool {
        let exists = slot < self.slot_count();
        if exists {
            let count = stack.count().min(stack.max_stack_size());
            self.items.set(slot as u8, stack.with_count(count));
        }
        exists
    }

    /// Puts a stack into the first slots that are empty or hold its like, and returns what does not fit.
    pub fn insert(&mut self, mut stack: ItemStack) -> ItemStack {
        for slot in 0..self.slot_count() as u8 {
            self.items.top_up([slot], &mut stack);
            self.items.fill_empty([slot], &mut stack);
        }
        stack
    }

    /// The loot table, and its seed, that fills it when its slots are first touched.
    pub fn loot_table(&self) -> Option<(Id, i64)> {
        let table = Id::parse(self.stored.get("LootTable")?.as_str()?).ok()?;
        Some((table, self.stored.get("LootTableSeed").and_then(Tag::as_i64).unwrap_or(0)))
    }

    /// Removes [`BlockEntity::loot_table`] and returns it, for the caller to unpack.
    pub fn take_loot_table(&mut self) -> Option<(Id, i64)> {
        let table = self.loot_table()?;
        self.stored.retain(|key, _| !key.starts_with("LootTable"));
        Some(table)
    }

    /// Whether its type has this top-level key in its version.
    pub fn has_key(&self, key: &str) -> bool {
        self.class.layout.has(key)
    }

    /// Whether it is a command block that has a command and needs no redstone.
    pub fn is_always_active(&self) -> bool {
        self.stored.get("auto").is_some() && self.stored.contains_key("Command")
    }

    /// Its `CustomName`.
    pub fn custom_name(&self, registries: &Registries) -> Option<Text> {
        Text::from_stored(self.stored.get("CustomName").or(self.stored.get("custom_name"))?, registries).ok()
    }

    /// Replaces each line of a sign that has scores, selectors or NBT in it with what `resolve` gives.
    ///
    /// The game does so whenever a placed sign's data is loaded, at the centre of the block. From 26.3 the sign needs
    /// `allow_op_features`.
    pub fn resolve_sign_text(
        &mut self,
        registries: &Registries,
        mut resolve: impl FnMut(&Text) -> Option<Text>,
    ) {
        if self.class.profile.has_sign_components() && !self.stored.contains_key("allow_op_features") {
            return;
        }
        for key in ["front_text", "back_text"] {
            let side = self.stored.get_mut(key).and_then(Tag::as_compound_mut);
            let Some(lines) = side.and_then(|side| side.get_mut("messages")?.as_list_mut()) else { continue };
            for line in lines.iter_mut() {
                let text = Text::from_stored(line, registries).ok().filter(|text| !text.is_constant());
                if let Some(resolved) = text.as_ref().and_then(&mut resolve) {
                    *line = resolved.to_stored(self.class.profile);
                }
            }
        }
    }

    /// The value or default of a key other than its items, such as `Command` or `front_text`.
    pub fn stored(&self, key: &str) -> Option<&Tag> {
        self.class.layout.value(&self.stored, key)
    }

    /// Such a key, unless it has its default.
    pub fn stored_if_set(&self, key: &str) -> Option<&Tag> {
        self.stored.get(key)
    }

    /// Such a key as a number, or 0.
    pub fn int(&self, key: &str) -> i32 {
        self.stored(key).and_then(Tag::as_i32).unwrap_or(0)
    }

    /// Such a key as a boolean.
    pub fn flag(&self, key: &str) -> bool {
        self.int(key) != 0
    }

    /// Writes a whole number in the type that the key has in this version.
    pub fn store_int(&mut self, key: &str, value: i32) {
        match self.stored(key) {
            Some(Tag::Byte(_)) => self.store(key, value as i8),
            Some(Tag::Short(_)) => self.store(key, value as i16),
            _ => self.store(key, value),
        }
    }

    /// Writes such a key. The value must have the key's type.
    pub fn store(&mut self, key: &str, value: impl Into<Tag>) {
        self.class.layout.set(&mut self.stored, key, Some(value.into()));
    }

    /// Puts a key back as it is in a new one.
    pub fn reset(&mut self, key: &str) {
        self.class.layout.set(&mut self.stored, key, None);
    }

    /// Its data without its type and position.
    pub fn save(&self) -> Compound {
        self.class
            .layout
            .entries()
            .iter()
            .filter_map(|entry| Some((&entry.key, self.save_entry(entry)?)))
            .collect()
    }

    /// Its data with `id`, `x`, `y` and `z`, as `data get block` sees it.
    pub fn save_with_position(&self, BlockPos { x, y, z }: BlockPos) -> Compound {
        let mut nbt = self.save();
        nbt.merge(&compound! {"id" => self.kind(), "x" => x, "y" => y, "z" => z});
        nbt
    }

    /// One top-level key of [`BlockEntity::save_with_position`], without saving the others.
    pub fn save_key(&self, key: &str, pos: BlockPos) -> Option<Tag> {
        match key {
            "id" => Some(self.kind().into()),
            "x" => Some(pos.x.into()),
            "y" => Some(pos.y.into()),
            "z" => Some(pos.z.into()),
            _ => self.save_entry(self.class.layout.entry(key)?),
        }
    }

    fn save_entry(&self, entry: &Entry<Field>) -> Option<Tag> {
        match &entry.source {
            Source::Stored(stored) => stored.save(&self.stored, &entry.key),
            Source::Field(_) if self.stored.contains_key("LootTable") => None,
            Source::Field(Field::ItemsIfAny) if self.items.is_empty() => None,
            Source::Field(Field::Item) => item_tag(self.items.get(0)),
            Source::Field(_) => Some(self.items.save_slotted(0).into()),
        }
    }

    /// Replaces all its data, and returns the keys that it discarded.
    pub fn load(&mut self, nbt: &Compound, registries: &Registries) -> Vec<DroppedKey> {
        let layout = &self.class.layout;
        let mut dropped: Vec<_> = layout.unknown_keys(nbt, &LOCATION_KEYS).collect();
        for entry in layout.entries() {
            let value = nbt.get_key(&entry.key);
            let loaded = match &entry.source {
                Source::Stored(stored) => stored.load(&mut self.stored, &entry.key, value, registries),
                Source::Field(Field::Item) => self.items.load_one(0, value, registries),
                Source::Field(_) => self.items.load_slotted(value, 0..self.class.slots, registries),
            };
            dropped.extend(loaded.err().map(|why| DroppedKey::invalid(&entry.key, why)));
        }
        if self.stored.contains_key("LootTable") {
            self.items = Container::default();
        }
        dropped
    }

    /// Merges data into its own, as `data merge block` does.
    pub fn merge(&mut self, changes: &Compound, registries: &Registries) -> Vec<DroppedKey> {
        let mut nbt = self.save();
        nbt.merge(changes);
        self.load(&nbt, registries)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_type_of_every_version_has_a_well_formed_section() {
        for profile in Profile::all() {
            for id in profile.registry(Registry::BlockEntityType).iter() {
                assert!(Layout::read(KEYS, id.path(), profile, Field::named).is_some(), "{id} in {profile}");
            }
        }
    }

    #[test]
    fn the_keys_agree_with_the_schema_table() {
        let mut found = Vec::new();
        for profile in Profile::all() {
            let blocks = profile.blocks();
            for block in profile.registry(Registry::Block).iter().map(Id::path) {
                let kind = blocks[blocks.get(block).unwrap()].block_entity.as_ref().map(Id::path);
                // A bed's block entity holds nothing, and has no schema.
                let Some(kind) = kind.filter(|&kind| kind != "bed") else { continue };
                let layout = Layout::read(KEYS, kind, profile, Field::named).unwrap();
                let unsaved = ["id", "x", "y", "z", "keepPacked"];
                found.extend(layout.disagreements(profile, dps_schema::Subject::Block(block), &unsaved));
            }
        }
        assert!(found.is_empty(), "{}", found.join("\n"));
    }
}
