//! Turns a parsed document into geometry.

use super::names::{POINT_GROUPS, PRIMITIVE_GROUPS, SOFTWARE, class_key};
use super::{attributes, block, groups, primitives};
use crate::geo::error::Result;
use crate::geo::json::Node;
use crate::geo::limits::{Budget, MAX_ELEMENTS};
use crate::geo::{Class, FileFormat, Geometry, GeometryFile, TypeInfos};

/// Reads the document `root`, which took `bytes` bytes.
pub fn read(root: &Node, bytes: usize, format: FileFormat) -> Result<GeometryFile> {
    if root.get("pointcount").is_none() {
        return Err(root.error("this JSON has no `pointcount`, so it is not Houdini geometry"));
    }
    let budget = &Budget::for_document(bytes);
    let points = element_count(root, "pointcount")?;
    let vertices = element_count(root, "vertexcount")?;
    let primitive_count = element_count(root, "primitivecount")?;

    let class = |class| match root
        .get("attributes")
        .and_then(|classes| classes.get(class_key(class)))
    {
        Some(class) => class.items(),
        None => Ok(&[][..]),
    };
    let point_class = class(Class::Point)?;
    let (positions, point_attributes) = rayon::join(
        || match attributes::find(point_class, "P") {
            Some(body) => positions(body, points, budget).map_err(|error| error.about("`P`")),
            None if points == 0 => Ok(Vec::new()),
            None => Err(root.error("the points have no `P` attribute")),
        },
        || {
            let others = point_class
                .iter()
                .filter(|entry| !attributes::is_named(entry, "P"));
            attributes::read(others, points, budget)
        },
    );
    let (positions, point_attributes) = (positions?, point_attributes?);

    let vertex_points = vertex_points(root, vertices, points)?;
    let (primitives, vertex_order) =
        primitives::read(root, primitive_count, &vertex_points, budget)?;
    let mut vertex_attributes = attributes::read(class(Class::Vertex)?, vertices, budget)?;
    if !vertex_order.iter().copied().eq(0..vertices as u32) {
        for values in vertex_attributes.values_mut() {
            attributes::reorder(values, &vertex_order);
        }
    }

    let mut type_info = TypeInfos::default();
    for owner in Class::ALL {
        for (name, info) in class(owner)?.iter().filter_map(attributes::type_info) {
            type_info.set(owner, &name, Some(info));
        }
    }
    type_info.set(Class::Point, "P", None);

    let geometry = Geometry {
        type_info,
        point_groups: groups::read(root, POINT_GROUPS, points, budget)?,
        primitive_groups: groups::read(root, PRIMITIVE_GROUPS, primitive_count, budget)?,
        positions,
        primitives,
        point_attributes,
        vertex_attributes,
        primitive_attributes: attributes::read(class(Class::Primitive)?, primitive_count, budget)?,
        detail_attributes: attributes::read(class(Class::Detail)?, 1, budget)?,
    };
    Ok(GeometryFile {
        geometry,
        format,
        houdini_version: houdini_version(root),
    })
}

fn element_count(root: &Node, key: &str) -> Result<usize> {
    let node = root.field(key)?;
    match node.count().map_err(|error| error.about(key))? {
        count @ ..=MAX_ELEMENTS => Ok(count),
        count => Err(node.error(format!(
            "`{key}` is {count}, past the limit of {MAX_ELEMENTS}"
        ))),
    }
}

fn positions(body: &Node, points: usize, budget: &Budget) -> Result<Vec<[f32; 3]>> {
    // Up to Houdini 14 there is a fourth component.
    let (width, data) = block::read::<f32>(body.field("values")?, points, budget)?;
    if width < 3 {
        return Err(body.error(format!("expected 3 components, found {width}")));
    }
    let tuples = data.chunks_exact(width);
    Ok(tuples.map(|tuple| [tuple[0], tuple[1], tuple[2]]).collect())
}

/// The point of each vertex, by the file's vertex numbers.
fn vertex_points(root: &Node, vertices: usize, points: usize) -> Result<Vec<u32>> {
    if vertices == 0 {
        return Ok(Vec::new());
    }
    let node = root.field("topology")?.field("pointref")?;
    let node = node.field("indices")?;
    let found = node.numbers()?.len();
    if found != vertices {
        return Err(node.error(format!(
            "`vertexcount` is {vertices}, but the topology has {found} vertices"
        )));
    }
    let indices: Vec<u32> = node.to_vec()?;
    match indices.iter().position(|&point| point as usize >= points) {
        Some(vertex) => {
            Err(node.error(format!("vertex {vertex} is on none of the {points} points")))
        }
        None => Ok(indices),
    }
}

fn houdini_version(root: &Node) -> Option<String> {
    let software = root.get("info").and_then(|info| info.get("software"));
    if software.is_some_and(|name| name.text().is_ok_and(|name| name == SOFTWARE)) {
        return None;
    }
    Some(root.get("fileversion")?.text().ok()?.into_owned())
}
