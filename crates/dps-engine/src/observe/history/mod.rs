//! What a sandbox has reported so far: outputs, traces and the traces of player events.

mod diffs;
mod footprint;
mod listeners;
mod log;
mod portable;
mod trace;

use dps_diagnostic::{DiagnosticCode, Fault};
use dps_rules::context::Output;
use serde::Serialize;

pub use self::diffs::Diffs;
pub use self::footprint::MAX_HISTORY_BYTES;
pub use self::listeners::ListenerId;
pub use self::listeners::Listeners;
pub use self::log::Log;
use self::portable::Portable;
pub use self::portable::make_portable;
pub use self::trace::{Course, Point, Trace};

/// The histories, which a checkpoint saves along with the world. They serialise as a snapshot has them.
#[derive(Clone, Debug, Default, Serialize)]
pub struct History {
    pub outputs: Log<Output>,
    pub traces: Log<Trace>,
    #[serde(rename = "playerEventTraces")]
    pub event_traces: Log<dps_rules::event::EventTrace>,
}

impl History {
    /// The same histories, with their paths made [portable](make_portable).
    pub fn portable(&self) -> impl Serialize {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Histories<'a> {
            outputs: Portable<'a, Output>,
            traces: Portable<'a, Trace>,
            player_event_traces: &'a Log<dps_rules::event::EventTrace>,
        }
        Histories {
            outputs: Portable(&self.outputs),
            traces: Portable(&self.traces),
            player_event_traces: &self.event_traces,
        }
    }
}

/// Says that the log of `records` is full.
#[cold]
pub fn log_is_full(records: &str) -> Fault {
    let message =
        format!("no more {records} are kept: the limit of {} MiB was reached", MAX_HISTORY_BYTES >> 20);
    Fault::new(DiagnosticCode::SandboxLimit, message).with_hint(
        "reset the world or restore a checkpoint, or record less with `traceMode` and `commandFeedback`",
    )
}
