//! The ways in which a pack or an overlay says what formats it is for.

use std::fmt;
use std::ops::RangeInclusive;

use dps_game::{PackFormat, Profile};
use serde_json::{Map, Value};

const ANY_MINOR: u32 = u32::MAX;

/// A key of a JSON object, as far as it could be read.
#[derive(Clone, Copy, Debug)]
pub(super) enum Field<T> {
    Absent,
    Malformed,
    Given(T),
}

impl<T> Field<T> {
    fn read(value: Option<&Value>, read: impl FnOnce(&Value) -> Option<T>) -> Self {
        match value {
            None | Some(Value::Null) => Self::Absent,
            Some(value) => read(value).map_or(Self::Malformed, Self::Given),
        }
    }

    pub(super) fn given(self) -> Option<T> {
        match self {
            Self::Given(value) => Some(value),
            Self::Absent | Self::Malformed => None,
        }
    }

    pub(super) fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }
}

/// Whose formats these are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Pack,
    Overlay,
}

impl Owner {
    /// The key of the range of major formats.
    pub(super) fn majors_key(self) -> &'static str {
        match self {
            Self::Pack => "supported_formats",
            Self::Overlay => "formats",
        }
    }

    /// The key that the other owner uses for it.
    pub(super) fn mistaken_key(self) -> &'static str {
        match self {
            Self::Pack => Self::Overlay.majors_key(),
            Self::Overlay => Self::Pack.majors_key(),
        }
    }
}

/// The format fields of a pack or an overlay.
#[derive(Debug)]
pub(crate) struct Formats {
    pub(super) owner: Owner,
    /// An overlay has none.
    pub(super) pack_format: Field<u32>,
    /// `supported_formats` or `formats`, from the least to the greatest.
    pub(super) majors: Field<[u32; 2]>,
    pub(super) min_format: Field<PackFormat>,
    pub(super) max_format: Field<PackFormat>,
    pub(super) has_mistaken_key: bool,
    /// The first number that has decimals, with its key.
    pub(super) fraction: Option<(&'static str, f64)>,
}

impl Formats {
    pub(super) fn read(owner: Owner, fields: &Map<String, Value>) -> Self {
        let pack_format = fields.get("pack_format").filter(|_| owner == Owner::Pack);
        let [majors, min, max] = [owner.majors_key(), "min_format", "max_format"].map(|key| fields.get(key));
        Self {
            owner,
            pack_format: Field::read(pack_format, whole),
            majors: Field::read(majors, read_majors),
            min_format: Field::read(min, |min| read_format(min, 0)),
            max_format: Field::read(max, |max| read_format(max, ANY_MINOR)),
            has_mistaken_key: fields.contains_key(owner.mistaken_key()),
            fraction: (["pack_format", owner.majors_key(), "min_format", "max_format"].into_iter())
                .zip([pack_format, majors, min, max])
                .find_map(|(key, value)| Some((key, fraction(value?)?))),
        }
    }

    /// The range that `profile` goes by: that of its own generation of fields if given, or else the other.
    pub(crate) fn range(&self, profile: &Profile) -> Option<FormatRange> {
        let (min, max) = (self.min_format.given(), self.max_format.given());
        let with_minors = min.zip(max).map(|(min, max)| FormatRange { min, max });
        let majors = self.majors.given().or(self.pack_format.given().map(|only| [only; 2]));
        let majors = majors.map(FormatRange::of_majors);
        let range =
            if profile.has_minor_pack_formats() { with_minors.or(majors) } else { majors.or(with_minors) };
        range.or_else(|| min.or(max).map(|end| FormatRange::of_majors([end.major; 2])))
    }

    /// The key that [`range`](Self::range) goes by first.
    pub(super) fn leading_key(&self, profile: &Profile) -> &'static str {
        match (self.min_format, self.majors, self.pack_format) {
            (Field::Given(_), ..) if profile.has_minor_pack_formats() => "min_format",
            (_, Field::Given(_), _) => self.owner.majors_key(),
            (.., Field::Given(_)) => "pack_format",
            _ => "min_format",
        }
    }

    pub(crate) fn include(&self, profile: &Profile) -> bool {
        self.range(profile).is_some_and(|range| (range.min..=range.max).contains(&profile.pack_format()))
    }
}

/// A number as the game reads it into an integer, which drops any decimals.
fn whole(number: &Value) -> Option<u32> {
    number.as_f64().filter(|number| *number >= 0.0).map(|number| number as u32)
}

fn read_format(format: &Value, default_minor: u32) -> Option<PackFormat> {
    match format.as_array().map_or(std::slice::from_ref(format), Vec::as_slice) {
        [major] => Some(PackFormat { major: whole(major)?, minor: default_minor }),
        [major, minor] => Some(PackFormat { major: whole(major)?, minor: whole(minor)? }),
        _ => None,
    }
}

fn read_majors(range: &Value) -> Option<[u32; 2]> {
    let (min, max) = match range {
        Value::Array(ends) if ends.len() == 2 => (&ends[0], &ends[1]),
        Value::Object(ends) => (ends.get("min_inclusive")?, ends.get("max_inclusive")?),
        only => (only, only),
    };
    Some([whole(min)?, whole(max)?])
}

fn fraction(value: &Value) -> Option<f64> {
    match value {
        Value::Array(parts) => parts.iter().find_map(fraction),
        Value::Object(parts) => parts.values().find_map(fraction),
        _ => value.as_f64().filter(|number| number.fract() != 0.0),
    }
}

/// The formats from `min` to `max` inclusive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FormatRange {
    pub(super) min: PackFormat,
    pub(super) max: PackFormat,
}

impl FormatRange {
    fn of_majors([min, max]: [u32; 2]) -> Self {
        Self { min: PackFormat { major: min, minor: 0 }, max: PackFormat { major: max, minor: ANY_MINOR } }
    }
}

impl From<FormatRange> for RangeInclusive<PackFormat> {
    fn from(range: FormatRange) -> Self {
        range.min..=range.max
    }
}

impl fmt::Display for FormatRange {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let max = if self.max.minor == ANY_MINOR { PackFormat { minor: 0, ..self.max } } else { self.max };
        if self.min == max {
            write!(formatter, "format {max}")
        } else {
            write!(formatter, "formats {} to {max}", self.min)
        }
    }
}
