//! What a wrangle with few tiles remembers about each set of options.

use crate::model::{Order, Rules};

/// Up to this many tiles are the bits of one int, well clear of its sign. More need counters.
pub(super) const MASK_TILES: usize = 30;

/// One array of facts, with a row for each set of options.
pub(super) struct RowTable {
    pub(super) name: String,
    /// The variable that holds the fact for one tile, and the expression that gives it.
    pub(super) own: &'static str,
    pub(super) of_tile: String,
    /// The fact for no tile at all.
    pub(super) of_nothing: &'static str,
    /// The operator that joins the facts of two disjoint sets.
    pub(super) merge: char,
}

pub(super) fn row_tables(rules: &Rules) -> Vec<RowTable> {
    let sum = |name: &str, own, of_tile: &str| RowTable {
        name: name.to_owned(),
        own,
        of_tile: of_tile.to_owned(),
        of_nothing: "0",
        merge: '+',
    };
    let mut tables = vec![sum("row_keys", "count", "1")];
    if rules.order == Order::Entropy {
        tables.push(sum("row_weights", "weight", "coarse_weights[tile]"));
        tables.push(sum("row_logs", "logs", "weighted_logs[tile]"));
    }
    tables.extend(rules.sides().iter().map(|side| RowTable {
        name: format!("{}_bans", side.name()),
        own: side.name(),
        of_tile: format!("EVERY_TILE - tile_fits[tile * SIDES + {}]", side.index()),
        of_nothing: "EVERY_TILE",
        merge: '&',
    }));
    tables
}
