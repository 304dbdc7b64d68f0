//! The forms of Houdini's document that our writer never produces, built by hand.

use crate::geo::PrimitiveKind::{Closed, Open, Other};
use crate::geo::{self, Values};
use serde_json::{Value, json};

use super::{floats, ints, parsed, primitives, refusal};

/// A document with `P` from the value block `positions`, and the other `entries`. Of two entries
/// with the same key, the first counts.
pub fn document(points: u64, positions: Value, entries: Value) -> Value {
    let rest = json!([
        "fileversion",
        "20.5.1",
        "pointcount",
        points,
        "vertexcount",
        0,
        "primitivecount",
        0,
        "attributes",
        ["pointattributes", [numeric("P", "fpreal32", positions)]],
    ]);
    [
        entries.as_array().unwrap().clone(),
        rest.as_array().unwrap().clone(),
    ]
    .concat()
    .into()
}

fn numeric(name: &str, storage: &str, block: Value) -> Value {
    json!([
        ["type", "numeric", "name", name],
        ["storage", storage, "values", block]
    ])
}

pub fn at_origin(points: usize) -> Value {
    json!(["size", 3, "tuples", vec![[0; 3]; points]])
}

#[test]
fn pages_mix_constant_and_varying_parts() {
    let block = json!([
        "size",
        4,
        "pagesize",
        2,
        "packing",
        [1, 3],
        "constantpageflags",
        [[false, true, false], [true, false, false]],
        "rawpagedata",
        [1, 2, 5, 6, 0, 3, 7, 8, 0, 9, 10, 0, 4, 11, 12, 0],
    ]);
    let expected = [[1, 5, 6], [2, 5, 6], [3, 7, 8], [3, 9, 10], [4, 11, 12]];
    let geometry = parsed(document(5, block, json!([])).to_string());
    assert_eq!(
        geometry.positions,
        expected.map(|point| point.map(|n| n as f32))
    );
}

#[test]
fn arrays_hold_a_component_each() {
    let block = json!(["size", 3, "arrays", [[1, 2], [3, 4.5], [5, 6]]]);
    let geometry = parsed(document(2, block, json!([])).to_string());
    assert_eq!(geometry.positions, [[1.0, 3.0, 5.0], [2.0, 4.5, 6.0]]);
}

#[test]
fn every_form_of_primitive_keeps_the_count() {
    let entries = json!([
        "vertexcount", 17, "primitivecount", 9,
        "topology", ["pointref", ["indices", [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0]]],
        "primitives", [
            [["type", "run", "runtype", "Poly", "varyingfields", ["vertex"],
              "uniformfields", {"closed": false}], [[[1, 0]]]],
            [["type", "run", "runtype", "Poly", "varyingfields", ["closed", "vertex"]],
             [[true, [2, 3, 4]]]],
            [["type", "Poly"], ["vertex", [5], "closed", false]],
            [["type", "Sphere"], ["vertex", 6, "transform", [1, 0, 0]]],
            [["type", "run", "runtype", "Volume", "varyingfields", ["vertex"]], [[7], [8]]],
            [["type", "Tetrahedron_run"], ["startvertex", 9, "nprimitives", 1]],
            [["type", "c_r"], ["s_v", 13, "n_p", 2, "n_v", [1, 3]]],
        ],
    ]);
    let expected = [
        (Open, vec![1, 0]),
        (Closed, vec![2, 3, 0]),
        (Open, vec![1]),
        (Other, vec![2]),
        (Other, vec![3]),
        (Other, vec![0]),
        (Other, vec![1, 2, 3, 0]),
        (Open, vec![1]),
        (Open, vec![2, 3, 0]),
    ];
    let geometry = parsed(document(4, at_origin(4), entries).to_string());
    assert_eq!(primitives(&geometry), expected);
}

#[test]
fn attributes_follow_their_vertices_and_unknown_kinds_keep_their_names() {
    let entries = json!([
        "vertexcount",
        2,
        "primitivecount",
        1,
        "topology",
        ["pointref", ["indices", [0, 1]]],
        "primitives",
        [[["type", "Poly"], ["vertex", [1, 0], "closed", false]]],
        "attributes",
        [
            "pointattributes",
            [
                [["type", "indexpair", "name", "capture"], []],
                numeric("P", "fpreal64", at_origin(2)),
                [
                    ["type", "string", "name", "name"],
                    [
                        "strings",
                        ["a"],
                        "indices",
                        ["size", 1, "arrays", [[-1, 0]]]
                    ]
                ],
            ],
            "vertexattributes",
            [numeric(
                "w",
                "fpreal32",
                json!(["size", 1, "arrays", [[0.1, 2]]])
            )],
        ],
    ]);
    let geometry = parsed(document(2, json!([]), entries).to_string());
    assert_eq!(geometry.vertex_attributes["w"], floats(1, &[2.0, 0.1]));
    assert_eq!(geometry.point_attributes["capture"], Values::Skipped);
    let names = &geometry.point_attributes["name"];
    assert_eq!([names.text(0), names.text(1)], [Some(""), Some("a")]);
}

