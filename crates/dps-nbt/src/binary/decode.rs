//! A stream of bytes to tags.

use std::borrow::Cow;
use std::io::{self, Read};

use super::{BinaryError, END, Inflater, IntRecord, unwrapped};
use crate::measure::TAG_SIZE;
use crate::{Compound, Key, List, MAX_DEPTH, MAX_LOGICAL_SIZE, Tag, TagType};

/// Every type, in the order of its byte from 1.
const TYPES: [TagType; 12] = {
    use TagType::*;
    [Byte, Short, Int, Long, Float, Double, ByteArray, String, List, Compound, IntArray, LongArray]
};

/// How many bytes are inflated at a time, and how many of them an [`IntRecord`] is looked for in.
const WINDOW: usize = 1 << 16;
const RECORD_WINDOW: usize = 256;

/// The key of a list in the root, and what is offered its [`IntRecord`]s.
type Sieve<'s> = (&'s str, &'s mut dyn FnMut(&IntRecord) -> bool);

pub(super) fn root(source: Inflater, sieve: Option<Sieve>) -> Result<Compound, BinaryError> {
    let mut decoder = Decoder { source, window: Vec::new(), passed: 0, offset: 0, budget: MAX_LOGICAL_SIZE };
    let root = decoder.root(sieve);
    if matches!(root, Err(BinaryError::Compression(_))) {
        return root;
    }
    // A checksum comes last, and damage that it shows is the cause of any other error.
    io::copy(&mut decoder.source, &mut io::sink())?;
    if decoder.source.limit() == 0 { Err(BinaryError::TooLarge) } else { root }
}

struct Decoder<'a> {
    source: Inflater<'a>,
    /// The bytes in hand, how many came before them, and how many of them have been decoded.
    window: Vec<u8>,
    passed: usize,
    offset: usize,
    /// How much more logical size may be decoded.
    budget: u64,
}

impl Decoder<'_> {
    fn root(&mut self, sieve: Option<Sieve>) -> Result<Compound, BinaryError> {
        if self.tag_type()? != Some(TagType::Compound) {
            return Err(self.malformed("the root is not a compound"));
        }
        self.string()?;
        self.compound(0, sieve)
    }

    fn malformed(&self, cause: &'static str) -> BinaryError {
        BinaryError::Malformed { offset: self.passed + self.offset, cause }
    }

    /// Brings the next `len` bytes into the window, or all that are left.
    #[inline]
    fn look_ahead(&mut self, len: usize) -> io::Result<()> {
        if self.window.len() - self.offset < len { self.slide(len) } else { Ok(()) }
    }

    #[cold]
    fn slide(&mut self, len: usize) -> io::Result<()> {
        self.window.drain(..self.offset);
        self.passed += std::mem::take(&mut self.offset);
        self.source.by_ref().take(len.max(WINDOW) as u64).read_to_end(&mut self.window).map(drop)
    }

    fn spend(&mut self, size: u64) -> Result<(), BinaryError> {
        self.budget = self.budget.checked_sub(size).ok_or(BinaryError::TooLarge)?;
        Ok(())
    }

    #[inline]
    fn take(&mut self, len: usize) -> Result<&[u8], BinaryError> {
        self.look_ahead(len)?;
        let end = self.passed + self.window.len();
        let taken = self.window[self.offset..].get(..len).ok_or(BinaryError::Truncated { offset: end })?;
        self.offset += len;
        Ok(taken)
    }

    fn fixed<const N: usize>(&mut self) -> Result<[u8; N], BinaryError> {
        let mut bytes = [0; N];
        bytes.copy_from_slice(self.take(N)?);
        Ok(bytes)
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

    fn string(&mut self) -> Result<Cow<'_, str>, BinaryError> {
        let len = u16::from_be_bytes(self.fixed()?);
        self.spend(len.into())?;
        Ok(simd_cesu8::mutf8::decode_lossy(self.take(len.into())?))
    }

    fn array<T, const N: usize>(&mut self, number: fn([u8; N]) -> T) -> Result<Vec<T>, BinaryError> {
        let len = self.length()?.saturating_mul(N);
        let numbers = self.take(len)?.as_chunks().0.iter().copied().map(number).collect();
        self.spend(len as u64).map(|()| numbers)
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
        let mut elements = Vec::new();
        for _ in 0..self.length()? {
            let element_type =
                element_type.ok_or_else(|| self.malformed("a list has elements but no type"))?;
            if let Some((_, take)) = sieve.as_mut().filter(|_| element_type == TagType::Compound)
                && self.sift(take)?
            {
                continue;
            }
            let element = self.tag(element_type, depth + 1)?;
            elements.push(unwrapped(&element).cloned().unwrap_or(element));
        }
        Ok(elements.into())
    }

    /// Passes over the compound that comes next, if it is a record that `take` takes.
    fn sift(&mut self, take: &mut dyn FnMut(&IntRecord) -> bool) -> Result<bool, BinaryError> {
        self.look_ahead(RECORD_WINDOW)?;
        let mut record = IntRecord::default();
        let Some((rest, size)) = record.read(&self.window[self.offset..]).filter(|_| take(&record)) else {
            return Ok(false);
        };
        self.offset = self.window.len() - rest.len();
        self.spend(size).map(|()| true)
    }

    fn compound(&mut self, depth: usize, mut sieve: Option<Sieve>) -> Result<Compound, BinaryError> {
        let mut compound = Compound::new();
        while let Some(tag_type) = self.tag_type()? {
            let key = Key::from(self.string()?);
            let value = match sieve.take_if(|(wanted, _)| tag_type == TagType::List && key == **wanted) {
                None => self.tag(tag_type, depth + 1)?,
                sieve => self.list(depth + 1, sieve)?.into(),
            };
            compound.insert(key, value);
        }
        Ok(compound)
    }
}
