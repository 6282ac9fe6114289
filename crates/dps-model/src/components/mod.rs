//! Text components and item components, each of which can hold the other: an item's name is text, and text can show an
//! item's tooltip.

pub mod item;
pub(crate) mod shape;
pub mod text;
