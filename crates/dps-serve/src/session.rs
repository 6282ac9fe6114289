//! What lasts from one request to the next.

use datapack_sandbox::render::Renderer;
use datapack_sandbox::{Cancellation, Error, ResourceSummary, Result, Sandbox};
use serde::Serialize;

#[derive(Debug)]
pub(crate) struct Session {
    pub(crate) sandbox: Option<Sandbox>,
    pub(crate) renderer: Renderer,
    /// What `interrupt` sets. Every sandbox of the session gets it.
    pub(crate) cancellation: Cancellation,
}

impl Session {
    pub(crate) fn new(cancellation: Cancellation) -> Self {
        Self { sandbox: None, renderer: Renderer::new(), cancellation }
    }

    pub(crate) fn is_open(&self) -> bool {
        self.sandbox.is_some()
    }

    pub(crate) fn sandbox(&mut self) -> Result<&mut Sandbox> {
        self.sandbox.as_mut().ok_or_else(no_sandbox)
    }
}

pub(crate) fn no_sandbox() -> Error {
    Error::input("there is no sandbox yet; call `createSandbox` first")
}

/// The counts that most results carry. Gathering them takes constant time.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct State<'a> {
    version: &'static str,
    game_time: i64,
    entities: usize,
    players: usize,
    outputs: usize,
    traces: usize,
    event_traces: usize,
    functions: usize,
    checkpoints: Vec<&'a str>,
    resources: &'a ResourceSummary,
}

impl<'a> State<'a> {
    pub(crate) fn of(sandbox: &'a Sandbox) -> Self {
        let resources = sandbox.resource_summary();
        Self {
            version: sandbox.version(),
            game_time: sandbox.game_time(),
            entities: sandbox.world().entity_count(),
            players: sandbox.world().player_count(),
            outputs: sandbox.outputs().len(),
            traces: sandbox.traces().len(),
            event_traces: sandbox.event_traces().len(),
            functions: resources.functions,
            checkpoints: sandbox.checkpoint_names().collect(),
            resources,
        }
    }
}
