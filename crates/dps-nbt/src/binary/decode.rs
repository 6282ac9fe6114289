//! Uncompressed bytes to tags.

use std::borrow::Cow;

use super::{BinaryError, END, unwrapped};
use crate::measure::TAG_SIZE;
use crate::{Compound, List, MAX_DEPTH, MAX_LOGICAL_SIZE, Tag, TagType};

/// Every type, in the order of its byte from 1.
const TYPES: [TagType; 12] = {
    use TagType::*;
    [Byte, Short, Int, Long, Float, Double, ByteArray, String, List, Compound, IntArray, LongArray]
};

/// The key of a list in the root, and what is offered its [`IntRecord`]s.
type Sieve<'s> = (&'s str, &'s mut dyn FnMut(&IntRecord) -> bool);

/// A small compound of ints and lists of ints, read where it lies.
#[derive(Debug, Default)]
pub struct IntRecord<'a> {
    /// The name of each field, whether it is a list, and the bytes of its ints.
    fields: [(&'a [u8], bool, &'a [u8]); 4],
    len: usize,
}

impl<'a> IntRecord<'a> {
    /// Reads the record that `bytes` start with, and gives what follows it and its logical size.
    #[inline]
    fn read(&mut self, mut bytes: &'a [u8]) -> Option<(&'a [u8], u64)> {
        const INT: u8 = TagType::Int as u8;
        const LIST: u8 = TagType::List as u8;
        let mut size = TAG_SIZE;
        self.len = 0;
        loop {
            let (kind, length, rest) = match bytes {
                [END, rest @ ..] => return Some((rest, size)),
                [kind, high, low, rest @ ..] => (*kind, u16::from_be_bytes([*high, *low]), rest),
                _ => return None,
            };
            let (name, rest) = rest.split_at_checked(length.into())?;
            let (count, rest) = match (kind, rest) {
                (INT, _) => (1, rest),
                (LIST, [INT, 0, 0, 0, count, rest @ ..]) => (*count, rest),
                _ => return None,
            };
            let (ints, rest) = rest.split_at_checked(usize::from(count) * size_of::<i32>())?;
            *self.fields.get_mut(self.len)? = (name, kind == LIST, ints);
            size += u64::from(length) + TAG_SIZE * (u64::from(count) + u64::from(kind == LIST));
            (self.len, bytes) = (self.len + 1, rest);
        }
    }

    #[inline]
    fn field(&self, name: &str, is_list: bool) -> Option<&[[u8; 4]]> {
        let (_, kind, ints) = self.fields[..self.len].iter().rfind(|field| field.0 == name.as_bytes())?;
        (*kind == is_list).then(|| ints.as_chunks().0)
    }

    /// How many fields it has.
    #[inline]
    pub fn field_count(&self) -> usize {
        self.len
    }

    /// The field `name`, if it is an int.
    #[inline]
    pub fn int(&self, name: &str) -> Option<i32> {
        self.field(name, false)?.first().copied().map(i32::from_be_bytes)
    }

    /// The field `name`, if it is a list of `N` ints.
    #[inline]
    pub fn list<const N: usize>(&self, name: &str) -> Option<[i32; N]> {
        <[_; N]>::try_from(self.field(name, true)?).ok().map(|ints| ints.map(i32::from_be_bytes))
    }
}

pub(super) fn root(bytes: &[u8], sieve: Option<Sieve>) -> Result<Compound, BinaryError> {
    let mut decoder = Decoder { bytes, offset: 0, budget: MAX_LOGICAL_SIZE };
    if decoder.tag_type()? != Some(TagType::Compound) {
        return Err(decoder.malformed("the root is not a compound"));
    }
    decoder.string()?;
    decoder.compound(0, sieve)
}

struct Decoder<'a> {
    bytes: &'a [u8],
    offset: usize,
    /// How much more logical size may be decoded.
    budget: u64,
}

impl<'a> Decoder<'a> {
    fn malformed(&self, cause: &'static str) -> BinaryError {
        BinaryError::Malformed { offset: self.offset, cause }
    }

    fn truncated(&self) -> BinaryError {
        BinaryError::Truncated { offset: self.bytes.len() }
    }

    fn spend(&mut self, size: u64) -> Result<(), BinaryError> {
        self.budget = self.budget.checked_sub(size).ok_or(BinaryError::TooLarge)?;
        Ok(())
    }

