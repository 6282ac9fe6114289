//! Assertions about objectives, display slots, teams and boss bars.

use datapack_sandbox::setup::fixture_part;
use serde_json::{Value, json};

use super::comparison::{Comparison, Verdict, element_with};
use super::{Count, Evaluate, ResourceId, Scene};

/// A part of the level as a snapshot has it, to quote in a failure. No such part is too large.
fn shown(scene: &Scene, keys: &[&str]) -> Value {
    scene.world.json(keys).unwrap_or_default()
}

fixture_part! {
    /// A scoreboard objective.
    ScoreboardObjective {
        required {
            /// Its name.
            name: String,
        }
        optional {
            /// Whether it exists. The default is true.
            exists: bool,
            /// What it counts, such as `dummy`.
            criteria: String,
            /// Its display name, as plain text.
            display_name: String,
            /// `integer` or `hearts`.
            render_type: String,
            /// Whether its holders' display names follow their entities.
            display_auto_update: bool,
        }
    }
}

impl Evaluate for ScoreboardObjective {
    fn evaluate(&self, scene: &Scene) -> Verdict {
        let objective = scene.world.objective(&self.name);
        let show = || element_with(&shown(scene, &["objectiveDetails"]), "name", &self.name).clone();
        Comparison::of(format!("objective {}", self.name), |comparison| {
            let Some(objective) = comparison.present(self.exists, objective, show) else { return };
            comparison.is("criteria", self.criteria.as_ref(), objective.criterion);
            comparison.is("displayName", self.display_name.as_ref(), objective.display_name);
            comparison.is("renderType", self.render_type.as_ref(), objective.render_type.name());
            comparison.is("displayAutoUpdate", self.display_auto_update, objective.display_auto_update);
        })
    }
}

fixture_part! {
    /// What a display slot shows.
    ScoreboardDisplay {
        required {
            /// The slot, such as `sidebar`.
            slot: String,
        }
        optional {
            /// Whether it shows anything. The default is true.
            exists: bool,
            /// The objective that it shows.
            objective: String,
        }
    }
}

impl Evaluate for ScoreboardDisplay {
    fn evaluate(&self, scene: &Scene) -> Verdict {
        let objective = scene.world.displayed_objective(&self.slot);
        let show = || element_with(&shown(scene, &["scoreboardDisplays"]), "slot", &self.slot).clone();
        Comparison::of(format!("display slot {}", self.slot), |comparison| {
            if let Some(objective) = comparison.present(self.exists, objective, show) {
                comparison.is("objective", self.objective.as_ref(), objective);
            }
        })
    }
}

fixture_part! {
    /// A team.
    Team {
        required {
            /// Its name.
            name: String,
        }
        optional {
            /// Whether it exists. The default is true.
            exists: bool,
            /// Its display name, as plain text.
            display_name: String,
            /// One of its members.
            member: String,
            /// How many members it has.
            member_count: Count,
            /// An option that was set.
            option: TeamOption,
        }
    }
}

fixture_part! {
    /// An option of a team.
    TeamOption {
        required {
            /// Its name in `team modify`.
            name: String,
            /// Its value as text.
            equals: String,
        }
    }
}

impl Evaluate for Team {
    fn evaluate(&self, scene: &Scene) -> Verdict {
        let (team, show) = (scene.world.team(&self.name), || shown(scene, &["teams", &self.name]));
        Comparison::of(format!("team {}", self.name), |comparison| {
            let Some(team) = comparison.present(self.exists, team, show) else { return };
            comparison.is("displayName", self.display_name.as_ref(), team.display_name);
            comparison.among("members", self.member.as_ref(), &json!(team.members));
            comparison.count("memberCount", self.member_count, team.members.len());
            if let Some(TeamOption { name, equals }) = &self.option {
                // Only a snapshot tells an option that was set from one that has its default.
                comparison.field(name, Some(equals), &show()["options"]);
            }
        })
    }
}

fixture_part! {
    /// A boss bar.
    BossBar {
        required {
            /// Its id.
            id: ResourceId,
        }
        optional {
            /// Whether it exists. The default is true.
            exists: bool,
            /// Its name, as plain text.
            name: String,
            /// Its value.
            value: i32,
            /// The value at which it is full.
            max: i32,
            /// Its colour.
            color: String,
            /// Its style, such as `notched_6`.
            style: String,
            /// Whether it is shown.
            visible: bool,
            /// A player who sees it.
            player: String,
        }
    }
}

impl Evaluate for BossBar {
    fn evaluate(&self, scene: &Scene) -> Verdict {
        let id = self.id.id()?;
        let (bar, show) = (scene.world.boss_bar(id), || shown(scene, &["bossbars", id]));
        Comparison::of(format!("bossbar {id}"), |comparison| {
            let Some(bar) = comparison.present(self.exists, bar, show) else { return };
            comparison.is("name", self.name.as_ref(), bar.name);
            comparison.is("value", self.value, bar.value);
            comparison.is("max", self.max, bar.max);
            comparison.is("color", self.color.as_ref(), bar.color.name());
            comparison.is("style", self.style.as_ref(), bar.style.name());
            comparison.is("visible", self.visible, bar.is_visible);
            comparison.among("players", self.player.as_ref(), &bar.players.into());
        })
    }
}
