//! Reads a file of commands.

use dps_diagnostic::{Diagnostic, DiagnosticCode, Fault, Subject};
use dps_nbt::{Span, SyntaxError};
use dps_pack::resources::problems::{in_line, unparsable_in};
use dps_pack::resources::schemas::code_of_ignored;
use dps_pack::resources::{Resources, SourceText};
use dps_schema::Problem;
use dps_source::MAX_PER_FILE;
use dps_syntax::file::{self, Line, LineError, Template};
use dps_syntax::{Grammar, Recovered, SANDBOX_ACTIONS, Token, Value, ignored_parts, recover};

use super::reader::Reader;
use super::{FileKind, Summary, allowance};
use crate::facts::holes::{Filled, has_hole, shown};
use crate::facts::{Facts, Spot};

impl Summary {
    /// Lists up to `room` errors of each sort. With no room it still lists one, without a suggestion.
    pub(crate) fn of_commands(
        source: SourceText,
        kind: FileKind,
        resources: &Resources,
        room: usize,
    ) -> Self {
        let grammar = match kind {
            FileKind::Function => &resources.function_grammar,
            _ => &resources.typed_grammar,
        };
        let text = source.text.clone();
        let mut file = File {
            summary: Self::empty(source, kind),
            reader: Reader::new(resources),
            grammar,
            resources,
            room,
        };
        for line in file::lines(&text) {
            if let Ok(line) = &line {
                file.summary.commands.get_or_insert((line.number, 0)).1 += 1;
            }
            match line {
                Ok(line) if line.is_macro() => match Template::parse(&line.text) {
                    Ok(template) => file.macro_line(&line, template),
                    Err(error) => file.refuse(&line, || error),
                },
                Ok(line) => file.command(&line),
                Err(LineError { line, error }) => file.refuse(&line, || error),
            }
        }
        file.summary.allowances = allowance::read(&text, |line, fault| file.ignore(line, fault));
        Self { facts: file.reader.finish(), ..file.summary }
    }
}

/// The facts of one command.
pub(crate) fn facts_of(resources: &Resources, command: &str, tokens: &[Token]) -> Facts {
    let mut reader = Reader::new(resources);
    reader.line(command, tokens, &|span| Spot::new(1, span));
    reader.finish()
}

struct File<'a> {
    summary: Summary,
    reader: Reader<'a>,
    grammar: &'a Grammar,
    resources: &'a Resources,
    room: usize,
}

impl File<'_> {
    fn command(&mut self, line: &Line) {
        let is_listed = self.summary.errors.problems.len() < self.room;
        let registries =
            if is_listed { &self.resources.registries } else { &self.resources.terse_registries };
        let Recovered { tokens, errors } = recover(self.grammar, registries, &line.text);
        for error in errors {
            self.refuse(line, || error.explain());
        }
        self.reader.line(&line.text, &tokens, &|span| Spot::new(line.number, span));
        for (span, problem) in self.ignored_parts(&line.text, &tokens) {
            self.ignore(line, passed_over(span, problem));
        }
        let unfilled = unfilled_hole(&line.text, &tokens);
        self.reader
            .facts
            .unfilled
            .extend(unfilled.map(|(span, name)| (Spot::new(line.number, span), name.into())));
        self.note_test_command(line, &tokens);
    }

    fn macro_line(&mut self, line: &Line, template: Template) {
        let is_listed = self.summary.macro_errors.problems.len() < self.room;
        let registries =
            if is_listed { &self.resources.registries } else { &self.resources.terse_registries };
        let filled = Filled::new(&template);
        let Recovered { tokens, errors } = recover(self.grammar, registries, &filled.command);
        self.reader.line(&filled.command, &tokens, &|span| Spot::new(line.number, filled.source_span(span)));
        for (span, problem) in self.ignored_parts(&filled.command, &tokens) {
            // A hole may hold the key that seems to be missing, or a value of any type. It cannot undo a quote.
            let text = filled.command.get(span.range()).unwrap_or_default();
            let is_quoted = matches!(text.as_bytes(), [b'"' | b'\'', b'{' | b'[', ..]);
            if !filled.touches_hole(span) || is_quoted && !has_hole(&problem.message) {
                let mut fault = passed_over(filled.source_span(span), problem);
                (fault.message, fault.hint) = (shown(&fault.message), fault.hint.as_deref().map(shown));
                self.ignore(line, fault);
            }
        }
        let certain = recover(self.grammar, registries, &line.text);
        let (Summary { source, macro_errors, .. }, room) = (&mut self.summary, self.room.max(1));
        let place = |fault: Fault| in_line(&source.id, &source.file, line, &fault);
        if certain.errors.is_empty()
            && errors.iter().any(|error| !filled.touches_hole(error.span()))
            && let Some(error) = misspelling(self.grammar, self.resources, &filled)
        {
            macro_errors.add(room, || place(does_not_expand(&error, "unless an argument makes up for it")));
        }
        for error in certain.errors {
            macro_errors.add(room, || place(does_not_expand(&error.explain(), "with any arguments")));
        }
        self.note_test_command(line, &certain.tokens);
        self.summary.variables.extend(template.variables.iter().cloned());
        self.summary.macro_lines.push((line.number, template));
    }

    fn refuse(&mut self, line: &Line, error: impl FnOnce() -> SyntaxError) {
        let Summary { source, errors, .. } = &mut self.summary;
        errors.add(self.room.max(1), || {
            in_line(&source.id, &source.file, line, &unparsable_in("function", &error()))
        });
    }

    fn ignored_parts(&self, command: &str, tokens: &[Token]) -> Vec<(Span, Problem)> {
        let has_room = self.summary.ignored.len() < MAX_PER_FILE;
        if has_room { ignored_parts(&self.resources.registries, command, tokens) } else { Vec::new() }
    }

    fn ignore(&mut self, line: &Line, fault: Fault) {
        if self.summary.ignored.len() < MAX_PER_FILE {
            self.summary.ignored.push(self.place(line, &fault));
        }
    }

    fn place(&self, line: &Line, fault: &Fault) -> Diagnostic {
        in_line(&self.summary.source.id, &self.summary.source.file, line, fault)
    }

    fn note_test_command(&mut self, line: &Line, tokens: &[Token]) {
        let note = match self.summary.test_command.as_ref().map(|note| note.code) {
            Some(DiagnosticCode::SandboxAction) => None,
            None if !line.is_macro() => {
                find_sandbox_action(tokens).or_else(|| find_test_command(self.grammar, tokens))
            }
            _ => find_sandbox_action(tokens),
        };
        if let Some(note) = note {
            self.summary.test_command = Some(self.place(line, &note));
        }
    }
}

