//! What follows the last decision: a sample's edges, and the poses of look-alike options.

use super::stream::{Purpose, Stream};
use super::windows::window_of;
use crate::model::{Layout, Model, NO_OPTION, OptionId, Pose, Poses, Sample};

pub(super) fn complete(model: &Model, seed: u32, layout: &mut Layout) {
    if let Some(sample) = model.rules.sample() {
        fill_edges(model, sample, layout);
    } else if model.rules.tiles.iter().any(|tile| tile.spin)
        || model.pinned_cells().next().is_some()
    {
        layout.poses = choose_poses(model, seed, layout);
    }
}

/// Reads the cells that start no window from those that do, and cuts out the region.
fn fill_edges(model: &Model, sample: &Sample, layout: &mut Layout) {
    let mut first_option = vec![NO_OPTION; model.rules.tiles.len()];
    for (number, option) in model.rules.options.iter().enumerate().rev() {
        first_option[usize::from(option.tile)] = number as OptionId;
    }
    // Backwards, since a window comes before the cells that it shows.
    for cell in (0..layout.options.len()).rev() {
        if layout.options[cell] == NO_OPTION {
            let (window, place) = window_of(model, cell);
            let tile = sample.patterns[usize::from(layout.options[window])][place];
            layout.options[cell] = first_option[usize::from(tile)];
            layout.steps[cell] = layout.steps[window];
        }
        if !model.in_region(cell) {
            layout.options[cell] = NO_OPTION;
        }
    }
}

fn choose_poses(model: &Model, seed: u32, layout: &Layout) -> Vec<Pose> {
    let rules = &model.rules;
    let mut pinned = vec![Poses::ANY; layout.options.len()];
    // Of two pins on one cell, the input's comes later and says how the module is turned.
    for (cell, pin) in model.pinned_cells() {
        pinned[cell] = pin.poses;
    }
    let mut stream = Stream::new(rules.generator, seed, Purpose::Spin);
    let choose = |(cell, pinned): (usize, Poses)| {
        let Some(option) = layout.option(cell) else {
            return Pose::default();
        };
        let poses = Poses(rules.options[usize::from(option)].poses.0 & pinned.0);
        let choices = poses.0.count_ones();
        let place = if rules.tile_of(option).spin && choices > 1 {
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
