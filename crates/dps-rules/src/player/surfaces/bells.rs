//! Ringing a bell.

use dps_game::math::{Aabb, Axis};

use super::Click;
use crate::actor::Actor;
use crate::query::entities_touching;

/// A click above this hits the bar that the bell hangs from.
const TOP_OF_BELL: f64 = 0.8124;
const RAIDER_RANGE: f64 = 32.0;

impl Actor<'_, '_> {
    /// False if the bell cannot swing away from that side.
    pub(super) fn ring(&mut self, click: &Click) -> bool {
        let bell = self.block(click.pos);
        let is_head_on = click.face.axis() == bell.facing().axis();
        let swings = match bell.value("attachment") {
            Some("floor") => is_head_on,
            Some("ceiling") => true,
            _ => !is_head_on,
        };
        if !swings || click.face.axis() == Axis::Y || click.height > TOP_OF_BELL {
            return false;
        }
        self.award_custom("bell_ring");
        let (dimension, range) = (self.place().dimension, Aabb::of_block(click.pos).inflated(RAIDER_RANGE));
        if !entities_touching(self.server.world, dimension, range, |it| it.has_key("CanJoinRaid")).is_empty()
        {
            self.server.note_ambient("the glow that a bell gives raiders");
        }
        true
    }
}
