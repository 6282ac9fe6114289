//! Teams, their options and their members.

use dps_model::text::Text;
use dps_model::{Color, named_enum};
use smol_str::SmolStr;

use crate::SortedSet;

named_enum! {
    /// Who sees a team's name tags or death messages.
    #[derive(Default)]
    pub enum Visibility("visibility") {
        #[default]
        Always = "always",
        Never = "never",
        HideForOtherTeams = "hideForOtherTeams",
        HideForOwnTeam = "hideForOwnTeam",
    }
}

named_enum! {
    /// Whom a team's members push.
    #[derive(Default)]
    pub enum CollisionRule("collision rule") {
        #[default]
        Always = "always",
        Never = "never",
        PushOtherTeams = "pushOtherTeams",
        PushOwnTeam = "pushOwnTeam",
    }
}

/// What `team modify` sets. An option that is `None` was never set: it has its default, and snapshots omit it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TeamOptions {
    /// `Some(None)` is `reset`, the default.
    pub color: Option<Option<Color>>,
    /// True by default.
    pub friendly_fire: Option<bool>,
    /// True by default.
    pub see_friendly_invisibles: Option<bool>,
    /// `always` by default.
    pub nametag_visibility: Option<Visibility>,
    /// `always` by default.
    pub death_message_visibility: Option<Visibility>,
    /// `always` by default.
    pub collision_rule: Option<CollisionRule>,
    /// Written before each member's name.
    pub prefix: Option<Text>,
    /// Written after each member's name.
    pub suffix: Option<Text>,
}

/// A team.
#[derive(Clone, Debug, PartialEq)]
pub struct Team {
    name: SmolStr,
    pub(crate) members: SortedSet<SmolStr>,
    /// The name that players see.
    pub display_name: Text,
    /// Its options.
    pub options: TeamOptions,
}

impl Team {
    /// An empty one that is displayed by its name.
    pub(crate) fn new(name: &str) -> Self {
        let (members, options) = Default::default();
        Self { name: name.into(), members, display_name: Text::literal(name), options }
    }

    /// The name that commands use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The holders in it.
    pub fn members(&self) -> &SortedSet<SmolStr> {
        &self.members
    }

    /// Its colour, if it has one.
    pub fn color(&self) -> Option<Color> {
        self.options.color.flatten()
    }
}
