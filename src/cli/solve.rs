//! `wfcvex solve`.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Result, bail, ensure};
use rayon::prelude::*;
use serde::Serialize;

use super::args::{self, NodeArgs, ReportArgs, SetArgs};
use super::destination::Destination;
use super::level::LevelFormat;
use super::screen::screen;
use super::seams;
use super::status::Status;
use super::{json, print};
use crate::geo::{self, Geometry, OutputFormat};
use crate::model::{Failure, FailureKind, Layout, Model, Pose};
use crate::picture::{self, MAX_SHEET_SEEDS, PictureFormat, terminal};
use crate::scene::{self, Level};
use crate::solver::{self, Solver};
use crate::verify::check_rules;

/// The most cells, over all seeds, that `--json` prints.
const MAX_JSON_CELLS: usize = 1 << 26;

const EXAMPLES: &str = "\
Examples:
  wfcvex solve                                     Draw the default set in the terminal
  wfcvex solve kit.toml --seeds 0..24 -o pick.png  A contact sheet to choose a seed by
  wfcvex solve kit.toml --seed 7 -o kit.bgeo.sc    Geometry for a File node
  wfcvex solve village -o village.glb              The level, with its modules in place
  wfcvex solve dungeon -o growth.gif               The collapse, animated";

/// Solve a tile set, and draw or save the result
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Solve {
    #[command(flatten)]
    set: SetArgs,
    /// Solve each of these seeds; B is left out. With -o, draws a contact sheet
    #[arg(long, value_name = "A..B", value_parser = args::seeds, conflicts_with = "seed")]
    seeds: Option<Range<u32>>,
    #[command(flatten)]
    node: NodeArgs,
    /// The file to write: .png, .svg, .gif, .glb, .bgeo.sc, .bgeo, .geo or .obj
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write the modules in their places instead of points, as a .glb file always does
    #[arg(long, requires = "output")]
    assemble: bool,
    #[command(flatten)]
    report: ReportArgs,
}

#[derive(Clone, Copy)]
enum Kind {
    Picture(PictureFormat),
    Geometry(OutputFormat),
    Level(LevelFormat),
}

type Target<'a> = Option<(Destination<'a>, Kind)>;

impl Solve {
    pub(super) fn run(self) -> Result<Status> {
        self.node.check_against(self.seeds.as_ref())?;
        let loaded = self.set.load()?;
        seams::warn(&loaded.model);
        let target = self.output.as_deref().map(|path| {
            let destination = Destination::new(path, loaded.files.iter().chain(&self.node.input))?;
            let kind = match PictureFormat::from_path(path) {
                Some(_) if self.assemble => bail!("--assemble writes geometry, not a picture"),
                Some(format) => Kind::Picture(format),
                None => match LevelFormat::of(&destination, &[".png", ".svg", ".gif"])? {
                    LevelFormat::Polygons(format) if !self.assemble => Kind::Geometry(format),
                    format => Kind::Level(format),
                },
            };
            anyhow::Ok((destination, kind))
        });
        let target = target.transpose()?;
        let input = self.node.read_input(&[&loaded.model])?;
        self.set.check_size_against(input.as_ref())?;
        let model = self.node.problem(&loaded.model, input.as_ref())?;
        match self.seeds.clone() {
            Some(seeds) => self.solve_many(&model, seeds, target),
            None => self.solve_one(&model, input.as_ref(), target),
        }
    }

