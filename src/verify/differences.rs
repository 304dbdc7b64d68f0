//! What a comparison found, and how it reads.

use std::fmt;

use serde::Serialize;

use crate::text;

/// How many cells are put into words.
const LISTED: usize = 12;

/// The answer to "is it the same?".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It is, and a solved layout showed so.
    Agrees,
    /// It is not.
    Differs,
    /// There was too little to go by.
    Unknown,
}

/// How some geometry differs from the solver's result. Its words can hold the artist's text.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Differences {
    /// The first decision that differs, where the order was recorded.
    pub(crate) first_step: Option<StepDifference>,
    /// Every cell whose geometry or recorded option differs, in order.
    pub cells: Vec<usize>,
    /// What differs in the first of those cells.
    pub(crate) cell_details: Vec<String>,
    /// How the geometry as a whole was moved or scaled. Cells are compared with that undone.
    pub(crate) moved: Option<Placement>,
    /// The differences that belong to no cell.
    pub(crate) others: Vec<String>,
    /// The attributes that an export does not have, and that were left out of the comparison.
    pub(crate) not_compared: Vec<String>,
}

/// The place where two collapse orders part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct StepDifference {
    /// The number of the decision, from 0.
    pub step: usize,
    /// What the solver decided, unless it had finished.
    pub expected: Option<Pick>,
    /// What was recorded, unless the record ends there.
    pub found: Option<Pick>,
}

/// A decision, by number and in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Pick {
    /// The cell's number.
    pub cell: i64,
    /// The option's number.
    pub option: i64,
    /// The option's name and the cell's place.
    pub label: String,
}

/// A scaling about the world's origin, and then a move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Placement {
    /// Along X, Y and Z.
    pub scale: [f32; 3],
    /// Along X, Y and Z.
    pub offset: [f32; 3],
}

impl Differences {
    /// Whether nothing differs.
    pub(crate) fn is_same(&self) -> bool {
        self.moved.is_none() && self.is_same_but_for_placement()
    }

    pub(super) fn is_same_but_for_placement(&self) -> bool {
        self.first_step.is_none() && self.cells.is_empty() && self.others.is_empty()
    }

    pub(super) fn add_cell(&mut self, cell: usize, detail: impl FnOnce() -> String) {
        self.cells.push(cell);
        if self.cell_details.len() < LISTED {
            self.cell_details.push(detail());
        }
    }

    /// A line for each difference, the most telling first.
    pub fn lines(&self) -> Vec<String> {
        let mut lines: Vec<_> = self.first_step.iter().map(ToString::to_string).collect();
        lines.extend(self.moved.map(|placement| {
            if self.is_same_but_for_placement() {
                format!("the layout is the same, and the geometry was only {placement} as a whole")
            } else {
                format!("the geometry was {placement} as a whole")
            }
        }));
        lines.extend(self.others.iter().cloned());
        match self.cells.len() {
            0 => {}
            1 => lines.push("1 cell differs:".to_owned()),
            count => lines.push(format!("{count} cells differ:")),
        }
        let details = text::and_more(&self.cell_details, self.cells.len());
        lines.extend(details.iter().map(|detail| format!("  {detail}")));
        lines
    }
}

impl fmt::Display for StepDifference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [expected, found] = [&self.expected, &self.found]
            .map(|pick| pick.as_ref().map_or("nothing more", |pick| &pick.label));
        let step = self.step;
        write!(
            f,
            "step {step} is the first to differ: the solver picks {expected}, the wrangle {found}"
        )
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = |value: f32| (f64::from(value) * 1e4).round() / 1e4 + 0.0;
        let scaled = match self.scale.map(short) {
            [1.0, 1.0, 1.0] => None,
            [x, y, z] if x == y && y == z => Some(format!("scaled by {x}")),
            [x, y, z] => Some(format!("scaled by ({x}, {y}, {z})")),
        };
        let [x, y, z] = self.offset.map(short);
        match scaled {
            Some(scaled) if [x, y, z] == [0.0; 3] => f.write_str(&scaled),
            Some(scaled) => write!(f, "{scaled} and moved by ({x}, {y}, {z})"),
            None => write!(f, "moved by ({x}, {y}, {z})"),
        }
    }
}
