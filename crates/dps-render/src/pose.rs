//! The poses of item models.

use glam::{Affine3A, EulerRot, Quat, Vec3};
use serde::Deserialize;

/// How an item is posed in one context, such as `head` or `ground`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default)]
pub(crate) struct DisplayTransform {
    pub rotation: [f32; 3],
    pub translation: [f32; 3],
    pub scale: [f32; 3],
}

impl Default for DisplayTransform {
    fn default() -> Self {
        Self { rotation: [0.0; 3], translation: [0.0; 3], scale: [1.0; 3] }
    }
}

impl DisplayTransform {
    /// The pose of a model that is centred on the origin. The left hand mirrors it.
    pub(crate) fn transform(&self, left_hand: bool) -> Affine3A {
        let mirror = if left_hand { -1.0 } else { 1.0 };
        let [x, y, z] = self.rotation.map(f32::to_radians);
        let translation = (Vec3::from(self.translation) / 16.0).clamp(Vec3::splat(-5.0), Vec3::splat(5.0));
        Affine3A::from_scale_rotation_translation(
            Vec3::from(self.scale).clamp(Vec3::splat(-4.0), Vec3::splat(4.0)),
            Quat::from_euler(EulerRot::XYZ, x, y * mirror, z * mirror),
            translation * Vec3::new(mirror, 1.0, 1.0),
        )
    }
}
