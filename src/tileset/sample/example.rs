//! A sample as it was read, whatever its source.

use std::collections::BTreeMap;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::model::MAX_OPTIONS;
use crate::tileset::file::LegendTable;
use crate::tileset::value::At;

/// The most cells in a sample.
pub const MAX_CELLS: usize = 1 << 22;

/// A sample as it was read.
pub struct Example {
    pub width: usize,
    /// Places in `symbols`, row by row from the north-west.
    pub cells: Vec<u16>,
    pub symbols: Vec<Symbol>,
}

/// A character, colour or point name.
pub struct Symbol {
    /// What the legend calls it by.
    pub key: String,
    pub color: Option<[f32; 3]>,
}

pub type Legend = BTreeMap<String, At<LegendTable>>;

impl Example {
    /// Takes the cells row by row. `describe` is given each new value and the cell that has it.
    pub fn new<T: Copy + Eq + Hash>(
        width: usize,
        values: impl IntoIterator<Item = T>,
        describe: impl Fn(T, usize) -> Symbol,
    ) -> Result<Self, String> {
        let mut numbers = FxHashMap::default();
        let (mut cells, mut symbols) = (Vec::new(), Vec::new());
        for value in values {
            let number = *numbers.entry(value).or_insert_with(|| {
                symbols.push(describe(value, cells.len()));
                symbols.len() as u16 - 1
            });
            cells.push(number);
            if symbols.len() > MAX_OPTIONS {
                return Err(format!(
                    "the sample has more than {MAX_OPTIONS} colours or names"
                ));
            }
            if cells.len() > MAX_CELLS {
                return Err(format!("the sample has more than {MAX_CELLS} cells"));
            }
        }
        Ok(Self {
            width,
            cells,
            symbols,
        })
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }
}
