//! Why a mesh cannot be read.

use std::path::PathBuf;

use crate::text::printable;

/// A mesh file that cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {}: {}", printable(&.path.to_string_lossy()), printable(.cause))]
pub struct MeshError {
    pub path: PathBuf,
    pub cause: String,
}

/// A step of reading, which fails with a cause that does not yet name the mesh file.
pub type Step<T = ()> = Result<T, String>;
