//! OBJ, PLY and CSV, as exporters write them and as people save them again.

use crate::geo::OutputFormat;
use crate::geo::PrimitiveKind::{Closed, Open};

use super::{floats, gzip, ints, parsed, primitives, refusal, sample, written};

const OBJ: &str = "# by hand\nmtllib a.mtl\nv 0 0 0\nv 1 0 0 1 0.5 0\nv 0 1e0 0 # apex\nvt 0 0\ng \n\
                   f 1/1 2//1 -1/1/1\nl 1 2 \\\n3\n";

pub const PLY: &str = "ply\nformat ascii 1.0\ncomment by hand\nelement vertex 3\nproperty float x\n\
    property float y\nproperty float z\nproperty uchar red\nproperty uchar green\n\
    property uchar blue\nproperty int id\nelement face 2\nproperty list uchar int vertex_indices\n\
    element edge 1\nproperty int vertex1\nproperty int vertex2\nend_header\n\
    0 0 0 255 0 51 7 \n1 0 0 0 0 0 8\n0 1.5 0 0 0 0 9\n3 0 1 2\n2 0 1\n2 1\n";

pub const CSV: &str = "P,Cd,name,turn\n\"(0.5, -1.0, 0.0)\",\"(1.0, 0.10000000149011612, 0.0)\",01,1\n\
                       \"(2.0, 0.0, 1.25)\",\"(0.0, 0.0, 1.0)\",\"é, b\",3\n";

#[test]
fn obj_has_colours_polylines_and_faces_in_houdinis_winding() {
    let geometry = parsed(OBJ);
    assert_eq!(geometry.positions[2], [0.0, 1.0, 0.0]);
    assert_eq!(
        primitives(&geometry),
        [(Closed, vec![0, 2, 1]), (Open, vec![0, 1, 2])]
    );
    let colors = floats(3, &[1.0, 1.0, 1.0, 1.0, 0.5, 0.0, 1.0, 1.0, 1.0]);
    assert_eq!(geometry.point_attributes["Cd"], colors);
}

#[test]
fn ply_is_the_same_in_text_and_binary() {
    let geometry = parsed(PLY);
    assert_eq!(geometry.positions[2], [0.0, 1.5, 0.0]);
    assert_eq!(
        geometry.point_attributes["Cd"].number(0, 2),
        Some(0.2f32.into())
    );
    assert_eq!(geometry.point_attributes["id"], ints(1, &[7, 8, 9]));
    let expected = [
        (Closed, vec![0, 1, 2]),
        (Open, vec![0, 1]),
        (Open, vec![2, 1]),
    ];
    assert_eq!(primitives(&geometry), expected);
    assert_eq!(parsed(binary_ply()), geometry);
}

pub fn binary_ply() -> Vec<u8> {
    let header = PLY.split_inclusive("end_header\n").next().unwrap();
    let mut file = header.replace("ascii", "binary_big_endian").into_bytes();
    let points = [
        ([0f32, 0.0, 0.0], [255, 0, 51]),
        ([1.0, 0.0, 0.0], [0; 3]),
        ([0.0, 1.5, 0.0], [0; 3]),
    ];
    for ((position, color), id) in points.into_iter().zip(7i32..) {
        file.extend(position.map(f32::to_be_bytes).as_flattened());
        file.extend(color);
        file.extend(id.to_be_bytes());
    }
    for (length, corners) in [
        (Some(3), &[0i32, 1, 2][..]),
        (Some(2), &[0, 1]),
        (None, &[2, 1]),
    ] {
        file.extend(
            length
                .into_iter()
                .chain(corners.iter().flat_map(|n| n.to_be_bytes())),
        );
    }
    file
}

