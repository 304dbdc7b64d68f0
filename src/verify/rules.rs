//! Checks a layout against the rules, by brute force and with no code of the solver's.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::model::{Model, NO_OPTION, Network, OptionId, Sample, Side};

/// How many violations are put into words.
const LISTED: usize = 20;

/// What [`check_rules`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct RuleCheck {
    /// How many times a rule is broken.
    pub broken: usize,
    /// The first of those, in words. They can hold the artist's text.
    pub violations: Vec<String>,
    /// The cells of the region that had no option to judge.
    pub unknown_cells: usize,
    /// For a sample, how many windows were looked up in it.
    pub windows: Option<usize>,
    /// For the scatter method, which may mismatch edges, how many it did.
    pub mismatched_edges: Option<usize>,
    /// For the scatter method, how many edges lie between two cells.
    pub edges: Option<usize>,
}

impl RuleCheck {
    pub(super) fn add(&mut self, violation: impl FnOnce() -> String) {
        self.broken += 1;
        if self.violations.len() < LISTED {
            self.violations.push(violation());
        }
    }
}

/// Checks `options`, which has one for each cell of `model`.
///
/// A cell of the region that holds [`NO_OPTION`] is unknown. It is counted, and breaks no rule.
pub fn check_rules(model: &Model, options: &[OptionId]) -> RuleCheck {
    let mut judge = Judge {
        model,
        options,
        found: RuleCheck::default(),
    };
    judge.region();
    match model.rules.sample() {
        Some(sample) => judge.windows(sample),
        None => judge.edges(),
    }
    if !model.rules.is_scatter() {
        judge.cells();
        judge.counts();
        judge.network();
    }
    judge.found
}

struct Judge<'a> {
    model: &'a Model,
    options: &'a [OptionId],
    found: RuleCheck,
}

/// Each cell's `[x, y, z]`, in order.
fn places(model: &Model) -> impl Iterator<Item = [u32; 3]> + use<> {
    let size = model.settings.size;
    (0..size.y)
        .flat_map(move |y| (0..size.z).flat_map(move |z| (0..size.x).map(move |x| [x, y, z])))
}

