//! A profile as text.

use std::cmp::Reverse;

use datapack_sandbox::{MAX_PROFILED_DEPTH, MAX_PROFILED_STACKS, ProfileReport, SelectorLine, TickProfile};

use crate::diagnostics::relative;
use crate::terminal::{STRONG, clean};

const FUNCTION_ROWS: usize = 20;
const SELECTOR_ROWS: usize = 10;
const COMMAND_WIDTH: usize = 70;

pub(super) fn render(report: &ProfileReport) -> String {
    let summary =
        format!("{STRONG}Profile{STRONG:#}  commands: {}, ticks: {}\n", report.commands, report.ticks());
    let note = report.has_truncated_stacks.then(|| {
        format!(
            "The flame graph keeps {MAX_PROFILED_STACKS} stacks of up to {MAX_PROFILED_DEPTH} functions. \
             Calls past that are drawn as their caller.\n"
        )
    });
    let parts = [Some(summary), functions(report), ticks(report), selectors(report), chain(report), note];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

pub(super) fn tick_name(tick: &TickProfile) -> String {
    format!("tick {}{}", tick.game_time, in_run(tick.run.as_deref()))
}

fn in_run(run: Option<&str>) -> String {
    run.map(|run| format!(" in {}", clean(run))).unwrap_or_default()
}

fn functions(report: &ProfileReport) -> Option<String> {
    let mut functions: Vec<_> = report.functions.iter().collect();
    functions.sort_by_key(|(_, function)| Reverse((function.own, function.total)));
    let rows = functions.into_iter().map(|(id, function)| {
        let [own, total, calls] =
            [function.own, function.total, function.calls].map(|count| count.to_string());
        [own, percent(function.own, report.commands), total, calls, id.to_string()]
    });
    table(["own", "share", "total", "calls", "function"], rows, FUNCTION_ROWS)
}

fn ticks(report: &ProfileReport) -> Option<String> {
    let rows: Vec<_> = (report.heaviest_ticks.iter())
        .filter_map(|tick| {
            let (function, own) = tick.heaviest_function.as_ref()?;
            Some([tick.commands.to_string(), format!("{}, most in {function} ({own})", tick_name(tick))])
        })
        .collect();
    let heaviest = table(["commands", "heaviest ticks"], rows.into_iter(), ProfileReport::HEAVIEST_TICKS)?;
    let commands: u64 = report.tick_counts.iter().map(|(commands, ticks)| commands * ticks).sum();
    let mean = commands as f64 / report.ticks() as f64;
    let least = report.tick_counts.keys().next()?;
    Some(format!("{heaviest}A tick runs {mean:.1} commands on average, and at least {least}.\n"))
}

fn selectors(report: &ProfileReport) -> Option<String> {
    let mut selectors: Vec<_> = report.selectors.iter().collect();
    selectors.sort_by_key(|(_, cost)| Reverse(cost.scanned));
    let rows = selectors.into_iter().map(|(line, cost)| {
        let text = format!("{}  {}", place(line), shortened(&line.command));
        [cost.scanned.to_string(), cost.searches.to_string(), text]
    });
    table(["entities scanned", "searches", "line"], rows, SELECTOR_ROWS)
}

fn place(line: &SelectorLine) -> String {
    let owner = match &line.file {
        Some(file) if &*line.function == ProfileReport::TYPED => clean(&relative(&**file)),
        _ => line.function.to_string(),
    };
    line.line.map_or_else(|| owner.clone(), |number| format!("{owner}:{number}"))
}

fn chain(report: &ProfileReport) -> Option<String> {
    let chain = report.longest_chain.as_ref()?;
    Some(format!(
        "{STRONG}Longest chain{STRONG:#}  {} of the game's limit of {} ({}), from `{}`{}\n",
        chain.length,
        chain.limit,
        percent(chain.length, chain.limit),
        shortened(&chain.start),
        in_run(chain.run.as_deref()),
    ))
}

fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", part as f64 * 100.0 / whole.max(1) as f64)
}

fn shortened(command: &str) -> String {
    let end = command.char_indices().nth(COMMAND_WIDTH).map_or(command.len(), |(end, _)| end);
    format!("{}{}", clean(&command[..end]), if end < command.len() { "…" } else { "" })
}

/// The first `most` rows, if there are any. All columns but the last are numbers.
fn table<const N: usize>(
    headings: [&str; N],
    rows: impl ExactSizeIterator<Item = [String; N]>,
    most: usize,
) -> Option<String> {
    let left_out = rows.len().saturating_sub(most);
    let rows: Vec<_> = rows.take(most).collect();
    let mut widths = headings.map(str::len);
    for (column, width) in widths.iter_mut().enumerate() {
        let widest = rows.iter().map(|row| row[column].len()).max()?;
        *width = if column + 1 == N { 0 } else { widest.max(*width) };
    }
    let line = |cells: [String; N]| -> String {
        cells.iter().zip(widths).map(|(cell, width)| format!("  {cell:>width$}")).collect()
    };
    let mut text = format!("{STRONG}{}{STRONG:#}\n", line(headings.map(str::to_owned)));
    text.extend(rows.into_iter().map(|row| line(row) + "\n"));
    if left_out > 0 {
        text += &format!("  … and {left_out} more\n");
    }
    Some(text)
}
