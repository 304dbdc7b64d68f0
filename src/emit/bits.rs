//! How a wrangle with few tiles keeps their options as bits.

use std::borrow::Borrow;

use crate::model::{Order, Rules};

/// The tiles in one int, which keeps the sum of two clear of the sign.
pub(super) const WORD_TILES: usize = 30;
/// With more tiles than this, counting faces takes fewer instructions.
pub(super) const MAX_TILES: usize = 2 * WORD_TILES;

pub(super) struct Bits {
    /// For each word of a mask, the ending of the names that belong to it.
    pub(super) words: &'static [&'static str],
    pub(super) bytes: Vec<Byte>,
    pub(super) tables: Vec<RowTable>,
}

/// Up to eight tiles, with a row for each subset of them.
pub(super) struct Byte {
    end_tile: usize,
    /// The expression for the row of a mask's subset, counted from the first byte's rows.
    pub(super) row: String,
}

/// One array of facts, with a row for each set of options.
pub(super) struct RowTable {
    pub(super) name: String,
    /// The variable that holds the fact for one tile, and the expression that gives it.
    pub(super) own: String,
    pub(super) of_tile: String,
    /// The fact for no tile at all.
    pub(super) of_nothing: &'static str,
    /// The operator that joins the facts of two disjoint sets.
    pub(super) merge: char,
}

impl Bits {
    pub(super) fn new(rules: &Rules) -> Self {
        let tiles = rules.options.len().min(MAX_TILES);
        let words = &["", "2"][..tiles.div_ceil(WORD_TILES)];
        let (mut bytes, mut rows) = (Vec::new(), 0);
        for (word, ending) in words.iter().enumerate() {
            let length = WORD_TILES.min(tiles - word * WORD_TILES);
            for shift in (0..length).step_by(8) {
                let mut row = format!("mask{ending}");
                if shift > 0 {
                    row = format!("shr({row}, {shift})");
                }
                if shift + 8 < length {
                    row = format!("({row} & 255)");
                }
                if rows > 0 {
                    row = format!("{rows} + {row}");
                }
                let width = 8.min(length - shift);
                bytes.push(Byte {
                    end_tile: word * WORD_TILES + shift + width,
                    row,
                });
                rows += 1 << width;
            }
        }
        Self {
            words,
            bytes,
            tables: row_tables(rules, words),
        }
    }

    pub(super) fn is_wide(&self) -> bool {
        self.words.len() > 1
    }

    /// The first tile of each byte, and the number after the last tile.
    pub(super) fn byte_tiles(&self) -> Vec<u32> {
        [0].into_iter()
            .chain(self.bytes.iter().map(|byte| byte.end_tile as u32))
            .collect()
    }

    /// The expression for one word of the options of `cell`.
    pub(super) fn word_of(&self, cell: &str, word: impl Borrow<usize>) -> String {
        match (self.is_wide(), word.borrow()) {
            (false, _) => format!("wave[{cell}]"),
            (true, 0) => format!("wave[{cell} * 2]"),
            (true, _) => format!("wave[{cell} * 2 + 1]"),
        }
    }

    /// The expression that joins the rows of every byte.
    pub(super) fn merged(&self, table: &RowTable) -> String {
        let rows: Vec<_> = (0..self.bytes.len())
            .map(|byte| format!("{}[byte{byte}]", table.name))
            .collect();
        let lines: Vec<_> = rows
            .chunks(4)
            .map(|rows| rows.join(&format!(" {} ", table.merge)))
            .collect();
        lines.join(&format!("\n            {} ", table.merge))
    }
}

fn row_tables(rules: &Rules, words: &[&str]) -> Vec<RowTable> {
    let sum = |name: &str, own: &str, of_tile: &str| RowTable {
        name: name.to_owned(),
        own: own.to_owned(),
        of_tile: of_tile.to_owned(),
        of_nothing: "0",
        merge: '+',
    };
    let mut tables = vec![sum("row_keys", "count", "1")];
    if rules.collapse().order == Order::Entropy {
        tables.push(sum("row_weights", "weight", "coarse_weights[tile]"));
        tables.push(sum("row_logs", "logs", "weighted_logs[tile]"));
    }
    for side in rules.sides() {
        tables.extend(words.iter().map(|ending| RowTable {
            name: format!("{}_bans{ending}", side.name()),
            own: format!("{}{ending}", side.name()),
            of_tile: format!("FULL - tile_fits{ending}[tile * SIDES + {}]", side.index()),
            of_nothing: "FULL",
            merge: '&',
        }));
    }
    tables
}
