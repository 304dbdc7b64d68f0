//! A point for each cell, ready for Copy to Points.

use super::Frame;
use super::drawing::filled_cells;
use crate::geo::{Attributes, Class, Geometry, TypeInfo, Values};
use crate::model::{AttributeValues, Layout, Model, Pose};

/// Attributes that Copy to Points would use instead of `orient`, or on top of it.
const OVERRIDING: [&str; 2] = ["transform", "rot"];

struct Point {
    cell: usize,
    tile: usize,
    pose: Pose,
    /// The input point that it was.
    source: Option<u32>,
}

pub(super) fn build(model: &Model, layout: &Layout, input: Option<&Geometry>) -> Geometry {
    let mut points: Vec<_> = filled_cells(model, layout)
        .map(|(cell, option)| (cell, &model.rules.options[usize::from(option)]))
        .map(|(cell, option)| Point {
            cell,
            tile: option.tile.into(),
            pose: layout
                .poses
                .get(cell)
                .copied()
                .unwrap_or_else(|| option.pose()),
            source: model
                .input
                .as_ref()
                .and_then(|input| input.cells[cell].point),
        })
        .collect();
    let mut geometry = Geometry::default();
    if let Some(input) = input {
        points.sort_by_key(|point| point.source.unwrap_or(u32::MAX));
        let surviving = (input.point_attributes.iter())
            .filter(|(name, _)| !OVERRIDING.contains(&name.as_str()));
        geometry.point_attributes = surviving
            .map(|(name, values)| (name.clone(), carried_over(values, &points)))
            .collect();
        let members = |group: &Vec<bool>| {
            Vec::from_iter(
                points
                    .iter()
                    .map(|point| point.source.is_some_and(|source| group[source as usize])),
            )
        };
        geometry.point_groups = (input.point_groups.iter())
            .map(|(name, group)| (name.clone(), members(group)))
            .collect();
        for name in geometry.point_attributes.keys() {
            geometry
                .type_info
                .set(Class::Point, name, input.type_info.get(Class::Point, name));
        }
    }
    geometry
        .type_info
        .set(Class::Point, "orient", Some(TypeInfo::Quaternion));
    if model.rules.look.colored {
        geometry
            .type_info
            .set(Class::Point, "Cd", Some(TypeInfo::Color));
    }
    let frame = Frame::of(model);
    let position = |point: &Point| match input.zip(point.source) {
        Some((input, source)) => input.positions[source as usize],
        None => frame.near(point.cell, [0.0; 3]),
    };
    geometry.positions = points.iter().map(position).collect();
    geometry
        .point_attributes
        .extend(attributes(model, layout, &points));
    geometry
}

fn attributes(model: &Model, layout: &Layout, points: &[Point]) -> Attributes {
    let rules = &model.rules;
    let mut attributes = Attributes::default();
    let mut add = |name: &str, values| attributes.insert(name.to_owned(), values);
    add(
        "name",
        texts(
            points,
            rules.tiles.iter().map(|tile| tile.name.clone()).collect(),
        ),
    );
    add(
        "orient",
        floats(points, |point| rules.look.plane.orient(point.pose.turn)),
    );
    add(
        "scale",
        floats(points, |point| {
            [if point.pose.mirrored { -1.0 } else { 1.0 }, 1.0, 1.0]
        }),
    );
    add("variant", ints(points, |point| point.tile as i64));
    add("turn", ints(points, |point| point.pose.turn.into()));
    add("cell", ints(points, |point| point.cell as i64));
    add(
        "step",
        ints(points, |point| {
            layout.steps.get(point.cell).map_or(0, |&step| step.into())
        }),
    );
    if rules.look.colored {
        add("Cd", floats(points, |point| rules.look.colors[point.tile]));
    }
    for attribute in &rules.look.attributes {
        let values = match &attribute.values {
            AttributeValues::Int(values) => ints(points, |point| values[point.tile].into()),
            AttributeValues::Float(values) => floats(points, |point| [values[point.tile]]),
            AttributeValues::Vector(values) => floats(points, |point| values[point.tile]),
            AttributeValues::Text(values) => texts(points, values.clone()),
        };
        add(&attribute.name, values);
    }
    attributes
}

fn ints(points: &[Point], value: impl Fn(&Point) -> i64) -> Values {
    Values::Int {
        width: 1,
        data: points.iter().map(value).collect(),
    }
}

fn floats<const WIDTH: usize>(points: &[Point], value: impl Fn(&Point) -> [f32; WIDTH]) -> Values {
    let tuples: Vec<_> = points
        .iter()
        .map(|point| value(point).map(f64::from))
        .collect();
    Values::Float {
        width: WIDTH,
        data: tuples.into_flattened(),
    }
}

fn texts(points: &[Point], by_tile: Vec<String>) -> Values {
    Values::Text {
        table: by_tile,
        indices: points.iter().map(|point| point.tile as u32).collect(),
    }
}

/// An input attribute on the points that stay. A new point gets zero.
fn carried_over(values: &Values, points: &[Point]) -> Values {
    fn select<T: Clone>(data: &[T], width: usize, blank: T, points: &[Point]) -> Vec<T> {
        let blank = vec![blank; width];
        let element = |point: &Point| {
            point.source.map_or(&blank[..], |source| {
                &data[source as usize * width..][..width]
            })
        };
        points.iter().flat_map(element).cloned().collect()
    }
    match values {
        &Values::Int { width, ref data } => Values::Int {
            width,
            data: select(data, width, 0, points),
        },
        &Values::Float { width, ref data } => Values::Float {
            width,
            data: select(data, width, 0.0, points),
        },
        Values::Text { table, indices } => Values::Text {
            table: table.iter().cloned().chain([String::new()]).collect(),
            indices: select(indices, 1, table.len() as u32, points),
        },
        Values::IntArrays(data) => Values::IntArrays(select(data, 1, Vec::new(), points)),
        &Values::FloatArrays { width, ref data } => Values::FloatArrays {
            width,
            data: select(data, 1, Vec::new(), points),
        },
        Values::TextArrays(data) => Values::TextArrays(select(data, 1, Vec::new(), points)),
        Values::Skipped => Values::Skipped,
    }
}
