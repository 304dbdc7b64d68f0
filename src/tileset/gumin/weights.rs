//! Weights, which in Gumin's program are any real numbers.

use super::xml::Element;
use crate::diagnostic::Diagnostic;
use crate::model::{MAX_WEIGHT, quantize};
use crate::tileset::error::{Checked, problem, quote};

/// The weight of each of `tiles`, as near as the model can hold it. One that is not 0 stays above 0.
pub fn read(tiles: &[&Element], warnings: &mut Vec<Diagnostic>) -> Checked<Vec<u32>> {
    let weights: Vec<_> =
        (tiles.iter().map(|tile| written(tile, warnings))).collect::<Checked<_>>()?;
    // Only their ratios count, so weights past the limit shrink together.
    let excess = weights.iter().fold(1.0, |excess: f64, weight| {
        excess.max(weight / f64::from(MAX_WEIGHT))
    });
    let held = |weight: f64| (quantize(weight / excess) as u32).max((weight > 0.0).into());
    Ok(weights.into_iter().map(held).collect())
}

/// Ports write numbers as their computer's language does, and so some with a decimal comma.
fn written(tile: &Element, warnings: &mut Vec<Diagnostic>) -> Checked<f64> {
    let text = tile.get("weight").unwrap_or("1");
    let parsed = text.replace(',', ".").parse().ok();
    let Some(weight) = parsed.filter(|weight: &f64| weight.is_finite() && *weight >= 0.0) else {
        let message = format!("the weight {} is not a number of 0 or more", quote(text));
        return Err(problem(&tile.span, message, "write it like `0.5`"));
    };
    if weight >= 1.0
        && text
            .split_once(',')
            .is_some_and(|(_, decimals)| decimals.len() == 3)
    {
        let message = format!("the weight {} is read as {weight}", quote(text));
        let help = "a comma is a decimal comma: leave it out of thousands";
        warnings.push(Diagnostic::warning(message, tile.span.clone()).with_help(help));
    }
    Ok(weight)
}
