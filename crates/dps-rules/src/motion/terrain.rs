//! The blocks of a dimension as a moving entity meets them: shapes, fluids and lines of sight.

use dps_game::math::{Aabb, Axis, BlockPos, Ray, Vec3};
use dps_game::{BlockState, Blocks};
use dps_world::{BlockReader, DimensionId, World};
use smallvec::SmallVec;

use super::materials::{Fluid, Material};

/// Shapes that overlap by less than this only touch.
pub(super) const TOLERANCE: f64 = 1e-7;

/// How far a box has to reach into a block for the block to act on it.
const SKIN: f64 = 1e-5;

/// The most cells that are worth reading ahead.
const MAX_FOCUS: f64 = 48.0;

type Cells = SmallVec<[(BlockPos, BlockState); 8]>;

pub(super) struct Terrain<'w> {
    reader: BlockReader<'w>,
    /// The whole cells that were [read ahead](Self::focus_on), and those among them that are not air.
    focus: Aabb,
    in_focus: Cells,
    pub(super) blocks: &'static Blocks,
    materials: &'static [Material],
    /// Whether [`Self::clip`] has come across a block that acts on what is inside it.
    pub(super) has_met_contact: bool,
}

/// What a box is inside.
#[derive(Debug, Default)]
pub(super) struct Surroundings {
    /// Every block other than air.
    pub(super) blocks: SmallVec<[(BlockPos, BlockState); 4]>,
    /// How far each fluid reaches above the bottom of the box, if it reaches it.
    pub(super) water: Option<f64>,
    pub(super) lava: Option<f64>,
    pub(super) has_current: bool,
}

/// Where a ray first meets a block's shape.
#[derive(Clone, Copy, Debug)]
pub(super) struct BlockHit {
    pub(super) fraction: f64,
    pub(super) pos: BlockPos,
    pub(super) state: BlockState,
}

impl<'w> Terrain<'w> {
    #[inline]
    pub(super) fn new(world: &'w World, dimension: DimensionId) -> Self {
        let profile = world.profile();
        let reader = BlockReader::new(world, dimension);
        Self {
            reader,
            focus: Aabb::default(),
            in_focus: Cells::new(),
            blocks: profile.blocks(),
            materials: Material::table(profile),
            has_met_contact: false,
        }
    }

    /// Reads the blocks in and around `area` once, for the several questions that one step asks about them.
    #[inline]
    pub(super) fn focus_on(&mut self, area: Aabb) {
        let (low, high) = (area.min.block(), area.max.block());
        let cells = Aabb { min: low.corner(), max: Aabb::of_block(high).max };
        let size = cells.max - cells.min;
        if size.x * size.y * size.z <= MAX_FOCUS {
            self.focus = cells;
            self.in_focus.clear();
            self.reader.for_each(low, high, |pos, state| self.in_focus.push((pos, state)));
        }
    }

    #[inline]
    pub(super) fn block(&mut self, pos: BlockPos) -> BlockState {
        self.reader.get(pos)
    }

    #[inline]
    pub(super) fn material(&self, state: BlockState) -> Material {
        self.materials[state.index()]
    }

    #[inline]
    pub(super) fn material_at(&mut self, pos: BlockPos) -> Material {
        let state = self.block(pos);
        self.material(state)
    }

    /// The block that a point is in.
    #[inline]
    pub(super) fn block_at(&mut self, point: Vec3) -> BlockState {
        if self.in_focus.is_empty() && self.focus.contains(point) {
            return BlockState::AIR;
        }
        self.block(point.block())
    }

    #[inline]
    fn is_in_focus(&self, area: Aabb) -> bool {
        let (Aabb { min, max }, Aabb { min: low, max: high }) = (area, self.focus);
        min.x >= low.x
            && min.y >= low.y
            && min.z >= low.z
            && max.x < high.x
            && max.y < high.y
            && max.z < high.z
    }

    /// Visits the blocks that `area` reaches and that are not air, by y, then z, then x.
    #[inline(always)]
    fn for_each_block(&mut self, area: Aabb, mut visit: impl FnMut(BlockPos, BlockState)) {
        if !self.is_in_focus(area) {
            return self.read_blocks(area, &mut visit);
        }
        let reaches = |cell: i32, min: f64, max: f64| f64::from(cell) + 1.0 > min && f64::from(cell) <= max;
        let Aabb { min, max } = area;
        for &(pos, state) in &self.in_focus {
            if reaches(pos.y, min.y, max.y) && reaches(pos.x, min.x, max.x) && reaches(pos.z, min.z, max.z) {
                visit(pos, state);
            }
        }
    }

    #[inline(never)]
    fn read_blocks(&mut self, area: Aabb, visit: &mut dyn FnMut(BlockPos, BlockState)) {
        self.reader.for_each(area.min.block(), area.max.block(), visit);
    }

