//! Houdini geometry, whose pieces are told by the primitive attribute `name`.

use glam::{Affine3A, Vec3};

use super::builder::{Builder, Corner};
use super::error::Step;
use crate::geo::{self, Class, Geometry, PrimitiveKind};

pub fn read(bytes: &[u8], builder: &mut Builder) -> Step {
    let geometry = geo::parse(bytes)
        .map_err(|error| error.to_string())?
        .geometry;
    let names = geometry.primitive_attributes.get("name");
    let mut first_vertex = 0;
    for (number, primitive) in geometry.primitives.iter().enumerate() {
        let corner = |(place, &point): (usize, &u32)| {
            let elements = [
                (Class::Vertex, first_vertex + place),
                (Class::Point, point as usize),
                (Class::Primitive, number),
            ];
            Corner {
                position: geometry.positions[point as usize],
                normal: value(&geometry, "N", elements),
                uv: value(&geometry, "uv", elements).map(|[u, v]| [u, 1.0 - v]),
                color: value(&geometry, "Cd", elements),
            }
        };
        match primitive.kind {
            PrimitiveKind::Closed => {
                let name = names.and_then(|names| names.text(number));
                builder.begin(name.unwrap_or_default(), Vec3::ZERO, Affine3A::IDENTITY);
                // Houdini's polygons run clockwise.
                let corners: Vec<_> =
                    (primitive.points.iter().enumerate().rev().map(corner)).collect();
                builder.polygon(&corners, None)?;
            }
            PrimitiveKind::Open => {}
            PrimitiveKind::Other => {
                return Err(format!(
                    "primitive {number} is not a polygon; put an Unpack and a Convert before the export"
                ));
            }
        }
        first_vertex += primitive.points.len();
    }
    Ok(())
}

/// The attribute `name` on the first of `elements` whose class has it.
fn value<const N: usize>(
    geometry: &Geometry,
    name: &str,
    elements: [(Class, usize); 3],
) -> Option<[f32; N]> {
    elements.into_iter().find_map(|(class, element)| {
        let (values, mut parts) = (geometry.attributes(class).get(name)?, [0.0; N]);
        for (component, part) in parts.iter_mut().enumerate() {
            *part = values.number(element, component)? as f32;
        }
        Some(parts)
    })
}
