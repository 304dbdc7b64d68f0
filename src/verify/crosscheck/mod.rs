//! Judges what Houdini exported: whether it obeys the rules, and whether it is the solver's layout.

mod infer;
mod resolve;
mod stale;

use rustc_hash::{FxHashMap, FxHashSet};

use super::advice::upgrade_step;
use super::compare::{Source, describe_strays};
use super::differences::{Differences, Verdict};
use super::reference::{Reference, with_input};
use super::rules::{RuleCheck, check_rules};
use crate::geo::{FileFormat, Geometry, GeometryFile};
use crate::model::{Model, NO_OPTION, OptionId, Output, Pose, REPLAY_VERSION, Setting};
use crate::scene::{Candidates, Frame, Marks, Record, shapes};
use crate::text;

/// What [`crosscheck`] found.
#[derive(Clone, Debug)]
pub struct Crosscheck<'a> {
    /// The problem that the export turned out to answer, and the solver's own answer.
    pub(crate) reference: Reference<'a>,
    /// The export's option in each cell, or [`NO_OPTION`] where none can be read.
    pub(crate) options: Vec<OptionId>,
    /// Whether the export obeys the rules.
    pub obeys: Verdict,
    /// The rules that it breaks.
    pub(crate) rules: RuleCheck,
    /// Whether it equals the reference.
    pub equals: Verdict,
    /// How it differs.
    pub differences: Differences,
    /// Whether the export has `wfc_` attributes.
    pub(crate) recorded: bool,
    /// Why a verdict is unknown, and what else limits it.
    pub notes: Vec<String>,
}

/// Why an export cannot be judged at all.
#[derive(Debug, thiserror::Error, PartialEq)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum CrosscheckError {
    #[error(
        "the export was made under replay version {found}, and this is version {REPLAY_VERSION}"
    )]
    Replay { found: f64 },
    #[error("the export {step}")]
    Upgrade { step: String },
    #[error("the export was made from another tile set: {hint}")]
    Rules { hint: String },
    #[error(
        "the export was made from an input that was not supplied; save the wrangle's input 0 and pass it with --input"
    )]
    InputMissing,
    #[error("the export was made from another input than the one supplied")]
    OtherInput,
    #[error("the export was made with no input, but one was supplied")]
    InputUnused,
    #[error("the input cannot be used: {cause}")]
    BadInput { cause: String },
    #[error("`{attribute}` of the export holds a value that no wrangle for this tile set writes")]
    Record { attribute: &'static str },
    #[error(
        "{format} has dropped the {dropped}, so there is nothing to judge; save the export as .bgeo.sc"
    )]
    Dropped {
        format: FileFormat,
        dropped: &'static str,
    },
    #[error(
        "the export has no {wanted} of this tile set, so there is nothing to judge; is it the right tile set?"
    )]
    Nothing { wanted: &'static str },
}

/// Compares `export` with the solver's result for `model` and `input`.
///
/// The settings come from the export's `wfc_` attributes or, failing those, from its geometry and
/// then from `model`. Those in `given` always come from `model`.
pub fn crosscheck<'a>(
    export: &GeometryFile,
    model: &Model,
    given: &[Setting],
    input: Option<&'a Geometry>,
) -> Result<Crosscheck<'a>, CrosscheckError> {
    let (geometry, source) = (&export.geometry, Source::Export(export.format));
    let record = Record::of(geometry);
    let is_given = |setting| match setting {
        Setting::Grid => {
            (given.iter()).any(|given| matches!(given, Setting::Grid | Setting::Size(_)))
        }
        _ => given.contains(&setting),
    };
    let (mut model, mut drift) = (model.clone(), stale::Drift::default());
    match record {
        Some(record) => {
            check_origin(record, &model)?;
            let unusable = |attribute| CrosscheckError::Record { attribute };
            drift = stale::drift(record, &model).map_err(unusable)?;
            (record.restore(&mut model, |setting| !is_given(setting))).map_err(unusable)?;
        }
        None => check_format(export, &model)?,
    }
    let on_input = check_input(record, &model, input)?;
    let is_open =
        |setting| !is_given(setting) && record.and_then(|record| record.value(setting)).is_none();
    let unknowns = infer::Unknowns {
        size: is_open(Setting::Grid) && on_input.input.is_none(),
        min_sockets: is_open(Setting::MinSockets) && model.rules.has_sockets() && record.is_none(),
    };
    let (reference, differences, frame) =
        infer::best_match(&model, input, geometry, source, unknowns);
    let mut found = Crosscheck {
        reference,
        options: Vec::new(),
        obeys: Verdict::Unknown,
        rules: RuleCheck::default(),
        equals: Verdict::Unknown,
        differences,
        recorded: record.is_some(),
        notes: Vec::new(),
    };
    found.judge_rules(geometry, &frame, source)?;
    found.differences.others.splice(..0, drift.moved);
    found.judge_equality(geometry);
    if !drift.unexplained.is_empty() {
        found.notes.push(format!(
            "the export does not record whether a slider or the file has moved these: {}",
            text::list(drift.unexplained, 32)
        ));
    }
    if found.equals == Verdict::Differs
        && let Some(record) = record.filter(|record| record.is_of_replay_one())
    {
        let step = upgrade_step(&model, record);
        let step = step.as_deref().unwrap_or(
            "was made under replay 1, and a layout that showed one of its faults has moved",
        );
        found.notes.push(format!("the export {step}"));
    }
    Ok(found)
}