    /// How much of `distance` a box can go along an axis, and the block that stops it. Shapes that it already
    /// overlaps do not.
    #[inline(always)]
    pub(super) fn clip(&mut self, hitbox: Aabb, axis: Axis, mut distance: f64) -> (f64, Option<BlockState>) {
        if distance == 0.0 {
            return (0.0, None);
        }
        let (axis, is_forwards) = (axis as usize, distance > 0.0);
        let (min, max) = (hitbox.min.to_array(), hitbox.max.to_array());
        let (mut low, mut high) = (min, max);
        (if is_forwards { &mut high } else { &mut low })[axis] += distance;
        // A fence reaches half a block above its own.
        let bottom = low[1];
        low[1] -= 0.5;
        let (blocks, materials, mut obstacle, mut has_met_contact) =
            (self.blocks, self.materials, None, false);
        self.for_each_block(Aabb { min: low.into(), max: high.into() }, |pos, state| {
            let material = materials[state.index()];
            if f64::from(pos.y) + 1.0 <= bottom && !material.is_tall {
                return;
            }
            has_met_contact |= material.contact().is_some();
            for shape in blocks.collision_boxes(state) {
                let shape = shape.at(pos);
                let (near, far) = (shape.min.to_array(), shape.max.to_array());
                let overlaps = |other: usize| {
                    other == axis
                        || (near[other] < max[other] - TOLERANCE && far[other] > min[other] + TOLERANCE)
                };
                let gap = if is_forwards { near[axis] - max[axis] } else { min[axis] - far[axis] };
                if gap >= -TOLERANCE && gap < distance.abs() && (0..3).all(overlaps) {
                    distance = if gap < TOLERANCE { 0.0 } else { gap.copysign(distance) };
                    obstacle = Some(state);
                }
            }
        });
        self.has_met_contact |= has_met_contact;
        (distance, obstacle)
    }

    #[inline]
    pub(super) fn survey(&mut self, hitbox: Aabb) -> Surroundings {
        let (mut found, skin) = (Surroundings::default(), Vec3::new(SKIN, SKIN, SKIN));
        let inner = Aabb { min: hitbox.min + skin, max: hitbox.max - skin };
        self.for_each_block(inner, |pos, state| found.blocks.push((pos, state)));
        if !found.blocks.is_empty() {
            self.sound(hitbox.min.y, &mut found);
        }
        found
    }

    /// Notes how far the fluids among the blocks that were `found` reach above `bottom`.
    fn sound(&mut self, bottom: f64, found: &mut Surroundings) {
        for &(pos, state) in &found.blocks {
            let Some((fluid, top)) = self.fluid_at(pos).filter(|(_, top)| *top > bottom) else { continue };
            let depth = if fluid == Fluid::Water { &mut found.water } else { &mut found.lava };
            *depth = Some(depth.unwrap_or(0.0).max(top - bottom));
            found.has_current |= self.material(state).has_current;
        }
    }

    /// The fluid in a block, and the height of its surface.
    pub(super) fn fluid_at(&mut self, pos: BlockPos) -> Option<(Fluid, f64)> {
        let material = self.material_at(pos);
        let fluid = material.fluid?;
        let is_covered = self.material_at(pos.offset(0, 1, 0)).fluid == Some(fluid);
        Some((fluid, f64::from(pos.y) + if is_covered { 1.0 } else { f64::from(material.ninths) / 9.0 }))
    }

    /// Whether a box overlaps the shape of one of the blocks that a [survey](Self::survey) of it found.
    #[inline]
    pub(super) fn is_embedded(&self, hitbox: Aabb, around: &Surroundings) -> bool {
        around.blocks.iter().any(|&(pos, state)| {
            let inner = hitbox.inflated(-SKIN);
            self.blocks.collision_boxes(state).iter().any(|shape| shape.at(pos).intersects(&inner))
        })
    }

    /// The first shape that a ray meets, or begins inside.
    pub(super) fn cast(&mut self, ray: Ray) -> Option<BlockHit> {
        // A ray that starts on a face is inside only if it leads inwards.
        let lead = ray.at(TOLERANCE);
        ray.blocks().find_map(|pos| {
            let state = self.block(pos);
            let entries = self.blocks.collision_boxes(state).iter().filter_map(|shape| {
                let shape = shape.at(pos);
                if shape.contains(lead) { Some(0.0) } else { ray.entry(shape) }
            });
            entries.reduce(f64::min).map(|fraction| BlockHit { fraction, pos, state })
        })
    }

    /// Whether no shape is between two points.
    pub(super) fn is_clear(&mut self, from: Vec3, to: Vec3) -> bool {
        self.cast(Ray { start: from, reach: to - from }).is_none()
    }
}
