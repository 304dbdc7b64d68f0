//! What can be said of a tile set without solving it.

use rustc_hash::FxHashSet;

use super::Solver;
use super::restrictions::restrictions;
use crate::model::{Method, Model, Side, TileId, TileMask};

/// The proof gives up after this many distinct sets of options.
const PROOF_LIMIT: usize = 20_000;

/// The tiles that the rules keep out of every cell of this grid. All, if the grid is impossible.
pub fn unplaceable_tiles(model: &Model) -> Vec<TileId> {
    let placeable = Solver::new(model).placeable();
    (0..placeable.len() as TileId)
        .filter(|&tile| !placeable[usize::from(tile)])
        .collect()
}

/// Whether no pick can ever lead to a contradiction. False means only that no proof was found.
///
/// There are two proofs. Either opening one more side of a tile always gives another legal tile, or
/// some tile fits whatever stands round a cell.
pub fn cannot_contradict(model: &Model) -> bool {
    let rules = &model.rules;
    let has_counts = rules.kinds.iter().any(|kind| kind.count.is_some());
    if rules.method == Method::Scatter || rules.connect.is_some() || has_counts {
        return false;
    }
    let mut tiles = rules.tiles_where(|_| true);
    let restrictions = restrictions(model);
    for restriction in &restrictions {
        match restriction.cells {
            None => tiles.intersect_with(&restriction.tiles),
            Some(_) => return false,
        }
    }
    !tiles.is_clear() && (opens_freely(model, &tiles) || fills_any_gap(model, &tiles))
}

/// Opening every edge that no decision has closed then completes any arc-consistent grid.
fn opens_freely(model: &Model, tiles: &TileMask) -> bool {
    let (rules, grid) = (&model.rules, model.grid());
    let shapes: FxHashSet<u8> = tiles.ones().map(|tile| rules.tiles[tile].open).collect();
    let meets_its_like = |side: Side, tile: usize| {
        tiles.ones().all(|other| {
            rules.adjacency.fits(tile as TileId, side, other as TileId)
                == (rules.tiles[tile].is_open(side) == rules.tiles[other].is_open(side.opposite()))
        })
    };
    rules.sides().iter().all(|&side| {
        // On a shorter ring, one pick could close two sides of the same neighbour.
        (!grid.wrap[side.axis()] || grid.size.axes()[side.axis()] > 2)
            && shapes
                .iter()
                .all(|shape| shapes.contains(&(shape | 1 << side.index())))
            && tiles.ones().all(|tile| meets_its_like(side, tile))
    })
}

fn fills_any_gap(model: &Model, tiles: &TileMask) -> bool {
    let adjacency = &model.rules.adjacency;
    let mut gaps = FxHashSet::from_iter([tiles.clone()]);
    for &side in model.rules.sides() {
        let demands: FxHashSet<_> = tiles
            .ones()
            .map(|tile| adjacency.fitting(tile as TileId, side))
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
