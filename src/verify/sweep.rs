//! Many cooks of one wrangle: the seeds, and then made-up cases until its branches have run.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::case::{Case, SEED_CHANNEL, Trial};
use super::cases::{Explorer, Scope, Subject};
use super::check::{CaseReport, check_case, is_defined};
use super::compiled::{CompiledWrangle, Origin};
use super::differences::Verdict;
use crate::geo::Geometry;
use crate::model::{ChannelError, MAX_SEED, Model, Tweaks};
use crate::vex::{Coverage, Precision};

/// What to sweep. The default is a few seeds and made-up sliders and inputs, at both precisions.
#[derive(Clone, Debug, Default)]
pub struct Sweep<'a> {
    /// The seeds, in place of the file's and the next few.
    pub seeds: Option<Range<u32>>,
    /// Unless empty, the sliders of every cook, in place of made-up cases.
    pub tweaks: Tweaks,
    /// The only precision.
    pub precision: Option<Precision>,
    /// Input 0 of every cook, in place of made-up ones.
    pub input: Option<&'a Geometry>,
    /// Which of the many possible sets of cases is made up. The command line uses 0.
    pub draw: u64,
}

/// What [`Sweep::run`] found.
#[derive(Clone, Debug, Default)]
pub struct SweepReport {
    /// The cases that agreed, in order. A sweep ends at the first that does not.
    pub(crate) agreed: Vec<Trial>,
    /// How many of them had a layout.
    pub(crate) solved: usize,
    /// The first of the rest, as its place in `agreed`, and why it had none.
    pub(crate) unsolved: Option<(usize, String)>,
    /// The first case that differed or could not be cooked.
    pub mismatch: Option<(Trial, CaseReport)>,
    /// The channels that the wrangle should read and does not.
    pub(crate) missing_channels: Vec<String>,
    /// What the wrangle was held to.
    pub(crate) origin: Origin,
    /// The branches that ran in the cases that agreed.
    pub(crate) coverage: Coverage,
    /// The precisions at which layouts were compared.
    pub(crate) precisions: Vec<Precision>,
    /// For the scatter method, the mismatched edges of all layouts, and all their edges.
    pub(crate) mismatched_edges: Option<[usize; 2]>,
    /// Whole diagnostics of behaviour that Houdini does not document.
    pub(crate) doubts: BTreeSet<String>,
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
    /// An input was given for a wrangle that reads none.
    #[error("the tile set says `input = false`, so its wrangle reads no input")]
    Input,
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

    /// Returns whether the trial ran a new branch.
    fn add(&mut self, trial: &Trial, report: CaseReport) -> bool {
        self.doubts.extend(report.doubts.iter().cloned());
        if !report.agrees() {
            self.mismatch = Some((trial.clone(), report));
            return false;
        }
        let unsolved = report.unsolved.map(|cause| (self.agreed.len(), cause));
        self.unsolved = self.unsolved.take().or(unsolved);
        self.agreed.push(trial.clone());
        if let Some(rules) = report.rules {
            self.solved += 1;
            if let (Some(mismatched), Some(edges)) = (rules.mismatched_edges, rules.edges) {
                let [all_mismatched, all_edges] = self.mismatched_edges.unwrap_or_default();
                self.mismatched_edges = Some([all_mismatched + mismatched, all_edges + edges]);
            }
        }
        self.coverage.merge(&report.coverage) > 0
    }
}

