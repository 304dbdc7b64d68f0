//! The integration tests, in one binary so that they link once.

mod geo;
mod picture;
mod support;
mod tileset;
