//! One game test: a file's commands, perhaps with the arguments of a case, and the settings that they run under.

use std::borrow::Cow;
use std::sync::Arc;

use dps_diagnostic::Diagnostic;
use dps_game::Id;
use dps_nbt::Compound;
use dps_pack::resources::problems::unparsable_in;
use dps_syntax::Grammar;
use dps_syntax::file::Directives;
use dps_world::Names;

use super::environment::Environment;
use super::script::{MAX_PROBLEMS, Script, ScriptLine};
use crate::compile::{Function, Program, TypedCommand};

/// One file of a pack's `test` folder, or one of the file's `@cases`.
#[derive(Clone, Debug)]
pub struct GameTest {
    pub(super) id: Id,
    pub(super) script: Arc<Script>,
    pub(super) case: Option<Case>,
    pub(super) directives: Directives,
    /// What its `test_instance` has in place of an environment's id.
    pub(super) inline_environment: Option<Environment>,
    /// Why it does not load, beside the errors of its script.
    pub(super) problems: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub(super) struct Case {
    arguments: Compound,
    snbt: String,
}

impl GameTest {
    /// The file's one test, or one for each of its cases.
    pub(super) fn all_of(script: Script) -> Vec<Self> {
        let script = Arc::new(script);
        let test = |id, case| Self {
            id,
            case,
            script: script.clone(),
            directives: script.directives.clone(),
            inline_environment: None,
            problems: Vec::new(),
        };
        if script.cases.is_empty() {
            return vec![test(script.id.clone(), None)];
        }
        let cases = script.cases.iter().zip(1_usize..).filter_map(|(arguments, number)| {
            let id = Id::parse(&format!("{}/{number}", script.id)).ok()?;
            Some(test(id, Some(Case { arguments: arguments.clone(), snbt: arguments.to_string() })))
        });
        cases.collect()
    }

    /// Its id: `data/demo/test/doors/open.mcfunction` is `demo:doors/open`, and the second of that file's cases
    /// is `demo:doors/open/2`.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// The id of its file, which is its own unless it is a case or a `test_instance` names it otherwise.
    pub fn file_id(&self) -> &Id {
        &self.script.id
    }

    /// If it is one of its file's `@cases`, its arguments as SNBT, such as `{n:3,square:9}`.
    pub fn arguments(&self) -> Option<&str> {
        self.case.as_ref().map(|case| case.snbt.as_str())
    }

    /// The path of its file.
    pub fn file(&self) -> String {
        self.script.file.to_string()
    }

    /// Whether it is marked `@optional`, so that its failure does not fail a run.
    pub fn is_optional(&self) -> bool {
        self.directives.optional
    }

    /// The dimension that it runs in.
    pub fn dimension(&self) -> &Id {
        &self.directives.dimension
    }

    /// The name of its environment or batch. Tests with the same one can share what
    /// `Sandbox::set_up_environment` prepares.
    pub fn environment(&self) -> &str {
        self.directives.batch.as_deref().unwrap_or(self.directives.environment.as_str())
    }

    /// Lowers every line, or gives the reasons why the test does not load.
    #[doc(hidden)]
    pub fn compile(&self, program: &Program, names: &mut Names) -> Result<Vec<Function>, Vec<Diagnostic>> {
        let mut functions = Vec::with_capacity(self.script.lines.len());
        let problems = self.check_lines(self.script.lines.iter(), |number, text| {
            functions.push(Function::try_typed(
                &program.resources,
                names,
                grammar(program),
                self.typed(number, text),
            )?);
            Ok(())
        });
        if problems.is_empty() { Ok(functions) } else { Err(problems) }
    }

    /// The same reasons, found without a world. The cases of a file share the lines that have no macro, so those
    /// need only be looked at `with_plain_lines` once.
    pub(super) fn load_errors(&self, program: &Program, with_plain_lines: bool) -> Vec<Diagnostic> {
        let lines = self.script.lines.iter().filter(|line| with_plain_lines || line.is_macro());
        self.check_lines(lines, |number, text| {
            dps_syntax::parse(grammar(program), &program.resources.registries, text).map(drop).map_err(
                |error| self.script.diagnose_line(number, text, &unparsable_in("test", &error)).into(),
            )
        })
    }

    /// Its commands with its case's arguments filled in, each with the number of its line.
    pub(super) fn commands(&self) -> impl Iterator<Item = (u32, Cow<'_, str>)> {
        let arguments = self.case.as_ref().map(|case| &case.arguments);
        self.script.lines.iter().filter_map(move |line| Some((line.number, line.command(arguments).ok()?)))
    }

    /// The command on a line of its file.
    pub(super) fn typed<'t>(&self, number: u32, text: &'t str) -> TypedCommand<'t> {
        TypedCommand { text, file: Some(self.script.file.clone()), line: Some(number), is_callers_own: false }
    }

    /// Its known problems, then those that `check` finds in the commands of `lines`.
    fn check_lines<'s>(
        &self,
        lines: impl Iterator<Item = &'s ScriptLine>,
        mut check: impl FnMut(u32, &str) -> Result<(), Box<Diagnostic>>,
    ) -> Vec<Diagnostic> {
        let known = self.script.errors.iter().chain(&self.problems).cloned();
        // Cases that cannot be read leave nothing to fill the macro lines with.
        let found = lines.filter(|line| self.case.is_some() || !line.is_macro()).filter_map(|line| {
            let mut problem = match line.command(self.case.as_ref().map(|case| &case.arguments)) {
                Ok(command) => *check(line.number, &command).err()?,
                Err(fault) => self.script.diagnose_line(line.number, line.text(), &fault),
            };
            if let Some(arguments) = self.arguments().filter(|_| line.is_macro()) {
                problem.message = format!("in the case `{arguments}`: {}", problem.message);
            }
            Some(Diagnostic { resource: Some(self.script.id.clone()), ..problem })
        });
        known.chain(found).take(MAX_PROBLEMS).collect()
    }
}

/// Ward reads tests with the permissions of the server's owner.
fn grammar(program: &Program) -> &Grammar {
    if program.resources.is_ward() {
        &program.resources.typed_grammar
    } else {
        &program.resources.function_grammar
    }
}
