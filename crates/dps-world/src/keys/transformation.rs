//! A display's `transformation`, and the decomposition of its matrix form.
//!
//! Packs read the decomposition back to divide and to take square roots, so it is done in `f32`
//! with a fixed number of steps. The method is that of McAdams et al., "Computing the Singular
//! Value Decomposition of 3×3 matrices with minimal branching" (2011), without the sorting step.

use dps_nbt::{Tag, compound};

/// A rotation as `[x, y, z, w]`.
type Quaternion = [f32; 4];

/// Rows of a 3×3 matrix.
type Matrix = [[f32; 3]; 3];

const NO_ROTATION: Quaternion = [0.0, 0.0, 0.0, 1.0];
const JACOBI_SWEEPS: usize = 5;
const NEGLIGIBLE: f32 = 1.0e-6;

/// How a display's model is moved: `right_rotation` applies first, `translation` last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transformation {
    /// The offset in blocks.
    pub translation: [f32; 3],
    /// The rotation after scaling, as `[x, y, z, w]`.
    pub left_rotation: [f32; 4],
    /// The factor along each axis.
    pub scale: [f32; 3],
    /// The rotation before scaling, as `[x, y, z, w]`.
    pub right_rotation: [f32; 4],
}

impl Default for Transformation {
    fn default() -> Self {
        Self {
            translation: [0.0; 3],
            left_rotation: NO_ROTATION,
            scale: [1.0; 3],
            right_rotation: NO_ROTATION,
        }
    }
}

impl Transformation {
    /// Reads the four parts, all of which are required, or a matrix of 16 numbers.
    pub fn from_nbt(tag: &Tag) -> Option<Self> {
        let Some(parts) = tag.as_compound() else { return floats(tag).map(Self::from_matrix) };
        Some(Self {
            translation: floats(parts.get("translation")?)?,
            left_rotation: rotation(parts.get("left_rotation")?)?,
            scale: floats(parts.get("scale")?)?,
            right_rotation: rotation(parts.get("right_rotation")?)?,
        })
    }

    /// The four parts, which is the only form that the game saves.
    pub fn to_nbt(&self) -> Tag {
        Tag::Compound(compound! {
            "translation" => float_list(&self.translation),
            "left_rotation" => float_list(&self.left_rotation),
            "scale" => float_list(&self.scale),
            "right_rotation" => float_list(&self.right_rotation),
        })
    }

    /// Whether reading `tag` and saving the result would give it back.
    pub(super) fn is_saved_form(tag: &Tag) -> bool {
        const PARTS: [(&str, usize); 4] =
            [("translation", 3), ("left_rotation", 4), ("scale", 3), ("right_rotation", 4)];
        let is_floats = |value: &Tag, count| {
            value
                .as_list()
                .is_some_and(|list| list.len() == count && list.iter().all(|it| matches!(it, Tag::Float(_))))
        };
        tag.as_compound().filter(|parts| parts.len() == PARTS.len()).is_some_and(|parts| {
            parts
                .iter()
                .zip(PARTS)
                .all(|((key, value), (name, count))| key.as_str() == name && is_floats(value, count))
        })
    }

    /// Decomposes a row-major affine matrix, after dividing it by its last element.
    pub fn from_matrix(elements: [f32; 16]) -> Self {
        let factor = 1.0 / elements[15];
        let linear = matrix(|row, column| elements[row * 4 + column] * factor);
        let [x, y, z, w] = eigenvectors(multiply(&transpose(&linear), &linear));
        let (left_rotation, scale) = factorise(&linear, [x, y, z, w]);
        Self {
            translation: [3, 7, 11].map(|index| elements[index] * factor),
            left_rotation,
            scale,
            right_rotation: [-x, -y, -z, w],
        }
    }
}

/// A list or array of exactly `N` numbers.
fn floats<const N: usize>(tag: &Tag) -> Option<[f32; N]> {
    super::numbers(tag, Tag::as_f32)
}

fn float_list(values: &[f32]) -> Tag {
    Tag::List(values.iter().copied().collect())
}

/// A quaternion, or an `angle` in radians about an `axis`.
fn rotation(tag: &Tag) -> Option<Quaternion> {
    let Some(axis_angle) = tag.as_compound() else { return floats(tag) };
    let [x, y, z] = floats(axis_angle.get("axis")?)?;
    let turn = std::f64::consts::TAU;
    let angle = f64::from(axis_angle.get("angle")?.as_f32()?);
    let angle = (if angle < 0.0 { turn + angle % turn } else { angle } as f32) % turn as f32;
    let half = f64::from(angle * 0.5);
    let (sin, cos) = (libm::sin(half) as f32, libm::cos(half) as f32);
    Some([x * sin, y * sin, z * sin, cos])
}

/// A rotation in the plane of two axes, held as the sine and cosine of half its angle.
#[derive(Clone, Copy)]
struct Givens {
    sin_half: f32,
    cos_half: f32,
    plane: (usize, usize),
}

impl Givens {
    fn normalised(sin_half: f32, cos_half: f32, plane: (usize, usize)) -> Self {
        let factor = 1.0 / (sin_half * sin_half + cos_half * cos_half).sqrt();
        Self { sin_half: factor * sin_half, cos_half: factor * cos_half, plane }
    }

