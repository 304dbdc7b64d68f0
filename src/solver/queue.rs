//! The undecided cells, lowest key first and then lowest number.

/// The key of a cell that needs no decision.
pub(super) const SETTLED: u16 = u16::MAX;

/// A tree of bit sets over `key * stride + cell`, so that no operation scans the grid.
///
/// A bit in one level says that its word in the level below is not zero.
pub(super) struct Queue {
    leaves: Vec<u64>,
    twigs: Vec<u64>,
    /// The levels between the twigs and the root, lowest first. A small grid has none.
    boughs: Vec<Vec<u64>>,
    root: u64,
    /// The power of two that keeps the keys apart.
    key_shift: u32,
    keys: Vec<u16>,
    undecided: usize,
}

impl Queue {
    /// A queue of `cells` cells that all have `key`.
    pub(super) fn new(cells: usize, key_count: usize, key: u16) -> Self {
        let key_shift = cells.next_power_of_two().ilog2();
        let undecided = if key == SETTLED { 0 } else { cells };
        let first = if key == SETTLED {
            0
        } else {
            usize::from(key) << key_shift
        };
        let (mut bits, mut set) = (key_count << key_shift, first..first + undecided);
        let mut next_level = || {
            bits = bits.div_ceil(64);
            let mut words = vec![0; bits];
            if !set.is_empty() {
                let (first, last) = (set.start, set.end - 1);
                set = first / 64..last / 64 + 1;
                words[set.clone()].fill(u64::MAX);
                words[first / 64] &= u64::MAX << (first % 64);
                words[last / 64] &= u64::MAX >> (63 - last % 64);
            }
            words
        };
        let (leaves, twigs, mut boughs) = (next_level(), next_level(), Vec::new());
        let root = loop {
            match next_level() {
                words if words.len() == 1 => break words[0],
                words => boughs.push(words),
            }
        };
        Self {
            leaves,
            twigs,
            boughs,
            root,
            key_shift,
            keys: vec![key; cells],
            undecided,
        }
    }

    pub(super) fn undecided(&self) -> usize {
        self.undecided
    }

    #[inline(always)]
    pub(super) fn first(&self) -> Option<usize> {
        if self.root == 0 {
            return None;
        }
        let descend =
            |word: usize, level: &Vec<u64>| word * 64 + level[word].trailing_zeros() as usize;
        let twig = (self.boughs.iter().rev()).fold(self.root.trailing_zeros() as usize, descend);
        let position = descend(descend(twig, &self.twigs), &self.leaves);
        Some(position & ((1 << self.key_shift) - 1))
    }

    /// Files `cell` under `key`, and returns the key that it had.
    #[inline(always)]
    pub(super) fn file(&mut self, cell: usize, key: u16) -> u16 {
        let before = std::mem::replace(&mut self.keys[cell], key);
        if before != SETTLED {
            self.undecided -= 1;
            let mut emptied = true;
            self.climb(before, cell, |word, bit| {
                *word ^= u64::from(emptied) << bit;
                emptied = *word == 0;
            });
        }
        if key != SETTLED {
            self.undecided += 1;
            self.climb(key, cell, |word, bit| *word |= 1 << bit);
        }
        before
    }

    /// Visits the word and the bit of an entry in each level, from its leaf to the root.
    #[inline(always)]
    fn climb(&mut self, key: u16, cell: usize, mut visit: impl FnMut(&mut u64, usize)) {
        let mut position = usize::from(key) << self.key_shift | cell;
        let mut step = |level: &mut [u64]| {
            visit(&mut level[position / 64], position % 64);
            position /= 64;
        };
        step(&mut self.leaves);
        step(&mut self.twigs);
        self.boughs.iter_mut().for_each(|level| step(level));
        visit(&mut self.root, position % 64);
    }
}
