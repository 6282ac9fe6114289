//! Types and values in the words of a message.

use dps_nbt::{Tag, TagType};

use crate::catalog::Domain;
use crate::types::{Bounds, Shape, Type};

/// How many words or numbers a message lists.
const MAX_CHOICES: usize = 12;

/// Such as "a whole number or an object".
pub(crate) fn expected<'a>(types: impl IntoIterator<Item = &'a Type>) -> String {
    let mut phrases = Vec::new();
    for phrase in types.into_iter().map(phrase) {
        if !phrases.contains(&phrase) {
            phrases.push(phrase);
        }
    }
    let mut last = phrases.pop().unwrap_or_else(|| "nothing".to_owned());
    if phrases.len() >= MAX_CHOICES {
        last = format!("one of {} more", phrases.len() + 2 - MAX_CHOICES);
        phrases.truncate(MAX_CHOICES - 1);
    }
    if phrases.is_empty() { last } else { format!("{} or {last}", phrases.join(", ")) }
}

fn phrase(of: &Type) -> String {
    match of {
        Type::Bool => "`true` or `false`".to_owned(),
        Type::Number(_, Bounds { min: Some(min), max }) if Some(*min) == *max => format!("`{min}`"),
        Type::Number(TagType::Float | TagType::Double, bounds) => format!("a number{}", range(*bounds, "")),
        Type::Number(_, bounds) => format!("a whole number{}", range(*bounds, "")),
        Type::Word("") => "an empty string".to_owned(),
        Type::Word(word) | Type::NamespacedWord(word) => format!("`{word}`"),
        Type::Color => "a colour such as `#ff8800`".to_owned(),
        Type::Path => "a name made of a-z, 0-9, `_`, `-`, `.` and `/`".to_owned(),
        Type::Id(None) => "an id".to_owned(),
        Type::Id(Some(domain)) | Type::Removal(domain) => format!("{} id", with_article(*domain)),
        Type::Tag(domain) => format!("{} tag with its `#`", with_article(*domain)),
        Type::TagName(domain) => format!("{} tag without a `#`", with_article(*domain)),
        Type::Json(_) => "a string of JSON".to_owned(),
        Type::List(_, bounds) => format!("a list{}", range(*bounds, " length")),
        _ => of.shape().map_or("any value", noun).to_owned(),
    }
}

fn range(Bounds { min, max }: Bounds, measure: &str) -> String {
    match (min, max) {
        (Some(min), Some(max)) if min == max => format!(" of{measure} {min}"),
        (Some(min), Some(max)) if measure.is_empty() => format!(" from {min} to {max}"),
        (Some(min), Some(max)) => format!(" of{measure} {min} to {max}"),
        (Some(min), None) => format!(" of{measure} at least {min}"),
        (None, Some(max)) => format!(" of{measure} at most {max}"),
        (None, None) => String::new(),
    }
}

fn with_article(domain: Domain) -> String {
    let noun = domain.to_string();
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

fn noun(shape: Shape) -> &'static str {
    match shape {
        Shape::Number => "a number",
        Shape::String => "a string",
        Shape::List => "a list",
        Shape::Compound => "an object",
    }
}

/// Such as "the string `far`".
pub(crate) fn found(value: &Tag) -> String {
    match (value, value.element_count()) {
        (Tag::String(text), _) if is_quotable(text) => format!("the string `{text}`"),
        _ if value.is_number() => format!("`{}`", value.to_json()),
        (Tag::String(_) | Tag::Compound(_), _) => noun(Shape::of(value)).to_owned(),
        (_, Some(0) | None) => "an empty list".to_owned(),
        (_, Some(length)) => format!("a list of length {length}"),
    }
}

/// Such as "`a`, `b` and `c`".
pub(crate) fn listed(keys: &[&str]) -> String {
    match keys {
        [others @ .., last] if !others.is_empty() && others.len() < MAX_CHOICES => {
            format!("`{}` and `{last}`", others.join("`, `"))
        }
        _ if keys.len() > MAX_CHOICES => format!("`{}` and more", keys[..MAX_CHOICES].join("`, `")),
        _ => format!("`{}`", keys.concat()),
    }
}

pub(crate) fn is_quotable(text: &str) -> bool {
    (1..=100).contains(&text.len()) && !text.contains(char::is_control)
}
