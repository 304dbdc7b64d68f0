//! The parts of `--json` output that several commands share.

use serde::{Serialize, Serializer};

use crate::model::{NO_TILE, Rules, TileId};

/// An oriented tile.
#[derive(Serialize)]
pub(super) struct Tile<'a> {
    name: &'a str,
    turn: u8,
    mirrored: bool,
}

/// Every oriented tile, by number.
pub(super) fn tiles(rules: &Rules) -> Vec<Tile<'_>> {
    let described = rules.tiles.iter().map(|tile| Tile {
        name: &rules.kinds[usize::from(tile.kind)].name,
        turn: tile.pose().turn,
        mirrored: tile.pose().mirrored,
    });
    described.collect()
}

/// A tile's number for each cell, with -1 where there is none.
pub(super) struct Cells<'a>(pub(super) &'a [TileId]);

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(
            self.0
                .iter()
                .map(|&tile| if tile == NO_TILE { -1 } else { i32::from(tile) }),
        )
    }
}
