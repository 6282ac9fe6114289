//! Anvil region files: 32 by 32 chunks behind a table of where each one is.

use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use dps_nbt::binary::{self, BinaryError, Compression};
use dps_nbt::{Compound, MAX_LOGICAL_SIZE};
use dps_source::files::Files;
use dps_world::ChunkPos;
use twox_hash::XxHash32;

const SECTOR_BYTES: u64 = 4096;
const HEADER_SECTORS: u64 = 2;

/// Set in the compression byte of a chunk that was too large for the region, and has a file of its own.
const EXTERNAL: u8 = 0x80;

/// Why a chunk could not be read.
#[derive(Debug, thiserror::Error)]
pub(super) enum RegionError {
    #[error("{0}")]
    Io(io::Error),
    #[error("{0}")]
    Corrupt(&'static str),
    #[error("its compression has the unknown type {0}")]
    UnknownCompression(u8),
    #[error(transparent)]
    Nbt(#[from] BinaryError),
}

impl From<io::Error> for RegionError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::Corrupt("the file is cut short"),
            _ => Self::Io(error),
        }
    }
}

fn read_array<const N: usize>(source: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    source.read_exact(&mut bytes).map(|()| bytes)
}

/// Reads a chunk from the region files in `folder`. There is none if it or its region was never saved.
pub(super) fn read_chunk(
    files: &Files,
    folder: &Path,
    ChunkPos { x, z }: ChunkPos,
) -> Result<Option<Compound>, RegionError> {
    let path = folder.join(format!("r.{}.{}.mca", x >> 5, z >> 5));
    let mut file = match files.metadata(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        // The game leaves empty files for regions that it opened and never wrote to. A pipe has no length either.
        Ok(metadata) if metadata.len == 0 => return Ok(None),
        _ => files.open(&path)?,
    };
    let table: [u8; SECTOR_BYTES as usize] = read_array(&mut file)?;
    let location = u64::from(u32::from_be_bytes(table.as_chunks().0[((z & 31) * 32 + (x & 31)) as usize]));
    if location == 0 {
        return Ok(None);
    }
    let (first_sector, sectors) = (location >> 8, location & 0xFF);
    file.seek(SeekFrom::Start(first_sector * SECTOR_BYTES))?;
    let (len, [compression]) = (u32::from_be_bytes(read_array(&mut file)?), read_array(&mut file)?);
    if first_sector < HEADER_SECTORS || len == 0 || u64::from(len) + 4 > sectors * SECTOR_BYTES {
        return Err(RegionError::Corrupt("its place in the region is impossible"));
    }
    let mut bytes = vec![0; len as usize - 1];
    file.read_exact(&mut bytes)?;
    if compression & EXTERNAL != 0 {
        bytes = files.read_input(&folder.join(format!("c.{x}.{z}.mcc")))?;
    }
    Ok(Some(match compression & !EXTERNAL {
        1 => binary::read(&bytes, Compression::Gzip)?,
        2 => binary::read(&bytes, Compression::Zlib)?,
        3 => binary::read(&bytes, Compression::None)?,
        4 => binary::read(&decompress_lz4(&bytes)?, Compression::None)?,
        unknown => return Err(RegionError::UnknownCompression(unknown)),
    }))
}

/// Reads the block stream of lz4-java, which is not LZ4's own frame format. An empty block ends it.
fn decompress_lz4(mut stream: &[u8]) -> Result<Vec<u8>, RegionError> {
    const STORED: u8 = 0x10;
    const COMPRESSED: u8 = 0x20;
    const CHECKSUM_SEED: u32 = 0x9747_B28C;
    const CHECKSUM_BITS: u32 = 0x0FFF_FFFF;
    let damaged = || RegionError::Corrupt("its LZ4 data is damaged");
    let mut output = Vec::new();
    while !stream.is_empty() {
        let (magic, [token]) = (read_array(&mut stream)?, read_array(&mut stream)?);
        let mut number = || read_array(&mut stream).map(u32::from_le_bytes);
        let (stored_len, len, checksum) = (number()? as usize, number()?, number()?);
        if &magic != b"LZ4Block" || output.len() as u64 + u64::from(len) > MAX_LOGICAL_SIZE {
            return Err(damaged());
        }
        if len == 0 {
            break;
        }
        let stored = stream.split_off(..stored_len).ok_or_else(damaged)?;
        let block = match token & 0xF0 {
            STORED => stored.to_vec(),
            COMPRESSED => lz4_flex::block::decompress(stored, len as usize).map_err(|_| damaged())?,
            _ => return Err(damaged()),
        };
        if block.len() != len as usize || XxHash32::oneshot(CHECKSUM_SEED, &block) & CHECKSUM_BITS != checksum
        {
            return Err(damaged());
        }
        output.extend(block);
    }
    Ok(output)
}
