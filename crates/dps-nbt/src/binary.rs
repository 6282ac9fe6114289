//! The binary form of NBT, as in structure files and saved worlds.

mod decode;
mod encode;
mod record;

use std::borrow::Cow;
use std::io::{Read, Take, Write};

use flate2::read::{GzDecoder, ZlibDecoder};
use flate2::write::{GzEncoder, ZlibEncoder};

pub use self::record::IntRecord;
use crate::{Compound, MAX_DEPTH, MAX_LOGICAL_SIZE};

/// How the bytes are wrapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compression {
    /// Structures, `level.dat` and player data.
    Gzip,
    /// Most chunks.
    Zlib,
    /// Not compressed.
    None,
}

/// Why binary NBT could not be read or written. Offsets are into the uncompressed bytes.
#[derive(Debug, thiserror::Error)]
pub enum BinaryError {
    /// The compressed stream is damaged, or is not of the kind expected.
    #[error("the NBT's compression is damaged: {0}")]
    Compression(#[from] std::io::Error),
    /// The data stops in the middle of a tag.
    #[error("the NBT is cut short at byte {offset}")]
    Truncated { offset: usize },
    /// The data is not NBT.
    #[error("the NBT is damaged before byte {offset}: {cause}")]
    Malformed { offset: usize, cause: &'static str },
    /// The nesting passes [`MAX_DEPTH`].
    #[error("the NBT is nested more than {MAX_DEPTH} deep")]
    TooDeep,
    /// The value passes [`MAX_LOGICAL_SIZE`].
    #[error("the NBT is larger than {} MiB", MAX_LOGICAL_SIZE >> 20)]
    TooLarge,
    /// A string does not fit the format's 16-bit length.
    #[error("a string is longer than the 65,535 bytes that binary NBT can hold")]
    StringTooLong,
}

/// Reads a root compound, ignoring its name. List elements wrapped as `{"": value}` are unwrapped.
pub fn read(bytes: &[u8], compression: Compression) -> Result<Compound, BinaryError> {
    decode::root(inflater(bytes, compression), None)
}

/// As [`read`], but each compound that holds only ints in the root's list `key` is first offered to `take`, and is
/// left out if that takes it. So a list of a million small records need never be held as tags.
pub fn read_sifting(
    bytes: &[u8],
    compression: Compression,
    key: &str,
    take: &mut dyn FnMut(&IntRecord) -> bool,
) -> Result<Compound, BinaryError> {
    decode::root(inflater(bytes, compression), Some((key, take)))
}

/// The bytes that [`read`] decodes.
pub fn decompress(bytes: &[u8], compression: Compression) -> Result<Cow<'_, [u8]>, BinaryError> {
    if compression == Compression::None {
        return Ok(bytes.into());
    }
    let mut inflated = Vec::new();
    let len = inflater(bytes, compression).read_to_end(&mut inflated)?;
    if len as u64 > MAX_LOGICAL_SIZE { Err(BinaryError::TooLarge) } else { Ok(inflated.into()) }
}

/// The uncompressed bytes, up to one more than [`MAX_LOGICAL_SIZE`].
type Inflater<'a> = Take<Box<dyn Read + 'a>>;

fn inflater(bytes: &[u8], compression: Compression) -> Inflater<'_> {
    let whole: Box<dyn Read> = match compression {
        Compression::Gzip => Box::new(GzDecoder::new(bytes)),
        Compression::Zlib => Box::new(ZlibDecoder::new(bytes)),
        Compression::None => Box::new(bytes),
    };
    whole.take(MAX_LOGICAL_SIZE + 1)
}

/// Writes a root compound with an empty name. A mixed list is stored as the game stores it from 1.21.5:
/// as a list of compounds, with every other element wrapped as `{"": value}`.
pub fn write(root: &Compound, compression: Compression) -> Result<Vec<u8>, BinaryError> {
    let bytes = encode::root(root)?;
    let level = flate2::Compression::default();
    Ok(match compression {
        Compression::Gzip => {
            let mut encoder = GzEncoder::new(Vec::new(), level);
            encoder.write_all(&bytes).and_then(|()| encoder.finish())?
        }
        Compression::Zlib => {
            let mut encoder = ZlibEncoder::new(Vec::new(), level);
            encoder.write_all(&bytes).and_then(|()| encoder.finish())?
        }
        Compression::None => bytes,
    })
}

/// The type byte that ends a compound, and that an empty list gives as its element type.
const END: u8 = 0;

/// What a compound of the form `{"": value}` wraps.
fn unwrapped(tag: &crate::Tag) -> Option<&crate::Tag> {
    tag.as_compound().filter(|compound| compound.len() == 1)?.get("")
}
