//! Neighbours without division or branches.

use crate::model::{Grid, Side};

/// A step that lands past every cell.
const NOWHERE: u32 = 1 << 30;

/// Finds the neighbours of a cell. Where there is none, it gives the number after the last cell.
pub(super) struct Lattice<const SIDES: usize> {
    /// For each cell, a bit for each side that lies on the edge of the grid.
    edges: Vec<u8>,
    /// The step across each side, for each value of those bits.
    steps: [[u32; SIDES]; 64],
}

impl<const SIDES: usize> Lattice<SIDES> {
    pub(super) fn new(grid: Grid) -> Self {
        let size = grid.size;
        let [columns, layers, rows] = size.axes().map(|length| length as usize);
        let bit = |side: Side, on_edge: bool| u8::from(on_edge) << side.index();
        let mut edges = vec![0; size.cells()];
        for (layer, cells) in edges.chunks_exact_mut(columns * rows).enumerate() {
            let vertical = bit(Side::Down, layer == 0) | bit(Side::Up, layer + 1 == layers);
            for (row, cells) in cells.chunks_exact_mut(columns).enumerate() {
                cells.fill(
                    vertical | bit(Side::North, row == 0) | bit(Side::South, row + 1 == rows),
                );
                cells[0] |= bit(Side::West, true);
                cells[columns - 1] |= bit(Side::East, true);
            }
        }
        let by_side: [_; SIDES] = std::array::from_fn(|side| {
            let side = Side::ALL[side];
            let step = side.step() * [1, size.x * size.z, size.x][side.axis()] as i32;
            let length = size.axes()[side.axis()] as i32;
            // A cell that wraps onto itself is dealt with once, at the start.
            let wraps = grid.wrap[side.axis()] && length > 1;
            let across = if wraps {
                (step * (1 - length)) as u32
            } else {
                NOWHERE
            };
            [step as u32, across]
        });
        let mut steps = [[0; SIDES]; 64];
        for (bits, steps) in steps.iter_mut().enumerate().take(1 << SIDES) {
            *steps = std::array::from_fn(|side| by_side[side][bits >> side & 1]);
        }
        Self { edges, steps }
    }

    pub(super) fn cells(&self) -> usize {
        self.edges.len()
    }

    #[inline(always)]
    pub(super) fn neighbours(&self, cell: usize) -> [usize; SIDES] {
        let steps = self.steps[usize::from(self.edges[cell]) % (1 << SIDES)];
        steps.map(|step| ((cell as u32).wrapping_add(step) as usize).min(self.edges.len()))
    }
}
