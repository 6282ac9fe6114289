//! Who may run a command.

use std::ops::{BitAnd, BitOr};

use dps_game::{EntityType, Profile};
use dps_model::selector::{Selector, Target, Test};

use super::holes::has_hole;

/// A set of entity types, which may also hold nobody: the server, as in a tick function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Executors {
    types: [u128; 2],
    pub(crate) has_nobody: bool,
}

impl Executors {
    pub(crate) const NOBODY: Self = Self { types: [0; 2], has_nobody: true };
    pub(crate) const ANY_ENTITY: Self = Self { types: [u128::MAX; 2], has_nobody: false };

    pub(crate) fn of(kind: EntityType) -> Self {
        let mut types = [0; 2];
        types[kind.index() / 128] = 1 << (kind.index() % 128);
        Self { types, has_nobody: false }
    }

    pub(crate) fn players(profile: &Profile) -> Self {
        Self::of(profile.entity_types().player())
    }

    /// The types that can pass a selector's options.
    pub(crate) fn passing(selector: &Selector, profile: &Profile) -> Self {
        let is_for_players = match &selector.target {
            Target::Name(name) => !has_hole(name),
            _ => !selector.includes_entities,
        };
        let start = if is_for_players { Self::players(profile) } else { Self::ANY_ENTITY };
        selector.filters.iter().fold(start, |passing, filter| {
            let named = match &filter.test {
                Test::Type(kind) => Self::of(*kind),
                Test::TypeTag { members: Some(members), .. } => {
                    let kinds = members.ids().iter().filter_map(|id| profile.entity_types().get(id));
                    kinds.map(Self::of).fold(Self::default(), BitOr::bitor)
                }
                _ => return passing,
            };
            passing
                & if filter.negated { Self { types: named.types.map(|bits| !bits), ..named } } else { named }
        })
    }

    pub(crate) fn has_entity(self) -> bool {
        self.types != [0; 2]
    }

    pub(crate) fn types(self, profile: &Profile) -> impl Iterator<Item = EntityType> {
        let all = profile.entity_types().iter().map(|(kind, _)| kind);
        all.filter(move |&kind| (self & Self::of(kind)).has_entity())
    }
}

impl BitOr for Executors {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        let types = [0, 1].map(|word| self.types[word] | other.types[word]);
        Self { types, has_nobody: self.has_nobody | other.has_nobody }
    }
}

impl BitAnd for Executors {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        let types = [0, 1].map(|word| self.types[word] & other.types[word]);
        Self { types, has_nobody: self.has_nobody & other.has_nobody }
    }
}

/// Who a selector or an `execute` chain comes to, as far as its own line tells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Selection {
    /// Whether it is whoever runs the function.
    pub(crate) is_inherited: bool,
    pub(crate) among: Executors,
}

impl Selection {
    pub(crate) const INHERITED: Self =
        Self { is_inherited: true, among: Executors { has_nobody: true, ..Executors::ANY_ENTITY } };

    pub(crate) fn of(among: Executors) -> Self {
        Self { is_inherited: false, among }
    }

    pub(crate) fn narrowed(self, to: Executors) -> Self {
        Self { among: self.among & to, ..self }
    }

    /// Who it is in a function that `executors` run.
    pub(crate) fn given(self, executors: Executors) -> Executors {
        if self.is_inherited { self.among & executors } else { self.among }
    }
}
