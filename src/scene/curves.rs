//! The network as polylines that run from junction to junction.

use super::Frame;
use super::drawing::{Drawing, filled_cells};
use crate::geo::{Geometry, PrimitiveKind};
use crate::model::{Grid, Layout, Model, Side};

pub(super) fn build(model: &Model, layout: &Layout) -> Geometry {
    let mut tracer = Tracer::new(model, layout);
    // What the first round leaves is rings, which have no end to start from.
    for rings in [false, true] {
        for cell in 0..layout.options.len() {
            for &side in model.rules.sides() {
                let starts =
                    || rings || !tracer.passes_through(cell) || tracer.joined(cell, side).is_none();
                if tracer.undrawn[cell] >> side.index() & 1 == 1 && starts() {
                    tracer.trace(cell, side);
                }
            }
        }
    }
    tracer.drawing.finish()
}

struct Tracer<'a> {
    model: &'a Model,
    layout: &'a Layout,
    frame: Frame,
    drawing: Drawing,
    /// By cell: the open sides, those not yet drawn, and the point at the centre.
    open: Vec<u8>,
    undrawn: Vec<u8>,
    centres: Vec<u32>,
}

impl<'a> Tracer<'a> {
    fn new(model: &'a Model, layout: &'a Layout) -> Self {
        let (frame, mut drawing) = (Frame::of(model), Drawing::default());
        let (mut open, mut centres) =
            (vec![0; layout.options.len()], vec![0; layout.options.len()]);
        for (cell, option) in filled_cells(model, layout) {
            open[cell] = model.rules.options[usize::from(option)].open;
            if open[cell] != 0 {
                centres[cell] =
                    drawing.add_point(frame.arm_point(cell, None), model.rules.color_of(option));
            }
        }
        Self {
            model,
            layout,
            frame,
            drawing,
            undrawn: open.clone(),
            open,
            centres,
        }
    }

    fn trace(&mut self, mut cell: usize, mut heading: Side) {
        let mut line = Vec::new();
        if self.passes_through(cell) && self.joined(cell, heading).is_none() {
            line.push(self.tip(cell, heading));
            heading = self.use_side(cell, heading).expect("it has two open sides");
        }
        line.push(self.centres[cell]);
        loop {
            self.use_side(cell, heading);
            let Some(next) = self.joined(cell, heading) else {
                line.push(self.tip(cell, heading));
                break;
            };
            line.push(self.centres[next]);
            match self.use_side(next, heading.opposite()) {
                Some(onward) if self.passes_through(next) => (cell, heading) = (next, onward),
                _ => break,
            }
        }
        self.drawing.add_primitive(PrimitiveKind::Open, line);
    }

    /// Marks `side` as drawn, and returns one that is not.
    fn use_side(&mut self, cell: usize, side: Side) -> Option<Side> {
        self.undrawn[cell] &= !(1 << side.index());
        Side::ALL
            .get(self.undrawn[cell].trailing_zeros() as usize)
            .copied()
    }

    fn passes_through(&self, cell: usize) -> bool {
        self.open[cell].count_ones() == 2
    }

    /// The neighbour that answers `side`. A curve ends at the seam of a wrapped grid.
    fn joined(&self, cell: usize, side: Side) -> Option<usize> {
        let grid = Grid {
            wrap: [false; 3],
            ..self.model.grid()
        };
        grid.neighbour(cell, side)
            .filter(|&other| self.open[other] >> side.opposite().index() & 1 == 1)
    }

    fn tip(&mut self, cell: usize, side: Side) -> u32 {
        let color = self.model.rules.color_of(self.layout.options[cell]);
        self.drawing
            .add_point(self.frame.arm_point(cell, Some(side)), color)
    }
}
