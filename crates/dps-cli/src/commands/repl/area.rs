//! Inspecting the blocks of a test's area, in the test's coordinates.

use datapack_sandbox::{Result, Sandbox, TestArea};

use super::inspect::{self, Lines};
use super::request::split_word;

/// Answers the words after `inspect`, if their topic means something else in a test.
pub(super) fn inspect(sandbox: &Sandbox, area: &TestArea, text: &str) -> Option<Result<Lines>> {
    let (topic, rest) = split_word(text);
    let words: Vec<_> = rest.split_whitespace().collect();
    let position = || inspect::position(&words, area.origin);
    match (topic, words.len()) {
        ("block", 3) => Some(position().and_then(|at| Ok(vec![block_text(sandbox, area, at)?]))),
        ("biome", 3) => Some(position().map(|at| vec![sandbox.biome(at).to_string()])),
        ("blocks", 0) => Some(blocks(sandbox, area)),
        _ => None,
    }
}

fn block_text(sandbox: &Sandbox, area: &TestArea, position: [i32; 3]) -> Result<String> {
    sandbox.block_in(area.dimension.as_str(), position).map(inspect::block_text)
}

/// All but air, from the bottom up. Blocks of one kind in a row along x share a line.
fn blocks(sandbox: &Sandbox, area: &TestArea) -> Result<Lines> {
    let ([left, bottom, front], [width, height, length]) = (area.origin, area.size);
    let mut lines = Lines::new();
    for (y, z) in (0..height).flat_map(|y| (0..length).map(move |z| (y, z))) {
        let row = (0..width).map(|x| Ok((x, block_text(sandbox, area, [left + x, bottom + y, front + z])?)));
        let row = row.collect::<Result<Vec<_>>>()?;
        lines.extend(row.chunk_by(|a, b| a.1 == b.1).filter_map(|run| match run {
            [(_, block), ..] if block == "minecraft:air" => None,
            [(first, block), .., (last, _)] => Some(format!("~{first}..~{last} ~{y} ~{z} {block}")),
            _ => run.first().map(|(x, block)| format!("~{x} ~{y} ~{z} {block}")),
        }));
    }
    Ok(lines)
}
