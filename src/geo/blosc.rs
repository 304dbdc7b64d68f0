//! The `.sc` container: Blosc chunks of shuffled LZ4 blocks, then an index.
//!
//! The container's integers are big-endian, and those inside a chunk are little-endian.

use std::io::{self, Write};

use rayon::prelude::*;

use super::error::{ParseError, Result};
use super::limits::{max_decompressed, reserve};

pub(super) const MAGIC: &[u8] = b"scf1";
const END_MAGIC: &[u8] = b"1fcs";
/// The length of the container's header and of its footer: a magic and a `u64`.
const FRAME: usize = 12;
const CHUNK_HEADER: usize = 16;

const SHUFFLED: u8 = 1;
const STORED: u8 = 1 << 1;
const BIT_SHUFFLED: u8 = 1 << 2;
const NOT_SPLIT: u8 = 1 << 4;
const CODEC: u8 = 7 << 5;
const LZ4: u8 = 1 << 5;
/// A block with fewer items than this is one stream, not one for each byte of an item.
const MIN_SPLIT_ITEMS: usize = 128;

/// The bytes that a container holds.
pub(super) fn decompress(file: &[u8]) -> Result<Vec<u8>> {
    let chunks = chunks(file)?;
    let total: u64 = chunks.iter().map(|chunk| chunk.plain_size as u64).sum();
    let limit = max_decompressed(file.len());
    if total > limit {
        return Err(ParseError::too_compressed(FRAME, limit));
    }
    let mut plain = reserve(total as usize, FRAME)?;
    plain.resize(total as usize, 0);
    let mut rest = plain.as_mut_slice();
    let mut jobs = Vec::new();
    for chunk in chunks {
        let (output, after) = rest.split_at_mut(chunk.plain_size);
        jobs.push((chunk, output));
        rest = after;
    }
    let outcomes: Vec<_> = jobs
        .into_par_iter()
        .map_init(Vec::new, |scratch, (chunk, output)| {
            chunk.decompress(output, scratch)
        })
        .collect();
    outcomes.into_iter().collect::<Result<()>>()?;
    Ok(plain)
}

fn chunks(file: &[u8]) -> Result<Vec<Chunk<'_>>> {
    if file.len() < 2 * FRAME || !file.ends_with(END_MAGIC) {
        return Err(ParseError::cut_short(file.len(), "the Blosc container"));
    }
    let length_at = |offset: usize| {
        let length = file[offset..].first_chunk().map(|&n| u64::from_be_bytes(n));
        length
            .filter(|&length| length <= (file.len() - 2 * FRAME) as u64)
            .map(|length| length as usize)
            .ok_or_else(|| ParseError::at(offset, "a Blosc section is longer than the file"))
    };
    let footer = file.len() - FRAME;
    let end = footer - length_at(footer)?;
    let mut offset = FRAME + length_at(MAGIC.len())?;
    let mut chunks = Vec::new();
    while offset < end {
        let chunk = Chunk::new(&file[offset..end], offset)?;
        offset += chunk.bytes.len();
        chunks.push(chunk);
    }
    Ok(chunks)
}

struct Chunk<'a> {
    /// Where it starts in the file.
    offset: usize,
    bytes: &'a [u8],
    flags: u8,
    item_size: usize,
    plain_size: usize,
    block_size: usize,
}

impl<'a> Chunk<'a> {
    /// The chunk that `rest` starts with.
    fn new(rest: &'a [u8], offset: usize) -> Result<Self> {
        let header = || {
            let bytes = rest.get(..word(rest, 12)?)?;
            let chunk = Self {
                offset,
                bytes,
                flags: rest[2],
                item_size: rest[3].into(),
                plain_size: word(rest, 4)?,
                block_size: word(rest, 8)?,
            };
            (bytes.len() >= CHUNK_HEADER && chunk.item_size > 0 && chunk.block_size > 0)
                .then_some(chunk)
        };
        header().ok_or_else(|| ParseError::at(offset, "a Blosc chunk's header is corrupt"))
    }

    fn decompress(&self, output: &mut [u8], scratch: &mut Vec<u8>) -> Result<()> {
        if self.flags & STORED != 0 {
            return copy(&self.bytes[CHUNK_HEADER..], output).ok_or_else(|| self.corrupt(0));
        }
        if self.flags & CODEC != LZ4 || self.flags & BIT_SHUFFLED != 0 {
            let cause = "this Blosc chunk is not byte-shuffled LZ4, as Houdini's are; \
                         save the file again as .bgeo";
            return Err(ParseError::at(self.offset + 2, cause));
        }
        for (index, block) in output.chunks_mut(self.block_size).enumerate() {
            let entry = CHUNK_HEADER + 4 * index;
            let start = word(self.bytes, entry).ok_or_else(|| self.corrupt(entry))?;
            if self.flags & SHUFFLED == 0 {
                self.decompress_block(start, block)?;
            } else {
                scratch.resize(block.len(), 0);
                self.decompress_block(start, scratch)?;
                transpose(scratch, block, self.item_size, block.len() / self.item_size);
            }
        }
        Ok(())
    }

