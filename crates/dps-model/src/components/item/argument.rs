//! The item that `give` and `item replace` take.

use dps_game::{Id, Registry};
use dps_nbt::{Compound, Reader, SyntaxError, snbt};

use super::schema::{check_component, normalize_component};
use super::{ComponentPatch, ItemStack};
use crate::Registries;
use crate::decode::read_snbt_with;

type Result<T> = std::result::Result<T, SyntaxError>;

impl ItemStack {
    /// Reads `id[component=value,…]`, or `id{tag}` in 1.20.4, as a stack of one.
    ///
    /// From 26.1 the game leaves [`ItemStack::validate`] until the command runs.
    pub fn read(reader: &mut Reader<'_>, registries: &Registries) -> Result<Self> {
        let start = reader.cursor();
        let profile = registries.profile();
        if reader.peek() == Some('#') {
            return Err(reader.error("an item tag is not allowed here, only an item"));
        }
        let item = registries.read_entry(reader, Registry::Item, |id| profile.items().get(id))?;
        let mut stack = Self::new(profile, item, 1);
        if let Some(tag) = read_legacy_tag(reader, registries)? {
            stack.set_custom_data(tag);
        } else if reader.eat('[') {
            stack.apply(&read_patch(reader, registries)?);
            if !profile.has_item_templates() {
                stack.validate().map_err(|error| error.at(reader.span_from(start)))?;
            }
        }
        Ok(stack)
    }
}

/// Reads the NBT after an item's id, and refuses the other era's notation with advice.
pub(super) fn read_legacy_tag(reader: &mut Reader<'_>, registries: &Registries) -> Result<Option<Compound>> {
    let profile = registries.profile();
    match (reader.peek(), profile.has_item_components()) {
        (Some('{'), false) => snbt::read_compound(reader, profile.snbt_dialect()).map(Some),
        (Some('{'), true) => Err(reader
            .error(format!("items take components in {profile}, not NBT"))
            .with_hint("write your own data as `[custom_data={…}]`")),
        (Some('['), false) => Err(reader
            .error(format!("items take NBT in {profile}, not components"))
            .with_hint("write the item's `tag` as `{…}`")),
        _ => Ok(None),
    }
}

/// Reads components up to and including the closing bracket.
fn read_patch(reader: &mut Reader<'_>, registries: &Registries) -> Result<ComponentPatch> {
    let mut patch = ComponentPatch::EMPTY;
    loop {
        reader.skip_whitespace();
        if reader.eat(']') {
            return Ok(patch);
        }
        let is_removal = registries.profile().has_component_removal_syntax() && reader.eat('!');
        reader.skip_whitespace();
        let start = reader.cursor();
        let id = read_component_id(reader, registries)?;
        if patch.removes(id.as_str()) || patch.values().contains_key(id.as_str()) {
            return Err(reader.error_from(start, format!("the component `{id}` is given twice")));
        }
        if is_removal {
            patch.remove(id.as_str());
        } else {
            reader.skip_whitespace();
            reader.expect('=')?;
            reader.skip_whitespace();
            patch.set(
                id.as_str(),
                read_snbt_with(reader, registries, |value| normalize_component(&id, value))?,
            );
        }
        reader.skip_whitespace();
        if !reader.eat(',') && reader.peek() != Some(']') {
            return Err(reader.error("expected `,` or the `]` that closes the item's components"));
        }
    }
}

fn read_component_id(reader: &mut Reader<'_>, registries: &Registries) -> Result<Id> {
    let start = reader.cursor();
    let id = registries.read_id(reader, Registry::DataComponentType)?;
    check_component(&id, registries).map_err(|error| error.at(reader.span_from(start)))?;
    Ok(id)
}
