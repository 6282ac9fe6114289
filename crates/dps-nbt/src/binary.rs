//! The binary form of NBT, as in structure files and saved worlds.

mod decode;
mod encode;

use std::borrow::Cow;
use std::io::{Read, Write};

use flate2::read::{GzDecoder, ZlibDecoder};
use flate2::write::{GzEncoder, ZlibEncoder};

pub use self::decode::IntRecord;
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
    decode::root(&decompress(bytes, compression)?, None)
}

/// As [`read`], but each compound that holds only ints in the root's list `key` is first offered to `take`, and is
/// left out if that takes it. So a list of a million small records need never be held as tags.
pub fn read_sifting(
    bytes: &[u8],
    compression: Compression,
    key: &str,
    take: &mut dyn FnMut(&IntRecord) -> bool,
) -> Result<Compound, BinaryError> {
    decode::root(&decompress(bytes, compression)?, Some((key, take)))
}

/// The bytes that [`read`] decodes.
pub fn decompress(bytes: &[u8], compression: Compression) -> Result<Cow<'_, [u8]>, BinaryError> {
    /// No stream inflates to more times its size than this.
    const BEST_RATIO: usize = 1032;
    match compression {
        Compression::Gzip => {
            // The trailer claims the size, which spares growing the buffer.
            let claimed = bytes.last_chunk().map_or(0, |size| u32::from_le_bytes(*size) as usize);
            inflate(GzDecoder::new(bytes), claimed.min(bytes.len().saturating_mul(BEST_RATIO)))
                .map(Cow::Owned)
        }
        Compression::Zlib => inflate(ZlibDecoder::new(bytes), 0).map(Cow::Owned),
        Compression::None => Ok(Cow::Borrowed(bytes)),
    }
}

fn inflate(decoder: impl Read, expected: usize) -> Result<Vec<u8>, BinaryError> {
    let mut bytes = Vec::with_capacity(expected.min(MAX_LOGICAL_SIZE as usize));
    let len = decoder.take(MAX_LOGICAL_SIZE + 1).read_to_end(&mut bytes)?;
    if len as u64 > MAX_LOGICAL_SIZE { Err(BinaryError::TooLarge) } else { Ok(bytes) }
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
