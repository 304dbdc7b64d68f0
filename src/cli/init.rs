//! `wfcvex init`.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser};

use super::destination::{Destination, folder_of};
use super::status::Status;
use super::{draft, preset, print};
use crate::tileset::{STARTER, presets};

/// Start a commented tile-set file. Overwrites nothing
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wfcvex init --from kit/ -o kit.toml\n  wfcvex init -o roads.toml\n  wfcvex init dungeon -o my-dungeon.toml"
)]
pub(super) struct Init {
    /// A preset to start from, in place of the starter file
    #[arg(value_parser = preset_names())]
    preset: Option<String>,
    /// Draft the set from a folder of meshes, or from one file of named pieces
    #[arg(long, value_name = "KIT", conflicts_with = "preset")]
    from: Option<PathBuf>,
    /// The height of a layer of the kit, or 0 for one layer [default: found from the pieces]
    #[arg(long, value_name = "HEIGHT", requires = "from", value_parser = draft::height)]
    layer_height: Option<f32>,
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
        let folder = if destination.is_stdout() {
            ".".as_ref()
        } else {
            folder_of(&self.output)
        };
        let mut findings = Vec::new();
        match (&self.from, preset) {
            (Some(kit), _) => {
                let text;
                (text, findings) = draft::from_kit(kit, self.layer_height, folder)?;
                destination.create(&text)?;
            }
            (None, Some(preset)) => preset::write(preset, &destination)?,
            (None, None) => destination.create(STARTER)?,
        }
        if !self.quiet && !destination.is_stdout() {
            print::lines(findings)?;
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
