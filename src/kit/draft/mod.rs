//! From a kit of meshes to the text of a tile set.

mod frame;
mod gather;
mod sides;
mod stacking;
mod survey;
mod write;

pub use survey::Survey;
pub use write::Style;
