//! The tests of the command, the public API and the sources, in one binary so that they link once.

mod architecture;
mod cli;
mod library;
mod support;
