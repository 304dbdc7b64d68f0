//! What a case will come to, known before it is cooked.

use std::sync::Arc;

use crate::geo::Geometry;
use crate::model::{FailureKind, Model, Side, Tweaks};
use crate::scene;
use crate::solver::{self, Solver};
use crate::verify::case::Case;
use crate::verify::compiled::CompiledWrangle;
use crate::verify::reference::{Reference, Unsolved, with_input};
use crate::vex::Precision;

/// No made-up case should take more instructions than this.
pub(super) const MOST_OPS: usize = 60_000_000;

/// Looking ahead stops after about this much work, since a search that gives up takes far more.
const FORESIGHT: usize = 2500;

/// How far a forecast looks.
#[derive(Clone, Copy)]
pub(super) struct Sight {
    /// A grid whose cells alone would take more instructions is not solved.
    pub(super) most_ops: usize,
    /// Whether a search is followed to its end, and not just for [`FORESIGHT`].
    pub(super) is_long: bool,
}

/// The solver, or where there is no tile set, a wrangle.
#[derive(Clone, Copy)]
pub(super) enum Oracle<'a> {
    Solver(&'a Model),
    Wrangle(&'a CompiledWrangle),
}

/// How a cook will go.
#[derive(Default)]
pub(super) struct Forecast {
    /// About how many instructions it will take.
    pub(super) ops: usize,
    pub(super) fails: bool,
    pub(super) is_bad_input: bool,
    /// Whether the search went on for longer than the forecast looked.
    pub(super) is_cut_short: bool,
    /// The same for cooks that take much the same path.
    pub(super) course: String,
}

impl Oracle<'_> {
    /// Whether there is a solver that could meet trouble, and that is quick enough to look for it.
    pub(super) fn can_find_trouble(self) -> bool {
        matches!(self, Self::Solver(model) if !model.rules.is_scatter()
            && model.rules.options.len() <= 256
            && !solver::never_contradicts(model))
    }

    /// How much recovery a few seeds need on `input`, unless it is plainly impossible or a seed fails.
    ///
    /// With `may_fail`, a failure that takes a search to find counts as much trouble.
    pub(super) fn trouble(self, input: &Geometry, may_fail: bool) -> Option<usize> {
        let Self::Solver(model) = self else {
            return None;
        };
        let solver = Solver::new(&shortsighted(with_input(model, Some(input)).ok()?));
        let trouble = |seed| match solver.solve(seed) {
            Ok(layout) => {
                Some((layout.contradictions + 8 * (layout.repairs + layout.restarts)) as usize)
            }
            Err(failure) => (may_fail && !failure.order.is_empty()).then_some(16),
        };
        (0..3).map(trouble).sum()
    }

    /// The geometry that these sliders and this input give, unless they give none.
    pub(super) fn result(self, tweaks: &Tweaks, input: Option<&Geometry>) -> Option<Geometry> {
        match self {
            Self::Solver(model) => {
                let sight = Sight {
                    most_ops: MOST_OPS,
                    is_long: false,
                };
                let reference = solve(model, tweaks, input, sight).ok()?;

                Some(scene::build(
                    &reference.model,
                    &reference.outcome.ok()?,
                    input,
                ))
            }
            Self::Wrangle(wrangle) => {
                let (tweaks, precision) = (tweaks.clone(), Precision::Bits32);
                let cooked = wrangle.cook(&Case { tweaks, precision }, input).ok()?;
                cooked.errors.is_empty().then_some(cooked.geometry)
            }
        }
    }

    /// Only the solver is quick enough to look ahead. Without it, every case seems cheap and alike.
    pub(super) fn forecast(
        self,
        tweaks: &Tweaks,
        input: Option<&Geometry>,
        sight: Sight,
    ) -> Forecast {
        let Self::Solver(own) = self else {
            return Forecast::default();
        };
        let Reference { model, outcome, .. } = match solve(own, tweaks, input, sight) {
            Ok(reference) => reference,
            Err(ops) => {
                return Forecast {
                    ops,
                    ..Forecast::default()
                };
            }
        };
        let cells = model.settings.size.cells();
        let budget = own
            .tweaked(tweaks)
            .expect("it was just solved")
            .0
            .settings
            .budget;
        let magnitude = |count: usize| (count + 1).ilog2();
        let (work, course) = match &outcome {
            Ok(layout) => {
                let [contradictions, repairs, restarts] =
                    [layout.contradictions, layout.repairs, layout.restarts].map(|n| n as usize);
                let counts = [contradictions.min(1), repairs, restarts].map(magnitude);
                (cells + layout.work, format!("{counts:?}"))
            }
            Err(Unsolved::Failure(failure)) if failure.kind == FailureKind::GaveUp => {
                let spent = match own.states_budget() {
                    true => cells * budget as usize,
                    false => (cells * budget as usize).max(model.least_patience()),
                };
                // A budget can run out at several places in a wrangle, which no message tells apart.
                (
                    spent,
                    format!("{} {}", failure.order.len() % 3, wording(&failure.cause)),
                )
            }
            Err(Unsolved::Failure(failure)) => {
                let decisions = failure.order.len();
                (
                    cells + decisions,
                    format!("{} {}", decisions.min(2), wording(&failure.cause)),
                )
            }
            Err(Unsolved::BadInput(cause)) => (0, wording(cause)),
        };
        let is_bad_input = matches!(outcome, Err(Unsolved::BadInput(_)));
        let said = model.input.as_ref().map(|input| {
            let has_pins = input.cells.iter().any(|cell| cell.pin.is_some());
            let has_holes = input.cells.iter().any(|cell| !cell.inside);
            [has_pins, has_holes, !input.paints.is_empty()]
        });
        Forecast {
            ops: ops(&model, work),
            fails: outcome.is_err(),
            is_bad_input,
            is_cut_short: (model.settings.budget != budget
                || model.states_budget() != own.states_budget())
                && matches!(&outcome, Err(Unsolved::Failure(failure)) if failure.kind == FailureKind::GaveUp),
            course: match outcome {
                Ok(_) => format!("{course} {said:?}"),
                Err(_) => course,
            },
        }
    }
}

