//! The main loop: observe, pick, propagate. After a contradiction, ban the option, else clear a box,
//! else start again.

use super::attempt::Attempt;
use super::board::{Board, Objection, Stop};
use super::engine::Engine;
use super::finish;
use super::mask::Mask;
use super::problem::Problem;
use super::queue::SETTLED;
use super::rules::{self, Rule};
use super::tallies::Tallies;
use super::wave::Clash;
use super::windows::is_solved;
use crate::model::replay::LEAST_FREED;
use crate::model::{Decision, Failure, FailureKind, Layout, NO_OPTION, OptionId, Topology};

/// Wave Function Collapse.
pub(super) struct Collapse<M, const SIDES: usize>(pub(super) Problem<M, SIDES>);

impl<M: Mask, const SIDES: usize> Engine for Collapse<M, SIDES> {
    fn solve(&self, seed: u32) -> Result<Layout, Failure> {
        self.search(seed, |mut search| match search.run() {
            Ok(()) => Ok(search.into_layout(seed)),
            Err(stop) => Err(search.into_failure(stop)),
        })
    }

    fn placeable(&self) -> Vec<bool> {
        let mut placeable = vec![false; self.0.model.rules.options.len()];
        self.search(0, |mut search| {
            if search.start().is_ok() {
                let all = search.root.iter().fold(M::EMPTY, |all, own| all.or(own));
                all.options()
                    .for_each(|option| placeable[usize::from(option)] = true);
            }
        });
        placeable
    }
}

impl<M: Mask, const SIDES: usize> Collapse<M, SIDES> {
    fn search<T>(&self, seed: u32, work: impl FnOnce(Search<'_, M, SIDES>) -> T) -> T {
        let mut tallies = Tallies::new();
        let rules = rules::watching(&self.0, &mut tallies);
        let judges = rules.iter().map(|rule| &**rule as _).collect();
        work(Search {
            board: Board::new(&self.0, judges, tallies, seed),
            rules: &rules,
            root: Vec::new(),
            base: Vec::new(),
            attempt: Attempt::none(self.0.model.guided_cycles()),
            guessed: false,
        })
    }
}

/// One solve in progress.
struct Search<'a, M, const SIDES: usize> {
    board: Board<'a, M, SIDES>,
    rules: &'a [Box<dyn Rule<M, SIDES>>],
    /// The options before any decision.
    root: Vec<M>,
    /// The options once the rules have begun this attempt. Without rules it is the root.
    base: Vec<M>,
    attempt: Attempt,
    /// Whether the state rests on a choice, so that a dead end proves nothing.
    guessed: bool,
}

