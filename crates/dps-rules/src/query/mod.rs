//! Asking things of a world: predicates, then selectors, then text. Only random numbers change.

mod block;
mod data_place;
mod light;
mod nearby;
pub mod predicate;
mod progress;
pub mod select;
pub mod text;

pub use self::block::{Block, Face, is_among};
pub use self::data_place::DataPlace;
pub(crate) use self::nearby::entities_touching;
pub use self::progress::is_done;
pub(crate) use self::progress::{has_completed, has_progress};