/// Fails with the instructions that the cells alone would take, if those are too many.
fn solve<'a>(
    model: &Model,
    tweaks: &Tweaks,
    input: Option<&'a Geometry>,
    sight: Sight,
) -> Result<Reference<'a>, usize> {
    let (model, _) = model
        .tweaked(tweaks)
        .expect("makers move only the model's channels");
    let model = match with_input(&model, input) {
        Ok(model) if sight.is_long => model,
        Ok(model) => shortsighted(model),
        Err(_) => return Ok(Reference::solve(&model, input)),
    };
    match ops(&model, 2 * model.settings.size.cells()) {
        ops if ops > sight.most_ops => Err(ops),
        _ => Ok(Reference {
            outcome: solver::solve(&model).map_err(Unsolved::from),
            model,
            input,
        }),
    }
}

/// `model` with a budget that ends its search after about [`FORESIGHT`]. No decision changes.
fn shortsighted(mut model: Model) -> Model {
    let budget = (FORESIGHT / model.settings.size.cells()).max(4) as u32;
    if !model.states_budget() || budget < model.settings.budget {
        model.settings.budget = budget;
        Arc::make_mut(&mut model.written).budget = budget;
    }
    model
}

/// Roughly what a wrangle takes to decide or clear `work` cells.
fn ops(model: &Model, work: usize) -> usize {
    work * 5 * model.rules.shape.sides() * (model.rules.options.len() + 24)
}

/// The first words of a message that are not numbers, names or sides, which tell its kind.
fn wording(message: &str) -> String {
    let is_side = |word: &str| Side::ALL.iter().any(|side| side.name() == word);
    let words = message
        .split('`')
        .step_by(2)
        .flat_map(str::split_whitespace);
    let plain = words.filter(|word| word.chars().all(char::is_alphabetic) && !is_side(word));
    plain.take(8).collect()
}