#[test]
fn csv_reads_the_same_however_it_was_exported_or_saved() {
    let geometry = parsed(CSV);
    assert_eq!(geometry.positions, [[0.5, -1.0, 0.0], [2.0, 0.0, 1.25]]);
    assert_eq!(
        geometry.point_attributes["Cd"],
        floats(3, &[1.0, 0.1, 0.0, 0.0, 0.0, 1.0])
    );
    assert_eq!(geometry.point_attributes["name"].text(0), Some("01"));
    assert_eq!(geometry.point_attributes["turn"], ints(1, &[1, 3]));
    for variant in [
        &CSV.replace('(', "{").replace(')', "}"),
        &CSV.replace("P,Cd,name,turn", "My tiles,,,\n,,,\np, CD ,Name,TURN"),
        "Px,Py,Pz,Cdx,Cdy,Cdz,name,turn\n0.5,-1,0,1,0.1,0,01,1\n2,0,1.25,0,0,1,\"é, b\",3",
        "turn,name,Cdz,Cdy,Cdx,Pz,Py,Px\n1,01,0,0.1,1,0,-1,0.5\n3,\"é, b\",1,0,0,1.25,0,2",
        "sep=;\nP.x;P.y;P.z;Cd.r;Cd.g;Cd.b;name;turn;\n0,5;-1;0;1;0,1;0;01;1;\n2;0;1,25;0;0;1;é, b;3;\n;;;\n",
        "turn\tname\tP[x]\tP[y]\tP[z]\tCd\n1\t01\t5E-1\t-1\t0\t(1, 0,1, 0)\n3\té, b\t2\t0\t1.25\t(0; 0; 1)",
    ] {
        assert_eq!(parsed(variant), geometry, "{variant}");
    }
}

#[test]
fn text_formats_ignore_how_an_editor_saved_them() {
    let geo = String::from_utf8(written(&sample(), OutputFormat::Geo)).unwrap();
    for text in [&geo, OBJ, PLY, CSV] {
        let utf16 = |order: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(order)
                .collect()
        };
        let variants: [Vec<u8>; 8] = [
            text.replace('\n', "\r\n").into(),
            text.replace('\n', " \t\n").into(),
            format!("\n{}", text.replace('\n', "\n\n")).into(),
            text.trim_end().into(),
            format!("\u{feff}{text}").into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            gzip(text.as_bytes()),
        ];
        for (index, variant) in variants.iter().enumerate() {
            assert_eq!(parsed(variant), parsed(text), "variant {index} of {text}");
        }
    }
}

#[test]
fn a_heading_in_words_names_an_attribute() {
    let geometry = parsed("Px,Py,Pz,Weight  Tree\n0,0,0,2");
    assert_eq!(geometry.point_attributes["weight_tree"], ints(1, &[2]));
}

fn with_column(cells: [&str; 3]) -> String {
    let rows = cells.map(|cell| format!("0,0,0,\"{cell}\"\n"));
    format!("Px,Py,Pz,w\n{}", rows.concat())
}

#[test]
fn a_slip_in_a_column_of_numbers_is_an_error_at_its_line() {
    for (cells, cause) in [
        (["1", "", "1"], "the cell is blank"),
        (["1", "", ""], "the cell is blank"),
        (["(1, 2)", "", "(3, 4)"], "the cell is blank"),
        (["0.5", "n/a", "2"], "found `n/a`"),
        (["1", "1 000", "2"], "found `1 000`"),
        (["1", "1,250", "2"], "thousands separator"),
        (["1", "(1, 2)", "2"], "expected 1 numbers, found 2"),
    ] {
        let message = refusal(with_column(cells));
        assert!(
            message.starts_with("line 3,") && message.contains("`w`") && message.contains(cause),
            "{message}"
        );
    }
    assert!(refusal("P,w,w\n\"(0, 0, 0)\",1,2").contains("names `w` twice"));
}

#[test]
fn a_column_that_is_mostly_not_numbers_is_text() {
    for cells in [
        ["a", "7", "b"],
        ["", "a", ""],
        ["", "", ""],
        ["(1, 2)", "()", "(1, 2, 3)"],
    ] {
        assert_eq!(
            parsed(with_column(cells)).point_attributes["w"].text(1),
            Some(cells[1])
        );
    }
}

#[test]
fn a_slip_in_a_ply_row_is_an_error_at_its_line() {
    for row in [
        "1 0 0 0 0 0",
        "1 0 0 0 0 0 x",
        "1 0 0 0 0 0 8 8",
        "1 0,5 0 0 0 0 8",
        "1 0 0 0 0 0 8.5",
        "1 0 0 300 0 0 8",
    ] {
        let message = refusal(PLY.replace("1 0 0 0 0 0 8", row));
        assert!(message.starts_with("line 19,"), "{row}: {message}");
    }
    assert!(refusal(format!("{PLY}0 2\n")).starts_with("line 24,"));
}
