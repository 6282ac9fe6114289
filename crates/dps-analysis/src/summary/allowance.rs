//! `# dps: allow CODE`, which silences a code for the next command.

use std::ops::RangeInclusive;

use dps_diagnostic::{DiagnosticCode, Fault};
use dps_syntax::file::{self, Line};

/// The codes that are allowed for one command.
#[derive(Debug)]
pub(super) struct Allowance {
    /// From the comment to the command's last line.
    pub(super) lines: RangeInclusive<u32>,
    pub(super) codes: Vec<DiagnosticCode>,
}

/// The allowances of a file, in order. `refuse` is told of each comment that allows nothing.
pub(super) fn read(text: &str, mut refuse: impl FnMut(&Line, Fault)) -> Vec<Allowance> {
    let (mut allowances, mut pending) = (Vec::new(), None);
    if !text.contains("dps:") {
        return allowances;
    }
    for line in file::joined_lines(text).flatten() {
        if line.is_code() {
            let last = line.locate(line.text.len()).line;
            allowances.extend(pending.take().map(|(first, codes)| Allowance { lines: first..=last, codes }));
        } else if let Some(names) = allowed_names(&line.text) {
            let (_, codes) = pending.get_or_insert((line.number, Vec::new()));
            let mut names = names.split([',', ' ', '\t']).filter(|name| !name.is_empty()).peekable();
            if names.peek().is_none() {
                let fault = Fault::new(DiagnosticCode::IgnoredDirective, "this comment names no code");
                refuse(&line, fault.with_hint("add the code that lint prints in square brackets"));
            }
            for name in names {
                match name.parse() {
                    Ok(code) => codes.push(code),
                    Err(_) => {
                        let known = DiagnosticCode::ALL.iter().map(|code| code.as_str());
                        refuse(&line, Fault::unknown(DiagnosticCode::IgnoredDirective, "code", name, known));
                    }
                }
            }
        }
    }
    allowances
}

/// What follows `# dps: allow`, up to a reason in brackets.
fn allowed_names(comment: &str) -> Option<&str> {
    let directive = comment.strip_prefix('#')?.trim_start().strip_prefix("dps:")?;
    let names = directive.trim_start().strip_prefix("allow")?;
    Some(names.split_once('(').map_or(names, |(names, _)| names))
}
