//! Checks the packs' JSON files against the game's schemas, and then against the rules that compare values.
//!
//! A file of a world registry comes here first, and only one that passes is decoded. Any other is decoded first, and
//! what the schema says of the values that the decoder refused is left out. So no fault is reported twice.

use std::cell::RefCell;

use dps_diagnostic::{Diagnostic, DiagnosticCode};
use dps_game::{Id, Profile};
use dps_model::{Loss, Registries};
use dps_nbt::{JsonTag, Tag, closest};
use dps_schema::{Catalog, Domain, Effect, Problem, Reference, Report, Subject};
use dps_source::MAX_PER_FILE;
use dps_source::json::{Flaw, Path};

use super::flaws::counting_nulls;
use super::links::cycles;
use super::problems::{MAX_LISTED, and_more, in_resource, undecodable, unreadable};
use super::rules;
use crate::parallel::map_in_parallel;
use crate::{Index, Kind, Resource};

/// What the schema has against one file.
#[derive(Default)]
pub(super) struct Verdict<'a> {
    pub(super) is_refused: bool,
    pub(super) problems: Vec<Diagnostic>,
    /// The files of world registries that it names.
    named: Vec<&'a Resource>,
}

/// Checks the files that the game reads before it opens a world, and withdraws those that it refuses.
pub(super) fn check_world(index: &Index, registries: &mut Registries, problems: &mut Vec<Diagnostic>) {
    let files: Vec<_> =
        index.authored().filter(|file| file.kind.is_world_registry(index.profile())).collect();
    let mut links = Vec::new();
    // Looking for what an id meant costs far more than the rest, so it stops once problems are only counted.
    for batch in files.chunks(MAX_LISTED / 4) {
        let checker = Checker { index, registries, gives_hints: problems.len() < MAX_LISTED };
        for (file, verdict) in batch.iter().zip(map_in_parallel(batch, |file| checker.world_file(file))) {
            problems.extend(verdict.problems);
            links.push((*file, verdict.named));
            if let (true, Kind::Entry(registry)) = (verdict.is_refused, &file.kind) {
                registries.lose_entry(*registry, file.id.clone(), Loss::Broken(file.path().into()));
            }
        }
    }
    problems.extend(cycles::in_world(index, links.into_iter()));
}

/// The packs that files are checked among.
#[derive(Clone, Copy)]
pub(super) struct Checker<'a, 'r> {
    pub(super) index: &'a Index,
    pub(super) registries: &'r Registries,
    pub(super) gives_hints: bool,
}

