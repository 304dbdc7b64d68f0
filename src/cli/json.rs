//! The parts of `--json` output that several commands share.

use serde::{Serialize, Serializer};

use crate::model::{NO_OPTION, OptionId, Rules};

/// An option. The key that lists these is `tiles`.
#[derive(Serialize)]
pub(super) struct Tile<'a> {
    name: &'a str,
    turn: u8,
    mirrored: bool,
}

/// Every option, by number.
pub(super) fn tiles(rules: &Rules) -> Vec<Tile<'_>> {
    let described = rules.options.iter().map(|option| Tile {
        name: &rules.tiles[usize::from(option.tile)].name,
        turn: option.pose().turn,
        mirrored: option.pose().mirrored,
    });
    described.collect()
}

/// An option's number for each cell, with -1 where there is none.
pub(super) struct Cells<'a>(pub(super) &'a [OptionId]);

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.iter().map(|&option| {
            if option == NO_OPTION {
                -1
            } else {
                i32::from(option)
            }
        }))
    }
}
