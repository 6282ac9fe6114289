//! A tag, and its type.

use std::borrow::Cow;
use std::fmt;

use smol_str::SmolStr;
use uuid::Uuid;

use crate::{Array, Compound, Elements, List, Measure, java};

/// An NBT value: 24 bytes, cloned in O(1).
///
/// Floats compare as the game's tags do: there is one zero, and NaN equals itself.
#[derive(Clone, Debug)]
pub enum Tag {
    /// `1b`, and also `true` and `false`.
    Byte(i8),
    /// `1s`
    Short(i16),
    /// `1`
    Int(i32),
    /// `1L`
    Long(i64),
    /// `1.0f`
    Float(f32),
    /// `1.0d`
    Double(f64),
    /// `"text"`. See [`java`] for how half of a surrogate pair is held.
    String(SmolStr),
    /// `[1,2]`
    List(List),
    /// `{key:1}`
    Compound(Compound),
    /// `[B;1B,2B]`
    ByteArray(Array<i8>),
    /// `[I;1,2]`
    IntArray(Array<i32>),
    /// `[L;1L,2L]`
    LongArray(Array<i64>),
}

const _: () = assert!(size_of::<Option<Tag>>() <= 24);

/// The type of a [`Tag`], numbered as in the binary form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TagType {
    Byte = 1,
    Short,
    Int,
    Long,
    Float,
    Double,
    ByteArray,
    String,
    List,
    Compound,
    IntArray,
    LongArray,
}

impl TagType {
    /// The type's name in a message, such as `int array`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Byte => "byte",
            Self::Short => "short",
            Self::Int => "int",
            Self::Long => "long",
            Self::Float => "float",
            Self::Double => "double",
            Self::ByteArray => "byte array",
            Self::String => "string",
            Self::List => "list",
            Self::Compound => "compound",
            Self::IntArray => "int array",
            Self::LongArray => "long array",
        }
    }
}

impl fmt::Display for TagType {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// Casts any numeric tag as Java would. Rust's `as` agrees with Java for these targets.
macro_rules! cast {
    ($tag:expr, $target:ty) => {
        match *$tag {
            Tag::Byte(number) => Some(number as $target),
            Tag::Short(number) => Some(number as $target),
            Tag::Int(number) => Some(number as $target),
            Tag::Long(number) => Some(number as $target),
            Tag::Float(number) => Some(number as $target),
            Tag::Double(number) => Some(number as $target),
            _ => None,
        }
    };
}

impl Tag {
    /// The tag's type.
    #[inline]
    pub fn tag_type(&self) -> TagType {
        match self {
            Self::Byte(_) => TagType::Byte,
            Self::Short(_) => TagType::Short,
            Self::Int(_) => TagType::Int,
            Self::Long(_) => TagType::Long,
            Self::Float(_) => TagType::Float,
            Self::Double(_) => TagType::Double,
            Self::String(_) => TagType::String,
            Self::List(_) => TagType::List,
            Self::Compound(_) => TagType::Compound,
            Self::ByteArray(_) => TagType::ByteArray,
            Self::IntArray(_) => TagType::IntArray,
            Self::LongArray(_) => TagType::LongArray,
        }
    }

    /// Whether the tag is one of the six numeric types.
    #[inline]
    pub fn is_number(&self) -> bool {
        self.as_f64().is_some()
    }

    /// Any number as Java's `(byte)` cast gives it.
    pub fn as_i8(&self) -> Option<i8> {
        self.as_i32().map(|number| number as i8)
    }

    /// Any number as Java's `(short)` cast gives it.
    pub fn as_i16(&self) -> Option<i16> {
        self.as_i32().map(|number| number as i16)
    }

    /// Any number as Java's `(int)` cast gives it: a long wraps, and a fraction is cut towards zero.
    #[inline]
    pub fn as_i32(&self) -> Option<i32> {
        cast!(self, i32)
    }

    /// Any number as Java's `(long)` cast gives it.
    #[inline]
    pub fn as_i64(&self) -> Option<i64> {
        cast!(self, i64)
    }

    /// Any number as a float.
    #[inline]
    pub fn as_f32(&self) -> Option<f32> {
        cast!(self, f32)
    }

    /// Any number as a double.
    #[inline]
    pub fn as_f64(&self) -> Option<f64> {
        cast!(self, f64)
    }

    /// Any number as a flag: whether it is non-zero as a byte.
    pub fn as_bool(&self) -> Option<bool> {
        self.as_i8().map(|number| number != 0)
    }

    /// The text of a string.
    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// The tag as a list.
    #[inline]
    pub fn as_list(&self) -> Option<&List> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    /// The tag as a list, to change.
    #[inline]
    pub fn as_list_mut(&mut self) -> Option<&mut List> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    /// The tag as a compound.
    #[inline]
    pub fn as_compound(&self) -> Option<&Compound> {
        if let Self::Compound(compound) = self { Some(compound) } else { None }
    }

    /// The tag as a compound, to change.
    #[inline]
    pub fn as_compound_mut(&mut self) -> Option<&mut Compound> {
        if let Self::Compound(compound) = self { Some(compound) } else { None }
    }

