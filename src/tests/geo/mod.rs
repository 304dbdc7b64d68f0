//! Reading and writing geometry files.

mod damage;
mod houdini;
mod real_files;
mod round_trip;
mod text_formats;

use std::io::Write;

use crate::geo::{self, Class, Geometry, OutputFormat, PrimitiveKind, Summary, TypeInfo, Values};

/// A polyline and a triangle, with an attribute of every kind that we write.
fn sample() -> Geometry {
    let mut sample = Geometry {
        positions: vec![[0.0, 0.0, 0.0], [1.0, 0.1, 0.0], [0.0, 2.5, -1e-7]],
        ..Geometry::default()
    };
    sample.primitives.push(PrimitiveKind::Open, [0, 1]);
    sample.primitives.push(PrimitiveKind::Closed, [0, 1, 2]);
    let names = Values::Text {
        table: vec!["pipe \"Ж\"\n".into(), String::new()],
        indices: vec![0, 1, 0],
    };
    sample.point_attributes.extend([
        (
            "Cd".into(),
            floats(3, &[1.0, 0.0, 0.0, 0.0, 0.5, 0.0, 0.1, 0.2, 0.3]),
        ),
        ("orient".into(), floats(4, &[0.0, 0.0, 0.0, 1.0].repeat(3))),
        ("name".into(), names),
    ]);
    sample
        .primitive_attributes
        .insert("class".into(), ints(1, &[7, -7]));
    sample.detail_attributes.extend([
        ("seed".into(), ints(1, &[1 << 40])),
        ("cell".into(), floats(3, &[0.1, 1.0, 2.0])),
        ("order".into(), Values::IntArrays(vec![vec![3, 1, 2]])),
        (
            "tiles".into(),
            Values::TextArrays(vec![vec!["a".into(), "b".into()]]),
        ),
    ]);
    sample.mark_standard_attributes();
    sample
        .type_info
        .set(Class::Detail, "cell", Some(TypeInfo::Vector));
    sample
}

fn floats(width: usize, data: &[f32]) -> Values {
    let data = data.iter().map(|&value| value.into()).collect();
    Values::Float { width, data }
}

fn ints(width: usize, data: &[i64]) -> Values {
    let data = data.to_vec();
    Values::Int { width, data }
}

fn written(geometry: &Geometry, format: OutputFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    geo::write(geometry, format, &mut bytes).unwrap();
    bytes
}

#[track_caller]
fn parsed(bytes: impl AsRef<[u8]>) -> Geometry {
    geo::parse(bytes.as_ref()).unwrap().geometry
}

#[track_caller]
fn refusal(bytes: impl AsRef<[u8]>) -> String {
    geo::parse(bytes.as_ref()).unwrap_err().to_string()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn primitives(geometry: &Geometry) -> Vec<(PrimitiveKind, Vec<u32>)> {
    let all = geometry.primitives.iter();
    all.map(|one| (one.kind, one.points.to_vec())).collect()
}

#[test]
fn summary_and_detail_as_text_and_json() {
    let sample = sample();
    let summary = Summary::of(&sample);
    let json = serde_json::to_string(&summary).unwrap();
    let detail = serde_json::to_value(&sample.detail_attributes).unwrap();
    let empty = Summary::of(&Geometry::default());
    crate::tests::support::snapshot(
        "geo_summary",
        &format!("{summary}\n\n{json}\n\n{detail}\n\n{empty}"),
    );
}

#[test]
fn endings_name_output_formats() {
    let format = |name: &str| OutputFormat::from_path(name.as_ref());
    assert_eq!(format("a b/x.v2.GEO"), Some(OutputFormat::Geo));
    assert_eq!(format("x.bgeo"), Some(OutputFormat::Bgeo));
    assert_eq!(format("x.bgeo.sc"), Some(OutputFormat::BgeoSc));
    assert_eq!(format("x.geo.sc"), None);
    assert_eq!(format("geo"), None);
}

#[test]
fn a_file_is_read_by_its_bytes_and_named_in_errors() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my export.obj");
    let missing = geo::read(&path).unwrap_err().to_string();
    assert!(missing.starts_with("cannot read") && missing.contains("my export.obj"));

    std::fs::write(&path, gzip(&written(&sample(), OutputFormat::Bgeo))).unwrap();
    let file = geo::read(&path).unwrap();
    assert_eq!(
        (file.format, file.houdini_version),
        (geo::FileFormat::Bgeo, None)
    );
    assert_eq!(file.geometry, sample());

    std::fs::write(&path, "v 1 2").unwrap();
    let message = geo::read(&path).unwrap_err().to_string();
    assert!(message.contains("my export.obj: line 1"), "{message}");
}
