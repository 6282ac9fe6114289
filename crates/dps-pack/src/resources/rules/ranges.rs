//! Ranges that end before they start.

use dps_nbt::{Compound, Tag};
use dps_source::json::Flaw;

use super::Value;
use super::value::kind_of;

/// The size of a group of mobs that spawn together.
pub(super) fn spawn_counts(root: &Value<'_>) -> Vec<Flaw> {
    let groups = root.maps(|map| ends(map, "minCount", "maxCount").is_some());
    groups.iter().filter_map(|group| backwards(group, "minCount", "maxCount")).collect()
}

/// World generation's providers of integers and floats. Those of heights have maps for ends, and may be empty.
pub(super) fn providers(root: &Value<'_>) -> Vec<Flaw> {
    let is_ranged = |map: &Compound| {
        matches!(kind_of(map), Some("uniform" | "biased_to_bottom" | "clamped" | "clamped_normal"))
    };
    let check = |provider: Value<'_>| {
        // Before 1.20.5 the ends are one level down.
        let range = provider.get("value").unwrap_or(provider);
        let reversed = |max| backwards(&range, "min_inclusive", max);
        reversed("max_inclusive").or_else(|| reversed("max_exclusive")).or_else(|| closed(&range))
    };
    root.maps(is_ranged).into_iter().filter_map(check).collect()
}

/// A range that leaves out its end has nothing left if it starts there.
fn closed(range: &Value<'_>) -> Option<Flaw> {
    let end = |key| range.get(key)?.tag.as_f32();
    let both = end("min_inclusive").filter(|&start| Some(start) == end("max_exclusive"))?;
    let flaw = range.flaw("max_exclusive", format!("the range is empty: it starts and ends at {both}"));
    Some(Flaw { hint: Some(format!("write just `{both}` in place of the provider")), ..flaw })
}

/// The `{min, max}` of predicates and loot.
pub(super) fn bounds(root: &Value<'_>) -> Vec<Flaw> {
    let ranges = root.maps(|map| ends(map, "min", "max").is_some());
    ranges.iter().filter_map(|range| backwards(range, "min", "max")).collect()
}

/// The two ends, if they are the wrong way round.
fn ends(range: &Compound, min: &str, max: &str) -> Option<(f64, f64)> {
    let end = |key| range.get(key).and_then(Tag::as_f64);
    end(min).zip(end(max)).filter(|(least, most)| least > most)
}

fn backwards(range: &Value<'_>, min: &str, max: &str) -> Option<Flaw> {
    let (least, most) = ends(range.tag.as_compound()?, min, max)?;
    Some(range.flaw(min, format!("the range is empty: `{min}` is {least}, and `{max}` is only {most}")))
}
