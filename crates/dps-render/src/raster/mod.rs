//! The rasteriser: quads in, pixels out.
//!
//! The picture is cut into tiles as wide as itself. Each quad is listed in the tiles that it touches,
//! in an order that depends only on the scene, and then the tiles are filled in parallel. No tile
//! reads another, so the number of threads cannot change a pixel.

mod outline;
mod surface;
mod tile;

use std::ops::Range;

use glam::{DVec3, Vec3};

use self::outline::Outline;
use self::tile::Tile;
use crate::camera::Camera;
use crate::color::Rgba;
use crate::geometry::{Pass, Quad};
use crate::image::Image;
use crate::parallel;
use crate::sky::Sky;
use crate::texture::Textures;

/// Each pixel is the mean of this many samples across and as many down, which smooths edges.
const SAMPLES: usize = 2;
/// The height of a tile in pixels.
const TILE_HEIGHT: usize = 8;

/// Quads that share an origin.
#[derive(Debug)]
pub(crate) struct Batch<'a> {
    pub quads: &'a [Quad],
    /// The origin in scene space.
    pub origin: Vec3,
}

/// All that the colour of a sample depends on, apart from the quads.
#[derive(Debug)]
pub(crate) struct Stage<'a> {
    pub camera: &'a Camera,
    pub sky: &'a Sky,
    pub textures: &'a Textures,
    pub game_time: i64,
    /// Whether to leave out the sky and the fog.
    pub transparent: bool,
}

/// A quad that faces the camera and may cover a sample.
struct Placed<'a> {
    quad: &'a Quad,
    origin: Vec3,
    /// The rows of samples that it may cover.
    rows: Range<u16>,
}

impl<'a> Placed<'a> {
    fn new(quad: &'a Quad, origin: Vec3, camera: &Camera) -> Option<Self> {
        let towards = quad.corners[0] + origin - camera.eye().as_vec3();
        if quad.normal().dot(towards) >= 0.0 {
            return None;
        }
        let mut placed = Self { quad, origin, rows: 0..0 };
        let rows = Outline::project(placed.offsets(camera), camera).rows(camera)?;
        placed.rows = rows.start as u16..rows.end as u16;
        Some(placed)
    }

    /// The corners as offsets from the eye. Quads that share a corner get the very same numbers.
    #[inline]
    fn offsets(&self, camera: &Camera) -> [DVec3; 4] {
        self.quad.corners.map(|corner| corner.as_dvec3() + self.origin.as_dvec3() - camera.eye())
    }
}

/// Draws the batches. It is fastest when the nearest come first.
pub(crate) fn rasterize(stage: &Stage<'_>, batches: &[Batch<'_>]) -> Image {
    let camera = stage.camera;
    let placed: Vec<Vec<Placed<'_>>> = parallel::map(batches, |batch| {
        batch.quads.iter().filter_map(|quad| Placed::new(quad, batch.origin, camera)).collect()
    });
    let lists = list_by_tile(&placed, camera);

    let mut image = Image::filled(camera.width, camera.height, Rgba::CLEAR);
    let width = camera.width as usize;
    parallel::map_with(
        image.pixels_mut().chunks_mut(width * TILE_HEIGHT).zip(lists).enumerate(),
        || Tile::new(width),
        |tile, (index, (pixels, list))| {
            tile.start(index * TILE_HEIGHT);
            for placed in list {
                tile.draw(placed, stage);
            }
            tile.resolve(pixels, stage);
        },
    );
    image
}

/// For each tile, the quads that touch it in drawing order.
fn list_by_tile<'a>(placed: &'a [Vec<Placed<'a>>], camera: &Camera) -> Vec<Vec<&'a Placed<'a>>> {
    let (solid, mut blended): (Vec<_>, Vec<_>) =
        placed.iter().flatten().partition(|placed| placed.quad.pass == Pass::Solid);
    let eye = camera.eye().as_vec3();
    blended.sort_by_cached_key(|placed| {
        // The bits of floats that are not negative sort as the floats do.
        let distance = (placed.quad.centre() + placed.origin).distance_squared(eye).to_bits();
        (placed.quad.pass, std::cmp::Reverse(distance))
    });

    let mut lists = vec![Vec::new(); (camera.height as usize).div_ceil(TILE_HEIGHT)];
    let tile_of = |row: u16| usize::from(row) / (TILE_HEIGHT * SAMPLES);
    for placed in solid.into_iter().chain(blended) {
        for list in &mut lists[tile_of(placed.rows.start)..=tile_of(placed.rows.end - 1)] {
            list.push(placed);
        }
    }
    lists
}
