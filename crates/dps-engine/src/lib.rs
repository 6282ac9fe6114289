//! Runs commands: their lowering, their effects and the machine. Internal to Datapack Sandbox.
//!
//! Each module uses only those that come before it in this list.
//!
//! | Module | Holds |
//! | --- | --- |
//! | [`options`], [`cancellation`] | What the caller chooses |
//! | [`commands`] | Each command's lowering and effect, and the line that they make up |
//! | [`compile`] | Functions, their macro templates and their instructions |
//! | [`observe`] | Histories, warnings, coverage and profiles |
//! | [`explain`] | Why a game test failed, from what its replays show |
//! | [`machine`] | Running a chain of commands |
//! | [`driver`] | The order of a tick, and game tests |

pub mod cancellation;
pub mod commands;
pub mod compile;
pub mod driver;
pub mod explain;
pub mod machine;
pub mod observe;
pub mod options;
