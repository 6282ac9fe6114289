//! How chat shows an entity.

use dps_model::text::{ClickEvent, HoverEvent, Text};
use smol_str::{ToSmolStr, format_smolstr};

use super::World;
use crate::{EntityId, Team};

fn in_team_style(name: Text, team: &Team) -> Text {
    let affix = |text: &Option<Text>| text.clone().unwrap_or_default();
    let text =
        Text::default().append(affix(&team.options.prefix)).append(name).append(affix(&team.options.suffix));
    match team.color() {
        Some(color) => text.colored(color),
        None => text,
    }
}

impl World {
    /// An entity's name as chat and `selector` components show it: in its team's style, with a
    /// tooltip, and inserting its UUID or a player's name when shift-clicked.
    pub fn entity_name(&self, id: EntityId) -> Option<Text> {
        let entity = self.entity(id)?;
        let name = entity.name();
        let mut text = self
            .team_of(entity.holder)
            .map_or_else(|| name.clone(), |team| in_team_style(name.clone(), team));
        let tooltip =
            HoverEvent::Entity { kind: entity.type_id().clone(), uuid: entity.uuid, name: Some(name) };
        text.style.hover_event = Some(tooltip.into());
        text.style.insertion =
            Some(entity.player().map_or_else(|| entity.uuid.to_smolstr(), |player| player.name.clone()));
        if let Some(player) = entity.player() {
            text.style.click_event =
                Some(ClickEvent::SuggestCommand(format_smolstr!("/tell {} ", player.name)).into());
        }
        Some(text)
    }
}
