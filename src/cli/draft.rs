//! `wfcvex init --from`: a tile set that is drafted from a kit, and tried before it is written.

use std::path::Path;

use anyhow::{Result, bail};

use super::print;
use crate::kit::{Footprint, Style, Survey};
use crate::{solver, tileset};

/// What is tried, in order, until a set solves. A tile that is mirrored always fits its own image.
const STYLES: [Style; 3] = [
    Style {
        side: 12,
        mirrors_all: false,
    },
    Style {
        side: 12,
        mirrors_all: true,
    },
    Style {
        side: 4,
        mirrors_all: true,
    },
];

/// The text of a tile set that will lie in `folder`, and the lines that tell what was found.
pub(super) fn from_kit(
    kit: &Path,
    layer_height: Option<f32>,
    folder: &Path,
) -> Result<(String, Vec<String>)> {
    let survey = Survey::of(kit, layer_height)?;
    let width = survey.footprint.width();
    if !matches!(survey.footprint, Footprint::Square(_)) {
        bail!(
            "{} is a kit of hexagons, {width} across the flats, and hex grids cannot be solved yet",
            print::path(kit)
        );
    }
    let path = seen_from(folder, kit)?;
    for style in STYLES {
        let text = survey.tile_set(&path, style);
        if solver::solve(&tileset::parse_toml(&text, folder)?).is_ok() {
            return Ok((text, findings(&survey)));
        }
    }
    print::warning(
        "no layout was found with the drafted sockets; check them, and the pairs in `meets`",
    );
    Ok((survey.tile_set(&path, STYLES[0]), findings(&survey)))
}

fn findings(survey: &Survey) -> Vec<String> {
    let (pieces, width) = (
        print::counted(survey.pieces.len(), "piece"),
        survey.footprint.width(),
    );
    let mut lines = vec![format!("Found {pieces} for square cells of {width}.")];
    lines.extend(survey.height.map(|height| {
        format!(
            "They stack in layers of {height}. The up and down sockets are a draft, so check them."
        )
    }));
    lines.extend(
        (survey.left_out.iter()).map(|piece| format!("Left out {}: {}.", piece.name, piece.reason)),
    );
    lines
}

/// The path of `kit` as a tile set in `folder` names it, on any system.
fn seen_from(folder: &Path, kit: &Path) -> Result<String> {
    let path = match kit.is_absolute() {
        true => kit.components().collect(),
        false => {
            pathdiff::diff_paths(kit.canonicalize()?, folder.canonicalize()?).unwrap_or(kit.into())
        }
    };
    let path = path
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/");
    Ok(if path.is_empty() { ".".into() } else { path })
}

/// Reads the value of `--layer-height`.
pub(super) fn height(text: &str) -> Result<f32, &'static str> {
    let number = text
        .parse()
        .ok()
        .filter(|height: &f32| height.is_finite() && *height >= 0.0);
    number.ok_or("expected a height, or 0")
}
