//! The one comparison of geometry with the solver's result, for `verify` and `crosscheck` alike.

mod cells;
mod placement;
mod record;
mod values;

pub(super) use cells::describe_strays;
pub(super) use placement::spacing;
pub(super) use values::same;

use super::Comparison;
use crate::geo::{FileFormat, Geometry};
use crate::model::{Failure, Layout, Model};
use crate::scene::{self, Frame, InputError, Tolerance};
use crate::solver;

/// What the solver makes of a problem.
#[derive(Clone, Debug)]
pub struct Reference<'a> {
    /// The problem, on the grid of the input.
    pub model: Model,
    /// The layout, or why there is none.
    pub outcome: Result<Layout, Unsolved>,
    input: Option<&'a Geometry>,
}

/// Why a [`Reference`] has no layout.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Unsolved {
    /// The solver found none.
    #[error(transparent)]
    Failure(#[from] Failure),
    /// The input cannot be used.
    #[error("bad input: {0}")]
    BadInput(String),
}

impl<'a> Reference<'a> {
    /// Solves `model`, whose tweaks are already applied, with `input` as input 0.
    pub fn solve(model: &Model, input: Option<&'a Geometry>) -> Self {
        let (model, outcome) = match with_input(model, input) {
            Ok(model) => {
                let outcome = solver::solve(&model).map_err(Unsolved::from);
                (model, outcome)
            }
            Err(error) => (model.clone(), Err(Unsolved::BadInput(error.to_string()))),
        };
        Self {
            model,
            outcome,
            input,
        }
    }
}

/// `model` on the grid that `input` gives it, if it gives one.
pub(crate) fn with_input(model: &Model, input: Option<&Geometry>) -> Result<Model, InputError> {
    let read = input
        .map(|input| scene::read_input(model, input))
        .transpose()?;
    Ok(read
        .flatten()
        .map_or_else(|| model.clone(), |input| model.with_input(input)))
}

/// Where the geometry came from, which says how closely it must match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    /// Straight from the VEX machine. `recorded` says whether the `wfc_` attributes must be there.
    Machine { recorded: bool },
    /// From a file, perhaps by way of other nodes.
    Export(FileFormat),
}

impl Source {
    fn is_machine(self) -> bool {
        matches!(self, Self::Machine { .. })
    }

    pub(super) fn tolerance(self) -> Tolerance {
        let (absolute, relative) = if self.is_machine() {
            (1e-4, 1e-6)
        } else {
            (1.5e-3, 1e-5)
        };
        Tolerance { absolute, relative }
    }
}

/// Compares `geometry` with `reference`, and says in which frame its cells were found.
pub(super) fn compare(
    reference: &Reference<'_>,
    geometry: &Geometry,
    source: Source,
) -> (Comparison, Frame) {
    let (mut comparison, frame) = placement::compare_where_it_fits(reference, geometry, source);
    record::compare(reference, geometry, source, &mut comparison);
    (comparison, frame)
}
