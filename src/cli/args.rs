//! The flags that several commands share.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use indexmap::IndexSet;
use serde::Serialize;

use super::print;
use crate::geo::{self, Geometry};
use crate::model::{MAX_SEED, Model, Tweaks};
use crate::scene;
use crate::tileset::{self, LoadOptions, Loaded};
use crate::verify;
use crate::vex::{Limits, Precision};

/// The most seeds in one range.
const MAX_SEEDS: u32 = 100_000;

/// A tile set, and what replaces its values.
#[derive(Args)]
pub(super) struct SetArgs {
    /// A preset's name, a .toml tile set or a Gumin .xml file or its folder
    #[arg(value_name = "SET", default_value = "connectors")]
    pub(super) name: String,
    /// Replace the file's seed
    #[arg(long, value_name = "N", value_parser = seed, allow_negative_numbers = true)]
    pub(super) seed: Option<u32>,
    /// Replace the file's size: 18, 40x20 or 10x4x10
    #[arg(long, value_parser = size)]
    pub(super) size: Option<SizeArg>,
    #[command(flatten)]
    pub(super) options: LoadArgs,
}

/// What a Gumin set has no place to say.
#[derive(Args, Clone)]
pub(super) struct LoadArgs {
    /// Keep one subset of a Gumin set
    #[arg(long, value_name = "NAME")]
    subset: Option<String>,
    /// Act as if the file had this `ties`
    #[arg(long, value_parser = ["random", "first"])]
    ties: Option<String>,
    /// Act as if the file had this `budget`
    #[arg(long, value_name = "N")]
    budget: Option<u32>,
}

impl LoadArgs {
    /// Each flag that was given, with its value.
    pub(super) fn given(&self) -> Vec<(&'static str, String)> {
        let flags = [
            ("--subset", self.subset.clone()),
            ("--ties", self.ties.clone()),
            ("--budget", self.budget.map(|budget| budget.to_string())),
        ];
        (flags
            .into_iter()
            .filter_map(|(flag, value)| Some((flag, value?))))
        .collect()
    }

    pub(super) fn load(&self, set: &str) -> Result<Loaded> {
        let loaded = tileset::load(set, &self.options()?)?;
        for warning in &loaded.warnings {
            print::to_stderr(warning);
        }
        Ok(loaded)
    }

    fn options(&self) -> Result<LoadOptions> {
        Ok(LoadOptions {
            subset: self.subset.clone(),
            ties: serde_json::from_value(self.ties.clone().into())?,
            budget: self.budget,
        })
    }
}

#[derive(Clone)]
pub(super) struct SizeArg(Vec<u32>);

impl fmt::Display for SizeArg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers: Vec<_> = self.0.iter().map(u32::to_string).collect();
        f.write_str(&numbers.join("x"))
    }
}

impl SetArgs {
    pub(super) fn load(&self) -> Result<Loaded> {
        let mut loaded = self.options.load(&self.name)?;
        if let Some(SizeArg(numbers)) = &self.size {
            loaded
                .model
                .set_size(numbers)
                .context("cannot use this --size")?;
        }
        loaded.model.settings.seed = self.seed.unwrap_or(loaded.model.settings.seed);
        Ok(loaded)
    }

    pub(super) fn check_size_against(&self, input: Option<&Geometry>) -> Result<()> {
        let has_points = input.is_some_and(|input| !input.positions.is_empty());
        ensure!(
            self.size.is_none() || !has_points,
            "--size makes no sense with --input, whose points are the grid"
        );
        Ok(())
    }
}

/// What an artist does to the node in Houdini.
#[derive(Args)]
pub(super) struct NodeArgs {
    /// Move a slider, as in Houdini: grid_tweak=4. Can be repeated
    #[arg(long = "set", value_name = "CHANNEL=VALUE", value_parser = slider)]
    sliders: Vec<(String, f64)>,
    /// Geometry for input 0: a region, pins and painted weights
    #[arg(long, value_name = "GEO")]
    pub(super) input: Option<PathBuf>,
}

impl NodeArgs {
    pub(super) fn tweaks(&self) -> Result<Tweaks> {
        let mut tweaks = Tweaks::new();
        for (name, value) in &self.sliders {
            if tweaks.insert(name.clone(), *value).is_some() {
                bail!("--set gives `{name}` twice");
            }
        }
        Ok(tweaks)
    }

    /// `model` with the sliders moved. Warns of each that is out of range, as the wrangle does.
    pub(super) fn tweak(&self, model: &Model) -> Result<Model> {
        let (model, clamped) = model.tweaked(&self.tweaks()?)?;
        for channel in clamped {
            print::warning(format_args!("`{channel}` is out of range, and was clamped"));
        }
        Ok(model)
    }

