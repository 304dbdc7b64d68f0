//! Truncated, corrupt and oversized files.

use crate::geo::{self, OutputFormat, Summary};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::houdini::{at_origin, document};
use super::text_formats::{CSV, PLY, binary_ply};
use super::{gzip, refusal, sample, written};
use crate::tests::support::snapshot;

/// Files in which every byte but a last newline is needed.
fn self_delimiting_files() -> [Vec<u8>; 5] {
    let file = |format| written(&sample(), format);
    let geo = file(OutputFormat::Geo).trim_ascii().to_vec();
    [
        gzip(&geo),
        geo,
        file(OutputFormat::Bgeo),
        file(OutputFormat::BgeoSc),
        binary_ply(),
    ]
}

#[test]
fn every_truncation_is_refused() {
    for file in self_delimiting_files() {
        for length in 0..file.len() {
            let error = geo::parse(&file[..length]).unwrap_err();
            assert!(error.offset <= length, "{error}");
            assert!(length < 5 || error.cause.contains("truncated"), "{error}");
        }
    }
}

#[test]
fn corruption_gives_an_error_or_sound_geometry() {
    let mut rng = ChaCha8Rng::seed_from_u64(8);
    let texts = [
        written(&sample(), OutputFormat::Obj),
        PLY.into(),
        CSV.into(),
    ];
    for file in self_delimiting_files().into_iter().chain(texts) {
        let mut refused = 0;
        for _ in 0..2000 {
            let mut file = file.clone();
            for _ in 0..rng.random_range(1..4) {
                let [at, other] = [(); 2].map(|()| rng.random_range(0..file.len()));
                file[at] = if rng.random() {
                    rng.random()
                } else {
                    file[other]
                };
            }
            let Ok(file) = geo::parse(&file) else {
                refused += 1;
                continue;
            };
            let points = Summary::of(&file.geometry).points as u32;
            assert!(
                file.geometry
                    .primitives
                    .vertex_points()
                    .iter()
                    .all(|&point| point < points)
            );
        }
        assert!(refused > 0);
    }
}

#[test]
fn messages_name_the_place_and_the_cause() {
    let text = |format| String::from_utf8(written(&sample(), format)).unwrap();
    let (geo, obj) = (text(OutputFormat::Geo), text(OutputFormat::Obj));
    let damaged = |format, at: usize, byte| {
        let mut file = written(&sample(), format);
        file[at] = byte;
        file
    };
    let cases: Vec<(&str, Vec<u8>)> = vec![
        ("empty", b" \n".into()),
        ("a picture", b"\x89PNG\r\n".into()),
        ("other JSON", b"[1, 2]".into()),
        ("classic", b"PGEOMETRY V5\n".into()),
        ("classic binary, gzipped", gzip(b"BgeoV\0\0\0\x05")),
        (
            "geo, bad number",
            geo.replace("0,2.5,-1e-7]]", "0,2.x,0]]").into(),
        ),
        (
            "geo, short tuple",
            geo.replace("0,2.5,-1e-7]]", "0,2.5]]").into(),
        ),
        (
            "geo, point count",
            geo.replace("pointcount\",3", "pointcount\",4").into(),
        ),
        (
            "geo, vertex",
            geo.replace("[0,1,0,1,2]", "[0,1,0,1,3]").into(),
        ),
        (
            "geo, string index",
            geo.replace("[0,-1,0]", "[0,-2,0]").into(),
        ),
        ("geo, run", geo.replace("[3,1]", "[4,1]").into()),
        ("bgeo, tag", damaged(OutputFormat::Bgeo, 6, 0x99)),
        ("bgeo, string id", damaged(OutputFormat::Bgeo, 7, 9)),
        (
            "bgeo.sc, stream length",
            damaged(OutputFormat::BgeoSc, 35, 0x7f),
        ),
        (
            "obj, cut in the points",
            obj[..obj.find("v 0 2.5").unwrap()].into(),
        ),
        (
            "obj, cut in the primitives",
            obj[..obj.find("\nf ").unwrap()].into(),
        ),
        ("obj, point", obj.replace("l 1 2", "l 1 4").into()),
        (
            "obj, decimal comma",
            obj.replace("v 0 2.5", "v 0 2,5").into(),
        ),
        ("ply, cut", PLY[..PLY.len() - 12].into()),
        ("ply, header", PLY.replace("float y", "flat y").into()),
        ("ply, number", PLY.replace("1.5", "x").into()),
        ("ply, point", PLY.replace("3 0 1 2", "3 0 1 3").into()),
        ("csv, no header", CSV.split_once('\n').unwrap().1.into()),
        ("csv, cut", CSV[..CSV.find("1.25").unwrap()].into()),
        (
            "csv, colour",
            CSV.replace("0.0, 0.0, 1.0", "0.0, 0.0").into(),
        ),
        (
            "csv, grouped",
            b"Px;Py;Pz\r\n0,5;0;0\r\n1.250;0;0\r\n".into(),
        ),
        ("csv, ambiguous", b"Px,Py,Pz\n\"1,250\",0,0\n".into()),
        ("csv, brackets", b"Px,Py,Pz\n(1.5),0,0\n".into()),
        ("csv, code page", b"Px,Py,Pz,name\n0,0,0,caf\xe9\n".into()),
    ];
    let lines = cases
        .iter()
        .map(|(name, file)| format!("{name}\n  {}\n", refusal(file)));
    snapshot("geo_errors", &lines.collect::<String>());
}

