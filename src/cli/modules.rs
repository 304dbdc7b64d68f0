//! `wfcvex modules`.

use std::path::PathBuf;

use anyhow::Result;

use super::args::LoadArgs;
use super::destination::Destination;
use super::level::LevelFormat;
use super::print;
use super::status::Status;
use crate::picture;
use crate::scene::Level;

/// Write a tile set's modules into one file, for the first input of Copy to Points
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wfcvex modules village -o modules.bgeo.sc")]
pub(super) struct Modules {
    /// A preset's name, a .toml tile set or a Gumin .xml file or its folder
    set: String,
    #[command(flatten)]
    load: LoadArgs,
    /// The file to write: .bgeo.sc, .bgeo, .geo, .obj or .glb
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Print nothing
    #[arg(long, short)]
    quiet: bool,
}

impl Modules {
    pub(super) fn run(self) -> Result<Status> {
        let loaded = self.load.load(&self.set)?;
        let file = Destination::new(&self.output, &loaded.files)?;
        let format = LevelFormat::of(&file, &[])?;
        let (model, modules) = (&loaded.model, picture::modules(&loaded.model));
        format.write(&Level::of_modules(model, &modules), &file)?;
        let tiles = (0..).zip(&modules).filter(|(_, module)| module.is_some());
        let is_stand_in = |&(tile, _): &(u16, _)| model.rules.look.module(tile).is_none();
        let stand_ins = match tiles.clone().filter(is_stand_in).count() {
            0 => String::new(),
            count => format!(", with {}", print::counted(count, "stand-in")),
        };
        if !self.quiet {
            let count = print::counted(tiles.count(), "module");
            print::lines([format!(
                "{count}{stand_ins}; wrote {}",
                print::path(file.path)
            )])?;
        }
        Ok(Status::Done)
    }
}
