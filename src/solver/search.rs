//! The main loop: observe, pick, propagate.

use super::counts::Tallies;
use super::lattice::Lattice;
use super::mask::Mask;
use super::network::Network;
use super::queue::{Queue, SETTLED};
use super::recovery::Attempt;
use super::restrictions::{Restriction, is_solved, restrictions};
use super::stream::{Purpose, Stream};
use super::tables::Supports;
use super::wave::{Clash, Wave};
use super::weights::Weights;
use super::{Engine, explain, finish};
use crate::model::{Decision, Failure, FailureKind, Layout, Model, NO_OPTION, OptionId};

/// The most work in one solve, so that its count fits a VEX integer.
const WORK_LIMIT: usize = 1 << 30;

/// A model with the tables that every seed shares.
pub(super) struct Problem<M, const SIDES: usize> {
    pub(super) model: Model,
    pub(super) supports: Supports<M, SIDES>,
    pub(super) weights: Weights,
    pub(super) restrictions: Vec<Restriction>,
    /// The options that the rules for the whole grid leave.
    everywhere: M,
}

/// Why a state was rejected.
#[derive(Clone, Copy, Debug)]
pub(super) enum Objection {
    /// A rule left this cell with no option.
    Emptied(usize),
    Clash(Clash),
    /// The tally at this place is over its maximum or can no longer reach its minimum.
    Count(usize),
    /// The minimums add up to more than the cells.
    Crowded,
    /// The network through this cell is cut off from the rest.
    CutOff(usize),
}

/// One solve in progress.
pub(super) struct Search<'a, M, const SIDES: usize> {
    pub(super) problem: &'a Problem<M, SIDES>,
    pub(super) wave: Wave<'a, M, SIDES>,
    pub(super) queue: Queue,
    pub(super) tallies: Tallies<M>,
    pub(super) network: Option<Network<M>>,
    pub(super) stream: Stream,
    pub(super) layout: Layout,
    /// The options before any decision.
    pub(super) root: Vec<M>,
    pub(super) attempt: Attempt<M>,
    /// Decisions, placements and reset cells so far.
    pub(super) work: usize,
    pub(super) work_limit: usize,
    /// Whether the state rests on a choice, so that a dead end proves nothing.
    pub(super) guessed: bool,
    /// The latest reason for a rejection, as a hint for messages.
    pub(super) objection: Option<Objection>,
}

impl<M: Mask, const SIDES: usize> Problem<M, SIDES> {
    pub(super) fn new(model: &Model) -> Self {
        let restrictions = restrictions(model);
        let mut everywhere = model.rules.options_where(|_| true);
        for restriction in restrictions
            .iter()
            .filter(|restriction| restriction.cells.is_none())
        {
            everywhere.intersect_with(&restriction.options);
        }
        Self {
            model: model.clone(),
            supports: Supports::new(&model.rules.adjacency, model.rules.options.len()),
            weights: Weights::new(model),
            restrictions,
            everywhere: M::from_model(&everywhere),
        }
    }
}

impl<M: Mask, const SIDES: usize> Engine for Problem<M, SIDES> {
    fn solve(&self, seed: u32) -> Result<Layout, Failure> {
        let mut search = Search::new(self, seed);
        match search.start().and_then(|()| search.run()) {
            Ok(()) => Ok(search.into_layout(seed)),
            Err((kind, cause)) => Err(Failure {
                kind,
                cause,
                order: search.layout.order,
            }),
        }
    }

    fn placeable(&self) -> Vec<bool> {
        let mut search = Search::new(self, 0);
        let mut placeable = vec![false; self.model.rules.options.len()];
        if search.apply_rules().is_ok() {
            let all = search
                .wave
                .options
                .iter()
                .fold(M::EMPTY, |all, options| all.or(options));
            all.options()
                .for_each(|option| placeable[usize::from(option)] = true);
        }
        placeable
    }
}

/// The tile of a failure and its cause in words.
pub(super) type Stop = (FailureKind, String);

impl<'a, M: Mask, const SIDES: usize> Search<'a, M, SIDES> {
    fn new(problem: &'a Problem<M, SIDES>, seed: u32) -> Self {
        let model = &problem.model;
        let cells = model.settings.size.cells();
        let key = problem.weights.key(&problem.everywhere);
        Self {
            problem,
            wave: Wave::new(
                Lattice::new(model.grid()),
                &problem.supports,
                problem.everywhere,
            ),
            queue: Queue::new(cells, model.rules.key_count(), key),
            tallies: Tallies::new(model, &problem.weights),
            network: Network::new(model),
            stream: Stream::new(model.rules.generator, seed, Purpose::Layout),
            layout: Layout {
                order: Vec::with_capacity(cells),
                steps: vec![0; cells],
                ..Layout::default()
            },
            root: Vec::new(),
            attempt: Attempt::default(),
            work: 0,
            work_limit: cells
                .saturating_mul(model.settings.budget as usize)
                .min(WORK_LIMIT),
            guessed: false,
            objection: None,
        }
    }

    /// Reaches the state from which every attempt begins.
    fn start(&mut self) -> Result<(), Stop> {
        let model = &self.problem.model;
        if let Some(cause) = explain::misplaced_pin(model) {
            return Err((FailureKind::Impossible, cause));
        }
        let outcome = self.apply_rules();
        outcome.map_err(|objection| self.impossible(objection))?;
        self.wave.commit();
        if self.network.is_some() {
            self.confine_network()?;
        }
        self.root = self.wave.options.clone();
        Ok(())
    }

