//! Small decoders that predicates, loot, advancements and recipes share.

use dps_game::{BlockId, Id, Registry, UPGRADE_HINT};
use dps_nbt::NbtPath;

use crate::IdSet;
use crate::decode::{Decode, DecodeError, Node, Result, parse_id};

/// The id in the field that selects a structure's type. The version's registry says which exist.
pub(crate) fn type_of(node: Node<'_>, key: &'static str, registry: Registry) -> Result<Id> {
    node.required_with(key, |id| id.id_in(registry))
}

/// The type of a condition or a function, which versions before 26.3 keep under `old_key`.
pub(crate) fn loot_type_of(node: Node<'_>, old_key: &'static str, registry: Registry) -> Result<Id> {
    if !node.profile().has_typed_loot() {
        return type_of(node, old_key, registry);
    }
    if node.has(old_key) && !node.has("type") {
        return Err(node
            .missing("type")
            .with_hint(format!("since 26.3 a {old_key} is named with `type`{UPGRADE_HINT}")));
    }
    type_of(node, "type", registry)
}

/// A required field that other versions call `other_key`.
pub(crate) fn renamed<T: Decode>(node: Node<'_>, key: &str, other_key: &str) -> Result<T> {
    if node.has(other_key) && !node.has(key) {
        let hint =
            format!("`{other_key}` is another version's name for it; {} reads `{key}`", node.profile());
        return Err(node.missing(key).with_hint(hint));
    }
    node.required(key)
}

/// The error for a type that the version's registry lists and no decoder handles.
pub(crate) fn unmodelled_type(node: Node<'_>, kind: &Id) -> DecodeError {
    node.error(format!("the sandbox does not model `{kind}`"))
}

/// A field whose default also stands in for a malformed value, such as `"add": "false"`, where the game lets it.
pub(crate) fn forgiving<T: Decode + Clone>(node: Node<'_>, key: &'static str, default: T) -> Result<T> {
    match node.or(key, default.clone()) {
        Err(_) if node.profile().has_forgiving_loot_defaults() => Ok(default),
        decoded => decoded,
    }
}

/// A map's key as an entry of a registry.
pub(crate) fn key_in(node: Node<'_>, key: &str, registry: Registry) -> Result<Id> {
    let id = parse_id(key)?;
    node.registries().check(registry, &id)?;
    Ok(id)
}

/// A tag named without `#`. As in the game, one that does not exist is empty.
pub(crate) fn bare_tag(node: Node<'_>, registry: Registry) -> Result<IdSet> {
    let tag = node.registries().tag(registry, &node.decode()?);
    Ok(tag.unwrap_or_else(|| IdSet::new(node.profile(), registry, None, Vec::new())))
}

pub(crate) fn block_id(node: Node<'_>) -> Result<BlockId> {
    let id = node.id_in(Registry::Block)?;
    node.profile().blocks().get(&id).ok_or_else(|| node.error(format!("unknown block `{id}`")))
}

pub(crate) fn non_empty<T: Decode>(node: Node<'_>) -> Result<Vec<T>> {
    let values: Vec<T> = node.decode()?;
    if values.is_empty() { Err(node.error("the list must not be empty")) } else { Ok(values) }
}

/// The set of just the block with this id.
pub(crate) fn one_block(node: Node<'_>) -> Result<IdSet> {
    Ok(IdSet::new(node.profile(), Registry::Block, None, vec![node.id_in(Registry::Block)?]))
}

pub(crate) fn nbt_path(node: Node<'_>) -> Result<NbtPath> {
    NbtPath::parse(node.string()?, node.profile().snbt_dialect())
        .map_err(|error| node.error(format!("invalid NBT path: {}", error.message())))
}
