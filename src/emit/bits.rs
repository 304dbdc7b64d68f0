//! How a wrangle with few options keeps them as bits.

use crate::model::{Model, Order};

/// The bits used of an int, which keeps the sum of two clear of the sign.
pub(super) const WORD_BITS: usize = 30;
/// The options whose subsets have rows made in advance. It divides [`WORD_BITS`].
pub(super) const PART_BITS: usize = 6;
/// With more options than this, counting faces takes fewer instructions.
pub(super) const MAX_OPTIONS: usize = 2 * WORD_BITS;

pub(super) struct Bits {
    /// For each word of a set, the ending of the names that belong to it.
    pub(super) words: &'static [&'static str],
    pub(super) parts: Vec<Part>,
    /// Where the key and the bans start in a row, and its length. The set itself comes first.
    pub(super) key: usize,
    pub(super) bans: usize,
    pub(super) row: usize,
    /// The rows of the cache: a prime that spreads sets well.
    pub(super) cache: usize,
}

/// Up to [`PART_BITS`] options, with a row for each subset of them.
pub(super) struct Part {
    /// The ending of its word.
    pub(super) word: &'static str,
    pub(super) shift: usize,
    /// Counted from the end of the cache.
    pub(super) first_row: usize,
}

impl Bits {
    pub(super) fn new(model: &Model) -> Self {
        let rules = &model.rules;
        let options = rules.options.len().min(MAX_OPTIONS);
        let words = &["", "2"][..options.div_ceil(WORD_BITS)];
        let part = |first: usize| Part {
            word: words[first / WORD_BITS],
            shift: first % WORD_BITS,
            first_row: (first / PART_BITS) << PART_BITS,
        };
        let bans = words.len()
            + if rules.collapse().order == Order::Entropy {
                3
            } else {
                1
            };
        Self {
            words,
            parts: (0..options).step_by(PART_BITS).map(part).collect(),
            key: words.len(),
            bans,
            cache: match (options, model.settings.size.cells()) {
                (..=16, _) => 509,
                (_, ..=8192) => 2039,
                _ => 16_381,
            },
            row: bans + rules.shape.sides() * words.len(),
        }
    }
}
