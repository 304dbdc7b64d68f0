//! A cook's memory budget, and its strings.

use std::borrow::Cow;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::stop::{Result, Stop};
use crate::vex::types::Word;

pub(super) struct Memory {
    free_bytes: usize,
}

impl Memory {
    pub fn new(free_bytes: usize) -> Self {
        Self { free_bytes }
    }

    /// Checks that something short-lived would fit.
    pub fn allow(&self, bytes: usize) -> Result {
        if bytes > self.free_bytes {
            Err(Stop::Memory)
        } else {
            Ok(())
        }
    }

    pub fn claim(&mut self, bytes: usize) -> Result {
        self.allow(bytes)?;
        self.free_bytes -= bytes;
        Ok(())
    }

    pub fn give_back(&mut self, bytes: usize) {
        self.free_bytes = self.free_bytes.saturating_add(bytes);
    }

    /// Makes room for `length` words in all. An array never gives its room back.
    pub fn reserve(&mut self, array: &mut Vec<Word>, length: usize) -> Result {
        let room = array.capacity();
        if length <= room {
            return Ok(());
        }
        if length > i32::MAX as usize {
            return Err(Stop::Memory);
        }
        let spare = (room / 2 + 4).min(self.free_bytes / size_of::<Word>());
        let wanted = length.max(room + spare);
        self.claim((wanted - room) * size_of::<Word>())?;
        array
            .try_reserve_exact(wanted - array.len())
            .map_err(|_| Stop::Memory)
    }
}

/// Every string of a cook, each held once, so that equal strings are equal words. They are bytes
/// because a slice may split a character.
pub(super) struct Strings(IndexSet<Rc<[u8]>, FxBuildHasher>);

impl Strings {
    /// What a string takes beyond its bytes.
    pub const OVERHEAD: usize = 80;

    pub fn new(literals: &[String]) -> Self {
        Self(literals.iter().map(|text| text.as_bytes().into()).collect())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn intern(&mut self, bytes: &[u8]) -> Word {
        let known = self.0.get_index_of(bytes);
        known.unwrap_or_else(|| self.0.insert_full(bytes.into()).0) as Word
    }

    pub fn bytes(&self, word: Word) -> &Rc<[u8]> {
        &self.0[word as usize]
    }

    pub fn text(&self, word: Word) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(word))
    }
}
