//! The file formats, and what each can carry.

use std::fmt;
use std::path::Path;

use super::geometry::Geometry;

/// What a geometry file holds.
#[derive(Clone, Debug, PartialEq)]
pub struct GeometryFile {
    /// The points, primitives and attributes.
    pub geometry: Geometry,
    /// The format, which says what an export can have dropped.
    pub format: FileFormat,
    /// The build of Houdini that wrote it, where the file says.
    pub(crate) houdini_version: Option<String>,
}

/// The format that a file turned out to have, under any compression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FileFormat {
    /// Houdini's text JSON.
    Geo,
    /// Houdini's binary JSON.
    Bgeo,
    /// Wavefront OBJ.
    Obj,
    /// Stanford PLY.
    Ply,
    /// A row for each point, as SideFX Labs' CSV Exporter writes.
    Csv,
}

impl FileFormat {
    /// Whether polygons survive an export.
    pub(crate) fn keeps_primitives(self) -> bool {
        self != Self::Csv
    }

    /// Whether open polylines are known to survive. A PLY file may or may not have them.
    pub(crate) fn keeps_polylines(self) -> bool {
        !matches!(self, Self::Csv | Self::Ply)
    }

    /// Whether detail attributes survive.
    pub(crate) fn keeps_detail(self) -> bool {
        matches!(self, Self::Geo | Self::Bgeo)
    }

    /// Whether `Cd` is clamped to 0..1 and kept in steps of 1/255.
    pub(crate) fn has_8_bit_color(self) -> bool {
        self == Self::Ply
    }
}

impl fmt::Display for FileFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Geo => ".geo",
            Self::Bgeo => ".bgeo",
            Self::Obj => "OBJ",
            Self::Ply => "PLY",
            Self::Csv => "CSV",
        })
    }
}

/// A format that we write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFormat {
    /// Houdini's text JSON.
    Geo,
    /// Houdini's binary JSON.
    Bgeo,
    /// The same in a Blosc container, which is Houdini's default.
    BgeoSc,
    /// Wavefront OBJ, with positions, point colours, polylines, polygons, and vertex `N` and `uv`.
    Obj,
}

impl OutputFormat {
    /// Each format with the ending that names it.
    pub(crate) const ENDINGS: [(&str, Self); 4] = [
        (".geo", Self::Geo),
        (".bgeo", Self::Bgeo),
        (".bgeo.sc", Self::BgeoSc),
        (".obj", Self::Obj),
    ];

    /// The format that the ending of `path` names, in either case.
    pub fn from_path(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let (_, format) = Self::ENDINGS.iter().find(|(end, _)| name.ends_with(end))?;
        Some(*format)
    }
}
