//! The formats of mesh files, which their endings tell.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MeshFormat {
    Gltf,
    Fbx,
    Obj,
    Houdini,
}

impl MeshFormat {
    /// Each ending. Where a kit has a piece in several formats, the earliest is used.
    pub const ENDINGS: [(&str, Self); 10] = [
        (".glb", Self::Gltf),
        (".gltf", Self::Gltf),
        (".fbx", Self::Fbx),
        (".obj", Self::Obj),
        (".bgeo.sc", Self::Houdini),
        (".bgeo.gz", Self::Houdini),
        (".bgeo", Self::Houdini),
        (".geo.sc", Self::Houdini),
        (".geo.gz", Self::Houdini),
        (".geo", Self::Houdini),
    ];

    /// The place of the file's ending in [`Self::ENDINGS`].
    pub fn rank(path: &Path) -> Option<usize> {
        let name = path.to_string_lossy().to_ascii_lowercase();
        (Self::ENDINGS.iter()).position(|(ending, _)| name.ends_with(ending))
    }

    pub fn of(path: &Path) -> Option<Self> {
        Some(Self::ENDINGS[Self::rank(path)?].1)
    }

    /// The endings, for a message.
    pub fn listed() -> String {
        Self::ENDINGS.map(|(ending, _)| ending).join(", ")
    }
}
