//! Writes a preset out, with its meshes beside it.

use std::fs;
use std::io::ErrorKind;

use anyhow::{Context, Result, bail, ensure};

use super::destination::Destination;
use super::print;
use crate::tileset::Preset;

/// Overwrites nothing. Meshes that an earlier run left as they were are used again.
pub(super) fn write(preset: &Preset, set: &Destination) -> Result<()> {
    if set.is_stream() {
        // There is no folder for the meshes, and the set must load without them.
        return set.create(&preset.text.replace("\nmesh =", "\n# mesh ="));
    }
    let mut missing = Vec::new();
    for &(name, text) in preset.files {
        let path = set.path.with_file_name(name);
        match fs::read(&path) {
            Ok(found) => ensure!(
                found == text.as_bytes(),
                "{} already exists, so it is not overwritten; name a file in another folder with -o",
                print::path(&path)
            ),
            Err(error) if error.kind() == ErrorKind::NotFound => missing.push((path, text)),
            Err(error) => bail!("cannot write {}: {error}", print::path(&path)),
        }
    }
    set.create(preset.text)?;
    for (path, text) in missing {
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot make {}", print::path(folder)))?;
        Destination::new(&path, [])?.create(text)?;
    }
    Ok(())
}