impl<'a> Checker<'a, '_> {
    fn world_file(self, file: &'a Resource) -> Verdict<'a> {
        if let Kind::Entry(registry) = file.kind {
            let definition = self.registries.definition(registry, &file.id);
            return definition.map(|definition| self.check(file, definition)).unwrap_or_default();
        }
        match file.json::<JsonTag>() {
            Ok(definition) => self.check(file, &definition.into()),
            Err(problem) => {
                let problems = vec![unreadable(file, &problem, self.index.profile())];
                Verdict { is_refused: true, problems, ..Verdict::default() }
            }
        }
    }

    /// Checks a file whose value is `definition`. The game's own files are taken to be right.
    pub(super) fn check(self, file: &'a Resource, definition: &Tag) -> Verdict<'a> {
        self.check_rest(file, definition, &[])
    }

    /// As [`check`](Self::check), apart from the `known` values, which have been complained of already.
    pub(super) fn check_rest(self, file: &'a Resource, definition: &Tag, known: &[Path]) -> Verdict<'a> {
        let profile = self.index.profile();
        let name = match &file.kind {
            _ if file.pack.is_game() => return Verdict::default(),
            Kind::Entry(registry) => profile.registry_name(*registry),
            Kind::Other(folder) => folder,
            Kind::Tag(_) | Kind::OtherTag(_) | Kind::Test => return Verdict::default(),
        };
        let packs = Packs { checker: self, file, named: RefCell::default() };
        let mut report = dps_schema::check(&packs, Subject::Resource(name), definition);
        report.problems.retain(|problem| !known.iter().any(|known| overlap(known, &problem.path)));
        let breaches = rules::breaches(&file.kind, definition, self.registries);
        report.unlisted += breaches.len().saturating_sub(MAX_PER_FILE);
        report.problems.extend(breaches.into_iter().take(MAX_PER_FILE).map(
            |Flaw { path, message, hint }| Problem {
                path,
                is_in_key: false,
                effect: Effect::Refused,
                message,
                hint,
            },
        ));
        let is_refused = report.problems.iter().any(|problem| problem.effect == Effect::Refused);
        Verdict { is_refused, problems: diagnose(file, report, profile), named: packs.named.into_inner() }
    }
}

/// Whether two complaints may be of one mistake. One of the whole file is about its keys, and not all that they hold.
fn overlap(Path(known): &Path, Path(other): &Path) -> bool {
    known.starts_with(other) || other.starts_with(known) && (!known.is_empty() || other.len() == 1)
}

/// The code of a problem that the game passes over.
pub fn code_of_ignored(problem: &Problem) -> DiagnosticCode {
    match problem.effect {
        Effect::Harmless => DiagnosticCode::UnusedData,
        _ if problem.is_in_key => DiagnosticCode::UnknownKey,
        _ => DiagnosticCode::IgnoredValue,
    }
}

fn diagnose(file: &Resource, Report { problems, unlisted }: Report, profile: &Profile) -> Vec<Diagnostic> {
    let document = (!problems.is_empty()).then(|| file.document().ok()).flatten();
    let json = document.as_ref().and_then(|document| document.parse().ok()).unwrap_or_default();
    let diagnose = |problem: Problem| {
        let code = code_of_ignored(&problem);
        let Problem { path, is_in_key, effect, message, hint, .. } = problem;
        let flaw = counting_nulls(&json, Flaw { path, message, hint });
        let place = document.as_ref().and_then(|document| match is_in_key {
            true => document.place_of_key(&flaw.path),
            false => document.place_of(&flaw.path),
        });
        if effect == Effect::Refused {
            return undecodable(file, place, flaw, profile);
        }
        let message = format!("{flaw} (at `{}`)", flaw.path);
        in_resource(file, place, Diagnostic { hint: flaw.hint, ..Diagnostic::new(code, message) })
    };
    let mut listed: Vec<_> = problems.into_iter().map(diagnose).collect();
    listed.sort_by_key(|problem| (problem.line, problem.column));
    let last = listed.pop().map(|last| and_more(last, unlisted, "in this file"));
    listed.extend(last);
    listed
}

/// What one file can name.
struct Packs<'a, 'r> {
    checker: Checker<'a, 'r>,
    file: &'a Resource,
    /// The files that the check has asked for so far.
    named: RefCell<Vec<&'a Resource>>,
}

/// The kind of file that adds to a registry which [`Registries`] does not keep.
fn unlisted_kind(domain: Domain, reference: Reference) -> Option<Kind> {
    let Domain::Unlisted(registry) = domain else { return None };
    registry.is_extensible.then(|| match reference {
        Reference::Entry => Kind::Other(registry.name.into()),
        Reference::Tag => Kind::OtherTag(registry.name.into()),
    })
}

impl<'a> Packs<'a, '_> {
    /// The file that a pack has for an entry or a tag of a world registry.
    fn file_of(&self, domain: Domain, reference: Reference, id: &Id) -> Option<&'a Resource> {
        let kind = match (domain, reference) {
            (Domain::Listed(registry), Reference::Entry) if self.profile().is_world_registry(registry) => {
                Kind::Entry(registry)
            }
            _ => unlisted_kind(domain, reference)?,
        };
        self.checker.index.get(&kind, id)
    }

    fn may_come_with_experiment(&self, domain: Domain, reference: Reference) -> bool {
        let profile = self.profile();
        let is_data = match domain {
            Domain::Listed(registry) => reference == Reference::Tag || profile.is_extensible(registry),
            Domain::Unlisted(registry) => registry.is_extensible,
        };
        is_data && self.checker.index.has_experiment()
    }
}

impl Catalog for Packs<'_, '_> {
    fn profile(&self) -> &'static Profile {
        self.checker.index.profile()
    }

    fn accepts(&self, domain: Domain, reference: Reference, id: &Id) -> bool {
        let file = self.file_of(domain, reference, id);
        self.named.borrow_mut().extend(file);
        let is_known = match domain {
            Domain::Unlisted(registry) if registry.is_extensible => {
                file.is_some() || registry.vanilla(reference).contains(id)
            }
            _ => Catalog::accepts(self.checker.registries, domain, reference, id),
        };
        is_known || (id.vanilla_path().is_some() && self.may_come_with_experiment(domain, reference))
    }

    fn ids(&self, domain: Domain, reference: Reference) -> Vec<Id> {
        let mut ids = Catalog::ids(self.checker.registries, domain, reference);
        if let Some(kind) = unlisted_kind(domain, reference) {
            ids.extend(self.checker.index.active(&kind).map(|file| file.id.clone()));
        }
        ids
    }

    fn hint(&self, domain: Domain, reference: Reference, id: &Id) -> Option<String> {
        if !self.checker.gives_hints {
            return None;
        }
        let among_packs = unlisted_kind(domain, reference).and_then(|kind| {
            let meant = closest(id.as_str(), self.checker.index.active(&kind).map(|file| file.id.as_str()))?;
            Some(format!("did you mean `{}{meant}`?", reference.mark()))
        });
        among_packs.or_else(|| self.checker.registries.hint(domain, reference, id))
    }

    fn is_foreign(&self, id: &Id) -> bool {
        let files = self.checker.index.resources();
        id.vanilla_path().is_none() && files.iter().all(|file| file.id.namespace() != id.namespace())
    }

    fn is_also_for(&self, other: &Profile) -> bool {
        self.file.pack.declares(other) && self.file.pack.declares(self.profile())
    }
}
