//! Why a compound has a key that the game does not read.

use dps_game::{DataSet, Id, Profile, UPGRADE_HINT};
use dps_nbt::{Compound, List, Tag, closest};

use crate::catalog::{Catalog, Domain};
use crate::changes::Change;
use crate::problem::Effect;
use crate::resolve::{Layout, Scope};
use crate::schema::{Fate, Schema};
use crate::types::{Field, Type};

/// Whether a key is for people, for a tool or for a mod, such as `__comment` or `fabric:load_conditions`.
pub(crate) fn is_comment(key: &str) -> bool {
    !key.starts_with(char::is_alphanumeric)
        || key.contains([':', ' '])
        || key.to_ascii_lowercase().contains("comment")
}

/// A compound, with what it was taken for.
pub(crate) struct Site<'a> {
    pub(crate) declared: &'static Type,
    pub(crate) layout: &'a Layout,
    pub(crate) compound: &'a Compound,
    pub(crate) scope: &'a Scope<'a>,
    /// Whether data must have all of it, so that no unknown key is harmless.
    pub(crate) is_filter: bool,
}

pub(crate) struct Explanation {
    pub(crate) effect: Effect,
    pub(crate) message: String,
    pub(crate) hint: Option<String>,
    /// The key that should have been written.
    pub(crate) meant: Option<&'static str>,
    /// Whether an upgrade would rewrite it.
    is_mended: bool,
}

