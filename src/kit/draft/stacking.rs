//! Pieces that stand on one another: the height of a layer, and a draft of the up and down sockets.

use super::frame::{SAME, commonest, tidy};
use super::sides::CLOSED;
use crate::kit::shape::Section;
use crate::model::{COMPASS_MARKS, Mesh};

/// The lowest layer that is looked for, in cell widths. Ground tiles are thinner.
const LOWEST_LAYER: f32 = 0.4;

/// The height of a layer, if several pieces end there, none goes far beyond, and a lower one caps one of them.
pub fn layer_height(meshes: &[&Mesh], width: f32) -> Option<f32> {
    let tops: Vec<_> = meshes
        .iter()
        .map(|mesh| mesh.bounds().unwrap_or_default().1.y)
        .collect();
    let tall: Vec<_> = tops
        .iter()
        .copied()
        .filter(|&top| top >= LOWEST_LAYER * width)
        .collect();
    let height = tidy(commonest(&tall, |_| SAME * width)?, width);
    let (full, low): (Vec<_>, Vec<_>) =
        (meshes.iter().zip(&tops)).partition(|(_, top)| **top >= height - SAME * width);
    let ceilings: Vec<_> = full
        .iter()
        .map(|(mesh, _)| Section::under(mesh, width, height))
        .collect();
    let is_cap = |mesh: &Mesh| {
        let floor = Section::over_floor(mesh, width);
        let fits = |turned: Section| {
            ceilings
                .iter()
                .any(|ceiling| !ceiling.is_empty() && ceiling.is_like(&turned))
        };
        !floor.is_empty() && (0..4).map(|turns| floor.turned(turns)).any(fits)
    };
    let is_stacked = full.len() > 1
        && tops.iter().all(|&top| top <= 1.1 * height)
        && low.iter().any(|(mesh, _)| is_cap(mesh));
    is_stacked.then_some(height)
}

/// The up and down sockets of a piece.
pub struct Ends {
    pub up: String,
    pub down: String,
    /// Whether it needs something under it that no piece offers.
    pub is_grounded: bool,
}

/// The ends of each of `meshes`. One that no other end meets is closed.
pub fn derive(
    meshes: &[&Mesh],
    width: f32,
    height: f32,
    letters: &mut impl Iterator<Item = String>,
) -> Vec<Ends> {
    // Each distinct section, in its four turns.
    let mut shapes: Vec<[Section; 4]> = Vec::new();
    let mut identify = |section: Section| {
        if section.is_empty() {
            return None;
        }
        let known = (shapes.iter().enumerate()).find_map(|(shape, turned)| {
            Some((shape, turned.iter().position(|own| own.is_like(&section))?))
        });
        known.or_else(|| {
            shapes.push([0, 1, 2, 3].map(|turns| section.turned(turns)));
            Some((shapes.len() - 1, 0))
        })
    };
    let found: Vec<_> = (meshes.iter())
        .map(|mesh| {
            [
                Section::under(mesh, width, height),
                Section::over_floor(mesh, width),
            ]
            .map(&mut identify)
        })
        .collect();
    let is_at = |end: usize, shape| {
        (found.iter()).any(|ends| ends[end].is_some_and(|(own, _)| own == shape))
    };
    let names: Vec<_> = (0..shapes.len())
        .map(|shape| {
            (is_at(0, shape) && is_at(1, shape))
                .then(|| letters.next())
                .flatten()
        })
        .collect();
    let socket = |end: Option<(usize, usize)>| {
        let (shape, turns) = end?;
        Some(format!(
            "{}{}",
            names[shape].as_ref()?,
            marks(&shapes[shape], turns)
        ))
    };
    let ends = found.iter().map(|&[up, down]| Ends {
        up: socket(up).unwrap_or(CLOSED.into()),
        down: socket(down).unwrap_or(CLOSED.into()),
        is_grounded: down.is_some() && socket(down).is_none(),
    });
    ends.collect()
}

/// The compass marks of a section after `turns`. They lie on its axis of symmetry, so that mirroring moves them rightly.
fn marks(turned: &[Section; 4], turns: usize) -> String {
    let mirrored = turned[0].mirrored();
    let axis = (0..4).find(|&axis| mirrored.turned(axis).is_like(&turned[0]));
    let bearing = (axis.unwrap_or(0) + 2 * turns) % 8;
    if turned[0].is_like(&turned[1]) {
        String::new()
    } else if turned[0].is_like(&turned[2]) {
        format!(
            "@{},{}",
            COMPASS_MARKS[bearing % 4],
            COMPASS_MARKS[bearing % 4 + 4]
        )
    } else {
        format!("@{}", COMPASS_MARKS[bearing])
    }
}
