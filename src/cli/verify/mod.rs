//! `wfcvex verify`.

mod report;

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result};

use report::Report;
pub(super) use report::describe_input;

use super::args::{self, LimitArgs, NodeArgs, ReportArgs, SetArgs};
use super::print;
use super::status::Status;
use crate::geo::{self, Geometry, OutputFormat};
use crate::model::{Channel, Model};
use crate::verify::{self, Case, CompiledWrangle, Sweep, Verdict};
use crate::vex::{Limits, Precision};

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
        let model = self.set.load()?.model;
        let input = self.node.read_input(&[&model])?;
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
        let seams = verify::check_seams(&model);
        let report = Report {
            seams: seams.as_ref(),
            subject: match &self.vex {
                Some(path) => print::path(path),
                None => format!("The wrangle for {}", self.set.name),
            },
            model: &model,
            sweep: &sweep,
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
        self.report.show(|| report.json(), || report.lines())?;
        Ok(report.verdict().into())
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