fn check_origin(record: Record<'_>, model: &Model) -> Result<(), CrosscheckError> {
    if let Some(found) = record
        .number("wfc_replay")
        .filter(|&found| found != f64::from(REPLAY_VERSION) && !record.is_of_replay_one())
    {
        return Err(CrosscheckError::Replay { found });
    }
    if record
        .text("wfc_rules")
        .is_none_or(|digest| digest == model.rules.digest())
    {
        return Ok(());
    }
    if let Some(step) = upgrade_step(model, record) {
        return Err(CrosscheckError::Upgrade { step });
    }
    let ours: Vec<_> = (0..model.rules.options.len() as OptionId)
        .map(|option| model.rules.option_label(option))
        .collect();
    let theirs = record.labels();
    let only_in = |these: &[String], those: &[String]| {
        let those: FxHashSet<_> = those.iter().collect();
        these.iter().find(|label| !those.contains(label)).cloned()
    };
    let hint = match (only_in(theirs, &ours), only_in(&ours, theirs)) {
        (Some(label), _) => format!("it has the tile `{label}`, which this one lacks"),
        (None, Some(label)) if !theirs.is_empty() => format!("it lacks the tile `{label}`"),
        _ => "`wfc_rules` says that a socket, rule, colour or output differs".to_owned(),
    };
    Err(CrosscheckError::Rules { hint })
}

fn check_format(export: &GeometryFile, model: &Model) -> Result<(), CrosscheckError> {
    let (format, geometry) = (export.format, &export.geometry);
    let is_named = ["name", "variant"]
        .iter()
        .any(|&name| geometry.point_attributes.contains_key(name));
    let (is_there, is_kept, dropped) = match model.rules.look.output {
        Output::Points => (is_named, format.keeps_detail(), "`name` of each point"),
        Output::Pixels => (
            !geometry.primitives.is_empty(),
            format.keeps_primitives(),
            "polygons",
        ),
        _ => (
            !geometry.primitives.is_empty(),
            format.keeps_polylines(),
            "polylines",
        ),
    };
    match (is_there, is_kept) {
        (true, _) => Ok(()),
        (false, false) => Err(CrosscheckError::Dropped { format, dropped }),
        (false, true) => Err(nothing(model)),
    }
}

fn nothing(model: &Model) -> CrosscheckError {
    let wanted = match model.rules.look.output {
        Output::Points => "named points",
        Output::Arms => "arms",
        Output::Curves => "curves",
        Output::Pixels => "pixels",
    };
    CrosscheckError::Nothing { wanted }
}

/// Returns `model` on the grid of `input`.
fn check_input(
    record: Option<Record<'_>>,
    model: &Model,
    input: Option<&Geometry>,
) -> Result<Model, CrosscheckError> {
    let model = with_input(model, input).map_err(|error| CrosscheckError::BadInput {
        cause: error.to_string(),
    })?;
    let failure = record.and_then(|record| record.text("wfc_failure"));
    // A wrangle that refuses its input stops before it has a digest of it.
    match (failure, input) {
        (Some("bad input"), None) => return Err(CrosscheckError::InputMissing),
        (Some("bad input"), Some(_)) => return Err(CrosscheckError::OtherInput),
        _ => {}
    }
    let supplied = model.input.as_ref().map(|input| f64::from(input.digest()));
    match (
        record.and_then(|record| record.number("wfc_input")),
        supplied,
    ) {
        (None, _) | (Some(0.0), None) => Ok(model),
        (Some(0.0), Some(_)) => Err(CrosscheckError::InputUnused),
        (Some(_), None) => Err(CrosscheckError::InputMissing),
        (used, supplied) if used == supplied => Ok(model),
        _ => Err(CrosscheckError::OtherInput),
    }
}