#[test]
fn tiny_files_cannot_claim_huge_amounts() {
    let many = 1 << 28;
    let constant = json!([
        "size",
        3,
        "pagesize",
        many,
        "constantpageflags",
        [[true]],
        "rawpagedata",
        [0, 0, 0]
    ]);
    let run = json!([
        "primitivecount",
        many,
        "primitives",
        [[["type", "c_r"], ["s_v", 0, "n_p", many, "r_v", [0, many]]]]
    ]);
    let chunk = [0x0421_0102u32, u32::MAX, 1 << 20, 16].map(u32::to_le_bytes);
    let cases: [(Vec<u8>, &str); 9] = [
        (
            document(5_000_000_000, at_origin(1), json!([]))
                .to_string()
                .into(),
            "past the limit of 268435456",
        ),
        (
            document(many, at_origin(1), json!([])).to_string().into(),
            "found 3",
        ),
        (
            document(many, constant, json!([])).to_string().into(),
            "expand past the limit",
        ),
        (
            document(0, at_origin(0), run).to_string().into(),
            "expand past the limit",
        ),
        (
            b"\x7fNSJb[\x40\x1a\xf8\xff\xff\xff\xff\xff\xff\xff\x7f".into(),
            "truncated",
        ),
        (
            [
                &b"scf1"[..],
                &[0; 8],
                chunk.as_flattened(),
                &[0; 8],
                b"1fcs",
            ]
            .concat(),
            "decompresses past the limit",
        ),
        (
            PLY.replace("vertex 3", "vertex 4000000000")
                .split("3 0 1 2")
                .next()
                .unwrap()
                .into(),
            "truncated",
        ),
        (b"[".repeat(100_000), "nested past the limit"),
        (
            [b"\x7fNSJb".into(), b"{".repeat(100_000)].concat(),
            "nested past the limit",
        ),
    ];
    for (file, cause) in cases {
        assert!(refusal(&file).contains(cause), "{}", refusal(&file));
    }
}

#[test]
fn gzip_stops_at_the_limit() {
    let spaces = vec![b' '; 1 << 20];
    let mut best = flate2::read::GzEncoder::new(&spaces[..], flate2::Compression::best());
    let mut member = Vec::new();
    std::io::copy(&mut best, &mut member).unwrap();
    assert!(refusal(member.repeat(200)).contains("decompresses past the limit"));
}
