//! The square lattice, flat or in layers.

use super::links::{Contact, Link, Topology};

/// A side of a square cell. North is -Z and up is +Y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Side {
    North,
    East,
    South,
    West,
    Up,
    Down,
}

impl Side {
    /// Every side, in the order of a tile's sockets. A 2D set uses the first four.
    pub const ALL: [Self; 6] = [
        Self::North,
        Self::East,
        Self::South,
        Self::West,
        Self::Up,
        Self::Down,
    ];

    /// Its place in [`Side::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The side of the neighbour that touches this one.
    pub const fn opposite(self) -> Self {
        Self::ALL[[2, 3, 0, 1, 5, 4][self.index()]]
    }

    /// The axis that it faces along: 0 for x, 1 for y and 2 for z.
    pub const fn axis(self) -> usize {
        [2, 0, 2, 0, 1, 1][self.index()]
    }

    /// The step along [`Side::axis`] that crosses it.
    pub const fn step(self) -> i32 {
        [-1, 1, 1, -1, 1, -1][self.index()]
    }

    /// Its name in files and messages.
    pub const fn name(self) -> &'static str {
        ["north", "east", "south", "west", "up", "down"][self.index()]
    }
}

impl From<Side> for Contact {
    fn from(side: Side) -> Self {
        Self {
            side: side.index(),
            back: side.opposite().index(),
        }
    }
}

/// Cells along each axis. A 2D grid has `y = 1`, whichever plane it is drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// Columns, west to east.
    pub x: u32,
    /// Layers, bottom to top.
    pub y: u32,
    /// Rows, north to south.
    pub z: u32,
}

impl Size {
    /// A size of `x` columns, `y` layers and `z` rows.
    pub const fn new(x: u32, y: u32, z: u32) -> Self {
        Self { x, y, z }
    }

    /// `[x, y, z]`.
    pub const fn axes(self) -> [u32; 3] {
        [self.x, self.y, self.z]
    }

    /// How many cells there are.
    pub const fn cells(self) -> usize {
        self.x as usize * self.y as usize * self.z as usize
    }

    /// The number of a cell: west to east, then north to south, then bottom to top.
    pub const fn cell(self, [x, y, z]: [u32; 3]) -> usize {
        (y as usize * self.z as usize + z as usize) * self.x as usize + x as usize
    }

    /// The `[x, y, z]` of a cell.
    pub const fn coordinates(self, cell: usize) -> [u32; 3] {
        let row = cell as u32 / self.x;
        [cell as u32 % self.x, row / self.z, row % self.z]
    }
}

/// A size, and the axes on which it repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// Cells along each axis.
    pub size: Size,
    /// Whether x, y and z wrap.
    pub wrap: [bool; 3],
    /// Whether cells have an up and a down.
    pub layered: bool,
}

impl Grid {
    /// The cell across `side`, unless the grid ends there.
    pub fn neighbour(&self, cell: usize, side: Side) -> Option<usize> {
        let mut at = self.size.coordinates(cell);
        let axis = side.axis();
        let length = self.size.axes()[axis] as i32;
        let moved = at[axis] as i32 + side.step();
        if !(0..length).contains(&moved) && !self.wrap[axis] {
            return None;
        }
        at[axis] = moved.rem_euclid(length) as u32;
        Some(self.size.cell(at))
    }

    /// `[x, y, z]` as files write it: without y, unless the grid is layered.
    pub fn written<T>(&self, [x, y, z]: [T; 3]) -> Vec<T> {
        if self.layered {
            vec![x, y, z]
        } else {
            vec![x, z]
        }
    }

    /// [`Grid::written`] as text, with `separator` between the numbers.
    pub fn joined(&self, numbers: [impl ToString; 3], separator: &str) -> String {
        (self.written(numbers.map(|number| number.to_string()))).join(separator)
    }
}

impl Topology for Grid {
    fn link(&self, cell: usize, side: usize) -> Option<Link> {
        let side = Side::ALL[side];
        let back = side.opposite().index();
        self.neighbour(cell, side).map(|cell| Link { cell, back })
    }

    /// A box: the cells at most `radius` away along each axis.
    fn around(&self, cell: usize, radius: usize) -> Vec<usize> {
        let centre = self.size.coordinates(cell);
        let [columns, layers, rows] = std::array::from_fn(|axis| {
            let (at, length) = (centre[axis] as usize, self.size.axes()[axis] as usize);
            let (first, count) = if !self.wrap[axis] {
                let first = at.saturating_sub(radius);
                (first, (at + radius + 1).min(length) - first)
            } else if 2 * radius < length {
                (at + length - radius, 2 * radius + 1)
            } else {
                (0, length)
            };
            Vec::from_iter((first..first + count).map(|index| (index % length) as u32))
        });
        let mut cells = Vec::with_capacity(columns.len() * layers.len() * rows.len());
        for &y in &layers {
            for &z in &rows {
                cells.extend(columns.iter().map(|&x| self.size.cell([x, y, z])));
            }
        }
        cells
    }

    fn cell_name(&self, cell: usize) -> String {
        format!("({})", self.joined(self.size.coordinates(cell), ", "))
    }

    fn side_name(&self, side: usize) -> &'static str {
        Side::ALL[side].name()
    }
}
