//! The files that hold modules.

use anyhow::Result;

use super::destination::Destination;
use crate::geo::{self, OutputFormat};
use crate::scene::{self, Level};

#[derive(Clone, Copy)]
pub(super) enum LevelFormat {
    Glb,
    Polygons(OutputFormat),
}

impl LevelFormat {
    /// The format that the file's ending names. `also` lists any other endings that would do.
    pub(super) fn of(file: &Destination, also: &[&str]) -> Result<Self> {
        if (file.path.extension()).is_some_and(|ending| ending.eq_ignore_ascii_case("glb")) {
            return Ok(Self::Glb);
        }
        let format = file.geometry_format(&[&[".glb"], also].concat());
        format.map(Self::Polygons)
    }

    pub(super) fn write(self, level: &Level, file: &Destination) -> Result<()> {
        match self {
            Self::Glb => file.write(|out| scene::glb(level, out)),
            Self::Polygons(format) => {
                let geometry = scene::assemble(level, format)?;
                file.write(|out| geo::write(&geometry, format, out))
            }
        }
    }
}