/// A word after a hole that is near one which would fit there.
///
/// Any other error may come from a hole that holds several arguments, as `$(position)` does.
fn misspelling(grammar: &Grammar, resources: &Resources, filled: &Filled) -> Option<SyntaxError> {
    let errors = recover(grammar, &resources.registries, &filled.command).errors;
    let mut errors = errors.into_iter().map(|error| error.explain());
    let error = errors.find(|error| !filled.touches_hole(error.span()))?;
    let is_known_slip = error
        .hint()
        .is_some_and(|hint| hint.starts_with("did you mean") || hint.starts_with("it was last in"));
    let span = filled.source_span(error.span());
    is_known_slip.then(|| error.with_span(span))
}

/// The fault of a macro line that the game finds only when the function is called.
fn does_not_expand(error: &SyntaxError, when: &str) -> Fault {
    let code = if error.is_missing_resource() {
        DiagnosticCode::UnknownResource
    } else {
        DiagnosticCode::MacroSyntax
    };
    let mut fault = Fault::syntax(code, error);
    fault.message += &format!(", so this function fails {when}");
    fault
}

fn passed_over(span: Span, problem: Problem) -> Fault {
    let fault = Fault::new(code_of_ignored(&problem), &problem);
    Fault { subject: Subject::Span(span), hint: problem.hint, ..fault }
}

/// A `$(name)` in a line that lacks the `$` of a macro line. Data and dialogs may hold one for later.
fn unfilled_hole<'a>(command: &'a str, tokens: &[Token]) -> Option<(Span, &'a str)> {
    let start = command.find("$(").filter(|_| !command.contains("template"))?;
    let (name, _) = command[start + "$(".len()..].split_once(')')?;
    let token = tokens.iter().find(|token| token.span.range().contains(&start))?;
    let is_name = !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    let is_stored = matches!(token.value, Value::Tag(_) | Value::Unparsed) || token.name == "nbt";
    (is_name && !is_stored).then(|| (Span::new(start, start + name.len() + "$()".len()), name))
}

/// Notes a `dummy` action that neither test mod has.
pub(crate) fn find_sandbox_action(tokens: &[Token]) -> Option<Fault> {
    let mut actions =
        tokens.windows(3).filter(|it| it[0].literal() == Some("dummy") && it[1].name == "dummy");
    let action = actions.find_map(|it| it.last().filter(|action| SANDBOX_ACTIONS.contains(&action.name)))?;
    let message = format!("no test mod has the action `{}`, so this file runs only in `dps`", action.name);
    Some(Fault { subject: Subject::Span(action.span), ..Fault::new(DiagnosticCode::SandboxAction, message) })
}

/// Notes a line that parses only because the grammar has the test commands.
fn find_test_command(grammar: &Grammar, tokens: &[Token]) -> Option<Fault> {
    let after_run = tokens.windows(2).filter(|pair| pair[0].literal() == Some("run")).map(|pair| &pair[1]);
    let root = tokens.first().into_iter().chain(after_run).find(|root| grammar.is_test_command(root.name))?;
    let message = format!("`{}` is a test command, so this function loads only under a test mod", root.name);
    let note =
        Fault { subject: Subject::Span(root.span), ..Fault::new(DiagnosticCode::TestCommand, message) };
    Some(note.with_hint("keep the function out of the pack that players get"))
}
