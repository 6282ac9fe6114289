//! Words that are numbers.

use serde_json::Number;

/// A number that is infinite or NaN, or too large for a double.
pub(super) struct NotFinite;

/// `None` for a word that is no number.
type Reading = Option<Result<Number, NotFinite>>;

/// Whether `word` is a number as the standard spells it.
pub(super) fn is_standard(word: &str) -> bool {
    fn after_digits(text: &[u8]) -> Option<&[u8]> {
        let count = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        (count > 0).then(|| &text[count..])
    }
    let rest = match word.strip_prefix('-').unwrap_or(word).as_bytes() {
        [b'0', rest @ ..] => Some(rest),
        digits => after_digits(digits),
    };
    let rest = match rest {
        Some([b'.', fraction @ ..]) => after_digits(fraction),
        rest => rest,
    };
    let rest = match rest {
        Some([b'e' | b'E', b'+' | b'-', exponent @ ..] | [b'e' | b'E', exponent @ ..]) => {
            after_digits(exponent)
        }
        rest => rest,
    };
    rest.is_some_and(<[u8]>::is_empty)
}

/// A whole number that fits 64 bits stays exact. Any other, and `-0`, is the nearest double.
pub(super) fn decimal(word: &str) -> Reading {
    let whole = match word.starts_with('-') {
        true => word.parse::<i64>().ok().filter(|&whole| whole != 0).map(Number::from),
        false => word.parse::<u64>().ok().map(Number::from),
    };
    whole.map(Ok).or_else(|| word.parse().ok().map(finite))
}

/// Also with `+`, in hexadecimal, or with no digits on one side of the point.
pub(super) fn json5(word: &str) -> Reading {
    let magnitude = word.strip_prefix(['+', '-']).unwrap_or(word);
    match magnitude.as_bytes() {
        b"Infinity" | b"NaN" => Some(Err(NotFinite)),
        [b'0', b'x' | b'X', first, ..] if first.is_ascii_hexdigit() => {
            let value = u128::from_str_radix(&magnitude[2..], 16).ok()?;
            decimal(&format!("{}{value}", &word[..word.len() - magnitude.len()]))
        }
        [b'0', b'0'..=b'9', ..] => None,
        [b'0'..=b'9' | b'.', ..] => decimal(word),
        _ => None,
    }
}

fn finite(value: f64) -> Result<Number, NotFinite> {
    Number::from_f64(value).ok_or(NotFinite)
}
