//! The classes that have names: `\d`, `\p{Alpha}`, `\p{Lu}`, `\p{IsLatin}` and the like.

use fancy_regex::Regex;

use super::translate::{Flags, Result, invalid, unsupported};

const HEX_DIGIT: &str = r"\p{Nd}\p{Hex_Digit}";
const WORD: &str = r"\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}";
const LOWER: &str = r"\p{Lowercase}";
const UPPER: &str = r"\p{Uppercase}";
const TITLE: &str = r"\p{Lt}";

/// Each POSIX class, with its members in ASCII and under `(?U)`.
const POSIX: [(&str, &str, &str); 13] = [
    ("Lower", "a-z", LOWER),
    ("Upper", "A-Z", UPPER),
    ("ASCII", r"\x{0}-\x{7F}", r"\x{0}-\x{7F}"),
    ("Alpha", "A-Za-z", r"\p{Alphabetic}"),
    ("Digit", "0-9", r"\p{Nd}"),
    ("Alnum", "0-9A-Za-z", r"\p{Alphabetic}\p{Nd}"),
    ("Punct", r"\x{21}-\x{2F}\x{3A}-\x{40}\x{5B}-\x{60}\x{7B}-\x{7E}", r"\p{P}"),
    ("Graph", r"\x{21}-\x{7E}", r"[^\p{White_Space}\p{Cc}\p{Cn}]"),
    ("Print", r"\x{20}-\x{7E}", r"[^\p{Zl}\p{Zp}\p{Cc}\p{Cn}]"),
    ("Blank", r"\x{20}\t", r"\p{Zs}\t"),
    ("Cntrl", r"\x{0}-\x{1F}\x{7F}", r"\p{Cc}"),
    ("XDigit", "0-9A-Fa-f", HEX_DIGIT),
    ("Space", r"\x{20}\t-\r", r"\p{White_Space}"),
];

/// What may follow `Is` in any letter case, beside the POSIX classes.
const BINARY: [(&str, &str); 19] = [
    ("Alphabetic", r"\p{Alphabetic}"),
    ("Assigned", r"\P{Cn}"),
    ("Control", r"\p{Cc}"),
    ("Hex_Digit", HEX_DIGIT),
    ("HexDigit", HEX_DIGIT),
    ("Ideographic", r"\p{Ideographic}"),
    ("Join_Control", r"\p{Join_Control}"),
    ("JoinControl", r"\p{Join_Control}"),
    ("Letter", r"\p{L}"),
    ("Lowercase", LOWER),
    ("Noncharacter_Code_Point", r"\p{Noncharacter_Code_Point}"),
    ("NoncharacterCodePoint", r"\p{Noncharacter_Code_Point}"),
    ("Punctuation", r"\p{P}"),
    ("Titlecase", TITLE),
    ("Uppercase", UPPER),
    ("White_Space", r"\p{White_Space}"),
    ("WhiteSpace", r"\p{White_Space}"),
    ("Word", WORD),
    ("Emoji", r"\p{Emoji}"),
];

/// Java's own names.
const OWN: [(&str, &str); 16] = [
    ("all", r"\x{0}-\x{10FFFF}"),
    ("L1", r"\x{0}-\x{FF}"),
    ("LD", r"\p{L}\p{Nd}"),
    ("javaAlphabetic", r"\p{Alphabetic}"),
    ("javaDefined", r"\P{Cn}"),
    ("javaDigit", r"\p{Nd}"),
    ("javaIdeographic", r"\p{Ideographic}"),
    ("javaISOControl", r"\p{Cc}"),
    ("javaLetter", r"\p{L}"),
    ("javaLetterOrDigit", r"\p{L}\p{Nd}"),
    ("javaLowerCase", LOWER),
    ("javaMirrored", r"\p{Bidi_Mirrored}"),
    ("javaSpaceChar", r"\p{Z}"),
    ("javaTitleCase", TITLE),
    ("javaUpperCase", UPPER),
    ("javaWhitespace", r"[\p{Z}&&[^\x{A0}\x{2007}\x{202F}]]\t-\r\x{1C}-\x{1F}"),
];

