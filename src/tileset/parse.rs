//! From TOML text to a [`File`], with errors in the artist's words.

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::error::{Checked, problem, quote};
use super::file::File;
use super::schema;
use super::value::Whole;
use crate::diagnostic::Diagnostic;

pub fn parse(text: &str) -> Checked<File> {
    let as_is = |error: toml::de::Error| {
        Diagnostic::error(error.message(), error.span().unwrap_or_default())
    };
    let root = DeTable::parse(text).map_err(as_is)?;
    check_format(root.get_ref())?;
    check_strays(root.get_ref())?;
    File::deserialize(Deserializer::from(root)).or_else(|error| {
        // Serde's message names Rust's types, and has no place within a value of several forms.
        schema::check(&DeTable::parse(text).map_err(as_is)?)?;
        Err(as_is(error))
    })
}

/// Comes first, since a newer format may have keys that this release does not know.
fn check_format(root: &DeTable<'_>) -> Checked {
    let Some(format) = root.get("format") else {
        return Ok(());
    };
    match Whole::<1, 1>::deserialize(toml::de::ValueDeserializer::from(format.clone())) {
        Ok(_) => Ok(()),
        Err(_) => Err(problem(
            &format.span(),
            "this file was made by a newer release of wfcvex",
            "this release reads `format = 1`",
        )),
    }
}

/// A setting typed at the end of the file lands in `[tiles]`, where it could pass for a tile.
fn check_strays(root: &DeTable<'_>) -> Checked {
    let tiles = root
        .get("tiles")
        .and_then(|tiles| tiles.get_ref().as_table());
    for (key, value) in tiles.into_iter().flatten() {
        let is_a_tile = match value.get_ref() {
            // Any word would pass for a mesh, but a file's name has an ending.
            DeValue::String(word) if key.get_ref() == "mesh" => !word.contains('.'),
            DeValue::String(sockets) => sockets.split_whitespace().nth(1).is_some(),
            other => other.is_table(),
        };
        if is_a_tile || root.contains_key(key) {
            continue;
        }
        let alone = DeTable::from_iter([(key.clone(), value.clone())]);
        if File::deserialize(Deserializer::from(Spanned::new(key.span(), alone))).is_ok() {
            let name = key.get_ref();
            return Err(problem(
                &key.span(),
                format!("{} is a setting, but it is among the tiles", quote(name)),
                format!(
                    "move it above `[tiles]`; a tile of that name is `{name} = {{ sockets = \"...\" }}`"
                ),
            ));
        }
    }
    Ok(())
}
