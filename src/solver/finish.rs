//! What follows the last decision: a sample's edges, and the poses of look-alike tiles.

use super::restrictions::window_of;
use super::stream::{Purpose, Stream};
use crate::model::{Layout, Model, NO_TILE, Pose, Poses, Sample, TileId};

pub(super) fn complete(model: &Model, seed: u32, layout: &mut Layout) {
    if let Some(sample) = &model.rules.sample {
        fill_edges(model, sample, layout);
    } else if model.rules.kinds.iter().any(|kind| kind.spin)
        || model.pinned_cells().next().is_some()
    {
        layout.poses = choose_poses(model, seed, layout);
    }
}

/// Reads the cells that start no window from those that do, and cuts out the region.
fn fill_edges(model: &Model, sample: &Sample, layout: &mut Layout) {
    let mut first_tile = vec![NO_TILE; model.rules.kinds.len()];
    for (number, tile) in model.rules.tiles.iter().enumerate().rev() {
        first_tile[usize::from(tile.kind)] = number as TileId;
    }
    // Backwards, since a window comes before the cells that it shows.
    for cell in (0..layout.tiles.len()).rev() {
        if layout.tiles[cell] == NO_TILE {
            let (window, place) = window_of(model, cell);
            let kind = sample.patterns[usize::from(layout.tiles[window])][place];
            layout.tiles[cell] = first_tile[usize::from(kind)];
            layout.steps[cell] = layout.steps[window];
        }
        if !model.in_region(cell) {
            layout.tiles[cell] = NO_TILE;
        }
    }
}

fn choose_poses(model: &Model, seed: u32, layout: &Layout) -> Vec<Pose> {
    let rules = &model.rules;
    let mut pinned = vec![Poses::ANY; layout.tiles.len()];
    // Of two pins on one cell, the input's comes later and says how the module is turned.
    for (cell, pin) in model.pinned_cells() {
        pinned[cell] = pin.poses;
    }
    let mut stream = Stream::new(rules.generator, seed, Purpose::Spin);
    let choose = |(cell, pinned): (usize, Poses)| {
        let Some(tile) = layout.tile(cell) else {
            return Pose::default();
        };
        let poses = Poses(rules.tiles[usize::from(tile)].poses.0 & pinned.0);
        let choices = poses.0.count_ones();
        let place = if rules.kind_of(tile).spin && choices > 1 {
            stream.below(choices)
        } else {
            0
        };
        poses
            .iter()
            .nth(place as usize)
            .expect("a pinned cell's tile has a pinned pose")
    };
    pinned.into_iter().enumerate().map(choose).collect()
}
