//! Building worlds and packs, and reading pixels.

use std::fs;
use std::path::{Path, PathBuf};

use dps_game::Profile;
use dps_game::math::{BlockPos, Vec3};
use dps_model::block::BlockInput;
use dps_nbt::{Compound, Reader, snbt};
use dps_render::{DiagnosticCode, Frame, Hud, RenderError, RenderOptions, Renderer};
use dps_world::{DimensionId, EntityId, World};
use serde_json::{Value, json};
use tempfile::TempDir;

pub(crate) const RED: [u8; 4] = [255, 0, 0, 255];
pub(crate) const GREEN: [u8; 4] = [0, 255, 0, 255];
pub(crate) const BLUE: [u8; 4] = [0, 0, 255, 255];
pub(crate) const WHITE: [u8; 4] = [255; 4];

pub(crate) fn world_of(blocks: &[([i32; 3], &str)]) -> World {
    let mut world = World::new(Profile::default_release());
    for &(at, block) in blocks {
        set(&mut world, at, block);
    }
    world
}

pub(crate) fn set(world: &mut World, [x, y, z]: [i32; 3], block: &str) {
    let state = BlockInput::read(&mut Reader::new(block), world.registries()).unwrap().state;
    world.set_block(DimensionId::OVERWORLD, BlockPos::new(x, y, z), state);
}

pub(crate) fn compound(text: &str) -> Compound {
    snbt::parse(text, Profile::default_release().snbt_dialect()).unwrap().as_compound().unwrap().clone()
}

pub(crate) fn summon(world: &mut World, kind: &str, [x, y, z]: [f64; 3], nbt: &str) -> EntityId {
    let kind = world.profile().entity_types().get(kind).unwrap();
    world.summon(kind, DimensionId::OVERWORLD, Vec3::new(x, y, z), Some(&compound(nbt))).unwrap().id
}

/// Options with some fields set. Their type is non-exhaustive, so it has no `..base` syntax here.
macro_rules! changed {
    ($base:expr, $($field:ident = $value:expr),+) => {{
        let mut options = $base;
        $(options.$field = $value;)+
        options
    }};
}
pub(crate) use changed;

/// 64×64 pixels with no sky and a right angle of view, so a block at distance `d` is `32 / d` pixels wide.
pub(crate) fn looking(position: [f64; 3], yaw: f64, pitch: f64) -> RenderOptions {
    let small = changed!(RenderOptions::default(), width = 64, height = 64, field_of_view = 90.0);
    changed!(small, position = Some(position), yaw = yaw, pitch = pitch, transparent_background = true)
}

/// Faces north, so +x is to the right. The south side of the block at the origin covers pixels 16 to 47.
pub(crate) fn from_south() -> RenderOptions {
    looking([0.5, 0.5, 2.0], 180.0, 0.0)
}

/// North is up and +x is to the right. The top of the block at the origin covers pixels 16 to 47.
pub(crate) fn from_above() -> RenderOptions {
    looking([0.5, 2.0, 0.5], 180.0, 90.0)
}

pub(crate) fn try_render(world: &World, options: &RenderOptions) -> Result<Frame, RenderError> {
    Renderer::new().render(world, options, &Hud::default())
}

pub(crate) fn render(world: &World, options: &RenderOptions) -> Frame {
    try_render(world, options).unwrap()
}

/// What a pixel is, roughly: the initial of its strongest channel, `w` for a grey, or `.` if it is clear.
pub(crate) fn hue(frame: &Frame, x: u32, y: u32) -> char {
    let [red, green, blue, alpha] = frame.image.pixel(x, y).unwrap();
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    match most {
        _ if alpha == 0 => '.',
        _ if most - least < 16 => 'w',
        _ if most == red => 'r',
        _ if most == green => 'g',
        _ => 'b',
    }
}

/// The hues of the four quarters of the block at the origin, in reading order.
pub(crate) fn quarters(frame: &Frame) -> String {
    [(24, 24), (40, 24), (24, 40), (40, 40)].iter().map(|&(x, y)| hue(frame, x, y)).collect()
}

/// The left, top, right and bottom of all that is drawn, the last two exclusive.
pub(crate) fn extent(frame: &Frame) -> Option<[u32; 4]> {
    let pixels = (0..frame.image.height()).flat_map(|y| (0..frame.image.width()).map(move |x| (x, y)));
    let drawn = pixels.filter(|&(x, y)| hue(frame, x, y) != '.').map(|(x, y)| [x, y, x + 1, y + 1]);
    drawn.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

pub(crate) fn codes(frame: &Frame) -> Vec<DiagnosticCode> {
    frame.metadata.diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
}

pub(crate) fn png(width: u32, height: u32, pixels: &[[u8; 4]]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    bytes
}

/// A resource pack in a temporary folder.
pub(crate) struct Pack(TempDir);

impl Pack {
    pub(crate) fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Makes stone a cube whose texture has red, green, blue and white quarters, in reading order.
    pub(crate) fn with_stone() -> Self {
        let pack = Self::empty();
        pack.json("blockstates/stone", json!({"variants": {"": {"model": "block/stone"}}}));
        pack.json(
            "models/block/stone",
            json!({"parent": "block/cube_all", "textures": {"all": "block/stone"}}),
        );
        pack.file("textures/block/stone.png", &png(2, 2, &[RED, GREEN, BLUE, WHITE]));
        pack
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    /// Writes a file under `assets/minecraft`.
    pub(crate) fn file(&self, name: &str, bytes: &[u8]) -> PathBuf {
        let path = self.path().join("assets/minecraft").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    pub(crate) fn json(&self, name: &str, value: Value) {
        self.file(&format!("{name}.json"), value.to_string().as_bytes());
    }

    /// Adds the model `block/NAME`, a cube of one colour.
    pub(crate) fn cube(&self, name: &str, color: [u8; 4]) {
        let textures = json!({"all": format!("block/{name}")});
        self.json(&format!("models/block/{name}"), json!({"parent": "block/cube_all", "textures": textures}));
        self.file(&format!("textures/block/{name}.png"), &png(1, 1, &[color]));
    }

    pub(crate) fn over(&self, mut options: RenderOptions) -> RenderOptions {
        options.resource_packs.push(self.path().into());
        options
    }
}
