//! Which biomes each dimension generates.

use std::collections::{BTreeMap, BTreeSet};

use dps_game::{Id, Registry};
use dps_model::Registries;
use smol_str::SmolStr;

use crate::resources::rules::{Value, with_root};
use crate::{Index, Kind, Resource};

/// The dimensions of a world of the default type, each with the tag that lists the biomes that the game gives it.
const VANILLA: [(&str, &str); 3] =
    [("overworld", "is_overworld"), ("the_nether", "is_nether"), ("the_end", "is_end")];

/// The biomes of each of some dimensions.
pub(super) type Biomes = BTreeMap<Id, BTreeSet<Id>>;

pub(super) const PRESET: Kind = Kind::Other(SmolStr::new_static("worldgen/world_preset"));

/// The biomes of each dimension of a world preset.
pub(super) fn of_preset(file: &Resource, registries: &Registries) -> Biomes {
    let dimensions = |preset: &Value<'_>| {
        let read = |(id, dimension)| Some((Id::parse(id).ok()?, biomes(&dimension).unwrap_or_default()));
        Some(preset.get("dimensions")?.entries().filter_map(read).collect())
    };
    with_root(file, registries, dimensions).flatten().unwrap_or_default()
}

/// The biomes of each dimension in a world of the default type.
pub(super) fn by_dimension(index: &Index, registries: &Registries) -> Biomes {
    let mut dimensions = match index.get(&PRESET, &Id::minecraft("normal")) {
        Some(file) => of_preset(file, registries),
        None => VANILLA.map(|(id, tag)| (Id::minecraft(id), built_in(registries, tag))).into(),
    };
    for file in index.active(&Kind::Entry(Registry::Dimension)) {
        dimensions.insert(file.id.clone(), with_root(file, registries, biomes).flatten().unwrap_or_default());
    }
    dimensions
}

fn biomes(dimension: &Value<'_>) -> Option<BTreeSet<Id>> {
    let generator = dimension.get("generator").filter(|generator| generator.kind() == Some("noise"))?;
    let source = generator.get("biome_source")?;
    let preset = source.get("preset").and_then(|preset| preset.id());
    Some(match (source.kind()?, preset.as_ref().and_then(Id::vanilla_path)) {
        ("fixed", _) => source.get("biome")?.id().into_iter().collect(),
        ("checkerboard", _) => members(&source.get("biomes")?, Registry::Biome).map(|(id, _)| id).collect(),
        ("the_end", _) => built_in(source.registries, "is_end"),
        ("multi_noise", Some("overworld")) => built_in(source.registries, "is_overworld"),
        ("multi_noise", Some("nether")) => built_in(source.registries, "is_nether"),
        ("multi_noise", _) => {
            source.get("biomes")?.elements().filter_map(|it| it.get("biome")?.id()).collect()
        }
        _ => return None,
    })
}

/// The game's own biome sources do not follow what packs add to these tags.
fn built_in(registries: &Registries, tag: &str) -> BTreeSet<Id> {
    registries.profile().tags(Registry::Biome).flatten(tag).into_iter().flatten().collect()
}

/// The entries that an id, a list or a `#tag` names, each with the value that does. Inline ones have no id.
pub(super) fn members<'a>(set: &Value<'a>, registry: Registry) -> impl Iterator<Item = (Id, Value<'a>)> {
    let tag = set.tag.as_str().and_then(|text| Id::parse(text.strip_prefix('#')?).ok());
    let tagged = tag.and_then(|tag| set.registries.tag(registry, &tag));
    let whole = tagged.map_or_else(|| Vec::from_iter(set.id()), |tagged| tagged.ids().to_vec());
    let listed = set.elements().filter_map(|element| Some((element.id()?, element)));
    whole.into_iter().map(|id| (id, set.clone())).chain(listed)
}
