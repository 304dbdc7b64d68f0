//! What users stored with replay 1 still holds after the upgrade step. The data is in `tests/released`.

mod layouts;
mod points;

use std::path::{Path, PathBuf};

use crate::model::Model;
use crate::tileset;

fn released(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/released")
        .join(path)
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// `text` after the upgrade step: each line goes on top where it applies and its key is missing.
fn upgraded(text: &str) -> String {
    let keys: toml::Table = text.parse().unwrap();
    let scatters = keys.get("method").and_then(toml::Value::as_str) == Some("scatter");
    let lines: String = [("ties", "\"first\""), ("budget", "2048")]
        .into_iter()
        .filter(|&(key, _)| !scatters && !keys.contains_key(key))
        .map(|(key, value)| format!("{key} = {value}\n"))
        .collect();
    lines + text
}

fn parse(text: &str) -> Model {
    tileset::parse_toml(text, Path::new(".")).unwrap_or_else(|error| panic!("{error}"))
}
