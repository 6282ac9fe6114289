//! Tags that are dropped, and the game's own files that they take with them.

use dps_diagnostic::{Diagnostic, DiagnosticCode};
use dps_game::{Id, IdList, Registry, TagEntry};
use dps_source::MAX_PER_FILE;

use crate::resources::problems::{WORLD_SHUT, dropped_tag, in_resource, noun};
use crate::tag_file::TagValue;
use crate::tags::optional_hint;
use crate::{Index, Kind, Problem};

/// The diagnostic for a problem of a tag of `registry`, which is fatal if the game cannot do without the tag.
pub(in crate::resources) fn diagnose(index: &Index, registry: Registry, problem: &Problem) -> Diagnostic {
    let diagnostic = dropped_tag(&Kind::Tag(registry), problem, index.profile());
    let is_required = index.profile().has_checked_tag_references();
    let tag =
        problem.resource.as_ref().filter(|_| is_required && diagnostic.code == DiagnosticCode::BrokenTag);
    let Some((kind, user)) = tag.and_then(|tag| vanilla_user(index, registry, tag)) else {
        return diagnostic;
    };
    let message =
        format!("{WORLD_SHUT}the game's {} `{user}` needs this tag, and {}", noun(&kind), problem.message);
    Diagnostic { code: DiagnosticCode::BrokenWorld, message, ..diagnostic }
}

/// A file of the game's that names the tag and that no pack replaces, as far as the tables know one.
fn vanilla_user(index: &Index, registry: Registry, tag: &Id) -> Option<(Kind, Id)> {
    let (profile, path) = (index.profile(), tag.vanilla_path()?);
    let is_in_use = |owner: Registry, id: &Id| {
        let file = format!("{}/{}.json", profile.registry_name(owner), id.path());
        index.get(&Kind::Entry(owner), id).is_none_or(|file| file.pack.is_game())
            && !index.hides_vanilla(&file)
    };
    if registry == Registry::Biome {
        let structure = Id::minecraft(path.strip_prefix("has_structure/")?);
        let is_user = profile.registry(Registry::Structure).contains(&structure)
            && profile.tags(registry).contains(tag)
            && is_in_use(Registry::Structure, &structure);
        return is_user.then_some((Kind::Entry(Registry::Structure), structure));
    }
    let names_it = |id: &&Id| {
        let Some(enchantment) = profile.enchantments().get(id) else { return false };
        let sets: &[&[TagEntry]] = match registry {
            Registry::Item => &[&enchantment.supported_items, &enchantment.primary_items],
            Registry::Enchantment => &[&enchantment.exclusive_set],
            _ => &[],
        };
        sets.iter().copied().flatten().any(|entry| matches!(entry, TagEntry::Tag(name) if *name == path))
    };
    let mut users = profile.registry(Registry::Enchantment).iter().filter(names_it);
    let user = users.find(|id| is_in_use(Registry::Enchantment, id))?;
    Some((Kind::Entry(Registry::Enchantment), user.clone()))
}

/// The missing entries in the tags of registries that nothing here reads, such as villagers' trades.
///
/// Such tags are not expanded.
pub(in crate::resources) fn in_unlisted(index: &Index) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    for file in index.authored().filter(|file| file.kind.is_read_tag(index.profile())) {
        let (Kind::OtherTag(folder), Some(tag)) = (&file.kind, index.tag_files.get(&file.order)) else {
            continue;
        };
        let entries = Kind::Other(folder.clone());
        let vanilla =
            [folder.to_string(), format!("tags/{folder}")].map(|it| index.profile().unlisted_registry(&it));
        let may_be_vanilla = |id: &Id, list: &IdList| {
            list.contains(id)
                || id.vanilla_path().is_some() && (!list.is_complete() || index.has_experiment())
        };
        let is_missing = |TagValue { id, is_tag, required, .. }: &&TagValue| {
            *required
                && !may_be_vanilla(id, &vanilla[usize::from(*is_tag)])
                && index.get(if *is_tag { &file.kind } else { &entries }, id).is_none()
        };
        let missing: Vec<_> = tag.values.iter().filter(is_missing).take(MAX_PER_FILE).collect();
        let document = missing.first().and_then(|_| file.document().ok());
        problems.extend(missing.into_iter().map(|TagValue { id, is_tag, span, .. }| {
            let entry = if *is_tag { format!("#{id}") } else { id.to_string() };
            let message = format!(
                "the {folder} tag #{} is dropped: it requires {entry}, which does not exist",
                file.id
            );
            let diagnostic = Diagnostic {
                hint: Some(optional_hint(&entry)),
                ..Diagnostic::new(DiagnosticCode::BrokenTag, message)
            };
            in_resource(file, document.as_ref().and_then(|document| document.place(*span)), diagnostic)
        }));
    }
    problems
}
