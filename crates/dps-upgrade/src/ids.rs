//! Entries and tags of the game that were renamed, removed or narrowed.

use std::collections::BTreeSet;

use dps_game::{Id, Registry, TagEntry};
use dps_schema::Reference;

use crate::context::Context;
use crate::tree::path_of;

/// The most members of a tag that a note names.
const MAX_NAMED: usize = 4;

/// The new spelling of an id or a `#tag`, if it has one.
pub(crate) fn upgrade_either(context: &mut Context, registry: Registry, written: &str) -> Option<String> {
    match written.strip_prefix('#') {
        Some(tag) => upgrade(context, registry, Reference::Tag, tag).map(|new| format!("#{new}")),
        None => upgrade(context, registry, Reference::Entry, written),
    }
}

/// The new spelling of an id, if it has one. It has `minecraft:` if the old one did.
pub(crate) fn upgrade(
    context: &mut Context,
    registry: Registry,
    reference: Reference,
    written: &str,
) -> Option<String> {
    let (old, new, path) = (context.step.old, context.step.new, path_of(written));
    let (before, after) = match reference {
        Reference::Entry => (old.registry(registry), new.registry(registry)),
        Reference::Tag => (old.tags(registry).ids(), new.tags(registry).ids()),
    };
    if registry == Registry::Attribute && path.contains("$(") && has_lost_prefixes(context) {
        let unprefixed = ["generic.", "player.", "zombie."].iter().find_map(|it| path.strip_prefix(it));
        if unprefixed.is_none() {
            context.leave("attributes lost `generic.` and `player.`, so check what the macro is given");
        }
        return Some(written.replace(path, unprefixed?));
    }
    if !before.contains(path) {
        return None;
    }
    if after.contains(path) {
        let lost =
            if reference == Reference::Tag { lost_members(context, registry, path) } else { Vec::new() };
        let heir = (!lost.is_empty()).then(|| heir_of(context, registry, path)).flatten();
        if heir.is_none() {
            note_lost_members(context, path, &lost);
        }
        return Some(format!("{}{}", written.strip_suffix(path)?, heir?));
    }
    let renamed = match reference {
        Reference::Entry => new.renamed_entry(registry, path),
        Reference::Tag => new.renamed_tag(registry, path),
    };
    // Some types are dealt with by the rule for the value that has them.
    let is_plain = !registry.name().starts_with("loot_") && !matches!(path, "boat" | "chest_boat");
    if renamed.is_none() && is_plain && (context.setting.is_unchecked || registry == Registry::SoundEvent) {
        context.leave(format_args!(
            "the {} `{}{path}` is gone",
            registry.name().replace('_', " "),
            reference.mark()
        ));
    }
    Some(format!("{}{}", written.strip_suffix(path)?, renamed?))
}

fn has_lost_prefixes(context: &Context) -> bool {
    context.step.gains(|profile| !profile.has_attribute_prefixes())
}

/// What a pack's tag must list to have what it had through one entry. Nothing, if the entry stays as it is.
pub(crate) fn upgrade_tag_entry(context: &mut Context, registry: Registry, written: &str) -> Vec<String> {
    let (new, tag) = (context.step.new, written.strip_prefix('#').map(path_of).unwrap_or_default());
    let is_kept = new.tags(registry).contains(tag);
    let lost = lost_members(context, registry, tag);
    let has_successor =
        || if is_kept { heir_of(context, registry, tag) } else { new.renamed_tag(registry, tag) }.is_some();
    if lost.is_empty() || has_successor() {
        return Vec::from_iter(upgrade_either(context, registry, written));
    }
    is_kept
        .then(|| written.to_owned())
        .into_iter()
        .chain(lost.iter().map(|id| id.as_str().to_owned()))
        .collect()
}

/// The entries that one of the game's tags had, and that now exist outside it.
fn lost_members(context: &Context, registry: Registry, tag: &str) -> Vec<Id> {
    let (old, new) = (context.step.old, context.step.new);
    let [mut lost, kept] = [old, new].map(|profile| profile.tags(registry).flatten(tag).unwrap_or_default());
    lost.retain(|id| !kept.contains(id) && new.registry(registry).contains(id));
    lost
}

/// A new tag that has just what a narrowed one had, and has that one in it, so that it keeps what packs add.
fn heir_of(context: &Context, registry: Registry, tag: &str) -> Option<&'static str> {
    let (old, new) = (context.step.old.tags(registry), context.step.new.tags(registry));
    let members = |ids: Option<Vec<Id>>| ids.map(BTreeSet::from_iter);
    let includes_it = |heir: &&Id| {
        new.entries(heir).into_iter().flatten().any(|it| matches!(it, TagEntry::Tag(inner) if inner == tag))
    };
    let mut heirs = new.ids().iter().filter(|heir| !old.contains(heir)).filter(includes_it);
    heirs.find(|heir| members(new.flatten(heir)) == members(old.flatten(tag))).map(Id::path)
}

fn note_lost_members(context: &mut Context, tag: &str, lost: &[Id]) {
    let named: Vec<_> = lost.iter().take(MAX_NAMED).map(|id| format!("`{}`", id.path())).collect();
    let others = match lost.len() - named.len() {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    if !named.is_empty() {
        context.leave(format_args!("the tag `#{tag}` no longer has {}{others}", named.join(", ")));
    }
}
