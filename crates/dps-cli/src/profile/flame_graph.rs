//! A profile's call stacks as an SVG flame graph.

use datapack_sandbox::{Error, ProfileReport, Result};
use dps_test::{OutputFormat, Signature};
use inferno::flamegraph::{self, Options};

pub(super) const FORMAT: OutputFormat = OutputFormat::new(
    "a flame graph",
    &[Signature::Text(r"(?s)<\?xml.*<svg.*<!-- ?Flame graph stack visualization")],
);

/// The report must have at least one command.
pub(super) fn draw(report: &ProfileReport) -> Result<Vec<u8>> {
    // An id has no `;` or space, so it needs no quoting here, and inferno escapes it for XML.
    let folded: Vec<String> =
        report.stacks.iter().map(|(stack, commands)| format!("{} {commands}", stack.join(";"))).collect();
    let mut options = Options::default();
    options.title = "Commands by call stack".to_owned();
    options.subtitle = Some("Width is commands run. Recursion is collapsed. Click to zoom.".to_owned());
    options.count_name = "commands".to_owned();
    options.deterministic = true;
    let mut svg = Vec::new();
    flamegraph::from_lines(&mut options, folded.iter().map(String::as_str), &mut svg)
        .map_err(|error| Error::input(format!("cannot draw the flame graph: {error}")))?;
    Ok(svg)
}
