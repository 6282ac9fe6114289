//! The kinds of problem, and what follows from each.

use std::fmt;

use serde::Serialize;

/// How much a [`Diagnostic`](crate::Diagnostic) matters.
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
    ($($(#[doc = $doc:literal])* $variant:ident = $name:literal => $error:ident,)*) => {
        /// The kind of a [`Diagnostic`](crate::Diagnostic).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum DiagnosticCode {
            $($(#[doc = $doc])* $variant,)*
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

            /// What it means, in a sentence or two.
            pub fn meaning(self) -> &'static str {
                match self {
                    $(Self::$variant => concat!($($doc),*).trim_start(),)*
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
    /// A dummy is given an action that no test mod has, so the file runs only in the sandbox.
    SandboxAction = "sandbox-action" => InputFormat,
    /// An assertion names an id, a channel or an objective that does not exist, so it could never find anything.
    UnknownName = "unknown-name" => InputFormat,
    /// A manifest, a resource or a value in a command has a key that means nothing, so it is ignored.
    UnknownKey = "unknown-key" => InputFormat,
    /// A value is malformed or names nothing, and the game carries on without it.
    IgnoredValue = "ignored-value" => InputFormat,
    /// The game passes over a key or a value, which may well be meant.
    UnusedData = "unused-data" => InputFormat,
    /// A file is in the wrong place or has a name that the game ignores.
    PackLayout = "pack-layout" => InputFormat,
    /// A pack was made for another version.
    VersionMismatch = "version-mismatch" => VersionMismatch,
    /// A tag names something that does not exist, so the whole tag is dropped.
    BrokenTag = "broken-tag" => ResourceNotFound,
    /// Loot tables, predicates or item modifiers name one another in a circle.
    ReferenceCycle = "reference-cycle" => InputFormat,
    /// Biomes that no dimension generates disagree on the order of their features.
    FeatureOrder = "feature-order" => InputFormat,
    /// A range in a JSON file has its minimum above its maximum.
    EmptyRange = "empty-range" => InputFormat,
    /// A resource uses something that only the sandbox has.
    NotInGame = "not-in-game" => InputFormat,
    /// An advancement waits for a trigger that the sandbox never fires.
    UnfiredTrigger = "unfired-trigger" => UnsupportedFeature,
    /// A function or function tag does not exist.
    UnknownFunction = "unknown-function" => ResourceNotFound,
    /// A predicate, loot table or other resource does not exist.
    UnknownResource = "unknown-resource" => ResourceNotFound,
    /// One of the game's own resources is needed, and no game data was supplied.
    GameDataNeeded = "game-data-needed" => UnsupportedFeature,
    /// A scoreboard objective does not exist.
    UnknownObjective = "unknown-objective" => CommandError,
    /// An entity tag is looked for, and nothing adds it.
    UnknownTag = "unknown-tag" => CommandError,
    /// A team, a boss bar or a stopwatch is used, and nothing makes it.
    NeverMade = "never-made" => CommandError,
    /// The score of a fake player is read, and nothing sets it.
    UnsetScore = "unset-score" => CommandError,
    /// A storage or a path in one is read, and nothing writes it.
    UnsetStorage = "unset-storage" => CommandError,
    /// A tag or a score is made under a misspelt name, which nothing reads.
    UnreadName = "unread-name" => CommandError,
    /// Custom data is tested for a misspelt key or string.
    UnsetCustomData = "unset-custom-data" => CommandError,
    /// A command does to an objective what its criterion does not allow.
    WrongCriterion = "wrong-criterion" => CommandError,
    /// Nothing enables a trigger, so no player can use it.
    DisabledTrigger = "disabled-trigger" => CommandError,
    /// A function uses `@s`, and runs with no executor.
    NoExecutor = "no-executor" => CommandError,
    /// A command looks for or writes NBT that the entity or block never has in that form.
    NbtMismatch = "nbt-mismatch" => CommandError,
    /// A command changes a player's NBT, which the game refuses.
    PlayerData = "player-data" => CommandError,
    /// A command inside a string, such as that of a click event, does not parse.
    EmbeddedSyntax = "embedded-syntax" => InputFormat,
    /// A `tick` or `load` function or tag is not one that the game runs.
    NeverRun = "never-run" => InputFormat,
    /// Nothing calls a function.
    UnusedFunction = "unused-function" => InputFormat,
    /// A line has a `$(name)`, and does not start with `$`.
    UnfilledMacro = "unfilled-macro" => InputFormat,
    /// A macro function was called without one of its arguments.
    MacroArgument = "macro-argument" => CommandError,
    /// A macro line does not parse once its arguments are filled in.
    MacroSyntax = "macro-syntax" => CommandError,
    /// A score was divided by zero.
    DivisionByZero = "division-by-zero" => CommandError,
    /// A number provider has no value: it overflows, divides by zero or is not finite.
    Arithmetic = "arithmetic" => CommandError,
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
    /// The pack set something going that stays still unless the sandbox simulates.
    NotSimulated = "not-simulated" => UnsupportedFeature,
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

    /// How much a problem of this kind matters, at most, when a lint finds it.
    pub fn lint_severity(self) -> Severity {
        match self {
            // The limit is the sandbox's own, so the game may well take the file.
            Self::SandboxLimit => Severity::Warning,
            _ if self.is_load_error() => Severity::Error,
            Self::UnusedData | Self::UnfiredTrigger | Self::UnusedFunction => Severity::Note,
            Self::PackMetadata | Self::NotInGame => Severity::Error,
            Self::FractionalFormat | Self::TestCommand | Self::SandboxAction => Severity::Note,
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

/// The kind of an [`Error`](crate::Error). Programs should match on this and never on the message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorCode {
    /// A file, parameter or command is malformed or missing.
    InputFormat,
    /// A pack was made for another version of the game.
    VersionMismatch,
    /// A function, predicate, loot table or other resource does not exist.
    ResourceNotFound,
    /// The game has this, but the sandbox does not model it.
    UnsupportedFeature,
    /// A well-formed command could not act, or a limit was reached.
    CommandError,
    /// The operation was cancelled.
    ExecutionInterrupted,
    /// An assertion did not hold.
    AssertionFailed,
    /// Text, loot or a predicate needs an entity or other parameter that it was not given.
    MissingContext,
}

impl ErrorCode {
    /// The code as the protocol and reports spell it, such as `INPUT_FORMAT`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::InputFormat => "INPUT_FORMAT",
            Self::VersionMismatch => "VERSION_MISMATCH",
            Self::ResourceNotFound => "RESOURCE_NOT_FOUND",
            Self::UnsupportedFeature => "UNSUPPORTED_FEATURE",
            Self::CommandError => "COMMAND_ERROR",
            Self::ExecutionInterrupted => "EXECUTION_INTERRUPTED",
            Self::AssertionFailed => "ASSERTION_FAILED",
            Self::MissingContext => "MISSING_CONTEXT",
        }
    }
}

impl fmt::Display for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl Serialize for ErrorCode {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}
