//! An artist's modules: meshes read from files, and what their shapes say about sockets.

mod draft;
mod read;
mod shape;

pub(crate) use draft::{Style, Survey};
pub(crate) use read::{Library, MAX_COORDINATE};
pub(crate) use shape::{Classes, Footprint, Profile};
