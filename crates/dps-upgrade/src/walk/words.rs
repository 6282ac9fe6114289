//! Commands and plain arguments whose words changed.

use dps_game::{Profile, Registry};
use dps_schema::Reference;

use super::Walker;
use super::commands::Line;

use crate::{ids, rules};

impl Walker<'_> {
    /// Upgrades the command that starts at the part `first` and ends the line.
    pub(super) fn words(&mut self, line: &mut Line<'_>, first: usize) {
        let names: Vec<_> = line.parts[first..].iter().take(10).map(|part| part.name).collect();
        let (step, last) = (self.stage.step, line.parts.len() - 1);
        let (last_word, end) = (line.word(last).unwrap_or_default(), line.parts[last].span.range().end);
        let needs_no_unit = last_word == "0" || last_word.ends_with(['s', 't', 'd']);
        let text = line.text;
        let mut end_with = |new: &str| line.set(last, Some(new.to_owned()));
        match names[..] {
            ["gamerule"] if step.gains(Profile::has_gamerule_ids) && text[end..].contains("$(") => {
                self.context.leave("every game rule has a new name, so check what the macro is given");
            }
            ["gamerule", name, ..] => {
                if let Some((name, value)) =
                    rules::upgrade_gamerule(&mut self.context, name, line.word(first + 2))
                {
                    line.set(first + 1, Some(name.to_owned()));
                    line.set(first + 2, value);
                }
            }
            ["attribute", _, _, "modifier", "add", _, _, _, operation]
                if step.gains(Profile::has_renamed_modifier_operations) =>
            {
                end_with(match operation {
                    "add" => "add_value",
                    "multiply_base" => "add_multiplied_base",
                    _ => "add_multiplied_total",
                });
            }
            ["attribute", _, _, "modifier", "add", _, _, _, _]
            | ["attribute", _, _, "modifier", "remove" | "value", ..]
                if step.gains(Profile::has_modifier_ids) =>
            {
                let span = |name| {
                    line.parts[first..].iter().find(|part| part.name == name).map(|it| it.span.range())
                };
                if let Some(uuid) = span("uuid") {
                    let id = rules::modifier_id(&text[uuid.clone()]);
                    line.edit(uuid.start..span("name").unwrap_or(uuid).end, id);
                }
            }
            ["spawnpoint" | "setworldspawn", .., "angle"] if step.gains(Profile::has_spawn_pitch) => {
                end_with(&format!("{last_word} 0"));
            }
            ["worldborder", .., "time"] if step.gains(Profile::has_world_border_ticks) && !needs_no_unit => {
                end_with(&format!("{last_word}s"));
            }
            ["time", "query", "daytime"] if step.gains(Profile::has_world_clocks) => {
                end_with("minecraft:day")
            }
            ["time", "query", "day"] if step.gains(Profile::has_world_clocks) => {
                end_with("minecraft:day repetition")
            }
            ["time", "set" | "add", _]
                if step.gains(Profile::has_world_clocks) && text.contains("store result") =>
            {
                self.context
                    .leave("the result of `time` is all the ticks of the clock, and not the time of day");
            }
            _ => {}
        }
    }

    pub(super) fn slot(&self, name: &str) -> Option<String> {
        let step = self.stage.step;
        step.new.renamed_slot(name).filter(|(_, since)| *since == step.new).map(|(name, _)| name)
    }

    /// A colour used to be found by its letters alone.
    pub(super) fn color(&self, name: &str) -> Option<String> {
        if !self.stage.step.gains(Profile::has_exact_color_names) || name.contains("$(") {
            return None;
        }
        let exact = name.to_lowercase().replace('_', "").replace("dark", "dark_").replace("light", "light_");
        (exact != name).then_some(exact)
    }

    /// A statistic, such as `minecraft.mined:minecraft.chain`.
    pub(super) fn criterion(&mut self, criterion: &str) -> Option<String> {
        let (kind, id) = criterion.split_once(':')?;
        let registry = match kind.trim_start_matches("minecraft.") {
            "mined" => Registry::Block,
            "killed" | "killed_by" => Registry::EntityType,
            "custom" => Registry::CustomStat,
            _ => Registry::Item,
        };
        let path = id.trim_start_matches("minecraft.");
        let new = ids::upgrade(&mut self.context, registry, Reference::Entry, path)?;
        Some(format!("{}{new}", criterion.strip_suffix(path)?))
    }
}
