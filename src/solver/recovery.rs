//! What happens after a contradiction: ban the tile, else clear a box, else start again.

use super::mask::Mask;
use super::search::{Search, Stop};

/// Attempts that insist on evenly spread counts and a large network. Later ones take any valid layout.
const STRICT_ATTEMPTS: u32 = 6;

pub(super) fn knob(name: &str, default: usize) -> usize {
    static KNOBS: std::sync::OnceLock<std::collections::HashMap<String, usize>> =
        std::sync::OnceLock::new();
    let knobs = KNOBS.get_or_init(|| {
        std::env::vars()
            .filter_map(|(k, v)| Some((k.strip_prefix("K_")?.to_owned(), v.parse().ok()?)))
            .collect()
    });
    knobs.get(name).copied().unwrap_or(default)
}

/// What is remembered from one restart to the next.
pub(super) struct Attempt<M> {
    /// From 1. Before the first it is 0.
    pub(super) number: u32,
    /// What a repair resets a cell to, where placing counted tiles made that differ from the root.
    base: Vec<M>,
    /// How many repairs each cell has seen.
    heat: Vec<u16>,
    /// The fewest undecided cells at any repair, and the work done by then.
    best: (usize, usize),
}

impl<M> Default for Attempt<M> {
    fn default() -> Self {
        Self {
            number: 0,
            base: Vec::new(),
            heat: Vec::new(),
            best: (usize::MAX, 0),
        }
    }
}

impl<M> Attempt<M> {
    pub(super) fn is_strict(&self) -> bool {
        (1..=STRICT_ATTEMPTS).contains(&self.number)
    }
}

impl<M: Mask, const SIDES: usize> Search<'_, M, SIDES> {
    /// Starts from the root, again and again until the counted tiles are placed.
    pub(super) fn begin_attempt(&mut self) -> Result<(), Stop> {
        loop {
            if self.attempt.number > 0 {
                self.layout.restarts += 1;
                self.spend(self.wave.cells())?;
                self.reset(0..self.wave.cells(), true);
            }
            self.attempt = Attempt {
                number: self.attempt.number + 1,
                ..Attempt::default()
            };
            self.guessed = self.tallies.is_kept();
            if !self.tallies.has_counts() {
                return Ok(());
            }
            if self.place_counts()? {
                self.attempt.base = self.wave.options.clone();
                return Ok(());
            }
        }
    }

    /// Follows a pick for `cell` that failed, which leaves the options `others`.
    #[cold]
    pub(super) fn recover(&mut self, cell: usize, others: M) -> Result<(), Stop> {
        self.layout.contradictions += 1;
        if self.try_options(cell, others) {
            return Ok(());
        }
        if !self.guessed {
            return Err(self.dead_end(cell));
        }
        if self.repair(cell)? {
            Ok(())
        } else {
            self.begin_attempt()
        }
    }

    /// Clears the cells round `cell`. Returns false if starting again is the better bet.
    fn repair(&mut self, cell: usize) -> Result<bool, Stop> {
        let cells = self.wave.cells();
        let undecided = self.queue.undecided();
        let attempt = &mut self.attempt;
        if undecided < attempt.best.0 {
            attempt.best = (undecided, self.work);
        }
        let patience = (cells * knob("PAT", 16) / 4)
            << (knob("RULER", 1) * attempt.number.trailing_zeros() as usize);
        if self.work - attempt.best.1 > patience {
            return Ok(false);
        }
        attempt.heat.resize(cells, 0);
        let heat = usize::from(attempt.heat[cell]);
        for near in self.cells_within(cell, knob("HEATR", 0)) {
            self.attempt.heat[near] = self.attempt.heat[near].saturating_add(1);
        }
        let mut radius = knob("R0", 6) + heat * knob("MUL", 1) / knob("DIV", 8);
        loop {
            let cleared = self.cells_within(cell, radius);
            if cleared.len() == cells {
                return Ok(false);
            }
            self.layout.repairs += 1;
            self.spend(cleared.len())?;
            self.reset(cleared.iter().copied(), false);
            if (self.queue.undecided() - undecided) * knob("FUT", 8) >= cleared.len() {
                return Ok(true);
            }
            radius *= 2;
        }
    }

    /// The cells at most `radius` from `cell` along each axis.
    fn cells_within(&self, cell: usize, radius: usize) -> Vec<usize> {
        let grid = self.problem.model.grid();
        let centre = grid.size.coordinates(cell);
        let [columns, layers, rows] = std::array::from_fn(|axis| {
            let (at, length) = (centre[axis] as usize, grid.size.axes()[axis] as usize);
            let (first, count) = if !grid.wrap[axis] {
                let first = at.saturating_sub(radius);
                (first, (at + radius + 1).min(length) - first)
            } else if 2 * radius < length {
                (at + length - radius, 2 * radius + 1)
            } else {
                (0, length)
            };
            (first..first + count)
                .map(|index| (index % length) as u32)
                .collect::<Vec<_>>()
        });
        let mut cells = Vec::with_capacity(columns.len() * layers.len() * rows.len());
        for &y in &layers {
            for &z in &rows {
                cells.extend(columns.iter().map(|&x| grid.size.cell([x, y, z])));
            }
        }
        cells
    }

    /// Gives `cells` their options back. The state only widens, so this cannot contradict.
    fn reset(&mut self, cells: impl Iterator<Item = usize> + Clone, to_root: bool) {
        let source = if to_root || self.attempt.base.is_empty() {
            &self.root
        } else {
            &self.attempt.base
        };
        let widened: Vec<_> = cells
            .filter(|&cell| self.wave.options[cell] != source[cell])
            .collect();
        for &cell in &widened {
            self.wave.set(cell, source[cell]);
        }
        if !to_root {
            for &cell in &widened {
                for other in self.wave.lattice.neighbours(cell) {
                    if source
                        .get(other)
                        .is_some_and(|options| self.wave.options[other] != *options)
                    {
                        self.wave.touch(other);
                    }
                }
            }
            self.wave
                .propagate()
                .expect("the state before the reset still fits");
        }
        self.tallies.update(&self.wave);
        if let Some(network) = &mut self.network {
            network.reopen();
        }
        self.commit();
    }
}
