//! How a scoreboard shows a score.

use dps_game::Profile;
use serde_json::{Value as Json, json};
use smol_str::ToSmolStr;

use super::{Style, Text};

/// What is shown in place of a score's plain number.
#[derive(Clone, Debug, PartialEq)]
pub enum NumberFormat {
    /// Nothing.
    Blank,
    /// The same text whatever the score.
    Fixed(Text),
    /// The number in a style.
    Styled(Style),
}

impl NumberFormat {
    /// What is shown for `score`.
    pub fn format(&self, score: i32) -> Text {
        match self {
            Self::Blank => Text::default(),
            Self::Fixed(text) => text.clone(),
            Self::Styled(style) => Text { style: style.clone(), ..score.into() },
        }
    }

    /// The format as the game saves it, as JSON.
    pub fn to_json(&self, profile: &Profile) -> Json {
        match self {
            Self::Blank => json!({"type": "minecraft:blank"}),
            Self::Fixed(text) => json!({"type": "minecraft:fixed", "value": text.to_json(profile)}),
            Self::Styled(style) => {
                let mut json = style.to_json(profile);
                json["type"] = "minecraft:styled".into();
                json
            }
        }
    }
}

/// A score without a number format.
impl From<i32> for Text {
    fn from(score: i32) -> Self {
        Self::literal(score.to_smolstr())
    }
}
