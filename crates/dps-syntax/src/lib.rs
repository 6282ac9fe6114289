//! Command text to typed commands with spans, and completions. Internal to Datapack Sandbox.
//!
//! One [`Grammar`] drives [`parse`], [`recover`], the editor's services and [`examples`], so they cannot disagree.
//! This crate knows nothing of the world or of the file system.

mod command;
pub mod editor;
mod examples;
pub mod file;
mod grammar;
mod parser;
mod values;

pub use command::{Command, IdOrTag, Message, Token, Value};
pub use examples::examples;
pub use grammar::{
    FUNCTION_PERMISSION_LEVEL, Grammar, MAX_PERMISSION_LEVEL, MAX_WALK, SANDBOX_ACTIONS, TestDialect,
};
pub use parser::{
    Argument, MAX_COMMAND_LENGTH, MAX_MESSAGE_LENGTH, Outline, Part, Recovered, Unexplained, check, parse,
    recover, split, try_parse,
};
pub use values::{components, ignored_parts};
