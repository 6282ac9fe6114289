//! The [Debug Adapter Protocol](https://microsoft.github.io/debug-adapter-protocol/). Internal to Datapack Sandbox.
//!
//! The program runs on a thread of its own, exactly as it does without a debugger, and gives a copy of each chain of
//! commands before that starts. All that the client sees comes from replays of those copies. So going backwards is
//! only a replay that stops sooner, and nothing that the client does can change the run.
//!
//! Each module uses only those that come before it in this list.
//!
//! | Module | Holds |
//! | --- | --- |
//! | `wire` | Messages and their framing |
//! | `program` | What is debugged, as the caller provides it |
//! | `timeline` | The latest chains of the run, and running it again for earlier ones |
//! | `expression` | Watches, conditions and log messages |
//! | `breakpoints` | Where to stop, and how often each place was hit |
//! | `search` | Finding the next or the last point to stop at |
//! | `stop` | All that is known at one point |
//! | `variables` | The world as lazy trees |
//! | `debugger` | Moving from stop to stop |
//! | `session` | Requests and events |

mod breakpoints;
mod debugger;
mod expression;
mod program;
mod search;
mod session;
mod stop;
mod timeline;
mod variables;
mod wire;

pub use dps_engine::machine::rewind::{Recorder, State};

pub use self::program::{Ending, Launch, Launcher, Program};
pub use self::session::serve;
pub use self::wire::{MAX_MESSAGE_BYTES, read_message, write_message};
