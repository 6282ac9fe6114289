//! What a client shows of a display while it interpolates. Commands never see this; pictures do.

use dps_game::math::{Rotation, Vec3, wrap_degrees};
use dps_nbt::Tag;
use triomphe::Arc;

use super::{Entity, Family, Transformation};

/// The properties of a display that `interpolation_duration` applies to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DisplayLook {
    /// How its model is moved.
    pub transformation: Transformation,
    /// The radius of its shadow in blocks.
    pub shadow_radius: f32,
    /// How dark its shadow is.
    pub shadow_strength: f32,
    /// The alpha of its text.
    pub text_opacity: u8,
    /// The colour behind its text, as `0xAARRGGBB`.
    pub background: u32,
}

/// Where a display's last changes are taking it from.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Interpolation {
    /// The last tick on which its data was edited, and how it looked as that tick began.
    edited: Option<(i64, DisplayLook)>,
    /// The tick that `start_interpolation` named, until that interpolation is over.
    start: Option<i64>,
    /// The last tick on which it moved, and where it was shown then.
    moved: Option<(i64, Vec3, Rotation)>,
}

impl Entity {
    /// How a display looks at a game time that is not before its last edit.
    pub fn look_at_time(&self, now: i64) -> DisplayLook {
        let target = DisplayLook {
            transformation: self.transformation().unwrap_or_default(),
            shadow_radius: self.float("shadow_radius"),
            shadow_strength: self.float("shadow_strength"),
            text_opacity: self.int("text_opacity") as u8,
            background: self.int("background") as u32,
        };
        let under_way = self.interpolation.as_ref().and_then(|it| it.edited.zip(it.start));
        let Some(((edited, from), start)) = under_way else { return target };
        progress(now, start.max(edited), self.interpolation_end(start))
            .map_or(target, |progress| from.towards(&target, progress))
    }

    /// Where an entity is shown at a game time. Only a display with a `teleport_duration` lags behind.
    pub fn place_at_time(&self, now: i64) -> (Vec3, Rotation) {
        let under_way =
            self.interpolation.as_ref().and_then(|it| it.moved).and_then(|(moved, pos, rotation)| {
                let progress =
                    progress(now, moved, moved.saturating_add(self.int("teleport_duration").into()))?;
                let yaw = rotation.yaw + wrap_degrees(self.rotation.yaw - rotation.yaw) * progress;
                let pitch = lerp(rotation.pitch, self.rotation.pitch, progress);
                Some((pos + (self.pos - pos) * f64::from(progress), Rotation::new(yaw, pitch)))
            });
        under_way.unwrap_or((self.pos, self.rotation))
    }

    /// Runs a change of data that gives `start_interpolation` the value `delay`, if it gives it one.
    pub(crate) fn interpolating<R>(
        &mut self,
        now: i64,
        delay: Option<&Tag>,
        edit: impl FnOnce(&mut Self) -> R,
    ) -> R {
        if self.family() != Family::Display {
            return edit(self);
        }
        // A client hears of a tick's edits together, so their order does not matter.
        let earlier = self.interpolation.as_deref();
        if earlier.and_then(|it| it.edited.as_ref()).is_none_or(|(edited, _)| *edited != now) {
            let start = earlier.and_then(|it| it.start).filter(|&start| now < self.interpolation_end(start));
            let edited = Some((now, self.look_at_time(now)));
            let state = self.interpolation_mut();
            (state.edited, state.start) = (edited, start);
        }
        if let Some(delay) = delay.and_then(Tag::as_i32) {
            self.interpolation_mut().start = Some(now.saturating_add(delay.into()));
        }
        self.gliding(now, edit)
    }

    /// Runs a change that may move or turn the entity.
    pub(crate) fn gliding<R>(&mut self, now: i64, edit: impl FnOnce(&mut Self) -> R) -> R {
        if self.family() != Family::Display {
            return edit(self);
        }
        let (before, (pos, rotation)) = ((self.pos, self.rotation), self.place_at_time(now));
        let result = edit(self);
        if before != (self.pos, self.rotation) && self.counter("teleport_duration") > 0 {
            self.interpolation_mut().moved = Some((now, pos, rotation));
        }
        result
    }

    fn interpolation_mut(&mut self) -> &mut Interpolation {
        Arc::make_mut(self.interpolation.get_or_insert_with(Arc::default))
    }

    fn interpolation_end(&self, start: i64) -> i64 {
        start.saturating_add(self.int("interpolation_duration").into())
    }
}

impl DisplayLook {
    fn towards(&self, target: &Self, progress: f32) -> Self {
        let (from, to) = (&self.transformation, &target.transformation);
        let vector =
            |from: [f32; 3], to: [f32; 3]| std::array::from_fn(|axis| lerp(from[axis], to[axis], progress));
        let channel = |from: u8, to: u8| lerp(from.into(), to.into(), progress) as u8;
        let [old, new] = [self.background, target.background].map(u32::to_be_bytes);
        Self {
            transformation: Transformation {
                translation: vector(from.translation, to.translation),
                left_rotation: slerp(from.left_rotation, to.left_rotation, progress),
                scale: vector(from.scale, to.scale),
                right_rotation: slerp(from.right_rotation, to.right_rotation, progress),
            },
            shadow_radius: lerp(self.shadow_radius, target.shadow_radius, progress),
            shadow_strength: lerp(self.shadow_strength, target.shadow_strength, progress),
            text_opacity: channel(self.text_opacity, target.text_opacity),
            background: u32::from_be_bytes(std::array::from_fn(|index| channel(old[index], new[index]))),
        }
    }
}

/// How far `now` is from `start` to `end`, unless it has reached `end`.
fn progress(now: i64, start: i64, end: i64) -> Option<f32> {
    (now < end).then(|| now.saturating_sub(start).max(0) as f32 / end.saturating_sub(start).max(1) as f32)
}

fn lerp(from: f32, to: f32, progress: f32) -> f32 {
    from + (to - from) * progress
}

/// Turns at a steady rate, the shorter way round.
fn slerp(from: [f32; 4], to: [f32; 4], progress: f32) -> [f32; 4] {
    let cosine: f32 = from.iter().zip(to).map(|(from, to)| from * to).sum();
    let angle = libm::acosf(cosine.abs().min(1.0));
    let weight =
        |share: f32| if angle < 1e-3 { share } else { libm::sinf(share * angle) / libm::sinf(angle) };
    let (of_from, of_to) = (weight(1.0 - progress), weight(progress).copysign(cosine));
    std::array::from_fn(|index| from[index] * of_from + to[index] * of_to)
}
