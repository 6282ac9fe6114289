//! From a function's text to its lines, or to what is wrong with them.

use std::sync::Arc;

use dps_game::Id;
use dps_model::Registries;
use dps_pack::resources::problems::syntax_diagnostic;
use dps_pack::resources::{FunctionId, Rejection, Resources};
use dps_source::MAX_PER_FILE;
use dps_syntax::Grammar;
use dps_syntax::file::{self, LineError, Template};

use super::function::{Function, FunctionLine, Lowering, grammar_of};
use super::templates::MacroTemplates;

/// What is known of a function before its text is read.
#[derive(Clone, Debug)]
pub(super) struct Header {
    pub id: Id,
    pub index: FunctionId,
    pub file: Arc<str>,
    pub is_callers_own: bool,
}

impl Header {
    fn grammar<'a>(&self, resources: &'a Resources) -> &'a Grammar {
        grammar_of(resources, self.is_callers_own)
    }
}

/// A function whose lines all parse. Parsing needs no names, so many functions can do it at once.
#[derive(Debug)]
pub(super) struct ParsedFunction {
    header: Header,
    pub(super) text: String,
    pub(super) lines: Vec<FunctionLine>,
    pub(super) templates: MacroTemplates,
}

impl ParsedFunction {
    /// `accept` is given each line that is no macro line, and says whether it parses.
    pub(super) fn parse(
        resources: &Resources,
        header: Header,
        source: &str,
        mut accept: impl FnMut(&Grammar, &Registries, &str) -> bool,
    ) -> Result<Self, Unparsed> {
        let (grammar, registries) = (header.grammar(resources), &resources.terse_registries);
        let (mut text, mut lines) = (
            String::with_capacity(source.len()),
            Vec::with_capacity(memchr::memchr_iter(b'\n', source.as_bytes()).count().min(64) + 1),
        );
        let mut templates = MacroTemplates::default();
        let mut add = |line: file::Line| {
            let template = if line.is_macro() {
                Some(templates.add(&Template::parse(&line.text).ok()?) as u32)
            } else {
                accept(grammar, registries, &line.text).then_some(())?;
                None
            };
            let start = text.len();
            text.push_str(&line.text);
            let (number, column) = (Some(line.number), line.column());
            lines.push(FunctionLine { number, column, text: start..text.len(), template });
            Some(())
        };
        let mut unread = file::lines(source);
        if unread.all(|line| line.ok().and_then(&mut add).is_some()) {
            return Ok(Self { header, text, lines, templates });
        }
        let later = unread.filter(|line| !line.as_ref().is_ok_and(|line| parses(grammar, registries, line)));
        Err(Unparsed { header, bad_lines: 1 + later.count(), source: source.to_owned() })
    }

    pub(super) fn into_function(self, lowering: Lowering) -> Function {
        let Header { id, index, file, is_callers_own } = self.header;
        Function {
            id: Some(id),
            index,
            file: Some(file),
            is_callers_own,
            is_probe: false,
            text: self.text.into(),
            lines: self.lines.into(),
            templates: self.templates,
            lowering,
        }
    }
}

fn parses(grammar: &Grammar, registries: &Registries, line: &file::Line) -> bool {
    if line.is_macro() {
        Template::parse(&line.text).is_ok()
    } else {
        dps_syntax::check(grammar, registries, &line.text, &mut |_| {})
    }
}

/// A function with lines that do not parse. Saying why costs far more than finding that out, so it is a later step.
#[derive(Debug)]
pub(super) struct Unparsed {
    header: Header,
    source: String,
    bad_lines: usize,
}

impl Unparsed {
    /// Explains the first `most` of the bad lines, and at least one.
    pub(crate) fn explain(&self, resources: &Resources, registries: &Registries, most: usize) -> Rejection {
        let Header { id, file, .. } = &self.header;
        let errors = file::lines(&self.source).filter_map(|line| {
            let line = match line {
                Ok(line) => line,
                Err(error) => return Some(error),
            };
            let error = if line.is_macro() {
                Template::parse(&line.text).err()
            } else {
                dps_syntax::parse(self.header.grammar(resources), registries, &line.text).err()
            };
            Some(LineError { error: error?, line })
        });
        let kept = errors.take(most.clamp(1, MAX_PER_FILE).min(self.bad_lines));
        let problems: Vec<_> = kept.map(|error| syntax_diagnostic(id, file, &error)).collect();
        Rejection { unlisted: self.bad_lines - problems.len(), problems }
    }
}