    /// Warns of all in the input that the wrangle of any of `models` would pass over.
    pub(super) fn read_input(&self, models: &[&Model]) -> Result<Option<Geometry>> {
        let Some(path) = &self.input else {
            return Ok(None);
        };
        let geometry = geo::read(path)?.geometry;
        if geometry.positions.is_empty() && geometry.detail_attributes.is_empty() {
            print::warning(format_args!(
                "{} has no points, so it counts as no input",
                print::path(path)
            ));
        }
        let warnings = models
            .iter()
            .flat_map(|model| scene::input_warnings(model, &geometry));
        for warning in IndexSet::<_>::from_iter(warnings.map(|warning| warning.to_string())) {
            print::warning(format_args!("{}: {warning}", print::path(path)));
        }
        Ok(Some(geometry))
    }

    /// `model` with the sliders moved, on the grid of `input`.
    pub(super) fn problem(&self, model: &Model, input: Option<&Geometry>) -> Result<Model> {
        verify::with_input(&self.tweak(model)?, input).with_context(|| {
            let path = self.input.as_deref().map(print::path);
            format!("cannot use {} as the input", path.unwrap_or_default())
        })
    }

    /// A range of seeds and a slider for the seed would contradict each other.
    pub(super) fn check_against(&self, seeds: Option<&Range<u32>>) -> Result<()> {
        let moves_seed = self
            .sliders
            .iter()
            .any(|(name, _)| name == verify::SEED_CHANNEL);
        ensure!(
            seeds.is_none() || !moves_seed,
            "--seeds makes no sense with --set {}",
            verify::SEED_CHANNEL
        );
        Ok(())
    }
}

/// Where the VEX machine stops a runaway cook.
#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Limits of the VEX machine")]
pub(super) struct LimitArgs {
    /// The most instructions in one cook
    #[arg(long, value_name = "N", default_value_t = Limits::default().instructions)]
    max_ops: u64,
    /// The most memory for one cook, in MiB
    #[arg(long, value_name = "MIB", default_value_t = Limits::default().memory_bytes >> 20)]
    max_memory: usize,
}

impl LimitArgs {
    pub(super) fn limits(self) -> Limits {
        Limits {
            instructions: self.max_ops,
            memory_bytes: self.max_memory.saturating_mul(1 << 20),
        }
    }
}

/// How a result is shown.
#[derive(Args, Clone, Copy)]
pub(super) struct ReportArgs {
    /// Print the result as one JSON object
    #[arg(long, conflicts_with = "quiet")]
    pub(super) json: bool,
    /// Print no result; the exit status tells it
    #[arg(long, short)]
    pub(super) quiet: bool,
}

impl ReportArgs {
    pub(super) fn is_text(self) -> bool {
        !self.json && !self.quiet
    }

    /// Prints whichever of the two forms was asked for.
    pub(super) fn show<T: Serialize>(
        self,
        json: impl FnOnce() -> T,
        text: impl FnOnce() -> Vec<String>,
    ) -> Result<()> {
        match (self.json, self.quiet) {
            (true, _) => print::json(&json()),
            (false, false) => print::lines(text()),
            (false, true) => Ok(()),
        }
    }
}

/// `A..B`, which leaves B out.
pub(super) fn seeds(text: &str) -> Result<Range<u32>, String> {
    let (start, end) = text
        .split_once("..")
        .ok_or("write a range such as 0..24, which leaves 24 out")?;
    let end = (end.trim().parse().ok()).filter(|&end| end <= MAX_SEED + 1);
    let seeds = seed(start)?..end.ok_or_else(seed_limits)?;
    match seeds.len() as u32 {
        0 => Err("the range is empty, as A..B leaves B out".to_owned()),
        1..=MAX_SEEDS => Ok(seeds),
        _ => Err(format!("a range holds at most {MAX_SEEDS} seeds")),
    }
}

pub(super) fn precision(text: &str) -> Result<Precision, &'static str> {
    let mut precisions = [Precision::Bits32, Precision::Bits64].into_iter();
    precisions
        .find(|&precision| text.parse() == Ok(precision.bits()))
        .ok_or("write 32 or 64")
}

pub(super) fn seed(text: &str) -> Result<u32, String> {
    (text.trim().parse().ok())
        .filter(|&seed| seed <= MAX_SEED)
        .ok_or_else(seed_limits)
}

fn seed_limits() -> String {
    format!("seeds are whole numbers from 0 to {MAX_SEED}")
}

pub(super) fn size(text: &str) -> Result<SizeArg, &'static str> {
    let numbers: Result<_, _> = text
        .split(['x', 'X', '×'])
        .map(|number| number.trim().parse())
        .collect();
    numbers
        .map(SizeArg)
        .map_err(|_| "write a size such as 18, 40x20 or 10x4x10")
}

pub(super) fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text
        .split_once('=')
        .ok_or("write CHANNEL=VALUE, such as grid_tweak=4")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

pub(super) fn number(text: &str) -> Result<f64, &'static str> {
    let value = text
        .trim()
        .parse()
        .ok()
        .filter(|value: &f64| value.is_finite());
    value.ok_or("the value must be a number, such as 4 or -0.5")
}

fn slider(text: &str) -> Result<(String, f64), &'static str> {
    let (name, value) = assignment(text)?;
    Ok((name, number(&value)?))
}
