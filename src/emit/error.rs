//! Why a model cannot become a wrangle.

/// The most numbers in a wrangle's table of allowed pairs.
pub(super) const MAX_PAIR_VALUES: usize = 1 << 20;

/// Why a model cannot become a wrangle.
#[derive(Debug, thiserror::Error, PartialEq, Eq)]
pub enum EmitError {
    /// The grid is too large to cook.
    #[error(
        "a wrangle for these tiles can have {limit} cells, not {cells}; write the result with `solve -o` instead"
    )]
    Cells {
        /// Cells asked for.
        cells: usize,
        /// Cells allowed.
        limit: usize,
    },
    /// The adjacency is too irregular to write down.
    #[error(
        "the allowed pairs would take {values} numbers in the wrangle, and the limit is {MAX_PAIR_VALUES}"
    )]
    Pairs {
        /// Numbers needed.
        values: usize,
    },
}
