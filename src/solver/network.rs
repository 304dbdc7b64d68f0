//! `connect`: every option with an open side belongs to one network.

use super::counts::Tally;
use super::mask::Mask;
use super::search::{Objection, Search, Stop};
use super::wave::Wave;
use crate::model::{FailureKind, Model};

pub(super) struct Network<M> {
    /// By side, the options that are open there.
    open: Vec<M>,
    /// The options that are open on any side.
    options: M,
    /// The search that last reached each cell.
    stamps: Vec<u64>,
    searches: u64,
    reached: Vec<usize>,
    /// Whether the network is complete, so that any further option of it would be cut off.
    finished: bool,
}

impl<M: Mask> Network<M> {
    pub(super) fn new(model: &Model) -> Option<Self> {
        let rules = &model.rules;
        rules.collapse().network.as_ref()?;
        let open_on = |side: &crate::model::Side| {
            M::from_model(&rules.options_where(|option| option.is_open(side.index())))
        };
        Some(Self {
            open: rules.sides().iter().map(open_on).collect(),
            options: M::from_model(&rules.options_where(|option| option.open != 0)),
            stamps: vec![0; model.settings.size.cells()],
            searches: 0,
            reached: Vec::new(),
            finished: false,
        })
    }

    pub(super) fn finished_options(&self) -> Option<&M> {
        self.finished.then_some(&self.options)
    }

    pub(super) fn reopen(&mut self) {
        self.finished = false;
    }

    /// Objects if the latest changes sealed off a network that is not the whole of it.
    ///
    /// A `strict` check also objects to one that leaves much of the grid unused.
    pub(super) fn check<const SIDES: usize>(
        &mut self,
        wave: &Wave<M, SIDES>,
        tally: &Tally<M>,
        strict: bool,
    ) -> Result<(), Objection> {
        let earlier = self.searches;
        let mut finished = false;
        for cell in wave.changed() {
            let options = &wave.options[cell];
            if self.stamps[cell] > earlier || !options.meets(&self.options) || options.count() > 1 {
                continue;
            }
            if let Some(size) = self.sealed_size(wave, cell, earlier) {
                if size != tally.sure || strict && 4 * (tally.may - tally.sure) > size {
                    return Err(Objection::CutOff(cell));
                }
                finished = true;
            }
        }
        self.finished |= finished;
        Ok(())
    }

    /// The cells in the network through `start`, unless it can still grow.
    fn sealed_size<const SIDES: usize>(
        &mut self,
        wave: &Wave<M, SIDES>,
        start: usize,
        earlier: u64,
    ) -> Option<u32> {
        self.searches += 1;
        self.stamps[start] = self.searches;
        self.reached.clear();
        self.reached.push(start);
        let mut next = 0;
        while let Some(&cell) = self.reached.get(next) {
            next += 1;
            for (side, other) in wave.lattice.neighbours(cell).into_iter().enumerate() {
                let beyond = &wave.options[other];
                if !wave.options[cell].meets(&self.open[side])
                    || beyond.is_empty()
                    || self.stamps[other] == self.searches
                {
                    continue;
                }
                // A search of this check that came here found a way on.
                if beyond.count() > 1 || self.stamps[other] > earlier {
                    return None;
                }
                self.stamps[other] = self.searches;
                self.reached.push(other);
            }
        }
        Some(self.reached.len() as u32)
    }

    /// The groups of cells that a network could join, or that merely touch. Each can hold a part of it.
    fn groups<const SIDES: usize>(
        &self,
        wave: &Wave<M, SIDES>,
        through_sockets: bool,
    ) -> Vec<Vec<usize>> {
        let mut seen = vec![false; wave.cells()];
        let mut groups = Vec::new();
        for start in 0..wave.cells() {
            if seen[start] || !wave.options[start].meets(&self.options) {
                continue;
            }
            seen[start] = true;
            let (mut group, mut next) = (vec![start], 0);
            while let Some(&cell) = group.get(next) {
                next += 1;
                for (side, other) in wave.lattice.neighbours(cell).into_iter().enumerate() {
                    let joined = !through_sockets || wave.options[cell].meets(&self.open[side]);
                    if joined
                        && !wave.options[other].is_empty()
                        && !std::mem::replace(&mut seen[other], true)
                    {
                        group.push(other);
                    }
                }
            }
            groups.push(group);
        }
        groups
    }
}

impl<M: Mask, const SIDES: usize> Search<'_, M, SIDES> {
    /// Keeps the network out of the places that it could never reach.
    pub(super) fn confine_network(&mut self) -> Result<(), Stop> {
        let network = self.network.as_ref().expect("the caller checked");
        if let [first, second, ..] = &network.groups(&self.wave, false)[..] {
            return Err(self.islands(first[0], second[0]));
        }
        let groups = network.groups(&self.wave, true);
        let tally = self.tallies.network();
        let sure_cell = |group: &Vec<usize>| {
            group
                .iter()
                .copied()
                .find(|&cell| tally.is_sure(&self.wave.options[cell]))
        };
        let mut claimed = (groups.iter().enumerate())
            .filter_map(|(place, group)| Some((place, sure_cell(group)?)));
        let home = match (claimed.next(), claimed.next()) {
            (Some((_, first)), Some((_, second))) => return Err(self.walled_apart(first, second)),
            (Some((place, _)), None) => Some(place),
            _ => None,
        };
        let largest = (0..groups.len()).min_by_key(|&place| std::cmp::Reverse(groups[place].len()));
        for (place, group) in groups.iter().enumerate() {
            if Some(place) != home.or(largest) {
                for &cell in group {
                    self.wave
                        .set(cell, self.wave.options[cell].minus(&network.options));
                }
            }
        }
        if let Err(objection) = self.settle() {
            // Without a cell that must hold the network, another group might have served.
            let tile = if home.is_some() {
                FailureKind::Impossible
            } else {
                FailureKind::GaveUp
            };
            return Err((tile, self.unreachable_part(objection)));
        }
        self.wave.commit();
        Ok(())
    }
}
