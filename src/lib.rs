//! Wave Function Collapse for Houdini.

pub mod cli;
pub mod diagnostic;
pub mod emit;
pub mod geo;
pub mod model;
pub mod picture;
pub mod scene;
pub mod solver;
pub mod text;
pub mod tileset;
pub mod verify;
pub mod vex;
