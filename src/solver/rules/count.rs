//! `count`: how many cells hold a tile, and placing those that must.

use std::cell::Cell;

use indexmap::IndexSet;

use super::hooks::Rule;
use crate::model::replay::{COUNT_SPREAD, HEAVY_SHARE, MAX_MISSES, SINGLE_COPY_CELLS};
use crate::model::{Count, Ties};
use crate::solver::attempt::Stage;
use crate::solver::board::{Board, Stop};
use crate::solver::explain::Words;
use crate::solver::judge::Judge;
use crate::solver::mask::Mask;
use crate::solver::problem::Problem;
use crate::solver::tallies::Tallies;
use crate::solver::wave::Wave;

struct Counts<M> {
    list: Vec<Counted>,
    /// The options that are no part of a shape.
    background: M,
    /// Whether strict cycles place single copies, and draw no ceiling for a tile that is not scarce.
    plain: bool,
    /// Cells in the region.
    room: u32,
}

struct Counted {
    count: Count,
    tally: usize,
    /// Whether its weight alone would give more copies than the maximum.
    scarce: bool,
    /// Whether a copy needs more of a shape beside it.
    shaped: bool,
    /// With this many copies, draws leave it out.
    enough: Cell<u32>,
}

pub(super) fn rule<M: Mask, const SIDES: usize>(
    problem: &Problem<M, SIDES>,
    tallies: &mut Tallies<M>,
) -> Option<Box<dyn Rule<M, SIDES>>> {
    let (model, rules) = (&problem.model, &problem.model.rules);
    rules.collapse().counts.first()?;
    let room = (0..model.settings.size.cells()).filter(|&cell| model.in_region(cell));
    let (room, shapes) = (room.count() as u32, rules.shapes());
    let [total, coarse_total] = problem
        .weights
        .sums(&M::from_model(&rules.options_where(|_| true)));
    let list = rules
        .collapse()
        .counts
        .iter()
        .enumerate()
        .map(|(place, &count)| {
            let options = M::from_model(&rules.options_where(|option| option.tile == count.tile));
            let [weight, coarse] = problem.weights.sums(&options);
            let natural = match total / weight {
                rarity if rarity >= HEAVY_SHARE || count.max - count.min <= COUNT_SPREAD => {
                    room / rarity
                }
                _ => (u64::from(room) * u64::from(coarse * 256 / coarse_total) / 256) as u32,
            };
            Counted {
                count,
                tally: tallies.add(options),
                scarce: natural > count.max,
                shaped: shapes.as_ref().is_some_and(|shapes| shapes.shaped[place]),
                enough: Cell::new(count.max),
            }
        });
    Some(Box::new(Counts {
        list: list.collect(),
        background: shapes.map_or(M::EMPTY, |shapes| M::from_model(&shapes.background)),
        plain: rules.collapse().ties == Ties::First,
        room,
    }))
}

impl<M: Mask, const SIDES: usize> Judge<M, SIDES> for Counts<M> {
    fn check(&self, _: &Wave<M, SIDES>, tallies: &Tallies<M>) -> Result<(), usize> {
        let broken = |Counted { count, tally, .. }: &Counted| {
            tallies.list[*tally].sure > count.max || tallies.list[*tally].may < count.min
        };
        self.list.iter().position(broken).map_or(Ok(()), Err)
    }

    fn prefer(&self, options: M, tallies: &Tallies<M>) -> M {
        self.list.iter().fold(options, |options, counted| {
            let tally = &tallies.list[counted.tally];
            match tally.sure >= counted.enough.get() {
                true => options.minus_unless_all(&tally.options),
                false => options,
            }
        })
    }

    fn explain(&self, spot: usize, tallies: &Tallies<M>, words: &Words<'_>) -> String {
        let (Count { min, max, .. }, subject) = (self.list[spot].count, self.subject(spot, words));
        match &tallies.list[self.list[spot].tally] {
            tally if tally.sure > max => {
                format!(
                    "{subject} is at most {max}, but {} cells must hold it",
                    tally.sure
                )
            }
            tally => format!(
                "{subject} is at least {min}, but only {} cells can hold it",
                tally.may
            ),
        }
    }

    fn hint(&self, spot: usize, words: &Words<'_>) -> (String, &'static str) {
        (self.subject(spot, words), "A wider `count`")
    }
}

impl<M: Mask, const SIDES: usize> Rule<M, SIDES> for Counts<M> {
    fn start(&self, _: &Board<'_, M, SIDES>) -> Result<(), String> {
        let needed: u64 = self
            .list
            .iter()
            .map(|counted| u64::from(counted.count.min))
            .sum();
        match needed > u64::from(self.room) {
            true => Err(format!(
                "the counts need {needed} cells together, but there are only {}",
                self.room
            )),
            false => Ok(()),
        }
    }

