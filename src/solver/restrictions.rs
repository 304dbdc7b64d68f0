//! The rules that narrow cells before any decision is made.

use std::fmt::Write;

use indexmap::IndexMap;

use crate::model::{Model, Pinned, Side, TileId, TileMask};

/// One rule, and the tiles that it leaves in the cells where it applies.
pub(super) struct Restriction {
    /// The rule in words, for messages.
    pub(super) rule: String,
    pub(super) tiles: TileMask,
    /// `None` means every cell.
    pub(super) cells: Option<Vec<u32>>,
}

/// Every restriction of `model`. Their order makes no difference to the result.
pub(super) fn restrictions(model: &Model) -> Vec<Restriction> {
    let mut list = List {
        model,
        found: Vec::new(),
    };
    list.whole_grid();
    list.layers();
    list.borders();
    list.ground();
    let pinned = list.pins();
    list.zero_weights(&pinned);
    list.found
}

/// Whether `cell` takes a tile in the solve: it is in the region or, in a sample, starts a window.
pub(super) fn is_solved(model: &Model, cell: usize) -> bool {
    match model.rules.sample {
        Some(_) => window_of(model, cell).0 == cell,
        None => model.in_region(cell),
    }
}

/// The cell whose window shows `cell`, and the place of `cell` in that window.
pub(super) fn window_of(model: &Model, cell: usize) -> (usize, usize) {
    let Some(sample) = &model.rules.sample else {
        return (cell, 0);
    };
    let [x, _, z] = model.settings.size.coordinates(cell);
    let (column, row) = (x.min(last_window(model, 0)), z.min(last_window(model, 2)));
    let place = (z - row) as usize * sample.n + (x - column) as usize;
    (model.settings.size.cell([column, 0, row]), place)
}

fn last_window(model: &Model, axis: usize) -> u32 {
    let n = model
        .rules
        .sample
        .as_ref()
        .map_or(1, |sample| sample.n as u32);
    let reach = if model.rules.wrap[axis] { 1 } else { n };
    model.settings.size.axes()[axis].saturating_sub(reach)
}

struct List<'a> {
    model: &'a Model,
    found: Vec<Restriction>,
}

