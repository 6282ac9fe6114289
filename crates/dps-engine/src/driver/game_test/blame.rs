//! Placing a problem in the `test_environment` or `test_instance` file that has it.

use dps_diagnostic::{Diagnostic, DiagnosticCode, Fault, Subject};
use dps_game::Id;
use dps_model::decode::DecodeError;
use dps_pack::Resource;
use dps_pack::resources::problems::in_resource;

/// Points at the id that `fault` is about, or else at the resource's `type`.
pub(super) fn in_json(resource: &Resource, fault: &Fault) -> Diagnostic {
    let named = match &fault.subject {
        Subject::Word(word) => Id::parse(word).ok().and_then(|id| resource.place_of_id(None, &id)),
        _ => None,
    };
    in_resource(resource, named.or_else(|| resource.place_of("/type")), fault.unplaced())
}

/// Loading withdraws a file that its schema refuses, so this is only for a fault that the schema misses.
pub(super) fn undecodable(resource: &Resource, error: &DecodeError) -> Diagnostic {
    in_json(resource, &Fault::new(DiagnosticCode::InvalidResource, error))
}
