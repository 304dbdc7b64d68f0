//! Files that Houdini wrote, against figures that another reader took from them.

use crate::geo::{self, Class, FileFormat, GeometryFile, PrimitiveKind, Summary, TypeInfo};
use serde_json::{Value, json};

use crate::tests::support::shared;

#[test]
#[ignore = "needs ../shared"]
fn every_file_agrees_with_its_expected_figures() {
    let expected = std::fs::read(shared("houdini-files/expected.json")).unwrap();
    let expected: serde_json::Map<_, _> = serde_json::from_slice(&expected).unwrap();
    assert!(expected.len() >= 48);
    for (name, expected) in &expected {
        let file = geo::read(&shared(&format!("houdini-files/{name}")));
        if name.starts_with("classic") {
            assert!(file.unwrap_err().to_string().contains("save it again"));
            continue;
        }
        for (key, actual) in figures(&file.unwrap()).as_object().unwrap() {
            let expected = &expected[key];
            assert!(
                near(actual, expected),
                "{name}: {key} is {actual}, not {expected}"
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn type_info_is_read_as_houdini_wrote_it() {
    for (file, class, name, expected) in [
        (
            "h16_points_only.geo",
            Class::Point,
            "N",
            Some(TypeInfo::Normal),
        ),
        (
            "h17_branches_open_cd.bgeo.sc",
            Class::Point,
            "Cd",
            Some(TypeInfo::Color),
        ),
        ("h16_grid_tetra.geo", Class::Vertex, "uv", None),
    ] {
        let geometry = geo::read(&shared(&format!("houdini-files/{file}")))
            .unwrap()
            .geometry;
        assert!(geometry.attributes(class).contains_key(name));
        assert_eq!(geometry.type_info.get(class, name), expected, "{file}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn groups_are_read_from_text_and_binary() {
    for file in ["h14_groups.geo", "h14_groups.bgeo"] {
        let geometry = geo::read(&shared(&format!("houdini-files/{file}")))
            .unwrap()
            .geometry;
        assert_eq!(
            geometry.primitive_groups["faces"][..6],
            [false, false, true, true, true, false]
        );
        assert_eq!(geometry.primitive_groups["all"], [true; 24]);
    }
}

fn figures(file: &GeometryFile) -> Value {
    let geometry = &file.geometry;
    let summary = Summary::of(geometry);
    let polygons = || {
        geometry
            .primitives
            .iter()
            .filter(|one| one.kind != PrimitiveKind::Other)
    };
    let first_polygon = polygons().next().map(|first| {
        let mut points = first.points[..first.points.len().min(16)].to_vec();
        // The figures give at most 16 points, and a face in the file's order.
        if file.format == FileFormat::Obj && first.kind == PrimitiveKind::Closed {
            points[1..].reverse();
        }
        points
    });
    let point_numbers = polygons().flat_map(|one| one.points).map(|&n| u64::from(n));
    let color_sums = geometry.point_attributes.get("Cd").map(|colors| {
        let sum = |part| {
            (0..summary.points)
                .map(|at| colors.number(at, part).unwrap())
                .sum::<f64>()
        };
        [0, 1, 2].map(sum)
    });
    json!({
        "houdini_version": file.houdini_version,
        "pointcount": summary.points,
        "vertexcount": summary.vertices,
        "primitivecount": summary.prims,
        "first_P": geometry.positions.first(),
        "last_P": geometry.positions.last(),
        "sum_P": summary.centroid.unwrap_or_default().map(|mean| mean * summary.points as f64),
        "attributes": summary.attributes,
        "open_polygons": summary.open,
        "closed_polygons": summary.closed,
        "first_polygon_points": first_polygon,
        "sum_polygon_point_numbers": point_numbers.sum::<u64>(),
        "sum_point_Cd": color_sums,
    })
}

fn near(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, e)| near(a, e))
        }
        (Value::Number(actual), Value::Number(expected)) if actual.is_f64() => {
            let (actual, expected) = (actual.as_f64().unwrap(), expected.as_f64().unwrap());
            (actual - expected).abs() <= 1e-5 + 1e-6 * expected.abs()
        }
        _ => actual == expected,
    }
}