    fn decompress_block(&self, mut at: usize, block: &mut [u8]) -> Result<()> {
        let split = self.flags & NOT_SPLIT == 0
            && self.item_size <= 16
            && block.len() == self.block_size
            && block.len() / self.item_size >= MIN_SPLIT_ITEMS;
        let streams = if split { self.item_size } else { 1 };
        for plain in block.chunks_mut(block.len() / streams) {
            let mut stream = || {
                let packed = self.bytes.get(at + 4..)?.get(..word(self.bytes, at)?)?;
                if copy(packed, plain).is_none() {
                    let length = lz4_flex::block::decompress_into(packed, plain).ok()?;
                    (length == plain.len()).then_some(())?;
                }
                Some(packed.len())
            };
            at += 4 + stream().ok_or_else(|| self.corrupt(at))?;
        }
        Ok(())
    }

    fn corrupt(&self, at: usize) -> ParseError {
        let offset = self.offset + at.min(self.bytes.len());
        ParseError::at(offset, "a compressed Blosc block is corrupt")
    }
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

fn copy(from: &[u8], to: &mut [u8]) -> Option<()> {
    (from.len() == to.len()).then(|| to.copy_from_slice(from))
}

/// Blosc's shuffle and its inverse. Bytes after the last row stay in place.
fn transpose(from: &[u8], to: &mut [u8], rows: usize, columns: usize) {
    let (from, left_over) = from.split_at(rows * columns);
    to[from.len()..].copy_from_slice(left_over);
    if rows == 4 {
        let row = |index: usize| &from[index * columns..][..columns];
        let rows = row(0).iter().zip(row(1)).zip(row(2)).zip(row(3));
        for (item, (((a, b), c), d)) in to.as_chunks_mut().0.iter_mut().zip(rows) {
            *item = [*a, *b, *c, *d];
        }
    } else if !from.is_empty() {
        for (column, to) in to[..from.len()].chunks_exact_mut(rows).enumerate() {
            for (to, row) in to.iter_mut().zip(from.chunks_exact(columns)) {
                *to = row[column];
            }
        }
    }
}

/// Writes a container with the settings that Houdini uses.
pub(super) struct Writer<W> {
    out: W,
    pending: Vec<u8>,
    /// Where each chunk ends, counted from the start of the first.
    ends: Vec<u64>,
}

impl<W: Write> Writer<W> {
    const CHUNK: usize = 1 << 20;
    const ITEM: usize = 4;

    pub fn new(mut out: W) -> io::Result<Self> {
        out.write_all(MAGIC)?;
        out.write_all(&0u64.to_be_bytes())?;
        Ok(Self {
            out,
            pending: Vec::new(),
            ends: Vec::new(),
        })
    }

    /// Writes the last chunk and the index.
    pub fn finish(mut self) -> io::Result<()> {
        let last_size = self.pending.len() as u64;
        self.write_chunk()?;
        let mut index = self.ends;
        index.pop();
        index.extend([Self::CHUNK as u64, last_size]);
        index.push(8 * index.len() as u64);
        for number in index {
            self.out.write_all(&number.to_be_bytes())?;
        }
        self.out.write_all(END_MAGIC)
    }

    fn write_chunk(&mut self) -> io::Result<()> {
        let plain = &self.pending;
        let items = plain.len() / Self::ITEM;
        let (flags, block_size, body) = if items < MIN_SPLIT_ITEMS {
            (LZ4 | SHUFFLED | STORED, plain.len(), plain.clone())
        } else {
            (LZ4 | SHUFFLED, items * Self::ITEM, Self::blocks(plain))
        };
        let length = CHUNK_HEADER + body.len();
        self.out.write_all(&[2, 1, flags, Self::ITEM as u8])?;
        for size in [plain.len(), block_size, length] {
            self.out.write_all(&(size as u32).to_le_bytes())?;
        }
        self.out.write_all(&body)?;
        self.ends
            .push(self.ends.last().unwrap_or(&0) + length as u64);
        self.pending.clear();
        Ok(())
    }

    /// A block of all the whole items, and one of any bytes left over, behind their offsets.
    fn blocks(plain: &[u8]) -> Vec<u8> {
        let items = plain.len() / Self::ITEM;
        let mut shuffled = vec![0; plain.len()];
        transpose(plain, &mut shuffled, items, Self::ITEM);
        let blocks = shuffled.chunks(items * Self::ITEM);
        let mut body = vec![0; 4 * blocks.len()];
        for (index, block) in blocks.enumerate() {
            let start = (CHUNK_HEADER + body.len()) as u32;
            body[4 * index..][..4].copy_from_slice(&start.to_le_bytes());
            for stream in block.chunks(items) {
                let packed = lz4_flex::block::compress(stream);
                let shorter = std::cmp::min_by_key(stream, &packed, |bytes| bytes.len());
                body.extend((shorter.len() as u32).to_le_bytes());
                body.extend(shorter);
            }
        }
        body
    }
}

impl<W: Write> Write for Writer<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.pending.len() == Self::CHUNK && !bytes.is_empty() {
            self.write_chunk()?;
        }
        let taken = bytes.len().min(Self::CHUNK - self.pending.len());
        self.pending.extend(&bytes[..taken]);
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
