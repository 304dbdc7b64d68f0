//! `wfcvex crosscheck`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Serialize;

use super::args::{NodeArgs, ReportArgs, SetArgs};
use super::destination::Destination;
use super::screen::{picture_format, screen};
use super::status::Status;
use super::{json, print};
use crate::geo::{self, FileFormat};
use crate::model::{Model, Setting};
use crate::picture::{self, terminal};
use crate::text;
use crate::verify::{self, Differences, RuleCheck, Verdict};

const EXAMPLES: &str = "\
Examples:
  wfcvex crosscheck out.bgeo.sc kit.toml                 The export says how it was made
  wfcvex crosscheck out.obj --seed 3 -o marked.png       An OBJ does not, so give the seed
  wfcvex crosscheck labs.bgeo.sc plan.toml --rules-only  Judge another tool's points";

/// Compare geometry that Houdini saved with the solver
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Crosscheck {
    /// The saved geometry: .bgeo.sc, .bgeo, .geo, OBJ, PLY or CSV
    export: PathBuf,
    #[command(flatten)]
    set: SetArgs,
    #[command(flatten)]
    node: NodeArgs,
    /// Exit 0 if the rules are obeyed, though the layout is not the solver's
    #[arg(long)]
    rules_only: bool,
    /// Draw both layouts with the differences marked: .png or .svg
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

#[derive(Serialize)]
struct Json<'a> {
    verdict: Verdict,
    obeys_rules: Option<bool>,
    equals_reference: Option<bool>,
    format: FileFormat,
    recorded: bool,
    size: Vec<u32>,
    seed: u32,
    min_sockets: u32,
    rules: &'a RuleCheck,
    differences: &'a Differences,
    notes: &'a [String],
    tiles: Vec<json::Tile<'a>>,
    layout: json::Cells<'a>,
}

impl Crosscheck {
    pub(super) fn run(self) -> Result<Status> {
        let loaded = self.set.load()?;
        let inputs = loaded
            .files
            .iter()
            .chain(&self.node.input)
            .chain([&self.export]);
        let picture = self
            .output
            .as_deref()
            .map(|path| Destination::new(path, inputs))
            .transpose()?;
        let picture = picture
            .map(|file| picture_format(&file).map(|format| (file, format)))
            .transpose()?;
        let model = self.node.tweak(&loaded.model)?;
        let (export, input) = (geo::read(&self.export)?, self.node.read_input(&[&model])?);
        self.set.check_size_against(input.as_ref())?;
        let found =
            verify::crosscheck(&export, &model, &self.given(&loaded.model)?, input.as_ref())
                .with_context(|| {
                    format!(
                        "cannot check {} against {}",
                        print::path(&self.export),
                        self.set.name
                    )
                })?;

        let model = &found.reference.model;
        let views = picture::SideBySide {
            titles: ["reference", "export"],
            options: [
                found
                    .reference
                    .outcome
                    .as_ref()
                    .map_or(&[], |layout| &layout.options),
                &found.options,
            ],
            marked: &found.differences.cells,
        };
        if let Some((file, format)) = picture {
            file.write_bytes(picture::comparison(model, &views, format))?;
        }
        let verdict = match (found.obeys, found.equals) {
            (Verdict::Agrees, equals) if !self.rules_only => equals,
            (Verdict::Unknown, Verdict::Differs) if !self.rules_only => Verdict::Differs,
            (obeys, _) => obeys,
        };
        let is_yes = |verdict| (verdict != Verdict::Unknown).then_some(verdict == Verdict::Agrees);
        let json = || Json {
            verdict,
            obeys_rules: is_yes(found.obeys),
            equals_reference: is_yes(found.equals),
            format: export.format,
            recorded: found.recorded,
            size: model.size_numbers(),
            seed: model.settings.seed,
            min_sockets: model.settings.min_sockets,
            rules: &found.rules,
            differences: &found.differences,
            notes: &found.notes,
            tiles: json::tiles(&model.rules),
            layout: json::Cells(&found.options),
        };
        self.report.show(json, || self.lines(&found))?;
        if self.report.is_text() && verdict != Verdict::Agrees && !views.marked.is_empty() {
            print::raw(format!(
                "\n{}",
                terminal::comparison(model, &views, screen(2))
            ))?;
        }
        Ok(verdict.into())
    }

    /// The settings that flags give, and that the export therefore does not.
    fn given(&self, model: &Model) -> Result<Vec<Setting>> {
        let tweaks = self.node.tweaks()?;
        let moved = model
            .channels()
            .into_iter()
            .filter(|channel| tweaks.contains_key(&channel.name));
        let replaced = [
            self.set.seed.map(|_| Setting::Seed),
            self.set.size.as_ref().map(|_| Setting::Grid),
        ];
        Ok(moved
            .map(|channel| channel.setting)
            .chain(replaced.into_iter().flatten())
            .collect())
    }

    fn lines(&self, found: &verify::Crosscheck<'_>) -> Vec<String> {
        let (model, rules) = (&found.reference.model, &found.rules);
        let mut settings = format!("{}, seed {}", model.size_label(), model.settings.seed);
        if model.settings.min_sockets > 0 {
            settings += &format!(", socket minimum {}", model.settings.min_sockets);
        }
        let mut lines = vec![format!(
            "{} against {}: {settings}",
            print::path(&self.export),
            self.set.name
        )];
        if !found.recorded {
            lines
                .push("It has no wfc_ attributes, so it was decoded from its geometry.".to_owned());
        }
        let answer = |verdict| match verdict {
            Verdict::Agrees => "yes",
            Verdict::Differs => "no",
            Verdict::Unknown => "could not tell",
        };
        let indented = |line: &String| format!("  {line}");
        lines.push(format!("Obeys the rules:      {}", answer(found.obeys)));
        lines.extend(
            text::and_more(&rules.violations, rules.broken)
                .iter()
                .map(indented),
        );
        if let (Some(mismatched), Some(edges)) = (rules.mismatched_edges, rules.edges) {
            lines.push(format!(
                "  {mismatched} of {edges} edges are mismatched, which the scatter method allows"
            ));
        }
        lines.push(format!("Equals the reference: {}", answer(found.equals)));
        if !self.rules_only {
            lines.extend(found.differences.lines().iter().map(indented));
        }
        lines.extend(found.notes.iter().map(|note| format!("Note: {note}.")));
        if !found.differences.not_compared.is_empty() {
            let dropped = print::some_of(&found.differences.not_compared);
            lines.push(format!("Not in the export, so not compared: {dropped}."));
        }
        let is_another_layout = found.obeys == Verdict::Agrees
            && found.differences.cells.len() * 4 > found.options.len();
        if is_another_layout && !found.recorded && !self.rules_only {
            lines.push("If it was made with other sliders or an input, give them with --seed, --set and --input.".to_owned());
        }
        lines
    }
}
