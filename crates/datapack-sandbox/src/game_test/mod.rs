//! Game tests in the dialects of the PackTest and Ward mods.
//!
//! The test commands are real commands, because packs put them in called functions and build them in macros.

mod area;
mod chat;
mod check;
pub(crate) mod commands;
mod definition;
mod environment;
mod instance;
mod loading;
mod mismatch;
mod runner;
mod script;
mod state;
mod world;

pub use self::definition::GameTest;
pub use self::mismatch::Mismatch;
pub(crate) use self::state::RunningTest;
use crate::{Diagnostic, Error, ExecutionContext, Sandbox, SandboxBuilder};

/// Which mod's test commands and directives the packs use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TestDialect {
    /// Ward on 26.1 and later, and PackTest before.
    #[default]
    ForVersion,
    /// The PackTest mod.
    PackTest,
    /// The Ward mod.
    Ward,
}

impl TestDialect {
    pub(crate) fn resolve(self, profile: &dps_game::Profile) -> dps_syntax::TestDialect {
        match self {
            Self::ForVersion if profile.has_ward() => dps_syntax::TestDialect::Ward,
            Self::Ward => dps_syntax::TestDialect::Ward,
            Self::ForVersion | Self::PackTest => dps_syntax::TestDialect::PackTest,
        }
    }
}

/// How a game test ended.
#[derive(Debug)]
#[non_exhaustive]
pub struct GameTestResult {
    /// Why it failed, with the line and the call stack, or `None` if it passed.
    pub failure: Option<Error>,
    /// What a failed `assert` or `await` wanted, and what it found.
    pub mismatch: Option<Mismatch>,
    /// The last line of the test's own file that started. A failure may lie deeper, in a function that it called.
    pub line: Option<u32>,
    /// The ticks that passed between its first line and its end.
    pub ticks: u32,
    /// How many commands ran, those of tick functions included.
    pub commands: u64,
    /// What it wrote with `log`.
    pub log: Vec<String>,
    /// The warnings raised while it ran.
    pub warnings: Vec<Diagnostic>,
    /// Who its lines ran as, and where.
    pub context: ExecutionContext,
    /// The world as it left it.
    pub sandbox: Sandbox,
}

impl SandboxBuilder {
    /// Adds the test commands (`assert`, `await`, `dummy` and the rest) to the grammar, and makes the packs'
    /// [game tests](Sandbox::game_tests) available.
    pub fn game_tests(mut self, dialect: TestDialect) -> Self {
        self.test_dialect = Some(dialect);
        self
    }
}
