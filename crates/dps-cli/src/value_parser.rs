//! Reading a flag's value as one of the library's types.

use datapack_sandbox::Error;

/// Adapts a library parser for clap, which names the flag itself.
pub(crate) fn parsed<T: std::str::FromStr<Err = Error>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: Error| error.message().to_owned())
}
