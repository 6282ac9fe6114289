//! Comparing an earlier level with the present one.

use serde_json::Value;

use super::compare::Found;
use crate::diff::{Shape, pointer};
use crate::level::Level;
use crate::shared::Difference;
use crate::snapshot::level as json;
use crate::{SortedMap, Team, World};

impl Found {
    /// Compares a map that snapshots show as a sorted array.
    fn compare_array<K: Clone + Ord, V: Clone + PartialEq>(
        &mut self,
        keys: &[&str],
        [before, after]: [&SortedMap<K, V>; 2],
        json: impl Fn(&K, &V) -> Value,
    ) {
        for Difference { key, index, before, after } in before.differences(after) {
            let values = [before, after].map(|value| Some(json(key, value?)));
            self.compare_json(format!("{}/{index}", pointer(keys)), Shape::Plain, values);
        }
    }

    /// Compares a map that snapshots show as an object.
    fn compare_object<K: Clone + Ord + AsRef<str>, V: Clone + PartialEq>(
        &mut self,
        (name, shape): (&str, Shape),
        [before, after]: [&SortedMap<K, V>; 2],
        json: impl Fn(&K, &V) -> Value,
    ) {
        for Difference { key, before, after, .. } in before.differences(after) {
            let values = [before, after].map(|value| Some(json(key, value?)));
            self.compare_json(pointer(&[name, key.as_ref()]), shape, values);
        }
    }

    fn compare_teams(&mut self, [before, after]: [&Level; 2]) {
        for Difference { key, before, after, .. } in before.teams.differences(&after.teams) {
            let path = pointer(&["teams", key]);
            let Some(teams) = before.zip(after).map(<[&Team; 2]>::from) else {
                self.compare_json(path, Shape::Plain, [before, after].map(|team| team.map(json::team)));
                continue;
            };
            self.compare_json(path, Shape::Plain, teams.map(|team| Some(json::team_listing(team, []))));
            self.compare_array(&["teams", key, "members"], teams.map(Team::members), |name, ()| {
                name.as_str().into()
            });
        }
    }
}

impl World {
    pub(super) fn compare_level(&self, before: &Level, found: &mut Found) {
        let after = self.level();
        let levels = [before, after];
        if before.settings != after.settings {
            let values = levels.map(|level| Some(Value::Object(json::settings(&level.settings))));
            found.compare_json(String::new(), Shape::Plain, values);
        }
        if before.settings.border != after.settings.border {
            let values = levels.map(|level| Some(json::border(&level.settings.border)));
            found.compare_json(pointer(&["worldBorder"]), Shape::Plain, values);
        }
        for Difference { key, before, after, .. } in before.gamerules.differences(&after.gamerules) {
            let values = [before, after].map(|value| Some(value?.to_string().into()));
            found.compare_json(
                pointer(&["gamerules", self.profile.gamerules()[*key].name]),
                Shape::Plain,
                values,
            );
        }
        let objectives = levels.map(|level| &level.objectives);
        found.compare_object(("objectives", Shape::Plain), objectives, json::criterion);
        found.compare_array(&["objectiveDetails"], objectives, json::objective);
        found.compare_array(&["scoreboardDisplays"], levels.map(|level| &level.displays), json::display);
        found.compare_array(&["scheduled"], levels.map(|level| &level.schedule.listing), json::scheduled);
        found.compare_object(
            ("bossbars", Shape::BossBar),
            levels.map(|level| &level.boss_bars),
            json::boss_bar,
        );
        found.compare_object(
            ("randomSequences", Shape::Plain),
            levels.map(|level| &level.sequences),
            json::sequence,
        );
        found.compare_teams(levels);
        found.compare_array(&["forcedChunks"], levels.map(|level| &level.forced_chunks), json::forced_chunk);
        found.compare_array(&["biomes"], levels.map(|level| &level.biomes.listing), json::biome);
    }
}
