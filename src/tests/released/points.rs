//! The inputs of the frozen problems. Any change to what these make would move those problems.

use std::collections::BTreeMap;

use crate::geo::{Geometry, Values};
use serde::Deserialize;

/// What each digit of a painted attribute stands for.
const FACTORS: [f64; 5] = [0.0, 0.25, 1.0, 3.0, 700.0];

/// A region with its pins and paint.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Points {
    /// Layers between `|` and rows between `/`. `_` is a hole, `.` is free and a digit is a pin.
    cells: String,
    /// From one point to the next along X, Y and Z.
    step: [f32; 3],
    /// Whether rows run down Y.
    #[serde(default)]
    upright: bool,
    /// The tile that each digit pins.
    #[serde(default)]
    names: Vec<String>,
    /// The digits of `i@turn`, repeated over the points.
    turns: Option<String>,
    /// The digits of each painted attribute, repeated over the points.
    #[serde(default)]
    paint: BTreeMap<String, String>,
}

impl Points {
    pub fn geometry(&self) -> Geometry {
        let (mut geometry, mut indices) = (Geometry::default(), Vec::new());
        for ([x, y, z], mark) in self.marks().filter(|&(_, mark)| mark != '_') {
            let along = if self.upright { [x, -z, y] } else { [x, y, z] };
            let position = [0, 1, 2].map(|axis| (along[axis] + 2.0) * self.step[axis]);
            geometry.positions.push(position);
            indices.push(mark.to_digit(10).map_or(0, |name| name + 1));
        }
        let count = indices.len();
        let repeated = |digits: &str| -> Vec<_> {
            let digits = digits.bytes().map(|digit| digit - b'0');
            digits.cycle().take(count).collect()
        };
        let mut add = |name: &str, values| geometry.point_attributes.insert(name.into(), values);
        let table = [&[String::new()], &self.names[..]].concat();
        add("name", Values::Text { table, indices });
        if let Some(turns) = &self.turns {
            let data = repeated(turns).into_iter().map(i64::from).collect();
            add("turn", Values::Int { width: 1, data });
        }
        for (name, digits) in &self.paint {
            let factor = |digit| FACTORS[usize::from(digit)];
            let data = repeated(digits).into_iter().map(factor).collect();
            add(name, Values::Float { width: 1, data });
        }
        geometry
    }

    fn marks(&self) -> impl Iterator<Item = ([f32; 3], char)> {
        self.cells.split('|').enumerate().flat_map(|(y, layer)| {
            layer.split('/').enumerate().flat_map(move |(z, row)| {
                let place = move |x| [x, y, z].map(|index: usize| index as f32);
                row.char_indices().map(move |(x, mark)| (place(x), mark))
            })
        })
    }
}

/// `result` with the names cleared on the points east of the world's origin.
pub fn with_east_cleared(mut result: Geometry) -> Geometry {
    let Values::Text { table, indices } = &mut result.point_attributes["name"] else {
        panic!("`name` is text")
    };
    table.push(String::new());
    for (index, position) in indices.iter_mut().zip(&result.positions) {
        if position[0] > 0.0 {
            *index = table.len() as u32 - 1;
        }
    }
    result
}
