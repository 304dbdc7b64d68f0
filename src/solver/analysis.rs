//! What can be said of a tile set without solving it.

use rustc_hash::FxHashSet;

use super::Solver;
use super::restrictions::restrictions;
use crate::model::{Model, OptionId, OptionMask, Side};

/// The proof gives up after this many distinct sets of options.
const PROOF_LIMIT: usize = 20_000;

/// The options that the rules keep out of every cell of this grid. All, if the grid is impossible.
pub fn unplaceable_options(model: &Model) -> Vec<OptionId> {
    let placeable = Solver::new(model).placeable();
    (0..placeable.len() as OptionId)
        .filter(|&option| !placeable[usize::from(option)])
        .collect()
}

/// Whether no pick can ever lead to a contradiction. False means only that no proof was found.
///
/// There are two proofs. Either opening one more side of an option always gives another legal option, or
/// some option fits whatever stands round a cell.
pub fn cannot_contradict(model: &Model) -> bool {
    let rules = &model.rules;
    let has_counts = !rules.collapse().counts.is_empty();
    if rules.is_scatter() || rules.collapse().network.is_some() || has_counts {
        return false;
    }
    let mut options = rules.options_where(|_| true);
    let restrictions = restrictions(model);
    for restriction in &restrictions {
        match restriction.cells {
            None => options.intersect_with(&restriction.options),
            Some(_) => return false,
        }
    }
    !options.is_clear() && (opens_freely(model, &options) || fills_any_gap(model, &options))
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
