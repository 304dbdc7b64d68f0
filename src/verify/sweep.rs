//! Many cooks of one wrangle, over seeds, channels and precisions.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::case::is_defined;
use super::plan::{self, Planner};
use super::{Case, CaseReport, SEED_CHANNEL, Verdict, Wrangle, check_case};
use crate::geo::Geometry;
use crate::model::{ChannelError, Model, Tweaks};
use crate::vex::Precision;

/// What to sweep. The default is a few seeds and every channel, at both precisions.
#[derive(Clone, Debug, Default)]
pub struct Sweep<'a> {
    /// The seeds, in place of the file's and the next few.
    pub seeds: Option<Range<u32>>,
    /// Unless empty, the sliders of every cook, in place of a sweep of the channels.
    pub tweaks: Tweaks,
    /// The only precision.
    pub precision: Option<Precision>,
    /// Input 0.
    pub input: Option<&'a Geometry>,
}

/// What [`Sweep::run`] found.
#[derive(Clone, Debug, Default)]
pub struct SweepReport {
    /// The cases that agreed, in order. A sweep ends at the first that does not.
    pub agreed: Vec<Case>,
    /// How many of them had a layout.
    pub solved: usize,
    /// The first of the rest, as its place in `agreed`, and why it had none.
    pub unsolved: Option<(usize, String)>,
    /// The first case that differed or could not be cooked.
    pub mismatch: Option<(Case, CaseReport)>,
    /// The channels that the wrangle should read and does not.
    pub missing_channels: Vec<String>,
    /// Whether the wrangle writes `wfc_` attributes. If not, only its geometry was compared.
    pub recorded: bool,
    /// The precisions at which layouts were compared.
    pub precisions: Vec<Precision>,
    /// For the scatter method, the mismatched edges of all layouts, and all their edges.
    pub mismatched_edges: Option<[usize; 2]>,
    /// Whole diagnostics of behaviour that Houdini does not document.
    pub doubts: BTreeSet<String>,
}

/// Why a sweep makes no sense.
#[derive(Debug, thiserror::Error, PartialEq)]
pub enum SweepError {
    /// A slider cannot be set.
    #[error(transparent)]
    Channel(#[from] ChannelError),
    /// The wrangle ignores a slider that the sweep was told to move.
    #[error(
        "the wrangle does not read `{channel}`, so it cannot be verified at other values of it"
    )]
    Unread {
        /// The slider.
        channel: String,
    },
    /// The generator is not known at the precision asked for.
    #[error("`rng = \"houdini\"` is defined at 32-bit precision only")]
    Precision,
}

impl SweepReport {
    /// [`Verdict::Agrees`] only if a solved layout took part.
    pub fn verdict(&self) -> Verdict {
        match &self.mismatch {
            _ if !self.missing_channels.is_empty() => Verdict::Differs,
            Some((_, report)) => report.verdict(),
            None if self.solved > 0 => Verdict::Agrees,
            None => Verdict::Unknown,
        }
    }

    fn add(&mut self, case: &Case, report: CaseReport) {
        self.doubts.extend(report.doubts.iter().cloned());
        if !report.agrees() {
            self.mismatch = Some((case.clone(), report));
            return;
        }
        let unsolved = report.unsolved.map(|cause| (self.agreed.len(), cause));
        self.unsolved = self.unsolved.take().or(unsolved);
        self.agreed.push(case.clone());
        let Some(rules) = report.rules else { return };
        self.solved += 1;
        if let (Some(mismatched), Some(edges)) = (rules.mismatched_edges, rules.edges) {
            let [all_mismatched, all_edges] = self.mismatched_edges.unwrap_or_default();
            self.mismatched_edges = Some([all_mismatched + mismatched, all_edges + edges]);
        }
    }
}

