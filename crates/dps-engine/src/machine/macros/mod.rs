//! Filling in macro lines.
//!
//! The game substitutes text and parses the result. That is the plain route, and a line takes the first of these that
//! is sure to give the same:
//!
//! 1. It stays as it is, if its arguments are those of the last call.
//! 2. `pattern`: its arguments are written into the operands of a line that was lowered once.
//! 3. `cache`: its text was parsed before.
//! 4. `sketch`: only the arguments that have holes in them are parsed again.

mod argument;
mod cache;
mod faults;
mod pattern;
mod sketch;

use std::borrow::Cow;

use dps_diagnostic::Fault;
use dps_nbt::java::join_surrogates;
use dps_nbt::{Compound, Dialect, unshared};
use dps_rules::context::Server;
use triomphe::Arc;

use self::argument::Argument;
pub use self::cache::MacroCache;
use self::cache::{LineCache, ParsedLines};
use self::pattern::{Filler, Pattern};
use self::sketch::Sketch;
use super::Host;
use crate::commands::line::Line;
use crate::commands::lower::lower;
use crate::compile::Function;
use crate::compile::templates::{Expanded, MacroTemplates, bit};

/// How many of one line's failed expansions get a suggestion. Warnings merge by place, so later ones are not read.
const MAX_SUGGESTIONS: u8 = 32;

/// One call's arguments, and its macro lines filled in.
#[derive(Debug)]
pub(super) struct Instance {
    arguments: Vec<Argument>,
    lines: Vec<Expansion>,
    dialect: Dialect,
}

#[derive(Debug)]
struct Expansion {
    line: Arc<Line>,
    origin: Origin,
}

/// What a line is a copy of, and so how it can be filled in again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin {
    Pattern,
    Sketch,
    Text,
}

/// An instance that has its arguments, and whose lines are not yet filled in with them.
pub(super) struct Bound {
    instance: Box<Instance>,
    /// The [`bit`] of each argument that may differ from the instance's last call.
    changed: u64,
}

/// What filling in a line as text needs.
struct Workshop<'a, 's> {
    function: &'a Function,
    server: &'a mut Server<'s>,
    parsed: &'a mut ParsedLines,
    expanded: &'a mut Expanded,
}

impl Bound {
    #[inline(always)]
    pub(super) fn fill(self, host: &mut Host, function: &Function) -> Result<Box<Instance>, Box<Fault>> {
        let Self { mut instance, changed } = self;
        instance.dialect = host.server.profile().snbt_dialect();
        let (caches, parsed, expanded) = host.runtime.macros.of(function);
        for (index, (template, cache)) in function.templates.lines.iter().zip(caches).enumerate() {
            let is_current = index < instance.lines.len() && changed & template.uses == 0;
            if !is_current && !instance.patch(&mut host.server, &mut expanded.text, cache, index, changed) {
                let workshop = Workshop { function, server: &mut host.server, parsed, expanded };
                instance.fill_as_text(workshop, cache, index)?;
            }
        }
        Ok(instance)
    }
}

impl Instance {
    fn new(function: &Function) -> Self {
        let arguments = vec![Argument::default(); function.templates.parameters.len()];
        Self { arguments, lines: Vec::new(), dialect: Dialect::Modern }
    }

    #[inline(always)]
    pub(super) fn bind(
        cache: &mut MacroCache,
        function: &Function,
        arguments: Option<&Compound>,
    ) -> Result<Bound, Box<Fault>> {
        let (mut instance, mut changed) = (cache.take_instance(function), 0);
        let parameters = function.templates.parameters.iter().zip(&mut instance.arguments);
        for (index, (parameter, held)) in parameters.enumerate() {
            let Some(value) = arguments.and_then(|arguments| arguments.get_key(parameter)) else {
                return Err(faults::missing_argument(function, parameter, arguments));
            };
            changed |= if held.set(value) { bit(index) } else { 0 };
        }
        Ok(Bound { instance, changed })
    }

    #[inline]
    pub(super) fn line(&self, index: usize) -> &Arc<Line> {
        &self.lines[index].line
    }

    pub(super) fn text(&self, templates: &MacroTemplates, index: usize) -> String {
        let mut expanded = Expanded::default();
        let fill = |parameter: usize, text: &mut String| self.arguments[parameter].write(text, self.dialect);
        let is_whole = templates.lines[index].expand(&mut expanded, fill).is_some();
        if is_whole { join_surrogates(&expanded.text).into_owned() } else { String::new() }
    }

