//! JSON inside a command or an NBT string, as text components were written before 1.21.5.
//!
//! The game reads these with Gson, which ends a value where its syntax ends and takes a little more
//! than the standard does, so a conforming parser would refuse lines that the game runs.

use dps_nbt::{JsonTag, Reader, SyntaxError, Tag, java};
use dps_source::json::{self, Dialect, ErrorKind, Grammar};

use super::MAX_DEPTH;

const IN_COMMAND: Dialect = Dialect {
    grammar: Grammar::Tolerant,
    max_depth: MAX_DEPTH + 1,
    refuses_bare_null: true,
    is_extra_space: java::is_whitespace,
    lone_surrogate: Some(java::char_from_unit),
    ..Dialect::STANDARD
};

const IN_STRING: Dialect = Dialect { grammar: Grammar::Unquoted, ..IN_COMMAND };

/// Reads one JSON value and leaves the cursor after it. A `null` field counts as absent.
pub fn read_json(reader: &mut Reader<'_>) -> Result<Tag, SyntaxError> {
    let start = reader.cursor();
    let read = json::parse_prefix::<JsonTag>(reader.rest(), &IN_COMMAND);
    let (tag, length) = read.map_err(|error| syntax_error(&error, start))?;
    reader.set_cursor(start + length);
    Ok(tag.into())
}

/// Parses the JSON that an NBT string holds, in which keys and strings may also be bare or in single quotes.
pub fn parse_json(text: &str) -> Result<Tag, SyntaxError> {
    json::parse::<JsonTag>(text, &IN_STRING).map(Tag::from).map_err(|error| syntax_error(&error, 0))
}

fn syntax_error(error: &json::Error, offset: usize) -> SyntaxError {
    let saying = |message| SyntaxError::new(error.span().shifted(offset), message);
    match error.kind() {
        ErrorKind::ExpectedKey | ErrorKind::ExpectedValue => saying(error.to_string())
            .with_hint("text is JSON in this version: keys and strings take double quotes"),
        // The depth of a value is counted from 0.
        ErrorKind::TooDeep(_) => saying(format!("JSON nested more than {MAX_DEPTH} levels deep")),
        _ => saying(error.to_string()),
    }
}
