//! Decodes the definitions of the table. It is part of the program, so a malformed one is a bug and panics; a test
//! decodes all of them.

use dps_game::{Profile, SchemaText};
use dps_nbt::{Reader, TagType};

use crate::catalog::Domain;
use crate::types::{Bounds, DefinitionId, Field, Members, Selector, Type};

impl DefinitionId {
    pub(crate) fn named(name: &str) -> Self {
        Self::find(name).unwrap_or_else(|| panic!("the schemas do not define `{name}`"))
    }

    pub(crate) fn find(name: &str) -> Option<Self> {
        SchemaText::all().binary_search_by(|text| text.name().cmp(name)).ok().map(Self)
    }
}

pub(crate) fn decode(profile: &'static Profile, definition: DefinitionId) -> Type {
    let mut members = Members { definition, fields: Vec::new(), spreads: Vec::new(), entries: Vec::new() };
    let mut alternatives = Vec::new();
    for row in SchemaText::all()[definition.0].members(profile.data_set()) {
        let mut parser = Parser { profile, reader: Reader::new(row) };
        if parser.reader.eat('|') {
            alternatives.push(parser.union());
        } else if parser.reader.eat_str("...") {
            members.spreads.push(parser.union());
        } else if parser.reader.eat('[') {
            let key = parser.until("]:", Parser::union);
            members.entries.push((key, parser.union()));
        } else {
            let key = parser.until(":", |parser| parser.reader.read_while(|next| next != ':'));
            let (key, is_required) = key.strip_suffix('?').map_or((key, true), |key| (key, false));
            members.fields.push(Field { key, is_required, value: parser.union() });
        }
        assert!(parser.reader.at_end(), "the schemas have a malformed row `{row}`");
    }
    if alternatives.is_empty() { Type::Compound(members) } else { union(alternatives) }
}

fn union(mut alternatives: Vec<Type>) -> Type {
    if alternatives.len() == 1 { alternatives.remove(0) } else { Type::Union(alternatives) }
}

struct Parser {
    profile: &'static Profile,
    reader: Reader<'static>,
}

impl Parser {
    fn union(&mut self) -> Type {
        let mut alternatives = vec![self.indexed()];
        while self.reader.eat('|') {
            alternatives.push(self.indexed());
        }
        union(alternatives)
    }

    fn indexed(&mut self) -> Type {
        let mut cases = self.atom();
        while self.reader.eat('[') {
            cases = Type::Case(Box::new(cases), self.until("]", Self::selector));
        }
        cases
    }

    fn atom(&mut self) -> Type {
        match self.reader.peek() {
            Some('\'') => return Type::Word(self.word()),
            Some('A'..='Z') => return Type::Named(self.definition()),
            _ if self.reader.eat('[') => {
                return Type::List(Box::new(self.until("]", Self::union)), self.bounds());
            }
            _ => {}
        }
        match self.reader.read_while(|next| next.is_ascii_lowercase() || matches!(next, '_' | '!')) {
            "any" => Type::Any,
            "never" => Type::Union(Vec::new()),
            "bool" | "true" | "false" => Type::Bool,
            "byte" => Type::Number(TagType::Byte, self.bounds()),
            "short" => Type::Number(TagType::Short, self.bounds()),
            "int" => Type::Number(TagType::Int, self.bounds()),
            "long" => Type::Number(TagType::Long, self.bounds()),
            "float" => Type::Number(TagType::Float, self.bounds()),
            "double" => Type::Number(TagType::Double, self.bounds()),
            "exact_float" => Type::Exact(TagType::Float),
            "exact_double" => Type::Exact(TagType::Double),
            "string" => Type::String,
            "color" => Type::Color,
            "path" => Type::Path,
            "id" => Type::Id((self.reader.peek() == Some('(')).then(|| self.domain())),
            "!id" => Type::Removal(self.domain()),
            "tag" => Type::Tag(self.domain()),
            "tag_name" => Type::TagName(self.domain()),
            "json" => Type::Json(Box::new(self.argument(Self::union))),
            "lenient" => Type::Lenient(Box::new(self.argument(Self::union))),
            "properties" => Type::Properties(self.argument(Self::selector)),
            "namespaced" => namespaced(decode(self.profile, self.argument(Self::definition))),
            _ => panic!("the schemas have an unknown type in `{}`", self.reader.text()),
        }
    }

    fn definition(&mut self) -> DefinitionId {
        let mut depth = 0;
        DefinitionId::named(self.reader.read_while(|next| {
            let is_part = depth > 0 || next.is_ascii_alphanumeric() || "_/@%<".contains(next);
            depth += i32::from(next == '<') - i32::from(next == '>');
            is_part
        }))
    }

    fn selector(&mut self) -> Selector {
        if self.reader.peek() == Some('\'') {
            return Selector::Fixed(self.word());
        }
        if self.reader.eat_str("%key") {
            return Selector::OwnKey;
        }
        let levels_out = self.reader.read_while(|next| next == '^').len();
        Selector::Sibling { key: self.reader.read_unquoted(), levels_out }
    }

    fn word(&mut self) -> &'static str {
        self.reader.eat('\'');
        self.until("'", |parser| parser.reader.read_while(|next| next != '\''))
    }

    fn domain(&mut self) -> Domain {
        Domain::named(self.profile, self.argument(Self::up_to_parenthesis))
    }

    fn bounds(&mut self) -> Bounds {
        let range = (self.reader.peek() == Some('(')).then(|| self.argument(Self::up_to_parenthesis));
        let (min, max) = range.and_then(|range| range.split_once("..")).unwrap_or_default();
        Bounds { min: min.parse().ok(), max: max.parse().ok() }
    }

    fn up_to_parenthesis(&mut self) -> &'static str {
        self.reader.read_while(|next| next != ')')
    }

    fn argument<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        self.reader.eat('(');
        self.until(")", read)
    }

    fn until<T>(&mut self, end: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        let value = read(self);
        assert!(self.reader.eat_str(end), "the schemas lack a `{end}` in `{}`", self.reader.text());
        value
    }
}

fn namespaced(words: Type) -> Type {
    match words {
        Type::Word(word) => Type::NamespacedWord(word),
        Type::Union(words) => Type::Union(words.into_iter().map(namespaced).collect()),
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_definition_decodes_in_every_release() {
        assert!(SchemaText::all().is_sorted_by_key(SchemaText::name));
        for profile in Profile::all() {
            let all = (0..SchemaText::all().len()).map(|position| decode(profile, DefinitionId(position)));
            let with_fields =
                all.filter(|it| matches!(it, Type::Compound(members) if !members.fields.is_empty()));
            assert!(with_fields.count() > 500, "{profile}");
        }
    }
}
