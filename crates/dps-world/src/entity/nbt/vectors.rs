//! `Pos`, `Motion` and `Rotation`, whose elements packs read and write one at a time.

use dps_game::math::{Rotation, Vec3};
use dps_nbt::{Compound, Tag};

use super::Field;
use crate::entity::Entity;

/// A loaded position is pulled within these distances of the origin.
const POSITION_LIMITS: [f64; 3] = [30_000_512.0, 20_000_000.0, 30_000_512.0];

/// The game discards a part of `Motion` beyond this many blocks a tick.
const MAX_MOTION: f64 = 10.0;

impl Field {
    fn is_rotation(self) -> bool {
        matches!(self, Self::Rotation | Self::LevelRotation)
    }
}

impl Entity {
    /// The numbers of such a field, as they are saved. A rotation's third is 0.
    #[inline]
    pub(crate) fn vector(&self, field: Field) -> Option<[f64; 3]> {
        let parts = match field {
            Field::Position => self.pos.to_array(),
            Field::Motion => self.body.motion.to_array(),
            _ if field.is_rotation() => [self.rotation.yaw.into(), self.rotation.pitch.into(), 0.0],
            _ => return None,
        };
        Some(parts.map(|part| part + 0.0))
    }

    /// One element of the list that such a field is saved as.
    #[inline]
    pub(crate) fn vector_element(&self, field: Field, index: usize) -> Option<Tag> {
        let part = *self.vector(field)?.get(index)?;
        if field.is_rotation() {
            (index < 2).then_some(Tag::Float(part as f32))
        } else {
            Some(Tag::Double(part))
        }
    }

    /// Sets such a field as loading does.
    pub(crate) fn load_vector(&mut self, field: Field, parts: [f64; 3]) -> Result<(), &'static str> {
        match field {
            Field::Position => {
                let limited = |axis: usize| parts[axis].clamp(-POSITION_LIMITS[axis], POSITION_LIMITS[axis]);
                let pos = Vec3::new(limited(0), limited(1), limited(2));
                self.pos = Some(pos).filter(|pos| pos.is_finite()).ok_or("a coordinate is not a number")?;
            }
            Field::Motion => {
                self.body.motion = parts.map(|part| if part.abs() <= MAX_MOTION { part } else { 0.0 }).into();
            }
            _ => {
                let turned = |angle: f32| if angle.abs() < 360.0 { angle } else { angle % 360.0 };
                let [yaw, pitch] = [parts[0], parts[1]].map(|angle| turned(angle as f32));
                if yaw.is_nan() || pitch.is_nan() {
                    return Err("expected two finite numbers");
                }
                let is_level = field == Field::LevelRotation;
                self.rotation = Rotation::new(yaw, if is_level { pitch.clamp(-90.0, 90.0) } else { pitch });
            }
        }
        Ok(())
    }

    /// Brings those of the three that `patch` lacks within their limits, as saving and loading them does.
    pub(crate) fn reload_vectors(&mut self, patch: &Compound) {
        let rotation = self.class.layout.entry("Rotation").and_then(|entry| entry.field().copied());
        let fields = [
            Some(Field::Position).filter(|_| patch.get_rare("Pos").is_none()),
            Some(Field::Motion).filter(|_| patch.get_rare("Motion").is_none()),
            rotation.filter(|_| patch.get_rare("Rotation").is_none()),
        ];
        for field in fields.into_iter().flatten() {
            _ = self.vector(field).map(|parts| self.load_vector(field, parts));
        }
    }
}
