//! What a sweep found, as text and as JSON.

use std::collections::BTreeSet;
use std::path::Path;

use indexmap::IndexSet;
use serde_json::json;

use crate::cli::{print, seams};
use crate::model::{Model, Setting};
use crate::text;
use crate::verify::{CompiledWrangle, Origin, SEED_CHANNEL, Seams, Sweep, SweepReport, Verdict};
use crate::vex::{Branch, BranchKind, Precision};

/// How many branches that did not run are listed.
const LISTED: usize = 12;

/// What a sweep found, with all that the two forms of the report share.
pub(super) struct Report<'a> {
    /// The wrangle, as a sentence starts with it.
    pub(super) subject: String,
    pub(super) model: &'a Model,
    pub(super) sweep: &'a Sweep<'a>,
    pub(super) found: &'a SweepReport,
    pub(super) wrangle: &'a CompiledWrangle,
    pub(super) missed: Vec<&'a Branch>,
    /// The command that cooks just the case that differed.
    pub(super) command: Option<String>,
    pub(super) saved_input: Option<&'a Path>,
    pub(super) seams: Option<&'a Seams>,
    pub(super) advice: Vec<String>,
}

impl Report<'_> {
    /// That of the sweep, unless a seam is wrong.
    pub(super) fn verdict(&self) -> Verdict {
        match self.seams {
            Some(seams) if !seams.faults.is_empty() => Verdict::Differs,
            _ => self.found.verdict(),
        }
    }

    pub(super) fn lines(&self) -> Vec<String> {
        let (subject, model, found) = (&self.subject, self.model, self.found);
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
        if let Some(((trial, report), command)) = found.mismatch.as_ref().zip(self.command.as_ref())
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
            lines.extend(self.branches());
        }
        lines.extend(self.advice.iter().cloned());
        lines.extend(match found.origin {
            Origin::Current => None,
            Origin::Foreign => Some("It writes no wfc_ attributes, so it was compared by geometry, over the channels that it reads."),
            Origin::ReplayOne => Some("It follows replay 1, so it was checked less: cases that show only the faults of that version were left out. Emit it again to get the fixes and the whole check."),
        }.map(str::to_owned));
        if self.sweep.precision != Some(Precision::Bits32)
            && !found.precisions.contains(&Precision::Bits64)
        {
            lines.push(
                "64-bit was skipped: rng = \"houdini\" is defined at 32-bit precision only."
                    .to_owned(),
            );
        }
        lines.push("This ran in wfcvex's own VEX machine, not in Houdini.".to_owned());
        lines.extend(self.seams.into_iter().flat_map(seams::report));
        lines
    }

    pub(super) fn json(&self) -> serde_json::Value {
        let found = self.found;
        let mismatch = found.mismatch.as_ref().map(|(trial, report)| {
            json!({
                "tweaks": trial.case.tweaks,
                "precision": trial.case.precision.bits(),
                "input": self.saved_input.map(Path::to_string_lossy),
                "differences": report.differences,
                "rules": report.rules,
                "stopped": report.stopped,
                "command": self.command,
            })
        });
        let missed = self.missed.iter().map(|branch| {
            json!({ "line": branch.line, "cause": branch.kind.to_string(), "code": self.code(branch) })
        });
        json!({
            "verdict": self.verdict(),
            "seams": self.seams,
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

    /// How many branches ran, and the first lines of those that did not.
    fn branches(&self) -> Vec<String> {
        let (ran, total) = (self.found.coverage.count(), self.wrangle.branches().len());
        // Rounded down, so that 100% means all.
        let tenths = (1000 * ran).checked_div(total).unwrap_or(1000);
        let mut lines = vec![format!(
            "  branches:  {ran} of {total} ran ({}.{}%)",
            tenths / 10,
            tenths % 10
        )];
        // Cases with given sliders are not meant to run every branch.
        if self.sweep.tweaks.is_empty() {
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

/// A made-up input in words.
pub(in crate::cli) fn describe_input(features: &[&str]) -> String {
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