    /// Puts counted tiles in random cells, so that they spread over the grid.
    fn begin(&self, board: &mut Board<'_, M, SIDES>, stage: Stage) -> Result<bool, Stop> {
        let strict = stage.is_strict();
        for Counted {
            count,
            scarce,
            enough,
            ..
        } in &self.list
        {
            enough.set(if *scarce { count.min } else { count.max });
        }
        // Copies that depend on each other from afar cannot be scattered first.
        let period = if self.background.is_empty() { 2 } else { 8 };
        if !stage.is_guided() || !strict && stage.cycle.is_multiple_of(period) {
            return Ok(true);
        }
        let mut complete = Vec::new();
        for counted in &self.list {
            let Counted { count, scarce, .. } = *counted;
            let builds = counted.shaped
                && !(strict && self.plain && stage.cycle <= 2.max(SINGLE_COPY_CELLS / self.room));
            let mut ceiling = count.min;
            if strict && (scarce || !self.plain) || builds {
                let spread = COUNT_SPREAD.min(count.max - count.min);
                ceiling = count.max - spread + board.stream.below(spread + 1);
                counted.enough.set(ceiling);
            }
            self.place(
                board,
                counted,
                if scarce { ceiling } else { count.min },
                builds,
            )?;
            let sure = board.tallies.list[counted.tally].sure;
            if sure < count.min {
                return Ok(false);
            }
            complete.push(scarce && (builds || strict && (self.plain || sure >= ceiling)));
        }
        for (counted, complete) in self.list.iter().zip(complete) {
            let (tally, wave) = (&board.tallies.list[counted.tally], &mut board.wave);
            if complete || tally.sure == counted.count.max {
                for cell in 0..wave.cells() {
                    if tally.is_mixed(&wave.options[cell]) {
                        wave.set(cell, wave.options[cell].minus(&tally.options));
                    }
                }
            }
        }
        Ok(board.try_changes())
    }
}

impl<M: Mask> Counts<M> {
    fn subject(&self, spot: usize, words: &Words<'_>) -> String {
        let tile = usize::from(self.list[spot].count.tile);
        format!("the count of `{}`", words.model.rules.tiles[tile].name)
    }

    /// Gives the tile to random cells until `target` must hold it, if it `builds` with their shapes.
    fn place<const SIDES: usize>(
        &self,
        board: &mut Board<'_, M, SIDES>,
        counted: &Counted,
        target: u32,
        builds: bool,
    ) -> Result<(), Stop> {
        let is_mixed = |board: &Board<'_, M, SIDES>, cell: usize| {
            board.tallies.list[counted.tally].is_mixed(&board.wave.options[cell])
        };
        let mut candidates =
            Vec::from_iter((0..board.wave.cells()).filter(|&cell| is_mixed(board, cell)));
        let mut misses = 0;
        while board.tallies.list[counted.tally].sure < target
            && !candidates.is_empty()
            && misses < MAX_MISSES
        {
            let cell = candidates.swap_remove(board.stream.below(candidates.len() as u32) as usize);
            if !is_mixed(board, cell) {
                continue;
            }
            let only = board.wave.options[cell].and(&board.tallies.list[counted.tally].options);
            board.wave.set(cell, only);
            let parts = if builds {
                self.build_shape(board, cell)
            } else {
                0
            };
            let stands = board.try_changes();
            board.spend(1 + parts)?;
            misses = if stands { 0 } else { misses + 1 };
        }
        Ok(())
    }

    /// Decides the cells that must be part of a shape, breadth first from `start`, and counts them.
    ///
    /// It stops at a contradiction, which the trial of its changes then finds again.
    fn build_shape<const SIDES: usize>(
        &self,
        board: &mut Board<'_, M, SIDES>,
        start: usize,
    ) -> usize {
        let (mut parts, mut built) = (IndexSet::from([start]), 0);
        let mut fits = board.propagate().is_ok();
        while fits && let Some(&cell) = parts.get_index(built) {
            built += 1;
            let options = board.wave.options[cell];
            let option = board.pick(cell, &options);
            board.wave.set(cell, M::single(option));
            fits = board.propagate().is_ok();
            parts.extend(
                board
                    .wave
                    .lattice
                    .neighbours(cell)
                    .into_iter()
                    .filter(|&other| {
                        let options = &board.wave.options[other];
                        !options.is_empty() && !options.meets(&self.background)
                    }),
            );
        }
        built
    }
}