impl Sweep<'_> {
    /// Cooks the cases in parallel. `progress` is told how many are done, and of how many so far.
    pub fn run(
        &self,
        model: &Model,
        wrangle: &CompiledWrangle,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<SweepReport, SweepError> {
        model.tweaked(&self.tweaks)?;
        if self.input.is_some() && !model.rules.controls.input {
            return Err(SweepError::Input);
        }
        let subject = self.subject(model, wrangle);
        let precisions: Vec<_> = (self.precisions())
            .filter(|&precision| is_defined(model, precision))
            .collect();
        let mut report = SweepReport {
            origin: wrangle.origin(),
            precisions: precisions.clone(),
            missing_channels: (subject.channels.iter())
                .map(|channel| channel.name.clone())
                .filter(|name| !wrangle.reads(name))
                .collect(),
            // Every wrangle of replay 1 has dozens of forms with no precedent.
            doubts: match wrangle.origin() {
                Origin::ReplayOne => BTreeSet::new(),
                _ => wrangle.doubtful_forms().into_iter().collect(),
            },
            ..SweepReport::default()
        };
        let mut next = Some(self.seeded(model, &subject, &report)?);
        let makes_up = self.tweaks.is_empty() && !precisions.is_empty();
        let mut explorer = None;
        while let Some(round) = next {
            let before = report.agreed.len();
            let reports = self.check_all(model, wrangle, &round, |done| {
                progress(before + done, before + round.len())
            });
            for (index, found) in reports.into_iter().enumerate() {
                let ops = found.ops;
                let ran_new_branch = report.add(&round[index], found);
                if report.mismatch.is_some() {
                    return Ok(report);
                }
                if let Some(explorer) = &mut explorer {
                    Explorer::learn(explorer, index, ops, ran_new_branch);
                }
            }
            if !makes_up {
                break;
            }
            next = explorer
                .get_or_insert_with(|| Explorer::new(&subject, &precisions, self.draw))
                .next_round(report.coverage.count() == wrangle.branches().len());
        }
        Ok(report)
    }

    fn precisions(&self) -> impl Iterator<Item = Precision> {
        let precisions = [Precision::Bits32, Precision::Bits64].into_iter();
        precisions.filter(|&precision| self.precision.is_none_or(|only| only == precision))
    }

    fn subject<'a>(&'a self, model: &'a Model, wrangle: &CompiledWrangle) -> Subject<'a> {
        let (mut subject, collapse) = (Subject::of_model(model), model.rules.collapse());
        subject.scope = match wrangle.origin() {
            Origin::Current => Scope::Everything,
            // Any other size, weight or input could meet the faults of its counts and networks.
            Origin::ReplayOne if !collapse.counts.is_empty() || collapse.network.is_some() => {
                Scope::Seeds
            }
            Origin::ReplayOne => Scope::PlainInputs,
            Origin::Foreign => {
                subject
                    .channels
                    .retain(|channel| wrangle.reads(&channel.name));
                Scope::Sliders
            }
        };
        let seeds = self
            .seeds
            .clone()
            .or_else(|| (subject.scope == Scope::Seeds).then(|| default_seeds(model)));
        let tweak = |seed| i64::from(seed) - i64::from(model.settings.seed);
        subject.seed_tweaks = (seeds.filter(|seeds| !seeds.is_empty()))
            .map(|seeds| tweak(seeds.start)..tweak(seeds.end));
        subject.given = self.input;
        subject
    }

    /// A trial for each seed and precision.
    fn seeded(
        &self,
        model: &Model,
        subject: &Subject<'_>,
        report: &SweepReport,
    ) -> Result<Vec<Trial>, SweepError> {
        let can_move = |name: &str| subject.channels.iter().any(|channel| channel.name == name);
        let own = model.settings.seed;
        let seeds = match &self.seeds {
            _ if self.tweaks.contains_key(SEED_CHANNEL) => own..own + 1,
            Some(seeds) => seeds.clone(),
            None if can_move(SEED_CHANNEL) => default_seeds(model),
            None => own..own + 1,
        };
        let mut cases = Vec::new();
        for seed in seeds {
            let mut tweaks = self.tweaks.clone();
            if seed != own {
                tweaks.insert(SEED_CHANNEL.to_owned(), f64::from(seed) - f64::from(own));
            }
            if let Some((name, _)) =
                (tweaks.iter()).find(|&(name, &tweak)| tweak != 0.0 && !can_move(name))
            {
                return Err(SweepError::Unread {
                    channel: name.clone(),
                });
            }
            let at = |&precision| Case {
                tweaks: tweaks.clone(),
                precision,
            };
            cases.extend(report.precisions.iter().map(at));
        }
        // Where 64 bits are not defined, the wrangle must say so.
        if report.origin != Origin::Foreign && self.precisions().count() > report.precisions.len() {
            let (tweaks, precision) = (self.tweaks.clone(), Precision::Bits64);
            cases.push(Case { tweaks, precision });
        }
        match cases.is_empty() {
            true => Err(SweepError::Precision),
            false => Ok(cases.into_iter().map(Trial::from).collect()),
        }
    }

    /// The reports in order, up to the first that does not agree and perhaps a few beyond.
    fn check_all(
        &self,
        model: &Model,
        wrangle: &CompiledWrangle,
        trials: &[Trial],
        progress: impl Fn(usize) + Sync,
    ) -> Vec<CaseReport> {
        let (done, first_mismatch) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
        // Taking trials in order finds the same first mismatch on any number of cores.
        let wanted =
            (0..trials.len()).take_while(|&index| index < first_mismatch.load(Ordering::Relaxed));
        let check = |index: usize| {
            let Trial { case, input, .. } = &trials[index];
            let report = check_case(model, wrangle, case, input.as_deref().or(self.input))
                .expect("the sliders were checked");
            if !report.agrees() {
                first_mismatch.fetch_min(index, Ordering::Relaxed);
            }
            progress(done.fetch_add(1, Ordering::Relaxed) + 1);
            (index, report)
        };
        let mut reports: Vec<_> = wanted.par_bridge().map(check).collect();
        reports.sort_by_key(|&(index, _)| index);
        reports.into_iter().map(|(_, report)| report).collect()
    }
}

/// The seeds to verify where none are named: the file's and the next few.
fn default_seeds(model: &Model) -> Range<u32> {
    let count = match model.settings.size.cells() {
        ..=1024 => 8,
        1025..=16_384 => 4,
        _ => 2,
    };
    model.settings.seed..(model.settings.seed + count).min(MAX_SEED + 1)
}
