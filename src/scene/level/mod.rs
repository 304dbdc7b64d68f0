//! Modules in their places, as one geometry or as a glTF scene.

mod assemble;
mod copies;
mod glb;

pub use assemble::assemble;
pub use copies::Level;
pub use glb::glb;
