//! `wfcvex verify`.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use indexmap::IndexSet;
use serde_json::json;

use super::args::{self, LimitArgs, NodeArgs, ReportArgs, SetArgs};
use super::print;
use super::status::Status;
use crate::geo::{self, Geometry, OutputFormat};
use crate::model::{Channel, Model, Setting};
use crate::text;
use crate::verify::{
    self, Case, CompiledWrangle, Origin, SEED_CHANNEL, Sweep, SweepReport, Verdict,
};
use crate::vex::{Branch, BranchKind, Limits, Precision};

/// How many branches that did not run are listed.
const LISTED: usize = 12;

const EXAMPLES: &str = "\
Examples:
  wfcvex verify                            The default set, over seeds, sliders and inputs
  wfcvex verify kit.toml --seeds 0..200    More seeds
  wfcvex verify kit.toml --vex kit.vfl     A committed or hand-edited wrangle
  wfcvex verify --set grid_tweak=46        These sliders, in place of the sweep";

/// Run the wrangle in wfcvex's VEX machine, and compare it with the solver
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Verify {
    #[command(flatten)]
    set: SetArgs,
    /// The wrangle to run, in place of a freshly emitted one
    #[arg(long, value_name = "FILE")]
    vex: Option<PathBuf>,
    /// The seeds to cook; B is left out [default: the file's seed and the next few]
    #[arg(long, value_name = "A..B", value_parser = args::seeds)]
    seeds: Option<Range<u32>>,
    #[command(flatten)]
    node: NodeArgs,
    /// Cook at this precision only: 32 or 64
    #[arg(long, value_name = "BITS", value_parser = args::precision)]
    precision: Option<Precision>,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Verify {
    pub(super) fn run(self) -> Result<Status> {
        self.node.check_against(self.seeds.as_ref())?;
        let (model, input) = (self.set.load()?.model, self.node.read_input()?);
        let wrangle = match &self.vex {
            Some(path) => CompiledWrangle::read(path)?,
            None => CompiledWrangle::emit(&model)?,
        };
        let wrangle = wrangle.with_limits(self.limits.limits());
        let sweep = Sweep {
            seeds: self.seeds.clone(),
            tweaks: self.node.tweaks()?,
            precision: self.precision,
            input: input.as_ref(),
            draw: 0,
        };
        let found = sweep.run(&model, &wrangle, print::progress(!self.report.quiet))?;
        let stopped = found
            .mismatch
            .iter()
            .filter_map(|(_, report)| report.stopped.as_ref());
        found
            .doubts
            .iter()
            .chain(stopped)
            .for_each(|diagnostic| print::to_stderr(diagnostic));
        let made_up = (found.mismatch.iter()).find_map(|(trial, _)| trial.input.as_deref());
        let saved = made_up
            .filter(|_| !self.report.quiet)
            .map(save)
            .transpose()?;
        let outcome = Outcome {
            command: (found.mismatch.as_ref()).map(|(trial, _)| {
                self.command_for(
                    &model,
                    &trial.case,
                    saved.as_ref().or(self.node.input.as_ref()),
                )
            }),
            advice: match found.verdict() {
                Verdict::Differs => verify::advice(&model, &wrangle),
                _ => Vec::new(),
            },
            missed: found.coverage.missed(wrangle.branches()),
            saved_input: saved.as_deref(),
            found: &found,
            wrangle: &wrangle,
        };
        (self.report).show(|| outcome.json(), || self.lines(&model, &outcome))?;
        Ok(found.verdict().into())
    }

    fn lines(&self, model: &Model, outcome: &Outcome<'_>) -> Vec<String> {
        let found = outcome.found;
        let subject = match &self.vex {
            Some(path) => print::path(path),
            None => format!("The wrangle for {}", self.set.name),
        };
        let cooks = print::counted(found.agreed.len(), "cook");
        let mut lines = vec![match found.verdict() {
            Verdict::Agrees => format!("{subject} agrees with the solver in {cooks}."),
            Verdict::Differs => format!("{subject} differs from the solver."),
            Verdict::Unknown if found.mismatch.is_some() => {
                format!("{subject} could not be cooked to its end.")
            }
            Verdict::Unknown => {
                format!("{subject} could not be verified, as no layout was compared in {cooks}.")
            }
        }];
        if !found.missing_channels.is_empty() {
            lines.push(format!(
                "  it does not read {}",
                print::some_of(&found.missing_channels)
            ));
        }
        if let Some(((trial, report), command)) =
            found.mismatch.as_ref().zip(outcome.command.as_ref())
        {
            lines.extend(report.lines().iter().map(|line| format!("  {line}")));
            if trial.input.is_some() {
                lines.push(format!(
                    "This was on {}, which has been saved.",
                    describe_input(&trial.features)
                ));
            }
            lines.extend(["Reproduce it with:".to_owned(), format!("  {command}")]);
        } else {
            lines.extend(what_was_cooked(model, found));
            // A single case is not meant to run every branch.
            lines
                .extend(outcome.branches(self.node.tweaks().is_ok_and(|tweaks| tweaks.is_empty())));
        }
        lines.extend(outcome.advice.iter().cloned());
        lines.extend(match found.origin {
            Origin::Current => None,
            Origin::Foreign => Some("It writes no wfc_ attributes, so it was compared by geometry, over the channels that it reads."),
            Origin::ReplayOne => Some("It follows replay 1, so it was checked less: cases that show only the faults of that version were left out. Emit it again to get the fixes and the whole check."),
        }.map(str::to_owned));
        if self.precision != Some(Precision::Bits32)
            && !found.precisions.contains(&Precision::Bits64)
        {
            lines.push(
                "64-bit was skipped: rng = \"houdini\" is defined at 32-bit precision only."
                    .to_owned(),
            );
        }
        lines.push("This ran in wfcvex's own VEX machine, not in Houdini.".to_owned());
        lines
    }

    /// The command that cooks just `case`.
    fn command_for(&self, model: &Model, case: &Case, input: Option<&PathBuf>) -> String {
        let mut words = vec!["wfcvex".to_owned(), "verify".to_owned()];
        let mut add = |flag: &str, value: Option<String>| {
            words.extend(
                value
                    .into_iter()
                    .flat_map(|value| [flag.to_owned(), print::argument(&value)]),
            );
        };
        let path = |path: &PathBuf| path.to_string_lossy().into_owned();
        for (flag, value) in self.set.options.given() {
            add(flag, Some(value));
        }
        add("--seed", self.set.seed.map(|seed| seed.to_string()));
        add("--size", self.set.size.as_ref().map(ToString::to_string));
        add("--vex", self.vex.as_ref().map(path));
        add("--input", input.map(path));
        // Any slider asks for no made-up cases, and the seed's for a single cook.
        let channels = model.channels();
        let first = channels.first().map(|channel| channel.name.as_str());
        for Channel { name, .. } in &channels {
            let value = case.tweaks.get(name).copied().unwrap_or(0.0);
            add(
                "--set",
                (value != 0.0 || Some(name.as_str()) == first).then(|| format!("{name}={value}")),
            );
        }
        add("--precision", Some(case.precision.bits().to_string()));
        let (limits, usual) = (self.limits.limits(), Limits::default());
        add(
            "--max-ops",
            (limits.instructions != usual.instructions).then(|| limits.instructions.to_string()),
        );
        add(
            "--max-memory",
            (limits.memory_bytes != usual.memory_bytes)
                .then(|| (limits.memory_bytes >> 20).to_string()),
        );
        words.insert(2, print::argument(&self.set.name));
        words.join(" ")
    }
}

/// What a sweep found, with all that the two forms of the report share.
struct Outcome<'a> {
    found: &'a SweepReport,
    wrangle: &'a CompiledWrangle,
    missed: Vec<&'a Branch>,
    /// The command that cooks just the case that differed.
    command: Option<String>,
    saved_input: Option<&'a Path>,
    advice: Vec<String>,
}

