//! The shape of each block without assets.
//!
//! Most blocks look like what entities collide with. The rest are described here, in sixteenths of a
//! block and facing north.

use std::f32::consts::{FRAC_PI_4, FRAC_PI_8};

use dps_game::ShapeBox;
use glam::{Affine3A, DVec3, Vec3};

use super::{Material, has_words};
use crate::block::BlockDescription;
use crate::geometry::{Side, about, quarter_turns};

/// The horizontal sides, in the order in which quarter turns visit them.
const COMPASS: [Side; 4] = [Side::North, Side::East, Side::South, Side::West];

/// A box in a block.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub from: Vec3,
    pub to: Vec3,
    pub transform: Affine3A,
    /// What it is made of, if not the same as its block.
    pub material: Option<Material>,
    /// Whether the way it faces changes its brightness.
    pub shade: bool,
}

fn piece(from: [i8; 3], to: [i8; 3]) -> Piece {
    let [from, to] = [from, to].map(|corner| Vec3::from(corner.map(f32::from)) / 16.0);
    Piece { from, to, transform: Affine3A::IDENTITY, material: None, shade: true }
}

/// A piece around the block's vertical axis.
fn post(radius: i8, bottom: i8, top: i8) -> Piece {
    piece([8 - radius, bottom, 8 - radius], [8 + radius, top, 8 + radius])
}

impl Piece {
    fn then(self, transform: Affine3A) -> Self {
        Self { transform: transform * self.transform, ..self }
    }

    /// Turned so that its north side is on `side`.
    fn facing(self, side: Side) -> Self {
        let turns = COMPASS.iter().position(|&known| known == side).map(|turns| [0, turns as i32, 0]);
        self.then(quarter_turns(turns.unwrap_or([if side == Side::Up { 3 } else { 1 }, 0, 0])))
    }

    fn made_of(self, block: &str) -> Self {
        Self { material: Some(Material::of(block)), ..self }
    }
}

/// Whether the game shows nothing where this block is.
pub(crate) fn is_invisible(block: &str) -> bool {
    matches!(
        block,
        "air" | "cave_air" | "void_air" | "barrier" | "light" | "structure_void" | "moving_piston"
    )
}

pub(crate) fn shape(block: &BlockDescription<'_>, collision: &[ShapeBox]) -> Vec<Piece> {
    let pieces = connected(block).or_else(|| directional(block)).or_else(|| flat(block));
    let pieces = pieces.or_else(|| upright(block)).unwrap_or_else(|| match collision {
        [] => crossed(),
        boxes => boxes.iter().map(solid).collect(),
    });
    // Logs and pillars are described upright.
    match block.get("axis").filter(|_| collision == [ShapeBox::FULL]) {
        Some("x") => pieces.iter().map(|piece| piece.then(quarter_turns([1, 1, 0]))).collect(),
        Some("z") => pieces.iter().map(|piece| piece.then(quarter_turns([1, 0, 0]))).collect(),
        _ => pieces,
    }
}

fn solid(shape: &ShapeBox) -> Piece {
    let [from, to] = [shape.min, shape.max].map(|corner| DVec3::from(corner).as_vec3());
    Piece { from, to, ..post(8, 0, 16) }
}

/// Two planes that cross, as plants are shown.
fn crossed() -> Vec<Piece> {
    let plane = Piece { shade: false, ..piece([0, 0, 8], [16, 16, 8]) };
    let turned = |angle| plane.then(about(Vec3::splat(0.5), Affine3A::from_rotation_y(angle)));
    vec![turned(FRAC_PI_4), turned(-FRAC_PI_4)]
}

/// Blocks that reach out to their neighbours.
fn connected(block: &BlockDescription<'_>) -> Option<Vec<Piece>> {
    let sheet =
        |from, to| Piece { from: Vec3::from(from) / 16.0, to: Vec3::from(to) / 16.0, ..post(0, 0, 0) };
    let (centre, arm) = match block.name.rsplit('_').next()? {
        "fence" => (post(2, 0, 16), vec![piece([7, 12, 0], [9, 15, 6]), piece([7, 6, 0], [9, 9, 6])]),
        "wall" => (
            if block.is("up") { post(4, 0, 16) } else { post(3, 0, 14) },
            vec![piece([5, 0, 0], [11, 14, 8])],
        ),
        "wire" => (sheet([6.0, 0.0, 6.0], [10.0, 0.4, 10.0]), vec![sheet([7.0, 0.0, 0.0], [9.0, 0.4, 6.0])]),
        "tripwire" => (piece([7, 1, 7], [9, 2, 9]), vec![sheet([7.7, 1.2, 0.0], [8.3, 1.8, 7.0])]),
        _ => return None,
    };
    let mut pieces = vec![centre];
    for side in COMPASS {
        match block.get(side.name()) {
            None | Some("false" | "none") => {}
            Some("tall") => pieces.push(piece([5, 0, 0], [11, 16, 8]).facing(side)),
            Some(_) => pieces.extend(arm.iter().map(|piece| piece.facing(side))),
        }
    }
    Some(pieces)
}

