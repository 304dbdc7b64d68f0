//! `connect`: all cells that have the socket form one network, and there is one.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;

use super::hooks::Rule;
use crate::model::replay::NETWORK_FILL;
use crate::solver::attempt::Stage;
use crate::solver::board::{Board, Stop};
use crate::solver::explain::Words;
use crate::solver::judge::Judge;
use crate::solver::mask::Mask;
use crate::solver::problem::Problem;
use crate::solver::tallies::Tallies;
use crate::solver::wave::Wave;

/// The spot of the objection that no cell can hold the network.
const NOWHERE: usize = usize::MAX;

struct Network<M> {
    /// By side, the options that have the socket there.
    exits: Vec<M>,
    /// The options that have it on any side.
    members: M,
    tally: usize,
    strict: Cell<bool>,
    /// Whether the network is whole, so that any further part of it would be cut off.
    finished: Cell<bool>,
    flood: RefCell<Flood>,
    areas: RefCell<Areas>,
}

/// The searches for sealed networks.
struct Flood {
    /// The search that last reached each cell.
    stamps: Vec<u64>,
    searches: u64,
    reached: Vec<usize>,
}

/// The groups of cells that the socket could join at the root. The network lies in one.
#[derive(Default)]
struct Areas {
    cells: Vec<Vec<usize>>,
    /// Those that it may still lie in, largest first.
    homes: Vec<usize>,
}

pub(super) fn rule<M: Mask, const SIDES: usize>(
    problem: &Problem<M, SIDES>,
    tallies: &mut Tallies<M>,
) -> Option<Box<dyn Rule<M, SIDES>>> {
    let rules = &problem.model.rules;
    let sides = &rules.collapse().network.as_ref()?.sides;
    let having = |bits: u8| {
        M::from_model(&rules.options_numbered(|option| sides[usize::from(option)] & bits != 0))
    };
    let members = having(u8::MAX);
    Some(Box::new(Network {
        exits: (0..SIDES).map(|side| having(1 << side)).collect(),
        members,
        tally: tallies.add(members),
        strict: Cell::new(false),
        finished: Cell::new(false),
        flood: RefCell::new(Flood {
            stamps: vec![0; problem.model.settings.size.cells()],
            searches: 0,
            reached: Vec::new(),
        }),
        areas: RefCell::default(),
    }))
}

impl<M: Mask, const SIDES: usize> Judge<M, SIDES> for Network<M> {
    /// Objects if the latest changes sealed off a network that is not the whole of it.
    ///
    /// A strict check also objects to one that leaves much of the grid unused.
    fn check(&self, wave: &Wave<M, SIDES>, tallies: &Tallies<M>) -> Result<(), usize> {
        let (tally, flood) = (&tallies.list[self.tally], &mut *self.flood.borrow_mut());
        if tally.may == 0 {
            return Err(NOWHERE);
        }
        let (earlier, mut finished) = (flood.searches, self.finished.get());
        for cell in wave.changed() {
            let options = &wave.options[cell];
            if flood.stamps[cell] > earlier || !options.meets(&self.members) || options.count() > 1
            {
                continue;
            }
            if let Some(size) = self.sealed_size(wave, flood, cell, earlier) {
                let is_small = self.strict.get() && NETWORK_FILL * (tally.may - tally.sure) > size;
                if size != tally.sure || is_small {
                    return Err(cell);
                }
                finished = true;
            }
        }
        self.finished.set(finished);
        Ok(())
    }

    fn restored(&self) {
        self.finished.set(false);
    }

    fn prefer(&self, options: M, _: &Tallies<M>) -> M {
        match self.finished.get() {
            true => options.minus_unless_all(&self.members),
            false => options,
        }
    }

    fn explain(&self, spot: usize, _: &Tallies<M>, words: &Words<'_>) -> String {
        match spot {
            NOWHERE => "no cell can hold a tile with the socket that `connect` names".to_owned(),
            cell => format!(
                "the network through {} is sealed off, so `connect` cannot join it to the rest",
                words.cell(cell)
            ),
        }
    }

    fn hint(&self, spot: usize, words: &Words<'_>) -> (String, &'static str) {
        let subject = match spot {
            NOWHERE => "a layout with no network".to_owned(),
            cell => format!("`connect`, at cell {}", words.model.cell_label(cell)),
        };
        (
            subject,
            "More weight on tiles that branch, or less on dead ends,",
        )
    }
}

