//! What predicates and loot can ask of their context, and the numbers that they work out from it.

mod level_value;
mod number;
mod parameters;
mod symbol;

pub use level_value::LevelValue;
pub(crate) use number::nbt_path;
pub use number::{Number, NumberRange, ScoreHolder};
pub use parameters::{ContextType, DataSource, EntityTarget, Parameter};
pub use symbol::Symbol;
