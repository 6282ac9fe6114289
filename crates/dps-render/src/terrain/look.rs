//! What each block state looks like: from its blockstate file, else from our own shapes and palette.

use dps_game::{BlockId, BlockState, Blocks};
use glam::{Affine3A, Vec2};

use super::tint::{Climate, Tint};
use crate::assets::{AssetKind, Assets, Face, Variant};
use crate::block::BlockDescription;
use crate::builtin::{self, Material, Piece};
use crate::diagnostic::{DiagnosticCode, Diagnostics};
use crate::geometry::{Quad, Side};
use crate::texture::{Opacity, Paint};

/// Blocks that give off at least this much light are drawn at full brightness at night.
const GLOW_LEVEL: u8 = 7;

/// One of the models that a part of a block may have.
#[derive(Debug)]
struct Choice {
    weight: u64,
    faces: Vec<Face>,
}

/// The water or lava in a block.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fluid {
    pub is_lava: bool,
    pub paint: Paint,
    pub tint: Tint,
    /// The height of its surface, unless more of it is above.
    pub height: f32,
}

/// A block state, ready to draw.
#[derive(Debug)]
pub(crate) struct Look {
    /// Each part is one of its choices, picked by position.
    parts: Vec<Vec<Choice>>,
    pub(super) fluid: Option<Fluid>,
    pub(super) tint: Tint,
    /// For each side, whether an opaque face covers all of it.
    pub(super) covers: [bool; 6],
    /// Whether it darkens the corners of the faces around it.
    pub(super) occludes: bool,
    pub(super) ambient_occlusion: bool,
    /// For glass and the like, the block whose neighbours of the same kind hide each other's faces.
    pub(super) merges_with: Option<BlockId>,
    pub diagnostics: Diagnostics,
}

impl Look {
    fn empty() -> Self {
        Self {
            parts: Vec::new(),
            fluid: None,
            tint: Tint::NONE,
            covers: [false; 6],
            occludes: false,
            ambient_occlusion: true,
            merges_with: None,
            diagnostics: Diagnostics::default(),
        }
    }

    fn resolve(state: BlockState, blocks: &Blocks, assets: &mut Assets) -> Self {
        let id = blocks.block_of(state);
        let block =
            BlockDescription { name: blocks.id(id).path(), properties: blocks.values(state).collect() };
        let mut look = Self::empty();
        if builtin::is_invisible(block.name) {
            return look;
        }
        look.fluid = fluid(&block, assets, &mut look.diagnostics);
        if !matches!(block.name, "water" | "lava" | "bubble_column") {
            look.tint = Tint::of(&block);
            look.add_parts(&block, &|| builtin::shape(&block, blocks.collision_boxes(state)), assets);
        }

        let glows = blocks.light_emission(state) >= GLOW_LEVEL;
        for face in look.parts.iter_mut().flatten().flat_map(|choice| &mut choice.faces) {
            face.quad = face.placed(&Affine3A::IDENTITY);
            face.quad.glows |= glows;
        }
        look.covers = Side::ALL.map(|side| {
            let covered = |choice: &Choice| choice.faces.iter().any(|face| covers(face, side));
            look.parts.iter().any(|choices| choices.iter().all(covered))
        });
        look.ambient_occlusion &= !glows;
        let is_leaves = block.name.ends_with("leaves");
        look.occludes = !glows && (look.covers == [true; 6] || is_leaves);
        look.merges_with = (!is_leaves && merges(block.name)).then_some(id);
        look
    }

    fn add_parts(
        &mut self,
        block: &BlockDescription<'_>,
        shape: &dyn Fn() -> Vec<Piece>,
        assets: &mut Assets,
    ) {
        let path = AssetKind::Blockstate.path(block.name);
        let own_name = format!("minecraft:block/{}", block.name);
        let file = assets.blockstate(&path, &mut self.diagnostics);
        if file.is_none() {
            let message = || format!("no usable blockstate file at {path}");
            self.diagnostics.report(DiagnosticCode::MissingBlockstate, &path, message);
        }
        let selected = file.and_then(|file| file.select(block, &path, &mut self.diagnostics));
        let parts = selected.unwrap_or_else(|| vec![vec![Variant::of(own_name.clone())]]);
        let baked: Option<Vec<Vec<Choice>>> =
            parts.iter().map(|variants| variants.iter().map(|it| self.bake(it, assets)).collect()).collect();
        let texture = match baked {
            None => assets.texture(&own_name, &mut self.diagnostics),
            Some(baked) if is_drawn_by_code(&baked, block) => {
                let message =
                    || format!("{} has no model in the game, so a built-in shape stands in", block.name);
                self.diagnostics.report(DiagnosticCode::ModelApproximate, &own_name, message);
                None
            }
            Some(baked) => return self.parts = baked,
        };
        let material = Material::of(block.name);
        let faces =
            shape().iter().flat_map(|piece| built_in_faces(piece, material, texture, assets)).collect();
        self.parts = vec![vec![Choice { weight: 1, faces }]];
        self.tint = Tint::NONE;
    }

    fn bake(&mut self, variant: &Variant, assets: &mut Assets) -> Option<Choice> {
        let model = assets.model(&variant.model, &mut self.diagnostics)?;
        self.ambient_occlusion &= model.ambient_occlusion;
        let faces = model.faces.iter().map(|face| face.turned(variant.quarter_turns(), variant.uvlock));
        Some(Choice { weight: variant.weight(), faces: faces.collect() })
    }

