//! What every grid tells the solver. Sides are plain numbers here.

/// The two sides by which a pair of cells touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contact {
    /// The side of the first cell.
    pub side: usize,
    /// The side by which its neighbour looks back.
    pub back: usize,
}

impl Contact {
    /// The same contact as the neighbour sees it.
    pub const fn reversed(self) -> Self {
        Self {
            side: self.back,
            back: self.side,
        }
    }
}

/// The way across one side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// The neighbour.
    pub cell: usize,
    /// The side by which it looks back.
    pub back: usize,
}

/// Cells numbered from 0, and the links between them.
pub trait Topology {
    /// The link across `side` of `cell`, unless the grid ends there.
    fn link(&self, cell: usize, side: usize) -> Option<Link>;

    /// The cells that a repair of this `radius` clears round `cell`.
    fn around(&self, cell: usize, radius: usize) -> Vec<usize>;

    /// A cell as messages name it, such as `(3, 4)`.
    fn cell_name(&self, cell: usize) -> String;

    /// A side as files and messages name it, such as `north`.
    fn side_name(&self, side: usize) -> &'static str;
}
