//! Finds the tile set that a name stands for, and hands it to the reader of its format.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::LoadError;
use super::presets::presets;
use super::reading::Reading;
use super::{build, gumin, parse};
use crate::model::{MAX_BUDGET, Method, Model, Order, Ties};
use crate::text;

/// Parsing TOML can take a hundred times the memory of its text.
const MAX_TOML_BYTES: usize = 8 << 20;

/// Choices that are made outside the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LoadOptions {
    /// The subset of a Gumin set to keep.
    pub subset: Option<String>,
    /// Acts as the key `ties` in the file would, for which Gumin's XML has no place.
    pub ties: Option<Ties>,
    /// Acts as the key `budget` in the file would.
    pub budget: Option<u32>,
}

/// A tile set, and where it came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The checked problem.
    pub model: Model,
    /// Every file that was read: the tile set itself, and then its sample or pictures.
    pub files: Vec<PathBuf>,
    /// What may not be as its author meant. Each is a whole message that starts with `warning: `.
    pub warnings: Vec<String>,
}

/// Loads a preset by its name, or by its path a TOML file, or a Gumin XML file or its folder.
pub fn load(set: &str, options: &LoadOptions) -> Result<Loaded, LoadError> {
    let preset = presets().iter().find(|preset| preset.name == set);
    let mut path = PathBuf::from(set);
    if preset.is_none() && path.is_dir() {
        path.push(gumin::FILE_IN_FOLDER);
    } else if preset.is_none() && path.extension().is_none() && !path.is_file() {
        return Err(LoadError::UnknownPreset { name: set.into() });
    }
    let mut reading = Reading::of(&path);
    let mut text = match preset {
        Some(preset) => {
            reading.built_in = preset.files;
            preset.text.to_owned()
        }
        None => {
            reading.files.push(path.clone());
            text::read(&path).map_err(|cause| LoadError::Unreadable {
                path: path.clone(),
                cause,
            })?
        }
    };
    let subset = options.subset.as_deref();
    let mut model = if (path.extension()).is_some_and(|ending| ending.eq_ignore_ascii_case("xml")) {
        gumin::load(&path, &text, subset, &mut reading)?
    } else if subset.is_some() {
        return Err(LoadError::NoSubsets { path });
    } else {
        from_toml(&path, &mut text, &mut reading)?
    };
    replace_keys(&mut model, options).map_err(|cause| LoadError::Option { cause })?;
    let suffix = subset
        .map(|subset| format!(" {subset}"))
        .unwrap_or_default();
    Arc::make_mut(&mut model.rules).look.name = name_of(&path) + &suffix;
    let warnings = reading.warnings.iter();
    Ok(Loaded {
        model,
        warnings: warnings
            .map(|warning| warning.render(&path.to_string_lossy(), &text))
            .collect(),
        files: reading.files,
    })
}

/// Reads the text of a TOML tile set. Paths in it are relative to `base_dir`.
pub fn parse_toml(text: &str, base_dir: &Path) -> Result<Model, LoadError> {
    let name = Path::new("tileset.toml");
    from_toml(
        name,
        &mut text.to_owned(),
        &mut Reading::of(&base_dir.join(name)),
    )
}

/// Leaves `text` with the line endings to which the places of warnings refer.
fn from_toml(path: &Path, text: &mut String, reading: &mut Reading) -> Result<Model, LoadError> {
    if text.len() > MAX_TOML_BYTES {
        let cause = format!("larger than the limit of {} MiB", MAX_TOML_BYTES >> 20);
        let (path, cause) = (path.to_owned(), io::Error::other(cause));
        return Err(LoadError::Unreadable { path, cause });
    }
    // A multi-line string must not depend on how the file was saved.
    *text = text.replace("\r\n", "\n");
    parse::parse(text)
        .and_then(|file| build::model(&file, text, reading))
        .map_err(|problem| LoadError::invalid(path, text, &problem))
}

fn replace_keys(model: &mut Model, options: &LoadOptions) -> Result<(), String> {
    if options.ties.is_none() && options.budget.is_none() {
        return Ok(());
    }
    let Method::Collapse(collapse) = &mut Arc::make_mut(&mut model.rules).method else {
        return Err("`ties` and `budget` do not work with `method = \"scatter\"`".into());
    };
    collapse.ties = options.ties.unwrap_or(collapse.ties);
    if (collapse.order, collapse.ties) == (Order::Scanline, Ties::Random) {
        return Err("random `ties` do not work with `order = \"scanline\"`".into());
    }
    if let Some(budget) = options.budget {
        if !(1..=MAX_BUDGET).contains(&budget) {
            return Err(format!("`budget` is a whole number from 1 to {MAX_BUDGET}"));
        }
        model.settings.budget = budget;
        Arc::make_mut(&mut model.written).budget = budget;
    }
    Ok(())
}

fn name_of(path: &Path) -> String {
    let whole = path.canonicalize().map_or(Cow::Borrowed(path), Cow::Owned);
    let name = match path.ends_with(gumin::FILE_IN_FOLDER) {
        true => whole.parent().and_then(Path::file_name),
        false => path.file_stem(),
    };
    name.unwrap_or_default().to_string_lossy().into_owned()
}
