//! The undecided cells, lowest key first and then lowest number.

/// The key of a cell that needs no decision.
pub(super) const SETTLED: u16 = u16::MAX;

/// A tree of bit sets over `key * stride + cell`, so that no operation scans the grid.
pub(super) struct Queue {
    /// Every level, leaves first. A bit above says that its word below is not zero.
    words: Vec<u64>,
    /// Where each level starts in `words`.
    levels: Vec<usize>,
    /// The power of two that keeps the keys apart.
    key_shift: u32,
    keys: Vec<u16>,
    undecided: usize,
}

impl Queue {
    /// A queue of `cells` cells that all have `key`.
    pub(super) fn new(cells: usize, key_count: usize, key: u16) -> Self {
        let key_shift = cells.next_power_of_two().ilog2();
        let (mut levels, mut total, mut bits) = (Vec::with_capacity(6), 0, key_count << key_shift);
        while levels.is_empty() || bits > 1 {
            levels.push(total);
            bits = bits.div_ceil(64);
            total += bits;
        }
        let mut queue = Self {
            words: vec![0; total],
            levels,
            key_shift,
            keys: vec![key; cells],
            undecided: 0,
        };
        if key != SETTLED {
            queue.insert_run(usize::from(key) << key_shift, cells);
        }
        queue
    }

    fn insert_run(&mut self, mut first: usize, count: usize) {
        self.undecided = count;
        let mut last = first + count - 1;
        for &level in &self.levels {
            let words = &mut self.words[level..];
            words[first / 64..=last / 64].fill(u64::MAX);
            words[first / 64] &= u64::MAX << (first % 64);
            words[last / 64] &= u64::MAX >> (63 - last % 64);
            (first, last) = (first / 64, last / 64);
        }
    }

    pub(super) fn undecided(&self) -> usize {
        self.undecided
    }

    #[inline(always)]
    pub(super) fn first(&self) -> Option<usize> {
        if self.undecided == 0 {
            return None;
        }
        let position = self.levels.iter().rev().fold(0, |word, level| {
            word * 64 + self.words[level + word].trailing_zeros() as usize
        });
        Some(position & ((1 << self.key_shift) - 1))
    }

    /// Files `cell` under `key`, and returns the key that it had.
    #[inline(always)]
    pub(super) fn file(&mut self, cell: usize, key: u16) -> u16 {
        let before = std::mem::replace(&mut self.keys[cell], key);
        if before != SETTLED {
            self.undecided -= 1;
            let (mut position, mut emptied) = (usize::from(before) << self.key_shift | cell, true);
            for level in &self.levels {
                let word = &mut self.words[level + position / 64];
                *word &= !(u64::from(emptied) << (position % 64));
                (position, emptied) = (position / 64, *word == 0);
            }
        }
        if key != SETTLED {
            self.undecided += 1;
            let mut position = usize::from(key) << self.key_shift | cell;
            for level in &self.levels {
                self.words[level + position / 64] |= 1 << (position % 64);
                position /= 64;
            }
        }
        before
    }
}
