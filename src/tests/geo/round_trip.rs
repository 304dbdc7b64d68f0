//! What we write reads back the same.

use crate::geo::{self, Attributes, Geometry, OutputFormat, PrimitiveKind, Values};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{parsed, sample, written};
use crate::tests::support::snapshot;

#[test]
fn text_layouts_are_pinned() {
    for (name, format) in [
        ("geo_text", OutputFormat::Geo),
        ("geo_obj", OutputFormat::Obj),
    ] {
        snapshot(
            name,
            &String::from_utf8(written(&sample(), format)).unwrap(),
        );
    }
}

#[test]
fn geo_is_strict_json() {
    let document: serde_json::Value =
        serde_json::from_slice(&written(&sample(), OutputFormat::Geo)).unwrap();
    assert_eq!(document[4], "pointcount");
    assert_eq!(document[5], 3);
}

#[test]
fn random_geometry_survives_every_format() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for case in 0..60 {
        // The last case fills several Blosc chunks.
        let points = if case == 59 { 100_000 } else { case * case };
        let geometry = random_geometry(&mut rng, points);
        for format in [OutputFormat::Geo, OutputFormat::Bgeo, OutputFormat::BgeoSc] {
            assert!(
                parsed(written(&geometry, format)) == geometry,
                "case {case}, {format:?}"
            );
        }
        let shape = parsed(written(&geometry, OutputFormat::Obj));
        assert!(shape.positions == geometry.positions, "case {case}");
        assert!(shape.primitives == geometry.primitives, "case {case}");
    }
}

#[test]
fn numbers_that_json_lacks_survive_text() {
    let geometry = Geometry {
        positions: vec![[f32::NAN, f32::NEG_INFINITY, -0.0]],
        ..Geometry::default()
    };
    for format in [OutputFormat::Geo, OutputFormat::Obj] {
        let position = parsed(written(&geometry, format)).positions[0];
        assert_eq!(format!("{position:?}"), "[NaN, -inf, -0.0]");
    }
}

#[test]
fn a_failed_write_is_an_error() {
    for (_, format) in OutputFormat::ENDINGS {
        assert!(geo::write(&sample(), format, &mut &mut [0u8; 50][..]).is_err());
    }
    let mut sphere = sample();
    sphere.primitives.push(PrimitiveKind::Other, [0]);
    assert!(geo::write(&sphere, OutputFormat::Geo, &mut Vec::new()).is_err());
}

fn random_geometry(rng: &mut ChaCha8Rng, points: usize) -> Geometry {
    let mut geometry = Geometry {
        positions: (0..points).map(|_| [(); 3].map(|()| float(rng))).collect(),
        ..Geometry::default()
    };
    for _ in 0..points.min(300) {
        let kind = [PrimitiveKind::Open, PrimitiveKind::Closed][rng.random_range(0..2)];
        let corners = (0..rng.random_range(1..5)).map(|_| rng.random_range(0..points as u32));
        geometry.primitives.push(kind, corners);
    }
    geometry.point_attributes = attributes(rng, points);
    geometry.vertex_attributes = attributes(rng, geometry.primitives.vertex_points().len());
    geometry.primitive_attributes = attributes(rng, geometry.primitives.len());
    geometry.detail_attributes = attributes(rng, 1);
    let mut members = |count| (0..count).map(|_| rng.random()).collect();
    geometry.point_groups.insert("some".into(), members(points));
    geometry
        .primitive_groups
        .insert("others".into(), members(geometry.primitives.len()));
    geometry
}

fn float(rng: &mut ChaCha8Rng) -> f32 {
    match f32::from_bits(rng.random()) {
        any if any.is_finite() && rng.random() => any,
        _ => rng.random_range(-8..8) as f32 / 4.0,
    }
}

fn attributes(rng: &mut ChaCha8Rng, elements: usize) -> Attributes {
    (0..rng.random_range(0..4))
        .map(|index| (format!("a{index}"), values(rng, elements)))
        .collect()
}

fn values(rng: &mut ChaCha8Rng, elements: usize) -> Values {
    let width = rng.random_range(1..5);
    let wide = rng.random_bool(0.3);
    let ints = |rng: &mut ChaCha8Rng, count| -> Vec<i64> {
        (0..count)
            .map(|_| rng.random::<i64>() >> if wide { 0 } else { 40 })
            .collect()
    };
    let floats = |rng: &mut ChaCha8Rng, count| -> Vec<f64> {
        (0..count)
            .map(|_| {
                if wide {
                    rng.random()
                } else {
                    float(rng).into()
                }
            })
            .collect()
    };
    let words = ["tuples", "\\\"\t", "道", "$HIP"].map(String::from);
    let each = 0..elements;
    match rng.random_range(0..6) {
        0 => Values::Int {
            width,
            data: ints(rng, width * elements),
        },
        1 => Values::Float {
            width,
            data: floats(rng, width * elements),
        },
        2 => Values::IntArrays(each.map(|at| ints(rng, at % 3)).collect()),
        3 => Values::FloatArrays {
            width,
            data: each.map(|at| floats(rng, at % 3 * width)).collect(),
        },
        4 => Values::TextArrays(each.map(|at| words[..at % 5].to_vec()).collect()),
        _ => Values::Text {
            table: words.to_vec(),
            indices: each.map(|_| rng.random_range(0..4)).collect(),
        },
    }
}
