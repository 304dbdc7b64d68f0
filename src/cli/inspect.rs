//! `wfcvex inspect`.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::Result;
use indexmap::IndexMap;
use rayon::prelude::*;
use serde::Serialize;

use super::args::{self, NodeArgs, ReportArgs, SetArgs};
use super::destination::Destination;
use super::screen::picture_format;
use super::status::Status;
use super::{json, print};
use crate::geo::Geometry;
use crate::model::{MAX_SEED, Model, OptionId, Rules, Side, TileOption};
use crate::picture;
use crate::solver::{self, Solver};
use crate::text;
use crate::verify::{Case, CompiledWrangle};
use crate::vex::Precision;

/// How many options are listed, and how many neighbours of each, without `--all`.
const LISTED: [usize; 2] = [64, 8];
/// The seeds that are sampled by default fill about this many cells.
const SAMPLED_CELLS: usize = 1 << 19;

const EXAMPLES: &str = "\
Examples:
  wfcvex inspect kit.toml                 What fits what, and how readily it solves
  wfcvex inspect kit.toml -o tiles.png    Each tile in each orientation, with its sockets
  wfcvex inspect kit.toml --size 64 --seeds 0..100";

/// Explain a tile set: its options, what fits, how it solves, and what its wrangle costs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Inspect {
    #[command(flatten)]
    set: SetArgs,
    /// The seeds to sample; B is left out [default: up to 20, from the file's]
    #[arg(long, value_name = "A..B", value_parser = args::seeds)]
    seeds: Option<Range<u32>>,
    #[command(flatten)]
    node: NodeArgs,
    /// List every option and every neighbour, however many there are
    #[arg(long, conflicts_with_all = ["json", "quiet"])]
    all: bool,
    /// Draw the options: .png or .svg
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

#[derive(Serialize)]
struct Findings<'a> {
    size: Vec<u32>,
    tiles: Vec<json::Tile<'a>>,
    pairs: IndexMap<&'static str, usize>,
    unplaceable: Vec<OptionId>,
    cannot_contradict: bool,
    recovery: Recovery,
    wrangle: Cost,
}

/// How a sample of seeds went.
#[derive(Default, Serialize)]
struct Recovery {
    seeds: usize,
    solved: usize,
    /// The solved seeds that met a contradiction.
    recovered: usize,
    contradictions: usize,
    repairs: usize,
    restarts: usize,
    first_failure: Option<String>,
}

#[derive(Default, Serialize)]
struct Cost {
    bytes: Option<usize>,
    lines: Option<usize>,
    ops: Option<u64>,
    /// Why there is no wrangle, or no count.
    error: Option<String>,
}

impl Inspect {
    pub(super) fn run(self) -> Result<Status> {
        self.node.check_against(self.seeds.as_ref())?;
        let loaded = self.set.load()?;
        let input = self.node.read_input(&[&loaded.model])?;
        let model = self.node.problem(&loaded.model, input.as_ref())?;
        if let Some(path) = &self.output {
            let file = Destination::new(path, loaded.files.iter().chain(&self.node.input))?;
            file.write_bytes(picture::options(&model, picture_format(&file)?))?;
        }
        if self.report.quiet {
            return Ok(Status::Done);
        }
        let (rules, first) = (&*model.rules, model.settings.seed);
        let count = (SAMPLED_CELLS / model.settings.size.cells()).clamp(1, 20) as u32;
        let seeds = self
            .seeds
            .clone()
            .unwrap_or(first..(first + count).min(MAX_SEED + 1));
        let case = Case {
            tweaks: self.node.tweaks()?,
            precision: Precision::Bits32,
        };
        let (recovery, wrangle) = rayon::join(
            || recovery(&model, seeds),
            || cost(&loaded.model, &case, input.as_ref()),
        );
        let axes = [("x", Side::East), ("z", Side::South), ("y", Side::Up)];
        let findings = Findings {
            size: model.size_numbers(),
            tiles: json::tiles(rules),
            pairs: (axes.into_iter().take(rules.sides().len() / 2))
                .map(|(axis, side)| (axis, rules.adjacency.pairs(side)))
                .collect(),
            unplaceable: solver::unplaceable_options(&model),
            cannot_contradict: solver::cannot_contradict(&model),
            recovery,
            wrangle,
        };
        let text = || [self.option_lines(rules), self.summary(&model, &findings)].concat();
        self.report.show(|| &findings, text)?;
        Ok(Status::Done)
    }

    fn option_lines(&self, rules: &Rules) -> Vec<String> {
        let [most_options, most_neighbours] = if self.all { [usize::MAX; 2] } else { LISTED };
        let describe = |(number, option): (OptionId, &TileOption)| {
            let lengths = option
                .sockets
                .iter()
                .map(|socket| socket.chars().count() + 2);
            let width = lengths.max().unwrap_or(0);
            let mut lines = vec![label(rules, number)];
            for &side in rules.sides() {
                let fitting = rules.adjacency.fitting(number, side);
                let listed = fitting.ones().take(most_neighbours);
                let labels = listed.map(|other| label(rules, other as OptionId));
                let labels = match fitting.count_ones(..) {
                    0 => "nothing".to_owned(),
                    total => text::and_more(labels, total).join(" "),
                };
                let socket = option.sockets.get(side.index()).map_or("", String::as_str);
                lines.push(format!("  {:<7}{socket:<width$}{labels}", side.name()));
            }
            lines
        };
        let listed = (0..).zip(&rules.options).take(most_options);
        let mut lines: Vec<_> = listed.flat_map(describe).collect();
        if rules.options.len() > most_options {
            lines.push(format!(
                "These are the first {most_options} options; --all lists the rest."
            ));
        }
        lines.push(String::new());
        lines
    }

