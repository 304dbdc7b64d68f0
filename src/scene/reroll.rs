//! An earlier result as the input. Its empty cells have no points, so its record stands in for them.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::record;
use crate::geo::Geometry;
use crate::model::{Grid, InputCell, OptionId, Pinned, Poses, Rules, Topology};

/// Pins each cell that was empty and has no point, unless the nearest other cell is free.
pub(super) fn keep_empty_cells(
    rules: &Rules,
    grid: Grid,
    geometry: &Geometry,
    recorded: &[i64],
    cells: &mut [InputCell],
) {
    let pins = empty_pins(rules, geometry);
    // Whether each cell goes with a pinned one, once that is known.
    let mut stays = vec![None; cells.len()];
    for ((cell, &option), stays) in cells.iter_mut().zip(recorded).zip(&mut stays) {
        let was_empty = usize::try_from(option)
            .ok()
            .and_then(|option| *pins.get(option)?);
        match was_empty.filter(|_| cell.point.is_none()) {
            Some(pin) => cell.pin = Some(pin),
            None => *stays = cell.inside.then_some(cell.pin.is_some()),
        }
    }
    // The free cells spread first, so they win a tie.
    let known = &stays;
    let sources = |pinned| (0..known.len()).filter(move |&cell| known[cell] == Some(pinned));
    let mut reached: VecDeque<_> = sources(false).chain(sources(true)).collect();
    while let Some(cell) = reached.pop_front() {
        for link in (0..rules.shape.sides()).filter_map(|side| grid.link(cell, side)) {
            if stays[link.cell].is_none() {
                stays[link.cell] = stays[cell];
                reached.push_back(link.cell);
            }
        }
    }
    for (cell, stays) in cells.iter_mut().zip(stays) {
        cell.pin = cell.pin.filter(|_| stays == Some(true));
    }
}

/// For each option of the record, the pin that keeps it if it is an empty one of these tiles.
fn empty_pins(rules: &Rules, geometry: &Geometry) -> Vec<Option<Pinned>> {
    let empty: FxHashMap<_, _> = (0..rules.options.len() as OptionId)
        .filter(|&option| rules.tile_of(option).empty)
        .map(|option| {
            (
                rules.option_label(option),
                &rules.options[usize::from(option)],
            )
        })
        .collect();
    let labels = record::text_array(&geometry.detail_attributes, "wfc_tiles").unwrap_or_default();
    let pin = |label| {
        empty.get(label).map(|option| Pinned {
            tile: option.tile,
            poses: if rules.sample().is_some() {
                Poses::ANY
            } else {
                option.poses
            },
        })
    };
    labels.iter().map(pin).collect()
}
