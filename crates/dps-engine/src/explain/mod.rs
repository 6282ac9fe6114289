//! Why a game test failed.
//!
//! Nothing here runs while a test does. A test that has failed is replayed with a [`Witness`], as often as its
//! [`Inquiry`] has new questions, and what a condition saw is worked out on a copy of the world.
//!
//! | Module | Job |
//! | --- | --- |
//! | `words`, `nbt` | How entities, items, positions and data are put in words |
//! | `outline` | Splits a line into its subcommands |
//! | `fact` | The parts of the world that can be watched, and the leads that name them |
//! | `selector`, `reading`, `condition` | What a selector, a command or a condition sees, and the leads that follow |
//! | `witness` | What one replay records |
//! | `suspects` | The lines that could change a fact or call a function, by their text |
//! | `inquiry` | Follows the leads, and tells what it finds as clues |
//! | `trace` | The lines of a traced test, in the order they started |

mod condition;
mod fact;
mod inquiry;
pub(crate) mod nbt;
mod outline;
mod reading;
mod selector;
mod suspects;
mod trace;
mod witness;
mod words;

pub use self::inquiry::{Caller, Clue, FailedCheck, Inquiry};
pub use self::trace::{LineOutcome, TracedLine, in_order, outcome_of};
pub use self::witness::Witness;
pub(crate) use self::witness::{Running, Spot};
pub use self::words::relative_to;
pub(crate) use self::words::shortened;