    fn apply_rules(&mut self) -> Result<(), Objection> {
        let Problem {
            model, everywhere, ..
        } = self.problem;
        let cells = self.wave.cells();
        if everywhere.is_empty() {
            let first = (0..cells).find(|&cell| is_solved(model, cell));
            return Err(Objection::Emptied(first.unwrap_or(0)));
        }
        if model.input.is_some() || model.rules.sample().is_some() {
            for cell in (0..cells).filter(|&cell| !is_solved(model, cell)) {
                self.wave.options[cell] = M::EMPTY;
                self.queue.file(cell, SETTLED);
            }
        }
        for restriction in &self.problem.restrictions {
            let Some(cells) = &restriction.cells else {
                continue;
            };
            let options = M::from_model(&restriction.options);
            for cell in cells.iter().map(|&cell| cell as usize) {
                if !self.wave.options[cell].meets(&options) {
                    return Err(Objection::Emptied(cell));
                }
                self.wave.set(cell, self.wave.options[cell].and(&options));
            }
        }
        let support = self.problem.supports.of(everywhere);
        if self.tallies.is_kept()
            || support
                .iter()
                .any(|side| !everywhere.minus(side).is_empty())
        {
            (0..cells).for_each(|cell| self.wave.touch(cell));
        }
        self.settle()?;
        self.tallies.check_room()
    }

    fn run(&mut self) -> Result<(), Stop> {
        self.begin_attempt()?;
        while let Some(cell) = self.queue.pop() {
            self.spend(1)?;
            let options = self.wave.options[cell];
            let option = self.pick(cell, &options);
            self.layout.steps[cell] = self.layout.order.len() as u32;
            self.layout.order.push(Decision {
                cell: cell as u32,
                option,
            });
            if self.try_options(cell, M::single(option)) {
                self.guessed = true;
            } else {
                self.recover(cell, options.minus(&M::single(option)))?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn pick(&mut self, cell: usize, options: &M) -> OptionId {
        let mut wanted = *options;
        if self.tallies.is_kept() {
            let finished = self.network.as_ref().and_then(Network::finished_options);
            for unwanted in self.tallies.unwanted().chain(finished) {
                wanted = Some(wanted.minus(unwanted))
                    .filter(|rest| !rest.is_empty())
                    .unwrap_or(wanted);
            }
        }
        let Problem { model, weights, .. } = self.problem;
        weights.pick(model, cell, &wanted, &mut self.stream)
    }

    /// Narrows `cell` to `options` if that leads to no contradiction, and else changes nothing.
    #[inline(always)]
    pub(super) fn try_options(&mut self, cell: usize, options: M) -> bool {
        self.wave.set(cell, options);
        self.try_changes()
    }

    /// Keeps the changes since the last commit if they lead to no contradiction.
    #[inline(always)]
    pub(super) fn try_changes(&mut self) -> bool {
        let outcome = self.settle();
        if let Err(objection) = outcome {
            self.objection = Some(objection);
            self.wave.undo();
            self.refile();
        }
        self.wave.commit();
        outcome.is_ok()
    }

    /// Propagates, files the changed cells, and then checks the counts and the network.
    #[inline(never)]
    pub(super) fn settle(&mut self) -> Result<(), Objection> {
        let mut filer = Filer::new(&self.problem.weights, &mut self.queue, &mut self.layout);
        self.wave
            .propagate(
                #[inline(always)]
                |cell, options| filer.file(cell, options),
            )
            .map_err(Objection::Clash)?;
        if self.tallies.is_kept() {
            self.check()
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    fn check(&mut self) -> Result<(), Objection> {
        self.tallies.update(&self.wave);
        self.tallies.check()?;
        match &mut self.network {
            Some(network) => {
                network.check(&self.wave, self.tallies.network(), self.attempt.is_strict())
            }
            None => Ok(()),
        }
    }

    /// Brings the queue and the tallies up to date with cells that got options back.
    #[cold]
    pub(super) fn refile(&mut self) {
        self.tallies.update(&self.wave);
        let mut filer = Filer::new(&self.problem.weights, &mut self.queue, &mut self.layout);
        self.wave
            .changed()
            .for_each(|cell| filer.file(cell, &self.wave.options[cell]));
    }

    /// Takes `amount` from the budget.
    #[inline(always)]
    pub(super) fn spend(&mut self, amount: usize) -> Result<(), Stop> {
        self.work += amount;
        if self.work > self.work_limit {
            return Err(self.gave_up());
        }
        Ok(())
    }

    fn into_layout(self, seed: u32) -> Layout {
        let options = &self.wave.options[..self.wave.cells()];
        let mut layout = self.layout;
        layout.options = options
            .iter()
            .map(|options| options.first().unwrap_or(NO_OPTION))
            .collect();
        finish::complete(&self.problem.model, seed, &mut layout);
        layout
    }
}

/// Files cells under the keys of their options.
struct Filer<'a> {
    weights: &'a Weights,
    queue: &'a mut Queue,
    steps: &'a mut [u32],
    step: u32,
}

impl<'a> Filer<'a> {
    #[inline(always)]
    fn new(weights: &'a Weights, queue: &'a mut Queue, layout: &'a mut Layout) -> Self {
        let step = layout.order.len().saturating_sub(1) as u32;
        Self {
            weights,
            queue,
            steps: &mut layout.steps,
            step,
        }
    }

    #[inline(always)]
    fn file<M: Mask>(&mut self, cell: usize, options: &M) {
        let key = self.weights.key(options);
        if self.queue.file(cell, key) != SETTLED && key == SETTLED {
            self.steps[cell] = self.step;
        }
    }
}
