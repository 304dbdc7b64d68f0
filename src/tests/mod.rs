//! The tests that look inside the library. Those that run the command are in `tests/it`.

mod crosscheck;
mod emit;
mod geo;
mod kit;
mod level;
mod picture;
mod released;
mod replay;
#[path = "../../tests/it/support.rs"]
mod support;
mod tileset;
mod verify;
mod vex;
