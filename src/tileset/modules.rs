//! The keys `mesh` and `pivot`: the module of each tile.

use std::sync::Arc;

use glam::Vec3;

use super::error::{Checked, problem, quote};
use super::file::File;
use super::reading::Reading;
use super::tiles::Entry;
use super::value::At;
use crate::diagnostic::Diagnostic;
use crate::kit::{Library, MAX_COORDINATE};
use crate::model::{Mesh, Tile};

/// The modules of `tiles`, or no entries if the file names no mesh. A sample has no `entries`.
pub fn read(
    file: &File,
    entries: &[Entry<'_>],
    tiles: &[Tile],
    reading: &mut Reading,
) -> Checked<Vec<Option<Arc<Mesh>>>> {
    if file.mesh.is_none() && entries.iter().all(|entry| entry.keys.mesh.is_none()) {
        return match &file.pivot {
            Some(pivot) => Err(problem(
                &pivot.span,
                "`pivot` does nothing without `mesh`",
                "name the meshes, or remove it",
            )),
            None => Ok(Vec::new()),
        };
    }
    let pivot = read_pivot(file)?;
    let mut library = Library::with(reading.built_in);
    let mut modules = Vec::new();
    for (number, tile) in tiles.iter().enumerate() {
        let mut module = Mesh::default();
        for name in mesh_names(file, entries.get(number), tile)? {
            let part = library.mesh(&reading.folder, &name.replace("{name}", &tile.name));
            let part = part.map_err(|error| {
                let message = format!("{} has no module: {error}", quote(&tile.name));
                Diagnostic::error(message, name.span.clone())
            })?;
            module.surfaces.extend(part.surfaces);
        }
        modules.push((!module.surfaces.is_empty()).then(|| Arc::new(module.moved(-pivot))));
    }
    reading.files.extend(library.into_files());
    Ok(modules)
}

fn mesh_names(file: &File, entry: Option<&Entry<'_>>, tile: &Tile) -> Checked<Vec<At<String>>> {
    match (entry.and_then(|entry| entry.keys.mesh.as_ref()), tile.empty) {
        (Some(own), true) => Err(problem(
            &own.span,
            "an `empty` tile makes no geometry, so it has no mesh",
            "remove one of the two keys",
        )),
        (Some(own), false) => {
            Ok((own.as_slice().iter().map(|name| own.holding(name.clone()))).collect())
        }
        (None, true) => Ok(Vec::new()),
        (None, false) => Ok(file.mesh.iter().cloned().collect()),
    }
}

fn read_pivot(file: &File) -> Checked<Vec3> {
    let Some(pivot) = &file.pivot else {
        return Ok(Vec3::ZERO);
    };
    let numbers = <[f64; 3]>::try_from(pivot.as_slice()).ok();
    let message = format!("`pivot` is `[x, y, z]`, each within {MAX_COORDINATE} of 0");
    (numbers.map(|numbers| numbers.map(|number| number as f32)))
        .filter(|numbers| numbers.iter().all(|number| number.abs() <= MAX_COORDINATE))
        .map(Vec3::from)
        .ok_or_else(|| Diagnostic::error(message, pivot.span.clone()))
}