    /// Approximately the rotation that zeroes a symmetric matrix's element in this plane.
    fn towards_diagonal(symmetric: &Matrix, (p, q): (usize, usize)) -> Self {
        let cos_half = 2.0 * (symmetric[p][p] - symmetric[q][q]);
        let sin_half = 0.5 * (symmetric[p][q] + symmetric[q][p]);
        let threshold = 3.0 + 2.0 * std::f32::consts::SQRT_2;
        if threshold * sin_half * sin_half < cos_half * cos_half {
            return Self::normalised(sin_half, cos_half, (p, q));
        }
        let eighth = f64::from(std::f32::consts::FRAC_PI_8);
        Self { sin_half: libm::sin(eighth) as f32, cos_half: libm::cos(eighth) as f32, plane: (p, q) }
    }

    /// The rotation that takes the vector `(pivot, other)` onto the plane's first axis.
    fn eliminating(pivot: f32, other: f32, plane: (usize, usize)) -> Self {
        let length = libm::hypot(f64::from(pivot), f64::from(other)) as f32;
        let sin_half = if length > NEGLIGIBLE { other } else { 0.0 };
        let cos_half = pivot.abs() + length.max(NEGLIGIBLE);
        if pivot < 0.0 {
            Self::normalised(cos_half, sin_half, plane)
        } else {
            Self::normalised(sin_half, cos_half, plane)
        }
    }

    fn axis(self) -> usize {
        3 - self.plane.0 - self.plane.1
    }

    fn quaternion(self) -> Quaternion {
        let mut quaternion = [0.0, 0.0, 0.0, self.cos_half];
        // Turning x towards z is a negative rotation about y.
        quaternion[self.axis()] = if self.axis() == 1 { -self.sin_half } else { self.sin_half };
        quaternion
    }

    fn matrix(self) -> Matrix {
        let Self { sin_half, cos_half, plane: (p, q) } = self;
        let (sin, cos) = (2.0 * sin_half * cos_half, cos_half * cos_half - sin_half * sin_half);
        let mut rows = [[0.0; 3]; 3];
        (rows[p][p], rows[p][q], rows[q][p], rows[q][q]) = (cos, -sin, sin, cos);
        rows[self.axis()][self.axis()] = 1.0;
        rows
    }
}

const PLANES: [(usize, usize); 3] = [(0, 1), (0, 2), (1, 2)];

/// The rotation whose columns are the eigenvectors of a symmetric matrix, by Jacobi's method.
fn eigenvectors(mut symmetric: Matrix) -> Quaternion {
    let mut vectors = NO_ROTATION;
    for (p, q) in std::iter::repeat_n(PLANES, JACOBI_SWEEPS).flatten() {
        if symmetric[p][q] * symmetric[p][q] + symmetric[q][p] * symmetric[q][p] > NEGLIGIBLE {
            let givens = Givens::towards_diagonal(&symmetric, (p, q));
            let turn = givens.matrix();
            vectors = compose(vectors, givens.quaternion());
            symmetric = multiply(&transpose(&turn), &multiply(&symmetric, &turn));
        }
    }
    let [x, y, z, w] = vectors;
    let factor = 1.0 / (x * x + (y * y + (z * z + w * w))).sqrt();
    vectors.map(|part| part * factor)
}

/// Splits `linear × right` into a rotation and a diagonal, by QR factorisation.
fn factorise(linear: &Matrix, right: Quaternion) -> (Quaternion, [f32; 3]) {
    let mut rest = multiply(linear, &rotation_matrix(right));
    let vanishes =
        [0, 1].map(|column| rest.iter().map(|row| row[column] * row[column]).sum::<f32>() < NEGLIGIBLE);
    let mut left = NO_ROTATION;
    for (p, q) in PLANES {
        // A column of zeroes has no direction, so the plane's other column decides.
        let givens = if vanishes[p] {
            Givens::eliminating(rest[q][q], -rest[p][q], (p, q))
        } else {
            Givens::eliminating(rest[p][p], rest[q][p], (p, q))
        };
        left = compose(left, givens.quaternion());
        rest = multiply(&transpose(&givens.matrix()), &rest);
    }
    (left, [0, 1, 2].map(|index| rest[index][index]))
}

fn matrix(element: impl Fn(usize, usize) -> f32) -> Matrix {
    std::array::from_fn(|row| std::array::from_fn(|column| element(row, column)))
}

fn transpose(rows: &Matrix) -> Matrix {
    matrix(|row, column| rows[column][row])
}

fn multiply(a: &Matrix, b: &Matrix) -> Matrix {
    matrix(|row, column| a[row][0] * b[0][column] + (a[row][1] * b[1][column] + a[row][2] * b[2][column]))
}

fn compose([ax, ay, az, aw]: Quaternion, [bx, by, bz, bw]: Quaternion) -> Quaternion {
    [
        aw * bx + (ax * bw + (ay * bz - az * by)),
        aw * by + (-ax * bz + (ay * bw + az * bx)),
        aw * bz + (ax * by + (-ay * bx + az * bw)),
        aw * bw + (-ax * bx + (-ay * by - az * bz)),
    ]
}

fn rotation_matrix([x, y, z, w]: Quaternion) -> Matrix {
    let (xx, yy, zz, ww) = (x * x, y * y, z * z, w * w);
    let [xy, xz, yz, xw, yw, zw] =
        [x * y, x * z, y * z, x * w, y * w, z * w].map(|product| product + product);
    [
        [ww + xx - zz - yy, xy - zw, yw + xz],
        [zw + xy, yy - zz + ww - xx, yz - xw],
        [xz - yw, yz + xw, zz - yy - xx + ww],
    ]
}
