//! Big dripleaves, which tip over under whatever stands on them.

use dps_game::math::Aabb;
use dps_world::Site;
use dps_world::entity::Entity;

use super::Updates;
use super::power::is_powered;
use super::switches::{count_entities, has_weight};
use crate::query::Block;

/// The values of `tilt` in their order, each with the ticks that it lasts.
const TILTS: [(&str, u16); 3] = [("unstable", 10), ("partial", 10), ("full", 100)];
const UPRIGHT: &str = "none";

/// An entity is on the leaf if its feet are higher in the block than this.
const UNDERSIDE: f64 = 0.6875;

impl Updates<'_, '_> {
    /// An entity is in the leaf's block.
    pub(super) fn load_leaf(&mut self, site: Site, leaf: Block) {
        let is_on_top = |entity: &Entity| {
            has_weight(entity) && entity.is_on_ground() && entity.pos.y > f64::from(site.pos.y) + UNDERSIDE
        };
        if leaf.value("tilt") == Some(UPRIGHT)
            && count_entities(self.server.world, site, Aabb::of_block(Default::default()), is_on_top) > 0
        {
            self.tilt_leaf(site, leaf);
        }
    }

    /// Tilts it a step further. Power holds it upright.
    fn tilt_leaf(&mut self, site: Site, leaf: Block) {
        let now = TILTS.iter().position(|&(tilt, _)| leaf.value("tilt") == Some(tilt));
        match TILTS.get(now.map_or(0, |now| now + 1)).filter(|_| !is_powered(self.server.world, site)) {
            Some(&(tilt, ticks)) => {
                self.schedule(site, leaf, ticks);
                self.restate(site, leaf.with("tilt", tilt));
            }
            None => self.right_leaf(site, leaf),
        }
    }

    /// Its scheduled tick, which power may have made pointless.
    pub(super) fn tick_leaf(&mut self, site: Site, leaf: Block) {
        if leaf.value("tilt") != Some(UPRIGHT) {
            self.tilt_leaf(site, leaf);
        }
    }

    pub(super) fn right_leaf(&mut self, site: Site, leaf: Block) {
        self.restate(site, leaf.with("tilt", UPRIGHT));
    }
}
