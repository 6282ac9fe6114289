//! A value for each data set.

use std::ops::Index;
use std::rc::Rc;

use anyhow::Result;
use dps_game::DataSet;

/// Whether packages list all of a data set's registries and tags. It then takes nothing from a newer one, and so
/// shields the older ones from any release that is added later.
pub(crate) fn stands_alone(data: DataSet) -> bool {
    let sources = data.sources();
    data.is_described_by(sources.minecraft_data) && sources.vanilla_pack.is_some()
}

/// A value for each data set.
pub(crate) struct PerDataSet<T>(Vec<T>);

impl<T> PerDataSet<T> {
    /// Builds the values newest first, as the newer are better documented. Each sees the one after it, unless it
    /// [stands alone](stands_alone).
    pub(crate) fn backwards(mut build: impl FnMut(DataSet, Option<&T>) -> Result<T>) -> Result<Self> {
        let mut values = Vec::new();
        for &data in DataSet::ALL.iter().rev() {
            values.push(build(data, values.last().filter(|_| !stands_alone(data)))?);
        }
        values.reverse();
        Ok(PerDataSet(values))
    }
}

impl<T> PerDataSet<Rc<T>> {
    /// Reads the version of a package that each data set pins, once for each run of data sets that pin the same.
    pub(crate) fn pinned(
        version_of: impl Fn(DataSet) -> &'static str,
        mut load: impl FnMut(&'static str) -> Result<T>,
    ) -> Result<Self> {
        let mut values = Vec::new();
        for run in DataSet::ALL.chunk_by(|&older, &newer| version_of(older) == version_of(newer)) {
            values.extend(std::iter::repeat_n(Rc::new(load(version_of(run[0]))?), run.len()));
        }
        Ok(PerDataSet(values))
    }
}

impl<T> Index<DataSet> for PerDataSet<T> {
    type Output = T;

    fn index(&self, data: DataSet) -> &T {
        &self.0[data as usize]
    }
}
