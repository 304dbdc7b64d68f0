//! Between cells and geometry, both ways.

mod build;
mod curves;
mod frame;
mod identify;
mod input;
mod marks;
mod points;
mod record;
mod recorded;

pub use build::build;
pub use frame::Frame;
pub(crate) use identify::Candidates;
pub use input::{InputError, read_input};
pub(crate) use marks::{Mark, Marks, Stray, Tolerance, part_name, pixels_per_edge, shapes};
pub(crate) use record::attributes as record_attributes;
pub(crate) use recorded::{Record, tile_name};
