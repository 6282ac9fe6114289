//! Objectives, display slots, teams and boss bars.

use dps_model::score::DisplaySlot;
use dps_model::text::Text;
use dps_world::{BossBar, Team};

use super::WorldView;
use crate::{BossBarColor, BossBarStyle, CollisionRule, Color, Id, RenderType, Visibility};

/// An objective without its scores, as it was when it was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ObjectiveInfo {
    /// The name that commands use.
    pub name: String,
    /// What it counts, such as `dummy`.
    pub criterion: String,
    /// Its title, as plain text.
    pub display_name: String,
    /// How the player list draws its scores.
    pub render_type: RenderType,
    /// Whether writing a score also renews the score's display name.
    pub display_auto_update: bool,
}

/// A team, as it was when it was asked for. An option that was never set has the game's default.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TeamInfo {
    /// The name that commands use.
    pub name: String,
    /// The name that players see, as plain text.
    pub display_name: String,
    /// The score holders in it, sorted.
    pub members: Vec<String>,
    /// Its colour, if it has one.
    pub color: Option<Color>,
    /// The plain text before each member's name.
    pub prefix: String,
    /// The plain text after each member's name.
    pub suffix: String,
    /// Whether its members can hurt one another.
    pub friendly_fire: bool,
    /// Whether its members see one another while invisible.
    pub see_friendly_invisibles: bool,
    /// Who sees its members' name tags.
    pub nametag_visibility: Visibility,
    /// Who sees its members' death messages.
    pub death_message_visibility: Visibility,
    /// Whom its members push.
    pub collision_rule: CollisionRule,
}

/// A boss bar, as it was when it was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BossBarInfo {
    /// Its id.
    pub id: Id,
    /// Its title, as plain text.
    pub name: String,
    /// How full it is, which may be more than `max`.
    pub value: i32,
    /// The value at which it is full.
    pub max: i32,
    /// Its colour.
    pub color: BossBarColor,
    /// How it is divided.
    pub style: BossBarStyle,
    /// Whether its players see it.
    pub is_visible: bool,
    /// The names of its players, sorted.
    pub players: Vec<String>,
}

impl<'a> WorldView<'a> {
    /// An objective, if it exists.
    pub fn objective(self, name: &str) -> Option<ObjectiveInfo> {
        let objective = self.world.objective(self.world.names().lookup(name)?)?;
        Some(ObjectiveInfo {
            name: name.to_owned(),
            criterion: objective.criterion().to_string(),
            display_name: objective.display_name.plain(),
            render_type: objective.render_type,
            display_auto_update: objective.display_auto_update,
        })
    }

    /// The name of the objective that a slot, such as `sidebar`, displays.
    pub fn displayed_objective(self, slot: &str) -> Option<&'a str> {
        let slot = DisplaySlot::all().find(|known| known.to_string() == slot)?;
        self.world.displayed_objective(slot).map(dps_world::Objective::name)
    }

    /// The teams, sorted by name.
    pub fn teams(self) -> impl Iterator<Item = TeamInfo> {
        self.world.teams().map(describe_team)
    }

    /// A team, if it exists.
    pub fn team(self, name: &str) -> Option<TeamInfo> {
        self.world.team(name).map(describe_team)
    }

    /// The boss bars, sorted by id.
    pub fn boss_bars(self) -> impl Iterator<Item = BossBarInfo> {
        self.world.boss_bars().iter().map(|(id, bar)| describe_boss_bar(id, bar))
    }

    /// A boss bar, if it exists. The namespace defaults to `minecraft`.
    pub fn boss_bar(self, id: &str) -> Option<BossBarInfo> {
        let id = Id::parse(id).ok()?;
        self.world.boss_bars().get(&id).map(|bar| describe_boss_bar(&id, bar))
    }
}

fn describe_team(team: &Team) -> TeamInfo {
    let options = &team.options;
    TeamInfo {
        name: team.name().to_owned(),
        display_name: team.display_name.plain(),
        members: team.members().keys().map(ToString::to_string).collect(),
        color: team.color(),
        prefix: options.prefix.as_ref().map(Text::plain).unwrap_or_default(),
        suffix: options.suffix.as_ref().map(Text::plain).unwrap_or_default(),
        friendly_fire: options.friendly_fire.unwrap_or(true),
        see_friendly_invisibles: options.see_friendly_invisibles.unwrap_or(true),
        nametag_visibility: options.nametag_visibility.unwrap_or_default(),
        death_message_visibility: options.death_message_visibility.unwrap_or_default(),
        collision_rule: options.collision_rule.unwrap_or_default(),
    }
}

fn describe_boss_bar(id: &Id, bar: &BossBar) -> BossBarInfo {
    BossBarInfo {
        id: id.clone(),
        name: bar.name.plain(),
        value: bar.value,
        max: bar.max,
        color: bar.color,
        style: bar.style,
        is_visible: bar.is_visible,
        players: bar.players.iter().map(ToString::to_string).collect(),
    }
}
