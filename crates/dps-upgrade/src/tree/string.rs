//! Quotes and escapes. The older SNBT has only those that JSON and the newer share, so one reader serves for all.

use dps_nbt::Reader;
use dps_source::json::Dialect;

use super::{Syntax, without_suffix};

/// A scalar's text. A bare one is its own.
pub(super) fn unquote(raw: &str) -> String {
    let Some(inner) = ['"', '\''].into_iter().find_map(|quote| raw.strip_prefix(quote)?.strip_suffix(quote))
    else {
        return raw.to_owned();
    };
    if !inner.contains('\\') {
        return inner.to_owned();
    }
    let (mut units, mut rest) = (Vec::new(), inner.chars());
    while let Some(next) = rest.next() {
        let character = match (next == '\\').then(|| rest.next()).flatten() {
            None => next,
            Some(mark @ ('u' | 'x' | 'U')) => {
                let length = match mark {
                    'x' => 2,
                    'u' => 4,
                    _ => 8,
                };
                let digits: String = rest.by_ref().take(length).collect();
                let code = u32::from_str_radix(&digits, 16).unwrap_or(char::REPLACEMENT_CHARACTER.into());
                let Some(character) = char::from_u32(code) else {
                    // Half of a surrogate pair.
                    units.push(code as u16);
                    continue;
                };
                character
            }
            Some('b') => '\u{8}',
            Some('f') => '\u{c}',
            Some('n') => '\n',
            Some('r') => '\r',
            Some('s') => ' ',
            Some('t') => '\t',
            Some(other) => other,
        };
        units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
    }
    String::from_utf16_lossy(&units)
}

pub(super) fn quote(text: &str, quote: char) -> String {
    let mut quoted = String::from(quote);
    for character in text.chars() {
        match character {
            '\n' => quoted.push_str("\\n"),
            '\\' => quoted.push_str("\\\\"),
            _ if character == quote => quoted.extend(['\\', quote]),
            ..' ' => quoted.push_str(&format!("\\u{:04x}", u32::from(character))),
            _ => quoted.push(character),
        }
    }
    quoted.push(quote);
    quoted
}

/// A string as `syntax` can read it, and as it was written if that will do.
pub(super) fn respell(raw: &str, syntax: Syntax) -> String {
    let is_readable = match syntax {
        Syntax::Json => raw.starts_with('"') && !raw.contains("\\'") && !raw.contains(|it| it < ' '),
        Syntax::Snbt => raw.starts_with(['"', '\'']) && !raw.contains("\\/"),
    };
    if is_readable { raw.to_owned() } else { quote(&unquote(raw), '"') }
}

/// A number or a boolean of SNBT, as JSON has it.
pub(super) fn json_literal(raw: &str) -> String {
    let is_json = dps_source::json::parse::<()>(raw, &Dialect::STANDARD).is_ok();
    let number = without_suffix(raw).parse::<f64>().ok().filter(|_| !is_json);
    number.map_or_else(|| raw.to_owned(), |number| number.to_string())
}

pub(super) fn is_bare_key(key: &str) -> bool {
    !key.is_empty() && key.chars().all(Reader::is_unquoted_char)
}
