//! JSON files, which older versions read less strictly than the standard asks.

use dps_nbt::{Reader, java};
use serde::de::DeserializeOwned;
use serde_json::{Number, Value};

use crate::{Place, Problem, ProblemCode};

/// What a file may hold. In each, the last value of a repeated key wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// The standard.
    Strict,
    /// Also control characters and `\'` in strings, `TRUE` and its like, and any text after the value.
    Tolerant,
    /// The same strings and words, and also comments, single quotes, no quotes, and `=` and `;` for `:` and `,`.
    Lenient,
}

/// Parses a JSON file, which like the game's reader may start with a byte-order mark.
pub(crate) fn parse<T: DeserializeOwned>(
    text: &str,
    syntax: Syntax,
    code: ProblemCode,
    file: impl FnOnce() -> String,
) -> Result<T, Problem> {
    let text = text.trim_start_matches('\u{feff}');
    // Nearly every file is standard, and reading it directly gives an error its place.
    let error = match serde_json::from_str(text) {
        Ok(parsed) => return Ok(parsed),
        Err(error) => error,
    };
    if let Some(mended) = without_surrogate_escapes(text) {
        return parse(&mended, syntax, code, file);
    }
    match value(text, syntax).map(serde_json::from_value) {
        Some(Ok(parsed)) => Ok(parsed),
        // The first reading stopped at something that the game lets pass, such as a repeated key.
        Some(Err(cause)) if !error.to_string().starts_with(&cause.to_string()) => {
            Err(Problem::new(code, file(), cause.to_string()))
        }
        _ => Err(placed(text, &error, code, file())),
    }
}

/// Spells out the `\u` escapes of surrogates, if there are any. Java takes half of a pair, and `serde_json` does not.
fn without_surrogate_escapes(text: &str) -> Option<String> {
    let surrogate = |escape: &str| {
        let unit = u16::from_str_radix(escape.strip_prefix("\\u")?.get(..4)?, 16).ok()?;
        (0xd800..=0xdfff).contains(&unit).then_some(unit)
    };
    let mut reader = Reader::new(text);
    let (mut mended, mut has_any) = (String::new(), false);
    while !reader.at_end() {
        mended.push_str(reader.read_while(|next| next != '\\'));
        let mut units = Vec::new();
        while let Some(unit) = surrogate(reader.rest()) {
            units.push(unit);
            reader.set_cursor(reader.cursor() + r"\ud800".len());
        }
        if units.is_empty() {
            mended.extend([reader.next_char(), reader.next_char()].into_iter().flatten());
        } else {
            mended.push_str(&java::from_utf16(units));
            has_any = true;
        }
    }
    has_any.then_some(mended)
}

fn placed(text: &str, error: &serde_json::Error, code: ProblemCode, file: String) -> Problem {
    let cause = error.to_string();
    let (code, message) = match cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause) {
        "recursion limit exceeded" => {
            (ProblemCode::TooLarge, "the JSON is nested 128 deep, past the limit".to_owned())
        }
        cause if error.is_data() => (code, cause.to_owned()),
        cause => (code, format!("invalid JSON: {cause}")),
    };
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let column = line.char_indices().take_while(|&(offset, _)| offset < error.column()).count();
    let place = Place { line: error.line().max(1) as u32, column: column.max(1) as u32 };
    Problem { place: Some(place), ..Problem::new(code, file, message) }
}

fn value(text: &str, syntax: Syntax) -> Option<Value> {
    match syntax {
        Syntax::Strict => serde_json::from_str(text).ok(),
        Syntax::Tolerant => {
            serde_json::Deserializer::from_str(&standardize(text, false)).into_iter().next()?.ok()
        }
        Syntax::Lenient => serde_json::from_str(&standardize(text, true)).ok(),
    }
}

/// Spells each token as the standard does. What is wrong in this syntax too stays wrong.
fn standardize(text: &str, is_lenient: bool) -> String {
    let mut reader = Reader::new(text);
    let mut json = String::with_capacity(text.len());
    while !reader.at_end() {
        if is_lenient && skip_comment(&mut reader) {
            json.push(' ');
        } else if reader.peek() == Some('"') || is_lenient && reader.at_quote() {
            copy_string(&mut reader, &mut json);
        } else if reader.peek().is_some_and(is_bare) {
            copy_word(reader.read_while(is_bare), is_lenient, &mut json);
        } else {
            json.extend(reader.next_char().map(|mark| match mark {
                '=' if is_lenient => ':',
                ';' if is_lenient => ',',
                other => other,
            }));
        }
    }
    json
}

fn is_bare(character: char) -> bool {
    !character.is_ascii_whitespace() && !"/\\;#={}[]:,".contains(character)
}

fn skip_comment(reader: &mut Reader<'_>) -> bool {
    if reader.eat_str("//") || reader.eat('#') {
        reader.read_while(|next| next != '\n' && next != '\r');
    } else if reader.eat_str("/*") {
        while !reader.eat_str("*/") && reader.next_char().is_some() {}
    } else {
        return false;
    }
    true
}

fn copy_word(word: &str, is_lenient: bool, json: &mut String) {
    match ["true", "false", "null"].into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word)) {
        Some(keyword) => json.push_str(keyword),
        None if is_lenient && word.parse::<Number>().is_err() => {
            json.push_str(&Value::from(word).to_string())
        }
        None => json.push_str(word),
    }
}

fn copy_string(reader: &mut Reader<'_>, json: &mut String) {
    let quote = reader.next_char();
    json.push('"');
    while let Some(character) = reader.next_char() {
        match character {
            _ if Some(character) == quote => return json.push('"'),
            '\\' if matches!(reader.peek(), Some('\'' | '\n')) => {
                json.push_str(if reader.next_char() == Some('\n') { "\\n" } else { "'" });
            }
            '\\' => json.extend(std::iter::once('\\').chain(reader.next_char())),
            '"' | ..' ' => json.push_str(&format!("\\u{:04x}", u32::from(character))),
            _ => json.push(character),
        }
    }
}
