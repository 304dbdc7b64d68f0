//! TOML tile sets, Gumin's XML and samples, each turned into a [`Model`].
//!
//! ```
//! use wfcvex::tileset;
//!
//! let text = r#"
//!     [tiles]
//!     straight = "pipe - pipe -"
//!     bend     = "pipe pipe - -"
//! "#;
//! let model = tileset::parse_toml(text, ".".as_ref())?;
//! assert_eq!(model.rules.options.len(), 2 + 4);
//! # Ok::<(), tileset::LoadError>(())
//! ```

mod attributes;
mod bitmap;
mod build;
mod color;
mod draft;
mod error;
mod file;
mod gumin;
mod parse;
mod partners;
mod pose;
mod presets;
mod sample;
mod socket;
mod tiles;
mod value;
mod wiring;

use std::io;
use std::path::{Path, PathBuf};

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;

pub use error::LoadError;
pub use presets::{Preset, STARTER, presets};

use crate::model::Model;
use crate::text;

/// Parsing TOML can take a hundred times the memory of its text.
const MAX_TOML_BYTES: usize = 8 << 20;

/// Choices that are not in the file.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    /// The subset of a Gumin set to keep.
    pub subset: Option<String>,
}

/// A tile set, and where it came from.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The checked problem.
    pub model: Model,
    /// Every file that was read: the tile set itself, and then its sample or pictures.
    pub files: Vec<PathBuf>,
}

/// Loads a preset by its name, or a TOML or Gumin XML file by its path.
pub fn load(set: &str, options: &LoadOptions) -> Result<Loaded, LoadError> {
    let path = Path::new(set);
    let has_ending =
        |ending| (path.extension()).is_some_and(|own| own.eq_ignore_ascii_case(ending));
    let preset = presets().iter().find(|preset| preset.name == set);
    let mut files = Files::beside(path);
    let mut model = if has_ending("xml") {
        gumin::load(path, &files.read(path)?, options, &mut files)?
    } else if preset.is_none() && path.extension().is_none() && !path.is_file() {
        return Err(LoadError::UnknownPreset { name: set.into() });
    } else if options.subset.is_some() {
        return Err(LoadError::NoSubsets { path: path.into() });
    } else if let Some(preset) = preset {
        from_toml(path, preset.text, &mut files)?
    } else {
        from_toml(path, &files.read(path)?, &mut files)?
    };
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    std::sync::Arc::make_mut(&mut model.rules).look.name = name.into();
    let files = files.used;
    Ok(Loaded { model, files })
}

/// Reads the text of a TOML tile set. Paths in it are relative to `base_dir`.
pub fn parse_toml(text: &str, base_dir: &Path) -> Result<Model, LoadError> {
    let name = Path::new("tileset.toml");
    from_toml(name, text, &mut Files::beside(&base_dir.join(name)))
}

/// The JSON Schema of the TOML format, for editors.
pub fn schema() -> String {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(value::forbid_null));
    let schema = settings
        .into_generator()
        .into_root_schema_for::<file::File>();
    format!("{:#}\n", schema.as_value())
}

fn from_toml(path: &Path, text: &str, files: &mut Files) -> Result<Model, LoadError> {
    if text.len() > MAX_TOML_BYTES {
        let cause = format!("larger than the limit of {} MiB", MAX_TOML_BYTES >> 20);
        let (path, cause) = (path.to_owned(), io::Error::other(cause));
        return Err(LoadError::Unreadable { path, cause });
    }
    // A multi-line string must not depend on how the file was saved.
    let text = text.replace("\r\n", "\n");
    parse::parse(&text)
        .and_then(|file| build::model(&file, &text, files))
        .map_err(|problem| LoadError::invalid(path, &text, &problem))
}

/// The folder of a tile set, and the files read for it so far.
struct Files {
    folder: PathBuf,
    used: Vec<PathBuf>,
}

impl Files {
    fn beside(path: &Path) -> Self {
        Self {
            folder: path.parent().unwrap_or(path).to_owned(),
            used: Vec::new(),
        }
    }

    fn read(&mut self, path: &Path) -> Result<String, LoadError> {
        self.used.push(path.to_owned());
        text::read(path).map_err(|cause| LoadError::Unreadable {
            path: path.to_owned(),
            cause,
        })
    }

    /// Where a file that the tile set names is. The caller goes on to read it.
    fn locate(&mut self, name: impl AsRef<Path>) -> PathBuf {
        let path = self.folder.join(name);
        self.used.push(path.clone());
        path
    }
}