    /// The UUID held by an array or list of four numbers.
    pub fn as_uuid(&self) -> Option<Uuid> {
        let mut parts = self.elements().filter(|parts| parts.len() == 4)?;
        parts
            .try_fold(0, |bits: u128, part| Some(bits << 32 | u128::from(part.as_i32()?.cast_unsigned())))
            .map(Uuid::from_u128)
    }

    /// The number of elements in a list or an array.
    #[inline]
    pub fn element_count(&self) -> Option<usize> {
        match self {
            Self::List(list) => Some(list.len()),
            Self::ByteArray(array) => Some(array.len()),
            Self::IntArray(array) => Some(array.len()),
            Self::LongArray(array) => Some(array.len()),
            _ => None,
        }
    }

    /// One element of a list or an array.
    pub fn element(&self, index: usize) -> Option<Tag> {
        match self {
            Self::List(list) => list.get(index).cloned(),
            Self::ByteArray(array) => array.get(index).copied().map(Self::Byte),
            Self::IntArray(array) => array.get(index).copied().map(Self::Int),
            Self::LongArray(array) => array.get(index).copied().map(Self::Long),
            _ => None,
        }
    }

    /// The elements of a list or an array.
    pub fn elements(&self) -> Option<Elements<'_>> {
        Some(Elements { collection: self, indexes: 0..self.element_count()? })
    }

    /// Whether the tag matches `pattern` as the game tests NBT: compounds and lists may hold more than the
    /// pattern does, and everything else must be equal, type included.
    #[inline(always)]
    pub fn matches(&self, pattern: &Tag) -> bool {
        match (self, pattern) {
            (Self::Int(value), Self::Int(wanted)) => value == wanted,
            (Self::Compound(compound), Self::Compound(pattern)) => compound.matches(pattern),
            (Self::List(list), Self::List(pattern)) => list.matches(pattern),
            _ => self == pattern,
        }
    }

    /// The tag's size and depth. Only the containers changed since they were last measured are walked.
    #[inline(always)]
    pub fn measure(&self) -> Measure {
        match self {
            Self::String(text) => Measure::leaf(text.len()),
            Self::List(list) => list.measure(),
            Self::Compound(compound) => compound.measure(),
            Self::ByteArray(array) => Measure::leaf(size_of_val::<[i8]>(array)),
            Self::IntArray(array) => Measure::leaf(size_of_val::<[i32]>(array)),
            Self::LongArray(array) => Measure::leaf(size_of_val::<[i64]>(array)),
            _ => Measure::leaf(0),
        }
    }

    /// Becomes `value`, and tells whether that was a change.
    #[inline]
    pub(crate) fn replace_if_different(&mut self, value: &Tag) -> bool {
        let different = self != value;
        if different {
            *self = value.clone();
        }
        different
    }
}

impl PartialEq for Tag {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Byte(left), Self::Byte(right)) => left == right,
            (Self::Short(left), Self::Short(right)) => left == right,
            (Self::Int(left), Self::Int(right)) => left == right,
            (Self::Long(left), Self::Long(right)) => left == right,
            (Self::Float(left), Self::Float(right)) => left == right || left.is_nan() && right.is_nan(),
            (Self::Double(left), Self::Double(right)) => left == right || left.is_nan() && right.is_nan(),
            (Self::String(left), Self::String(right)) => left == right,
            (Self::List(left), Self::List(right)) => left == right,
            (Self::Compound(left), Self::Compound(right)) => left == right,
            (Self::ByteArray(left), Self::ByteArray(right)) => left == right,
            (Self::IntArray(left), Self::IntArray(right)) => left == right,
            (Self::LongArray(left), Self::LongArray(right)) => left == right,
            _ => false,
        }
    }
}

impl Eq for Tag {}

macro_rules! tag_from {
    ($($source:ty => |$value:ident| $tag:expr;)*) => {$(
        impl From<$source> for Tag {
            #[inline]
            fn from($value: $source) -> Self {
                $tag
            }
        }
    )*};
}

tag_from! {
    bool => |flag| Self::Byte(flag.into());
    i8 => |number| Self::Byte(number);
    i16 => |number| Self::Short(number);
    i32 => |number| Self::Int(number);
    i64 => |number| Self::Long(number);
    // Adding zero turns -0.0, which the game's tags cannot hold, into 0.0.
    f32 => |number| Self::Float(number + 0.0);
    f64 => |number| Self::Double(number + 0.0);
    &str => |text| Self::String(SmolStr::new(java::join_surrogates(text)));
    String => |text| text.as_str().into();
    &String => |text| text.as_str().into();
    Cow<'_, str> => |text| Self::from(&*text);
    SmolStr => |text| Self::String(text);
    List => |list| Self::List(list);
    Compound => |compound| Self::Compound(compound);
    Vec<Tag> => |elements| Self::List(elements.into());
    Vec<i8> => |numbers| Self::ByteArray(numbers.into());
    Vec<i32> => |numbers| Self::IntArray(numbers.into());
    Vec<i64> => |numbers| Self::LongArray(numbers.into());
    Uuid => |uuid| Vec::from([96, 64, 32, 0].map(|shift| (uuid.as_u128() >> shift) as i32)).into();
    &Tag => |tag| tag.clone();
}
