//! Why a macro function cannot be filled in.

use dps_diagnostic::{DiagnosticCode, Fault};
use dps_nbt::{Compound, SyntaxError};
use dps_pack::resources::problems::parse_code;

use crate::compile::Function;
use crate::compile::templates::MAX_EXPANSION_LENGTH;

#[cold]
pub(super) fn missing_argument(
    function: &Function,
    parameter: &str,
    arguments: Option<&Compound>,
) -> Box<Fault> {
    let name = function.name();
    let fault = Fault::new(
        DiagnosticCode::MacroArgument,
        format_args!("`{name}` needs the macro argument `{parameter}`"),
    );
    let nearest = arguments.and_then(|given| dps_nbt::closest(parameter, given.keys()));
    Box::new(
        match (arguments, nearest) {
            (None, _) => fault.with_hint(format_args!(
                "call it as `function {name} {{{parameter}: …}}` or `function {name} with …`"
            )),
            (_, Some(nearest)) => fault.with_hint(format_args!("the call passes `{nearest}`")),
            _ => fault,
        }
        .about(name),
    )
}

#[cold]
pub(super) fn too_long(function: &Function) -> Box<Fault> {
    let name = function.name();
    let message =
        format!("a macro line of `{name}` grows past the game's limit of {MAX_EXPANSION_LENGTH} characters");
    Box::new(Fault::new(DiagnosticCode::MacroSyntax, message).about(name))
}

#[cold]
pub(super) fn does_not_parse(
    function: &Function,
    template: usize,
    text: &str,
    error: &SyntaxError,
) -> Box<Fault> {
    let name = function.name();
    let line = function.lines.iter().find(|line| line.template() == Some(template));
    let number = line.and_then(|line| line.number).unwrap_or_default();
    let message =
        format!("line {number} of `{name}` does not parse with these arguments: {}", error.message());
    let fault = Fault { message, ..Fault::syntax(parse_code(error, DiagnosticCode::MacroSyntax), error) };
    let in_callee = line.map(|line| Box::new(function.diagnose(line, text.to_owned(), &fault)));
    Box::new(Fault { in_callee, ..fault.about(name) })
}