    /// Its faces, with `random` picking among weighted models.
    pub(super) fn faces(&self, random: u64) -> impl Iterator<Item = &Face> {
        self.parts.iter().filter_map(move |choices| pick(choices, random)).flat_map(|choice| &choice.faces)
    }

    pub(super) fn depends_on_biome(&self) -> bool {
        self.tint.varies() || self.fluid.is_some_and(|fluid| fluid.tint.varies())
    }

    /// The block with no neighbours and no fluid, as an entity shows it.
    pub(crate) fn quads(&self, transform: Affine3A) -> impl Iterator<Item = Quad> {
        let tint = self.tint.color(Climate::TEMPERATE);
        self.faces(0).map(move |face| {
            let quad = face.placed(&transform);
            if face.tint.is_some() { Quad { tint, ..quad } } else { quad }
        })
    }
}

fn pick(choices: &[Choice], random: u64) -> Option<&Choice> {
    if let [only] = choices {
        return Some(only);
    }
    let mut remaining = random.checked_rem(choices.iter().map(|choice| choice.weight).sum())?;
    choices.iter().find(|choice| remaining.checked_sub(choice.weight).map(|rest| remaining = rest).is_none())
}

/// Whether these are the faceless models that the game has for chests, signs, heads and the like. A pack
/// that empties any other block's model means it to be invisible.
fn is_drawn_by_code(parts: &[Vec<Choice>], block: &BlockDescription<'_>) -> bool {
    const KINDS: [&str; 11] =
        ["chest", "sign", "banner", "bed", "head", "skull", "box", "conduit", "pot", "portal", "statue"];
    let kind = block.name.rsplit('_').next().unwrap_or_default();
    (KINDS.contains(&kind) || kind == "gateway")
        && parts.iter().flatten().all(|choice| choice.faces.is_empty())
}

fn merges(block: &str) -> bool {
    ["glass", "pane", "bars", "ice", "grate", "slime_block", "honey_block", "portal"]
        .iter()
        .any(|end| block.ends_with(end))
}

fn covers(face: &Face, side: Side) -> bool {
    let on_side = face.quad.corners.map(|corner| side.project(corner));
    let reaches = |corner: Vec2| on_side.iter().any(|point| point.abs_diff_eq(corner, 1e-4));
    face.opacity == Opacity::Opaque && face.is_flush_with(side) && reaches(Vec2::ZERO) && reaches(Vec2::ONE)
}

fn built_in_faces(
    piece: &Piece,
    material: Material,
    texture: Option<Paint>,
    assets: &mut Assets,
) -> Vec<Face> {
    let faces = Side::ALL.map(|side| {
        let own = texture.filter(|_| piece.material.is_none());
        let paint = own.unwrap_or_else(|| assets.swatch(piece.material.unwrap_or(material).on(side)));
        let mut quad = Quad::on_box(side, piece.from, piece.to, paint);
        // A piece that reaches out of its block shows the nearest part of the texture.
        let overhang = quad.uv[0].min(Vec2::ZERO) + (quad.uv[2] - 1.0).max(Vec2::ZERO);
        quad.uv = quad.uv.map(|uv| (uv - overhang).clamp(Vec2::ZERO, Vec2::ONE));
        let face = Face { shade: piece.shade, ..Face::new(quad.transformed(&piece.transform), paint) };
        let outward = Side::nearest(face.quad.normal());
        Face { cull: face.is_flush_with(outward).then_some(outward), ..face }
    });
    faces.into_iter().filter(|face| face.quad.normal().length_squared() > 1e-12).collect()
}

fn fluid(block: &BlockDescription<'_>, assets: &mut Assets, diagnostics: &mut Diagnostics) -> Option<Fluid> {
    let always_wet = ["water", "bubble_column", "kelp", "kelp_plant", "seagrass", "tall_seagrass"];
    let is_lava = block.name == "lava";
    if !is_lava && !block.is("waterlogged") && !always_wet.contains(&block.name) {
        return None;
    }
    let name = if is_lava { "lava" } else { "water" };
    let texture = assets.texture(&format!("block/{name}_still"), diagnostics);
    // Levels from 1 to 7 are ever shallower flows; the rest are sources and falls.
    let level = block.number("level").filter(|level| *level < 8).unwrap_or(0);
    Some(Fluid {
        is_lava,
        paint: texture.unwrap_or_else(|| assets.swatch(Material::of(name).sides)),
        tint: if texture.is_some() && !is_lava { Tint::Water } else { Tint::NONE },
        height: f32::from(8 - level) / 9.0,
    })
}

/// The looks resolved so far, for one version's block states.
#[derive(Debug)]
pub(crate) struct Looks {
    blocks: &'static Blocks,
    /// For each state, its place in `looks`; 0 until it is resolved.
    places: Vec<u32>,
    looks: Vec<Look>,
}

impl Looks {
    pub(crate) fn new(blocks: &'static Blocks) -> Self {
        Self { blocks, places: vec![0; blocks.state_count()], looks: vec![Look::empty()] }
    }

    pub(crate) fn resolve(&mut self, state: BlockState, assets: &mut Assets) -> &Look {
        if self.places[state.index()] == 0 {
            self.places[state.index()] = self.looks.len() as u32;
            self.looks.push(Look::resolve(state, self.blocks, assets));
        }
        self.get(state)
    }

    /// The look of a state, which is nothing until it has been resolved.
    #[inline]
    pub(super) fn get(&self, state: BlockState) -> &Look {
        &self.looks[self.places[state.index()] as usize]
    }
}
