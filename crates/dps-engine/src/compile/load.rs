//! Compiling the functions of some packs.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use dps_diagnostic::Diagnostic;
use dps_game::Id;
use dps_pack::parallel::pipeline;
use dps_pack::resources::problems::{MAX_LISTED, diagnose};
use dps_pack::resources::{FunctionEntry, FunctionId, Rejection, Resources, SourceText};
use dps_pack::{Kind, Problem, Resource};
use dps_syntax::Command;
use dps_world::Names;

use super::Program;
use super::code::Code;
use super::function::{Loaded, Lowering, lower_lines};
use super::mentions::Mentions;
use super::parse::{Header, ParsedFunction, Unparsed};

/// With more functions than this, each is lowered at its first call, since a run of a large pack leaves most alone.
const MAX_LOWERED_AT_LOAD: usize = 512;

/// What is kept of a function's commands.
enum Kept {
    Commands(Vec<Command>),
    Mentions(Mentions),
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
    /// Compiles the functions of `resources`, whose `sources` overlay those of its packs.
    pub fn load(resources: Resources, sources: &[SourceText], names: &mut Names) -> Self {
        let index = resources.index.clone();
        let is_replaced = |resource: &Resource| resources.source_position(&resource.id).is_some();
        let in_packs: Vec<_> =
            index.active(&Kind::FUNCTION).filter(|resource| !is_replaced(resource)).collect();
        let mut program = Self { resources, bodies: Vec::new() };
        let texts = in_packs.into_iter().map(Text::InPack).chain(sources.iter().map(Text::Given));
        let entries = program.compile(texts, names);
        program.resources.define_all(entries);
        program
    }

    /// Adds or replaces one function, and gives its problems. Calls to it that were lowered earlier find the new one.
    pub fn upsert(&mut self, source: SourceText, names: &mut Names) -> Vec<Diagnostic> {
        let compiled = self.compile(std::iter::once(Text::Given(&source)), names).pop();
        compiled.map(|(_, entry)| self.resources.upsert(source, entry)).unwrap_or_default()
    }

    /// Compiles a pack's function again, from what its file now holds.
    pub fn reread(&mut self, function: &Resource, names: &mut Names) {
        let entries = self.compile(std::iter::once(Text::InPack(function)), names);
        self.resources.define_all(entries);
    }

    fn compile<'a>(
        &mut self,
        texts: impl Iterator<Item = Text<'a>>,
        names: &mut Names,
    ) -> Vec<(FunctionId, FunctionEntry)> {
        let Self { resources, bodies } = self;
        let texts: Vec<_> =
            texts.map(|text| (resources.functions.declare(text.id().clone()), text)).collect();
        let (resources, mut entries, mut room) = (&*resources, Vec::with_capacity(texts.len()), MAX_LISTED);
        let (defers, loaded) = (texts.len() > MAX_LOWERED_AT_LOAD, Arc::new(OnceLock::new()));
        bodies.resize(
            texts.iter().fold(bodies.len(), |len, (function, _)| len.max(function.index() + 1)),
            None,
        );
        let was_pinning = names.set_pinning(true);
        pipeline(
            &texts,
            |(function, text)| (*function, text.parse(resources, *function, defers)),
            |(function, parsed)| match parsed {
                Ok((parsed, kept)) => {
                    entries
                        .push((function, FunctionEntry::Loaded { is_macro: !parsed.templates.is_empty() }));
                    let deferred = || Lowering::Deferred(OnceLock::new(), loaded.clone());
                    let lowering =
                        kept.lower(&parsed, resources, names).map_or_else(deferred, Lowering::Done);
                    bodies[function.index()] = Some(parsed.into_function(lowering).into());
                }
                Err(refusal) => {
                    let rejection = refusal.explain(resources, room);
                    room = room.saturating_sub(rejection.problems.len());
                    entries.push((function, FunctionEntry::Broken(Arc::new(rejection))));
                    bodies[function.index()] = None;
                }
            },
        );
        if defers {
            loaded.get_or_init(|| Loaded { resources: resources.clone(), names: names.clone() });
        }
        names.set_pinning(was_pinning);
        entries
    }
}

impl Kept {
    /// The function's code, unless that can wait. Its names are interned either way.
    fn lower(self, parsed: &ParsedFunction, resources: &Resources, names: &mut Names) -> Option<Code> {
        match self {
            Self::Commands(commands) => {
                let mut commands = commands.into_iter();
                Some(lower_lines(resources, names, (&parsed.text, &parsed.lines), |_| commands.next()))
            }
            Self::Mentions(mentions) => {
                mentions.intern(names);
                None
            }
        }
    }
}

impl Refusal {
    /// `room` is how many more problems will be listed. Past that, a function keeps one, without a suggestion.
    fn explain(self, resources: &Resources, room: usize) -> Rejection {
        match self {
            Self::Unreadable(problem) => Rejection { problems: vec![diagnose(&problem)], unlisted: 0 },
            Self::Unparsed(unparsed) => unparsed.explain(
                resources,
                if room > 0 { &resources.registries } else { &resources.terse_registries },
                room,
            ),
        }
    }
}

impl Text<'_> {
    fn id(&self) -> &Id {
        match self {
            Self::InPack(resource) => &resource.id,
            Self::Given(source) => &source.id,
        }
    }

    fn parse(
        &self,
        resources: &Resources,
        index: FunctionId,
        defers: bool,
    ) -> Result<(ParsedFunction, Kept), Box<Refusal>> {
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
        if defers {
            let mut mentions = Mentions::for_text(&text);
            let parsed =
                ParsedFunction::parse(resources, header.clone(), &text, |grammar, registries, line| {
                    dps_syntax::check(grammar, registries, line, &mut |argument| mentions.add(argument))
                });
            if !mentions.is_partial {
                return Ok((parsed.map_err(Refusal::Unparsed)?, Kept::Mentions(mentions)));
            }
        }
        let mut commands = Vec::new();
        let parsed = ParsedFunction::parse(resources, header, &text, |grammar, registries, line| {
            dps_syntax::try_parse(grammar, registries, line).map(|command| commands.push(command)).is_some()
        });
        Ok((parsed.map_err(Refusal::Unparsed)?, Kept::Commands(commands)))
    }
}
