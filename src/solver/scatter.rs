//! Pakz's placement procedure: random options at random cells, with no propagation.

use super::engine::Engine;
use super::stream::{Purpose, Stream};
use crate::model::replay::SCATTER_TRIES;
use crate::model::{Decision, Failure, Layout, Model, OptionId, Side};

pub(super) struct Scatter {
    model: Model,
    /// The options that have no open side outside each set of sides.
    within: [Vec<OptionId>; 16],
    /// The sides that are open in any of those options.
    reach: [u8; 16],
}

#[derive(Clone, Copy)]
enum Cell {
    /// Any option that is open only on these sides.
    Within(u8),
    Placed(OptionId),
}

impl Scatter {
    pub(super) fn new(model: &Model) -> Self {
        let options = &model.rules.options;
        let within: [Vec<_>; 16] = std::array::from_fn(|sides| {
            let fits = |&option: &OptionId| options[usize::from(option)].open & !(sides as u8) == 0;
            (0..options.len() as OptionId).filter(fits).collect()
        });
        let reach = std::array::from_fn(|sides| {
            (within[sides].iter()).fold(0, |open, &option| open | options[usize::from(option)].open)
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
            Cell::Placed(option) => self.model.rules.options[usize::from(option)].open,
        }
    }

    /// Draws options until one is an option of `cell`.
    fn draw(&self, cell: Cell, stream: &mut Stream) -> Option<OptionId> {
        let options = &self.model.rules.options;
        if matches!(cell, Cell::Within(sides) if self.within[usize::from(sides)].is_empty()) {
            stream.skip(SCATTER_TRIES);
            return None;
        }
        let mut draws = (0..SCATTER_TRIES).map(|_| stream.below(options.len() as u32) as OptionId);
        draws.find(|&option| match cell {
            Cell::Within(sides) => options[usize::from(option)].open & !sides == 0,
            Cell::Placed(placed) => option == placed,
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
            if let Some(option) = self.draw(cells[cell], &mut stream) {
                cells[cell] = Cell::Placed(option);
                layout.steps[cell] = layout.order.len() as u32;
                layout.order.push(Decision {
                    cell: cell as u32,
                    option,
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
            Cell::Placed(option) => option,
        };
        layout.options = cells.into_iter().map(last_option).collect();
        Ok(layout)
    }

    fn placeable(&self) -> Vec<bool> {
        vec![true; self.model.rules.options.len()]
    }
}
