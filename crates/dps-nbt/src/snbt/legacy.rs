//! Bare words before 1.21.5: a number or a boolean if it is one, and otherwise a string.

use crate::{Reader, Span, SyntaxError, Tag, TagType};

pub(super) fn read_word(reader: &mut Reader<'_>) -> Result<Tag, SyntaxError> {
    match reader.read_unquoted() {
        "" => Err(reader.error("expected a value")),
        word => Ok(number(word).or_else(|| super::boolean(word)).unwrap_or_else(|| word.into())),
    }
}

fn number(word: &str) -> Option<Tag> {
    let (body, suffix) = word.split_at_checked(word.len().checked_sub(1)?)?;
    match suffix {
        "b" | "B" => whole(body)?.parse().ok().map(Tag::Byte),
        "s" | "S" => whole(body)?.parse().ok().map(Tag::Short),
        "l" | "L" => whole(body)?.parse().ok().map(Tag::Long),
        "f" | "F" => decimal(body)?.parse::<f32>().ok().map(Tag::from),
        "d" | "D" => decimal(body)?.parse::<f64>().ok().map(Tag::from),
        _ if word.contains('.') => decimal(word)?.parse::<f64>().ok().map(Tag::from),
        _ => whole(word)?.parse().ok().map(Tag::Int),
    }
}

fn unsigned(text: &str) -> &str {
    text.strip_prefix(['+', '-']).unwrap_or(text)
}

/// Rules out a leading zero, which Rust's parser takes and the game's does not.
fn whole(text: &str) -> Option<&str> {
    let digits = unsigned(text);
    (digits == "0" || !digits.starts_with('0')).then_some(text)
}

/// Rules out `inf` and `nan`, likewise.
fn decimal(text: &str) -> Option<&str> {
    unsigned(text).starts_with(|first: char| first.is_ascii_digit() || first == '.').then_some(text)
}

pub(super) fn mixed_list(span: Span, first: TagType, found: TagType) -> SyntaxError {
    SyntaxError::new(span, format!("a list of `{first}` cannot hold `{found}`"))
        .with_hint("a list holds one type before 1.21.5")
}
