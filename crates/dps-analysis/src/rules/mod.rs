//! The mistakes that the game loads without a word. Each has a file here, and its cases in
//! `crates/dps-cli/tests/verdicts/lint-rules`.

/// Declares the rule of a module. Its documentation is what `dps lint --explain` prints.
macro_rules! rule {
    ($(#[doc = $line:literal])* $code:ident) => {
        pub(super) const RULE: super::Rule = super::Rule {
            code: dps_diagnostic::DiagnosticCode::$code,
            lines: &[$($line),*],
            check,
        };
    };
}

mod disabled_trigger;
mod embedded_syntax;
mod libraries;
mod macro_argument;
mod macro_syntax;
mod nbt_mismatch;
mod never_made;
mod never_run;
mod no_executor;
mod player_data;
mod unfilled_macro;
mod unknown_function;
mod unknown_objective;
mod unknown_resource;
mod unknown_tag;
mod unmade;
mod unread_name;
mod unset_custom_data;
mod unset_score;
mod unset_storage;
mod unused_function;
mod wrong_criterion;

use dps_diagnostic::DiagnosticCode;

use crate::finding::Finding;
use crate::project::Project;

pub(crate) struct Rule {
    pub(crate) code: DiagnosticCode,
    lines: &'static [&'static str],
    pub(crate) check: for<'a> fn(&'a Project<'a>) -> Vec<Finding<'a>>,
}

pub(crate) const RULES: &[Rule] = &[
    disabled_trigger::RULE,
    embedded_syntax::RULE,
    macro_argument::RULE,
    macro_syntax::RULE,
    nbt_mismatch::RULE,
    never_made::RULE,
    never_run::RULE,
    no_executor::RULE,
    player_data::RULE,
    unfilled_macro::RULE,
    unknown_function::RULE,
    unknown_objective::RULE,
    unknown_resource::RULE,
    unknown_tag::RULE,
    unread_name::RULE,
    unset_custom_data::RULE,
    unset_score::RULE,
    unset_storage::RULE,
    unused_function::RULE,
    wrong_criterion::RULE,
];

/// When and why lint gives a code, with an example, as Markdown. `None` if the code is not that of a rule.
pub fn explanation(code: DiagnosticCode) -> Option<String> {
    let rule = RULES.iter().find(|rule| rule.code == code)?;
    Some(rule.lines.iter().flat_map(|line| [line.strip_prefix(' ').unwrap_or(line), "\n"]).collect())
}