impl Crosscheck<'_> {
    fn judge_rules(
        &mut self,
        geometry: &Geometry,
        frame: &Frame,
        source: Source,
    ) -> Result<(), CrosscheckError> {
        let model = &self.reference.model;
        if has_failed(geometry) {
            self.options = vec![NO_OPTION; model.settings.size.cells()];
            self.notes
                .push("the wrangle failed, so the export holds no layout".to_owned());
            return Ok(());
        }
        match &self.reference.outcome {
            Ok(layout) if self.differences.is_same_but_for_placement() => {
                (self.options, self.rules) =
                    (layout.options.clone(), check_rules(model, &layout.options));
            }
            _ => self.read_options(
                geometry,
                &Marks::read(&model.rules, frame, geometry, source.tolerance()),
            )?,
        }
        // The solver's own layout also stands on the windows that reach past the region.
        let is_solvers = self.reference.outcome.is_ok() && self.differences.is_same();
        let doubt = match (self.rules.unknown_cells, self.rules.windows) {
            (0, Some(0)) if !is_solvers => {
                Some("no window lies wholly inside the region".to_owned())
            }
            (0, _) => None,
            (cells, _) => Some(format!(
                "the geometry does not say which of several tiles {cells} cells hold"
            )),
        };
        self.obeys = match doubt {
            _ if self.rules.broken > 0 => Verdict::Differs,
            Some(doubt) => {
                self.notes.push(doubt);
                Verdict::Unknown
            }
            None => Verdict::Agrees,
        };
        Ok(())
    }

    /// Decodes a layout that is not the reference's, and checks it.
    fn read_options(&mut self, geometry: &Geometry, marks: &Marks) -> Result<(), CrosscheckError> {
        let (model, record) = (&self.reference.model, Record::of(geometry));
        if marks.placed.is_empty() && record.is_none() {
            return Err(nothing(model));
        }
        let cells = model.settings.size.cells();
        let candidates = Candidates::read(&model.rules, cells, geometry, marks);
        let recorded = record.and_then(|record| record.layout(model));
        let solved = self
            .reference
            .outcome
            .as_ref()
            .ok()
            .map(|layout| &layout.options);
        (self.options, self.rules) =
            resolve::judge(model, &candidates, recorded.as_ref().or(solved));
        let mut holes = 0;
        for (cell, marks) in marks.by_cell(cells).enumerate() {
            if !candidates.of(cell).is_empty() || marks.is_empty() && !model.in_region(cell) {
                continue;
            }
            // Another tool may have solved a sample on a region that we were not told of.
            if marks.is_empty() && model.rules.sample().is_some() && record.is_none() {
                holes += 1;
            } else {
                self.rules
                    .add(|| format!("cell {} holds no tile of the set", model.cell_label(cell)));
            }
        }
        if let Some(strays) = describe_strays(&marks.strays, geometry) {
            self.rules.add(|| strays);
        }
        if holes > 0 {
            self.rules.unknown_cells -= holes;
            self.notes.push(format!(
                "{holes} cells have no point, and count as outside the region"
            ));
        }
        Ok(())
    }

    fn judge_equality(&mut self, geometry: &Geometry) {
        let has_failed = has_failed(geometry);
        if let Err(unsolved) = &self.reference.outcome {
            let words = format!("the solver finds no layout: {unsolved}");
            if has_failed {
                &mut self.notes
            } else {
                &mut self.differences.others
            }
            .push(words);
        }
        let blind_spot = blind_spot(&self.reference.model, &self.differences.not_compared);
        self.equals = match blind_spot {
            _ if !self.differences.is_same() => Verdict::Differs,
            _ if has_failed => Verdict::Unknown,
            Some(dropped) => {
                self.notes
                    .push(format!("the export has no {dropped}; save it as .bgeo.sc"));
                self.obeys = Verdict::Unknown;
                Verdict::Unknown
            }
            None => Verdict::Agrees,
        };
    }
}

fn has_failed(geometry: &Geometry) -> bool {
    Record::of(geometry).and_then(|record| record.number("wfc_ok")) == Some(0.0)
}

/// What among the `dropped` attributes it takes to tell the options of `model` apart.
fn blind_spot(model: &Model, dropped: &[String]) -> Option<&'static str> {
    let rules = &*model.rules;
    let lacks = |name: &str| dropped.iter().any(|dropped| dropped == name);
    let has_pose = |test: fn(Pose) -> bool| {
        rules
            .options
            .iter()
            .any(|option| option.poses.iter().any(test))
    };
    if rules.look.output != Output::Points {
        let mut colors = FxHashMap::default();
        let mut drawn = (0..)
            .zip(shapes(rules))
            .filter(|(_, shape)| !shape.is_empty());
        let look_alike = |(option, shape)| {
            let color = rules.color_of(option);
            *colors.entry(shape).or_insert(color) != color
        };
        (lacks("Cd") && drawn.any(look_alike)).then_some("`Cd`, which alone tells some tiles apart")
    } else if lacks("orient") && lacks("turn") && has_pose(|pose| pose.turn != 0) {
        Some("`orient` or `turn`, which say how each tile is turned")
    } else {
        (lacks("scale") && has_pose(|pose| pose.mirrored))
            .then_some("`scale`, which says which tiles are mirrored")
    }
}
