//! The keys of a compound.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::{cmp, fmt};

use smol_str::SmolStr;

/// A compound's key, with a fingerprint that settles most comparisons without reading the text.
#[derive(Clone)]
pub struct Key {
    fingerprint: Fingerprint,
    text: SmolStr,
}

/// A text of up to seven bytes itself, with its length; or the hash of a longer one, with the top bit set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    const HASHED: u64 = 1 << 63;

    /// Simple enough for the compiler to work out, where the text is a constant.
    #[inline(always)]
    pub(crate) fn of(text: &str) -> Self {
        let (bytes, length) = (text.as_bytes(), text.len() as u64);
        let Some(last) = bytes.last_chunk() else {
            return Self(bytes.iter().fold(length, |packed, &byte| packed << 8 | u64::from(byte)));
        };
        let absorb = |hash: u64, word: &[u8; 8]| mix(hash ^ u64::from_le_bytes(*word));
        Self(absorb(bytes.as_chunks().0.iter().fold(length, absorb), last) | Self::HASHED)
    }

    #[inline]
    pub(crate) fn is_exact(self) -> bool {
        self.0 & Self::HASHED == 0
    }

    /// A well-mixed hash for a table.
    #[inline]
    pub(crate) fn spread(self) -> u64 {
        mix(self.0)
    }

    /// The one bit that stands for it in a summary of keys.
    #[inline]
    pub(crate) fn bit(self) -> u64 {
        1 << (self.spread() % 64)
    }
}

#[inline]
fn mix(word: u64) -> u64 {
    let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

impl Key {
    /// The key spelled `text`.
    #[inline]
    pub fn new(text: impl Into<SmolStr>) -> Self {
        let text = text.into();
        Self { fingerprint: Fingerprint::of(&text), text }
    }

    /// The same for a constant, which costs no copy.
    #[inline]
    pub fn constant(text: &'static str) -> Self {
        Self { fingerprint: Fingerprint::of(text), text: SmolStr::new_static(text) }
    }

    /// The key's text.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.text
    }

    #[inline]
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// Whether this is the key with that fingerprint. `text` is asked for only when the fingerprint is a hash.
    #[inline]
    pub(crate) fn is<'a>(&self, fingerprint: Fingerprint, text: impl FnOnce() -> &'a str) -> bool {
        self.fingerprint == fingerprint && (fingerprint.is_exact() || is_same_long_text(self, text()))
    }
}

/// Compares texts of eight bytes or more. Most keys are short enough to need no call for it.
#[inline]
fn is_same_long_text(one: &str, other: &str) -> bool {
    let (one, other) = (one.as_bytes(), other.as_bytes());
    if one.len() > 16 || one.len() != other.len() {
        return one == other;
    }
    one.first_chunk::<8>() == other.first_chunk() && one.last_chunk::<8>() == other.last_chunk()
}

impl Deref for Key {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<str> for Key {
    fn as_ref(&self) -> &str {
        self
    }
}

impl PartialEq for Key {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.is(other.fingerprint, || other.as_str())
    }
}

impl Eq for Key {}

impl PartialEq<str> for Key {
    fn eq(&self, other: &str) -> bool {
        self.as_str() == other
    }
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.fingerprint.spread());
    }
}

/// Java's order of strings, in which the game prints keys.
impl Ord for Key {
    fn cmp(&self, other: &Self) -> cmp::Ordering {
        crate::java::compare(self, other)
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}

macro_rules! key_from_text {
    ($($text:ty),*) => {$(
        impl From<$text> for Key {
            #[inline]
            fn from(text: $text) -> Self {
                Self::new(text)
            }
        }
    )*};
}

key_from_text!(&str, String, &String, SmolStr, std::borrow::Cow<'_, str>);

impl From<&Key> for Key {
    #[inline]
    fn from(key: &Key) -> Self {
        key.clone()
    }
}
