//! Where a grid lies in the world.

use crate::model::{Model, Plane, Side, Size};

/// Turns cells into positions and back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The pivot of cell 0.
    pub origin: [f32; 3],
    /// A cell's extent along world X, Y and Z.
    pub cell: [f32; 3],
    /// Cells along each axis.
    pub size: Size,
    /// Where a 2D grid lies.
    pub plane: Plane,
    /// Whether cells have a height.
    pub layered: bool,
}

impl Frame {
    /// The frame of `model`: that of its input, or else centred on the world's origin.
    pub fn of(model: &Model) -> Self {
        let (size, cell, plane) = (
            model.settings.size,
            model.settings.cell,
            model.rules.look.plane,
        );
        let corner = match plane {
            Plane::Xz => [
                (1.0 - size.x as f32) / 2.0,
                0.0,
                (1.0 - size.z as f32) / 2.0,
            ],
            Plane::Xy => [0.0 - (size.x / 2) as f32, (size.z / 2) as f32, 0.0],
        };
        let centred = [0, 1, 2].map(|axis| cell[axis] * corner[axis]);
        Self {
            origin: model.input.as_ref().map_or(centred, |input| input.origin),
            cell,
            size,
            plane,
            layered: model.rules.shape.layered,
        }
    }

    /// The world position of `[column, layer, row]`. Whole numbers are the pivots of cells.
    pub fn position(&self, place: [f32; 3]) -> [f32; 3] {
        let along = self.plane.world(place);
        [0, 1, 2].map(|axis| self.origin[axis] + self.cell[axis] * along[axis])
    }

    /// The inverse of [`Frame::position`].
    pub fn coordinates(&self, position: [f32; 3]) -> [f32; 3] {
        let [x, y, z] =
            [0, 1, 2].map(|axis| (position[axis] - self.origin[axis]) / self.cell[axis]);
        match self.plane {
            Plane::Xz => [x, y, z],
            Plane::Xy => [x, z, -y],
        }
    }

    /// The position that is `offset` cells from the pivot of `cell`.
    pub fn near(&self, cell: usize, offset: [f32; 3]) -> [f32; 3] {
        let at = self.size.coordinates(cell);
        self.position([0, 1, 2].map(|axis| at[axis] as f32 + offset[axis]))
    }

    /// Where the arms of `cell` meet, or with a `side`, where that arm ends.
    pub fn arm_point(&self, cell: usize, side: Option<Side>) -> [f32; 3] {
        let mut offset = [0.0, if self.layered { 0.5 } else { 0.0 }, 0.0];
        if let Some(side) = side {
            offset[side.axis()] += 0.5 * side.step() as f32;
        }
        self.near(cell, offset)
    }
}
