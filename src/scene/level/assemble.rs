//! A level as polygons, with a primitive `name` and with `N`, `uv` and `Cd`.

use glam::Vec3;
use indexmap::IndexSet;

use super::copies::Level;
use crate::geo::{Class, Geometry, OutputFormat, PrimitiveKind, TypeInfo, Values};
use crate::model::{Mesh, Surface};

/// These take about a gigabyte of memory.
const MAX_TRIANGLES: usize = 1 << 22;

/// A level that is too large to assemble.
#[derive(Debug, thiserror::Error)]
#[error(
    "the modules add up to {0} triangles, and the limit is {MAX_TRIANGLES}; a .glb file stores each module once"
)]
pub struct TooManyTriangles(usize);

/// Every copy in its place. The points of a copy are fused, and copies share none.
///
/// `Cd` is on the vertices, where a point's `Cd` from Copy to Points does not replace it. OBJ has
/// colours only on points, so there they are fused only where they are of one colour.
pub fn assemble(level: &Level, format: OutputFormat) -> Result<Geometry, TooManyTriangles> {
    let triangles = (level.copies.iter()).map(|copy| level.modules[copy.module].1.triangle_count());
    match triangles.sum() {
        ..=MAX_TRIANGLES => {}
        count => return Err(TooManyTriangles(count)),
    }
    let colors_points = format == OutputFormat::Obj;
    let fused = (level.modules.iter()).map(|(_, mesh)| Fused::of(mesh, colors_points));
    let fused: Vec<_> = fused.collect();
    let mut geometry = Geometry::default();
    let (mut normals, mut uvs, mut colors, mut names) = (vec![], vec![], vec![], vec![]);
    for copy in &level.copies {
        let (module, matrix) = (&fused[copy.module], level.plane.matrix(copy.pose));
        let first = geometry.positions.len() as u32;
        for &(position, color) in &module.points {
            let position = matrix * position + Vec3::from(copy.position);
            geometry.positions.push(position.into());
            colors.extend(colors_points.then_some(color));
        }
        for &[a, b, c] in &module.triangles {
            // Houdini's polygons run clockwise, which a mirrored copy already does.
            let corners = if copy.pose.mirrored {
                [a, b, c]
            } else {
                [a, c, b]
            };
            let points = corners.map(|corner| first + corner.point);
            geometry.primitives.push(PrimitiveKind::Closed, points);
            names.push(copy.module as u32);
            for Corner {
                normal,
                uv: [u, v],
                color,
                ..
            } in corners
            {
                normals.push((matrix * normal).into());
                uvs.push([u, 1.0 - v, 0.0]);
                colors.extend((!colors_points).then_some(color));
            }
        }
    }
    let names = Values::Text {
        table: level.modules.iter().map(|&(name, _)| name.into()).collect(),
        indices: names,
    };
    geometry.primitive_attributes.insert("name".into(), names);
    for (name, tuples) in [("N", normals), ("uv", uvs), ("Cd", colors)] {
        let (class, attributes) = match name {
            "Cd" if colors_points => (Class::Point, &mut geometry.point_attributes),
            _ => (Class::Vertex, &mut geometry.vertex_attributes),
        };
        let data = tuples.into_iter().flatten().map(f64::from).collect();
        attributes.insert(name.into(), Values::Float { width: 3, data });
        (geometry.type_info).set(class, name, TypeInfo::standard(name, 3));
    }
    Ok(geometry)
}

/// A mesh whose triangles share their points.
struct Fused {
    /// Each position, with the colour of the first corner that is there.
    points: Vec<(Vec3, [f32; 3])>,
    triangles: Vec<[Corner; 3]>,
}

#[derive(Clone, Copy)]
struct Corner {
    point: u32,
    normal: Vec3,
    uv: [f32; 2],
    color: [f32; 3],
}

impl Fused {
    fn of(mesh: &Mesh, splits_colors: bool) -> Self {
        let (mut points, mut triangles) = (Vec::new(), Vec::new());
        let mut known = IndexSet::<_, rustc_hash::FxBuildHasher>::default();
        // Adding zero makes -0 and 0 one key.
        let key = |numbers: [f32; 3]| numbers.map(|number| (number + 0.0).to_bits());
        for surface in &mesh.surfaces {
            for &triangle in &surface.triangles {
                let [a, b, c] = [0, 1, 2].map(|corner| {
                    let vertex = triangle[corner] as usize;
                    let position = surface.positions[vertex];
                    let color = corner_color(surface, triangle, corner);
                    let (point, is_new) =
                        known.insert_full((key(position), splits_colors.then(|| key(color))));
                    points.extend(is_new.then_some((position.into(), color)));
                    Corner {
                        point: point as u32,
                        normal: surface.normals[vertex].into(),
                        uv: surface.uvs[vertex],
                        color,
                    }
                });
                if a.point != b.point && b.point != c.point && c.point != a.point {
                    triangles.push([a, b, c]);
                }
            }
        }
        Self { points, triangles }
    }
}

/// A texture is read from just inside the triangle, since a corner often lies on a colour's edge.
fn corner_color(surface: &Surface, triangle: [u32; 3], corner: usize) -> [f32; 3] {
    let inset = surface.material.texture.as_ref().map_or(0.0, |_| 0.01);
    let mut weights = [inset; 3];
    weights[corner] = 1.0 - 2.0 * inset;
    surface.color_at(triangle, weights)
}
