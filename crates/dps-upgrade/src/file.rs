//! A file's bytes to its new bytes, whatever its encoding, with the lines that its remarks are then on.

use similar::{DiffOp, TextDiff};

use crate::context::Remark;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Gives the new bytes, and each remark with its line in them, from 1.
pub(crate) fn upgrade(
    bytes: &[u8],
    rewrite: impl FnOnce(&str, &mut Vec<Remark>) -> String,
) -> (Vec<u8>, Vec<(u32, String)>) {
    // Any other encoding is read as Latin-1, which gives every byte back as it was.
    let utf8 = std::str::from_utf8(bytes).ok();
    let whole = utf8.map_or_else(|| bytes.iter().copied().map(char::from).collect(), str::to_owned);
    let text = whole.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&whole);
    let mut remarks = Vec::new();
    let new = rewrite(text, &mut remarks);
    let lines = new_lines(text, &new, remarks);
    let new = format!("{}{new}", &whole[..whole.len() - text.len()]);
    match utf8 {
        Some(_) => (new.into_bytes(), lines),
        None => (new.chars().flat_map(latin1).collect(), lines),
    }
}

/// A character beyond Latin-1 can only have come from an escape.
fn latin1(character: char) -> Vec<u8> {
    u8::try_from(character).map_or_else(|_| character.to_string().into_bytes(), |byte| vec![byte])
}

fn new_lines(old: &str, new: &str, remarks: Vec<Remark>) -> Vec<(u32, String)> {
    if remarks.is_empty() {
        return Vec::new();
    }
    let breaks: Vec<_> = old.match_indices('\n').map(|(offset, _)| offset).collect();
    let is_aligned = breaks.len() == new.matches('\n').count();
    // Lines are compared without their indentation, which a new value around them changes.
    let [old_lines, new_lines] = [old, new].map(|text| text.split('\n').map(str::trim).collect::<Vec<_>>());
    let changes: Vec<DiffOp> = match is_aligned {
        true => Vec::new(),
        false => TextDiff::from_slices(&old_lines, &new_lines).ops().to_vec(),
    };
    let place = |Remark { offset, message }| {
        let line = breaks.partition_point(|&end| end < offset);
        let line = changes.iter().find(|change| change.old_range().contains(&line)).map_or(line, |change| {
            let new = change.new_range();
            (new.start + line - change.old_range().start).min(new.end.saturating_sub(1).max(new.start))
        });
        (u32::try_from(line + 1).unwrap_or(u32::MAX), message)
    };
    let mut placed: Vec<_> = remarks.into_iter().map(place).collect();
    placed.sort();
    placed.dedup();
    placed
}