    /// The arguments that its lines use.
    pub(super) fn arguments(&self, templates: &MacroTemplates) -> Compound {
        templates.parameters.iter().cloned().zip(self.arguments.iter().map(|it| it.value().clone())).collect()
    }

    #[inline]
    fn release_arguments(&mut self) {
        self.arguments.iter_mut().for_each(Argument::release);
    }

    /// Fills in a line without parsing anything, if it has a pattern that takes the arguments.
    #[inline(always)]
    fn patch(
        &mut self,
        server: &mut Server,
        text: &mut String,
        cache: &mut LineCache,
        index: usize,
        changed: u64,
    ) -> bool {
        let Self { arguments, lines, dialect } = self;
        let Some(pattern) = &cache.pattern else { return false };
        let is_new = lines.get(index).is_none_or(|expansion| expansion.origin != Origin::Pattern);
        let filler = Filler { server, arguments, dialect: *dialect, text };
        let line = copy_of(lines, index, Origin::Pattern, &pattern.line);
        let has_fitted = pattern.fill(line, if is_new { u64::MAX } else { changed }, filler);
        cache.count_patch(has_fitted);
        has_fitted
    }

    #[inline(never)]
    fn fill_as_text(
        &mut self,
        Workshop { function, server, parsed, expanded }: Workshop,
        cache: &mut LineCache,
        index: usize,
    ) -> Result<(), Box<Fault>> {
        let (resources, names) = (server.resources, server.world.names_mut());
        let template = &function.templates.lines[index];
        let fill = |parameter: usize, text: &mut String| {
            self.arguments[parameter].text(self.dialect).map(|value| text.push_str(value))
        };
        template.expand(expanded, fill).ok_or_else(|| faults::too_long(function))?;
        let text = join_surrogates(&expanded.text);
        // Joining halves of characters moves the holes.
        let has_holes_in_place = matches!(text, Cow::Borrowed(_));
        if cache.count_fill() && !server.books.forces_plain_route {
            cache.pattern = Pattern::find(resources, names, template);
            cache.sketch = has_holes_in_place.then(|| Sketch::new(resources, names, expanded)).flatten();
        }
        let is_cached = cache.is_worth_caching();
        if is_cached {
            let known = parsed.get(&text);
            cache.count_lookup(known.is_some());
            if let Some(line) = known {
                set(&mut self.lines, index, Expansion { line: line.clone(), origin: Origin::Text });
                return Ok(());
            }
        }
        let is_sketched = cache.sketch.as_mut().is_some_and(|sketch| {
            has_holes_in_place
                && sketch.read(resources, expanded)
                && sketch.fill(
                    copy_of(&mut self.lines, index, Origin::Sketch, &sketch.line),
                    resources,
                    names,
                    &text,
                )
        });
        if !is_sketched {
            let suggests = cache.failures < MAX_SUGGESTIONS;
            let registries = if suggests { &resources.registries } else { &resources.terse_registries };
            let command =
                dps_syntax::parse(&resources.function_grammar, registries, &text).map_err(|error| {
                    cache.failures = cache.failures.saturating_add(1);
                    faults::does_not_parse(function, index, &text, &error)
                })?;
            let line = Arc::new(lower(resources, names, &text, command));
            set(&mut self.lines, index, Expansion { line, origin: Origin::Text });
        }
        if is_cached {
            parsed.remember(&text, self.line(index).clone());
        }
        Ok(())
    }
}

/// The line at `index`, to change. It is first made a copy of `model`, unless it has that origin.
#[inline(always)]
fn copy_of<'a>(lines: &'a mut Vec<Expansion>, index: usize, origin: Origin, model: &Line) -> &'a mut Line {
    if lines.get(index).is_none_or(|expansion| expansion.origin != origin) {
        set_copy(lines, index, origin, model);
    }
    unshared(&mut lines[index].line)
}

#[cold]
fn set_copy(lines: &mut Vec<Expansion>, index: usize, origin: Origin, model: &Line) {
    set(lines, index, Expansion { line: Arc::new(model.clone()), origin });
}

fn set(lines: &mut Vec<Expansion>, index: usize, expansion: Expansion) {
    match lines.get_mut(index) {
        Some(held) => *held = expansion,
        None => lines.push(expansion),
    }
}
