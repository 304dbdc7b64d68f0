//! Solves a model for one seed or for many.

use super::engine::Engine;
use super::mask::Mask;
use super::problem::Problem;
use super::rules;
use super::scatter::Scatter;
use super::search::Collapse;
use crate::model::{Failure, Layout, Method, Model};

/// Solves `model` with its own seed.
pub fn solve(model: &Model) -> Result<Layout, Failure> {
    Solver::new(model).solve(model.settings.seed)
}

/// The look-up tables of one model, built once for many seeds.
pub struct Solver(pub(super) Box<dyn Engine>);

impl Solver {
    /// Builds the tables for `model`.
    pub fn new(model: &Model) -> Self {
        Self(match model.rules.method {
            Method::Collapse(_) => narrowest_engine(model),
            Method::Scatter => Box::new(Scatter::new(model)),
        })
    }

    /// Solves the model with `seed` in place of its own.
    pub fn solve(&self, seed: u32) -> Result<Layout, Failure> {
        self.0.solve(seed)
    }
}

fn narrowest_engine(model: &Model) -> Box<dyn Engine> {
    fn engine<M: Mask>(model: &Model) -> Box<dyn Engine> {
        match model.rules.shape.sides() {
            4 => Box::new(Collapse(Problem::<M, 4>::new(
                model,
                rules::restrictions(model),
            ))),
            6 => Box::new(Collapse(Problem::<M, 6>::new(
                model,
                rules::restrictions(model),
            ))),
            sides => unreachable!("no grid has cells of {sides} sides"),
        }
    }
    match model.rules.options.len() {
        ..=16 => engine::<u16>(model),
        17..=32 => engine::<u32>(model),
        33..=64 => engine::<u64>(model),
        65..=128 => engine::<[u64; 2]>(model),
        129..=256 => engine::<[u64; 4]>(model),
        257..=512 => engine::<[u64; 8]>(model),
        513..=1024 => engine::<[u64; 16]>(model),
        _ => engine::<[u64; 64]>(model),
    }
}