    fn solve_one(
        &self,
        model: &Model,
        input: Option<&Geometry>,
        target: Target<'_>,
    ) -> Result<Status> {
        let outcome = solver::solve(model);
        match (&outcome, target) {
            (Ok(layout), Some((file, Kind::Picture(format)))) => {
                file.write_bytes(picture::layout(model, layout, format))?
            }
            (Ok(layout), Some((file, Kind::Geometry(format)))) => {
                file.write(|out| geo::write(&scene::build(model, layout, input), format, out))?;
            }
            (Ok(layout), Some((file, Kind::Level(format)))) => {
                format.write(&Level::of(model, &picture::modules(model), layout), &file)?;
            }
            (Ok(layout), None) if self.report.is_text() => {
                print::raw(terminal::layout(model, layout, screen(1)))?
            }
            (Ok(_), None) => {}
            (Err(failure), _) => print::error(&failure.clone().into()),
        }
        if outcome.as_ref().is_err_and(gave_up) {
            print::help(solver::advice(model));
        }
        let seed = model.settings.seed;
        let text = || {
            let written = self
                .output
                .iter()
                .map(|path| format!("; wrote {}", print::path(path)));
            let line = || format!("{}, {}", model.size_label(), summary(model, seed, &outcome));
            outcome
                .iter()
                .map(|_| line() + &written.clone().collect::<String>())
                .collect()
        };
        self.report.show(
            || Json::new(model, SeedJson::new(model, seed, &outcome)),
            text,
        )?;
        Ok(Status::done_if(outcome.is_ok()))
    }

    fn solve_many(&self, model: &Model, seeds: Range<u32>, target: Target<'_>) -> Result<Status> {
        ensure!(
            !self.report.json || seeds.len() * model.settings.size.cells() <= MAX_JSON_CELLS,
            "--json prints at most {MAX_JSON_CELLS} cells; take fewer seeds at a time"
        );
        let (solver, progress) = (Solver::new(model), print::progress(!self.report.quiet));
        let results = Mutex::new(Vec::new());
        let solve = |seed| {
            let outcome = solver.solve(seed);
            let result = SeedResult {
                seed,
                is_solved: outcome.is_ok(),
                gave_up: outcome.as_ref().is_err_and(gave_up),
                line: summary(model, seed, &outcome),
                outcome: self.report.json.then(|| outcome.clone()),
            };
            let mut results = results.lock().expect("no thread panics");
            results.push(result);
            progress(results.len(), seeds.len());
            outcome
        };
        match target {
            None => seeds
                .clone()
                .into_par_iter()
                .for_each(|seed| drop(solve(seed))),
            Some((file, Kind::Picture(format @ (PictureFormat::Png | PictureFormat::Svg)))) => {
                ensure!(
                    seeds.len() <= MAX_SHEET_SEEDS,
                    "a contact sheet holds at most {MAX_SHEET_SEEDS} seeds"
                );
                file.write_bytes(
                    picture::contact_sheet(model, seeds.clone(), solve, format).bytes,
                )?;
            }
            Some(_) => bail!(
                "--seeds draws a contact sheet, so name a .png or .svg file; --seed picks one layout"
            ),
        }
        drop(progress);
        let mut results = results.into_inner().expect("no thread panics");
        results.sort_unstable_by_key(|result| result.seed);
        let solved = results.iter().filter(|result| result.is_solved).count();
        let json = || {
            let kept = results
                .iter()
                .filter_map(|result| Some((result.seed, result.outcome.as_ref()?)));
            let results = kept
                .map(|(seed, outcome)| SeedJson::new(model, seed, outcome))
                .collect();
            Json::new(model, SeedsJson { solved, results })
        };
        let text = || {
            let listed = results
                .iter()
                .filter(|result| self.output.is_none() || !result.is_solved);
            let mut total = format!(
                "{}, {solved} of {} solved",
                model.size_label(),
                print::counted(seeds.len(), "seed")
            );
            total.extend(
                self.output
                    .iter()
                    .map(|path| format!("; wrote {}", print::path(path))),
            );
            listed
                .map(|result| result.line.clone())
                .chain([total])
                .collect()
        };
        self.report.show(json, text)?;
        let stuck = results.iter().find(|result| result.gave_up);
        if let Some(&SeedResult { seed, .. }) = stuck.filter(|_| !self.report.quiet) {
            let advice = solver::advice(&model.with_seed(seed));
            print::help(format_args!("Seed {seed} gave up. {advice}"));
        }
        Ok(Status::done_if(solved == seeds.len()))
    }
}