const CATEGORIES: &str = "L LC Lu Ll Lt Lm Lo M Mn Mc Me N Nd Nl No P Pc Pd Ps Pe Pi Pf Po S Sm Sc Sk So Z Zs Zl Zp \
                          C Cc Cf Co Cn";

/// The class of `\d`, `\h`, `\s`, `\v` or `\w`.
pub(super) fn shorthand(letter: char, flags: Flags) -> String {
    let members = match (letter, flags.has_unicode_classes) {
        ('d', false) => "0-9",
        ('d', true) => r"\p{Nd}",
        ('s', false) => r"\x{20}\t-\r",
        ('s', true) => r"\p{White_Space}",
        ('h', _) => r"\x{20}\t\x{A0}\x{1680}\x{180E}\x{2000}-\x{200A}\x{202F}\x{205F}\x{3000}",
        ('v', _) => r"\n-\r\x{85}\x{2028}\x{2029}",
        (_, false) => "0-9A-Z_a-z",
        (_, true) => WORD,
    };
    format!("[{members}]")
}

/// The class of `\p{name}`.
pub(super) fn named(name: &str, flags: Flags) -> Result<String> {
    let members = match name.split_once('=') {
        Some((key, value)) => match key.to_ascii_lowercase().as_str() {
            "sc" | "script" => script(value),
            "gc" | "general_category" => category(value),
            "blk" | "block" => return unsupported("a block of Unicode"),
            _ => None,
        },
        None if name.starts_with("In") => return unsupported("a block of Unicode"),
        None => match name.strip_prefix("Is") {
            Some(name) => binary(name).or_else(|| category(name)).or_else(|| script(name)),
            None => {
                flags.has_unicode_classes.then(|| unicode_posix(name)).flatten().or_else(|| category(name))
            }
        },
    };
    match members {
        Some(members) if flags.ignores_case => Ok(format!("[{}]", in_any_case(&members))),
        Some(members) => Ok(format!("[{members}]")),
        None if name == "Cs"
            || name.contains("Identifier")
            || name.contains("Emoji")
            || name.contains("Pictographic") =>
        {
            unsupported(&format!("the property `{name}`"))
        }
        None => invalid(format!("there is no property `{name}`")),
    }
}

/// With case ignored, a class of one case takes in the others.
fn in_any_case(members: &str) -> &str {
    match members {
        "a-z" | "A-Z" => "A-Za-z",
        r"\p{Lu}" | r"\p{Ll}" | TITLE => r"\p{LC}",
        LOWER | UPPER => r"\p{Lowercase}\p{Uppercase}\p{Lt}",
        _ => members,
    }
}

fn unicode_posix(name: &str) -> Option<String> {
    POSIX.iter().find(|(known, ..)| known.eq_ignore_ascii_case(name)).map(|&(.., members)| members.to_owned())
}

fn binary(name: &str) -> Option<String> {
    let found = BINARY.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.map(|&(_, members)| members.to_owned()).or_else(|| unicode_posix(name))
}

/// A general category, a POSIX class in ASCII, or one of Java's own.
fn category(name: &str) -> Option<String> {
    if CATEGORIES.split_ascii_whitespace().any(|known| known == name) {
        return Some(format!(r"\p{{{name}}}"));
    }
    let mut others = POSIX.iter().map(|&(known, members, _)| (known, members)).chain(OWN);
    others.find(|&(known, _)| known == name).map(|(_, members)| members.to_owned())
}

fn script(name: &str) -> Option<String> {
    let members = format!(r"\p{{sc={name}}}");
    let is_word = name.chars().all(|letter| letter.is_ascii_alphabetic() || letter == '_');
    (is_word && Regex::new(&members).is_ok()).then_some(members)
}
