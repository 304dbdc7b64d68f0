//! The mesh files of one tile set, each read once.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::builder::{Builder, Piece};
use super::error::{MeshError, Step};
use super::format::MeshFormat;
use super::limits::MAX_SET_TRIANGLES;
use super::sources::{BuiltIn, Sources};
use super::{fbx, gltf, houdini};
use crate::model::Mesh;
use crate::text;

/// Reads meshes, and keeps all of them together within the limits.
#[derive(Default)]
pub struct Library {
    sources: Sources,
    read: FxHashMap<PathBuf, Vec<Piece>>,
    triangles_read: usize,
    triangles_given: usize,
}

impl Library {
    /// A library that has these files without reading them.
    pub fn with(built_in: BuiltIn) -> Self {
        let mut library = Self::default();
        library.sources.built_in = built_in;
        library
    }

    /// The mesh that `name` stands for in `folder`: a whole file, or with `file#piece` one piece
    /// of it about that piece's own origin.
    pub fn mesh(&mut self, folder: &Path, name: &str) -> Result<Mesh, MeshError> {
        let mut splits =
            (name.match_indices('#')).map(|(at, _)| (&name[..at], Some(&name[at + 1..])));
        let split = splits.find(|(file, _)| MeshFormat::of(file.as_ref()).is_some());
        let (file, piece) = split.unwrap_or((name, None));
        let path = folder.join(file);
        (self.pick(&path, piece)).map_err(|cause| MeshError { path, cause })
    }

    /// The names of the pieces of a file.
    pub fn piece_names(&mut self, path: &Path) -> Result<Vec<String>, MeshError> {
        let pieces = self.pieces(path).map_err(|cause| MeshError {
            path: path.to_owned(),
            cause,
        })?;
        Ok(pieces.iter().map(|piece| piece.name.clone()).collect())
    }

    /// Every file that was read, with the materials, buffers and textures.
    pub fn into_files(self) -> impl Iterator<Item = PathBuf> {
        self.sources.files.into_iter()
    }

    fn pick(&mut self, path: &Path, wanted: Option<&str>) -> Step<Mesh> {
        let pieces = self.pieces(path)?;
        let mesh = match wanted {
            None => Mesh {
                surfaces: (pieces.iter().flat_map(|piece| piece.mesh.surfaces.clone())).collect(),
            },
            Some(wanted) => {
                let Some(piece) = pieces.iter().find(|piece| piece.name == wanted) else {
                    let names =
                        text::list(pieces.iter().map(|piece| format!("`{}`", piece.name)), 12);
                    return Err(format!("it has no piece `{wanted}`, only {names}"));
                };
                piece.mesh.clone().moved(-piece.origin)
            }
        };
        charge(&mut self.triangles_given, &mesh)?;
        Ok(mesh)
    }

    fn pieces(&mut self, path: &Path) -> Step<&[Piece]> {
        if !self.read.contains_key(path) {
            let pieces = read(path, &mut self.sources)?;
            (pieces.iter()).try_for_each(|piece| charge(&mut self.triangles_read, &piece.mesh))?;
            self.read.insert(path.to_owned(), pieces);
        }
        Ok(&self.read[path])
    }
}

fn charge(triangles: &mut usize, mesh: &Mesh) -> Step {
    *triangles += mesh.triangle_count();
    if *triangles > MAX_SET_TRIANGLES {
        return Err(format!(
            "with it, the meshes pass the limit of {MAX_SET_TRIANGLES} triangles in all"
        ));
    }
    Ok(())
}

fn read(path: &Path, sources: &mut Sources) -> Step<Vec<Piece>> {
    let format = MeshFormat::of(path).ok_or_else(|| {
        format!(
            "the name of a mesh ends with one of {}",
            MeshFormat::listed()
        )
    })?;
    let bytes = sources.bytes(path).map_err(|error| error.to_string())?;
    if bytes.is_empty() {
        return Err("the file is empty".into());
    } else if bytes.starts_with(b"version https://git-lfs") {
        return Err("it is a Git LFS pointer; run `git lfs pull`".into());
    }
    let (folder, mut builder) = (path.parent().unwrap_or(path), Builder::default());
    match format {
        MeshFormat::Gltf => gltf::read(&bytes, folder, sources, &mut builder)?,
        MeshFormat::Fbx => fbx::read_fbx(&bytes, folder, sources, &mut builder)?,
        MeshFormat::Obj => fbx::read_obj(&bytes, folder, sources, &mut builder)?,
        MeshFormat::Houdini => houdini::read(&bytes, &mut builder)?,
    }
    builder.finish()
}
