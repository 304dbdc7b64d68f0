//! The emitted text: what it holds and what it costs.

mod cost;

mod python;
mod text;
