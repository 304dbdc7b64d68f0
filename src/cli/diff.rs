//! `wfcvex diff`.

use std::ops::Range;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use serde::Serialize;

use super::args::{self, LimitArgs, LoadArgs, NodeArgs, ReportArgs, SetArgs, SizeArg};
use super::print;
use super::status::Status;
use crate::model::Model;
use crate::text;
use crate::tileset::presets;
use crate::verify::{self, Change, CompiledWrangle, SEED_CHANNEL, TextChange, Verdict};

/// How many made-up cases are listed.
const LISTED: usize = 4;

const EXAMPLES: &str = "\
Examples:
  wfcvex diff old.vfl kit.vfl                 Two wrangles
  wfcvex diff kit.vfl kit.toml --seeds 0..50  What emitting again would move
  wfcvex diff old.toml kit.toml --json";

/// Say what changed in meaning between two wrangles or tile sets
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Diff {
    /// A preset, a .toml or .xml tile set, or else a wrangle
    old: String,
    /// The same, after the change
    new: String,
    /// The values of seed_tweak to cook; B is left out [default: 0..8]
    #[arg(long, value_name = "A..B", value_parser = args::seeds)]
    seeds: Option<Range<u32>>,
    /// Replace the seed of each tile set
    #[arg(long, value_name = "N", value_parser = args::seed, allow_negative_numbers = true)]
    seed: Option<u32>,
    /// Replace the size of each tile set: 18, 40x20 or 10x4x10
    #[arg(long, value_parser = args::size)]
    size: Option<SizeArg>,
    #[command(flatten)]
    options: LoadArgs,
    #[command(flatten)]
    node: NodeArgs,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Serialize)]
struct Json<'a> {
    verdict: Verdict,
    same_results: bool,
    #[serde(flatten)]
    diff: &'a verify::Diff,
}

impl Diff {
    pub(super) fn run(self) -> Result<Status> {
        let replaces =
            self.seed.is_some() || self.size.is_some() || !self.options.given().is_empty();
        ensure!(
            !replaces || is_tile_set(&self.old) || is_tile_set(&self.new),
            "--seed, --size, --subset, --ties and --budget change a tile set, and both of these are wrangles; move their sliders with --set"
        );
        let models = [self.model(&self.old)?, self.model(&self.new)?];
        let wrangle = |name: &str, model: &Option<Model>| {
            let wrangle = match model {
                Some(model) => CompiledWrangle::emit(model)?,
                None => CompiledWrangle::read(Path::new(name))?,
            };
            anyhow::Ok(wrangle.with_limits(self.limits.limits()))
        };
        let [old, new] = [
            wrangle(&self.old, &models[0])?,
            wrangle(&self.new, &models[1])?,
        ];
        let tweaks = self.node.tweaks()?;
        let input = self
            .node
            .read_input(&Vec::from_iter(models.iter().flatten()))?;
        ensure!(
            !tweaks.contains_key(SEED_CHANNEL),
            "give the values of `{SEED_CHANNEL}` with --seeds"
        );
        if let Some(name) = tweaks
            .keys()
            .find(|name| !old.reads(name) && !new.reads(name))
        {
            bail!("neither wrangle reads a channel `{name}`");
        }
        let seeds = self.seeds.clone().unwrap_or(0..8);
        let progress = print::progress(!self.report.quiet);
        let diff = &verify::diff([&old, &new], seeds, &tweaks, input.as_ref(), progress)?;
        if self.seeds.is_some() && !(old.reads(SEED_CHANNEL) && new.reads(SEED_CHANNEL)) {
            print::warning(format_args!(
                "only one seed was compared, as not both wrangles read `{SEED_CHANNEL}`"
            ));
        }
        let (verdict, same_results) = (diff.verdict(), diff.has_same_results());
        self.report.show(
            || Json {
                verdict,
                same_results,
                diff,
            },
            || lines(diff),
        )?;
        Ok(verdict.into())
    }

    fn model(&self, name: &str) -> Result<Option<Model>> {
        if !is_tile_set(name) {
            return Ok(None);
        }
        let set = SetArgs {
            name: name.to_owned(),
            seed: self.seed,
            size: self.size.clone(),
            options: self.options.clone(),
        };
        Ok(Some(set.load()?.model))
    }
}