/// Binary JSON, in which a string such as `"#4021..."` stands for raw bytes.
fn binary(magic: &[u8], value: &Value) -> Vec<u8> {
    let body = match value {
        Value::Array(items) => {
            let items: Vec<_> = items.iter().map(|item| binary(b"", item)).collect();
            [b"[".to_vec(), items.concat(), b"]".to_vec()].concat()
        }
        Value::String(text) => match text.strip_prefix('#') {
            Some(hex) => hex
                .split(' ')
                .map(|byte| u8::from_str_radix(byte, 16).unwrap())
                .collect(),
            // Defines string 0 anew each time, as nested documents do.
            None => [
                &[0x2b, 0, text.len() as u8],
                text.as_bytes(),
                &[0x26, 0, 0x2d, 0],
            ]
            .concat(),
        },
        _ => vec![0x21, value.as_u64().unwrap() as u8],
    };
    [magic, &body].concat()
}

#[test]
fn binary_reads_in_either_byte_order() {
    let little = [
        "#40 18 f2 03 00 00 3c 00 c0 00 38",
        "#40 10 01 01 00 00 00",
        "#12 00 04",
        "#40 22 01 02 01",
    ];
    let big = [
        "#40 18 f2 00 03 3c 00 c0 00 38 00",
        "#40 10 01 00 00 00 01",
        "#12 04 00",
        "#40 22 01 01 02",
    ];
    for (magic, [halves, flags, page_size, short]) in [(b"\x7fNSJb", little), (b"\x7fbJSN", big)] {
        let constant = |size, data| {
            json!([
                "size",
                size,
                "pagesize",
                page_size,
                "constantpageflags",
                [flags],
                "rawpagedata",
                data
            ])
        };
        let entries = json!([
            "info",
            "#7b 27 01 61 00 27 01 62 10 01 7d",
            "attributes",
            [
                "pointattributes",
                [
                    numeric("P", "fpreal16", constant(3, halves)),
                    numeric("id", "int32", constant(1, short))
                ],
                "globalattributes",
                [[
                    ["type", "stringarray", "name", "list"],
                    ["strings", "#40 27 02 01 61 01 62", "indices", [[1, 0]]]
                ]],
            ]
        ]);
        let file = geo::parse(&binary(magic, &document(2, json!([]), entries))).unwrap();
        assert_eq!(file.houdini_version.as_deref(), Some("20.5.1"));
        assert_eq!(file.geometry.positions, [[1.0, -2.0, 0.5]; 2]);
        assert_eq!(file.geometry.point_attributes["id"], ints(1, &[258, 258]));
        let list = Values::TextArrays(vec![vec!["b".into(), "a".into()]]);
        assert_eq!(file.geometry.detail_attributes["list"], list);
    }
}

#[test]
fn a_blosc_container_may_have_any_chunk_and_block_size() {
    let plain = document(1, json!(["size", 3, "tuples", [[1, 2, 3]]]), json!([])).to_string();
    let mut file = b"scf1\0\0\0\0\0\0\0\0".to_vec();
    for chunk in plain.as_bytes().chunks(100) {
        let blocks: Vec<Vec<u8>> = chunk
            .chunks(42)
            .map(|block| {
                let (items, rest) = block.as_chunks::<4>();
                let shuffled = (0..4).flat_map(|byte| items.iter().map(move |item| item[byte]));
                let shuffled: Vec<_> = shuffled.chain(rest.iter().copied()).collect();
                [(block.len() as u32).to_le_bytes().to_vec(), shuffled].concat()
            })
            .collect();
        let start = |block: usize| 16 + 4 * blocks.len() + blocks[..block].concat().len();
        let words = [chunk.len(), 42, start(blocks.len())]
            .into_iter()
            .chain((0..blocks.len()).map(start));
        file.extend([2, 1, 0x21, 4]);
        file.extend(words.flat_map(|word| (word as u32).to_le_bytes()));
        file.extend(blocks.concat());
    }
    file.extend(b"\0\0\0\0\0\0\0\x001fcs");
    assert_eq!(parsed(&file).positions, [[1.0, 2.0, 3.0]]);

    file[14] = 0x81;
    assert!(
        refusal(&file).starts_with("byte offset 14: this Blosc chunk is not byte-shuffled LZ4")
    );
}
