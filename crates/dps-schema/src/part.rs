//! Values that are only a part of an entity or a block: what `data` writes, and what a path or a filter looks for.

use std::collections::BTreeSet;

use dps_game::Id;
use dps_nbt::{Compound, Tag, TagType};

use crate::resolve::{Alternatives, Layout, Scope};
use crate::schema::{Schema, Subject};
use crate::types::{Shape, Type};
use crate::unknown_key::most_like;

/// What a command does with some data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// It looks for the value in the form that the game saves.
    Read,
    /// It gives the game the value to load.
    Write,
}

/// How to take a value that may leave out any key or element.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub access: Access,
    /// Whether a value or a key stands for one that is not known until the command runs.
    pub is_unknown: fn(&Tag) -> bool,
}

impl Part {
    /// Why a value that the game would load never equals one that it has saved: a message and a hint.
    pub(crate) fn never_matches(
        self,
        alternatives: &Alternatives,
        value: &Tag,
    ) -> Option<(String, Option<String>)> {
        let candidates = alternatives.with_shape(Shape::of(value));
        let first = candidates.clone().next().filter(|_| self.access == Access::Read)?;
        let (message, saved) = match value {
            Tag::String(text)
                if !text.contains(':') && candidates.clone().all(|it| matches!(it, Type::Id(_))) =>
            {
                ("the game saves ids with their namespace".to_owned(), Id::parse(text).ok()?.as_str().into())
            }
            _ if value.is_number() && candidates.clone().all(|it| saved_type(it) != value.tag_type()) => {
                let (saved, written) = (saved_type(first), value.tag_type());
                let message =
                    format!("the game saves this as {}, which never equals {}", a(saved), a(written));
                (message, converted(value, saved)?)
            }
            _ => return None,
        };
        Some((message, Some(format!("write `{saved}`"))))
    }
}

fn saved_type(number: &Type) -> TagType {
    match number {
        Type::Number(saved, _) | Type::Exact(saved) => *saved,
        _ => TagType::Byte,
    }
}

fn a(number: TagType) -> String {
    format!("{} {}", if number == TagType::Int { "an" } else { "a" }, number.name())
}

fn converted(number: &Tag, to: TagType) -> Option<Tag> {
    match to {
        TagType::Byte => number.as_i8().map(Tag::Byte),
        TagType::Short => number.as_i16().map(Tag::Short),
        TagType::Long => number.as_i64().map(Tag::Long),
        TagType::Float => number.as_f32().map(Tag::Float),
        TagType::Double => number.as_f64().map(Tag::Double),
        _ => number.as_i32().map(Tag::Int),
    }
}

impl Schema {
    /// Whether a subject may have `key` at its top level.
    pub(crate) fn has_key(&'static self, subject: Subject<'_>, key: &str) -> bool {
        let mut layouts = self.subject(subject).into_iter().flat_map(|declared| self.layouts(declared));
        layouts.any(|layout| layout.is_open || layout.field(key).is_some())
    }

    /// Whether any entity or block has a key like `key`, or has it in any release. If none does, all say the same of it.
    pub(crate) fn is_familiar(&'static self, key: &str) -> bool {
        self.others().any(|other| other.top_keys().contains(key))
            || most_like(key, self.top_keys().iter().copied()).is_some()
    }

    fn top_keys(&'static self) -> &'static BTreeSet<&'static str> {
        self.top_keys.get_or_init(|| {
            let cases = ["entities", "blocks"].into_iter().filter_map(|root| self.root(root));
            let cases: Vec<_> = cases.flat_map(|cases| self.layouts(cases)).collect();
            let declared = cases.iter().flat_map(Layout::fields).map(|case| &case.value);
            let layouts: Vec<_> = declared.flat_map(|declared| self.layouts(declared)).collect();
            layouts.iter().flat_map(Layout::fields).map(|field| field.key).collect()
        })
    }

    fn layouts(&'static self, declared: &'static Type) -> Vec<Layout> {
        let (scope, empty) = (Scope::default(), Compound::new());
        self.alternatives(declared, &scope)
            .compounds()
            .map(|members| self.layout(members, &empty, &scope))
            .collect()
    }
}
