//! The geometry that a layout becomes.

use super::{Frame, curves, points, record};
use crate::geo::{Geometry, PrimitiveKind, Values};
use crate::model::{Layout, Model, OptionId, Output};

/// What the wrangle makes of `layout`. `input` is the geometry that `model.input` was read from.
pub fn build(model: &Model, layout: &Layout, input: Option<&Geometry>) -> Geometry {
    let mut geometry = match model.rules.look.output {
        Output::Points => points::build(model, layout, input),
        Output::Arms => arms(model, layout),
        Output::Curves => curves::build(model, layout),
        Output::Pixels => pixels(model, layout),
    };
    if let Some(input) = input {
        geometry.detail_attributes = input.detail_attributes.clone();
    }
    geometry
        .detail_attributes
        .extend(record::attributes(model, layout));
    geometry
}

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
    }
}

fn arms(model: &Model, layout: &Layout) -> Geometry {
    let (frame, mut drawing) = (Frame::of(model), Drawing::default());
    for (cell, option) in filled_cells(model, layout) {
        let color = model.rules.color_of(option);
        for &side in model
            .rules
            .sides()
            .iter()
            .filter(|&&side| model.rules.options[usize::from(option)].is_open(side.index()))
        {
            let ends =
                [None, Some(side)].map(|end| drawing.add_point(frame.arm_point(cell, end), color));
            drawing.add_primitive(PrimitiveKind::Open, ends);
        }
    }
    drawing.finish()
}

fn pixels(model: &Model, layout: &Layout) -> Geometry {
    let (frame, mut drawing) = (Frame::of(model), Drawing::default());
    for (cell, option) in filled_cells(model, layout) {
        let color = model.rules.color_of(option);
        let Some(pixels) = &model.rules.look.pixels[usize::from(option)] else {
            continue;
        };
        let edge = |index: usize| index as f32 / pixels.size as f32 - 0.5;
        for pixel in (0..pixels.set.len()).filter(|&pixel| pixels.set[pixel]) {
            let (column, row) = (pixel % pixels.size, pixel / pixels.size);
            // Clockwise from above, which Houdini takes as facing up.
            let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(east, south)| {
                let position = frame.near(cell, [edge(column + east), 0.0, edge(row + south)]);
                drawing.add_point(position, color)
            });
            drawing.add_primitive(PrimitiveKind::Closed, corners);
        }
    }
    drawing.finish()
}
