//! What a sandbox has reported so far: outputs, traces and the traces of player events.

mod diffs;
mod footprint;
mod listeners;
mod log;
mod origin;
mod output;
mod portable;
mod trace;

use dps_diagnostic::Fault;
use serde::Serialize;

pub use self::diffs::Diffs;
pub use self::footprint::MAX_HISTORY_BYTES;
pub use self::listeners::ListenerId;
pub(crate) use self::listeners::Listeners;
pub(crate) use self::log::Log;
pub(crate) use self::origin::MAX_RECORDED_FRAMES;
pub use self::origin::Origin;
pub use self::output::{Channel, Output};
use self::portable::Portable;
pub use self::portable::make_portable;
pub use self::trace::{Point, Trace};
use crate::DiagnosticCode;

/// The histories, which a checkpoint saves along with the world. They serialise as a snapshot has them.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct History {
    pub(crate) outputs: Log<Output>,
    pub(crate) traces: Log<Trace>,
    #[serde(rename = "playerEventTraces")]
    pub(crate) event_traces: Log<crate::EventTrace>,
}

impl History {
    /// The same histories, with their paths made [portable](make_portable).
    pub(crate) fn portable(&self) -> impl Serialize {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Histories<'a> {
            outputs: Portable<'a, Output>,
            traces: Portable<'a, Trace>,
            player_event_traces: &'a Log<crate::EventTrace>,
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
pub(crate) fn log_is_full(records: &str) -> Fault {
    let message =
        format!("no more {records} are kept: the limit of {} MiB was reached", MAX_HISTORY_BYTES >> 20);
    Fault::new(DiagnosticCode::SandboxLimit, message).with_hint(
        "reset the world or restore a checkpoint, or record less with `traceMode` and `commandFeedback`",
    )
}
