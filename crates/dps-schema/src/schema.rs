//! The definitions of one release, each decoded when it is first needed.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use dps_game::{DataSet, Profile, SchemaText};

use crate::notation;
use crate::types::{DefinitionId, Type, without_namespace};

/// What a value is meant to be. An id may be written with or without `minecraft:`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject<'a> {
    /// A file of a registry, by the release's name for that, such as `worldgen/biome`.
    Resource(&'a str),
    /// The NBT of an entity of a type.
    Entity(&'a str),
    /// The NBT of a block's block entity.
    Block(&'a str),
    /// The value of an item component.
    Component(&'a str),
    /// The options of a particle.
    Particle(&'a str),
    /// A text component.
    Text,
    /// The style of a text component.
    Style,
}

/// The words that a release allows where the table has `definition`, such as `FireworkShape`.
///
/// # Panics
///
/// If no release has the definition.
pub fn words(profile: &'static Profile, definition: &str) -> impl Iterator<Item = &'static str> + Clone {
    Schema::of(profile).definition(DefinitionId::named(definition)).words()
}

pub(crate) struct Schema {
    pub(crate) profile: &'static Profile,
    definitions: Box<[OnceLock<Box<Type>>]>,
    /// The keys at the top level of all entities and blocks.
    pub(crate) top_keys: OnceLock<BTreeSet<&'static str>>,
}

/// Why a compound no longer has a key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    /// The path of what does its work now.
    MovedTo(&'static str),
    NeverUsed,
}

impl Schema {
    pub(crate) fn of(profile: &'static Profile) -> &'static Self {
        static SCHEMAS: [OnceLock<Schema>; DataSet::ALL.len()] =
            [const { OnceLock::new() }; DataSet::ALL.len()];
        SCHEMAS[profile.data_set() as usize].get_or_init(|| Self {
            profile,
            definitions: SchemaText::all().iter().map(|_| OnceLock::new()).collect(),
            top_keys: OnceLock::new(),
        })
    }

    /// The schemas of the other data sets: the older and then the newer, each from the nearest on.
    pub(crate) fn others(&self) -> impl Iterator<Item = &'static Self> {
        let (older, newer) = DataSet::ALL.split_at(self.profile.data_set() as usize);
        older.iter().rev().chain(&newer[1..]).filter_map(|data| Profile::by_id(data.name())).map(Self::of)
    }

    pub(crate) fn is_older_than(&self, other: &Self) -> bool {
        self.profile.data_set() < other.profile.data_set()
    }

    /// Dates something that this release does not read, given the nearest that does.
    pub(crate) fn when_read_by(&self, reader: &Self) -> String {
        let data = reader.profile.data_set();
        match data.releases().last() {
            Some(last) if reader.is_older_than(self) => format!("was read until {last}"),
            _ => format!("is read only from {}", data.name()),
        }
    }

    /// One that the release lacks is an empty compound.
    pub(crate) fn definition(&'static self, id: DefinitionId) -> &'static Type {
        self.definitions[id.0].get_or_init(|| Box::new(notation::decode(self.profile, id)))
    }

    /// `None` if the release has no such thing, or nothing is known of it.
    pub(crate) fn subject(&'static self, subject: Subject<'_>) -> Option<&'static Type> {
        let case = |cases, id| self.field(self.root(cases)?, without_namespace(id));
        match subject {
            Subject::Resource(registry) => case("resources", registry),
            Subject::Entity(id) => case("entities", id),
            Subject::Block(id) => case("blocks", id),
            Subject::Component(id) => case("components", id),
            Subject::Particle(id) => case("particles", id),
            Subject::Text => self.root("text"),
            Subject::Style => self.root("style"),
        }
    }

    /// The keys of the same compound that a key became, where their spelling does not show it.
    pub(crate) fn successors(&'static self, key: &str) -> impl Iterator<Item = &'static str> {
        let successors = self.root("renamed").and_then(|renamed| self.field(renamed, key));
        successors.into_iter().flat_map(Type::words)
    }

    /// What became of a key that left its compound.
    pub(crate) fn fate(&'static self, compound: DefinitionId, key: &str) -> Option<Fate> {
        let name = format!("{}/{key}", SchemaText::all()[compound.0].name());
        Some(self.field(self.root("moved")?, &name)?.word().map_or(Fate::NeverUsed, Fate::MovedTo))
    }

    pub(crate) fn root(&'static self, key: &str) -> Option<&'static Type> {
        self.field(self.definition(DefinitionId::named("Roots")), key)
    }

    fn field(&'static self, compound: &'static Type, key: &str) -> Option<&'static Type> {
        match compound {
            Type::Named(id) => self.field(self.definition(*id), key),
            Type::Compound(members) => members.field(key).map(|field| &field.value),
            _ => None,
        }
    }
}
