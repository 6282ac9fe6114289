//! What the sandbox says about a failure that the game would hide.

use std::fmt;
use std::ops::Range;

use dps_game::Id;
use serde::Serialize;

use crate::{ErrorCode, StackFrame};

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// It is worth a look, and may well be meant.
    Note,
    /// The game carries on, and so did the sandbox.
    Warning,
    /// The operation stopped. In a lint, the game refuses the file or logs an error for it.
    Error,
}

/// A way in which a run here may have gone otherwise than its author expects of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Gap {
    /// A command or condition asked for something that is not modelled, or for game data that is absent.
    Asked,
    /// The game would have done something more without being asked, or `#minecraft:load` asked for it.
    Ambient,
    /// One of a test's own lines called a function that could not run, so the test checked less than it says.
    SkippedCall,
}

impl Gap {
    /// Whether a test that meets it is inconclusive.
    pub fn is_decisive(self) -> bool {
        self != Self::Ambient
    }
}

macro_rules! diagnostic_codes {
    ($($(#[$doc:meta])* $variant:ident = $name:literal => $error:ident,)*) => {
        /// The kind of a [`Diagnostic`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum DiagnosticCode {
            $($(#[$doc])* $variant,)*
        }

        impl DiagnosticCode {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The code as reports and `--allow` spell it, such as `unknown-objective`.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The code of the [`Error`](crate::Error) that this becomes when it stops an operation.
            pub fn error_code(self) -> ErrorCode {
                match self {
                    $(Self::$variant => ErrorCode::$error,)*
                }
            }
        }
    };
}

diagnostic_codes! {
    /// A command does not parse, so its function is not loaded.
    Syntax = "syntax" => InputFormat,
    /// A JSON or NBT resource is malformed, so it is skipped.
    InvalidResource = "invalid-resource" => InputFormat,
    /// A command names a predicate, item modifier, loot table or dialog that is not loaded, so its function is not
    /// loaded either.
    MissingResource = "missing-resource" => ResourceNotFound,
    /// A file that the game reads before it opens a world is broken, so the world does not open.
    BrokenWorld = "broken-world" => InputFormat,
    /// A `pack.mcmeta` breaks one of the game's rules, but can still be read.
    PackMetadata = "pack-metadata" => InputFormat,
    /// A format in a `pack.mcmeta` has decimals, which the game drops.
    FractionalFormat = "fractional-format" => VersionMismatch,
    /// A comment looks like a directive, but the test mod does not read it as one.
    IgnoredDirective = "ignored-directive" => InputFormat,
    /// A function has a test command, so it loads only on a server with a test mod.
    TestCommand = "test-command" => InputFormat,
    /// An assertion names an id, a channel or an objective that does not exist, so it could never find anything.
    UnknownName = "unknown-name" => InputFormat,
    /// A manifest has a key that means nothing, so it is ignored.
    UnknownKey = "unknown-key" => InputFormat,
    /// A file is in the wrong place or has a name that the game ignores.
    PackLayout = "pack-layout" => InputFormat,
    /// A pack was made for another version.
    VersionMismatch = "version-mismatch" => VersionMismatch,
    /// A tag names something that does not exist, so the whole tag is dropped.
    BrokenTag = "broken-tag" => ResourceNotFound,
    /// A resource uses something that only the sandbox has.
    NotInGame = "not-in-game" => InputFormat,
    /// A function or function tag does not exist.
    UnknownFunction = "unknown-function" => ResourceNotFound,
    /// A predicate, loot table or other resource does not exist.
    UnknownResource = "unknown-resource" => ResourceNotFound,
    /// One of the game's own resources is needed, and no game data was supplied.
    GameDataNeeded = "game-data-needed" => UnsupportedFeature,
    /// A scoreboard objective does not exist.
    UnknownObjective = "unknown-objective" => CommandError,
    /// A macro function was called without one of its arguments.
    MacroArgument = "macro-argument" => CommandError,
    /// A macro line does not parse once its arguments are filled in.
    MacroSyntax = "macro-syntax" => CommandError,
    /// A score was divided by zero.
    DivisionByZero = "division-by-zero" => CommandError,
    /// The game would drop a key of this NBT.
    DroppedNbt = "dropped-nbt" => CommandError,
    /// Any other command that the game refuses to carry out.
    CommandFailed = "command-failed" => CommandError,
    /// Text, loot or a predicate lacks a parameter that it needs.
    MissingContext = "missing-context" => MissingContext,
    /// The game's limit on commands in a chain or on forks cut a command short.
    GameLimit = "game-limit" => CommandError,
    /// One of the sandbox's own limits was reached.
    SandboxLimit = "sandbox-limit" => CommandError,
    /// The game has this, but the sandbox does not model it.
    Unsupported = "unsupported" => UnsupportedFeature,
    /// The operation was cancelled here.
    Interrupted = "interrupted" => ExecutionInterrupted,
    /// A game test failed here.
    TestFailed = "test-failed" => AssertionFailed,
}

impl DiagnosticCode {
    /// Whether a problem of this kind, met while loading, means that a file is not loaded.
    pub fn is_load_error(self) -> bool {
        matches!(
            self,
            Self::Syntax
                | Self::InvalidResource
                | Self::MissingResource
                | Self::BrokenTag
                | Self::BrokenWorld
                | Self::SandboxLimit
        )
    }

    pub(crate) fn gap(self) -> Option<Gap> {
        matches!(self, Self::Unsupported | Self::GameDataNeeded).then_some(Gap::Asked)
    }

    /// How much a problem of this kind matters when a lint finds it.
    pub fn lint_severity(self) -> Severity {
        match self {
            // The limit is the sandbox's own, so the game may well take the file.
            Self::SandboxLimit => Severity::Warning,
            _ if self.is_load_error() => Severity::Error,
            Self::PackMetadata | Self::NotInGame => Severity::Error,
            Self::FractionalFormat | Self::TestCommand => Severity::Note,
            _ => Severity::Warning,
        }
    }
}

impl fmt::Display for DiagnosticCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl Serialize for DiagnosticCode {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

/// A problem in a pack, with its place.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stopped the operation.
    pub severity: Severity,
    /// The kind of problem.
    pub code: DiagnosticCode,
    /// What went wrong.
    pub message: String,
    /// How to put it right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// The function or other resource at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resource: Option<Id>,
    /// Its file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The line, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The column in characters, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
    /// The command, with continued lines joined and macro arguments filled in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// The bytes of `command` that are at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<Range<usize>>,
    /// The functions that were running, outermost first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub call_stack: Vec<StackFrame>,
    /// How it bears on a test's verdict, if it does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gap: Option<Gap>,
    /// How often it happened at this place. The other fields describe the first time.
    pub count: u64,
}

impl Diagnostic {
    /// A warning or note with no place.
    pub fn new(code: DiagnosticCode, message: impl Into<String>) -> Self {
        Self {
            severity: code.lint_severity().min(Severity::Warning),
            code,
            message: message.into(),
            hint: None,
            resource: None,
            file: None,
            line: None,
            column: None,
            command: None,
            span: None,
            call_stack: Vec::new(),
            gap: code.gap(),
            count: 1,
        }
    }

    /// The same problem, as a lint reports it.
    #[must_use]
    pub fn linted(self) -> Self {
        Self { severity: self.code.lint_severity(), ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, _) => {}
        }
        write!(f, "{} [{}]", self.message, self.code)?;
        self.hint.iter().try_for_each(|hint| write!(f, " ({hint})"))
    }
}