impl List<'_> {
    fn add(&mut self, rule: String, tiles: TileMask, applies: impl Fn(usize) -> bool) {
        if !tiles.is_full() {
            let cells = (0..self.model.settings.size.cells())
                .filter(|&cell| applies(cell) && is_solved(self.model, cell));
            let cells = Some(cells.map(|cell| cell as u32).collect());
            self.found.push(Restriction { rule, tiles, cells });
        }
    }

    fn add_everywhere(&mut self, rule: String, tiles: TileMask) {
        if !tiles.is_full() {
            self.found.push(Restriction {
                rule,
                tiles,
                cells: None,
            });
        }
    }

    fn tiles_numbered(&self, test: impl Fn(TileId) -> bool) -> TileMask {
        let count = self.model.rules.tiles.len();
        let mut tiles = TileMask::with_capacity(count);
        tiles.extend((0..count).filter(|&tile| test(tile as TileId)));
        tiles
    }

    fn whole_grid(&mut self) {
        let (rules, settings) = (&self.model.rules, &self.model.settings);
        let open_enough = rules.tiles_where(|tile| tile.open.count_ones() >= settings.min_sockets);
        self.add_everywhere(
            format!("min_sockets = {}", settings.min_sockets),
            open_enough,
        );
        if let Some(sample) = &rules.sample {
            let patterns = self.tiles_numbered(|tile| usize::from(tile) < sample.patterns.len());
            self.add_everywhere("the sample's patterns".to_owned(), patterns);
        }
        for &side in rules.sides() {
            if rules.wrap[side.axis()] && settings.size.axes()[side.axis()] == 1 {
                let tiles = self.tiles_numbered(|tile| rules.adjacency.fits(tile, side, tile));
                self.add_everywhere(format!("its {} side wraps onto itself", side.name()), tiles);
            }
        }
    }

    fn layers(&mut self) {
        let (rules, size) = (&self.model.rules, self.model.settings.size);
        if rules.kinds.iter().all(|kind| kind.layers.is_none()) {
            return;
        }
        let area = size.x * size.z;
        for layer in 0..size.y {
            let tiles = self.tiles_numbered(|tile| rules.kind_of(tile).allows_layer(layer, size.y));
            if !tiles.is_full() {
                let cells = (layer * area..(layer + 1) * area)
                    .filter(|&cell| is_solved(self.model, cell as usize));
                self.found.push(Restriction {
                    rule: format!("`layers`, in layer {layer}"),
                    tiles,
                    cells: Some(cells.collect()),
                });
            }
        }
    }

    fn borders(&mut self) {
        let (model, grid) = (self.model, self.model.grid());
        for (side, border) in Side::ALL.into_iter().zip(&model.rules.border) {
            if let Some(border) = border {
                let rule = format!("the border `{}` on its {} side", border.socket, side.name());
                self.add(rule, border.tiles.clone(), |cell| {
                    grid.neighbour(cell, side)
                        .is_none_or(|other| !model.in_region(other))
                });
            }
        }
    }

    fn ground(&mut self) {
        let model = self.model;
        if let Some(ground) = model
            .rules
            .sample
            .as_ref()
            .and_then(|sample| sample.ground.as_ref())
        {
            let bottom = (last_window(model, 2) * model.settings.size.x) as usize;
            self.add("`ground`".to_owned(), ground.bottom.clone(), |cell| {
                cell >= bottom
            });
            self.add("`ground`".to_owned(), ground.above.clone(), |cell| {
                cell < bottom
            });
        }
    }

    /// Returns whether each cell is pinned, or nothing if none is.
    fn pins(&mut self) -> Vec<bool> {
        let model = self.model;
        let mut groups: IndexMap<(Pinned, usize), Vec<u32>> = IndexMap::new();
        let mut pinned = Vec::new();
        for (cell, pin) in model.pinned_cells() {
            let (window, place) = window_of(model, cell);
            groups.entry((pin, place)).or_default().push(window as u32);
            pinned.resize(model.settings.size.cells(), false);
            pinned[cell] = true;
        }
        for ((pin, place), cells) in groups {
            let tiles = match &model.rules.sample {
                Some(sample) => self.tiles_numbered(|tile| {
                    (sample.patterns.get(usize::from(tile)))
                        .is_some_and(|kinds| kinds[place] == pin.kind)
                }),
                None => model.rules.tiles_where(|tile| pin.admits(tile)),
            };
            let mut rule = format!(
                "a pin to `{}`",
                model.rules.kinds[usize::from(pin.kind)].name
            );
            if let Some(pose) = pin.poses.iter().next()
                && pin.poses.iter().all(|other| other.turn == pose.turn)
            {
                write!(rule, " at turn {}", pose.turn).expect("a string takes any text");
            }
            let cells = Some(cells);
            self.found.push(Restriction { rule, tiles, cells });
        }
        pinned
    }

    fn zero_weights(&mut self, pinned: &[bool]) {
        let (rules, weights) = (&self.model.rules, &self.model.settings.weights);
        let is_free = |cell: usize| pinned.get(cell) != Some(&true);
        let weighty = rules.tiles_where(|tile| weights[usize::from(tile.kind)] > 0);
        if pinned.is_empty() {
            self.add_everywhere("weights of 0".to_owned(), weighty);
        } else {
            self.add("weights of 0".to_owned(), weighty, is_free);
        }
        for paint in self.model.input.iter().flat_map(|input| &input.paints) {
            let rule = format!(
                "a painted weight of 0 on `{}`",
                rules.kinds[usize::from(paint.kind)].name
            );
            let others = rules.tiles_where(|tile| tile.kind != paint.kind);
            self.add(rule, others, |cell| {
                paint.factors[cell] == 0 && is_free(cell)
            });
        }
    }
}
