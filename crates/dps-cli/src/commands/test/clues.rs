//! The account of why an assertion did not hold.

use datapack_sandbox::{Caller, Clue};

use crate::diagnostics::relative;
use crate::terminal::{FAINT, STRONG, clean, paint};

/// The most characters of a command that are shown.
const MAX_COMMAND: usize = 140;
/// The most callers that are.
const MAX_CALLERS: usize = 4;

/// Each clue with its line and its callers, indented under the one that it explains.
pub(super) fn render(clues: &[Clue]) -> String {
    let mut lines = vec![paint(STRONG, "why:")];
    for clue in clues {
        let indent = "  ".repeat(clue.depth + 1);
        let mut message = clue.message.lines().map(clean);
        lines.push(format!("{indent}- {}", message.next().unwrap_or_default()));
        let details = message.chain(source_line(clue)).chain(callers(&clue.callers));
        lines.extend(details.map(|detail| format!("{indent}  {detail}")));
    }
    lines.join("\n")
}

fn place(file: &str, line: Option<u32>) -> String {
    clean(&relative(file)) + &line.map(|line| format!(":{line}")).unwrap_or_default()
}

fn source_line(clue: &Clue) -> Option<String> {
    let command = clue.command.as_deref().map(|command| match command.char_indices().nth(MAX_COMMAND) {
        Some((end, _)) => format!("  {}…", clean(&command[..end])),
        None => format!("  {}", clean(command)),
    });
    Some(format!(
        "--> {}{}",
        place(clue.file.as_deref()?, clue.line),
        paint(FAINT, command.unwrap_or_default())
    ))
}

fn callers(callers: &[Caller]) -> Option<String> {
    let mut places: Vec<_> = callers.iter().map(|caller| place(&caller.file, caller.line)).collect();
    if places.len() > MAX_CALLERS {
        places.splice(MAX_CALLERS - 1..places.len() - 1, ["…".to_owned()]);
    }
    (!places.is_empty()).then(|| paint(FAINT, format!("from {}", places.join(", "))))
}
