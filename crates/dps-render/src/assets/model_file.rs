//! The shape of a model file. Lengths are in sixteenths of a block.

use std::collections::BTreeMap;

use glam::{Affine3A, EulerRot, Quat, Vec3};
use serde::Deserialize;

use crate::geometry::{Side, about};
use crate::pose::DisplayTransform;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct ModelFile {
    pub parent: Option<String>,
    pub ambientocclusion: Option<bool>,
    pub textures: BTreeMap<String, TextureValue>,
    pub elements: Option<Vec<Element>>,
    pub display: BTreeMap<String, DisplayTransform>,
    pub overrides: Vec<Override>,
}

/// A texture's id, or `#` and the name of another variable.
#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "a texture must be a string, or an object with a sprite")]
pub(super) enum TextureValue {
    Name(String),
    Sprite {
        sprite: String,
        #[serde(default)]
        force_translucent: bool,
    },
}

#[derive(Debug, Deserialize)]
pub(super) struct Element {
    pub from: [f32; 3],
    pub to: [f32; 3],
    pub shade: Option<bool>,
    #[serde(default)]
    pub light_emission: u8,
    pub rotation: Option<ElementRotation>,
    #[serde(default)]
    pub faces: BTreeMap<Side, FaceFile>,
}

#[derive(Debug, Deserialize)]
pub(super) struct FaceFile {
    pub texture: String,
    pub uv: Option<[f32; 4]>,
    #[serde(default)]
    pub rotation: i32,
    pub cullface: Option<String>,
    pub tintindex: Option<i32>,
}

/// Either an axis and an angle, or an angle about each axis.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct ElementRotation {
    origin: Option<[f32; 3]>,
    axis: Option<String>,
    angle: f32,
    x: f32,
    y: f32,
    z: f32,
    rescale: bool,
}

impl ElementRotation {
    /// The turn in block units, or the axis if there is no such axis.
    pub(super) fn transform(&self) -> Result<Affine3A, &str> {
        let degrees = match self.axis.as_deref() {
            None => Vec3::new(self.x, self.y, self.z),
            Some("x") => Vec3::X * self.angle,
            Some("y") => Vec3::Y * self.angle,
            Some("z") => Vec3::Z * self.angle,
            Some(unknown) => return Err(unknown),
        };
        let [x, y, z] = degrees.to_array().map(f32::to_radians);
        let mut turn = Affine3A::from_quat(Quat::from_euler(EulerRot::ZYX, z, y, x));
        if self.rescale {
            // Stretch the element so that it spans as much of the block as it did before the turn.
            let stretch = Vec3::AXES.map(|axis| turn.transform_vector3(axis).abs().max_element().recip());
            turn *= Affine3A::from_scale(stretch.into());
        }
        Ok(about(Vec3::from(self.origin.unwrap_or([8.0; 3])) / 16.0, turn))
    }
}

/// Before item definitions, another model that an item's model gives way to.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Override {
    pub predicate: BTreeMap<String, f32>,
    pub model: String,
}