impl Site<'_> {
    pub(crate) fn explain(&self, key: &str, catalog: &dyn Catalog) -> Explanation {
        let schema = Schema::of(catalog.profile());
        let absent =
            self.layout.fields().map(|field| field.key).filter(|key| !self.compound.contains_key(key));
        let why = self.in_another_release(schema, key, catalog).unwrap_or_else(|| {
            let meant = most_like(key, absent);
            Explanation {
                effect: if meant.is_some() { Effect::Ignored } else { Effect::Harmless },
                message: format!("the game ignores the unknown key `{key}`"),
                hint: meant.map(|meant| format!("did you mean `{meant}`?")),
                meant,
                is_mended: false,
            }
        });
        let hint = why.hint.or_else(|| self.at_another_level(schema, key));
        let hint = match hint {
            hint if !why.is_mended => hint,
            hint => Some(hint.unwrap_or_else(|| "it has another form now".to_owned()) + UPGRADE_HINT),
        };
        Explanation { hint, ..why }
    }

    fn in_another_release(
        &self,
        schema: &'static Schema,
        key: &str,
        catalog: &dyn Catalog,
    ) -> Option<Explanation> {
        // This release reads it too, in another form of the compound.
        if self.keys_in(schema).contains(&key) {
            return None;
        }
        let reader = schema.others().find(|&other| self.keys_in(other).contains(&key))?;
        let (is_old, data) = (reader.is_older_than(schema), reader.profile.data_set());
        // The first data set on the way here that does not read it.
        let neighbour = DataSet::ALL[if is_old { data as usize + 1 } else { data as usize - 1 }];
        let meant = self.counterpart(key, reader, Schema::of(Profile::by_id(neighbour.name())?));
        let fate = self.layout.parts.iter().find_map(|part| schema.fate(part.definition, key));
        let is_for_both = meant.is_some_and(|meant| self.compound.contains_key(meant))
            || data.releases().iter().filter_map(|id| Profile::by_id(id)).any(|it| catalog.is_also_for(it));
        let is_idle = fate == Some(Fate::NeverUsed)
            || self.compound.get(key).is_some_and(|value| asks_for_nothing(key, value));
        let hint = match (fate, meant) {
            (Some(Fate::NeverUsed), _) => Some("it had no effect then either".to_owned()),
            (Some(Fate::MovedTo(new)), _) | (None, Some(new)) if is_old => {
                Some(format!("`{new}` replaced it in {}", neighbour.name()))
            }
            (_, old) => old.map(|old| format!("before {}, write `{old}`", data.name())),
        };
        Some(Explanation {
            effect: if (is_for_both || is_idle) && !self.is_filter {
                Effect::Harmless
            } else {
                Effect::Ignored
            },
            message: format!(
                "{} ignores the key `{key}`, which {}",
                schema.profile,
                schema.when_read_by(reader)
            ),
            hint,
            meant,
            is_mended: is_old && !is_for_both && Change::of(neighbour).any(|change| change.mends(key)),
        })
    }

    /// The key that does here what `key` does in `reader`.
    fn counterpart(
        &self,
        key: &str,
        reader: &'static Schema,
        neighbour: &'static Schema,
    ) -> Option<&'static str> {
        let changes = Change::of(reader.profile.data_set().max(neighbour.profile.data_set()));
        let becomes = |old: &str, new: &str| {
            changes.clone().any(|change| change.moves(old, new)) || reader.successors(old).any(|it| it == new)
        };
        let (theirs, next) = (self.keys_in(reader), self.keys_in(neighbour));
        let ours = self.layout.fields().map(|field| field.key).filter(|ours| next.contains(ours));
        let is_renamed = |ours: &&str| {
            if reader.is_older_than(neighbour) { becomes(key, ours) } else { becomes(ours, key) }
        };
        ours.clone().find(is_renamed).or_else(|| most_like(key, ours.filter(|ours| !theirs.contains(ours))))
    }

    /// Where a key, or what it holds, would be read if it stood one level further in or out.
    fn at_another_level(&self, schema: &'static Schema, key: &str) -> Option<String> {
        let inside = self.compound.get(key)?.as_compound().filter(|inside| !inside.is_empty());
        if inside.is_some_and(|inside| inside.keys().all(|key| self.layout.field(key).is_some())) {
            return Some(format!("write what it holds in its place, without `{key}`"));
        }
        let takes_it = |field: &&'static Field| {
            let scope = self.scope.enter(self.compound, field.key);
            let own = self.compound.get(field.key).and_then(Tag::as_compound).cloned().unwrap_or_default();
            let forms = schema.alternatives(&field.value, &scope);
            !own.contains_key(key)
                && forms.compounds().any(|it| schema.layout(it, &own, &scope).field(key).is_some())
        };
        match self.layout.fields().filter(takes_it).collect::<Vec<_>>()[..] {
            [only] => Some(format!("it would be read inside `{}`", only.key)),
            _ => self.scope.layout?.field(key).map(|_| "it would be read one level further out".to_owned()),
        }
    }

    /// The keys that a release reads here. The key that chose a part may have had another name there, so each part is
    /// also looked up by itself.
    fn keys_in(&self, schema: &'static Schema) -> Vec<&'static str> {
        let parts = self.layout.parts.iter().map(|part| schema.definition(part.definition));
        let mut keys = Vec::new();
        for declared in parts.chain([self.declared]) {
            for members in schema.alternatives(declared, self.scope).compounds() {
                let layout = schema.layout(members, self.compound, self.scope);
                keys.extend(layout.fields().map(|field| field.key));
                if let Some((Type::Id(Some(Domain::Listed(registry))), _)) = layout.entry("") {
                    keys.extend(schema.profile.registry(*registry).iter().map(Id::path));
                }
            }
        }
        keys
    }
}

/// The candidate that differs from `key` only in case and underscores, or else by a slip.
pub(crate) fn most_like(
    key: &str,
    candidates: impl Iterator<Item = &'static str> + Clone,
) -> Option<&'static str> {
    let letters = |key: &str| key.replace('_', "").to_ascii_lowercase();
    let wanted = letters(key);
    candidates.clone().find(|candidate| letters(candidate) == wanted).or_else(|| closest(key, candidates))
}

/// Whether a key gives only what the game has without it.
fn asks_for_nothing(key: &str, value: &Tag) -> bool {
    value.as_list().is_some_and(List::is_empty) || key == "Count" && value.as_i32() == Some(1)
}
