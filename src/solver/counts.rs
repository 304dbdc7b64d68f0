//! `count`: how many cells hold a tile, and placing those that must.

use super::mask::Mask;
use super::search::{Objection, Search, Stop};
use super::wave::Wave;
use super::weights::Weights;
use crate::model::{Count, MAX_CELLS, Model};

/// Placing a tile ends after this many failures in a row, as each can cost a pass over the grid.
const MAX_MISSES: u32 = 32;

/// How many cells can, and must, hold one of some options.
pub(super) struct Tally<M> {
    /// The counted tile, or `None` for the options of the network.
    pub(super) tile: Option<usize>,
    pub(super) options: M,
    pub(super) count: Count,
    /// Whether its weight alone would give more copies than the maximum.
    scarce: bool,
    /// Cells that have such an option.
    pub(super) may: u32,
    /// Cells that have only such options.
    pub(super) sure: u32,
}

/// A tally for each counted tile and then, with `connect`, one for the network.
pub(super) struct Tallies<M> {
    pub(super) list: Vec<Tally<M>>,
    /// The options of each cell as the tallies last saw them.
    seen: Vec<M>,
    /// Cells in the region.
    pub(super) room: u32,
}

impl<M: Mask> Tallies<M> {
    pub(super) fn new(model: &Model, weights: &Weights) -> Self {
        let rules = &model.rules;
        let counts: Vec<_> = rules
            .collapse()
            .counts
            .iter()
            .map(|&count| (Some(usize::from(count.tile)), count))
            .chain(rules.collapse().network.as_ref().map(|_| {
                (
                    None,
                    Count {
                        tile: 0,
                        min: 0,
                        max: MAX_CELLS as u32,
                    },
                )
            }))
            .collect();
        if counts.is_empty() {
            return Self {
                list: Vec::new(),
                seen: Vec::new(),
                room: 0,
            };
        }
        let cells = model.settings.size.cells();
        let room = (0..cells).filter(|&cell| model.in_region(cell)).count() as u32;
        let total_weight = weights.sum(&M::from_model(&rules.options_where(|_| true)));
        let list = counts.into_iter().map(|(tile, count)| {
            let options = M::from_model(&rules.options_where(|option| match tile {
                Some(tile) => usize::from(option.tile) == tile,
                None => option.open != 0,
            }));
            let scarce = room / (total_weight / weights.sum(&options).max(1)) > count.max;
            Tally {
                tile,
                options,
                count,
                scarce,
                may: 0,
                sure: 0,
            }
        });
        Self {
            list: list.collect(),
            seen: vec![M::EMPTY; cells],
            room,
        }
    }

    #[inline(always)]
    pub(super) fn is_kept(&self) -> bool {
        !self.list.is_empty()
    }

    pub(super) fn has_counts(&self) -> bool {
        self.list.iter().any(|tally| tally.tile.is_some())
    }

    /// The last tally, which is the network's where there is one.
    pub(super) fn network(&self) -> &Tally<M> {
        &self.list[self.list.len() - 1]
    }

    /// Catches up with the changed cells of `wave`.
    pub(super) fn update<const SIDES: usize>(&mut self, wave: &Wave<M, SIDES>) {
        if !self.is_kept() {
            return;
        }
        for cell in wave.changed() {
            let after = wave.options[cell];
            let before = std::mem::replace(&mut self.seen[cell], after);
            for tally in &mut self.list {
                tally.may += u32::from(after.meets(&tally.options));
                tally.may -= u32::from(before.meets(&tally.options));
                tally.sure += u32::from(tally.is_sure(&after));
                tally.sure -= u32::from(tally.is_sure(&before));
            }
        }
    }

    pub(super) fn check(&self) -> Result<(), Objection> {
        let broken = |tally: &Tally<M>| tally.sure > tally.count.max || tally.may < tally.count.min;
        self.list
            .iter()
            .position(broken)
            .map_or(Ok(()), |place| Err(Objection::Count(place)))
    }

    pub(super) fn needed(&self) -> u64 {
        self.list
            .iter()
            .map(|tally| u64::from(tally.count.min))
            .sum()
    }

    pub(super) fn check_room(&self) -> Result<(), Objection> {
        if self.needed() > u64::from(self.room) {
            Err(Objection::Crowded)
        } else {
            Ok(())
        }
    }

    /// The tiles that a draw leaves out if it can, since there are enough of them.
    pub(super) fn unwanted(&self) -> impl Iterator<Item = &M> {
        let enough = |tally: &&Tally<M>| {
            tally.sure
                >= if tally.scarce {
                    tally.count.min
                } else {
                    tally.count.max
                }
        };
        self.list.iter().filter(enough).map(|tally| &tally.options)
    }
}

impl<M: Mask> Tally<M> {
    pub(super) fn is_sure(&self, options: &M) -> bool {
        !options.is_empty() && options.minus(&self.options).is_empty()
    }

    pub(super) fn is_mixed(&self, options: &M) -> bool {
        options.meets(&self.options) && !self.is_sure(options)
    }
}

impl<M: Mask, const SIDES: usize> Search<'_, M, SIDES> {
    /// Puts counted options in random cells before any decision, so that they spread over the grid.
    ///
    /// Returns false if the attempt cannot go on.
    pub(super) fn place_counts(&mut self) -> Result<bool, Stop> {
        let strict = self.attempt.is_strict();
        // Options that only occur as part of a larger shape cannot be scattered first.
        if !strict && self.attempt.cycle.is_multiple_of(2) {
            return Ok(true);
        }
        let counted = self
            .tallies
            .list
            .iter()
            .filter(|tally| tally.tile.is_some())
            .count();
        for place in 0..counted {
            let Tally { count, scarce, .. } = self.tallies.list[place];
            let extra = if strict && scarce {
                self.stream.below(count.max - count.min + 1)
            } else {
                0
            };
            self.place(place, count.min + extra)?;
            if self.tallies.list[place].sure < count.min {
                return Ok(false);
            }
        }
        for tally in &self.tallies.list[..counted] {
            if tally.sure == tally.count.max || strict && tally.scarce {
                for cell in 0..self.wave.cells() {
                    if tally.is_mixed(&self.wave.options[cell]) {
                        self.wave
                            .set(cell, self.wave.options[cell].minus(&tally.options));
                    }
                }
            }
        }
        Ok(self.try_changes())
    }

    fn place(&mut self, place: usize, target: u32) -> Result<(), Stop> {
        let is_mixed = |search: &Self, cell: usize| {
            search.tallies.list[place].is_mixed(&search.wave.options[cell])
        };
        let mut candidates: Vec<_> = (0..self.wave.cells())
            .filter(|&cell| is_mixed(self, cell))
            .collect();
        let mut misses = 0;
        while self.tallies.list[place].sure < target
            && !candidates.is_empty()
            && misses < MAX_MISSES
        {
            let cell = candidates.swap_remove(self.stream.below(candidates.len() as u32) as usize);
            if is_mixed(self, cell) {
                self.spend(1)?;
                let only = self.wave.options[cell].and(&self.tallies.list[place].options);
                misses = if self.try_options(cell, only) {
                    0
                } else {
                    misses + 1
                };
            }
        }
        Ok(())
    }
}
