//! What a wrangle lets the artist change.

use schemars::JsonSchema;
use serde::Deserialize;

/// The input and the sliders of a wrangle. Neither changes a layout by being there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Controls {
    /// Whether it reads input 0.
    pub input: bool,
    /// The settings that have channels.
    pub sliders: Vec<Slider>,
}

/// A word of the `sliders` key, which stands for one channel or for several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Slider {
    Seed,
    Size,
    Cell,
    MinSockets,
    Budget,
    Weights,
    Placements,
}

impl Default for Controls {
    fn default() -> Self {
        use Slider::*;
        Self {
            input: true,
            sliders: vec![Seed, Size, Cell, MinSockets, Budget, Weights, Placements],
        }
    }
}
