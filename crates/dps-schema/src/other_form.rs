//! Whether a value that is wrong here has the form that another release reads.

use dps_game::{DataSet, Profile, UPGRADE_HINT};
use dps_nbt::{Compound, Tag};
use dps_source::json::{Path, Step};

use crate::changes::Change;
use crate::describe::{expected, listed};
use crate::resolve::Scope;
use crate::schema::{Schema, Subject};
use crate::types::{Shape, Type, without_namespace};

/// Says which releases read the value at `path` as it is written, if `profile` does not and some other does.
pub fn other_form(
    profile: &'static Profile,
    subject: Subject<'_>,
    root: &Tag,
    path: &Path,
) -> Option<String> {
    let fit_in =
        |schema: &'static Schema| schema.fit_at(schema.subject(subject)?, root, &Scope::default(), &path.0);
    let own = Schema::of(profile);
    let Fit::No { wanted } = fit_in(own)? else { return None };
    let reader = own.others().find(|&other| matches!(fit_in(other), Some(Fit::Yes)))?;
    let instead = wanted.map(|wanted| format!(", and {profile} takes {wanted}")).unwrap_or_default();
    let is_mended = reader.is_older_than(own) && is_mended_after(reader, subject, root, path);
    Some(format!(
        "this form {}{instead}{}",
        own.when_read_by(reader),
        if is_mended { UPGRADE_HINT } else { "" }
    ))
}

/// Whether the next data set has a change to the value's own key, or to a key in it.
fn is_mended_after(reader: &Schema, subject: Subject<'_>, root: &Tag, path: &Path) -> bool {
    let (own_key, members) = match (path.0.last(), subject) {
        (Some(Step::Key(key)), _) => (&**key, None),
        (None, Subject::Component(id)) => (id, root.as_compound()),
        _ => return false,
    };
    let keys = || members.into_iter().flat_map(Compound::keys).chain([without_namespace(own_key)]);
    Change::of(DataSet::ALL[reader.profile.data_set() as usize + 1])
        .any(|change| keys().any(|key| change.mends(key)))
}

/// Whether a value has a type's form. What it holds is looked at only one level deep.
enum Fit {
    Yes,
    /// `wanted` describes the type, unless the value has its shape already.
    No {
        wanted: Option<String>,
    },
}

impl Schema {
    /// `None` if the release has no such place, or nothing is known of it.
    fn fit_at(
        &'static self,
        of: &'static Type,
        value: &Tag,
        scope: &Scope<'_>,
        steps: &[Step],
    ) -> Option<Fit> {
        let alternatives = self.alternatives(of, scope);
        if alternatives.takes_anything() {
            return None;
        }
        let chosen = self.choose(&alternatives, value, scope);
        match (steps, chosen, value) {
            ([Step::Key(key), rest @ ..], Some(Type::Compound(members)), Tag::Compound(compound)) => {
                let inner = self.layout(members, compound, scope).value_of(key)?;
                self.fit_at(inner, compound.get(key)?, &scope.enter(compound, key), rest)
            }
            ([Step::Index(index), rest @ ..], Some(Type::List(element, _)), _) => {
                self.fit_at(element, &value.element(*index)?, scope, rest)
            }
            ([_, ..], ..) => None,
            ([], None, _) => {
                let keys = |members| {
                    self.layout(members, &Compound::new(), scope).fields().map(|it| it.key).collect()
                };
                let keys: Vec<_> = alternatives.compounds().next().map(keys).unwrap_or_default();
                let wanted = match alternatives.types.len() {
                    1 if !keys.is_empty() => format!("an object with {}", listed(&keys)),
                    _ => expected(alternatives.types),
                };
                Some(Fit::No { wanted: Some(wanted) })
            }
            ([], Some(chosen), _) => {
                let fits = match (chosen, value) {
                    (Type::Compound(members), Tag::Compound(compound)) => {
                        if self.layout(members, compound, scope).is_open {
                            return None;
                        }
                        !self.distance(members, compound, scope).is_misfit
                    }
                    (Type::List(element, _), _) => {
                        value.element(0).is_none_or(|first| self.may_fit(element, &first, scope))
                    }
                    _ if value.is_number() => {
                        alternatives.with_shape(Shape::Number).any(|it| it.holds(value))
                    }
                    // Nearly any word is an id, so only a namespace shows that one is meant.
                    (Type::Id(_), Tag::String(text)) if !text.contains(':') => return None,
                    _ => self.may_fit(of, value, scope),
                };
                Some(if fits { Fit::Yes } else { Fit::No { wanted: None } })
            }
        }
    }
}
