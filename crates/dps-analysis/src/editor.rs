//! What an editor asks about a line that is being typed.

use dps_diagnostic::{Diagnostic, DiagnosticCode, Fault};
use dps_game::Id;
use dps_pack::resources::Resources;
use dps_syntax::editor::{Completions, KnownNames, NameKind, complete};
use dps_syntax::{Grammar, parse};

use crate::analysis::{Analysis, files};
use crate::facts::holes::has_hole;
use crate::facts::{Role, SymbolKind};

impl Analysis {
    /// What may be typed at the end of `line`. The names offered are those that the packs define, whether or not
    /// the defining command has run, and those that `live` adds.
    pub fn complete(
        &self,
        resources: &Resources,
        grammar: &Grammar,
        live: &dyn KnownNames,
        line: &str,
    ) -> Completions {
        complete(grammar, &resources.registries, &Names { analysis: self, resources, live }, line)
    }
}

struct Names<'a> {
    analysis: &'a Analysis,
    resources: &'a Resources,
    live: &'a dyn KnownNames,
}

impl Names<'_> {
    fn defined(&self, kind: SymbolKind) -> impl Iterator<Item = String> {
        let symbols = self.analysis.summaries(self.resources).flat_map(|summary| &summary.facts.symbols);
        let defined = symbols.filter(move |symbol| (symbol.role, symbol.kind) == (Role::Definition, kind));
        defined.filter(|symbol| !has_hole(&symbol.name)).map(|symbol| symbol.name.to_string())
    }
}

impl KnownNames for Names<'_> {
    fn names(&self, kind: NameKind) -> Vec<String> {
        let (functions, mut names) = (&self.resources.functions, self.live.names(kind));
        match kind {
            NameKind::Function => {
                let loads =
                    |id: &&Id| functions.find(id).is_some_and(|function| functions.is_loaded(function));
                names.extend(files(self.resources).map(|file| file.id()).filter(loads).map(Id::to_string));
            }
            NameKind::FunctionTag => names.extend(functions.tag_ids().map(Id::to_string)),
            NameKind::Objective => names.extend(self.defined(SymbolKind::Objective)),
            NameKind::Team => names.extend(self.defined(SymbolKind::Team)),
            NameKind::EntityTag => names.extend(self.defined(SymbolKind::EntityTag)),
            NameKind::BossBar => names.extend(self.defined(SymbolKind::BossBar)),
            NameKind::Stopwatch => names.extend(self.defined(SymbolKind::Stopwatch)),
            NameKind::Holder | NameKind::Player | NameKind::Storage | NameKind::RandomSequence => {}
        }
        names
    }
}

/// Checks the syntax of a command that only the grammar `with_tests` knows, which is made only if it is needed.
///
/// It gives `None` if the packs' own grammar reads the command in the same way.
pub fn check_test_command<'a>(
    resources: &Resources,
    with_tests: impl FnOnce() -> &'a Grammar,
    command: &str,
) -> Option<Result<(), Box<Diagnostic>>> {
    let plain = parse(&resources.typed_grammar, &resources.registries, command).err()?;
    match parse(with_tests(), &resources.registries, command) {
        Ok(_) => Some(Ok(())),
        Err(error) if error == plain => None,
        Err(error) => {
            Some(Err(Fault::syntax(DiagnosticCode::Syntax, &error).in_command(command.to_owned(), 1).into()))
        }
    }
}
