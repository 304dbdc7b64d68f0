//! The reference solver. Knows no VEX, and nothing of how a layout looks.
//!
//! It follows the replay rules in `docs/replay.md`, as the templates do. Every rule rests on the
//! arc-consistent state alone, so the two are free to keep that state in different structures.

mod advice;
mod analysis;
mod attempt;
mod board;
mod budget;
mod engine;
mod explain;
mod finish;
mod judge;
mod lattice;
mod mask;
mod problem;
mod queue;
mod ranks;
mod restrictions;
mod rules;
mod scatter;
mod search;
mod seeds;
mod stream;
mod tables;
mod tallies;
mod wave;
mod weights;
mod windows;

pub use seeds::{Solver, solve};

pub(crate) use advice::advice;
pub(crate) use analysis::{cannot_contradict, never_contradicts, unplaceable_options};
