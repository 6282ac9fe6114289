//! A function, from its text to its instructions.

use std::ops::Range;
use std::sync::Arc;

use dps_diagnostic::{Diagnostic, Fault};
use dps_game::Id;
use dps_model::Registries;
use dps_pack::resources::problems::{syntax_diagnostic, unparsable, unparsable_in};
use dps_pack::resources::{FunctionId, Rejection, Resources};
use dps_rules::context::Failure;
use dps_source::MAX_PER_FILE;
use dps_syntax::Grammar;
use dps_syntax::file::{self, LineError, Template};
use dps_world::Names;

use super::fuse::Code;
use super::templates::MacroTemplates;
use crate::commands::line::{Action, Command, Line};
use crate::commands::lower::{lower, lower_text};

/// A loaded function, or a typed command, which runs as a function of one line and no id.
#[derive(Debug)]
pub struct Function {
    pub id: Option<Id>,
    pub index: FunctionId,
    pub file: Option<Arc<str>>,
    /// Whether the caller gave its text, rather than a pack.
    pub is_callers_own: bool,
    /// Whether a test is looking at how it ends, so that an error in it is no news.
    pub(crate) is_probe: bool,
    /// The text of all its lines, end to end.
    text: Box<str>,
    pub lines: Box<[FunctionLine]>,
    pub(crate) templates: MacroTemplates,
    pub(crate) code: Code,
}

#[derive(Debug)]
pub struct FunctionLine {
    /// Counted from 1. A typed command may have none.
    pub number: Option<u32>,
    /// The column of its first character.
    column: u32,
    text: Range<usize>,
    pub(crate) body: Body,
}

#[derive(Debug)]
#[repr(u8)]
pub(crate) enum Body {
    Plain(Line),
    /// An index into the function's templates.
    Macro(usize),
}

impl FunctionLine {
    pub(crate) fn template(&self) -> Option<usize> {
        match self.body {
            Body::Plain(_) => None,
            Body::Macro(template) => Some(template),
        }
    }
}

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
        if self.is_callers_own { &resources.typed_grammar } else { &resources.function_grammar }
    }
}

/// A function whose lines all parse. Parsing needs no names, so many functions can do it at once.
#[derive(Debug)]
pub(super) struct ParsedFunction {
    header: Header,
    text: String,
    lines: Vec<ParsedLine>,
    templates: MacroTemplates,
}

#[derive(Debug)]
struct ParsedLine {
    number: u32,
    column: u32,
    text: Range<usize>,
    /// A command, or the index of a template.
    body: Result<dps_syntax::Command, usize>,
}

impl ParsedFunction {
    pub(super) fn parse(resources: &Resources, header: Header, source: &str) -> Result<Self, Unparsed> {
        let (grammar, registries) = (header.grammar(resources), &resources.terse_registries);
        let mut function = Self {
            header,
            text: String::with_capacity(source.len()),
            lines: Vec::new(),
            templates: MacroTemplates::default(),
        };
        let mut lines = file::lines(source);
        if lines.all(|line| line.is_ok_and(|line| function.add(grammar, registries, &line).is_some())) {
            return Ok(function);
        }
        let later = lines.filter(|line| !line.as_ref().is_ok_and(|line| parses(grammar, registries, line)));
        Err(Unparsed { header: function.header, bad_lines: 1 + later.count(), source: source.to_owned() })
    }

    fn add(&mut self, grammar: &Grammar, registries: &Registries, line: &file::Line) -> Option<()> {
        let body = if line.is_macro() {
            Err(self.templates.add(&Template::parse(&line.text).ok()?))
        } else {
            Ok(dps_syntax::try_parse(grammar, registries, &line.text)?)
        };
        let start = self.text.len();
        self.text.push_str(&line.text);
        self.lines.push(ParsedLine {
            number: line.number,
            column: line.column(),
            text: start..self.text.len(),
            body,
        });
        Some(())
    }

    pub(super) fn lower(self, resources: &Resources, names: &mut Names) -> Function {
        let lines = self.lines.into_iter().map(|ParsedLine { number, column, text, body }| {
            let body = body.map_or_else(Body::Macro, |command| {
                Body::Plain(lower(resources, names, &self.text[text.clone()], command))
            });
            FunctionLine { number: Some(number), column, text, body }
        });
        let lines: Box<[_]> = lines.collect();
        let Header { id, index, file, is_callers_own } = self.header;
        let (text, templates) = (self.text.into(), self.templates);
        Function {
            id: Some(id),
            index,
            file: Some(file),
            is_callers_own,
            is_probe: false,
            text,
            code: Code::new(&lines),
            lines,
            templates,
        }
    }
}

