//! Why geometry cannot serve as input 0, and what in it is ignored.

/// Why geometry cannot serve as input 0. The wrangle stops for the same reasons.
#[derive(Debug, thiserror::Error, PartialEq)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum InputError {
    #[error("the scatter method takes no input")]
    Scatter,
    #[error("the tile set says `input = false`, so its wrangle reads no input; remove that line")]
    Unread,
    #[error(
        "along {axis} the points are {spacing} apart, which is {cells} cells, so none touch; set `cell` to {spacing}"
    )]
    Sparse {
        axis: char,
        spacing: f32,
        cells: u32,
    },
    #[error(
        "the points span more than the limit of {limit} cells; is `cell` as large as their spacing?"
    )]
    TooLarge { limit: usize },
    #[error(
        "point {point} at {position:?} is off the grid that starts at {origin:?} with step {cell:?}: {cause}"
    )]
    OffGrid {
        point: usize,
        position: [f32; 3],
        origin: [f32; 3],
        cell: [f32; 3],
        cause: String,
    },
    #[error("points {first} and {second} are in the same cell")]
    Doubled { first: u32, second: usize },
    #[error("point {point} is named `{name}`, which is no tile; the nearest is `{nearest}`")]
    UnknownName {
        point: usize,
        name: String,
        nearest: String,
    },
    #[error(
        "point {point} pins `{name}` with a turn or mirroring that the tile set does not permit"
    )]
    Pose { point: usize, name: String },
    #[error("`{attribute}` of point {point} is not a finite number")]
    NotFinite { point: usize, attribute: String },
    #[error(
        "its `wfc_layout` does not go with its `wfc_size` and `wfc_cell`, or with these tiles; delete the `wfc_` attributes to use the points alone"
    )]
    Record,
}

/// A `weight_` attribute that nothing reads. The wrangle warns of the same.
#[derive(Debug, thiserror::Error, PartialEq)]
#[error("`{attribute}` {}", match nearest {
    Some(nearest) => format!("names no tile, and is ignored; the nearest is `{nearest}`"),
    None => "is ignored, as a sample has no weights to paint".to_owned(),
})]
pub struct InputWarning {
    /// Its name.
    pub attribute: String,
    /// The attribute that may have been meant.
    pub nearest: Option<String>,
}
