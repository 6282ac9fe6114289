//! Positions and angles as commands write them: absolute, relative (`~`) and local (`^`).

use dps_game::math::{Axis, Rotation, SineTable, Vec3, wrap_degrees};
use dps_nbt::{Reader, SyntaxError};

type Result<T> = std::result::Result<T, SyntaxError>;

/// One number of a position or rotation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coordinate {
    /// The coordinate itself, or the offset if it is relative.
    pub value: f64,
    /// Whether it was written with `~`.
    pub relative: bool,
}

/// How an absolute coordinate is read.
#[derive(Clone, Copy, PartialEq)]
enum Absolute {
    /// As written.
    Exact,
    /// A number without a point means the middle of the block.
    Centered,
    /// Only whole numbers.
    Whole,
}

impl Coordinate {
    const HERE: Self = Self { value: 0.0, relative: true };

    /// The coordinate for a source at `origin`.
    #[inline]
    pub fn resolve(self, origin: f64) -> f64 {
        if self.relative { self.value + origin } else { self.value }
    }

    #[inline(always)]
    fn read(reader: &mut Reader<'_>, absolute: Absolute) -> Result<Self> {
        match reader.peek() {
            Some('^') => return Err(mixed_kinds(reader)),
            None => return Err(reader.error("expected a coordinate")),
            _ => {}
        }
        if reader.eat('~') {
            return Ok(Self { value: read_offset(reader)?, relative: true });
        }
        let start = reader.cursor();
        // The game reads the nothing between two spaces as 0.
        let mut value = match absolute {
            Absolute::Whole if !at_separator(reader) => f64::from(reader.read_int()?),
            _ => read_offset(reader)?,
        };
        if absolute == Absolute::Centered && reader.text_from(start).bytes().all(|byte| byte != b'.') {
            value += 0.5;
        }
        Ok(Self { value, relative: false })
    }
}

#[inline(always)]
fn at_separator(reader: &Reader<'_>) -> bool {
    matches!(reader.peek(), None | Some(' '))
}

#[inline(always)]
fn read_offset(reader: &mut Reader<'_>) -> Result<f64> {
    if at_separator(reader) { Ok(0.0) } else { reader.read_double() }
}

#[cold]
fn mixed_kinds(reader: &Reader<'_>) -> SyntaxError {
    reader
        .error("cannot mix world and local coordinates")
        .with_hint("write `^` before all three coordinates of a position, or before none")
}

/// Steps over the space between two of the `count` coordinates that begin at `start`.
#[inline(always)]
fn separator(reader: &mut Reader<'_>, start: usize, count: usize) -> Result<()> {
    if reader.eat(' ') {
        Ok(())
    } else if reader.at_end() {
        Err(reader.error_from(start, format!("expected {count} coordinates")))
    } else {
        Err(reader.error("expected a space after the coordinate"))
    }
}

#[inline(always)]
fn read_world<const N: usize>(reader: &mut Reader<'_>, kinds: [Absolute; N]) -> Result<[Coordinate; N]> {
    let start = reader.cursor();
    let mut coordinates = [Coordinate::HERE; N];
    for (index, (coordinate, kind)) in coordinates.iter_mut().zip(kinds).enumerate() {
        if index > 0 {
            separator(reader, start, N)?;
        }
        *coordinate = Coordinate::read(reader, kind)?;
    }
    Ok(coordinates)
}

/// A position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Coordinates {
    /// x, y and z, each absolute or relative.
    World([Coordinate; 3]),
    /// Left, up and forwards from the source's anchor.
    Local(Vec3),
}

impl Coordinates {
    /// `~ ~ ~`.
    pub const HERE: Self = Self::World([Coordinate::HERE; 3]);

    /// How far it is from the source, if it is written with `~` three times.
    pub fn as_offset(&self) -> Option<Vec3> {
        let Self::World(all @ [x, y, z]) = self else { return None };
        all.iter().all(|each| each.relative).then(|| Vec3::new(x.value, y.value, z.value))
    }

    /// Reads a position, in which a whole x or z means the middle of the block.
    pub fn read(reader: &mut Reader<'_>) -> Result<Self> {
        Self::read_as(reader, [Absolute::Centered, Absolute::Exact, Absolute::Centered])
    }

    /// Reads three numbers that are kept as written, such as a particle's spread.
    pub fn read_exact(reader: &mut Reader<'_>) -> Result<Self> {
        Self::read_as(reader, [Absolute::Exact; 3])
    }

    /// Reads a block's position, whose absolute coordinates are whole.
    pub fn read_block(reader: &mut Reader<'_>) -> Result<Self> {
        Self::read_as(reader, [Absolute::Whole; 3])
    }

    fn read_as(reader: &mut Reader<'_>, kinds: [Absolute; 3]) -> Result<Self> {
        if reader.peek() != Some('^') {
            return read_world(reader, kinds).map(Self::World);
        }
        let start = reader.cursor();
        let mut offsets = [0.0; 3];
        for (index, offset) in offsets.iter_mut().enumerate() {
            if index > 0 {
                separator(reader, start, 3)?;
            }
            if !reader.eat('^') {
                return Err(mixed_kinds(reader));
            }
            *offset = read_offset(reader)?;
        }
        Ok(Self::Local(offsets.into()))
    }

