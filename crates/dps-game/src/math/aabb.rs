//! Boxes whose faces follow the axes.

use super::{BlockPos, Vec3};

/// A box whose faces follow the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aabb {
    /// The lowest north-west corner.
    pub min: Vec3,
    /// The highest south-east corner.
    pub max: Vec3,
}

impl Aabb {
    /// The box between two opposite corners, in either order.
    #[inline]
    pub fn new(a: Vec3, b: Vec3) -> Self {
        Self {
            min: Vec3::new(a.x.min(b.x), a.y.min(b.y), a.z.min(b.z)),
            max: Vec3::new(a.x.max(b.x), a.y.max(b.y), a.z.max(b.z)),
        }
    }

    /// The whole of one block.
    #[inline]
    pub fn of_block(pos: BlockPos) -> Self {
        Self { min: pos.corner(), max: pos.corner() + Vec3::new(1.0, 1.0, 1.0) }
    }

    /// The box of an entity of this size whose feet are at `feet`.
    #[inline]
    pub fn standing_at(feet: Vec3, width: f32, height: f32) -> Self {
        let half = f64::from(width / 2.0);
        Self::new(feet - Vec3::new(half, 0.0, half), feet + Vec3::new(half, height.into(), half))
    }

    /// The same box, moved by `offset`.
    #[inline]
    pub fn moved(self, offset: Vec3) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The space that the box passes through as it moves by `offset`.
    #[inline]
    pub fn stretched(self, offset: Vec3) -> Self {
        let parts = |is_wanted: fn(f64) -> bool| {
            offset.to_array().map(|part| if is_wanted(part) { part } else { 0.0 })
        };
        Self {
            min: self.min + parts(|part| part < 0.0).into(),
            max: self.max + parts(|part| part > 0.0).into(),
        }
    }

    /// The box with every face moved outwards by `margin`.
    #[inline]
    pub fn inflated(self, margin: f64) -> Self {
        self.inflated_by(Vec3::new(margin, margin, margin))
    }

    /// The same, with a margin for each axis.
    #[inline]
    pub fn inflated_by(self, margin: Vec3) -> Self {
        Self::new(self.min - margin, self.max + margin)
    }

    /// The middle of the box.
    pub fn center(&self) -> Vec3 {
        self.min + (self.max - self.min) * 0.5
    }

    /// Whether the boxes overlap. Touching is not enough.
    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        is_below(self.min, other.max) && is_below(other.min, self.max)
    }

    /// Whether `point` is inside. The lower faces count and the upper ones do not.
    #[inline]
    pub fn contains(&self, point: Vec3) -> bool {
        point.x >= self.min.x && point.y >= self.min.y && point.z >= self.min.z && is_below(point, self.max)
    }
}

#[inline]
fn is_below(low: Vec3, high: Vec3) -> bool {
    low.x < high.x && low.y < high.y && low.z < high.z
}
