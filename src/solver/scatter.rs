//! Pakz's placement procedure: random tiles at random cells, with no propagation.

use super::Engine;
use super::stream::{Purpose, Stream};
use crate::model::{Decision, Failure, Layout, Model, Side, TileId};

/// How many tiles a placement draws before it leaves the cell as it is.
const TRIES: u32 = 501;

pub(super) struct Scatter {
    model: Model,
    /// The tiles that have no open side outside each set of sides.
    within: [Vec<TileId>; 16],
    /// The sides that are open in any of those tiles.
    reach: [u8; 16],
}

#[derive(Clone, Copy)]
enum Cell {
    /// Any tile that is open only on these sides.
    Within(u8),
    Placed(TileId),
}

impl Scatter {
    pub(super) fn new(model: &Model) -> Self {
        let tiles = &model.rules.tiles;
        let within: [Vec<_>; 16] = std::array::from_fn(|sides| {
            let fits = |&tile: &TileId| tiles[usize::from(tile)].open & !(sides as u8) == 0;
            (0..tiles.len() as TileId).filter(fits).collect()
        });
        let reach = std::array::from_fn(|sides| {
            (within[sides].iter()).fold(0, |open, &tile| open | tiles[usize::from(tile)].open)
        });
        Self {
            model: model.clone(),
            within,
            reach,
        }
    }

    fn open_sides(&self, cell: Cell) -> u8 {
        match cell {
            Cell::Within(sides) => self.reach[usize::from(sides)],
            Cell::Placed(tile) => self.model.rules.tiles[usize::from(tile)].open,
        }
    }

    /// Draws tiles until one is an option of `cell`.
    fn draw(&self, cell: Cell, stream: &mut Stream) -> Option<TileId> {
        let tiles = &self.model.rules.tiles;
        if matches!(cell, Cell::Within(sides) if self.within[usize::from(sides)].is_empty()) {
            stream.skip(TRIES);
            return None;
        }
        let mut draws = (0..TRIES).map(|_| stream.below(tiles.len() as u32) as TileId);
        draws.find(|&tile| match cell {
            Cell::Within(sides) => tiles[usize::from(tile)].open & !sides == 0,
            Cell::Placed(placed) => tile == placed,
        })
    }

    /// Forgets what `cell` held, and allows the sides that a neighbour can answer.
    fn refresh(&self, cells: &mut [Cell], cell: usize) {
        let grid = self.model.grid();
        let answered = |side: &&Side| {
            (grid.neighbour(cell, **side)).is_some_and(|other| {
                other != cell && self.open_sides(cells[other]) >> side.opposite().index() & 1 == 1
            })
        };
        let sides = Side::ALL[..4].iter().filter(answered);
        cells[cell] = Cell::Within(sides.map(|side| 1 << side.index()).sum());
    }
}

impl Engine for Scatter {
    fn solve(&self, seed: u32) -> Result<Layout, Failure> {
        let grid = self.model.grid();
        let mut stream = Stream::new(self.model.rules.generator, seed, Purpose::Layout);
        let mut cells = vec![Cell::Within(0b1111); grid.size.cells()];
        let mut layout = Layout {
            steps: vec![0; cells.len()],
            ..Layout::default()
        };
        let [fewest, most] = self.model.settings.placements;
        for _ in 0..fewest + stream.below(most - fewest + 1) {
            let x = stream.below(grid.size.x);
            let cell = grid.size.cell([x, 0, stream.below(grid.size.z)]);
            if let Some(tile) = self.draw(cells[cell], &mut stream) {
                cells[cell] = Cell::Placed(tile);
                layout.steps[cell] = layout.order.len() as u32;
                layout.order.push(Decision {
                    cell: cell as u32,
                    tile,
                });
            }
            for side in [Side::West, Side::East, Side::North, Side::South] {
                if let Some(other) = grid.neighbour(cell, side).filter(|&other| other != cell) {
                    self.refresh(&mut cells, other);
                    layout.steps[other] = layout.order.len().saturating_sub(1) as u32;
                }
            }
        }
        let last_option = |cell| match cell {
            Cell::Within(sides) => self.within[usize::from(sides)].last().copied().unwrap_or(0),
            Cell::Placed(tile) => tile,
        };
        layout.tiles = cells.into_iter().map(last_option).collect();
        Ok(layout)
    }

    fn placeable(&self) -> Vec<bool> {
        vec![true; self.model.rules.tiles.len()]
    }
}
