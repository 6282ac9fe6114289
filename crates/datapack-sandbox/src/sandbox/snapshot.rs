//! The whole state as JSON, within the limit on its size.

use std::io;

use serde::Serialize;
use serde_json::{Map, Value};

use super::Sandbox;
use crate::{Error, ErrorCode, Result};

#[derive(Serialize)]
struct Snapshot<H> {
    #[serde(flatten)]
    world: Map<String, Value>,
    #[serde(flatten)]
    history: H,
    version: &'static str,
}

/// Passes bytes on until it has taken its allowance.
struct Limited<W> {
    inner: W,
    bytes_left: u64,
}

impl<W: io::Write> io::Write for Limited<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes_left =
            self.bytes_left.checked_sub(bytes.len() as u64).ok_or(io::ErrorKind::FileTooLarge)?;
        self.inner.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

impl Sandbox {
    /// The world, the histories and the version as JSON. The same packs, seed and operations give the same value.
    ///
    /// ```
    /// use datapack_sandbox::{Sandbox, state_diff};
    ///
    /// let mut sandbox = Sandbox::builder().build()?;
    /// let before = sandbox.snapshot()?;
    /// sandbox.run_ticks(3)?;
    /// let changes = state_diff(&before, &sandbox.snapshot()?);
    /// assert!(changes.iter().any(|change| change.to_string() == "~ /gameTime: 0 -> 3"));
    /// # Ok::<(), datapack_sandbox::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If [its text](Self::snapshot_string) would pass [`Limits::max_snapshot_bytes`](crate::Limits).
    pub fn snapshot(&self) -> Result<Value> {
        let Snapshot { mut world, history, version } =
            self.write_snapshot(&self.runtime.history, io::sink())?;
        if let Ok(Value::Object(histories)) = serde_json::to_value(history) {
            world.extend(histories);
        }
        world.insert("version".to_owned(), version.into());
        Ok(world.into())
    }

    /// The [snapshot](Self::snapshot) as text, indented by two spaces.
    ///
    /// # Errors
    ///
    /// As for [`Sandbox::snapshot`].
    pub fn snapshot_string(&self) -> Result<String> {
        self.snapshot_text(&self.runtime.history)
    }

    /// The same text, to be stored: its paths are made [portable](crate::make_portable), so it does not depend on
    /// where the packs are.
    ///
    /// # Errors
    ///
    /// As for [`Sandbox::snapshot`].
    pub fn portable_snapshot_string(&self) -> Result<String> {
        self.snapshot_text(self.runtime.history.portable())
    }

    /// The [snapshot](Self::snapshot) in a form that serialises without copying the histories first.
    ///
    /// # Errors
    ///
    /// As for [`Sandbox::snapshot`].
    pub fn snapshot_view(&self) -> Result<impl Serialize> {
        self.write_snapshot(&self.runtime.history, io::sink())
    }

    /// The [snapshot](Self::snapshot) without the histories and the version. No limit of the sandbox's applies.
    ///
    /// # Errors
    ///
    /// If the world holds more than about two million blocks or 128 MiB of NBT.
    pub fn world_snapshot(&self) -> Result<Value> {
        self.world.snapshot().map(Value::from).map_err(|error| self.snapshot_error(error))
    }

    fn snapshot_text(&self, history: impl Serialize) -> Result<String> {
        let mut text = Vec::new();
        self.write_snapshot(history, &mut text)?;
        String::from_utf8(text).map_err(|error| self.snapshot_error(error))
    }

    fn write_snapshot<H: Serialize>(&self, history: H, writer: impl io::Write) -> Result<Snapshot<H>> {
        let limit = self.limits().max_snapshot_bytes;
        let too_large = || {
            self.snapshot_error(format_args!(
                "the snapshot is larger than the limit of {limit} bytes; raise `maxSnapshotBytes` \
                 (`--max-snapshot-bytes`) or record fewer traces"
            ))
        };
        if self.world.least_snapshot_bytes() > limit {
            return Err(too_large());
        }
        let world = self.world.snapshot().map_err(|error| self.snapshot_error(error))?;
        let snapshot = Snapshot { world, history, version: self.version() };
        serde_json::to_writer_pretty(Limited { inner: writer, bytes_left: limit }, &snapshot)
            .map_err(|_| too_large())?;
        Ok(snapshot)
    }

    fn snapshot_error(&self, cause: impl ToString) -> Error {
        Error::new(ErrorCode::CommandError, cause.to_string()).in_version(self.version())
    }
}
