//! What every output is made from.

use crate::geo::{Class, Geometry, PrimitiveKind, TypeInfo, Values};
use crate::model::{Layout, Model, OptionId};

/// The cells that emit geometry, in order.
pub(super) fn filled_cells<'a>(
    model: &'a Model,
    layout: &'a Layout,
) -> impl Iterator<Item = (usize, OptionId)> + 'a {
    (0..layout.options.len()).filter_map(|cell| {
        let option = layout.option(cell)?;
        (!model.rules.tile_of(option).empty).then_some((cell, option))
    })
}

/// Geometry whose points carry nothing but `Cd`.
#[derive(Default)]
pub(super) struct Drawing {
    geometry: Geometry,
    colors: Vec<f64>,
}

impl Drawing {
    pub(super) fn add_point(&mut self, position: [f32; 3], color: [f32; 3]) -> u32 {
        self.geometry.positions.push(position);
        self.colors.extend(color.map(f64::from));
        self.geometry.positions.len() as u32 - 1
    }

    pub(super) fn add_primitive(
        &mut self,
        tile: PrimitiveKind,
        points: impl IntoIterator<Item = u32>,
    ) {
        self.geometry.primitives.push(tile, points);
    }

    pub(super) fn finish(mut self) -> Geometry {
        let colors = Values::Float {
            width: 3,
            data: self.colors,
        };
        self.geometry
            .point_attributes
            .insert("Cd".to_owned(), colors);
        self.geometry
            .type_info
            .set(Class::Point, "Cd", Some(TypeInfo::Color));
        self.geometry
    }
}
