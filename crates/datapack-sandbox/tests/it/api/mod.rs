//! The promises of the embedding API.

mod packs;
mod properties;
mod running;
mod state;
mod world;

use datapack_sandbox::{ErrorCode, FunctionSource, Result, Sandbox, SandboxBuilder};

/// A builder with these functions as the caller's own.
fn with_functions(functions: &[(&str, &str)]) -> SandboxBuilder {
    functions
        .iter()
        .fold(Sandbox::builder(), |builder, (id, text)| builder.function(FunctionSource::text(*id, text)))
}

fn run(sandbox: &mut Sandbox, commands: &[&str]) {
    commands.iter().for_each(|command| drop(sandbox.run_command(command).unwrap()));
}

fn code<T>(outcome: Result<T>) -> Option<ErrorCode> {
    outcome.err().map(|error| error.code())
}

fn texts(sandbox: &Sandbox) -> Vec<&str> {
    sandbox.outputs().map(|output| output.raw_text.as_str()).collect()
}
