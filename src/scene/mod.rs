//! Between cells and geometry, both ways.

mod build;
mod curves;
mod frame;
mod input;
mod points;
mod record;

pub use build::build;
pub use frame::Frame;
pub use input::{InputError, read_input};
