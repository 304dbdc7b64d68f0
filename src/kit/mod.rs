//! An artist's modules: meshes read from files, and what their shapes say about sockets.

mod read;

pub(crate) use read::{Library, MAX_COORDINATE};
