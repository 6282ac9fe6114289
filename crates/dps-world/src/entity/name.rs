//! What an entity is called.

use dps_model::text::{NamesFromIds, Text};
use smol_str::format_smolstr;

use super::{Entity, Family};

impl Entity {
    /// A player's name, else its custom name, else that of its item or type.
    pub fn name(&self) -> Text {
        match (self.player(), self.custom_name()) {
            (Some(player), _) => Text::literal(player.name.clone()),
            (_, Some(name)) => without_click_events(name.clone()),
            _ => Text::translate(self.translation_key(), []),
        }
    }

    /// Its name as the `name` selector option compares it.
    pub fn plain_name(&self) -> String {
        self.name().plain_in(&NamesFromIds)
    }

    fn translation_key(&self) -> smol_str::SmolStr {
        if self.family() == Family::Item {
            self.profile().items().translation_key(self.items.get(0).item()).into()
        } else {
            format_smolstr!("entity.minecraft.{}", self.class.name())
        }
    }
}

fn without_click_events(mut text: Text) -> Text {
    text.style.click_event = None;
    text.extra = text.extra.into_iter().map(without_click_events).collect();
    text
}