impl<M: Mask, const SIDES: usize> Rule<M, SIDES> for Network<M> {
    fn start(&self, board: &Board<'_, M, SIDES>) -> Result<(), String> {
        let cells = self.find_areas(&board.wave);
        let is_sure =
            |cell: &usize| board.tallies.list[self.tally].is_sure(&board.wave.options[*cell]);
        let mut claimed = (cells.iter().enumerate())
            .filter_map(|(area, cells)| Some((area, cells.iter().copied().find(is_sure)?)));
        let mut homes = match (claimed.next(), claimed.next()) {
            (Some((_, first)), Some((_, second))) => {
                let [first, second] = [first, second].map(|cell| board.words().cell(cell));
                return Err(format!(
                    "`connect` cannot join {first} to {second}: no path between them can be open"
                ));
            }
            (Some((area, _)), None) => vec![area],
            _ => Vec::from_iter(0..cells.len()),
        };
        homes.sort_by_key(|&area| Reverse(cells[area].len()));
        self.areas.replace(Areas { cells, homes });
        Ok(())
    }

    /// Keeps the network out of every area but one.
    fn begin(&self, board: &mut Board<'_, M, SIDES>, stage: Stage) -> Result<bool, Stop> {
        let Areas {
            cells: areas,
            homes,
        } = &mut *self.areas.borrow_mut();
        if areas.len() > 1 {
            self.strict.set(false);
            let place = stage.lateness() / 2 % homes.len();
            let elsewhere = (areas.iter().enumerate()).filter(|&(area, _)| area != homes[place]);
            for &cell in elsewhere.flat_map(|(_, cells)| cells) {
                board
                    .wave
                    .set(cell, board.wave.options[cell].minus(&self.members));
            }
            if let Err(objection) = board.settle() {
                homes.remove(place);
                if homes.is_empty() {
                    return Err(Stop::Impossible(format!(
                        "`connect` keeps the network out of cells that it cannot reach, and then {}",
                        board.explain(objection)
                    )));
                }
                board.reject(objection);
                return Ok(false);
            }
            board.wave.commit();
        }
        self.strict.set(stage.is_strict());
        Ok(true)
    }
}

impl<M: Mask> Network<M> {
    /// The cells that an option of `cell` could lead to.
    fn onward<const SIDES: usize>(
        &self,
        wave: &Wave<M, SIDES>,
        cell: usize,
    ) -> impl Iterator<Item = usize> {
        let leads = move |&(exit, other): &(&M, usize)| {
            wave.options[cell].meets(exit) && !wave.options[other].is_empty()
        };
        (self.exits.iter().zip(wave.lattice.neighbours(cell)))
            .filter(leads)
            .map(|(_, other)| other)
    }

    /// The cells in the network through `start`, unless it can still grow.
    fn sealed_size<const SIDES: usize>(
        &self,
        wave: &Wave<M, SIDES>,
        Flood {
            stamps,
            searches,
            reached,
        }: &mut Flood,
        start: usize,
        earlier: u64,
    ) -> Option<u32> {
        *searches += 1;
        stamps[start] = *searches;
        reached.clear();
        reached.push(start);
        let mut next = 0;
        while let Some(&cell) = reached.get(next) {
            next += 1;
            for other in self.onward(wave, cell) {
                if stamps[other] == *searches {
                    continue;
                }
                // A search of this check that came here found a way on.
                if wave.options[other].count() > 1 || stamps[other] > earlier {
                    return None;
                }
                stamps[other] = *searches;
                reached.push(other);
            }
        }
        Some(reached.len() as u32)
    }

    fn find_areas<const SIDES: usize>(&self, wave: &Wave<M, SIDES>) -> Vec<Vec<usize>> {
        let mut seen = vec![false; wave.cells()];
        let mut areas = Vec::new();
        for start in (0..wave.cells()).filter(|&cell| wave.options[cell].meets(&self.members)) {
            if std::mem::replace(&mut seen[start], true) {
                continue;
            }
            let (mut area, mut next) = (vec![start], 0);
            while let Some(&cell) = area.get(next) {
                next += 1;
                area.extend(
                    self.onward(wave, cell)
                        .filter(|&other| !std::mem::replace(&mut seen[other], true)),
                );
            }
            areas.push(area);
        }
        areas
    }
}