struct SeedResult {
    seed: u32,
    is_solved: bool,
    gave_up: bool,
    line: String,
    /// Kept only for `--json`.
    outcome: Option<Result<Layout, Failure>>,
}

fn gave_up(failure: &Failure) -> bool {
    failure.kind == FailureKind::GaveUp
}

fn summary(model: &Model, seed: u32, outcome: &Result<Layout, Failure>) -> String {
    let layout = match outcome {
        Ok(layout) => layout,
        Err(failure) => return format!("seed {seed}: {failure}"),
    };
    let decisions = print::counted(layout.order.len(), "decision");
    match (
        mismatched_edges(model, layout),
        layout.contradictions as usize,
    ) {
        (Some([mismatched, edges]), _) => {
            format!("seed {seed}: {decisions}, {mismatched} of {edges} edges mismatched")
        }
        (None, 0) => format!("seed {seed}: {decisions}"),
        (None, count) => format!(
            "seed {seed}: {decisions}, {} mended",
            print::counted(count, "contradiction")
        ),
    }
}

/// For the scatter method, how many edges are mismatched and how many there are.
fn mismatched_edges(model: &Model, layout: &Layout) -> Option<[usize; 2]> {
    let check = (model.rules.is_scatter()).then(|| check_rules(model, &layout.options))?;
    Some([check.mismatched_edges?, check.edges?])
}

#[derive(Serialize)]
struct Json<'a, T> {
    size: Vec<u32>,
    tiles: Vec<json::Tile<'a>>,
    #[serde(flatten)]
    rest: T,
}

impl<'a, T> Json<'a, T> {
    fn new(model: &'a Model, rest: T) -> Self {
        Self {
            size: model.size_numbers(),
            tiles: json::tiles(&model.rules),
            rest,
        }
    }
}

#[derive(Serialize)]
struct SeedsJson<'a> {
    solved: usize,
    results: Vec<SeedJson<'a>>,
}

#[derive(Serialize)]
struct SeedJson<'a> {
    seed: u32,
    ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<&'a str>,
    layout: json::Cells<'a>,
    order: Vec<(u32, u16)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turns: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mirrored: Option<Vec<bool>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mismatched_edges: Option<usize>,
}

impl<'a> SeedJson<'a> {
    fn new(model: &Model, seed: u32, outcome: &'a Result<Layout, Failure>) -> Self {
        let (layout, failure) = (outcome.as_ref().ok(), outcome.as_ref().err());
        let order = outcome
            .as_ref()
            .map_or_else(|failure| &failure.order, |layout| &layout.order);
        let poses = layout.and_then(|layout| own_poses(model, layout));
        Self {
            seed,
            ok: outcome.is_ok(),
            failure: failure.map(|failure| failure.kind.to_string()),
            cause: failure.map(|failure| failure.cause.as_str()),
            layout: json::Cells(layout.map_or(&[], |layout| &layout.options)),
            order: order
                .iter()
                .map(|decision| (decision.cell, decision.option))
                .collect(),
            turns: poses.map(|poses| poses.iter().map(|pose| pose.turn).collect()),
            mirrored: poses.map(|poses| poses.iter().map(|pose| pose.mirrored).collect()),
            mismatched_edges: layout.and_then(|layout| Some(mismatched_edges(model, layout)?[0])),
        }
    }
}

/// The pose of each cell, if `spin` or a pin has made any differ from its tile's.
fn own_poses<'a>(model: &Model, layout: &'a Layout) -> Option<&'a [Pose]> {
    let differs = |(cell, &pose): (usize, &Pose)| {
        (layout.option(cell))
            .is_some_and(|tile| model.rules.options[usize::from(tile)].pose() != pose)
    };
    layout
        .poses
        .iter()
        .enumerate()
        .any(differs)
        .then_some(&layout.poses)
}