fn is_tile_set(name: &str) -> bool {
    let path = Path::new(name);
    match path.extension() {
        _ if path.is_dir() => true,
        Some(ending) => ending.eq_ignore_ascii_case("toml") || ending.eq_ignore_ascii_case("xml"),
        None => presets().iter().any(|preset| preset.name == name) || !path.exists(),
    }
}

fn lines(diff: &verify::Diff) -> Vec<String> {
    let cooks = format!(
        "{} and {}",
        print::counted(diff.seeds.len(), "seed"),
        print::counted(diff.along_channels.len(), "made-up case"),
    );
    let mut lines = vec![match (diff.verdict(), diff.text) {
        (Verdict::Unknown, _) => {
            format!("Could not tell: neither wrangle made a layout, over {cooks}.")
        }
        _ if !diff.has_same_results() => "The results changed.".to_owned(),
        (_, TextChange::Identical) => "The wrangles are identical.".to_owned(),
        (_, TextChange::Comments) => "Only comments or spacing changed.".to_owned(),
        (_, TextChange::Code) => {
            format!("The code changed, but the results are the same, over {cooks}.")
        }
    }];
    for (names, what) in [
        (&diff.channels_added, "added"),
        (&diff.channels_removed, "removed"),
    ] {
        lines.extend(
            (!names.is_empty()).then(|| format!("Channels {what}: {}", print::some_of(names))),
        );
    }
    let moves = diff.defaults_moved.iter().map(|moved| {
        format!(
            "{} from {} to {}",
            moved.channel,
            short(moved.old),
            short(moved.new)
        )
    });
    let moves: Vec<_> = moves.collect();
    if !moves.is_empty() {
        lines.push(format!("Defaults moved: {}", print::some_of(&moves)));
        lines.push(
            "  A slider adds to its default, so every scene that has one of these set moves too."
                .to_owned(),
        );
    }
    if diff.has_same_results() && diff.verdict() != Verdict::Unknown {
        return lines;
    }
    for run in diff
        .seeds
        .chunk_by(|this, next| describe(this) == describe(next))
    {
        lines.push(match run {
            [first, .., last] => format!(
                "  seeds {} to {}: {}",
                first.seed,
                last.seed,
                describe(first)
            ),
            _ => format!("  seed {}: {}", run[0].seed, describe(&run[0])),
        });
    }
    let changes: Vec<_> = (diff.along_channels.iter())
        .filter(|change| !change.is_same())
        .collect();
    let listed = (changes.iter().take(LISTED))
        .map(|change| format!("{}: {}", case(change), describe(change)));
    lines.extend(
        text::and_more(listed, changes.len())
            .iter()
            .map(|line| format!("  {line}")),
    );
    lines
}

/// The sliders and the input of a made-up case.
fn case(change: &Change) -> String {
    let sliders = (change.tweaks.iter()).map(|(name, value)| format!("{name}={value}"));
    let input = change.input.as_deref().map(super::verify::describe_input);
    let parts: Vec<_> = input.into_iter().chain(sliders).collect();
    format!("seed {} with {}", change.seed, print::some_of(&parts))
}

fn describe(change: &Change) -> String {
    match (&change.old_error, &change.new_error) {
        (Some(_), Some(_)) => "both fail".to_owned(),
        (None, Some(error)) => format!("now fails: {error}"),
        (Some(_), None) => "failed before, and now solves".to_owned(),
        _ if change.changed > 0 => format!(
            "{} of {} changed",
            change.changed,
            print::counted(change.cells, "cell")
        ),
        _ if change.attributes.is_empty() => "unchanged".to_owned(),
        _ => format!(
            "the same cells, with a change in {}",
            print::some_of(&change.attributes)
        ),
    }
}

/// A float's default without the digits that widening added. A seed keeps all of its own.
fn short(value: f64) -> String {
    if value.fract() == 0.0 {
        value.to_string()
    } else {
        (value as f32).to_string()
    }
}
