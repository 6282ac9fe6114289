//! A function or a test, line by line. All but the commands that change stays as it is.

use dps_nbt::Span;
use dps_syntax::file::lines;
use similar::{Algorithm, DiffOp, capture_diff_slices};

use crate::context::Remark;
use crate::tree::Syntax;
use crate::walk::{Stage, Walker};

/// The directives of PackTest that have a command.
const DIRECTIVES: [&str; 2] = ["@beforebatch ", "@afterbatch "];

pub(crate) fn upgrade(stages: &[Stage], text: &str, remarks: &mut Vec<Remark>) -> String {
    let (mut upgraded, mut done) = (String::with_capacity(text.len()), 0);
    for line in lines(text).flatten() {
        let start = line.locate(0).offset;
        let Some(new) = command(stages, &line.text, start, remarks) else { continue };
        let end = line.file_span(Span::new(0, line.text.len())).range().end;
        upgraded += &directives(stages, &text[done..start], done, remarks);
        upgraded += &continued(&text[start..end], &line.text, &new);
        done = end;
    }
    upgraded + &directives(stages, &text[done..], done, remarks)
}

fn command(stages: &[Stage], line: &str, offset: usize, remarks: &mut Vec<Remark>) -> Option<String> {
    stages.iter().fold(None, |changed: Option<String>, stage| {
        let mut walker = Walker::new(stage, Syntax::Snbt, offset);
        let new = walker.function_line(changed.as_deref().unwrap_or(line));
        remarks.extend(walker.into_remarks());
        new.or(changed)
    })
}

/// Upgrades the commands in the comments of `text`, which starts at `offset`.
fn directives(stages: &[Stage], text: &str, mut offset: usize, remarks: &mut Vec<Remark>) -> String {
    let upgrade = |line: &str| {
        let comment = line.trim().strip_prefix('#').unwrap_or_default().trim_start();
        let old = DIRECTIVES.iter().find_map(|directive| comment.strip_prefix(directive));
        let new = old.and_then(|old| Some(line.replacen(old, &command(stages, old, offset, remarks)?, 1)));
        offset += line.len();
        new.unwrap_or_else(|| line.to_owned())
    };
    text.split_inclusive('\n').map(upgrade).collect()
}

/// `new`, broken over lines where `written` breaks `old`.
fn continued(written: &str, old: &str, new: &str) -> String {
    if written == old {
        return new.to_owned();
    }
    let (old_words, new_words) = (words(old), words(new));
    let changes = capture_diff_slices(Algorithm::Myers, &old_words, &new_words);
    let (old_starts, new_starts) = (starts(&old_words), starts(&new_words));
    let moved = |offset: usize| {
        let holder = changes.iter().find(|change| offset < old_starts[change.old_range().end]);
        holder.map_or(new.len(), |change| match *change {
            DiffOp::Equal { old_index, new_index, .. } => {
                new_starts[new_index] + offset - old_starts[old_index]
            }
            _ => new_starts[change.new_range().start],
        })
    };
    let (mut text, mut done) = (String::new(), 0);
    for (offset, junction) in junctions(written) {
        let place = moved(offset).max(done);
        // A line's leading spaces are dropped, so they have to end the line before.
        let place = new.len() - new[place..].trim_start().len();
        text.extend([&new[done..place], junction]);
        done = place;
    }
    text + &new[done..]
}

/// Each `\` that ends a line, with all up to the next line's text, and where it falls in the joined line.
fn junctions(written: &str) -> Vec<(usize, &str)> {
    let (mut found, mut rest, mut offset) = (Vec::new(), written, 0);
    while let Some(line_end) = rest.find(['\r', '\n']) {
        let start = rest[..line_end].rfind('\\').unwrap_or(line_end);
        let end = rest.len() - rest[line_end..].trim_start_matches(|next| next <= ' ').len();
        offset += start;
        found.push((offset, &rest[start..end]));
        rest = &rest[end..];
    }
    found
}

/// Runs of letters and digits, and each other character by itself.
fn words(text: &str) -> Vec<&str> {
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let pieces = text.split_inclusive(|character| !is_word(character));
    let halves = pieces
        .flat_map(|piece| <[&str; 2]>::from(piece.split_at(piece.find(|it| !is_word(it)).unwrap_or(0))));
    halves.filter(|word| !word.is_empty()).collect()
}

/// Where each word starts, and then where the last ends.
fn starts(words: &[&str]) -> Vec<usize> {
    let ends = words.iter().scan(0, |end, word| {
        *end += word.len();
        Some(*end)
    });
    [0].into_iter().chain(ends).collect()
}
