//! The integration tests, in one binary so that they link once.

mod architecture;
mod cli;
mod crosscheck;

mod emit;
mod geo;
mod kit;
mod level;
mod picture;
mod released;
mod replay;
mod support;
mod tileset;
mod verify;
mod vex;
