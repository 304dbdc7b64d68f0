//! `wfcvex init`.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser};

use super::destination::Destination;
use super::print;
use super::status::Status;
use crate::tileset::{STARTER, presets};

/// Start a commented tile-set file. Overwrites nothing
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wfcvex init -o roads.toml\n  wfcvex init dungeon -o my-dungeon.toml"
)]
pub(super) struct Init {
    /// A preset to start from, in place of the starter file
    #[arg(value_parser = preset_names())]
    preset: Option<String>,
    /// The file to create, or - for standard output
    #[arg(short, long, value_name = "FILE", default_value = "tileset.toml")]
    output: PathBuf,
    /// Print nothing
    #[arg(long, short)]
    quiet: bool,
}

impl Init {
    pub(super) fn run(self) -> Result<Status> {
        let preset = presets()
            .iter()
            .find(|preset| Some(preset.name) == self.preset.as_deref());
        let destination = Destination::new(&self.output, [])?;
        destination.create(preset.map_or(STARTER, |preset| preset.text))?;
        if !self.quiet && !destination.is_stdout() {
            let path = self.output.to_string_lossy();
            print::lines([format!(
                "Wrote {path}. See it with: wfcvex solve {}",
                print::argument(&path)
            )])?;
        }
        Ok(Status::Done)
    }
}

fn preset_names() -> PossibleValuesParser {
    PossibleValuesParser::new(
        presets()
            .iter()
            .map(|preset| PossibleValue::new(preset.name).help(preset.summary)),
    )
}
