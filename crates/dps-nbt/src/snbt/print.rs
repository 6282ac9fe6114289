//! The game's compact SNBT, and the text that a macro inserts for a value.

use std::fmt::{self, Write};

use crate::{Compound, Dialect, Reader, Tag, java};

impl Tag {
    /// The tag as the game prints it compactly: no spaces, keys sorted.
    pub fn to_snbt(&self, dialect: Dialect) -> String {
        let mut text = String::new();
        self.write_snbt(&mut text, dialect);
        text
    }

    /// Appends [`to_snbt`](Self::to_snbt) to `text`.
    pub fn write_snbt(&self, text: &mut String, dialect: Dialect) {
        match self {
            Tag::Byte(number) => write_whole(text, *number, "b"),
            Tag::Short(number) => write_whole(text, *number, "s"),
            Tag::Int(number) => write_whole(text, *number, ""),
            Tag::Long(number) => write_whole(text, *number, "L"),
            Tag::Float(number) => text.extend([&java::float_text(number + 0.0), "f"]),
            Tag::Double(number) => text.extend([&java::double_text(number + 0.0), "d"]),
            Tag::String(string) => write_quoted(text, string, dialect),
            Tag::List(list) => write_items(text, "[", list, ']', |text, tag| tag.write_snbt(text, dialect)),
            Tag::Compound(compound) => write_compound(text, compound, dialect),
            Tag::ByteArray(array) => write_array(text, "[B;", array, "B"),
            Tag::IntArray(array) => write_array(text, "[I;", array, ""),
            Tag::LongArray(array) => write_array(text, "[L;", array, "L"),
        }
    }

    /// What `$(name)` becomes in a macro line: a string without quotes, a number without a suffix (see
    /// [`java::decimal_text`] for fractions), and anything else as SNBT.
    pub fn macro_text(&self, dialect: Dialect) -> String {
        let mut text = String::new();
        self.write_macro_text(&mut text, dialect);
        text
    }

    /// Appends [`macro_text`](Self::macro_text) to `text`.
    pub fn write_macro_text(&self, text: &mut String, dialect: Dialect) {
        match self {
            Tag::Byte(number) => write_whole(text, *number, ""),
            Tag::Short(number) => write_whole(text, *number, ""),
            Tag::Int(number) => write_whole(text, *number, ""),
            Tag::Long(number) => write_whole(text, *number, ""),
            Tag::Float(number) => java::write_decimal(text, f64::from(*number) + 0.0),
            Tag::Double(number) => java::write_decimal(text, number + 0.0),
            Tag::String(string) => text.push_str(string),
            _ => self.write_snbt(text, dialect),
        }
    }

    /// What `data modify … string` reads: a string's own text or a number's SNBT. Containers have none.
    pub fn primitive_text(&self) -> Option<smol_str::SmolStr> {
        match self {
            Tag::String(string) => Some(string.clone()),
            _ => self.is_number().then(|| self.to_snbt(Dialect::Modern).into()),
        }
    }
}

impl Compound {
    /// The compound as [`Tag::to_snbt`] gives it.
    pub fn to_snbt(&self, dialect: Dialect) -> String {
        let mut text = String::new();
        write_compound(&mut text, self, dialect);
        text
    }
}

/// Compact SNBT in the modern dialect, for messages.
impl fmt::Display for Tag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.to_snbt(Dialect::Modern))
    }
}

/// Compact SNBT in the modern dialect, for messages.
impl fmt::Display for Compound {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.to_snbt(Dialect::Modern))
    }
}

fn write_whole(text: &mut String, number: impl itoa::Integer, suffix: &str) {
    text.push_str(itoa::Buffer::new().format(number));
    text.push_str(suffix);
}

fn write_items<T>(
    text: &mut String,
    open: &str,
    items: impl IntoIterator<Item = T>,
    close: char,
    write_item: impl Fn(&mut String, T),
) {
    text.push_str(open);
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            text.push(',');
        }
        write_item(text, item);
    }
    text.push(close);
}

fn write_array(text: &mut String, open: &str, numbers: &[impl itoa::Integer], suffix: &str) {
    write_items(text, open, numbers, ']', |text, number| write_whole(text, *number, suffix));
}

fn write_compound(text: &mut String, compound: &Compound, dialect: Dialect) {
    let mut entries: smallvec::SmallVec<[_; 8]> = compound.iter().collect();
    entries.sort_unstable_by_key(|&(key, _)| key);
    write_items(text, "{", entries, '}', |text, (key, value)| {
        if is_bare_key(key, dialect) {
            text.push_str(key);
        } else {
            write_quoted(text, key, dialect);
        }
        text.push(':');
        value.write_snbt(text, dialect);
    });
}

pub(super) fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(Reader::is_unquoted_char)
}

/// The modern printer also quotes keys that look like a number or a boolean.
fn is_bare_key(key: &str, dialect: Dialect) -> bool {
    let looks_like_value =
        || key.starts_with(|first| matches!(first, '0'..='9' | '+' | '-')) || super::boolean(key).is_some();
    is_word(key) && (dialect == Dialect::Legacy || !looks_like_value())
}

/// `string` in quotes, as the game prints it.
pub fn quote(string: &str, dialect: Dialect) -> String {
    let mut text = String::with_capacity(string.len() + 2);
    write_quoted(&mut text, string, dialect);
    text
}

/// Appends `string` in double quotes, or in single ones if its first quote is a double.
pub fn write_quoted(text: &mut String, string: &str, dialect: Dialect) {
    let first_quote = string.bytes().find(|byte| matches!(byte, b'"' | b'\''));
    let quote = if first_quote == Some(b'"') { '\'' } else { '"' };
    text.push(quote);
    for character in string.chars() {
        match character {
            _ if character == quote || character == '\\' => text.extend(['\\', character]),
            _ if character >= ' ' || dialect == Dialect::Legacy => text.push(character),
            '\u{8}' => text.push_str("\\b"),
            '\t' => text.push_str("\\t"),
            '\n' => text.push_str("\\n"),
            '\u{c}' => text.push_str("\\f"),
            '\r' => text.push_str("\\r"),
            _ => _ = write!(text, "\\x{:02X}", u32::from(character)),
        }
    }
    text.push(quote);
}
