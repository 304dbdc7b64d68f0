//! The rules that narrow cells before any decision is made.

use std::fmt::Write;

use indexmap::IndexMap;

use crate::model::{Model, OptionId, OptionMask, Pinned, Side};

/// One rule, and the options that it leaves in the cells where it applies.
pub(super) struct Restriction {
    /// The rule in words, for messages.
    pub(super) rule: String,
    pub(super) options: OptionMask,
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

/// Whether `cell` takes an option in the solve: it is in the region or, in a sample, starts a window.
pub(super) fn is_solved(model: &Model, cell: usize) -> bool {
    match model.rules.sample() {
        Some(_) => window_of(model, cell).0 == cell,
        None => model.in_region(cell),
    }
}

/// The cell whose window shows `cell`, and the place of `cell` in that window.
pub(super) fn window_of(model: &Model, cell: usize) -> (usize, usize) {
    let Some(sample) = model.rules.sample() else {
        return (cell, 0);
    };
    let [x, _, z] = model.settings.size.coordinates(cell);
    let (column, row) = (x.min(last_window(model, 0)), z.min(last_window(model, 2)));
    let place = (z - row) as usize * sample.n + (x - column) as usize;
    (model.settings.size.cell([column, 0, row]), place)
}

fn last_window(model: &Model, axis: usize) -> u32 {
    let n = model.rules.sample().map_or(1, |sample| sample.n as u32);
    let reach = if model.rules.wrap[axis] { 1 } else { n };
    model.settings.size.axes()[axis].saturating_sub(reach)
}

struct List<'a> {
    model: &'a Model,
    found: Vec<Restriction>,
}

impl List<'_> {
    fn add(&mut self, rule: String, options: OptionMask, applies: impl Fn(usize) -> bool) {
        if !options.is_full() {
            let cells = (0..self.model.settings.size.cells())
                .filter(|&cell| applies(cell) && is_solved(self.model, cell));
            let cells = Some(cells.map(|cell| cell as u32).collect());
            self.found.push(Restriction {
                rule,
                options,
                cells,
            });
        }
    }

    fn add_everywhere(&mut self, rule: String, options: OptionMask) {
        if !options.is_full() {
            self.found.push(Restriction {
                rule,
                options,
                cells: None,
            });
        }
    }

    fn options_numbered(&self, test: impl Fn(OptionId) -> bool) -> OptionMask {
        let count = self.model.rules.options.len();
        let mut options = OptionMask::with_capacity(count);
        options.extend((0..count).filter(|&option| test(option as OptionId)));
        options
    }

    fn whole_grid(&mut self) {
        let (rules, settings) = (&self.model.rules, &self.model.settings);
        let open_enough =
            rules.options_where(|option| option.open.count_ones() >= settings.min_sockets);
        self.add_everywhere(
            format!("min_sockets = {}", settings.min_sockets),
            open_enough,
        );
        if let Some(sample) = rules.sample() {
            let patterns =
                self.options_numbered(|option| usize::from(option) < sample.patterns.len());
            self.add_everywhere("the sample's patterns".to_owned(), patterns);
        }
        for &side in rules.sides() {
            if rules.wrap[side.axis()] && settings.size.axes()[side.axis()] == 1 {
                let options =
                    self.options_numbered(|option| rules.adjacency.fits(option, side, option));
                self.add_everywhere(
                    format!("its {} side wraps onto itself", side.name()),
                    options,
                );
            }
        }
    }

    fn layers(&mut self) {
        let (rules, size) = (&self.model.rules, self.model.settings.size);
        if rules.collapse().layers.is_empty() {
            return;
        }
        let area = size.x * size.z;
        for layer in 0..size.y {
            let options = self.options_numbered(|option| {
                rules.collapse().allows_layer(
                    rules.options[usize::from(option)].tile,
                    layer,
                    size.y,
                )
            });
            if !options.is_full() {
                let cells = (layer * area..(layer + 1) * area)
                    .filter(|&cell| is_solved(self.model, cell as usize));
                self.found.push(Restriction {
                    rule: format!("`layers`, in layer {layer}"),
                    options,
                    cells: Some(cells.collect()),
                });
            }
        }
    }

    fn borders(&mut self) {
        let (model, grid) = (self.model, self.model.grid());
        for (side, border) in
            Side::ALL.map(|side| (side, model.rules.collapse().border(side.index())))
        {
            if let Some(border) = border {
                let rule = format!("the border `{}` on its {} side", border.socket, side.name());
                self.add(rule, border.options.clone(), |cell| {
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
            .sample()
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
            let options = match model.rules.sample() {
                Some(sample) => self.options_numbered(|option| {
                    (sample.patterns.get(usize::from(option)))
                        .is_some_and(|tiles| tiles[place] == pin.tile)
                }),
                None => model.rules.options_where(|option| pin.admits(option)),
            };
            let mut rule = format!(
                "a pin to `{}`",
                model.rules.tiles[usize::from(pin.tile)].name
            );
            if let Some(pose) = pin.poses.iter().next()
                && pin.poses.iter().all(|other| other.turn == pose.turn)
            {
                write!(rule, " at turn {}", pose.turn).expect("a string takes any text");
            }
            let cells = Some(cells);
            self.found.push(Restriction {
                rule,
                options,
                cells,
            });
        }
        pinned
    }

    fn zero_weights(&mut self, pinned: &[bool]) {
        let (rules, weights) = (&self.model.rules, &self.model.settings.weights);
        let is_free = |cell: usize| pinned.get(cell) != Some(&true);
        let weighty = rules.options_where(|option| weights[usize::from(option.tile)] > 0);
        if pinned.is_empty() {
            self.add_everywhere("weights of 0".to_owned(), weighty);
        } else {
            self.add("weights of 0".to_owned(), weighty, is_free);
        }
        for paint in self.model.input.iter().flat_map(|input| &input.paints) {
            let rule = format!(
                "a painted weight of 0 on `{}`",
                rules.tiles[usize::from(paint.tile)].name
            );
            let others = rules.options_where(|option| option.tile != paint.tile);
            self.add(rule, others, |cell| {
                paint.factors[cell] == 0 && is_free(cell)
            });
        }
    }
}
