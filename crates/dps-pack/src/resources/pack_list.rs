//! The packs that a sandbox was given, and which of them are enabled.

use crate::Pack;

/// One of the packs of a [`PackList`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackId(usize);

impl PackId {
    /// The game's own pack, which is always listed, and has files only if game data was given.
    pub const VANILLA: Self = Self(0);
}

/// What `datapack list` shows. Like the resources themselves, it is no part of a checkpoint.
#[derive(Clone, Debug, Default)]
pub struct PackList {
    names: Vec<String>,
    /// Lowest first.
    enabled: Vec<PackId>,
}

impl PackList {
    /// Lists `packs` and gives those to load: the `enabled` ones in that order, or else all.
    pub fn select(packs: &[Pack], enabled: Option<&[PackId]>) -> (Self, Vec<Pack>) {
        let own = packs.iter().filter(|pack| !pack.is_game());
        let mut list = Self::default();
        list.names.push("vanilla".to_owned());
        list.names.extend(own.clone().map(|pack| format!("file/{}", pack.name())));
        list.enabled = enabled.map_or_else(|| list.all().collect(), Vec::from);

        let vanilla = packs.iter().find(|pack| pack.is_game());
        let by_id: Vec<_> = std::iter::once(vanilla).chain(own.map(Some)).collect();
        let selected = list.enabled.iter().filter_map(|id| by_id.get(id.0)?.cloned()).collect();
        (list, selected)
    }

    pub fn all(&self) -> impl Iterator<Item = PackId> {
        (0..self.names.len()).map(PackId)
    }

    pub fn enabled(&self) -> &[PackId] {
        &self.enabled
    }

    pub fn find(&self, name: &str) -> Option<PackId> {
        self.names.iter().position(|known| known == name).map(PackId)
    }

    pub fn names(&self, packs: &[PackId]) -> Vec<&str> {
        packs.iter().filter_map(|id| self.names.get(id.0)).map(String::as_str).collect()
    }
}