fn parses(grammar: &Grammar, registries: &Registries, line: &file::Line) -> bool {
    if line.is_macro() {
        Template::parse(&line.text).is_ok()
    } else {
        dps_syntax::try_parse(grammar, registries, &line.text).is_some()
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

/// A command that is not in any function, and where to say that it came from.
#[derive(Clone, Debug)]
pub struct TypedCommand<'a> {
    pub text: &'a str,
    pub file: Option<Arc<str>>,
    pub line: Option<u32>,
    /// False for a line of a game test, whose errors only warn.
    pub is_callers_own: bool,
}

impl Function {
    /// A command that does not parse becomes one that fails, so that it is counted and traced like any other.
    pub fn typed(resources: &Resources, names: &mut Names, grammar: &Grammar, command: TypedCommand) -> Self {
        Self::failing_with(Failure::Fatal, resources, names, grammar, command)
    }

    /// The same, where that failure is only an error. The game carries on after it.
    pub(crate) fn of_command_block(resources: &Resources, names: &mut Names, command: TypedCommand) -> Self {
        Self::failing_with(Failure::Error, resources, names, &resources.function_grammar, command)
    }

    fn failing_with(
        failure: fn(Box<Fault>) -> Failure,
        resources: &Resources,
        names: &mut Names,
        grammar: &Grammar,
        command: TypedCommand,
    ) -> Self {
        let line = lower_text(resources, names, grammar, command.text).unwrap_or_else(|error| {
            let fault = Box::new(unparsable(&error));
            Line::of(Command::Other(Action::new(move |_, _| Err(failure(fault.clone())))))
        });
        Self::of_line(line, command)
    }

    /// As [`Function::typed`], but a command that does not parse is refused.
    pub(crate) fn try_typed(
        resources: &Resources,
        names: &mut Names,
        grammar: &Grammar,
        command: TypedCommand,
    ) -> Result<Self, Box<Diagnostic>> {
        match lower_text(resources, names, grammar, command.text) {
            Ok(line) => Ok(Self::of_line(line, command)),
            Err(error) => Err(Box::new(Diagnostic {
                file: command.file.as_deref().map(str::to_owned),
                line: command.line,
                ..unparsable_in("test", &error).in_command(command.text.to_owned(), 1)
            })),
        }
    }

    /// The command of an `assert run`.
    pub(crate) fn probe(line: Line, text: &str) -> Self {
        let command = TypedCommand { text, file: None, line: None, is_callers_own: false };
        Self { is_probe: true, ..Self::of_line(line, command) }
    }

    fn of_line(line: Line, command: TypedCommand) -> Self {
        let lines = Box::new([FunctionLine {
            number: command.line,
            column: 1,
            text: 0..command.text.len(),
            body: Body::Plain(line),
        }]);
        Self {
            id: None,
            index: FunctionId::TYPED,
            file: command.file,
            is_callers_own: command.is_callers_own,
            is_probe: false,
            text: command.text.into(),
            code: Code::new(&*lines),
            lines,
            templates: MacroTemplates::default(),
        }
    }

    /// A typed command is in no program, so whoever would run it later needs a copy.
    pub(crate) fn copy_if_typed(&self) -> Option<Self> {
        let [FunctionLine { number, body: Body::Plain(line), .. }] = &*self.lines else { return None };
        self.is_typed().then(|| {
            let Self { text, file, is_callers_own, is_probe, .. } = self;
            let command =
                TypedCommand { text, file: file.clone(), line: *number, is_callers_own: *is_callers_own };
            Self { is_probe: *is_probe, ..Self::of_line(line.clone(), command) }
        })
    }

    pub(crate) fn is_typed(&self) -> bool {
        self.index == FunctionId::TYPED
    }

    pub(crate) fn is_macro(&self) -> bool {
        !self.templates.is_empty()
    }

    pub fn name(&self) -> &str {
        self.id.as_ref().map_or("", Id::as_str)
    }

    /// A line as it is written, with continuations joined.
    pub fn text_of(&self, line: &FunctionLine) -> &str {
        &self.text[line.text.clone()]
    }

    /// The lines that contain `word`, as they are written.
    pub(crate) fn lines_with<'f>(&'f self, word: &'f str) -> impl Iterator<Item = &'f str> {
        // One search of the whole text costs far less than one of each line.
        let lines = if self.text.contains(word) { &*self.lines } else { &[] };
        lines.iter().map(|line| self.text_of(line)).filter(move |line| line.contains(word))
    }

    /// Places `fault` on a line, whose text with any macro arguments filled in is `command`.
    pub(crate) fn diagnose(&self, line: &FunctionLine, command: String, fault: &Fault) -> Diagnostic {
        let placed = fault.in_command(command, line.column);
        Diagnostic {
            resource: self.id.clone(),
            file: self.file.as_deref().map(str::to_owned),
            line: line.number,
            // A column in the filled-in text would mean nothing in the file.
            column: if line.template().is_some() { Some(line.column) } else { placed.column },
            ..placed
        }
    }

    /// Places `fault` on the function as a whole.
    pub(crate) fn diagnose_call(&self, fault: &Fault) -> Diagnostic {
        Diagnostic {
            resource: self.id.clone(),
            file: self.file.as_deref().map(str::to_owned),
            ..fault.unplaced()
        }
    }
}