impl Judge<'_> {
    fn option(&self, cell: usize) -> Option<OptionId> {
        Some(self.options[cell]).filter(|&option| option != NO_OPTION)
    }

    fn tile(&self, cell: usize) -> Option<u16> {
        Some(self.model.rules.options[usize::from(self.option(cell)?)].tile)
    }

    /// The cell of the region that touches `side`.
    fn beside(&self, mut at: [u32; 3], side: Side) -> Option<usize> {
        let (size, axis) = (self.model.settings.size, side.axis());
        let last = size.axes()[axis] - 1;
        at[axis] = match (side.step() > 0, at[axis]) {
            (true, index) if index < last => index + 1,
            (false, index) if index > 0 => index - 1,
            _ if !self.model.rules.wrap[axis] => return None,
            (true, _) => 0,
            (false, _) => last,
        };
        Some(size.cell(at)).filter(|&cell| self.model.in_region(cell))
    }

    fn report(&mut self, cell: usize, fault: impl FnOnce() -> String) {
        let (model, option) = (self.model, self.options[cell]);
        self.found.add(|| {
            let (option, cell) = (model.rules.option_label(option), model.cell_label(cell));
            format!("`{option}` in cell {cell} {}", fault())
        });
    }

    fn region(&mut self) {
        for cell in 0..self.options.len() {
            match (self.option(cell), self.model.in_region(cell)) {
                (None, true) => self.found.unknown_cells += 1,
                (Some(_), false) => self.report(cell, || "is outside the region".to_owned()),
                _ => {}
            }
        }
    }

    fn edges(&mut self) {
        let rules = &*self.model.rules;
        let scatters = rules.is_scatter();
        let (mut edges, mut mismatched) = (0, 0);
        let onward = [Side::East, Side::South, Side::Up];
        let borders: Vec<_> = (rules.collapse().borders.iter())
            .map(|border| (Side::ALL[border.side], border))
            .collect();
        for (cell, at) in places(self.model).enumerate() {
            let Some(option) = self.option(cell) else {
                continue;
            };
            for &side in &onward[..rules.sides().len() / 2] {
                let Some(other) = self.beside(at, side).and_then(|cell| self.option(cell)) else {
                    continue;
                };
                edges += 1;
                match rules.adjacency.fits(option, side, other) {
                    true => {}
                    false if scatters => mismatched += 1,
                    false => self.report(cell, || {
                        let other = rules.option_label(other);
                        format!("does not fit `{other}` on its {} side", side.name())
                    }),
                }
            }
            for &(side, border) in &borders {
                if !border.options.contains(option.into()) && self.beside(at, side).is_none() {
                    self.report(cell, || {
                        format!(
                            "does not fit the border `{}` on its {} side",
                            border.socket,
                            side.name()
                        )
                    });
                }
            }
        }
        self.found.edges = scatters.then_some(edges);
        self.found.mismatched_edges = scatters.then_some(mismatched);
    }

    /// How many windows start along `axis`, and how far each reaches. A narrow grid crops them.
    fn window_span(&self, sample: &Sample, axis: usize) -> (u32, u32) {
        let (length, n) = (self.model.settings.size.axes()[axis], sample.n as u32);
        if self.model.rules.wrap[axis] {
            (length, n)
        } else {
            (length - n.min(length) + 1, n.min(length))
        }
    }

    /// Goes by names alone, so that it can judge what another tool made.
    fn windows(&mut self, sample: &Sample) {
        let (model, size) = (self.model, self.model.settings.size);
        let [(columns, width), (rows, height)] = [0, 2].map(|axis| self.window_span(sample, axis));
        let offsets: Vec<_> = (0..height)
            .flat_map(|z| (0..width).map(move |x| (x, z)))
            .collect();
        // For each window of the sample, whether it may stand above the last row, and in it.
        let mut known: FxHashMap<Vec<u16>, [bool; 2]> = FxHashMap::default();
        for (number, pattern) in sample.patterns.iter().enumerate() {
            let name = |&(x, z): &(u32, u32)| pattern[z as usize * sample.n + x as usize];
            let allowed = known.entry(offsets.iter().map(name).collect()).or_default();
            allowed[0] |= (sample.ground.iter()).all(|ground| ground.above.contains(number));
            allowed[1] |= (sample.ground.iter()).all(|ground| ground.bottom.contains(number));
        }
        let wrapped = |index: u32, length: u32| {
            if index < length {
                index
            } else {
                index % length
            }
        };
        let (mut names, mut judged) = (Vec::new(), 0);
        for (column, row) in (0..rows).flat_map(|z| (0..columns).map(move |x| (x, z))) {
            names.clear();
            names.extend(offsets.iter().map_while(|&(x, z)| {
                self.tile(size.cell([wrapped(column + x, size.x), 0, wrapped(row + z, size.z)]))
            }));
            if names.len() < offsets.len() {
                continue;
            }
            judged += 1;
            let fault = match known.get(&names) {
                None => "does not occur in the sample",
                Some(allowed) if !allowed[usize::from(row + 1 == rows)] => "breaks `ground`",
                Some(_) => continue,
            };
            self.found.add(|| {
                let corner = model.cell_label(size.cell([column, 0, row]));
                format!("the {width} x {height} window from cell {corner} {fault}")
            });
        }
        self.found.windows = Some(judged);
    }

    /// The rules that look at one cell at a time.
    fn cells(&mut self) {
        let (model, rules, size) = (self.model, &*self.model.rules, self.model.settings.size);
        let mut pinned = vec![false; self.options.len()];
        for (cell, pin) in model.pinned_cells() {
            pinned[cell] = true;
            let Some(option) = self
                .option(cell)
                .map(|option| &rules.options[usize::from(option)])
            else {
                continue;
            };
            if !pin.admits(option) {
                let name = &rules.tiles[usize::from(pin.tile)].name;
                self.report(cell, || format!("does not satisfy the pin to `{name}`"));
            }
        }
        let mut painted = vec![None; rules.tiles.len()];
        for paint in model.input.iter().flat_map(|input| &input.paints) {
            painted[usize::from(paint.tile)] = Some(&paint.factors);
        }
        for (cell, [_, y, _]) in places(model).enumerate() {
            let Some(option) = self
                .option(cell)
                .map(|option| &rules.options[usize::from(option)])
            else {
                continue;
            };
            let (tile, fewest) = (usize::from(option.tile), model.settings.min_sockets);
            if option.open.count_ones() < fewest {
                self.report(cell, || format!("has fewer than {fewest} open sides"));
            }
            if !rules.collapse().allows_layer(option.tile, y, size.y) {
                self.report(cell, || "is outside its `layers`".to_owned());
            }
            let weightless = model.settings.weights[tile] == 0
                || painted[tile].is_some_and(|factors| factors[cell] == 0);
            if weightless && !pinned[cell] {
                self.report(cell, || "has weight 0 there, and is not pinned".to_owned());
            }
        }
    }

    fn counts(&mut self) {
        let tiles = &self.model.rules.tiles;
        if self.model.rules.collapse().counts.is_empty() {
            return;
        }
        let mut seen = vec![0; tiles.len()];
        for tile in (0..self.options.len()).filter_map(|cell| self.tile(cell)) {
            seen[usize::from(tile)] += 1;
        }
        for ((number, tile), seen) in (0..).zip(tiles).zip(seen) {
            if let Some(count) = self.model.rules.collapse().count(number)
                && (seen + self.found.unknown_cells < count.min as usize
                    || seen > count.max as usize)
            {
                self.found.add(|| {
                    let (name, min, max) = (&tile.name, count.min, count.max);
                    format!("`{name}` fills {seen} cells, and its `count` is {min} to {max}")
                });
            }
        }
    }

    /// Floods from the first cell of the network. An unknown cell may be open on every side.
    fn network(&mut self) {
        let (model, rules) = (self.model, &*self.model.rules);
        let Some(Network { socket, sides }) = &rules.collapse().network else {
            return;
        };
        let open = |cell| self.option(cell).map(|option| sides[usize::from(option)]);
        let opens = |cell, side: Side| open(cell).is_none_or(|open| open >> side.index() & 1 == 1);
        let mut members =
            (0..self.options.len()).filter(|&cell| open(cell).is_some_and(|open| open != 0));
        let Some(start) = members.next() else { return };
        let mut reached = vec![false; self.options.len()];
        reached[start] = true;
        let mut frontier = vec![start];
        while let Some(cell) = frontier.pop() {
            let at = model.settings.size.coordinates(cell);
            for &side in rules.sides().iter().filter(|&&side| opens(cell, side)) {
                if let Some(other) = self.beside(at, side)
                    && opens(other, side.opposite())
                    && !std::mem::replace(&mut reached[other], true)
                {
                    frontier.push(other);
                }
            }
        }
        if let Some(cell) = members.find(|&cell| !reached[cell]) {
            self.report(cell, || {
                format!(
                    "is not joined to cell {} through `{socket}`",
                    model.cell_label(start)
                )
            });
        }
    }
}
