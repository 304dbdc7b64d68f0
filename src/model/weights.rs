//! Weights as integers, so that no decision rests on a float.

use super::limits::{MAX_WEIGHT, WEIGHT_ONE};
use super::problem::Model;
use super::rules::{Generator, Rules};

/// Weights sum to less than this before painted factors multiply them.
pub(crate) const PAINT_WEIGHT_LIMIT: u32 = 1 << 15;

/// `floor(1024 x + 0.5)`.
pub fn quantize(value: f64) -> i64 {
    (value * f64::from(WEIGHT_ONE) + 0.5).floor() as i64
}

impl Generator {
    /// The weights of one draw sum to less than this.
    pub(crate) fn sum_limit(self) -> u32 {
        match self {
            Self::ChaCha8 => 1 << 30,
            Self::Houdini => 1 << 24,
        }
    }
}

impl Rules {
    /// The largest quantized weight of a tile: times any option's share, it fits 31 bits.
    pub fn weight_limit(&self) -> u32 {
        let share = self
            .options
            .iter()
            .map(|option| option.share)
            .max()
            .unwrap_or(1);
        (MAX_WEIGHT * WEIGHT_ONE).min(i32::MAX as u32 / share)
    }
}

impl Model {
    /// The weight of each option in a draw.
    ///
    /// An option of weight 0 stands only where it is pinned, and counts as 1 there.
    pub fn option_weights(&self) -> Vec<u32> {
        let of_tile = &self.settings.weights;
        let mut weights: Vec<u32> = (self.rules.options.iter())
            .map(|option| option.share * of_tile[usize::from(option.tile)])
            .collect();
        let divisor = weights
            .iter()
            .fold(0, |divisor, &weight| self::divisor(divisor, weight));
        for weight in &mut weights {
            *weight = (*weight / divisor.max(1)).max(1);
        }
        fit_below(&mut weights, self.rules.generator.sum_limit());
        weights
    }
}

/// Halves all of `weights` until their sum is below `limit`.
pub(crate) fn fit_below(weights: &mut [u32], limit: u32) {
    while weights.iter().map(|&weight| u64::from(weight)).sum::<u64>() >= u64::from(limit) {
        halve(weights);
    }
}

/// Rounds up, so that what could be drawn still can.
pub(crate) fn halve(values: &mut [u32]) {
    for value in values {
        *value -= *value / 2;
    }
}

/// The greatest common divisor.
pub(crate) fn divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { divisor(b, a % b) }
}
