//! What the reader makes of the values that it meets.

use std::borrow::Cow;

use serde_json::{Map, Number, Value};

use crate::Span;

/// A value with no others inside it.
#[derive(Clone, Debug, PartialEq)]
pub enum Scalar<'a> {
    Null,
    Bool(bool),
    Number(Number),
    String(Cow<'a, str>),
}

/// A type that JSON is read into, from the inside out.
pub trait Build: Sized {
    /// The members of an object that is still being read.
    type Members: Default;

    /// Whether numbers are worked out. If not, only their spelling is checked, and each comes as 0.
    const HAS_NUMBERS: bool = true;

    fn scalar(scalar: Scalar<'_>, span: Span) -> Self;

    fn array(elements: Vec<Self>, span: Span) -> Self;

    fn object(members: Self::Members, span: Span) -> Self;

    /// Adds a member, which replaces an earlier one with the same key.
    fn insert(members: &mut Self::Members, key: Cow<'_, str>, key_span: Span, value: Self);

    /// Whether a member has this key. A type that cannot look keys up says no.
    fn has_key(_members: &Self::Members, _key: &str) -> bool {
        false
    }
}

impl Build for Value {
    type Members = Map<String, Value>;

    fn scalar(scalar: Scalar<'_>, _: Span) -> Self {
        match scalar {
            Scalar::Null => Self::Null,
            Scalar::Bool(flag) => Self::Bool(flag),
            Scalar::Number(number) => Self::Number(number),
            Scalar::String(text) => Self::String(text.into_owned()),
        }
    }

    fn array(elements: Vec<Self>, _: Span) -> Self {
        Self::Array(elements)
    }

    fn object(members: Self::Members, _: Span) -> Self {
        Self::Object(members)
    }

    fn insert(members: &mut Self::Members, key: Cow<'_, str>, _: Span, value: Self) {
        members.insert(key.into_owned(), value);
    }

    fn has_key(members: &Self::Members, key: &str) -> bool {
        members.contains_key(key)
    }
}

/// Only checks the text.
impl Build for () {
    type Members = ();

    const HAS_NUMBERS: bool = false;

    fn scalar(_: Scalar<'_>, _: Span) {}

    fn array(_: Vec<()>, _: Span) {}

    fn object((): (), _: Span) {}

    fn insert((): &mut (), _: Cow<'_, str>, _: Span, (): ()) {}
}
