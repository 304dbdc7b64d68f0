//! Houdini's own geometry document, which `.geo` and `.bgeo` files share.

mod attributes;
mod block;
mod groups;
mod names;
mod primitives;
mod read;
mod write;

pub use read::read;
pub use write::write;
