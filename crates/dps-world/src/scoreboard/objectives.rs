//! Objectives and the slots that display them.

use dps_model::named_enum;
use dps_model::score::Criterion;
use dps_model::text::{NumberFormat, Text};
use smol_str::SmolStr;

use crate::ObjectiveId;

named_enum! {
    /// How the player list draws a score.
    pub enum RenderType("render type") {
        Integer = "integer",
        Hearts = "hearts",
    }
}

/// An objective, without its scores.
#[derive(Clone, Debug, PartialEq)]
pub struct Objective {
    id: ObjectiveId,
    pub(crate) name: SmolStr,
    pub(crate) criterion: Criterion,
    /// Its title.
    pub display_name: Text,
    /// How the player list draws its scores.
    pub render_type: RenderType,
    /// Whether writing a score also renews the score's display name.
    pub display_auto_update: bool,
    /// How its scores are written, unless they say otherwise.
    pub number_format: Option<NumberFormat>,
}

impl Objective {
    /// One that is titled by its name.
    pub(crate) fn new(id: ObjectiveId, name: SmolStr, criterion: Criterion) -> Self {
        let render_type =
            if criterion == Criterion::Health { RenderType::Hearts } else { RenderType::Integer };
        let display_name = Text::literal(name.as_str());
        Self {
            id,
            name,
            criterion,
            display_name,
            render_type,
            display_auto_update: false,
            number_format: None,
        }
    }

    /// The id of its name.
    pub fn id(&self) -> ObjectiveId {
        self.id
    }

    /// The name that commands use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it counts.
    pub fn criterion(&self) -> &Criterion {
        &self.criterion
    }
}
