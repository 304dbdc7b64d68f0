//! The reference solver. Knows no VEX.
//!
//! It follows the replay rules in `docs/replay.md`, as the templates do. Every rule rests on the
//! arc-consistent state alone, so the two are free to keep that state in different structures.

mod analysis;
mod counts;
mod explain;
mod finish;
mod lattice;
mod mask;
mod network;
mod queue;
mod recovery;
mod restrictions;
mod scatter;
mod search;
mod stream;
mod tables;
mod wave;
mod weights;

pub use analysis::{cannot_contradict, unplaceable_options};

use crate::model::{Failure, Layout, Model};
use mask::Mask;
use search::Problem;

/// Solves `model` with its own seed.
pub fn solve(model: &Model) -> Result<Layout, Failure> {
    Solver::new(model).solve(model.settings.seed)
}

/// The look-up tables of one model, built once for many seeds.
pub struct Solver(Box<dyn Engine>);

impl Solver {
    /// Builds the tables for `model`.
    pub fn new(model: &Model) -> Self {
        if model.rules.is_scatter() {
            return Self(Box::new(scatter::Scatter::new(model)));
        }
        Self(narrowest_engine(model))
    }

    /// Solves the model with `seed` in place of its own.
    pub fn solve(&self, seed: u32) -> Result<Layout, Failure> {
        self.0.solve(seed)
    }

    /// The options that some cell can still hold once the rules are applied, before any decision.
    fn placeable(&self) -> Vec<bool> {
        self.0.placeable()
    }
}

trait Engine: Send + Sync {
    fn solve(&self, seed: u32) -> Result<Layout, Failure>;
    fn placeable(&self) -> Vec<bool>;
}

fn narrowest_engine(model: &Model) -> Box<dyn Engine> {
    fn engine<M: Mask>(model: &Model) -> Box<dyn Engine> {
        if model.rules.shape.layered {
            Box::new(Problem::<M, 6>::new(model))
        } else {
            Box::new(Problem::<M, 4>::new(model))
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
