//! Small compounds of ints, read without becoming tags.

use super::END;
use crate::TagType;
use crate::measure::TAG_SIZE;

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
    pub(super) fn read(&mut self, mut bytes: &'a [u8]) -> Option<(&'a [u8], u64)> {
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
        (*kind == is_list).then_some(ints.as_chunks().0)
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
