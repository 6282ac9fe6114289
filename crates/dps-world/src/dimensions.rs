//! Which dimensions exist, and how high one can build in them.

use dps_game::{DimensionType, Profile};
use triomphe::Arc;

/// Blocks exist from the negative of this up to just below it, on both horizontal axes.
pub const HORIZONTAL_LIMIT: i32 = 30_000_000;

/// The type of each dimension. These come from packs, so checkpoints leave them alone.
#[derive(Clone, Debug)]
pub(crate) struct Dimensions(pub(crate) Arc<Vec<Option<DimensionType>>>);

impl Dimensions {
    pub(crate) fn vanilla(profile: &'static Profile) -> Self {
        let types =
            ["overworld", "the_nether", "the_end"].map(|name| profile.dimension_types().get(name).cloned());
        Self(Arc::new(types.into()))
    }
}
