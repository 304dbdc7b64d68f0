//! What can be said of a tile set without solving it.

use rustc_hash::FxHashSet;

use super::rules::restrictions;
use super::seeds::Solver;
use crate::model::{Model, OptionId, OptionMask, Setting, Side, Size};

/// The proof gives up after this many distinct sets of options.
const PROOF_LIMIT: usize = 20_000;

/// The options that the rules keep out of every cell of this grid. All, if the grid is impossible.
pub fn unplaceable_options(model: &Model) -> Vec<OptionId> {
    let placeable = Solver::new(model).0.placeable();
    (0..placeable.len() as OptionId)
        .filter(|&option| !placeable[usize::from(option)])
        .collect()
}

/// Whether no pick can ever lead to a contradiction. False means only that no proof was found.
///
/// There are two proofs. Either opening one more side of an option always gives another legal option, or
/// some option fits whatever stands round a cell.
pub fn cannot_contradict(model: &Model) -> bool {
    let (collapse, restrictions) = (model.rules.collapse(), restrictions(model));
    let is_watched = collapse.network.is_some() || !collapse.counts.is_empty();
    let is_even = restrictions.list.iter().all(|own| own.cells.is_none());
    if model.rules.is_scatter() || is_watched || !is_even || restrictions.refusal.is_some() {
        return false;
    }
    let options = restrictions.everywhere();
    !options.is_clear() && (opens_freely(model, &options) || fills_any_gap(model, &options))
}

/// Whether [`cannot_contradict`] holds whatever is done to the wrangle's sliders and input.
pub(crate) fn never_contradicts(model: &Model) -> bool {
    let (rules, collapse) = (&model.rules, model.rules.collapse());
    // What these leave in a cell depends on the size.
    let has_places =
        rules.wrap.contains(&true) || !collapse.pins.is_empty() || !collapse.layers.is_empty();
    if rules.controls.input || has_places {
        return false;
    }
    let mut fewest_sockets = model.settings.min_sockets..=model.settings.min_sockets;
    for channel in model.channels() {
        match channel.setting {
            Setting::Weight(_) => return false,
            Setting::MinSockets => fewest_sockets = 0..=channel.range[1] as u32,
            _ => {}
        }
    }
    let mut model = model.clone();
    model.settings.size = Size::new(2, 1, 2);
    fewest_sockets.all(|fewest| {
        model.settings.min_sockets = fewest;
        cannot_contradict(&model)
    })
}

/// Opening every edge that no decision has closed then completes any arc-consistent grid.
fn opens_freely(model: &Model, options: &OptionMask) -> bool {
    let (rules, grid) = (&model.rules, model.grid());
    let shapes: FxHashSet<u8> = options
        .ones()
        .map(|option| rules.options[option].open)
        .collect();
    let meets_its_like = |side: Side, option: usize| {
        options.ones().all(|other| {
            rules
                .adjacency
                .fits(option as OptionId, side, other as OptionId)
                == (rules.options[option].is_open(side.index())
                    == rules.options[other].is_open(side.opposite().index()))
        })
    };
    rules.sides().iter().all(|&side| {
        // On a shorter ring, one pick could close two sides of the same neighbour.
        (!grid.wrap[side.axis()] || grid.size.axes()[side.axis()] > 2)
            && shapes
                .iter()
                .all(|shape| shapes.contains(&(shape | 1 << side.index())))
            && options.ones().all(|option| meets_its_like(side, option))
    })
}

fn fills_any_gap(model: &Model, options: &OptionMask) -> bool {
    let adjacency = &model.rules.adjacency;
    let mut gaps = FxHashSet::from_iter([options.clone()]);
    for &side in model.rules.sides() {
        let demands: FxHashSet<_> = options
            .ones()
            .map(|option| adjacency.fitting(option as OptionId, side))
            .collect();
        if gaps.len() * demands.len() > PROOF_LIMIT {
            return false;
        }
        gaps = (gaps.iter())
            .flat_map(|gap| demands.iter().map(move |&demand| gap & demand))
            .collect();
    }
    gaps.iter().all(|gap| !gap.is_clear())
}
