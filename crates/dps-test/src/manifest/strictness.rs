//! What a manifest says, or fails to say, that bears on its verdict.

use datapack_sandbox::{Diagnostic, DiagnosticCode, UnsupportedMode};

use super::Manifest;

impl Manifest {
    /// Its `unsupported`, if it has one. Running it reports a mode that does not exist.
    pub fn unsupported(&self) -> Option<UnsupportedMode> {
        self.setting(|document| document.unsupported.as_ref())?.1.parse().ok()
    }

    /// Those of its [warnings](Self::warnings) that are about a key which would be ignored.
    pub fn unknown_keys(&self) -> impl Iterator<Item = &Diagnostic> {
        self.warnings().iter().filter(|warning| warning.code == DiagnosticCode::UnknownKey)
    }
}
