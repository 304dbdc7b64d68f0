//! What a case will come to, known before it is cooked.

use crate::geo::Geometry;
use crate::model::{FailureKind, Model, Side, Tweaks};
use crate::scene;
use crate::verify::case::Case;
use crate::verify::compiled::CompiledWrangle;
use crate::verify::reference::{Reference, Unsolved, with_input};
use crate::vex::Precision;

/// No made-up case should take more instructions than this.
pub(super) const MOST_OPS: usize = 60_000_000;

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
    /// The same for cooks that take much the same path.
    pub(super) course: String,
}

impl Oracle<'_> {
    /// The geometry that these sliders and this input give, unless they give none.
    pub(super) fn result(self, tweaks: &Tweaks, input: Option<&Geometry>) -> Option<Geometry> {
        match self {
            Self::Solver(model) => {
                let reference = solve(model, tweaks, input, MOST_OPS).ok()?;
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
    ///
    /// A grid whose cells alone would take over `most_ops` is not solved.
    pub(super) fn forecast(
        self,
        tweaks: &Tweaks,
        input: Option<&Geometry>,
        most_ops: usize,
    ) -> Forecast {
        let Self::Solver(model) = self else {
            return Forecast::default();
        };
        let Reference { model, outcome, .. } = match solve(model, tweaks, input, most_ops) {
            Ok(reference) => reference,
            Err(ops) => {
                return Forecast {
                    ops,
                    ..Forecast::default()
                };
            }
        };
        let cells = model.settings.size.cells();
        let magnitude = |count: usize| (count + 1).ilog2();
        let (work, course) = match &outcome {
            Ok(layout) => {
                let [contradictions, repairs, restarts] =
                    [layout.contradictions, layout.repairs, layout.restarts].map(|n| n as usize);
                let counts = [contradictions.min(1), repairs, restarts].map(magnitude);
                (cells + layout.work, format!("{counts:?}"))
            }
            Err(Unsolved::Failure(failure)) => {
                let spent = match failure.kind {
                    FailureKind::GaveUp if model.states_budget() => {
                        cells * model.settings.budget as usize
                    }
                    FailureKind::GaveUp => {
                        (cells * model.settings.budget as usize).max(model.least_patience())
                    }
                    FailureKind::Impossible => cells,
                };
                let decisions = failure.order.len();
                let course = format!("{} {}", magnitude(decisions) / 2, wording(&failure.cause));
                (spent.max(2 * decisions), course)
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
            course: match outcome {
                Ok(_) => format!("{course} {said:?}"),
                Err(_) => course,
            },
        }
    }
}

/// Fails with the instructions that the cells alone would take, if those are over `most_ops`.
fn solve<'a>(
    model: &Model,
    tweaks: &Tweaks,
    input: Option<&'a Geometry>,
    most_ops: usize,
) -> Result<Reference<'a>, usize> {
    let (model, _) = model
        .tweaked(tweaks)
        .expect("makers move only the model's channels");
    match with_input(&model, input).map(|model| ops(&model, 2 * model.settings.size.cells())) {
        Ok(ops) if ops > most_ops => Err(ops),
        _ => Ok(Reference::solve(&model, input)),
    }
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
