//! One cook of a wrangle, compared with the solver.

use std::collections::BTreeSet;

use super::case::Case;
use super::compare::{Source, compare};
use super::compiled::{CompiledWrangle, Origin};
use super::differences::{Differences, Verdict};
use super::reference::{Reference, Unsolved};
use super::rules::{RuleCheck, check_rules};
use crate::geo::Geometry;
use crate::model::{ChannelError, Generator, Model};
use crate::scene;
use crate::vex::{Cooked, Coverage, Precision};

/// How the warning of a failed self-check starts.
const SELF_CHECK: &str = "Self-check";

/// What [`check_case`] found.
#[derive(Clone, Debug, Default)]
pub struct CaseReport {
    /// How the wrangle's geometry, errors and warnings differ from the solver's.
    pub(crate) differences: Differences,
    /// The independent check of the layout, if there is one.
    pub(crate) rules: Option<RuleCheck>,
    /// Why neither side has a layout, if the solver has none.
    pub(crate) unsolved: Option<String>,
    /// Why the machine could not finish the cook, as a whole diagnostic.
    pub(crate) stopped: Option<String>,
    /// Whole diagnostics of behaviour that Houdini does not document. They fail our own wrangles.
    pub(crate) doubts: Vec<String>,
    /// The instructions that the cook executed.
    pub ops: u64,
    /// The branches that it ran.
    pub(crate) coverage: Coverage,
}

impl CaseReport {
    /// Whether the wrangle did as the solver did, be that to solve or to fail.
    pub(crate) fn agrees(&self) -> bool {
        self.stopped.is_none() && self.verdict() != Verdict::Differs
    }

    /// [`Verdict::Agrees`] only if a solved layout took part.
    pub fn verdict(&self) -> Verdict {
        match &self.rules {
            _ if !self.differences.is_same() => Verdict::Differs,
            Some(rules) if rules.broken > 0 => Verdict::Differs,
            Some(_) => Verdict::Agrees,
            None => Verdict::Unknown,
        }
    }

    /// A line for each difference and each broken rule. They can hold the artist's text.
    pub fn lines(&self) -> Vec<String> {
        let broken = self.rules.iter().flat_map(|rules| &rules.violations);
        let mut lines = self.differences.lines();
        lines.extend(
            broken.map(|violation| format!("the solver's layout breaks a rule: {violation}")),
        );
        lines
    }
}

/// Cooks `wrangle` as `case` says, with `input` as input 0, and compares it with the solver.
///
/// `rng = "houdini"` is not defined at 64-bit, so there only the warning that says so is checked.
pub fn check_case(
    model: &Model,
    wrangle: &CompiledWrangle,
    case: &Case,
    input: Option<&Geometry>,
) -> Result<CaseReport, ChannelError> {
    let (model, clamped) = model.tweaked(&case.tweaks)?;
    let cooked = match wrangle.cook_probed(case, input) {
        Ok(cooked) => cooked,
        Err(stopped) => {
            return Ok(CaseReport {
                stopped: Some(stopped.to_string()),
                ..CaseReport::default()
            });
        }
    };
    let mut report = CaseReport {
        ops: cooked.ops,
        coverage: cooked.coverage.clone(),
        ..CaseReport::default()
    };
    if !is_defined(&model, case.precision) {
        if unexplained(&cooked, &clamped).all(|warning| warning.starts_with(SELF_CHECK)) {
            let missing = "there is no warning that `rng = \"houdini\"` needs 32-bit precision";
            report.differences.others.push(missing.to_owned());
        }
        return Ok(report);
    }
    let (reference, recorded) = (
        Reference::solve(&model, input),
        wrangle.origin() != Origin::Foreign,
    );
    (report.differences, _) = compare(&reference, &cooked.geometry, Source::Machine { recorded });
    let others = &mut report.differences.others;
    match (&reference.outcome, cooked.errors.first()) {
        (Ok(_), Some(error)) => others.insert(
            0,
            format!("the solver finds a layout, but the wrangle fails: {error}"),
        ),
        (Err(unsolved), None) => others.insert(
            0,
            format!("the wrangle calls no error(), but the solver fails: {unsolved}"),
        ),
        _ => {}
    }
    if recorded {
        let ignored = input.map(|input| scene::input_warnings(&model, input));
        let ignored: Vec<_> = ignored
            .into_iter()
            .flatten()
            .map(|warning| warning.attribute)
            .collect();
        let is_silent = |name: &&String| {
            !cooked
                .warnings
                .iter()
                .any(|warning| is_about(warning, name))
        };
        let silent = clamped.iter().filter(is_silent);
        others.extend(silent.map(|name| format!("there is no warning that `{name}` was clamped")));
        // A bad input can stop the wrangle before it comes to these, and replay 1 gave none.
        let is_read = !matches!(reference.outcome, Err(Unsolved::BadInput(_)));
        if is_read && wrangle.origin() == Origin::Current {
            let silent = ignored.iter().filter(is_silent);
            others
                .extend(silent.map(|name| format!("there is no warning that `{name}` is ignored")));
        }
        let unexpected: BTreeSet<_> = unexplained(&cooked, &[clamped, ignored].concat()).collect();
        others.extend(
            unexpected
                .into_iter()
                .map(|warning| format!("there is an unexpected warning: {warning}")),
        );
    }
    report.doubts = wrangle.doubts(&cooked);
    if wrangle.is_strict() {
        report.doubts.extend(wrangle.doubtful_forms());
    }
    if wrangle.is_strict() && !report.doubts.is_empty() {
        others.push("the wrangle relies on behaviour that Houdini does not document".to_owned());
    }
    match &reference.outcome {
        Ok(layout) => report.rules = Some(check_rules(&reference.model, &layout.options)),
        Err(unsolved) => report.unsolved = Some(unsolved.to_string()),
    }
    Ok(report)
}

/// Whether the generator of `model` is known at `precision`.
pub(super) fn is_defined(model: &Model, precision: Precision) -> bool {
    precision == Precision::Bits32 || model.rules.generator != Generator::Houdini
}

/// A warning starts with the channel or the attribute that it is about.
fn is_about(warning: &str, name: &str) -> bool {
    (warning.strip_prefix(name))
        .is_some_and(|rest| !rest.starts_with(|next: char| next.is_alphanumeric() || next == '_'))
}

/// The warnings that are about none of these channels and attributes.
fn unexplained<'a>(cooked: &'a Cooked, names: &[String]) -> impl Iterator<Item = &'a String> {
    (cooked.warnings.iter()).filter(|warning| !names.iter().any(|name| is_about(warning, name)))
}
