//! Loading tile sets of every kind.

mod diagnostics;
mod gumin;
mod presets;
mod robustness;
mod samples;
mod settings;
mod sockets;

use std::fs::{self, File};
use std::path::Path;

use crate::model::{Model, Rules, Side};
use crate::tileset::{self, LoadError, LoadOptions, Loaded};

#[track_caller]
fn model(text: &str) -> Model {
    tileset::parse_toml(text, Path::new(".")).unwrap_or_else(|error| panic!("{error}"))
}

fn load(path: &Path, subset: Option<&str>) -> Result<Loaded, LoadError> {
    let subset = subset.map(str::to_owned);
    tileset::load(
        path.to_str().unwrap(),
        &LoadOptions {
            subset,
            ..LoadOptions::default()
        },
    )
}

/// Saves `text` as `name` in `folder`, and loads it.
fn save_and_load(folder: &Path, name: &str, text: impl AsRef<[u8]>) -> Result<Loaded, LoadError> {
    let path = folder.join(name);
    fs::write(&path, text).unwrap();
    load(&path, None)
}

fn labels(rules: &Rules) -> Vec<String> {
    let tiles = 0..rules.options.len() as u16;
    tiles.map(|tile| rules.option_label(tile)).collect()
}

/// The labels of the tiles that can stand on `side` of the tile labelled `label`.
fn fitting(rules: &Rules, label: &str, side: Side) -> Vec<String> {
    let labels = labels(rules);
    let tile = labels.iter().position(|own| own == label).unwrap();
    let others = rules.adjacency.fitting(tile as u16, side).ones();
    others.map(|other| labels[other].clone()).collect()
}

/// All of a model, in a form that can be compared.
fn everything(model: &Model) -> String {
    let rules = &model.rules;
    let names = (
        &rules.collapse().never,
        &rules.collapse().pins,
        &rules.collapse().network,
    );
    format!(
        "{} {:?} {:?} {names:?}",
        rules.digest(),
        model.settings,
        rules.options
    )
}

/// The colour type and depth of a PNG file.
type PngFormat = (png::ColorType, png::BitDepth);

/// An indexed file gets black and red for its palette.
fn write_png(path: &Path, [width, height]: [u32; 2], (color, depth): PngFormat, bytes: &[u8]) {
    let mut encoder = png::Encoder::new(File::create(path).unwrap(), width, height);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == png::ColorType::Indexed {
        encoder.set_palette(vec![0, 0, 0, 255, 0, 0]);
    }
    encoder
        .write_header()
        .unwrap()
        .write_image_data(bytes)
        .unwrap();
}
