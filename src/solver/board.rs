//! The state of one solve, and trials of changes to it.

use super::budget::Budget;
use super::explain::{Party, Words};
use super::judge::Judge;
use super::lattice::Lattice;
use super::mask::Mask;
use super::problem::Problem;
use super::queue::{Queue, SETTLED};
use super::ranks;
use super::stream::{Purpose, Stream};
use super::tallies::Tallies;
use super::wave::{Clash, Wave};
use super::weights::Weights;
use crate::model::{Layout, OptionId, Ties, Topology};

/// Why a search ends without a layout.
pub(super) enum Stop {
    /// With the cause in words.
    Impossible(String),
    GaveUp,
}

/// Why a state was rejected.
#[derive(Clone, Copy, Debug)]
pub(super) enum Objection {
    /// A restriction left this cell with no option.
    Emptied(usize),
    Clash(Clash),
    /// The number of a judge, and its spot.
    Rule(usize, usize),
}

pub(super) struct Board<'a, M, const SIDES: usize> {
    pub(super) problem: &'a Problem<M, SIDES>,
    pub(super) judges: Vec<&'a dyn Judge<M, SIDES>>,
    pub(super) wave: Wave<'a, M, SIDES>,
    pub(super) queue: Queue,
    pub(super) tallies: Tallies<M>,
    pub(super) stream: Stream,
    pub(super) budget: Budget,
    pub(super) layout: Layout,
    /// The latest reason for a rejection, as a hint for messages.
    pub(super) objection: Option<Objection>,
}

impl<'a, M: Mask, const SIDES: usize> Board<'a, M, SIDES> {
    pub(super) fn new(
        problem: &'a Problem<M, SIDES>,
        judges: Vec<&'a dyn Judge<M, SIDES>>,
        tallies: Tallies<M>,
        seed: u32,
    ) -> Self {
        let model = &problem.model;
        let cells = model.settings.size.cells();
        let by_rank = match model.rules.collapse().ties {
            Ties::Random => ranks::cells_by_rank(cells, seed),
            Ties::First => Vec::new(),
        };
        let key = problem.weights.key(&problem.everywhere);
        Self {
            problem,
            judges,
            wave: Wave::new(
                Lattice::new(model.grid()),
                &problem.supports,
                problem.everywhere,
            ),
            queue: Queue::new(cells, model.rules.key_count(), key, by_rank),
            tallies,
            stream: Stream::new(model.rules.generator, seed, Purpose::Layout),
            budget: Budget::new(model),
            layout: Layout {
                order: Vec::with_capacity(cells),
                steps: vec![0; cells],
                ..Layout::default()
            },
            objection: None,
        }
    }

    /// Takes `amount` from the budget.
    #[inline(always)]
    pub(super) fn spend(&mut self, amount: usize) -> Result<(), Stop> {
        match self.budget.spend(amount) {
            true => Ok(()),
            false => Err(Stop::GaveUp),
        }
    }

    /// Draws one of `options` for `cell`, by weight.
    #[inline(always)]
    pub(super) fn pick(&mut self, cell: usize, options: &M) -> OptionId {
        let Problem { model, weights, .. } = self.problem;
        weights.pick(model, cell, options, &mut self.stream)
    }

    /// Narrows `cell` to `options` if that leads to no contradiction, and else changes nothing.
    #[inline(always)]
    pub(super) fn try_options(&mut self, cell: usize, options: M) -> bool {
        self.wave.set(cell, options);
        self.try_changes()
    }

    /// Keeps the changes on the trail if they lead to no contradiction.
    #[inline(always)]
    pub(super) fn try_changes(&mut self) -> bool {
        let outcome = self.settle();
        match outcome {
            Ok(()) => self.wave.commit(),
            Err(objection) => self.reject(objection),
        }
        outcome.is_ok()
    }

    /// Undoes the changes on the trail.
    #[cold]
    pub(super) fn reject(&mut self, objection: Objection) {
        self.objection = Some(objection);
        self.wave.undo();
        self.refile();
    }

    /// Propagates, and then has the rules judge the result.
    #[inline(never)]
    pub(super) fn settle(&mut self) -> Result<(), Objection> {
        self.propagate()?;
        if self.judges.is_empty() {
            Ok(())
        } else {
            self.check()
        }
    }

    /// Propagates the latest changes on the trail, and files the cells that they reach.
    #[inline(always)]
    pub(super) fn propagate(&mut self) -> Result<(), Objection> {
        let mut filer = Filer::new(&self.problem.weights, &mut self.queue, &mut self.layout);
        let outcome = self.wave.propagate(
            #[inline(always)]
            |cell, options| filer.file(cell, options),
        );
        outcome.map_err(Objection::Clash)
    }

    #[inline(never)]
    fn check(&mut self) -> Result<(), Objection> {
        self.tallies.update(&self.wave);
        self.judges
            .iter()
            .enumerate()
            .try_for_each(|(number, judge)| {
                (judge.check(&self.wave, &self.tallies))
                    .map_err(|spot| Objection::Rule(number, spot))
            })
    }

    /// Gives `cells` the options of `base` back. The state only widens, so this cannot contradict.
    pub(super) fn clear(&mut self, cells: &[usize], base: &[M]) {
        for &cell in cells {
            if self.wave.options[cell] != base[cell] {
                self.wave.set(cell, base[cell]);
            }
        }
        for cell in Vec::from_iter(self.wave.changed()) {
            for other in self.wave.lattice.neighbours(cell) {
                if self.wave.options[other] != base[other] {
                    self.wave.touch(other);
                }
            }
        }
        (self.wave.propagate(|_, _| ())).expect("the state before the clearing still fits");
        self.judges.iter().for_each(|judge| judge.restored());
        self.refile();
    }

    /// Brings the queue and the tallies up to date with cells that got options back, and commits.
    fn refile(&mut self) {
        self.tallies.update(&self.wave);
        let mut filer = Filer::new(&self.problem.weights, &mut self.queue, &mut self.layout);
        (self.wave.changed()).for_each(|cell| filer.file(cell, &self.wave.options[cell]));
        self.wave.commit();
    }

    pub(super) fn words(&self) -> Words<'a> {
        Words {
            model: &self.problem.model,
            restrictions: &self.problem.restrictions,
        }
    }

    /// `objection` in words. The wave must still be as it was rejected.
    pub(super) fn explain(&self, objection: Objection) -> String {
        let words = self.words();
        match objection {
            Objection::Emptied(cell) => format!("no tile can stand in {}", words.cell(cell)),
            Objection::Rule(judge, spot) => self.judges[judge].explain(spot, &self.tallies, &words),
            Objection::Clash(Clash { cell, side }) => {
                let link = words
                    .model
                    .grid()
                    .link(cell, side)
                    .expect("a clash has two cells");
                let party = |cell: usize, side| Party {
                    cell,
                    side,
                    options: self.wave.options[cell].options().collect(),
                };
                words.clash(&party(link.cell, link.back), &party(cell, side))
            }
        }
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
