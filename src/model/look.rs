//! What a layout becomes: geometry, colours and pictures. No decision of the solver depends on it.

use std::sync::Arc;

use glam::{Mat3, Quat, vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::mesh::Mesh;
use super::symmetry::Pose;

/// How the tiles of a set look.
#[derive(Clone, Debug, Default)]
pub struct Look {
    /// The name of the preset, or of the file without its ending, and then of any subset.
    pub name: String,
    /// What geometry a layout becomes.
    pub output: Output,
    /// Where a 2D grid lies.
    pub plane: Plane,
    /// Linear RGB for each tile, for pictures and `Cd`.
    pub colors: Vec<[f32; 3]>,
    /// Whether the file gave any colour, so that `points` carry `Cd`.
    pub colored: bool,
    /// The pixels of each option, as turned.
    pub pixels: Vec<Option<Pixels>>,
    /// The picture of each option, as turned. Only drawings use it.
    pub images: Vec<Option<Image>>,
    /// The artist's own point attributes, by name.
    pub attributes: Vec<Attribute>,
    /// The sockets of each tile as the file gives them, by side. A set without sockets has no entries.
    pub drawn_sockets: Vec<Vec<String>>,
    /// The module of each tile at turn 0, with the centre of its cell's floor at the origin.
    /// A set that names no mesh has no entries.
    pub modules: Vec<Option<Arc<Mesh>>>,
}

impl Look {
    /// The module of a tile, if the set gives it a mesh.
    pub fn module(&self, tile: u16) -> Option<&Mesh> {
        self.modules.get(usize::from(tile))?.as_deref()
    }
}

/// What geometry a layout becomes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Output {
    /// A point for each cell that is not empty.
    #[default]
    Points,
    /// A line from the centre of a cell to each open side.
    Arms,
    /// The network as polylines with shared points.
    Curves,
    /// A quad for each set pixel. Every option has pixels, all of one size.
    Pixels,
}

/// Where a 2D grid lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Plane {
    /// On the ground, with north at -Z.
    #[default]
    Xz,
    /// Upright, with north at +Y.
    Xy,
}

impl Plane {
    /// The world offset of some columns, layers and rows.
    pub fn world(self, [column, layer, row]: [f32; 3]) -> [f32; 3] {
        match self {
            Self::Xz => [column, layer, row],
            Self::Xy => [column, 0.0 - row, layer],
        }
    }

    /// What Copy to Points does to a module in `pose`. Each entry is -1, 0 or 1.
    pub fn matrix(self, pose: Pose) -> Mat3 {
        let turn = Mat3::from_quat(Quat::from_array(self.orient(pose.turn)));
        let mirror = vec3(if pose.mirrored { -1.0 } else { 1.0 }, 1.0, 1.0);
        Mat3::from_cols_array(&turn.to_cols_array().map(f32::round)) * Mat3::from_diagonal(mirror)
    }

    /// The quaternion, as x, y, z, w, of `turn` quarter turns in this plane.
    pub fn orient(self, turn: u8) -> [f32; 4] {
        let half = std::f32::consts::FRAC_1_SQRT_2;
        let (sine, cosine) =
            [(0.0, 1.0), (half, half), (1.0, 0.0), (half, -half)][usize::from(turn % 4)];
        match self {
            Self::Xz => [0.0, sine, 0.0, cosine],
            Self::Xy => [0.0, 0.0, sine, cosine],
        }
    }
}

/// A point attribute of the artist's own.
#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    /// A valid attribute name that the wrangle does not write itself.
    pub name: String,
    /// Its value on each tile.
    pub values: AttributeValues,
}

/// A value for each tile, all of one type.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum AttributeValues {
    Int(Vec<i32>),
    Float(Vec<f32>),
    Vector(Vec<[f32; 3]>),
    Text(Vec<String>),
}

/// A square of pixels that are set or clear.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pixels {
    /// Pixels along an edge.
    pub size: usize,
    /// Row by row from the north-west.
    pub set: Vec<bool>,
}

/// A square picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// Pixels along an edge.
    pub size: usize,
    /// sRGB with alpha, row by row from the north-west.
    pub rgba: Vec<[u8; 4]>,
}
