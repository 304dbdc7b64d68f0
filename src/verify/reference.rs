//! The solver's answer, with which a wrangle or an export is compared.

use crate::geo::Geometry;
use crate::model::{Failure, Layout, Model};
use crate::scene::{self, InputError};
use crate::solver;

/// What the solver makes of a problem.
#[derive(Clone, Debug)]
pub struct Reference<'a> {
    /// The problem, on the grid of the input.
    pub model: Model,
    /// The layout, or why there is none.
    pub outcome: Result<Layout, Unsolved>,
    pub(super) input: Option<&'a Geometry>,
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
pub fn with_input(model: &Model, input: Option<&Geometry>) -> Result<Model, InputError> {
    let read = input
        .map(|input| scene::read_input(model, input))
        .transpose()?;
    Ok(read
        .flatten()
        .map_or_else(|| model.clone(), |input| model.with_input(input)))
}
