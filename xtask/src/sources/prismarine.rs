//! npm minecraft-data, by PrismarineJS: blocks, items, entities and the registries sent at login.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use dps_game::{DataSet, LoginPacket, Pin};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::short;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Block {
    pub(crate) name: String,
    pub(crate) hardness: f32,
    pub(crate) resistance: f32,
    pub(crate) emit_light: u32,
    pub(crate) filter_light: u32,
    pub(crate) default_state: u32,
    pub(crate) min_state_id: u32,
    pub(crate) states: Vec<Property>,
}

#[derive(Deserialize)]
pub(crate) struct Property {
    pub(crate) name: String,
    #[serde(default = "booleans")]
    pub(crate) values: Vec<String>,
}

fn booleans() -> Vec<String> {
    vec!["true".to_owned(), "false".to_owned()]
}

#[derive(Deserialize)]
pub(crate) struct CollisionShapes {
    pub(crate) blocks: BTreeMap<String, ShapeIds>,
    pub(crate) shapes: BTreeMap<u32, Vec<[f64; 6]>>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub(crate) enum ShapeIds {
    Shared(u32),
    PerState(Vec<u32>),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Item {
    pub(crate) name: String,
    pub(crate) stack_size: u32,
    pub(crate) max_durability: Option<u32>,
}

#[derive(Deserialize)]
pub(crate) struct Entity {
    pub(crate) name: String,
    pub(crate) width: f32,
    pub(crate) height: f32,
    #[serde(rename = "type")]
    pub(crate) family: String,
}

#[derive(Deserialize)]
pub(crate) struct Attribute {
    pub(crate) resource: String,
    pub(crate) default: f64,
    pub(crate) min: f64,
    pub(crate) max: f64,
}

/// One file of the release that a data set pins.
pub(crate) fn load<T: DeserializeOwned>(data: DataSet, file: &str) -> Result<T> {
    let Pin { version, release } = data.sources().prismarine;
    let root = super::npm_package("minecraft-data", version)?.join("minecraft-data/data");
    let paths: Value = super::read_json(&root.join("dataPaths.json"))?;
    let folder = paths["pc"][release][file].as_str().with_context(|| format!("{release} has no {file}"))?;
    super::read_json(&root.join(folder).join(format!("{file}.json")))
}

/// The names in a file that lists named things.
pub(crate) fn names(data: DataSet, file: &str) -> Result<Vec<String>> {
    #[derive(Deserialize)]
    struct Named {
        name: String,
    }
    Ok(load::<Vec<Named>>(data, file)?.into_iter().map(|entry| entry.name).collect())
}

/// The entries of each registry that a server sends at login, as typed NBT; none if the capture is stale.
pub(crate) fn login_registries(data: DataSet) -> Result<BTreeMap<String, BTreeMap<String, Value>>> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Packet {
        dimension_codec: BTreeMap<String, Registry>,
    }
    #[derive(Deserialize)]
    struct Registry {
        entries: Vec<Entry>,
    }
    #[derive(Deserialize)]
    struct Entry {
        key: String,
        #[serde(default)]
        value: Value,
    }

    if data.sources().login_packet != LoginPacket::Captured {
        return Ok(BTreeMap::new());
    }
    let registries = load::<Packet>(data, "loginPacket")?.dimension_codec.into_iter();
    let by_key =
        |entries: Vec<Entry>| entries.into_iter().map(|entry| (short(&entry.key), entry.value)).collect();
    Ok(registries.map(|(name, registry)| (short(&name), by_key(registry.entries))).collect())
}
