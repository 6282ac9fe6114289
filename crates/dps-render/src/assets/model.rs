//! Models, baked: parents merged, texture variables resolved, and elements turned into faces.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};

use super::model_file::{Element, FaceFile, ModelFile, Override, TextureValue};
use super::{AssetKind, Assets, sprite};
use crate::builtin::Swatch;
use crate::diagnostic::{DiagnosticCode, Diagnostics};
use crate::geometry::{Pass, Quad, Side, quarter_turns, uv_rectangle};
use crate::pose::DisplayTransform;
use crate::texture::{Opacity, Paint};

/// The longest chain of parents, or of texture variables, that is followed.
pub const MAX_MODEL_DEPTH: usize = 256;
/// A flat item has at most this many layers.
const ITEM_LAYERS: usize = 5;

/// One face of a model, within the unit cube.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub quad: Quad,
    pub opacity: Opacity,
    /// The side on which an opaque neighbour hides it.
    pub cull: Option<Side>,
    /// Which of its block's or item's tints it takes.
    pub tint: Option<usize>,
    /// Whether the way it faces changes its brightness.
    pub shade: bool,
}

impl Face {
    pub(crate) fn new(quad: Quad, paint: Paint) -> Self {
        Self { quad, opacity: paint.opacity, cull: None, tint: None, shade: true }
    }

    /// Whether it lies in the plane of one of the block's sides.
    pub(crate) fn is_flush_with(&self, side: Side) -> bool {
        self.quad.corners.iter().all(|&corner| (side.step().as_vec3().dot(corner - 0.5) - 0.5).abs() < 1e-4)
    }

    /// Turned as a blockstate file says. With `uvlock` the texture stays aligned with the world.
    pub(crate) fn turned(mut self, turns: [i32; 3], uvlock: bool) -> Self {
        let turn = quarter_turns(turns);
        let turn_side = |side: Side| Side::nearest(turn.transform_vector3(side.step().as_vec3()));
        if uvlock {
            let side = Side::nearest(self.quad.normal());
            self.quad.uv =
                self.quad.uv.map(|uv| turn_side(side).project(turn.transform_point3(side.unproject(uv))));
        }
        Self { quad: self.quad.transformed(&turn), cull: self.cull.map(turn_side), ..self }
    }

    /// Its quad after a transform, lit by the way it then faces.
    pub(crate) fn placed(&self, transform: &Affine3A) -> Quad {
        let quad = self.quad.transformed(transform);
        if self.shade { quad.shaded() } else { quad }
    }
}

/// A model ready to draw.
#[derive(Debug, Default)]
pub(crate) struct Model {
    pub faces: Vec<Face>,
    pub ambient_occlusion: bool,
    pub display: BTreeMap<String, DisplayTransform>,
    pub overrides: Vec<Override>,
    /// Whether it is a sprite given thickness.
    pub flat: bool,
    /// Whether the game draws it by code, as it does chests and shields.
    pub drawn_by_code: bool,
}

/// A model file followed by its ancestors.
struct Lineage<'a> {
    id: &'a str,
    files: Vec<Arc<ModelFile>>,
    /// The name of the model in the game's code that it descends from, if any.
    builtin: Option<String>,
}

/// Bakes a model, unless it or one of its ancestors cannot be read.
pub(super) fn bake(assets: &mut Assets, id: &str, diagnostics: &mut Diagnostics) -> Option<Model> {
    let lineage = Lineage::read(assets, id, diagnostics)?;
    let files = &lineage.files;
    let mut model = Model {
        ambient_occlusion: files.iter().find_map(|file| file.ambientocclusion).unwrap_or(true),
        display: files.iter().rev().flat_map(|file| file.display.clone()).collect(),
        overrides: files.first().map(|file| file.overrides.clone()).unwrap_or_default(),
        drawn_by_code: lineage.builtin.as_deref() == Some("entity"),
        ..Model::default()
    };
    if let Some(elements) = files.iter().find_map(|file| file.elements.as_ref()) {
        for element in elements {
            lineage.add_element(element, &mut model.faces, assets, diagnostics);
        }
    } else if lineage.builtin.as_deref() == Some("generated") || lineage.variable("layer0").is_some() {
        model.flat = true;
        for layer in 0..ITEM_LAYERS {
            let name = format!("layer{layer}");
            if lineage.variable(&name).is_some() {
                let (paint, _) = lineage.paint(&name, assets, diagnostics);
                let faces = sprite::extrude(paint, &assets.textures);
                model.faces.extend(faces.into_iter().map(|face| Face { tint: Some(layer), ..face }));
            }
        }
    }
    Some(model)
}