    fn take(&mut self, len: usize) -> Result<&'a [u8], BinaryError> {
        let taken = self.bytes[self.offset..].get(..len).ok_or_else(|| self.truncated())?;
        self.offset += len;
        Ok(taken)
    }

    fn fixed<const N: usize>(&mut self) -> Result<[u8; N], BinaryError> {
        self.take(N)?.try_into().map_err(|_| self.truncated())
    }

    fn tag_type(&mut self) -> Result<Option<TagType>, BinaryError> {
        match self.fixed()? {
            [END] => Ok(None),
            [id] => TYPES
                .get(usize::from(id) - 1)
                .copied()
                .map(Some)
                .ok_or_else(|| self.malformed("unknown tag type")),
        }
    }

    fn length(&mut self) -> Result<usize, BinaryError> {
        usize::try_from(i32::from_be_bytes(self.fixed()?)).map_err(|_| self.malformed("negative length"))
    }

    fn string(&mut self) -> Result<Cow<'a, str>, BinaryError> {
        let len = u16::from_be_bytes(self.fixed()?);
        self.spend(len.into())?;
        Ok(simd_cesu8::mutf8::decode_lossy(self.take(len.into())?))
    }

    fn array<T, const N: usize>(&mut self, number: fn([u8; N]) -> T) -> Result<Vec<T>, BinaryError> {
        let len = self.length()?.saturating_mul(N);
        let bytes = self.take(len)?;
        self.spend(len as u64)?;
        Ok(bytes.as_chunks().0.iter().copied().map(number).collect())
    }

    fn tag(&mut self, tag_type: TagType, depth: usize) -> Result<Tag, BinaryError> {
        self.spend(TAG_SIZE)?;
        match tag_type {
            TagType::List | TagType::Compound if depth >= MAX_DEPTH => Err(BinaryError::TooDeep),
            TagType::List => self.list(depth, None).map(Tag::from),
            TagType::Compound => self.compound(depth, None).map(Tag::from),
            TagType::Byte => self.fixed().map(|bytes| i8::from_be_bytes(bytes).into()),
            TagType::Short => self.fixed().map(|bytes| i16::from_be_bytes(bytes).into()),
            TagType::Int => self.fixed().map(|bytes| i32::from_be_bytes(bytes).into()),
            TagType::Long => self.fixed().map(|bytes| i64::from_be_bytes(bytes).into()),
            TagType::Float => self.fixed().map(|bytes| f32::from_be_bytes(bytes).into()),
            TagType::Double => self.fixed().map(|bytes| f64::from_be_bytes(bytes).into()),
            TagType::String => self.string().map(Tag::from),
            TagType::ByteArray => self.array(i8::from_be_bytes).map(Tag::from),
            TagType::IntArray => self.array(i32::from_be_bytes).map(Tag::from),
            TagType::LongArray => self.array(i64::from_be_bytes).map(Tag::from),
        }
    }

    fn list(&mut self, depth: usize, mut sieve: Option<Sieve>) -> Result<List, BinaryError> {
        let element_type = self.tag_type()?;
        let (mut elements, mut record) = (Vec::new(), IntRecord::default());
        for _ in 0..self.length()? {
            let element_type =
                element_type.ok_or_else(|| self.malformed("a list has elements but no type"))?;
            if let Some((_, take)) = sieve.as_mut().filter(|_| element_type == TagType::Compound)
                && let Some((rest, size)) = record.read(&self.bytes[self.offset..])
                && take(&record)
            {
                self.offset = self.bytes.len() - rest.len();
                self.spend(size)?;
                continue;
            }
            let element = self.tag(element_type, depth + 1)?;
            elements.push(unwrapped(&element).cloned().unwrap_or(element));
        }
        Ok(elements.into())
    }

    fn compound(&mut self, depth: usize, mut sieve: Option<Sieve>) -> Result<Compound, BinaryError> {
        let mut compound = Compound::new();
        while let Some(tag_type) = self.tag_type()? {
            let key = self.string()?;
            let value = match sieve.take_if(|(wanted, _)| tag_type == TagType::List && *wanted == key) {
                None => self.tag(tag_type, depth + 1)?,
                sieve => self.list(depth + 1, sieve)?.into(),
            };
            compound.insert(key, value);
        }
        Ok(compound)
    }
}
