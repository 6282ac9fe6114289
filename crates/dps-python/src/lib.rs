//! `datapack_sandbox._native`, which the Python package wraps.
//!
//! Nothing here is public to Python's users: defaults, keywords and record types live in `python/datapack_sandbox`.
//! Records cross as JSON text in the protocol's shapes. NBT arrives as SNBT and leaves as typed values.

#![cfg(feature = "extension")]

mod call;
mod interrupt;
mod nbt;
mod options;
mod outcome;
mod sandbox;
mod testing;
mod world;

#[pyo3::pymodule]
mod _native {
    use datapack_sandbox::{Version, state_diff};
    use dps_test::{OutputFile, OutputFormat};
    use pyo3::prelude::*;

    use crate::call::{from_json, native, to_json};
    #[pymodule_export]
    use crate::nbt::parse_snbt;
    #[pymodule_export]
    use crate::outcome::Outcome;
    #[pymodule_export]
    use crate::sandbox::Sandbox;
    #[pymodule_export]
    use crate::testing::{GameTest, Manifest, ManifestRunner, game_tests, run_tests};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn game_versions() -> Vec<&'static str> {
        Version::all().map(Version::id).collect()
    }

    #[pyfunction]
    fn declared_versions(py: Python<'_>, pack: std::path::PathBuf) -> PyResult<Vec<&'static str>> {
        native(py, || Ok(Version::declared_by(pack)?.into_iter().map(Version::id).collect()))
    }

    #[pyfunction]
    fn write_png(py: Python<'_>, path: std::path::PathBuf, png: &[u8]) -> PyResult<()> {
        native(py, || OutputFile::new(path, OutputFormat::PNG).write(png))
    }

    #[pyfunction]
    fn diff(py: Python<'_>, before: &str, after: &str) -> PyResult<String> {
        native(py, || to_json(&state_diff(&from_json(before)?, &from_json(after)?)))
    }
}
