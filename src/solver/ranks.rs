//! The ranks that break ties between cells.

use crate::model::replay::{RANK_FACTOR, RANK_MODULUS};

/// The cells in order of rank, shuffled by a generator that is cheap in the wrangle.
pub(super) fn cells_by_rank(cells: usize, seed: u32) -> Vec<u32> {
    let mut state = seed % (RANK_MODULUS - 1) + 1;
    let mut by_rank = vec![0; cells];
    for cell in 0..cells {
        let product = u64::from(state) * u64::from(RANK_FACTOR);
        // The modulus is 2^31 - 1, so the high bits can be added to the low ones.
        state = (product >> 31) as u32 + (product as u32 & RANK_MODULUS);
        state = state.min(state.wrapping_sub(RANK_MODULUS));
        let rank = (state % (cell as u32 + 1)) as usize;
        by_rank[cell] = by_rank[rank];
        by_rank[rank] = cell as u32;
    }
    by_rank
}
