//! The integration tests, in one binary so that they link once.

mod cli;
mod crosscheck;
mod diff;
mod geo;
mod picture;
mod support;
mod tileset;
mod verify;
mod vex;
