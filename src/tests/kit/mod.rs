//! Meshes, and the sockets that follow from them.

mod damage;
mod files;
mod keys;
mod read;
mod real;
