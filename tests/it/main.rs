//! The integration tests, in one binary so that they link once.

mod geo;
mod support;
mod tileset;
