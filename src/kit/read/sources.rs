//! The files that meshes are read from, and the textures that they share.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::error::Step;
use super::limits::{MAX_FILE_BYTES, MAX_SET_PIXELS, MAX_TEXTURE_PIXELS};
use crate::model::Texture;
use crate::{bitmap, text};

/// The path and the text of each of some files.
pub type BuiltIn = &'static [(&'static str, &'static str)];

#[derive(Default)]
pub struct Sources {
    /// Every file that was read.
    pub files: IndexSet<PathBuf>,
    /// Files that are compiled in, by path, which are read in place of any on disk.
    pub built_in: BuiltIn,
    /// By their encoded bytes, since kits embed or copy one picture for every piece.
    textures: FxHashMap<Vec<u8>, Arc<Texture>>,
    pixels: usize,
}

impl Sources {
    pub fn bytes(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        if let Some((_, text)) = (self.built_in.iter()).find(|(own, _)| Path::new(own) == path) {
            return Ok(text.as_bytes().into());
        }
        // A mesh names other files, and a pipe or device among them would never end.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        self.files.insert(path.to_owned());
        text::read_bytes(path, MAX_FILE_BYTES)
    }

    /// A file that a mesh needs as its `role`, such as "texture".
    pub fn companion(&mut self, role: &str, path: &Path) -> Step<Vec<u8>> {
        (self.bytes(path)).map_err(|error| format!("its {role} {}: {error}", path.display()))
    }

    /// The picture that `bytes` encode, which messages call `name`.
    pub fn texture(&mut self, name: &str, bytes: &[u8]) -> Step<Arc<Texture>> {
        if let Some(known) = self.textures.get(bytes) {
            return Ok(known.clone());
        }
        let bitmap::Bitmap {
            width,
            height,
            rgba,
        } = bitmap::decode(bytes, MAX_TEXTURE_PIXELS)
            .map_err(|error| format!("its texture {name}: {error}"))?;
        self.pixels += rgba.len();
        if self.pixels > MAX_SET_PIXELS {
            return Err(format!(
                "with {name}, the textures pass the limit of {MAX_SET_PIXELS} pixels in all"
            ));
        }
        let texture = Arc::new(Texture {
            width,
            height,
            rgba,
        });
        self.textures.insert(bytes.to_owned(), texture.clone());
        Ok(texture)
    }
}
