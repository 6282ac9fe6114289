//! A function, or a typed command.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use dps_diagnostic::{Diagnostic, Fault};
use dps_game::Id;
use dps_pack::resources::problems::{unparsable, unparsable_in};
use dps_pack::resources::{FunctionId, Resources};
use dps_rules::context::Failure;
use dps_syntax::Grammar;
use dps_world::Names;

use super::code::{Body, Code};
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
    pub(super) text: Box<str>,
    pub lines: Box<[FunctionLine]>,
    pub(crate) templates: MacroTemplates,
    pub(super) lowering: Lowering,
}

#[derive(Debug)]
pub struct FunctionLine {
    /// Counted from 1. A typed command may have none.
    pub number: Option<u32>,
    /// The column of its first character.
    pub(super) column: u32,
    pub(super) text: Range<usize>,
    pub(super) template: Option<u32>,
}

impl FunctionLine {
    /// For a macro line, its index among the function's templates.
    pub(crate) fn template(&self) -> Option<usize> {
        self.template.map(|template| template as usize)
    }
}

#[derive(Debug)]
pub(super) enum Lowering {
    Done(Code),
    /// Its text is parsed again, and lowered, when its code is first needed.
    Deferred(OnceLock<Code>, Arc<OnceLock<Loaded>>),
}

/// The resources and the names as they were when some functions had just loaded.
#[derive(Debug)]
pub(super) struct Loaded {
    pub(super) resources: Resources,
    pub(super) names: Names,
}

pub(super) fn grammar_of(resources: &Resources, is_callers_own: bool) -> &Grammar {
    if is_callers_own { &resources.typed_grammar } else { &resources.function_grammar }
}

/// Lowers the `lines` of `text`, given the command of each that is no macro line.
pub(super) fn lower_lines(
    resources: &Resources,
    names: &mut Names,
    (text, lines): (&str, &[FunctionLine]),
    mut command_of: impl FnMut(&str) -> Option<dps_syntax::Command>,
) -> Code {
    let bodies = lines.iter().map(|line| {
        let text = &text[line.text.clone()];
        line.template().map(Body::Macro).unwrap_or_else(|| {
            let command = command_of(text).expect("the line has parsed before, with the same resources");
            Body::Plain(lower(resources, names, text, command))
        })
    });
    Code::new(bodies.collect())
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
        let only =
            FunctionLine { number: command.line, column: 1, text: 0..command.text.len(), template: None };
        Self {
            id: None,
            index: FunctionId::TYPED,
            file: command.file,
            is_callers_own: command.is_callers_own,
            is_probe: false,
            text: command.text.into(),
            lines: Box::new([only]),
            templates: MacroTemplates::default(),
            lowering: Lowering::Done(Code::typed(line)),
        }
    }

    #[inline(always)]
    pub(crate) fn code(&self) -> &Code {
        match &self.lowering {
            Lowering::Done(code) => code,
            Lowering::Deferred(code, loaded) => code.get_or_init(|| self.lower_late(loaded)),
        }
    }

    fn lower_late(&self, loaded: &OnceLock<Loaded>) -> Code {
        let Loaded { resources, names } = loaded.get().expect("nothing runs until its packs have loaded");
        let (grammar, mut copy) = (grammar_of(resources, self.is_callers_own), names.clone());
        let parse = |text: &str| dps_syntax::try_parse(grammar, &resources.terse_registries, text);
        let code = lower_lines(resources, &mut copy, (&self.text, &self.lines), parse);
        debug_assert_eq!(copy.count(), names.count(), "`Mentions` misses a name in `{}`", self.name());
        code
    }

    /// A typed command is in no program, so whoever would run it later needs a copy.
    pub(crate) fn copy_if_typed(&self) -> Option<Self> {
        let (true, [FunctionLine { number, .. }]) = (self.is_typed(), &*self.lines) else { return None };
        let [Body::Plain(line)] = &*self.code().bodies else { return None };
        let Self { text, file, is_callers_own, is_probe, .. } = self;
        let command =
            TypedCommand { text, file: file.clone(), line: *number, is_callers_own: *is_callers_own };
        Some(Self { is_probe: *is_probe, ..Self::of_line(line.clone(), command) })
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
