//! Between cells and geometry, both ways.

mod build;
mod curves;
mod drawing;
mod frame;
mod identify;
mod input;
mod input_error;
mod level;
mod marks;
mod paint;
mod points;
mod record;
mod recorded;
mod reroll;
mod spacing;

pub use build::build;
pub use input_error::InputError;

pub(crate) use frame::Frame;
pub(crate) use identify::Candidates;
pub(crate) use input::read_input;
pub(crate) use level::{Level, assemble, glb};
pub(crate) use marks::{Mark, Marks, Stray, Tolerance, part_name, pixels_per_edge, shapes};
pub(crate) use paint::input_warnings;
pub(crate) use recorded::{Record, tile_name};

pub(crate) use record::attributes as record_attributes;
