//! The packs' structure files, each read when it is first needed.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use dps_diagnostic::{DiagnosticCode, Fault};
use dps_game::{Id, Registry};
use dps_model::structure::Structure;

use super::Resources;
use crate::{Index, Kind, Resource};

const KIND: Kind = Kind::Entry(Registry::StructureTemplate);

#[derive(Debug)]
pub(super) struct Templates(BTreeMap<Id, OnceLock<Result<Structure, Fault>>>);

impl Templates {
    pub(super) fn new(index: &Index) -> Self {
        Self(index.active(&KIND).map(|file| (file.id.clone(), OnceLock::new())).collect())
    }
}

impl Resources {
    /// A structure template, with its blocks in the order in which the game places them.
    pub fn template(&self, id: &Id) -> Result<&Structure, Fault> {
        let Some((cell, file)) = self.templates.0.get(id).zip(self.index.get(&KIND, id)) else {
            return Err(self.absent_template(id));
        };
        cell.get_or_init(|| self.read_template(file)).as_ref().map_err(Fault::clone)
    }

    fn read_template(&self, file: &Resource) -> Result<Structure, Fault> {
        let unreadable = |cause: String| {
            let message = format_args!("the structure {} cannot be read: {cause}", file.file());
            Fault::new(DiagnosticCode::InvalidResource, message).about(file.id.as_str())
        };
        let bytes = file.read().map_err(|problem| unreadable(problem.message))?;
        let mut structure =
            Structure::read(&bytes, &self.registries).map_err(|error| unreadable(error.to_string()))?;
        structure.sort_blocks(self.registries.profile());
        Ok(structure)
    }

    #[cold]
    fn absent_template(&self, id: &Id) -> Fault {
        if id.vanilla_path().is_some() && !self.index.has_game_data() {
            return self
                .game_data_needed(format_args!("no pack has the structure template `{id}`"))
                .about(id.as_str());
        }
        let known = self.templates.0.keys().map(Id::as_str);
        Fault::unknown(DiagnosticCode::UnknownResource, "structure template", id.as_str(), known)
    }
}
