//! Values that know where they were written.

use std::borrow::Cow;

use serde_json::Number;
use smol_str::SmolStr;

use super::{Build, Path, Scalar, Step};
use crate::Span;

/// A value with its span, and that of every key and value inside it.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub span: Span,
    pub content: Content,
}

/// What a [`Node`] holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Null,
    Bool(bool),
    Number(Number),
    String(SmolStr),
    Array(Vec<Node>),
    /// As written, repeated keys included.
    Object(Vec<Member>),
}

/// A key and its value.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub key: SmolStr,
    pub key_span: Span,
    pub value: Node,
}

impl Node {
    /// The last member with this key, if this is an object.
    pub fn member(&self, key: &str) -> Option<&Member> {
        let Content::Object(members) = &self.content else { return None };
        members.iter().rfind(|member| member.key == key)
    }

    /// The value of that member.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.member(key).map(|member| &member.value)
    }

    /// The first string, from the top down, that `is_wanted` takes.
    pub fn find_string(&self, is_wanted: &dyn Fn(&str) -> bool) -> Option<&Node> {
        match &self.content {
            Content::String(text) => is_wanted(text).then_some(self),
            Content::Array(elements) => elements.iter().find_map(|element| element.find_string(is_wanted)),
            Content::Object(members) => members.iter().find_map(|member| member.value.find_string(is_wanted)),
            _ => None,
        }
    }

    /// Follows `path` as far as it leads. Gives the value there, and the span of its key if it has one.
    pub fn find(&self, path: &Path) -> (&Node, Option<Span>) {
        let mut found = (self, None);
        for step in &path.0 {
            let next = match (&found.0.content, step) {
                (Content::Array(elements), Step::Index(index)) => elements.get(*index).zip(Some(None)),
                (Content::Array(elements), Step::Key(key)) => {
                    key.parse().ok().and_then(|index: usize| elements.get(index)).zip(Some(None))
                }
                (_, Step::Key(key)) => {
                    found.0.member(key).map(|member| (&member.value, Some(member.key_span)))
                }
                (_, Step::Index(_)) => None,
            };
            let Some(next) = next else { break };
            found = next;
        }
        found
    }
}

impl Build for Node {
    type Members = Vec<Member>;

    fn scalar(scalar: Scalar<'_>, span: Span) -> Self {
        let content = match scalar {
            Scalar::Null => Content::Null,
            Scalar::Bool(flag) => Content::Bool(flag),
            Scalar::Number(number) => Content::Number(number),
            Scalar::String(text) => Content::String(text.into()),
        };
        Self { span, content }
    }

    fn array(elements: Vec<Self>, span: Span) -> Self {
        Self { span, content: Content::Array(elements) }
    }

    fn object(members: Vec<Member>, span: Span) -> Self {
        Self { span, content: Content::Object(members) }
    }

    fn insert(members: &mut Vec<Member>, key: Cow<'_, str>, key_span: Span, value: Self) {
        members.push(Member { key: key.into(), key_span, value });
    }
}
