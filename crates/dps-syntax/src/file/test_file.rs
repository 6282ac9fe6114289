//! Test files: which comments are directives, and which lines are commands.

use dps_game::Profile;
use dps_nbt::{Compound, Dialect, Reader, Span, SyntaxError, snbt};
use rustc_hash::FxHashSet;

use super::directives::{Directive, Directives};
use super::lines::{Line, LineError, joined_lines, physical_lines};
use crate::TestDialect;

/// A test's settings and commands. The commands are not parsed yet.
#[derive(Clone, Debug, Default)]
pub struct TestFile<'a> {
    /// The settings, with defaults for those not given.
    pub directives: Directives,
    /// Ward: the macro arguments of each case. There are none without `@cases`.
    pub cases: Vec<Compound>,
    /// The commands.
    pub lines: Vec<Line<'a>>,
    /// The lines that keep the test from loading.
    pub errors: Vec<LineError<'a>>,
    /// The comments that look like directives and that the mod passes over.
    pub ignored: Vec<LineError<'a>>,
    /// The directives that were read, in order.
    written: Vec<(Directive, Line<'a>)>,
}

impl<'a> TestFile<'a> {
    /// Splits a test file into its directives and commands, and collects every error.
    pub fn parse(text: &'a str, dialect: TestDialect, profile: &Profile) -> Self {
        let mut file = Self::default();
        match dialect {
            TestDialect::PackTest => file.read_pack_test(text, profile),
            TestDialect::Ward => file.read_ward(text, profile),
        }
        file
    }

    /// The line that gives `directive` its value.
    pub fn line_of(&self, directive: Directive) -> Option<&Line<'a>> {
        self.written.iter().rfind(|(written, _)| *written == directive).map(|(_, line)| line)
    }

    /// Ward reads directives up to the first command, in any letter case, and refuses one that it does not know.
    fn read_ward(&mut self, text: &'a str, profile: &Profile) {
        for line in joined_lines(text) {
            match line {
                Err(error) => self.errors.push(error),
                Ok(line) if line.is_code() => self.lines.push(line),
                Ok(line) => match Comment::of(&line) {
                    None => {}
                    Some(comment) if self.lines.is_empty() => match comment.ward_directive(profile) {
                        Ok(directive) => self.take(directive, &comment, TestDialect::Ward),
                        Err(error) => self.errors.push(comment.blame(error)),
                    },
                    Some(comment) => self.ignored.extend(comment.after_command()),
                },
            }
        }
        let Directives { max_attempts, required_successes, .. } = self.directives;
        if let Some(line) = self.line_of(Directive::RequiredSuccesses)
            && required_successes > max_attempts
        {
            let message = format!("the test can never pass, because `@max_attempts` is {max_attempts}");
            let error = SyntaxError::new(Span::new(0, line.text.len()), message);
            self.errors.push(LineError { line: line.clone(), error });
        }
    }

    /// PackTest reads directives for as long as each line begins with `#`, and passes over one that it does not know.
    fn read_pack_test(&mut self, text: &'a str, profile: &Profile) {
        let mut in_header = true;
        for line in physical_lines(text) {
            in_header &= line.text.starts_with('#') && line.column() == 1;
            if line.is_code() {
                self.lines.push(line);
                continue;
            }
            let Some(comment) = Comment::of(&line) else { continue };
            if !self.lines.is_empty() {
                self.ignored.extend(comment.after_command());
                continue;
            }
            let Some(directive) = Directive::from_name(comment.name) else {
                self.ignored.extend(comment.misspelt());
                continue;
            };
            let has_trailing_space = text[line.locate(line.text.len()).offset..].starts_with([' ', '\t']);
            let reason = if !in_header {
                Some("a blank or indented line ends PackTest's directives")
            } else if has_trailing_space && comment.value.at_end() {
                Some("PackTest does not allow the space at its end")
            } else {
                directive.absence(TestDialect::PackTest, profile)
            };
            match reason {
                Some(reason) => self.ignored.push(comment.blame(comment.ignored_because(reason))),
                None => self.take(directive, &comment, TestDialect::PackTest),
            }
        }
    }

    fn take(&mut self, directive: Directive, comment: &Comment<'_, 'a>, dialect: TestDialect) {
        let reader = &mut comment.value.clone();
        let outcome = match directive {
            Directive::Cases => read_cases(reader).map(|cases| self.cases = cases),
            _ => Ok(()),
        };
        match outcome.and_then(|()| self.directives.read(reader, directive, dialect)) {
            Ok(()) => self.written.push((directive, comment.line.clone())),
            Err(error) => self.errors.push(comment.blame(error)),
        }
    }
}

