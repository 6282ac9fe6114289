//! What blocks do. Unless the world is simulated, they only load, open and break.
//!
//! | Module | Holds |
//! | --- | --- |
//! | `kind` | The table of what each block does |
//! | `updates` | How a change reaches the neighbours: power, support, joined shapes, falling and fluids |
//! | `machines` | The blocks that move, cook, craft or run something |
//! | `ticking` | The two parts of a tick that belong to blocks |

mod breaking;
mod containers;
mod crafting;
mod kind;
mod loading;
mod machines;
mod ticking;
mod updates;

pub(crate) use self::breaking::{block_loot, loot_in};
pub use self::breaking::{destroy, remove};
pub(crate) use self::containers::open_container;
pub use self::containers::unpack_container;
pub use self::crafting::{Crafted, craft, no_recipe, remainder};
pub use self::kind::is_reactive;
pub use self::loading::{edit_container, finish_loading, load_data, start_if_automatic};
pub use self::machines::{accepts, insert_loot, take_smelted};
pub use self::ticking::{run_scheduled, tick_machines};
pub use self::updates::{
    Survey, can_stand, check_fluids_now, fit, follow_change, operate, place, prime_tnt, set, touch,
};
