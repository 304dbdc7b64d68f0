//! What a case will come to, known before it is cooked.

use crate::geo::Geometry;
use crate::model::{FailureKind, Model, Tweaks};
use crate::scene;
use crate::verify::case::Case;
use crate::verify::compiled::CompiledWrangle;
use crate::verify::reference::{Reference, Unsolved};
use crate::vex::Precision;

/// The solver, or where there is no tile set, a wrangle.
#[derive(Clone, Copy)]
pub(super) enum Oracle<'a> {
    Solver(&'a Model),
    Wrangle(&'a CompiledWrangle),
}

/// How a cook will go.
#[derive(Default)]
pub(super) struct Forecast {
    /// About how many cells it will decide or clear.
    pub(super) effort: usize,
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
                let reference = solve(model, tweaks, input);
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
    pub(super) fn forecast(self, tweaks: &Tweaks, input: Option<&Geometry>) -> Forecast {
        let Self::Solver(model) = self else {
            return Forecast::default();
        };
        let Reference { model, outcome, .. } = solve(model, tweaks, input);
        let cells = model.settings.size.cells();
        let magnitude = |count: usize| (count + 1).ilog2();
        let (effort, course) = match &outcome {
            Ok(layout) => {
                let [contradictions, repairs, restarts] =
                    [layout.contradictions, layout.repairs, layout.restarts].map(|n| n as usize);
                let counts = [contradictions.min(1), repairs, restarts].map(magnitude);
                (
                    cells * (1 + restarts) + layout.order.len(),
                    format!("{counts:?}"),
                )
            }
            Err(Unsolved::Failure(failure)) => {
                let spent = match failure.kind {
                    FailureKind::GaveUp => model.settings.budget as usize,
                    _ => 1,
                };
                let decisions = failure.order.len();
                let course = format!("{} {}", magnitude(decisions) / 2, wording(&failure.cause));
                (cells * spent + 2 * decisions, course)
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
            effort,
            fails: outcome.is_err(),
            is_bad_input,
            course: match outcome {
                Ok(_) => format!("{course} {said:?}"),
                Err(_) => course,
            },
        }
    }
}

fn solve<'a>(model: &Model, tweaks: &Tweaks, input: Option<&'a Geometry>) -> Reference<'a> {
    let (model, _) = model
        .tweaked(tweaks)
        .expect("makers move only the model's channels");
    Reference::solve(&model, input)
}

/// The first words of a message that are not numbers, names or sides, which tell its kind.
fn wording(message: &str) -> String {
    let is_side = |word: &str| {
        crate::model::Side::ALL
            .iter()
            .any(|side| side.name() == word)
    };
    let words = message
        .split('`')
        .step_by(2)
        .flat_map(str::split_whitespace);
    let plain = words.filter(|word| word.chars().all(char::is_alphabetic) && !is_side(word));
    plain.take(8).collect()
}
