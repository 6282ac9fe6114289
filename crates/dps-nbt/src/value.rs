//! The NBT value: a tag, and the collections that hold further tags.

mod array;
mod compound;
mod list;
mod tag;

pub use self::array::{Array, Elements};
pub use self::compound::{Compound, Entries};
pub use self::list::List;
pub use self::tag::{Tag, TagType};
