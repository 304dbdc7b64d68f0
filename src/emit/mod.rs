//! Writes the wrangle. Decisions are made here, and reach `templates/` as data.

mod array;
mod bits;
mod error;
mod faces;
mod features;
mod header;
mod literal;
mod plan;
mod python;
mod rules;
mod tables;
mod tidy;
mod variables;
mod wrangle;

pub use error::EmitError;

pub(crate) use python::python;
pub(crate) use wrangle::wrangle;
