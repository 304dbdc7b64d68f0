//! Which cell is most urgent, and which of its options is picked.

use super::mask::Mask;
use super::queue::SETTLED;
use super::stream::Stream;
use crate::model::{Model, OptionId, Order, PAINT_WEIGHT_LIMIT, WEIGHT_ONE, fit_below, halve};

/// The weights of a model's options, and what follows from them.
pub(super) struct Weights {
    order: Order,
    exact: Vec<u32>,
    /// Whether every exact weight is 1.
    equal: bool,
    /// Scaled down to leave room for a painted factor or a logarithm.
    coarse: Vec<u32>,
    /// For `entropy`: [`log2`] of every possible sum of coarse weights.
    logs: Vec<u16>,
    /// For `entropy`: each coarse weight in the low half, and times its logarithm in the high half.
    entropy_terms: Vec<u64>,
}

impl Weights {
    pub(super) fn new(model: &Model) -> Self {
        let exact = model.option_weights();
        let mut coarse = exact.clone();
        fit_below(&mut coarse, PAINT_WEIGHT_LIMIT);
        let order = model.rules.collapse().order;
        let (mut logs, mut entropy_terms) = (Vec::new(), Vec::new());
        if order == Order::Entropy {
            logs.extend((0..=coarse.iter().sum()).map(|sum: u32| log2(sum.max(1)) as u16));
            let term = |&weight| u64::from(weight * log2(weight)) << 32 | u64::from(weight);
            entropy_terms.extend(coarse.iter().map(term));
        }
        Self {
            order,
            equal: exact.iter().all(|&weight| weight == 1),
            exact,
            coarse,
            logs,
            entropy_terms,
        }
    }

    /// The key of a cell that has `options`.
    #[inline(always)]
    pub(super) fn key<M: Mask>(&self, options: &M) -> u16 {
        let count = options.count();
        if count <= 1 {
            return SETTLED;
        }
        match self.order {
            Order::Fewest => count as u16,
            Order::Entropy => self.entropy(options),
            Order::Scanline => 0,
        }
    }

    /// In 64ths of a bit.
    fn entropy<M: Mask>(&self, options: &M) -> u16 {
        let terms: u64 = (options.options())
            .map(|option| self.entropy_terms[usize::from(option)])
            .sum();
        let (sum, weighted_logs) = (terms as u32, (terms >> 32) as u32);
        self.logs[sum as usize].saturating_sub((weighted_logs / sum) as u16) / 16
    }

    /// The exact and the coarse weight of `options` together.
    pub(super) fn sums<M: Mask>(&self, options: &M) -> [u32; 2] {
        [&self.exact, &self.coarse].map(|weights| {
            options
                .options()
                .map(|option| weights[usize::from(option)])
                .sum()
        })
    }

    /// Draws one of `options` for `cell`.
    #[inline(always)]
    pub(super) fn pick<M: Mask>(
        &self,
        model: &Model,
        cell: usize,
        options: &M,
        stream: &mut Stream,
    ) -> OptionId {
        if let Some(factors) = painted_factors(model, cell) {
            let factor = |option: usize| factors[usize::from(model.rules.options[option].tile)];
            return draw(options, stream, |option| {
                self.coarse[option] * factor(option).max(1)
            });
        }
        if self.equal {
            return options.nth(stream.below(options.count()));
        }
        draw(options, stream, |option| self.exact[option])
    }
}

#[inline(always)]
fn draw<M: Mask>(options: &M, stream: &mut Stream, weight: impl Fn(usize) -> u32) -> OptionId {
    let mut rest = stream.below(options.options().map(|option| weight(option.into())).sum());
    for option in options.options() {
        match rest.checked_sub(weight(option.into())) {
            Some(less) => rest = less,
            None => return option,
        }
    }
    unreachable!("the draw is below the sum")
}

/// The factor on each tile in `cell`, unless all are 1. Times a coarse weight, each fits a draw.
#[inline(always)]
fn painted_factors(model: &Model, cell: usize) -> Option<Vec<u32>> {
    let paints = &model.input.as_ref()?.paints;
    if paints.iter().all(|paint| paint.factors[cell] == WEIGHT_ONE) {
        return None;
    }
    // The spare entry makes the scaling the same whether or not every tile is painted.
    let mut factors = vec![WEIGHT_ONE; model.rules.tiles.len() + 1];
    for paint in paints {
        factors[usize::from(paint.tile)] = paint.factors[cell];
    }
    let limit = model.rules.generator.sum_limit() / PAINT_WEIGHT_LIMIT;
    while factors.iter().any(|&factor| factor > limit) {
        halve(&mut factors);
    }
    Some(factors)
}

/// The base-2 logarithm in 1024ths, by repeated squaring, of a number from 1 to 32,767.
fn log2(number: u32) -> u32 {
    let mut log = number.ilog2();
    let mut mantissa = number << (14 - log);
    for _ in 0..10 {
        mantissa = (mantissa * mantissa) >> 14;
        let bit = mantissa >> 15;
        (log, mantissa) = (log * 2 + bit, mantissa >> bit);
    }
    log
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_fixed_point_logarithm_is_within_two_units_of_the_real_one() {
        for number in 1..1 << 15 {
            let error = f64::from(number).log2() * 1024.0 - f64::from(super::log2(number));
            assert!((0.0..2.0).contains(&error), "{number}: {error}");
        }
    }
}
