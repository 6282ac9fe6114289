//! The formats that `pack.mcmeta` declares.

use std::ops::RangeInclusive;

use dps_game::{PackFormat, Profile};
use dps_pack::Pack;

use crate::resource::rewrite;
use crate::tree::{Item, Node};

const FORMAT_KEYS: [&str; 5] = ["pack_format", "supported_formats", "formats", "min_format", "max_format"];

/// Declares `to` alone, since the files no longer suit an older release.
///
/// The overlays that `from` reads are upgraded with the pack, and go on being read. The others keep their ranges.
pub(crate) fn upgrade(pack: &Pack, text: &str, from: &Profile, to: &Profile) -> Option<String> {
    let target =
        PackFormat { minor: 0, ..to.pack_format() }..=PackFormat { minor: u32::MAX, ..to.pack_format() };
    let is_old = |range: &RangeInclusive<PackFormat>| {
        Profile::all().iter().any(|it| !it.has_minor_pack_formats() && it.pack_format() >= *range.start())
    };
    let ranges: Vec<_> = (pack.overlay_formats(from))
        .map(|range| {
            let range = range?;
            let is_left_behind = range.contains(&from.pack_format()) && !range.contains(&to.pack_format());
            Some(if is_left_behind { target.clone() } else { range })
        })
        .collect();
    let has_old_overlay = ranges.iter().flatten().any(is_old);
    rewrite(text, |root| {
        if let Some(section) = root.get_mut("pack") {
            let only = || vec![("pack_format", Node::scalar(to.pack_format().major))];
            declare(section, if to.has_minor_pack_formats() { ends(&target) } else { only() });
        }
        let entries = root.get_mut("overlays").and_then(|overlays| overlays.get_mut("entries"));
        for (entry, range) in entries.into_iter().flat_map(Node::items_mut).zip(&ranges) {
            let Some(range) = range else { continue };
            let majors = Node::list([range.start(), range.end()].map(|end| Node::scalar(end.major)));
            let mut fields = Vec::from_iter(has_old_overlay.then_some(("formats", majors)));
            fields.extend(to.has_minor_pack_formats().then(|| ends(range)).into_iter().flatten());
            declare(&mut entry.value, fields);
        }
    })
}

fn ends(range: &RangeInclusive<PackFormat>) -> Vec<(&'static str, Node)> {
    let end = |format: &PackFormat, implied_minor| match format.minor == implied_minor {
        true => Node::scalar(format.major),
        false => Node::list([format.major, format.minor].map(Node::scalar)),
    };
    vec![("min_format", end(range.start(), 0)), ("max_format", end(range.end(), u32::MAX))]
}

/// Puts `fields` where the old ones were.
fn declare(section: &mut Node, fields: Vec<(&str, Node)>) {
    let Some(members) = section.is_map().then(|| section.group()).flatten() else { return };
    let mut fields = fields.into_iter();
    let mut next = members.len();
    let mut position = 0;
    members.retain_mut(|member| {
        if FORMAT_KEYS.contains(&&*member.key) {
            let Some((key, value)) = fields.next() else { return false };
            (member.key, member.value, next) = (key.to_owned(), value, position + 1);
        }
        position += 1;
        true
    });
    let next = next.min(members.len());
    members.splice(next..next, fields.map(|(key, value)| Item::new(key, value)));
}