impl Outcome<'_> {
    fn json(&self) -> serde_json::Value {
        let found = self.found;
        let mismatch = found.mismatch.as_ref().map(|(trial, report)| {
            json!({
                "tweaks": trial.case.tweaks,
                "precision": trial.case.precision.bits(),
                "input": self.saved_input.map(Path::to_string_lossy),
                "differences": report.comparison,
                "rules": report.rules,
                "stopped": report.stopped,
                "command": self.command,
            })
        });
        let missed = self.missed.iter().map(|branch| {
            json!({ "line": branch.line, "cause": branch.kind.to_string(), "code": self.code(branch) })
        });
        json!({
            "verdict": found.verdict(),
            "cooked_by": "wfcvex's VEX machine, not Houdini",
            "recorded": found.origin != Origin::Foreign,
            "replay_1": found.origin == Origin::ReplayOne,
            "agreed": found.agreed.len(),
            "solved": found.solved,
            "made_up_inputs": made_up_inputs(found).count(),
            "precisions": found.precisions.iter().copied().map(Precision::bits).collect::<Vec<_>>(),
            "channels": moved_channels(found),
            "missing_channels": found.missing_channels,
            "mismatched_edges": found.mismatched_edges.map(|[mismatched, _]| mismatched),
            "branches": {
                "total": self.wrangle.branches().len(),
                "ran": found.coverage.count(),
                "missed": missed.collect::<Vec<_>>(),
            },
            "mismatch": mismatch,
            "advice": self.advice,
        })
    }

    /// How many branches ran, and if `lists_rest`, the first lines of those that did not.
    fn branches(&self, lists_rest: bool) -> Vec<String> {
        let (ran, total) = (self.found.coverage.count(), self.wrangle.branches().len());
        // Rounded down, so that 100% means all.
        let tenths = (1000 * ran).checked_div(total).unwrap_or(1000);
        let mut lines = vec![format!(
            "  branches:  {ran} of {total} ran ({}.{}%)",
            tenths / 10,
            tenths % 10
        )];
        if lists_rest {
            let line = |branch: &&Branch| {
                format!(
                    "line {}: {}: {}",
                    branch.line,
                    branch.kind,
                    self.code(branch)
                )
            };
            let listed =
                text::and_more(self.missed.iter().take(LISTED).map(line), self.missed.len());
            lines.extend(listed.iter().map(|line| format!("    {line}")));
        }
        lines
    }

    /// The start of the test, loop or function that `branch` belongs to.
    fn code(&self, branch: &Branch) -> &str {
        let source = self.wrangle.source();
        let code = match branch.kind {
            BranchKind::Loop => source.get(branch.span.start..),
            _ => source.get(branch.span.clone()),
        };
        text::clip(
            code.and_then(|code| code.lines().next())
                .unwrap_or_default(),
        )
    }
}