    /// The point for a source at `origin`. Only local coordinates ask for the `anchor`'s position.
    #[inline]
    pub fn resolve(
        &self,
        origin: Vec3,
        rotation: Rotation,
        sines: SineTable,
        anchor: impl FnOnce() -> Vec3,
    ) -> Vec3 {
        match *self {
            Self::World([x, y, z]) => {
                Vec3::new(x.resolve(origin.x), y.resolve(origin.y), z.resolve(origin.z))
            }
            Self::Local(local) => anchor() + rotation.local_offset(local, sines),
        }
    }

    /// The point, if it does not depend on the source.
    pub fn constant(&self) -> Option<Vec3> {
        match self {
            Self::World(axes) if axes.iter().all(|axis| !axis.relative) => {
                Some(axes.map(|axis| axis.value).into())
            }
            _ => None,
        }
    }

    /// Whether the coordinate along `axis` depends on the source.
    pub fn is_relative(&self, axis: Axis) -> bool {
        match self {
            Self::World(axes) => axes[axis as usize].relative,
            Self::Local(_) => true,
        }
    }
}

/// A position without a height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColumnCoordinates {
    /// Eastwards.
    pub x: Coordinate,
    /// Southwards.
    pub z: Coordinate,
}

impl ColumnCoordinates {
    /// Reads x and z, of which a whole one means the middle of the block.
    pub fn read(reader: &mut Reader<'_>) -> Result<Self> {
        read_world(reader, [Absolute::Centered; 2]).map(|[x, z]| Self { x, z })
    }

    /// Reads the x and z of a column of blocks.
    pub fn read_block(reader: &mut Reader<'_>) -> Result<Self> {
        read_world(reader, [Absolute::Whole; 2]).map(|[x, z]| Self { x, z })
    }

    /// The point at the height of `origin`.
    #[inline]
    pub fn resolve(&self, origin: Vec3) -> Vec3 {
        Vec3::new(self.x.resolve(origin.x), origin.y, self.z.resolve(origin.z))
    }
}

/// A yaw and a pitch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RotationCoordinates {
    /// Around the vertical axis.
    pub yaw: Coordinate,
    /// Below the horizon.
    pub pitch: Coordinate,
}

impl RotationCoordinates {
    /// Reads the yaw and then the pitch.
    pub fn read(reader: &mut Reader<'_>) -> Result<Self> {
        read_world(reader, [Absolute::Exact; 2]).map(|[yaw, pitch]| Self { yaw, pitch })
    }

    /// The rotation for a source that has `origin`, neither wrapped nor clamped.
    #[inline]
    pub fn resolve(&self, origin: Rotation) -> Rotation {
        Rotation::new(
            self.yaw.resolve(origin.yaw.into()) as f32,
            self.pitch.resolve(origin.pitch.into()) as f32,
        )
    }
}

/// A yaw alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Angle {
    /// The yaw itself, or the offset if it is relative.
    pub degrees: f32,
    /// Whether it was written with `~`.
    pub relative: bool,
}

impl Angle {
    /// Reads a finite angle.
    pub fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let start = reader.cursor();
        if reader.at_end() {
            return Err(reader.error("expected an angle"));
        }
        let relative = reader.eat('~');
        let degrees = if at_separator(reader) { 0.0 } else { reader.read_float()? };
        if !degrees.is_finite() {
            return Err(reader.error_from(start, "the angle is too large"));
        }
        Ok(Self { degrees, relative })
    }

    /// The wrapped yaw for a source that has `origin`.
    #[inline]
    pub fn resolve(self, origin: Rotation) -> f32 {
        wrap_degrees(if self.relative { self.degrees + origin.yaw } else { self.degrees })
    }
}

/// The set of axes that `execute align` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swizzle([bool; 3]);

impl Swizzle {
    /// Reads any of `x`, `y` and `z`, each at most once.
    pub fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let start = reader.cursor();
        let mut axes = [false; 3];
        for letter in reader.read_to_space().chars() {
            match "xyz".find(letter) {
                Some(axis) if !axes[axis] => axes[axis] = true,
                _ => {
                    return Err(
                        reader.error_from(start, "expected any of `x`, `y` and `z`, each at most once")
                    );
                }
            }
        }
        Ok(Self(axes))
    }

    /// Whether `axis` is in the set.
    pub fn contains(self, axis: Axis) -> bool {
        self.0[axis as usize]
    }

    /// `point`, rounded down along these axes.
    pub fn align(self, point: Vec3) -> Vec3 {
        let (kept, floored) = (point.to_array(), point.block().corner().to_array());
        [0, 1, 2].map(|axis| if self.0[axis] { floored[axis] } else { kept[axis] }).into()
    }
}
