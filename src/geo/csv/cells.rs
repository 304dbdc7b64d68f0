//! Turns columns of cells into an attribute.

use indexmap::IndexSet;

use super::header::{Content, Field};
use crate::geo::Values;
use crate::geo::error::quote;

const BRACKETS: [char; 3] = ['(', '{', '['];

/// The cells of one column, joined.
#[derive(Clone, Default)]
pub struct Column {
    text: String,
    ends: Vec<usize>,
}

impl Column {
    pub fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.ends.push(self.text.len());
    }

    fn get(&self, row: usize) -> &str {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start..self.ends[row]]
    }
}

/// Why a row does not fit its attribute.
pub struct Fault {
    pub row: usize,
    pub cause: String,
}

pub fn values(field: &Field, columns: &[Column], delimiter: u8) -> Result<Values, Fault> {
    match (field.content, columns) {
        (Content::Text, [column]) => Ok(text(column)),
        (Content::Unknown, [column]) => match numbers(field, columns, delimiter) {
            Err(_) if holds_text(column) => Ok(text(column)),
            outcome => outcome,
        },
        _ => numbers(field, columns, delimiter),
    }
}

/// Whether a column that does not read as numbers is text, and not numbers with a slip in them.
fn holds_text(column: &Column) -> bool {
    let cells = || (0..column.ends.len()).map(|row| column.get(row));
    // The exporter writes arrays and dictionaries in brackets too.
    if cells().all(|cell| cell.starts_with(BRACKETS)) {
        return true;
    }
    let filled = cells().filter(|cell| !cell.is_empty());
    let is_number = |cell: &&str| NumberParser::default().cell(cell).is_ok();
    let numbers = filled.clone().filter(is_number).count();
    numbers == 0 || 2 * numbers < filled.count()
}

fn text(column: &Column) -> Values {
    let mut table = IndexSet::new();
    let rows = 0..column.ends.len();
    let indices = rows
        .map(|row| table.insert_full(column.get(row)).0 as u32)
        .collect();
    let table = table.into_iter().map(str::to_owned).collect();
    Values::Text { table, indices }
}

fn numbers(field: &Field, columns: &[Column], delimiter: u8) -> Result<Values, Fault> {
    let least = match field.content {
        Content::Floats(width) => width,
        _ => 1,
    };
    let mut parser = NumberParser {
        commas_part_cells: delimiter == b',',
        mark: None,
        all_whole: field.content == Content::Unknown,
        data: Vec::new(),
    };
    let mut width = least;
    for row in 0..columns[0].ends.len() {
        let fault = |cause| Fault { row, cause };
        let before = parser.data.len();
        for column in columns {
            parser.cell(column.get(row)).map_err(fault)?;
        }
        let found = parser.data.len() - before;
        if row == 0 {
            width = found.max(least);
        }
        if found != width {
            return Err(fault(format!("expected {width} numbers, found {found}")));
        }
    }
    let data = parser.data.into_iter();
    Ok(if parser.all_whole {
        let data = data.map(|value| value as i64).collect();
        Values::Int { width, data }
    } else {
        // The exporter prints 32-bit floats as doubles, and a spreadsheet then drops digits.
        let data = data.map(|value| f64::from(value as f32)).collect();
        Values::Float { width, data }
    })
}

#[derive(Default)]
struct NumberParser {
    commas_part_cells: bool,
    /// The decimal mark that the attribute has used so far.
    mark: Option<char>,
    all_whole: bool,
    data: Vec<f64>,
}

impl NumberParser {
    /// A number, or a tuple in any brackets.
    fn cell(&mut self, cell: &str) -> Result<(), String> {
        let Some(open) = cell.strip_prefix(BRACKETS) else {
            return self.number(cell);
        };
        let unclosed = || format!("the tuple {} is not closed", quote(cell));
        let tuple = open.strip_suffix([')', '}', ']']).ok_or_else(unclosed)?;
        let separator = match tuple {
            // Not a tuple, but perhaps a spreadsheet's way to write a negative number.
            _ if !tuple.contains([',', ';']) => return self.number(cell),
            _ if tuple.contains(';') => ";",
            _ if tuple.contains(", ") && !tuple.contains('.') => ", ",
            _ => ",",
        };
        tuple
            .split(separator)
            .try_for_each(|part| self.number(part.trim()))
    }

    fn number(&mut self, text: &str) -> Result<(), String> {
        if text.is_empty() {
            return Err("expected a number, but the cell is blank".into());
        }
        let mark = text.chars().find(|mark| matches!(mark, '.' | ','));
        let value = match mark {
            Some(',') => text.replacen(',', ".", 1).parse(),
            _ => text.parse(),
        };
        let value = value.map_err(|_| format!("expected a number, found {}", quote(text)))?;
        let may_group_thousands = self.commas_part_cells
            && text.split_once(',').is_some_and(|(whole, fraction)| {
                fraction.len() == 3 && !matches!(whole, "0" | "-0")
            });
        if mark.is_some_and(|mark| *self.mark.get_or_insert(mark) != mark) || may_group_thousands {
            return Err(format!(
                "cannot tell whether {} has a decimal mark or a thousands separator; \
                 save the numbers with decimal points and no grouping",
                quote(text)
            ));
        }
        self.all_whole = self.all_whole && text.parse::<i64>().is_ok();
        self.data.push(value);
        Ok(())
    }
}