/// Blocks that are turned by `facing` or `rotation`. What hangs on a wall has the wall to its south.
fn directional(block: &BlockDescription<'_>) -> Option<Vec<Piece>> {
    let has = |words| has_words(block.name, words);
    let pieces = if has("fence_gate") {
        gate(block.is("open"))
    } else if has("wall_torch") {
        let lean = about(Vec3::new(0.5, 0.0, 0.5), Affine3A::from_rotation_x(-FRAC_PI_8));
        let mounted = Affine3A::from_translation(Vec3::new(0.0, 0.22, 0.5)) * lean;
        torch().iter().map(|piece| piece.then(mounted)).collect()
    } else if has("hanging_sign") {
        vec![piece([1, 0, 7], [15, 10, 9]), piece([0, 14, 7], [16, 16, 9]), post(1, 10, 14).made_of("anvil")]
    } else if has("wall_sign") {
        vec![piece([0, 4, 14], [16, 12, 16])]
    } else if has("sign") {
        vec![piece([0, 9, 7], [16, 17, 9]), post(1, 0, 9).made_of("oak_wood")]
    } else if has("wall_banner") {
        vec![piece([1, -13, 14], [15, 14, 15])]
    } else if has("banner") {
        vec![piece([1, 3, 6], [15, 29, 7]), post(1, 0, 29).made_of("oak_planks")]
    } else if has("button") {
        vec![piece([5, 6, if block.is("powered") { 15 } else { 14 }], [11, 10, 16])]
    } else if has("lever") || has("tripwire_hook") {
        vec![piece([5, 4, 13], [11, 12, 16]), piece([7, 7, 6], [9, 9, 13]).made_of("oak_planks")]
    } else if has("ladder") {
        vec![piece([0, 0, 15], [16, 16, 15])]
    } else {
        return None;
    };
    Some(pieces.into_iter().map(|piece| orient(piece, block)).collect())
}

fn orient(piece: Piece, block: &BlockDescription<'_>) -> Piece {
    if let Some(sixteenths) = block.number("rotation") {
        let angle = f32::from(sixteenths + 8) * -FRAC_PI_8;
        return piece.then(about(Vec3::splat(0.5), Affine3A::from_rotation_y(angle)));
    }
    let attached = match block.get("face") {
        Some("floor") => piece.facing(Side::Up),
        Some("ceiling") => piece.facing(Side::Down),
        _ => piece,
    };
    attached.facing(block.get("facing").and_then(Side::from_name).unwrap_or(Side::North))
}

fn gate(open: bool) -> Vec<Piece> {
    let mut pieces = vec![piece([0, 5, 7], [2, 16, 9]), piece([14, 5, 7], [16, 16, 9])];
    if open {
        pieces.extend([0, 14].into_iter().flat_map(|x| [6, 12].map(|y| piece([x, y, 1], [x + 2, y + 3, 7]))));
    } else {
        pieces.extend([
            piece([2, 6, 7], [14, 9, 9]),
            piece([2, 12, 7], [14, 15, 9]),
            piece([6, 9, 7], [10, 12, 9]),
        ]);
    }
    pieces
}

fn torch() -> Vec<Piece> {
    vec![post(1, 0, 8).made_of("oak_planks"), Piece { shade: false, ..post(1, 8, 11) }]
}

/// Blocks that lie on the floor or cling to their neighbours.
fn flat(block: &BlockDescription<'_>) -> Option<Vec<Piece>> {
    let film = Piece { from: Vec3::new(0.0, 0.0, 0.03), to: Vec3::new(1.0, 1.0, 0.03), ..post(0, 0, 0) };
    match block.name {
        "vine" | "glow_lichen" | "sculk_vein" | "resin_clump" => {
            let sides =
                Side::ALL.into_iter().filter(|side| block.is(side.name())).map(|side| film.facing(side));
            Some(sides.collect::<Vec<_>>()).filter(|pieces| !pieces.is_empty())
        }
        "pink_petals" | "wildflowers" | "leaf_litter" | "frogspawn" => Some(vec![film.facing(Side::Down)]),
        name if has_words(name, "rail") => {
            let shape = block.get("shape")?;
            let track = Piece { from: Vec3::new(0.0, 0.05, 0.0), to: Vec3::new(1.0, 0.05, 1.0), ..film };
            let Some(uphill) = shape.strip_prefix("ascending_").and_then(Side::from_name) else {
                return Some(vec![track.facing(if shape == "east_west" { Side::East } else { Side::North })]);
            };
            let slope =
                Affine3A::from_cols_array(&[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, -1.0, 1.0, 0.0, 1.0, 0.0]);
            Some(vec![track.then(slope).facing(uphill)])
        }
        name if has_words(name, "pressure_plate") => Some(vec![post(7, 0, 1)]),
        _ => None,
    }
}

/// Other blocks whose collision boxes are absent or are not their shape.
fn upright(block: &BlockDescription<'_>) -> Option<Vec<Piece>> {
    if let Some(plant) = block.name.strip_prefix("potted_") {
        let shrink = about(Vec3::new(0.5, 1.0, 0.5), Affine3A::from_scale(Vec3::splat(0.75)));
        let leaves = crossed().into_iter().map(|plane| plane.then(shrink).made_of(plant));
        return Some(leaves.chain([post(3, 0, 6).made_of("flower_pot")]).collect());
    }
    Some(match block.name {
        name if name.ends_with("torch") => torch(),
        name if name.ends_with("carpet") => vec![post(8, 0, 1)],
        "snow" => vec![post(8, 0, block.number("layers")? as i8 * 2)],
        "nether_portal" if block.get("axis") == Some("z") => vec![piece([6, 0, 0], [10, 16, 16])],
        "nether_portal" => vec![piece([0, 0, 6], [16, 16, 10])],
        "end_portal" => vec![post(8, 0, 12)],
        "end_gateway" | "powder_snow" | "soul_sand" | "mud" | "honey_block" | "scaffolding" => {
            vec![post(8, 0, 16)]
        }
        name if Material::of(name).sides.pattern.is_plant() => crossed(),
        _ => return None,
    })
}
