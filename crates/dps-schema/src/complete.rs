//! What may go at the end of a value that is being typed.

use dps_nbt::{Compound, Reader};

use crate::catalog::{Catalog, Reference};
use crate::resolve::Scope;
use crate::schema::{Schema, Subject};
use crate::types::{Shape, Type};
use crate::written::{Content, Written};

/// The keys or values that may be written from some point on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expected {
    /// Where in the text the key or value starts.
    pub start: usize,
    /// Each as it is written, with any quotes and a key's colon. They are not narrowed to what has been typed.
    pub choices: Vec<String>,
}

/// What may be written at the end of `text`, which is the start of a value of `subject`.
pub fn complete(catalog: &dyn Catalog, subject: Subject<'_>, text: &str) -> Expected {
    let profile = catalog.profile();
    let is_json = matches!(subject, Subject::Text | Subject::Style) && !profile.has_modern_snbt();
    let completer = Completer { schema: Schema::of(profile), catalog, is_json };
    let declared = completer.schema.subject(subject);
    declared.and_then(|it| completer.value(it, &Written::of(text), &Scope::default())).unwrap_or_default()
}

struct Completer<'a> {
    schema: &'static Schema,
    catalog: &'a dyn Catalog,
    is_json: bool,
}

impl Completer<'_> {
    fn value(&self, declared: &'static Type, written: &Written<'_>, scope: &Scope<'_>) -> Option<Expected> {
        let alternatives = self.schema.alternatives(declared, scope);
        match &written.content {
            _ if !written.is_open => None,
            Content::Scalar(typed) => {
                let quote = quote_of(typed).unwrap_or('"');
                let strings = self.strings(declared, scope, written.text());
                let mut choices: Vec<_> =
                    strings.iter().map(|text| format!("{quote}{text}{quote}")).collect();
                if alternatives.types.iter().any(|it| matches!(it, Type::Bool)) {
                    choices.extend(["false", "true"].map(str::to_owned));
                }
                Some(Expected { start: written.span.range().start, choices })
            }
            Content::List(elements) => {
                let Type::List(element, _) = self.schema.choose(&alternatives, &written.to_tag(), scope)?
                else {
                    return None;
                };
                self.value(element, elements.last()?, scope)
            }
            Content::Compound(members) => {
                let ((key, value), whole) = (members.last()?, written.to_tag());
                let compound = whole.as_compound()?;
                let candidates = self.schema.plausible(&alternatives, compound, key.text(), scope);
                let layouts: Vec<_> = candidates.map(|it| self.schema.layout(it, compound, scope)).collect();
                let inner = scope.enter(compound, key.text());
                let Some(value) = value else {
                    let fields =
                        layouts.iter().flat_map(|layout| layout.fields().map(|it| it.key.to_owned()));
                    let entries = layouts.iter().filter_map(|layout| layout.entry(key.text()));
                    let names =
                        fields.chain(entries.flat_map(|(keys, _)| self.strings(keys, &inner, key.text())));
                    return self.keys(key, names, compound);
                };
                let mut answers: Vec<_> = layouts.iter().filter_map(|it| it.value_of(key.text())).collect();
                // Forms that share a field share its type, and following each would take exponential time.
                answers.truncate(if matches!(value.content, Content::Scalar(_)) { usize::MAX } else { 1 });
                answers.into_iter().filter_map(|it| self.value(it, value, &inner)).reduce(|mut all, more| {
                    all.choices.extend(more.choices);
                    all
                })
            }
        }
    }

    fn keys(
        &self,
        typed: &Written<'_>,
        names: impl Iterator<Item = String>,
        present: &Compound,
    ) -> Option<Expected> {
        let (true, Content::Scalar(text)) = (typed.is_open, &typed.content) else { return None };
        let write = |name: String| {
            let is_bare = !self.is_json && name.chars().all(Reader::is_unquoted_char);
            match quote_of(text).or((!is_bare).then_some('"')) {
                Some(quote) => format!("{quote}{name}{quote}:"),
                None => name + ":",
            }
        };
        let choices = names.filter(|name| !present.contains_key(name)).map(write).collect();
        Some(Expected { start: typed.span.range().start, choices })
    }

    /// The strings that a type takes. Once some of an id is typed, it is also offered without `minecraft:`.
    fn strings(&self, declared: &'static Type, scope: &Scope<'_>, typed: &str) -> Vec<String> {
        let mut strings = Vec::new();
        for candidate in self.schema.alternatives(declared, scope).with_shape(Shape::String) {
            let (mark, domain, reference) = match *candidate {
                Type::Id(Some(domain)) => ("", domain, Reference::Entry),
                Type::Removal(domain) => ("!", domain, Reference::Entry),
                Type::Tag(domain) => ("#", domain, Reference::Tag),
                Type::TagName(domain) => ("", domain, Reference::Tag),
                _ => {
                    strings.extend(candidate.word().map(str::to_owned));
                    continue;
                }
            };
            for id in self.catalog.ids(domain, reference) {
                let short = id.vanilla_path().filter(|_| typed.len() > mark.len());
                strings.extend(short.into_iter().chain([id.as_str()]).map(|id| format!("{mark}{id}")));
            }
        }
        strings
    }
}

fn quote_of(typed: &str) -> Option<char> {
    typed.chars().next().filter(|first| matches!(first, '"' | '\''))
}
