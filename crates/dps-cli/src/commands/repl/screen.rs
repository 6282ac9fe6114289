//! How the REPL's answers look. Text from packs is cleaned of control characters here.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Effects, RgbColor, Style};
use datapack_sandbox::{
    Channel, Diagnostic, DiffEntry, DiffKind, Error, EventTrace, LineOutcome, Output, RunResult, Segment,
    Trace,
};
use serde_json::Value;

use crate::diagnostics;
use crate::terminal::{FAINT, STRONG, clean};

/// How many changes and outputs an action shows unasked.
const CHANGES_SHOWN: usize = 12;
const OUTPUTS_SHOWN: usize = 200;
const CHANGE_WIDTH: usize = 160;

const PLAIN: Style = Style::new();

/// The lines that are still to be printed.
#[derive(Debug, Default)]
pub(super) struct Screen(Vec<String>);

impl Screen {
    pub(super) fn flush(&mut self) -> io::Result<()> {
        let mut stdout = anstream::stdout().lock();
        self.0.drain(..).try_for_each(|line| writeln!(stdout, "{}", line.trim_end()))
    }

    fn line(&mut self, style: Style, text: impl Display) {
        self.0.push(paint(style, &text.to_string()));
    }

    /// Repeats a piped line, so that the output reads as a session does.
    pub(super) fn echo(&mut self, line: &str) {
        self.line(STRONG, format_args!("> {line}"));
    }

    pub(super) fn note(&mut self, text: impl Display) {
        self.line(FAINT, text);
    }

    pub(super) fn list(&mut self, lines: Vec<String>) {
        if lines.is_empty() {
            self.note("none");
        }
        lines.iter().for_each(|line| self.line(PLAIN, line));
    }

    pub(super) fn columns<'a>(&mut self, rows: impl IntoIterator<Item = (&'a str, impl Display)>) {
        let rows: Vec<_> = rows.into_iter().collect();
        let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        self.0.extend(rows.iter().map(|(name, text)| format!("{STRONG}{name:width$}{STRONG:#}  {text}")));
    }

    pub(super) fn error(&mut self, error: &Error) {
        self.0.push(diagnostics::render_error(error));
    }

    pub(super) fn warnings<'a>(&mut self, warnings: impl IntoIterator<Item = &'a Diagnostic>) {
        self.0.extend(warnings.into_iter().map(diagnostics::render));
    }

    pub(super) fn outputs<'a>(&mut self, mut outputs: impl Iterator<Item = &'a Output>) {
        outputs.by_ref().take(OUTPUTS_SHOWN).for_each(|output| self.output(output));
        if let left_out @ 1.. = outputs.count() {
            self.note(format_args!("… and {left_out} more outputs: see `inspect outputs`"));
        }
    }

    fn output(&mut self, output: &Output) {
        let label = match (output.channel, output.targets.join(", ")) {
            (Channel::Data, _) => String::new(),
            (_, targets) if targets.is_empty() => format!("[{}] ", output.command),
            (_, targets) => format!("[{} -> {targets}] ", output.command),
        };
        let text = match &output.segments[..] {
            [] => paint(PLAIN, &output.text),
            segments => segments.iter().map(|segment| paint(style_of(segment), &segment.text)).collect(),
        };
        self.0.push(paint(FAINT, &label) + &text);
    }

    /// The first few changes, cut to a line each.
    pub(super) fn changes(&mut self, changes: &[DiffEntry]) {
        // A snapshot has each player twice: by name, and among the entities.
        let of_players: Vec<_> = changes.iter().filter_map(|change| within("/players/", change)).collect();
        let mut changes = changes
            .iter()
            .filter(|change| within("/entities/", change).is_none_or(|twin| !of_players.contains(&twin)));
        for change in changes.by_ref().take(CHANGES_SHOWN) {
            let mut text = change.to_string();
            if let Some((end, _)) = text.char_indices().nth(CHANGE_WIDTH) {
                text.replace_range(end.., "…");
            }
            self.line(color_of(change), text);
        }
        if let left_out @ 1.. = changes.count() {
            self.note(format_args!("… and {left_out} more changes: see `diff last`"));
        }
    }

    pub(super) fn all_changes(&mut self, changes: &[DiffEntry]) {
        if changes.is_empty() {
            self.note("nothing changed");
        }
        changes.iter().for_each(|change| self.line(color_of(change), change));
    }

    pub(super) fn trace(&mut self, trace: &Trace, outcome: LineOutcome) {
        let place = match trace.source.function_stack.last() {
            Some(frame) => format!("{}:{}: ", frame.id, frame.line.unwrap_or_default()),
            None => String::new(),
        };
        let (word, detail) = match outcome {
            LineOutcome::Succeeded => ("ok  ", String::new()),
            LineOutcome::Stopped(subcommand) => ("stop", format!("  [at `{subcommand}`]")),
            LineOutcome::Error(message) => ("fail", format!("  [error: {message}]")),
            _ => ("fail", String::new()),
        };
        self.note(format_args!("trace {word} {place}{}{detail}", trace.command));
    }

    pub(super) fn result(&mut self, result: &RunResult) {
        let outcome = match result.return_value {
            _ if !result.success => "failed".to_owned(),
            Some(value) => format!("result {value}"),
            None => "done".to_owned(),
        };
        match result.commands {
            1 => self.note(outcome),
            commands => self.note(format_args!("{outcome}, {commands} commands")),
        }
    }

    pub(super) fn event(&mut self, event: &EventTrace) {
        for met in &event.advancements {
            let ending = if met.completed { ", which completes it" } else { "" };
            self.note(format_args!("{} met `{}`{ending}", met.id, met.criterion));
        }
        for unmet in &event.advancement_failures {
            self.note(format_args!("{} did not meet `{}`: {}", unmet.id, unmet.criterion, unmet.reason));
        }
        self.note("done");
    }
}

fn paint(style: Style, text: &str) -> String {
    let lines: Vec<_> = text.split('\n').map(clean).collect();
    format!("{style}{}{style:#}", lines.join("\n"))
}

/// A change inside one member of `collection`, without the member's key.
fn within<'a>(
    collection: &str,
    change: &'a DiffEntry,
) -> Option<(&'a str, &'a Option<Value>, &'a Option<Value>)> {
    let (_, path) = change.path.strip_prefix(collection)?.split_once('/')?;
    Some((path, &change.before, &change.after))
}

fn color_of(change: &DiffEntry) -> Style {
    match change.kind {
        DiffKind::Added => AnsiColor::Green.on_default(),
        DiffKind::Removed => AnsiColor::Red.on_default(),
        DiffKind::Changed => AnsiColor::Yellow.on_default(),
    }
}

fn style_of(segment: &Segment) -> Style {
    let effects = Effects::new()
        .set(Effects::BOLD, segment.bold)
        .set(Effects::ITALIC, segment.italic)
        .set(Effects::UNDERLINE, segment.underlined)
        .set(Effects::STRIKETHROUGH, segment.strikethrough);
    let color = segment.color.map(|color| {
        let [_, red, green, blue] = color.rgb().to_be_bytes();
        RgbColor(red, green, blue).into()
    });
    Style::new().fg_color(color).effects(effects)
}