/// Keeps `input` in a new file in the system's temporary folder, so that none of the user's is touched.
fn save(input: &Geometry) -> Result<PathBuf> {
    let write = || -> std::io::Result<_> {
        let mut file = (tempfile::Builder::new()
            .prefix("wfcvex-input-")
            .suffix(".bgeo"))
        .tempfile()?;
        geo::write(input, OutputFormat::Bgeo, &mut file)?;
        Ok(file.keep()?.1)
    };
    write().context("the wrangle differs from the solver on a made-up input, which cannot be saved")
}

/// A made-up input in words.
pub(super) fn describe_input(features: &[&str]) -> String {
    match features {
        [] => "a made-up input".to_owned(),
        _ => format!("a made-up input ({})", features.join(", ")),
    }
}

fn made_up_inputs(found: &SweepReport) -> impl Iterator<Item = &[&'static str]> {
    (found.agreed.iter()).filter_map(|trial| trial.input.as_ref().map(|_| &trial.features[..]))
}

fn moved_channels(found: &SweepReport) -> BTreeSet<&str> {
    let sliders = found.agreed.iter().flat_map(|trial| &trial.case.tweaks);
    sliders
        .filter(|&(_, &value)| value != 0.0)
        .map(|(name, _)| name.as_str())
        .collect()
}

/// What a sweep with no mismatch took in.
fn what_was_cooked(model: &Model, found: &SweepReport) -> Vec<String> {
    let (moved, channels) = (moved_channels(found), model.channels());
    let seeds: BTreeSet<_> = (found.agreed.iter())
        .map(|trial| {
            trial
                .case
                .tweaks
                .get(SEED_CHANNEL)
                .map_or(0, |&tweak| tweak as i64)
        })
        .collect();
    let (weights, others): (Vec<_>, Vec<_>) = (channels.iter())
        .filter(|channel| moved.contains(channel.name.as_str()) && channel.setting != Setting::Seed)
        .partition(|channel| matches!(channel.setting, Setting::Weight(_)));
    let mut swept = vec![print::counted(seeds.len(), "seed")];
    swept.extend(others.iter().map(|channel| channel.name.clone()));
    swept.extend((!weights.is_empty()).then(|| print::counted(weights.len(), "weight")));
    let precisions: Vec<_> = found
        .precisions
        .iter()
        .map(|&precision| format!("{}-bit", precision.bits()))
        .collect();
    let mut lines = vec![format!("  swept:     {}", swept.join(", "))];
    let features: IndexSet<_> = made_up_inputs(found).flatten().copied().collect();
    if !features.is_empty() {
        let count = made_up_inputs(found).count();
        lines.push(format!(
            "  inputs:    {count} made up, with {}",
            text::list(features, usize::MAX)
        ));
    }
    if found.solved > 0 {
        let layouts = print::counted(found.solved, "layout");
        lines.push(format!(
            "  solved:    {layouts} at {}, each checked against the rules",
            precisions.join(" and ")
        ));
    }
    if let Some([mismatched, edges]) = found.mismatched_edges {
        lines.push(format!(
            "  scattered: {mismatched} of {edges} edges are mismatched, which the method allows"
        ));
    }
    match &found.unsolved {
        // The first cook has the settings that the user cares about most.
        Some((0, unsolved)) => lines.push(format!("  both fail: {unsolved}")),
        Some(_) => {
            lines.push("  both fail: in the same way, where a case has no layout".to_owned())
        }
        None => {}
    }
    lines
}
