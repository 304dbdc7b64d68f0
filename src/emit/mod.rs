//! Writes the wrangle. Decisions are made here, and reach `templates/` as data.

mod bits;
mod chacha;
mod faces;
mod literal;
mod python;
mod tables;
mod wrangle;

use askama::Template;

pub use python::python;

use crate::model::Model;

/// The most numbers in a wrangle's table of allowed pairs.
const MAX_PAIR_VALUES: usize = 1 << 20;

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

/// The Detail Wrangle for `model`.
///
/// `self_check` is the [`crate::model::Layout::digest`] of the default layout, if there is one.
pub fn wrangle(model: &Model, self_check: Option<u32>) -> Result<String, EmitError> {
    let (cells, limit) = (
        model.settings.size.cells(),
        model.rules.wrangle_cell_limit(),
    );
    if cells > limit {
        return Err(EmitError::Cells { cells, limit });
    }
    let template = wrangle::Wrangle::new(model, self_check)?;
    Ok(template.render().expect("a string takes any text"))
}
