//! Version profiles and generated game tables. Internal to Datapack Sandbox.
//!
//! A [`Profile`] is one release of the game. It answers what that release can do (its capabilities) and
//! decodes each of its tables the first time it is asked for. `cargo xtask tables` writes the tables.

mod attributes;
mod blocks;
mod commands;
mod dimension_types;
mod effects;
mod enchantments;
mod entity_types;
mod features;
mod gamerules;
mod history;
mod id;
mod id_list;
mod items;
mod lookup;
pub mod math;
mod profile;
pub mod random;
mod registry;
mod schemas;
mod table;
mod tags;
mod timelines;

pub use attributes::{Attribute, AttributeId, Attributes};
pub use blocks::{Block, BlockId, BlockState, Blocks, Mirror, Property, QuarterTurns, ShapeBox};
pub use commands::{CommandNode, CommandTree, Parser, Redirect, StringKind};
pub use dimension_types::{DimensionType, DimensionTypes};
pub use effects::{Effect, Effects};
pub use enchantments::{Cost, Enchantment, Enchantments};
pub use entity_types::{EntityType, EntityTypeInfo, EntityTypes};
pub use features::{Feature, Features};
pub use gamerules::{Gamerule, GameruleId, GameruleValue, Gamerules};
pub use history::UPGRADE_HINT;
pub use id::{Id, InvalidId};
pub use id_list::IdList;
pub use items::{Item, ItemId, Items};
pub use profile::{DataSet, LoginPacket, PackFormat, Pin, Profile, Sources};
pub use registry::Registry;
pub use schemas::SchemaText;
pub use tags::{TagEntry, Tags};
pub use timelines::{TimeMarker, Timeline, Timelines};
