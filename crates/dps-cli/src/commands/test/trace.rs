//! `--trace`: the lines that a test ran, by tick and depth.

use datapack_sandbox::{LineOutcome, TracedLine};

use crate::terminal::{BAD, CAUTION, FAINT, STRONG, clean, paint};

/// Past this depth, lines are indented no further and say how deep they are.
const MAX_INDENTED: usize = 16;

/// Ticks in a row that ran the same lines with the same outcomes are shown once.
pub(super) fn render(trace: &[TracedLine]) -> String {
    let ticks = trace.chunk_by(|a, b| a.tick == b.tick);
    let ticks: Vec<_> =
        ticks.map(|lines| (lines[0].tick, lines.iter().map(line).collect::<Vec<_>>())).collect();
    let runs = ticks.chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1).map(|run| {
        let heading = match run {
            [(first, _), .., (last, _)] => format!("ticks {first} to {last}, each"),
            _ => format!("tick {}", run[0].0),
        };
        format!("{}\n{}", paint(STRONG, heading), run[0].1.join("\n"))
    });
    runs.collect::<Vec<_>>().join("\n")
}

fn line(line: &TracedLine) -> String {
    let indent = "  ".repeat(line.depth.min(MAX_INDENTED) + 1);
    let depth = if line.depth > MAX_INDENTED { format!("({} deep) ", line.depth) } else { String::new() };
    let number = line.line.map(|number| format!(":{number}")).unwrap_or_default();
    let place = format!("{depth}{}{number}", clean(line.function.as_deref().unwrap_or("test")));
    let outcome = match &line.outcome {
        LineOutcome::Failed => paint(CAUTION, "  [failed]"),
        LineOutcome::Stopped(subcommand) => paint(CAUTION, format!("  [stopped at `{}`]", clean(subcommand))),
        LineOutcome::Error(message) => paint(BAD, format!("  [error: {}]", clean(message))),
        _ => String::new(),
    };
    format!("{indent}{}  {}{outcome}", paint(FAINT, place), clean(&line.command))
}