impl<M: Mask, const SIDES: usize> Search<'_, M, SIDES> {
    fn run(&mut self) -> Result<(), Stop> {
        self.start().map_err(Stop::Impossible)?;
        self.begin_attempt()?;
        while let Some(cell) = self.board.queue.pop() {
            self.board.spend(1)?;
            let options = self.board.wave.options[cell];
            let option = self.pick(cell, &options);
            let Layout { steps, order, .. } = &mut self.board.layout;
            steps[cell] = order.len() as u32;
            order.push(Decision {
                cell: cell as u32,
                option,
            });
            if self.board.try_options(cell, M::single(option)) {
                self.guessed = true;
            } else {
                self.recover(cell, options.minus(&M::single(option)))?;
            }
        }
        Ok(())
    }

    /// Reaches the root, or says why there is no layout.
    fn start(&mut self) -> Result<(), String> {
        if let Some(cause) = &self.board.problem.restrictions.refusal {
            return Err(cause.clone());
        }
        (self.restrict()).map_err(|objection| self.board.explain(objection))?;
        self.board.wave.commit();
        self.root = self.board.wave.options.clone();
        self.rules
            .iter()
            .try_for_each(|rule| rule.start(&self.board))
    }

    fn restrict(&mut self) -> Result<(), Objection> {
        let Board {
            problem,
            wave,
            queue,
            ..
        } = &mut self.board;
        let Problem {
            model, everywhere, ..
        } = problem;
        let cells = wave.cells();
        if everywhere.is_empty() {
            let first = (0..cells).find(|&cell| is_solved(model, cell));
            return Err(Objection::Emptied(first.unwrap_or(0)));
        }
        if model.input.is_some() || model.rules.sample().is_some() {
            for cell in (0..cells).filter(|&cell| !is_solved(model, cell)) {
                wave.options[cell] = M::EMPTY;
                queue.file(cell, SETTLED);
            }
        }
        for restriction in &problem.restrictions.list {
            let options = M::from_model(&restriction.options);
            for cell in restriction
                .cells
                .iter()
                .flatten()
                .map(|&cell| cell as usize)
            {
                if !wave.options[cell].meets(&options) {
                    return Err(Objection::Emptied(cell));
                }
                wave.set(cell, wave.options[cell].and(&options));
            }
        }
        let lacks_support = |support: &M| !everywhere.minus(support).is_empty();
        if !self.rules.is_empty() || problem.supports.of(everywhere).iter().any(lacks_support) {
            (0..cells).for_each(|cell| wave.touch(cell));
        }
        self.board.settle()
    }

    /// Starts from the root, again and again until every rule has begun.
    fn begin_attempt(&mut self) -> Result<(), Stop> {
        let board = &mut self.board;
        'attempts: loop {
            if self.attempt.stage.cycle > 0 {
                board.layout.restarts += 1;
                board.spend(board.wave.cells())?;
                board.clear(&Vec::from_iter(0..board.wave.cells()), &self.root);
            }
            self.attempt = self.attempt.next(board.budget.work);
            for rule in self.rules.iter().rev() {
                if !rule.begin(board, self.attempt.stage)? {
                    continue 'attempts;
                }
            }
            self.guessed = !self.rules.is_empty();
            if self.guessed {
                self.base.clone_from(&board.wave.options);
            }
            return Ok(());
        }
    }

    #[inline(always)]
    fn pick(&mut self, cell: usize, options: &M) -> OptionId {
        if self.rules.is_empty() {
            return self.board.pick(cell, options);
        }
        if !self.attempt.stage.is_guided() {
            return options.nth(self.board.stream.below(options.count()));
        }
        let tallies = &self.board.tallies;
        let wanted = (self.rules.iter()).fold(*options, |rest, rule| rule.prefer(rest, tallies));
        self.board.pick(cell, &wanted)
    }

    /// Follows a pick for `cell` that failed, which leaves the options `others`.
    #[cold]
    fn recover(&mut self, cell: usize, others: M) -> Result<(), Stop> {
        self.board.layout.contradictions += 1;
        if self.board.try_options(cell, others) {
            return Ok(());
        }
        if !self.guessed {
            return Err(Stop::Impossible(self.dead_end(cell)));
        }
        self.board
            .budget
            .note_dead_end(self.board.queue.undecided());
        if self.repair(cell)? {
            Ok(())
        } else {
            self.begin_attempt()
        }
    }

    /// Clears the cells round `cell`. Returns false if starting again is the better bet.
    fn repair(&mut self, cell: usize) -> Result<bool, Stop> {
        let board = &mut self.board;
        let base = if self.base.is_empty() {
            &self.root
        } else {
            &self.base
        };
        let (cells, work) = (board.wave.cells(), board.budget.work);
        let Some(mut radius) =
            (self.attempt).repair_radius(cell, cells, board.queue.undecided(), work)
        else {
            return Ok(false);
        };
        loop {
            let cleared = board.problem.model.grid().around(cell, radius);
            if cleared.len() == cells {
                return Ok(false);
            }
            board.layout.repairs += 1;
            board.spend(cleared.len())?;
            let is_decided = |&&cell: &&usize| board.wave.options[cell].count() == 1;
            let decided = cleared.iter().filter(is_decided).count();
            let before = board.queue.undecided();
            board.clear(&cleared, base);
            // Where the cells outside force the box back as it was, it must be larger.
            if (board.queue.undecided() - before) * LEAST_FREED >= decided {
                return Ok(true);
            }
            radius *= 2;
        }
    }

    fn dead_end(&self, cell: usize) -> String {
        let words = self.board.words();
        let mut cause = format!(
            "every tile that cell {} can hold ({}) leads to a contradiction",
            words.model.cell_label(cell),
            words.tiles(&Vec::from_iter(self.root[cell].options())),
        );
        if let Some(Objection::Clash(Clash { cell, side })) = self.board.objection {
            cause += &format!(", such as on {}", words.side(cell, side));
        }
        if words.model.rules.wrap.contains(&true) {
            cause += ". A pattern that repeats fits a wrapped grid only at some sizes";
        }
        cause
    }

    fn gave_up(&self) -> String {
        let (words, layout) = (self.board.words(), &self.board.layout);
        let mut cause = match words.model.states_budget() {
            true => format!(
                "no layout within the budget of {} for each cell",
                words.model.settings.budget
            ),
            false => "the search stopped making progress".to_owned(),
        };
        let (
            decisions,
            Layout {
                repairs, restarts, ..
            },
        ) = (layout.order.len(), layout);
        cause += &format!(" ({decisions} decisions, {repairs} repairs, {restarts} restarts)");
        let (subject, remedy) = match self.board.objection {
            Some(Objection::Rule(judge, spot)) => self.rules[judge].hint(spot, &words),
            Some(Objection::Clash(Clash { cell, side })) => {
                (words.side(cell, side), "A tile that fills the gap")
            }
            _ => return cause,
        };
        format!("{cause}. The last objection was to {subject}. {remedy} may help")
    }

    fn into_failure(self, stop: Stop) -> Failure {
        let (kind, cause) = match stop {
            Stop::Impossible(cause) => (FailureKind::Impossible, cause),
            Stop::GaveUp => (FailureKind::GaveUp, self.gave_up()),
        };
        let order = self.board.layout.order;
        Failure { kind, cause, order }
    }

    fn into_layout(self, seed: u32) -> Layout {
        let Board {
            problem,
            wave,
            mut layout,
            budget,
            ..
        } = self.board;
        let chosen = |options: &M| options.first().unwrap_or(NO_OPTION);
        layout.options = wave.options[..wave.cells()].iter().map(chosen).collect();
        layout.work = budget.work;
        finish::complete(&problem.model, seed, &mut layout);
        layout
    }
}
