//! Meshes made of boxes, on a grid that is laid flat.

use glam::{Mat3, Vec3, vec3};

use super::color::{Color, GROUND};
use crate::model::{Mesh, Model, Plane, Pose, Surface, from_srgb};

/// A grid with its columns along X, its layers along Y and its rows along Z, even if it is upright.
#[derive(Clone, Copy)]
pub struct Floor {
    /// A grid of one layer has no height of its own, so its cells are as high as they are wide.
    pub cell: Vec3,
    pub layered: bool,
    plane: Plane,
}

impl Floor {
    pub fn of(model: &Model) -> Self {
        let (plane, layered) = (model.rules.look.plane, model.rules.shape.layered);
        let cell = (laying(plane) * Vec3::from(model.settings.cell)).abs();
        let height = if layered { cell.y } else { cell.x.max(cell.z) };
        Self {
            cell: cell.with_y(height),
            layered,
            plane,
        }
    }

    /// Takes a module as it was modelled to its place here, in `pose`.
    pub fn posing(self, pose: Pose) -> Mat3 {
        laying(self.plane) * self.plane.matrix(pose)
    }
}

fn laying(plane: Plane) -> Mat3 {
    match plane {
        Plane::Xz => Mat3::IDENTITY,
        Plane::Xy => Mat3::from_cols(Vec3::X, Vec3::NEG_Z, Vec3::Y),
    }
}

/// The slab under a cell, just below `level` so that a floor at that level hides it.
pub fn ground(cell: Vec3, level: f32) -> Mesh {
    let mut blocks = Blocks::new(cell.with_y(cell.x.min(cell.z)), Mat3::IDENTITY);
    let top = level / blocks.cell.y - 0.005;
    blocks.add(vec3(0.0, top - 0.1, 0.0), vec3(1.0, top, 1.0), GROUND);
    Mesh {
        surfaces: vec![blocks.surface],
    }
}

/// Boxes in a cell, whose places run from 0 to 1 along each axis.
pub struct Blocks {
    pub surface: Surface,
    cell: Vec3,
    matrix: Mat3,
}

impl Blocks {
    /// Each box will be turned or mirrored by `matrix`, about the centre of the cell's floor.
    pub fn new(cell: Vec3, matrix: Mat3) -> Self {
        Self {
            surface: Surface::default(),
            cell,
            matrix,
        }
    }

    pub fn add(&mut self, low: Vec3, high: Vec3, color: Color) {
        let (surface, color) = (&mut self.surface, from_srgb(color.0));
        for (axis, sign) in (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
            let first = surface.positions.len() as u32;
            for (along, across) in [(low, low), (high, low), (high, high), (low, high)] {
                let mut place = if sign < 0.0 { low } else { high };
                place[(axis + 1) % 3] = along[(axis + 1) % 3];
                place[(axis + 2) % 3] = across[(axis + 2) % 3];
                let position = (place - vec3(0.5, 0.0, 0.5)) * self.cell;
                surface.positions.push((self.matrix * position).into());
                surface.normals.push((self.matrix.col(axis) * sign).into());
                surface.uvs.push([place.x, place.z]);
                surface.colors.push(color);
            }
            let triangles = match sign * self.matrix.determinant() > 0.0 {
                true => [[0, 1, 2], [0, 2, 3]],
                false => [[0, 2, 1], [0, 3, 2]],
            };
            (surface.triangles).extend(triangles.map(|corners| corners.map(|at| first + at)));
        }
    }
}