/// A comment of the form `# @name value`.
struct Comment<'l, 'a> {
    line: &'l Line<'a>,
    name: &'l str,
    name_span: Span,
    value: Reader<'l>,
}

impl<'l, 'a> Comment<'l, 'a> {
    fn of(line: &'l Line<'a>) -> Option<Self> {
        let mut reader = Reader::new(&line.text);
        reader.eat('#').then_some(())?;
        reader.skip_whitespace();
        reader.eat('@').then_some(())?;
        let start = reader.cursor();
        let name = reader.read_while(|letter| !letter.is_whitespace());
        let name_span = reader.span_from(start);
        reader.skip_whitespace();
        Some(Self { line, name, name_span, value: reader })
    }

    fn in_any_case(&self) -> Option<Directive> {
        Directive::from_name(&self.name.to_ascii_lowercase())
    }

    fn ward_directive(&self, profile: &Profile) -> Result<Directive, SyntaxError> {
        let unknown = || SyntaxError::new(self.name_span, format!("unknown directive `@{}`", self.name));
        let directive =
            self.in_any_case().ok_or_else(|| unknown().suggesting(self.name, names_in(TestDialect::Ward)))?;
        directive
            .absence(TestDialect::Ward, profile)
            .map_or(Ok(directive), |why| Err(unknown().with_hint(why)))
    }

    /// Comments such as `# @author` and `# @s is the shopper` are meant as prose, so the name must be near a real one.
    fn misspelt(&self) -> Option<LineError<'a>> {
        dps_nbt::closest(self.name, Directive::NAMES.iter().copied())?;
        let error = self.ignored_because("PackTest has no directive of that name");
        Some(self.blame(error.suggesting(self.name, names_in(TestDialect::PackTest))))
    }

    /// Among the commands, only a comment that would be a whole directive is taken for one.
    fn after_command(&self) -> Option<LineError<'a>> {
        Directives::default()
            .read(&mut self.value.clone(), self.in_any_case()?, TestDialect::PackTest)
            .ok()?;
        let error = self.ignored_because("it comes after a command");
        Some(self.blame(error.with_hint("move it to the top of the file")))
    }

    fn ignored_because(&self, reason: &str) -> SyntaxError {
        SyntaxError::new(self.name_span, format!("`@{}` is ignored, because {reason}", self.name))
    }

    fn blame(&self, error: SyntaxError) -> LineError<'a> {
        LineError { line: self.line.clone(), error }
    }
}

fn names_in(dialect: TestDialect) -> impl Iterator<Item = &'static str> {
    Directive::ALL.iter().filter(move |directive| directive.is_in(dialect)).map(|directive| directive.name())
}

fn read_cases(reader: &mut Reader<'_>) -> Result<Vec<Compound>, SyntaxError> {
    let start = reader.cursor();
    let list = snbt::read_tag(reader, Dialect::Modern)?;
    if !reader.at_end() {
        return Err(reader.error("unexpected text after the value of `@cases`"));
    }
    let cases = list.as_list().filter(|list| !list.is_empty());
    let cases: Vec<_> =
        cases.and_then(|list| list.iter().map(|case| case.as_compound().cloned()).collect()).ok_or_else(
            || reader.error_from(start, "expected a list of compounds, such as `[{n: 1}, {n: 2}]`"),
        )?;
    let mut seen = FxHashSet::default();
    match cases.iter().find(|case| !seen.insert(case.to_string())) {
        Some(case) => Err(reader.error_from(start, format!("two cases have the same arguments, `{case}`"))),
        None => Ok(cases),
    }
}
