//! The kinds of picture file.

use std::path::Path;

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    /// Pixels.
    Png,
    /// Shapes, with each option's name as its tooltip. Meshes are embedded as pixels.
    Svg,
    /// An animation of the collapse for a single layout, and otherwise a still.
    Gif,
}

impl PictureFormat {
    /// The format that the ending of `path` names, in either case.
    pub fn from_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }
}
