//! Finds the pieces of a kit: the mesh files under a folder, or the named pieces of one file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::kit::read::{Library, MeshError, MeshFormat};
use crate::model::{FREE_NAME, Mesh, identifier};

/// The most pieces in a kit. With its turns, each takes four of a set's options.
const MAX_PIECES: usize = 1000;

/// A piece that may become a tile.
pub struct Module {
    pub name: String,
    /// What follows the kit's own path in the key `mesh`.
    pub source: String,
    pub mesh: Mesh,
}

/// A piece that becomes no tile.
pub struct LeftOut {
    pub name: String,
    pub reason: String,
}

/// The pieces by name, and those whose names cannot be a tile's.
pub fn gather(kit: &Path) -> Result<(Vec<Module>, Vec<LeftOut>), MeshError> {
    let refuse = |cause: String| MeshError {
        path: kit.to_owned(),
        cause,
    };
    let mut library = Library::default();
    kit.metadata().map_err(|error| refuse(error.to_string()))?;
    let mut sources = match kit.is_dir() {
        true => files_under(kit).map_err(refuse)?,
        false => (library.piece_names(kit)?.into_iter())
            .map(|name| (name.clone(), format!("#{name}")))
            .collect(),
    };
    if sources.is_empty() {
        return Err(refuse(format!(
            "it holds no file that ends with one of {}",
            MeshFormat::listed()
        )));
    }
    // The sort is stable, so the best format of each piece stays first.
    sources.sort_by(|one, other| one.0.cmp(&other.0));
    let (mut modules, mut left_out, mut owners) = (Vec::new(), Vec::new(), BTreeMap::new());
    for (name, source) in sources {
        let shown = source[1..].to_owned();
        let reason = match owners.get(&identifier(&name)) {
            Some(owner) => format!("its name is taken by {owner}"),
            None if name.is_empty() || name == FREE_NAME || source.contains("{name}") => {
                "it has no name that a tile can have".into()
            }
            None if modules.len() == MAX_PIECES => {
                return Err(refuse(format!(
                    "it passes the limit of {MAX_PIECES} pieces"
                )));
            }
            None => {
                owners.insert(identifier(&name), shown);
                let mesh = library.mesh(Path::new(""), &format!("{}{source}", kit.display()))?;
                modules.push(Module { name, source, mesh });
                continue;
            }
        };
        left_out.push(LeftOut {
            name: shown,
            reason,
        });
    }
    Ok((modules, left_out))
}

/// The name and the path from `folder` of each mesh file that is not hidden, best formats first.
fn files_under(folder: &Path) -> Result<Vec<(String, String)>, String> {
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    let shown = walk.filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    });
    let paths = shown.map(|entry| entry.map(walkdir::DirEntry::into_path));
    let mut paths: Vec<PathBuf> = paths
        .collect::<Result<_, _>>()
        .map_err(|error| error.to_string())?;
    paths.retain(|path| MeshFormat::of(path).is_some() && !path.is_dir());
    paths.sort_by_key(|path| MeshFormat::rank(path));
    let named = paths.iter().map(|path| {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let parts = path.strip_prefix(folder).unwrap_or(path).iter();
        (
            file.split('.').next().unwrap_or_default().to_owned(),
            parts
                .map(|part| format!("/{}", part.to_string_lossy()))
                .collect(),
        )
    });
    Ok(named.collect())
}