    fn summary(&self, model: &Model, findings: &Findings<'_>) -> Vec<String> {
        let (rules, count) = (&*model.rules, print::counted);
        let options = match rules.sample() {
            Some(sample) => format!(
                "{}, each a pattern of {1} x {1}",
                sample.patterns.len(),
                sample.n
            ),
            None => format!("{}, each a tile in one orientation", rules.options.len()),
        };
        let pairs: Vec<_> = findings
            .pairs
            .iter()
            .map(|(axis, pairs)| format!("{pairs} along {axis}"))
            .collect();
        let patterns = rules
            .sample()
            .map_or(usize::MAX, |sample| sample.patterns.len());
        let unplaceable = findings
            .unplaceable
            .iter()
            .filter(|&&option| usize::from(option) < patterns);
        let unplaceable: Vec<_> = unplaceable.map(|&option| label(rules, option)).collect();
        let unplaceable = match unplaceable.len() {
            0 => "none".to_owned(),
            _ if findings.unplaceable.len() == rules.options.len() => {
                "all, as this grid is impossible".to_owned()
            }
            _ if self.all => unplaceable.join(", "),
            _ => print::some_of(&unplaceable),
        };
        let Recovery {
            seeds,
            solved,
            recovered,
            contradictions,
            repairs,
            restarts,
            ..
        } = findings.recovery;
        let recovery = match recovered {
            _ if rules.is_scatter() => {
                "none: the scatter method leaves edges mismatched".to_owned()
            }
            _ if findings.cannot_contradict => {
                "never needed: this set provably cannot contradict".to_owned()
            }
            0 => "needed by none of them".to_owned(),
            _ => format!(
                "needed by {recovered} of them: {}, {}, {}",
                count(contradictions, "contradiction"),
                count(repairs, "repair"),
                count(restarts, "restart")
            ),
        };
        let Cost {
            bytes,
            lines,
            ops,
            error,
        } = &findings.wrangle;
        let mut cost: Vec<_> = bytes
            .zip(*lines)
            .iter()
            .map(|(bytes, lines)| format!("{bytes} bytes in {lines} lines"))
            .collect();
        let per_cell = |ops| ops / model.settings.size.cells() as u64;
        cost.extend(ops.map(|ops| {
            format!(
                "{ops} instructions, or {} a cell, in wfcvex's VEX machine",
                per_cell(ops)
            )
        }));
        cost.extend(error.clone());
        let rows = [
            ("tiles", Some(rules.tiles.len().to_string())),
            ("options", Some(options)),
            ("allowed pairs", Some(pairs.join(", "))),
            ("never placed", Some(unplaceable)),
            (
                "solved",
                Some(format!(
                    "{solved} of {} at {}",
                    count(seeds, "seed"),
                    model.size_label()
                )),
            ),
            ("first failure", findings.recovery.first_failure.clone()),
            ("recovery", (solved > 0).then_some(recovery)),
            ("wrangle", Some(cost.join("; "))),
        ];
        rows.into_iter()
            .filter_map(|(title, value)| Some(format!("{title:<15}{}", value?)))
            .collect()
    }
}

/// An option's label or, as the patterns of a sample share those, its tile's name and its number.
fn label(rules: &Rules, option: OptionId) -> String {
    match rules.sample() {
        Some(_) => format!("{}#{option}", rules.tile_of(option).name),
        None => rules.option_label(option),
    }
}

fn recovery(model: &Model, seeds: Range<u32>) -> Recovery {
    let solver = Solver::new(model);
    let solve = |seed| match solver.solve(seed) {
        Ok(layout) => Ok(
            [layout.contradictions, layout.repairs, layout.restarts].map(|count| count as usize)
        ),
        Err(failure) => Err(format!("seed {seed}: {failure}")),
    };
    let outcomes: Vec<_> = seeds.into_par_iter().map(solve).collect();
    let total = |count: usize| outcomes.iter().flatten().map(|counts| counts[count]).sum();
    Recovery {
        seeds: outcomes.len(),
        solved: outcomes.iter().flatten().count(),
        recovered: outcomes
            .iter()
            .flatten()
            .filter(|[contradictions, ..]| *contradictions > 0)
            .count(),
        contradictions: total(0),
        repairs: total(1),
        restarts: total(2),
        first_failure: outcomes.iter().find_map(|outcome| outcome.clone().err()),
    }
}

fn cost(model: &Model, case: &Case, input: Option<&Geometry>) -> Cost {
    let mut cost = Cost::default();
    let cooked = CompiledWrangle::emit(model).and_then(|wrangle| {
        (cost.bytes, cost.lines) = (
            Some(wrangle.source().len()),
            Some(wrangle.source().lines().count()),
        );
        wrangle.cook(case, input)
    });
    match cooked {
        Ok(cooked) => cost.ops = Some(cooked.ops),
        Err(error) => cost.error = error.to_string().lines().next().map(str::to_owned),
    }
    cost
}
