//! What a file may ask of us.

use std::sync::atomic::{AtomicU64, Ordering};

use super::error::{ParseError, Result};

/// The largest geometry file that is read, in bytes, before or after decompression.
pub const MAX_FILE_BYTES: u64 = 4 << 30;

/// The most points, vertices or primitives in a Houdini file.
pub const MAX_ELEMENTS: usize = 1 << 28;

/// The deepest nesting of JSON lists. Each level of packed primitives takes about five.
pub(super) const MAX_DEPTH: usize = 128;

/// The most JSON values in a file, where a list of numbers counts as one.
pub(super) const MAX_JSON_VALUES: usize = 1 << 25;

/// The most bytes that `compressed` bytes may decompress to.
pub(super) fn max_decompressed(compressed: usize) -> u64 {
    ((128 << 20) + 256 * compressed as u64).min(MAX_FILE_BYTES)
}

/// The memory that a document may still fill. Constant pages, run lengths and string tables let a
/// few bytes stand for any amount of data, so each allocation is charged here before it is made.
pub(super) struct Budget {
    limit: u64,
    spent: AtomicU64,
}

impl Budget {
    pub fn for_document(bytes: usize) -> Self {
        Self {
            limit: ((128 << 20) + 512 * bytes as u64).min(16 << 30),
            spent: AtomicU64::new(0),
        }
    }

    /// Charges for `count` values of type `T`, claimed at `offset`.
    pub fn charge<T>(&self, count: usize, offset: usize) -> Result<()> {
        let bytes = count.saturating_mul(size_of::<T>()) as u64;
        if bytes > self.limit || self.spent.fetch_add(bytes, Ordering::Relaxed) + bytes > self.limit
        {
            let cause = format!(
                "the data would expand past the limit of {} MiB for a file of this size",
                self.limit >> 20
            );
            return Err(ParseError::at(offset, cause));
        }
        Ok(())
    }

    /// An empty vector with room for `count` values.
    pub fn vector<T>(&self, count: usize, offset: usize) -> Result<Vec<T>> {
        self.charge::<T>(count, offset)?;
        reserve(count, offset)
    }

    /// An owned copy of `text`.
    pub fn string(&self, text: &str, offset: usize) -> Result<String> {
        self.charge::<u8>(size_of::<String>() + text.len(), offset)?;
        Ok(text.to_owned())
    }
}

/// An empty vector with room for `count` values, or an error where allocation would abort.
pub(super) fn reserve<T>(count: usize, offset: usize) -> Result<Vec<T>> {
    let mut vector = Vec::new();
    vector
        .try_reserve_exact(count)
        .map_err(|_| ParseError::at(offset, "there is not enough memory for the data"))?;
    Ok(vector)
}
