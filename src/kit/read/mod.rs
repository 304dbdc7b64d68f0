//! Mesh files of every format, as named pieces made of triangles.

mod builder;
mod error;
mod fbx;
mod format;
mod gltf;
mod gltf_checks;
mod houdini;
mod library;
mod limits;
mod sources;

pub use error::MeshError;
pub use format::MeshFormat;
pub use library::Library;
pub use limits::MAX_COORDINATE;
