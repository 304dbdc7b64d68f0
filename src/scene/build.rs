//! The geometry that a layout becomes.

use super::drawing::{Drawing, filled_cells};
use super::{Frame, curves, points, record};
use crate::geo::{Class, Geometry, PrimitiveKind};
use crate::model::{Layout, Model, Output};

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
        for name in input.detail_attributes.keys() {
            geometry.type_info.set(
                Class::Detail,
                name,
                input.type_info.get(Class::Detail, name),
            );
        }
    }
    geometry
        .detail_attributes
        .extend(record::attributes(model, layout));
    geometry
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
