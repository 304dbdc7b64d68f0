//! The tile sets that the benchmarks use.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use wfcvex::model::Model;
use wfcvex::tileset::{self, LoadOptions};

pub fn load(set: &str, subset: Option<&str>) -> Model {
    let options = LoadOptions {
        subset: subset.map(str::to_owned),
        ..LoadOptions::default()
    };
    tileset::load(set, &options)
        .unwrap_or_else(|error| panic!("{error}"))
        .model
}

pub fn parse(text: &str) -> Model {
    tileset::parse_toml(text, Path::new(".")).unwrap_or_else(|error| panic!("{error}"))
}

pub fn sized(model: &Model, size: &[u32]) -> Model {
    let mut model = model.clone();
    model.set_size(size).expect("the size is within the limits");
    model
}

/// Gumin's five sets, with the subsets that his own examples use.
pub fn gumin(folder: &Path) -> Vec<(&'static str, Model)> {
    let sets = [
        ("Knots", Some("Standard")),
        ("Circuit", Some("Turnless")),
        ("Rooms", None),
        ("Castle", None),
        ("Summer", None),
    ];
    let path = |name| folder.join(format!("{name}.xml")).display().to_string();
    sets.into_iter()
        .map(|(name, subset)| (name, load(&path(name), subset)))
        .collect()
}

/// Every cube with two or more open sides.
pub fn connectors_3d() -> Model {
    let mut text = String::from("size = 32\n[tiles]\n");
    for open in (0u32..64).filter(|open| open.count_ones() >= 2) {
        let sockets: Vec<_> = (0..6)
            .map(|side| if open >> side & 1 == 1 { "pipe" } else { "-" })
            .collect();
        writeln!(
            text,
            "t{open:02} = {{ sockets = {:?}, rotate = false }}",
            sockets.join(" ")
        )
        .unwrap();
    }
    parse(&text)
}

/// Overlapping samples with n = 3, wrapped at 48 x 48.
pub fn samples() -> Vec<Model> {
    [
        include_str!("../samples/halls.toml"),
        include_str!("../samples/lakes.toml"),
        include_str!("../samples/town.toml"),
    ]
    .map(parse)
    .into()
}

/// Every TOML tile set in `folder`, by file name.
pub fn folder(folder: &Path) -> Vec<(String, Model)> {
    let entries = folder
        .read_dir()
        .unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut paths: Vec<_> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "toml"))
        .collect();
    paths.sort();
    let named = |path: &PathBuf| {
        (
            path.file_name().unwrap_or_default().display().to_string(),
            load(&path.display().to_string(), None),
        )
    };
    paths.iter().map(named).collect()
}

/// A tile set with eight orientations of each of `kinds` tiles.
pub fn large_kit(tiles: usize) -> String {
    let sides = |kind: usize| {
        [0, 3, 6]
            .map(|shift| format!("s{}", (kind * 73) >> shift & 7))
            .join(" ")
    };
    let tile = |kind| {
        format!(
            "t{kind} = {{ sockets = \"a|b {}\", mirror = true }}\n",
            sides(kind)
        )
    };
    format!("[tiles]\n{}", (0..tiles).map(tile).collect::<String>())
}

pub fn cells(model: &Model) -> usize {
    model.size_numbers().iter().product::<u32>() as usize
}

/// 4, or 6 in 3D.
pub fn sides(model: &Model) -> usize {
    2 * model.size_numbers().len()
}
