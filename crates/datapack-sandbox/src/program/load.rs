//! Loading packs and function sources into a [`Program`].

use std::borrow::Cow;
use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use dps_game::{Features, Id, Profile, Registry};
use dps_model::Registries;
use dps_model::decode::Decode;
use dps_model::text::Text as TextComponent;
use dps_nbt::Tag;
use dps_pack::{Index, Kind, Pack, Problem, Resource};
use dps_syntax::{FUNCTION_PERMISSION_LEVEL, Grammar, TestDialect};
use dps_world::Names;
use rustc_hash::FxHashSet;

use super::data::load_registries;
use super::function::{Header, ParsedFunction, Rejection, Unparsed};
use super::function_table::FunctionEntry;
use super::problems::{MAX_LISTED, capped, diagnose};
use super::{FunctionId, FunctionTable, FunctionTagReport, PackData, Program};
use crate::parallel::pipeline;
use crate::text::Translations;
use crate::{Diagnostic, DiagnosticCode};

/// A function that the caller gave as text.
#[derive(Clone, Debug)]
pub(crate) struct SourceText {
    pub(crate) id: Id,
    /// A path, or a label in angle brackets.
    pub(crate) file: Arc<str>,
    pub(crate) text: Arc<str>,
}

enum Text<'a> {
    InPack(&'a Resource),
    Given(&'a SourceText),
}

/// Why a [`Text`] gives no function.
enum Refusal {
    Unreadable(Problem),
    Unparsed(Unparsed),
}

impl Program {
    /// Loads what can be loaded, and keeps a diagnostic for all that cannot. `sources` overlay the packs.
    pub(crate) fn load(
        profile: &'static Profile,
        packs: &[Pack],
        features: Features,
        sources: &[SourceText],
        tests: Option<TestDialect>,
        names: &mut Names,
    ) -> Self {
        let index = Arc::new(Index::new(profile, packs));
        let mut problems: Vec<_> = index.problems().iter().map(diagnose).collect();
        let mut registries = load_registries(&index, &mut problems);
        let data = Arc::new(PackData::load(&index, &mut registries, &mut problems));
        let level = Arc::new(super::LevelData::load(&index, &mut registries, &mut problems));
        let typed_grammar =
            tests.into_iter().fold(Grammar::new(profile).with_features(features), Grammar::with_tests);
        let function_grammar = typed_grammar.clone().with_permission_level(FUNCTION_PERMISSION_LEVEL);
        let functions = FunctionTable::default();
        let translations = Arc::new(load_translations(packs, &mut problems));
        problems.extend(packs.iter().filter_map(|pack| bad_description(pack, &registries)));
        let mut program = Self {
            terse_registries: registries.without_suggestions(),
            registries,
            function_grammar,
            typed_grammar,
            functions,
            data,
            level,
            templates: Arc::new(super::Templates::new(&index)),
            packs: super::PackList::default(),
            index: index.clone(),
            translations,
            sources: sources.iter().map(|source| (source.id.clone(), source.clone())).collect(),
            problems: capped(problems.iter().map(|problem| (problem, 0))),
            function_problems: Vec::new(),
            function_tags: FunctionTagReport::default(),
            summary: OnceLock::new(),
        };

        for tag in index.active(&Kind::Tag(Registry::Function)) {
            program.functions.set_tag(tag.id.clone(), None);
        }
        let in_packs = index.active(&Kind::FUNCTION);
        let in_packs: Vec<_> =
            in_packs.filter(|resource| !program.sources.contains_key(&resource.id)).collect();
        program.compile(in_packs.into_iter().map(Text::InPack).chain(sources.iter().map(Text::Given)), names);
        program.list_function_problems();
        program.resolve_function_tags();
        program
    }

    /// Adds or replaces one function, and gives its problems. Calls to it that were lowered earlier find the new one.
    pub(crate) fn upsert(&mut self, source: SourceText, names: &mut Names) -> Vec<Diagnostic> {
        let id = source.id.clone();
        let function = self.functions.declare(id.clone());
        let was_loaded = self.functions.get(function).is_some();
        let was_broken = self.functions.rejection(function).is_some();
        self.compile(std::iter::once(Text::Given(&source)), names);
        let problems = self.functions.rejection(function).map(|rejection| capped(rejection.entries()));
        if was_broken || problems.is_some() {
            self.list_function_problems();
        }
        if self.sources.insert(id.clone(), source).is_none() {
            self.count_new_source(&id);
        }
        if was_loaded != self.functions.get(function).is_some() && self.function_tags.listed.contains(&id) {
            self.resolve_function_tags();
            self.summary.take();
        }
        problems.unwrap_or_default()
    }

    fn compile<'a>(&mut self, texts: impl Iterator<Item = Text<'a>>, names: &mut Names) {
        let texts: Vec<_> = texts.map(|text| (self.functions.declare(text.id().clone()), text)).collect();
        let mut compiled = Vec::with_capacity(texts.len());
        let mut room = MAX_LISTED;
        let was_pinning = names.set_pinning(true);
        pipeline(
            &texts,
            |(function, text)| (*function, text.parse(self, *function)),
            |(function, parsed)| {
                let entry = match parsed {
                    Ok(parsed) => FunctionEntry::Loaded(Arc::new(parsed.lower(self, names))),
                    Err(refusal) => {
                        let rejection = self.explain(*refusal, room);
                        room = room.saturating_sub(rejection.problems.len());
                        FunctionEntry::Broken(Arc::new(rejection))
                    }
                };
                compiled.push((function, entry));
            },
        );
        names.set_pinning(was_pinning);
        for (function, entry) in compiled {
            self.functions.define(function, entry);
        }
    }

    /// `room` is how many more problems will be listed. Past that, a function keeps one, without a suggestion.
    fn explain(&self, refusal: Refusal, room: usize) -> Rejection {
        match refusal {
            Refusal::Unreadable(problem) => Rejection { problems: vec![diagnose(&problem)], unlisted: 0 },
            Refusal::Unparsed(unparsed) => {
                unparsed.explain(self, if room > 0 { &self.registries } else { &self.terse_registries }, room)
            }
        }
    }

    fn list_function_problems(&mut self) {
        self.function_problems = capped(self.functions.rejections().flat_map(Rejection::entries));
    }

    /// As in the game, a function that did not load counts as missing from the tags that list it.
    fn resolve_function_tags(&mut self) {
        let find = |functions: &FunctionTable, id: &Id| {
            functions.find(id).filter(|&found| functions.get(found).is_some())
        };
        let listed = RefCell::new(FxHashSet::default());
        let resolved = self.index.resolve_tags(Registry::Function, |id| {
            listed.borrow_mut().insert(id.clone());
            find(&self.functions, id).is_some()
        });
        for (id, members) in resolved.tags {
            let members = members.iter().filter_map(|member| find(&self.functions, member)).collect();
            self.functions.set_tag(id, Some(members));
        }
        for id in resolved.dropped {
            self.functions.set_tag(id, None);
        }
        let problems: Vec<_> = resolved.problems.iter().map(diagnose).collect();
        let problems = capped(problems.iter().map(|problem| (problem, 0)));
        self.function_tags =
            FunctionTagReport { listed: listed.into_inner(), missing: resolved.missing, problems };
    }
}

