//! Wave Function Collapse for Houdini.

pub mod diagnostic;
pub mod geo;
pub mod text;
