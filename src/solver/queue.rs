//! The undecided cells, lowest key first and then lowest rank.

/// The key of a cell that needs no decision.
pub(super) const SETTLED: u16 = u16::MAX;

/// A tree of bit sets over `key * stride + rank`, so that no operation scans the grid.
///
/// A bit in one level says that its word in the level below is not zero. Only a twig's bit can be
/// stale, as refiling a cell leaves it for [`Queue::pop`] to find.
pub(super) struct Queue {
    leaves: Vec<u64>,
    twigs: Vec<u64>,
    /// The levels between the twigs and the root, lowest first. A small grid has none.
    boughs: Vec<Vec<u64>>,
    root: u64,
    /// The power of two that keeps the keys apart.
    key_shift: u32,
    keys: Vec<u16>,
    /// The rank of each cell and the cell of each rank. Both are empty where the two are the same.
    ranks: Vec<u32>,
    by_rank: Vec<u32>,
    undecided: usize,
}

impl Queue {
    /// A queue of `cells` cells that all have `key`.
    pub(super) fn new(cells: usize, key_count: usize, key: u16, by_rank: Vec<u32>) -> Self {
        let mut ranks = vec![0; by_rank.len()];
        for (rank, &cell) in (0..).zip(&by_rank) {
            ranks[cell as usize] = rank;
        }
        let key_shift = cells.next_power_of_two().ilog2().max(6);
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
            ranks,
            by_rank,
            undecided,
        }
    }

    pub(super) fn undecided(&self) -> usize {
        self.undecided
    }

    /// Takes out the most urgent cell.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<usize> {
        self.undecided = self.undecided.checked_sub(1)?;
        loop {
            let lowest = |word: u64| word.trailing_zeros() as usize;
            let descend = |word: usize, level: &Vec<u64>| word * 64 + lowest(level[word]);
            let twig = self.boughs.iter().rev().fold(lowest(self.root), descend);
            let leaf = descend(twig, &self.twigs);
            let found = self.leaves[leaf];
            // The path is the lowest bit of every word on it.
            let mut emptied = true;
            let mut prune = |word: &mut u64| {
                *word &= word.wrapping_sub(emptied.into());
                emptied = *word == 0;
            };
            prune(&mut self.leaves[leaf]);
            prune(&mut self.twigs[twig]);
            let mut word = twig;
            for level in &mut self.boughs {
                word /= 64;
                prune(&mut level[word]);
            }
            prune(&mut self.root);
            if found != 0 {
                let rank = (leaf * 64 + lowest(found)) & ((1 << self.key_shift) - 1);
                let cell = self.by_rank.get(rank).map_or(rank, |&cell| cell as usize);
                self.keys[cell] = SETTLED;
                return Some(cell);
            }
        }
    }

    /// Files `cell` under `key`, and returns the key that it had.
    #[inline(always)]
    pub(super) fn file(&mut self, cell: usize, key: u16) -> u16 {
        let before = std::mem::replace(&mut self.keys[cell], key);
        let rank = self.ranks.get(cell).map_or(cell, |&rank| rank as usize);
        let leaf_of = |key: u16| (usize::from(key) << self.key_shift | rank) / 64;
        let bit = |position: usize| 1 << (position % 64);
        if before != SETTLED {
            self.undecided -= 1;
            self.leaves[leaf_of(before)] &= !bit(rank);
        }
        if key != SETTLED {
            self.undecided += 1;
            let leaf = leaf_of(key);
            self.leaves[leaf] |= bit(rank);
            let mut word = leaf / 64;
            self.twigs[word] |= bit(leaf);
            for level in &mut self.boughs {
                level[word / 64] |= bit(word);
                word /= 64;
            }
            self.root |= bit(word);
        }
        before
    }
}