fn bad_description(pack: &Pack, registries: &Registries) -> Option<Diagnostic> {
    let error = TextComponent::from_tag(&Tag::from_json(pack.description()?), registries).err()?;
    let message = format!("in `pack`: `description` is not a text component: {error}");
    Some(Diagnostic {
        hint: error.hint().map(str::to_owned),
        file: Some(pack.metadata_file()),
        ..Diagnostic::new(DiagnosticCode::PackMetadata, message)
    })
}

/// The English texts of the user's game data.
fn load_translations(packs: &[Pack], problems: &mut Vec<Diagnostic>) -> Translations {
    match packs.iter().find(|pack| pack.is_game()).map(Pack::translations) {
        Some(Ok(texts)) => return Translations(texts),
        Some(Err(problem)) => problems.push(diagnose(&problem)),
        None => {}
    }
    Translations::default()
}

impl Text<'_> {
    fn id(&self) -> &Id {
        match self {
            Self::InPack(resource) => &resource.id,
            Self::Given(source) => &source.id,
        }
    }

    fn parse(&self, program: &Program, index: FunctionId) -> Result<ParsedFunction, Box<Refusal>> {
        let id = self.id().clone();
        let (header, text) = match self {
            Self::InPack(resource) => (
                Header { id, index, file: resource.file().into(), is_callers_own: false },
                Cow::Owned(resource.text().map_err(Refusal::Unreadable)?),
            ),
            Self::Given(source) => (
                Header { id, index, file: source.file.clone(), is_callers_own: true },
                Cow::Borrowed(&*source.text),
            ),
        };
        Ok(ParsedFunction::parse(program, header, &text).map_err(Refusal::Unparsed)?)
    }
}