impl<'a> Lineage<'a> {
    fn read(assets: &mut Assets, id: &'a str, diagnostics: &mut Diagnostics) -> Option<Self> {
        let mut lineage = Self { id, files: Vec::new(), builtin: None };
        let mut paths = Vec::new();
        let mut next = Some(id.to_owned());
        while let Some(ancestor) = next {
            let vanilla_name = ancestor.strip_prefix("minecraft:").unwrap_or(&ancestor);
            if let Some(builtin) = vanilla_name.strip_prefix("builtin/") {
                lineage.builtin = Some(builtin.to_owned());
                break;
            }
            let path = AssetKind::Model.path(&ancestor);
            if paths.contains(&path) || paths.len() >= MAX_MODEL_DEPTH {
                diagnostics.report(DiagnosticCode::ModelParentCycle, id, || match paths.contains(&path) {
                    true => format!("the parents of the model {id} lead back to {ancestor}"),
                    false => format!("the model {id} has more than {MAX_MODEL_DEPTH} ancestors"),
                });
                return None;
            }
            let file = match assets.model_file(&path, diagnostics) {
                Some(file) => file,
                // A resource pack can be drawn without the game's jar if it needs only these parents.
                None if !paths.is_empty()
                    && let Some(file) = super::parents::stand_in(vanilla_name) =>
                {
                    file
                }
                None => {
                    diagnostics
                        .report(DiagnosticCode::MissingModel, &path, || format!("no usable model at {path}"));
                    return None;
                }
            };
            paths.push(path);
            next = file.parent.clone();
            lineage.files.push(file);
        }
        Some(lineage)
    }

    fn variable(&self, name: &str) -> Option<&TextureValue> {
        self.files.iter().find_map(|file| file.textures.get(name))
    }

    /// The texture that a face's reference leads to, and whether it must be blended.
    fn paint(&self, reference: &str, assets: &mut Assets, diagnostics: &mut Diagnostics) -> (Paint, bool) {
        let id = self.id;
        let mut name = reference.strip_prefix('#').unwrap_or(reference);
        for _ in 0..MAX_MODEL_DEPTH {
            let (value, translucent) = match self.variable(name) {
                Some(TextureValue::Name(value)) => (value, false),
                Some(TextureValue::Sprite { sprite, force_translucent }) => (sprite, *force_translucent),
                None => {
                    let message = || format!("the model {id} does not set the texture #{name}");
                    diagnostics.report(DiagnosticCode::MissingTextureReference, id, message);
                    return (assets.swatch(Swatch::missing(id)), false);
                }
            };
            match value.strip_prefix('#') {
                Some(other) => name = other,
                None => return (assets.texture_or(value, Swatch::missing(value), diagnostics), translucent),
            }
        }
        let message = || format!("the texture #{name} of the model {id} refers to itself");
        diagnostics.report(DiagnosticCode::TextureReferenceCycle, id, message);
        (assets.swatch(Swatch::missing(id)), false)
    }

    fn add_element(
        &self,
        element: &Element,
        faces: &mut Vec<Face>,
        assets: &mut Assets,
        diagnostics: &mut Diagnostics,
    ) {
        let turn = element.rotation.as_ref().map_or(Ok(Affine3A::IDENTITY), |rotation| rotation.transform());
        let turn = turn.unwrap_or_else(|axis| {
            self.report_rotation(
                &format!("an element about \"{axis}\", which is not x, y or z"),
                diagnostics,
            );
            Affine3A::IDENTITY
        });
        let [from, to] = [element.from, element.to].map(|corner| Vec3::from(corner) / 16.0);
        for (&side, face) in &element.faces {
            let (paint, force_translucent) = self.paint(&face.texture, assets, diagnostics);
            let mut quad = Quad::on_box(side, from, to, paint).transformed(&turn);
            self.map_texture(face, &mut quad.uv, diagnostics);
            quad.glows = element.light_emission > 7;
            if force_translucent {
                quad.pass = Pass::Translucent;
            }
            faces.push(Face {
                cull: face.cullface.as_deref().and_then(Side::from_name),
                tint: face.tintindex.and_then(|index| usize::try_from(index).ok()),
                shade: element.shade.unwrap_or(true),
                ..Face::new(quad, paint)
            });
        }
    }

    fn map_texture(&self, face: &FaceFile, uv: &mut [Vec2; 4], diagnostics: &mut Diagnostics) {
        if let Some([left, top, right, bottom]) = face.uv {
            *uv = uv_rectangle(Vec2::new(left, top) / 16.0, Vec2::new(right, bottom) / 16.0);
        }
        if face.rotation % 90 != 0 {
            self.report_rotation(
                &format!("a texture by {}, not a multiple of 90", face.rotation),
                diagnostics,
            );
        }
        uv.rotate_right((face.rotation / 90).rem_euclid(4) as usize);
    }

    fn report_rotation(&self, what: &str, diagnostics: &mut Diagnostics) {
        let message = || format!("the model {} turns {what}", self.id);
        diagnostics.report(DiagnosticCode::InvalidModelRotation, self.id, message);
    }
}
