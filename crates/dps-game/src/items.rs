//! Items and their default components.

use std::sync::OnceLock;

use dps_nbt::{Compound, Dialect, Tag, snbt};
use rustc_hash::FxHashMap;

use crate::id::table_key;
use crate::id_list::{dense_id, indexed_table};
use crate::{DataSet, Id, IdList, Profile};

const TABLE: &str = include_str!("../tables/items.tsv");
const COMPONENTS: &str = include_str!("../tables/item_components.tsv");

dense_id! {
    /// A kind of item.
    ItemId
}

impl ItemId {
    /// `minecraft:air`, in every profile.
    pub const AIR: ItemId = ItemId(0);
}

/// What every stack of an item starts from.
#[derive(Debug)]
pub struct Item {
    pub max_stack_size: u8,
    /// The durability, for an item that wears out.
    pub max_damage: Option<u16>,
    /// The paths of the blocks that it places, the upright one first; `=` stands for its own.
    blocks: &'static str,
    /// Whether its name is a `block.` translation rather than an `item.` one.
    is_named_as_block: bool,
    components: OnceLock<Compound>,
}

/// Every item of a release. Index it with an [`ItemId`].
#[derive(Debug)]
pub struct Items {
    ids: IdList,
    entries: Vec<Item>,
    data: DataSet,
    /// The components of each item as pairs of type and SNBT; under `*`, those that all items start with.
    component_rows: OnceLock<FxHashMap<&'static str, Vec<(&'static str, &'static str)>>>,
    item_of_block: OnceLock<FxHashMap<String, ItemId>>,
}

indexed_table!(Items, ItemId => Item);

impl Items {
    pub(crate) fn decode(profile: &Profile) -> Items {
        let (ids, entries) = IdList::with_entries(profile.data, TABLE, |mut row| Item {
            max_stack_size: row.value(),
            max_damage: row.optional_value(),
            blocks: row.text(),
            is_named_as_block: row.text() == "block",
            components: OnceLock::new(),
        });
        let (component_rows, item_of_block) = Default::default();
        Items { ids, entries, data: profile.data, component_rows, item_of_block }
    }

    /// The id of the block that an item places.
    pub fn block_of(&self, item: ItemId) -> Option<Id> {
        self.block_paths(item).next().map(Id::minecraft)
    }

    /// The item that places the block with this id.
    pub fn item_of_block(&self, block: impl AsRef<str>) -> Option<ItemId> {
        let items = self.item_of_block.get_or_init(|| {
            let placed = |(item, _)| self.block_paths(item).map(move |path| (path.to_owned(), item));
            self.iter().flat_map(placed).collect()
        });
        items.get(table_key(block.as_ref())).copied()
    }

    /// The translation key of an item's name, such as `block.minecraft.stone`.
    pub fn translation_key(&self, item: ItemId) -> String {
        let kind = if self[item].is_named_as_block { "block" } else { "item" };
        format!("{kind}.minecraft.{}", self.id(item).path())
    }

    /// The components of an unchanged stack, keyed by full id, in the form that the game saves. Empty in a
    /// release without item components.
    pub fn default_components(&self, item: ItemId) -> &Compound {
        self[item].components.get_or_init(|| self.decode_components(item))
    }

    fn block_paths(&self, item: ItemId) -> impl Iterator<Item = &str> {
        let own = self.id(item).path();
        self[item].blocks.split_ascii_whitespace().map(move |path| if path == "=" { own } else { path })
    }

    fn decode_components(&self, item: ItemId) -> Compound {
        let rows = self.component_rows.get_or_init(|| {
            let mut rows = FxHashMap::<_, Vec<_>>::default();
            for mut row in self.data.rows(COMPONENTS) {
                rows.entry(row.text()).or_default().push((row.text(), row.text()));
            }
            rows
        });
        let owners = ["*", self.id(item).path()];
        let mut components = Compound::new();
        for &(kind, text) in owners.iter().filter_map(|owner| rows.get(owner)).flatten() {
            let value = match text {
                "" => self.derived_component(item, kind),
                _ => snbt::parse(text, Dialect::Modern).expect("the component table holds SNBT"),
            };
            components.insert(Id::minecraft(kind).as_str(), value);
        }
        components
    }

    /// A component whose value follows from the item's row, and so is left blank in the component table.
    fn derived_component(&self, item: ItemId, kind: &str) -> Tag {
        match kind {
            "max_stack_size" => Tag::Int(self[item].max_stack_size.into()),
            "max_damage" => Tag::Int(self[item].max_damage.unwrap_or(0).into()),
            "item_model" => self.id(item).into(),
            "item_name" if self.data < DataSet::V1_21_5 => {
                format!(r#"{{"translate":"{}"}}"#, self.translation_key(item)).into()
            }
            "item_name" => Tag::Compound(dps_nbt::compound! {"translate" => self.translation_key(item)}),
            _ => panic!("the component table leaves `{kind}` blank"),
        }
    }
}
