//! The `weight_` attributes of input 0.

use super::input_error::{InputError, InputWarning};
use crate::geo::Geometry;
use crate::model::{InputCell, MAX_FACTOR, Model, Paint, Rules, WEIGHT_ONE, identifier, quantize};
use crate::text;

const PREFIX: &str = "weight_";

/// The `weight_` attributes of `geometry` that `model` ignores.
pub fn input_warnings(model: &Model, geometry: &Geometry) -> Vec<InputWarning> {
    if model.rules.is_scatter() || !model.rules.controls.input {
        return Vec::new();
    }
    let known = attributes(&model.rules);
    let names = geometry.point_attributes.keys();
    let ignored = names.filter(|name| name.starts_with(PREFIX) && !known.contains(name));
    let warn = |name: &String| InputWarning {
        attribute: name.clone(),
        nearest: text::nearest(name, &known).cloned(),
    };
    ignored.map(warn).collect()
}

/// The attribute of each tile, unless the set has no weights.
fn attributes(rules: &Rules) -> Vec<String> {
    let tiles = rules.tiles.iter().filter(|_| rules.has_weights());
    tiles
        .map(|tile| format!("{PREFIX}{}", identifier(&tile.name)))
        .collect()
}

pub(super) fn read(
    rules: &Rules,
    geometry: &Geometry,
    cells: &[InputCell],
) -> Result<Vec<Paint>, InputError> {
    let mut paints = Vec::new();
    for (tile, attribute) in (0..).zip(attributes(rules)) {
        let Some(values) = geometry.point_attributes.get(&attribute) else {
            continue;
        };
        let factor = |cell: &InputCell| {
            let Some(point) = cell.point.map(|point| point as usize) else {
                return Ok(WEIGHT_ONE);
            };
            match values.number(point, 0).map(|factor| factor as f32) {
                Some(factor) if factor.is_finite() => {
                    Ok(quantize(factor.clamp(0.0, MAX_FACTOR).into()) as u32)
                }
                _ => Err(InputError::NotFinite {
                    point,
                    attribute: attribute.clone(),
                }),
            }
        };
        let factors = cells.iter().map(factor).collect::<Result<_, _>>()?;
        paints.push(Paint { tile, factors });
    }
    Ok(paints)
}
