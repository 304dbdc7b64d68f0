//! `wfcvex verify`.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::args::{self, LimitArgs, NodeArgs, ReportArgs, SetArgs};
use super::print;
use super::status::Status;
use crate::model::{Model, Setting};
use crate::verify::{Case, SEED_CHANNEL, Sweep, SweepReport, Verdict, Wrangle};
use crate::vex::{Limits, Precision};

const EXAMPLES: &str = "\
Examples:
  wfcvex verify                            The default set, over seeds and every channel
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
            Some(path) => Wrangle::read(path)?,
            None => Wrangle::emit(&model)?,
        };
        let wrangle = wrangle.with_limits(self.limits.limits());
        let sweep = Sweep {
            seeds: self.seeds.clone(),
            tweaks: self.node.tweaks()?,
            precision: self.precision,
            input: input.as_ref(),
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
        self.report
            .show(|| self.json(&found), || self.lines(&model, &found))?;
        Ok(found.verdict().into())
    }

    fn json(&self, found: &SweepReport) -> serde_json::Value {
        let mismatch = found.mismatch.as_ref().map(|(case, report)| {
            json!({
                "tweaks": case.tweaks,
                "precision": case.precision.bits(),
                "differences": report.comparison,
                "rules": report.rules,
                "stopped": report.stopped,
                "command": self.command_for(case),
            })
        });
        json!({
            "verdict": found.verdict(),
            "cooked_by": "wfcvex's VEX machine, not Houdini",
            "recorded": found.recorded,
            "agreed": found.agreed.len(),
            "solved": found.solved,
            "precisions": found.precisions.iter().copied().map(Precision::bits).collect::<Vec<_>>(),
            "channels": moved_channels(found),
            "missing_channels": found.missing_channels,
            "mismatched_edges": found.mismatched_edges.map(|[mismatched, _]| mismatched),
            "mismatch": mismatch,
        })
    }

    fn lines(&self, model: &Model, found: &SweepReport) -> Vec<String> {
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
        match &found.mismatch {
            Some((case, report)) => {
                lines.extend(report.lines().iter().map(|line| format!("  {line}")));
                lines.extend([
                    "Reproduce it with:".to_owned(),
                    format!("  {}", self.command_for(case)),
                ]);
            }
            None => lines.extend(coverage(model, found)),
        }
        if !found.recorded {
            lines.push("It writes no wfc_ attributes, so it was compared by geometry, over the channels that it reads.".to_owned());
        }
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
    fn command_for(&self, case: &Case) -> String {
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
        add("--input", self.node.input.as_ref().map(path));
        // A slider for the seed is what asks for a single cook.
        add(
            "--set",
            Some(format!(
                "{SEED_CHANNEL}={}",
                case.tweaks.get(SEED_CHANNEL).unwrap_or(&0.0)
            )),
        );
        for (name, value) in case
            .tweaks
            .iter()
            .filter(|&(name, &value)| name != SEED_CHANNEL && value != 0.0)
        {
            add("--set", Some(format!("{name}={value}")));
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

fn moved_channels(found: &SweepReport) -> BTreeSet<&str> {
    let sliders = found.agreed.iter().flat_map(|case| &case.tweaks);
    sliders
        .filter(|&(_, &value)| value != 0.0)
        .map(|(name, _)| name.as_str())
        .collect()
}

/// What a sweep with no mismatch took in.
fn coverage(model: &Model, found: &SweepReport) -> Vec<String> {
    let (moved, channels) = (moved_channels(found), model.channels());
    let seeds: BTreeSet<_> = (found.agreed.iter())
        .map(|case| {
            case.tweaks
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
            lines.push("  both fail: in the same way, where the sliders leave no layout".to_owned())
        }
        None => {}
    }
    lines
}
