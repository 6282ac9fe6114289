//! Loot tables and advancements that ask for more than their context provides.

use dps_diagnostic::{Diagnostic, DiagnosticCode};
use dps_game::{Id, Registry};
use dps_model::loot::{ContextType, Need, Reference, References};
use dps_source::MAX_PER_FILE;
use dps_source::json::Path;

use crate::resources::PackData;
use crate::resources::data::Evaluated;
use crate::resources::problems::{MAX_LISTED, in_resource, noun};
use crate::{Index, Kind, Resource};

/// A warning for each parameter that a table or a criterion needs, or a file that it names, and that it is not given.
pub(super) fn problems(index: &Index, data: &PackData) -> Vec<Diagnostic> {
    let files = data.evaluated();
    let needs = Needs { inherited: with_inherited(&files), files };
    let authored = |registry, id| index.get(&Kind::Entry(registry), id).filter(|file| !file.pack.is_game());
    let tables = data.loot_tables.iter().filter_map(|(id, table)| {
        let (file, context) = (authored(Registry::LootTable, id)?, table.context?);
        let hint = "the game warns of this and loads the table; if it is rolled in another way, change or remove its `type`";
        let user = User { file, field: None, name: format!("a table of the type `{context}`"), hint };
        Some(needs.unmet(&needs.files[&(Registry::LootTable, id)], context, &user))
    });
    let advancements =
        data.advancements.iter().filter_map(|(id, it)| Some((authored(Registry::Advancement, id)?, it)));
    let criteria =
        advancements.flat_map(|(file, it)| it.criteria.iter().map(move |criterion| (file, criterion)));
    let conditions = criteria.flat_map(|(file, criterion)| {
        criterion
            .conditions()
            .map(|(field, condition, context)| {
                let path = Path::default().key("criteria").key(&criterion.name).key("conditions").key(field);
                let hint = "the game warns of this and loads the advancement";
                let user = User { file, field: Some(path), name: format!("a criterion's `{field}`"), hint };
                needs.unmet(&condition.references(), context, &user)
            })
            .collect::<Vec<_>>()
    });
    tables.chain(conditions).flatten().take(MAX_LISTED).collect()
}

struct Needs<'a> {
    files: Evaluated<'a>,
    /// What each of the files needs.
    inherited: Vec<Vec<Need>>,
}

impl Needs<'_> {
    fn unmet(&self, own: &References, context: ContextType, user: &User<'_>) -> Vec<Diagnostic> {
        let is_absent = |need: &&Need| !context.allows(need.parameter);
        let direct =
            own.needs.iter().filter(is_absent).map(|need| {
                user.warning(need.words.iter().map(|word| Id::minecraft(word)), &need.to_string())
            });
        let indirect = own.files.iter().filter_map(|Reference { kind, id, .. }| {
            let need =
                self.inherited[self.files.get_index_of(&(kind.registry(), id))?].iter().find(is_absent)?;
            let cause = format!("in the {} `{id}`, {need}", noun(&Kind::Entry(kind.registry())));
            Some(user.warning([id.clone()].into_iter(), &cause))
        });
        direct.chain(indirect).take(MAX_PER_FILE).collect()
    }
}

/// A table, or one field of a criterion.
struct User<'a> {
    file: &'a Resource,
    field: Option<Path>,
    name: String,
    hint: &'static str,
}

impl User<'_> {
    /// Points at the field, or else at the first of `words` that the file has.
    fn warning(&self, mut words: impl Iterator<Item = Id>, cause: &str) -> Diagnostic {
        let place = match &self.field {
            Some(field) => self.file.place_of_decoded(field.clone()),
            None => words
                .find_map(|word| self.file.place_of_id(None, &word))
                .or_else(|| self.file.place_of("/type")),
        };
        let diagnostic = Diagnostic::new(
            DiagnosticCode::MissingContext,
            format!("{cause}, which {} is not given", self.name),
        );
        in_resource(self.file, place, Diagnostic { hint: Some(self.hint.to_owned()), ..diagnostic })
    }
}

/// For each file, one need of each parameter that it has, by itself or through the files that it names.
fn with_inherited(files: &Evaluated<'_>) -> Vec<Vec<Need>> {
    let mut users = vec![Vec::new(); files.len()];
    let mut pending = Vec::new();
    for (user, own) in files.values().enumerate() {
        let named = own.files.iter().filter_map(|it| files.get_index_of(&(it.kind.registry(), &it.id)));
        named.for_each(|named| users[named].push(user));
        pending.extend(own.needs.iter().map(|&need| (user, need)));
    }
    let mut needs = vec![Vec::<Need>::new(); files.len()];
    while let Some((file, need)) = pending.pop() {
        if needs[file].iter().all(|known| known.parameter != need.parameter) {
            needs[file].push(need);
            pending.extend(users[file].iter().map(|&user| (user, need)));
        }
    }
    needs
}
