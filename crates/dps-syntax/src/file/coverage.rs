//! Ward's `# @coverage` comments in a function file.

use super::lines::{Line, joined_lines};

/// The commands that are left out of coverage: the one after `ignore`, and all from `off` up to `on`.
pub fn unmeasured_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let (mut is_off, mut ignores_next) = (false, false);
    joined_lines(text).flatten().filter(move |line| {
        if line.is_code() {
            return std::mem::take(&mut ignores_next) || is_off;
        }
        match marker(&line.text) {
            Some("ignore") => ignores_next = true,
            Some("off") => is_off = true,
            Some("on") => is_off = false,
            _ => {}
        }
        false
    })
}

fn marker(comment: &str) -> Option<&str> {
    let value = comment.strip_prefix('#')?.trim_start().strip_prefix("@coverage")?;
    value.starts_with(char::is_whitespace).then(|| value.trim_start())
}