impl Sweep<'_> {
    /// Cooks the cases in parallel. `progress` is told how many are done, and of how many.
    pub fn run(
        &self,
        model: &Model,
        wrangle: &Wrangle,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<SweepReport, SweepError> {
        model.tweaked(&self.tweaks)?;
        let precisions = [Precision::Bits32, Precision::Bits64].into_iter();
        let asked: Vec<_> = precisions
            .filter(|&precision| self.precision.is_none_or(|only| only == precision))
            .collect();
        let mut report = SweepReport {
            recorded: wrangle.keeps_record(),
            precisions: asked
                .iter()
                .copied()
                .filter(|&precision| is_defined(model, precision))
                .collect(),
            ..SweepReport::default()
        };
        if report.recorded {
            let names = model.channels().into_iter().map(|channel| channel.name);
            report.missing_channels = names.filter(|name| !wrangle.reads(name)).collect();
        }
        let at_each_precision = |tweaks: Tweaks| {
            report.precisions.iter().map(move |&precision| Case {
                tweaks: tweaks.clone(),
                precision,
            })
        };
        let mut cases: Vec<_> = self
            .sliders(model, wrangle)?
            .into_iter()
            .flat_map(at_each_precision)
            .collect();
        if report.recorded && asked.len() > report.precisions.len() {
            let (tweaks, precision) = (self.tweaks.clone(), Precision::Bits64);
            cases.push(Case { tweaks, precision });
        }
        if cases.is_empty() {
            return Err(SweepError::Precision);
        }
        for (index, found) in self.check_all(model, wrangle, &cases, progress) {
            if report.mismatch.is_none() {
                report.add(&cases[index], found);
            }
        }
        Ok(report)
    }

    fn sliders(&self, model: &Model, wrangle: &Wrangle) -> Result<Vec<Tweaks>, SweepError> {
        let recorded = wrangle.keeps_record();
        let can_move = |name: &str| recorded || wrangle.reads(name);
        let own_seed = model.settings.seed..model.settings.seed + 1;
        let seeds = match &self.seeds {
            Some(seeds) => seeds.clone(),
            None if can_move(SEED_CHANNEL) => plan::default_seeds(model),
            None => own_seed,
        };
        let mut sliders: Vec<_> = match self.tweaks.contains_key(SEED_CHANNEL) {
            true => vec![self.tweaks.clone()],
            false => seeds
                .clone()
                .map(|seed| plan::with_seed(model, self.tweaks.clone(), seed))
                .collect(),
        };
        let mut moved = sliders.iter().flatten().filter(|&(_, &tweak)| tweak != 0.0);
        if let Some((name, _)) = moved.find(|(name, _)| !can_move(name)) {
            return Err(SweepError::Unread {
                channel: name.clone(),
            });
        }
        if self.tweaks.is_empty() && !seeds.is_empty() {
            let planner = Planner {
                model,
                input: self.input,
                seeds,
                channels: model
                    .channels()
                    .into_iter()
                    .filter(|channel| can_move(&channel.name))
                    .collect(),
                tries_extremes: recorded,
            };
            sliders.extend(planner.cases());
        }
        Ok(sliders)
    }

    /// The reports in order, up to the first that does not agree and perhaps a few beyond.
    fn check_all(
        &self,
        model: &Model,
        wrangle: &Wrangle,
        cases: &[Case],
        progress: impl Fn(usize, usize) + Sync,
    ) -> Vec<(usize, CaseReport)> {
        let (reports, first_mismatch) = (Mutex::new(Vec::new()), AtomicUsize::new(usize::MAX));
        // Taking cases in order finds the same first mismatch on any number of cores.
        let wanted =
            (0..cases.len()).take_while(|&index| index < first_mismatch.load(Ordering::Relaxed));
        wanted.par_bridge().for_each(|index| {
            let report = check_case(model, wrangle, &cases[index], self.input)
                .expect("the sliders were checked");
            if !report.agrees() {
                first_mismatch.fetch_min(index, Ordering::Relaxed);
            }
            let mut reports = reports.lock().expect("no thread panics");
            reports.push((index, report));
            progress(reports.len(), cases.len());
        });
        let mut reports = reports.into_inner().expect("no thread panics");
        reports.sort_by_key(|&(index, _)| index);
        reports
    }
}
