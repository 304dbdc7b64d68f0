//! `init --from` and the check of seams, on small kits that are made of boxes.

use std::fs;

use super::desk::Desk;

/// A material, and the lowest and highest corners of a box in a cell of 2 about the origin.
type Block = (&'static str, [f32; 3], [f32; 3]);

const GRASS: Block = ("grass", [-1.0, 0.0, -1.0], [1.0, 0.2, 1.0]);
const NORTH: Block = ("road", [-0.4, 0.0, -1.0], [0.4, 0.21, 0.4]);
const EAST: Block = ("road", [-0.4, 0.0, -0.4], [1.0, 0.21, 0.4]);
const SOUTH: Block = ("road", [-0.4, 0.0, -0.4], [0.4, 0.21, 1.0]);
const ROADS: [(&str, &[Block]); 4] = [
    ("lawn", &[GRASS]),
    ("straight", &[GRASS, NORTH, SOUTH]),
    ("bend", &[GRASS, NORTH, EAST]),
    ("tee", &[GRASS, NORTH, EAST, SOUTH]),
];

/// The OBJ text of the object `name`, whose cell has its corner at the origin.
fn object(name: &str, blocks: &[Block]) -> String {
    let mut text = format!("o {name}\n");
    for (material, low, high) in blocks {
        for corner in 0..8 {
            let [x, y, z] = [0, 1, 2].map(|axis| [low, high][corner >> axis & 1][axis]);
            text += &format!("v {} {y} {}\n", x + 1.0, z + 1.0);
        }
        text += &format!("usemtl {material}\n");
        for face in [
            [0, 4, 6, 2],
            [1, 3, 7, 5],
            [0, 1, 5, 4],
            [2, 6, 7, 3],
            [0, 2, 3, 1],
            [4, 5, 7, 6],
        ] {
            text += &format!(
                "f {}\n",
                face.map(|corner| (corner - 8).to_string()).join(" ")
            );
        }
    }
    text
}

/// A desk with a file for each piece in the folder `kit`.
fn desk_with(pieces: &[(&str, &[Block])]) -> Desk {
    let desk = Desk::with(&[]);
    fs::create_dir(desk.path("kit")).unwrap();
    desk.write(
        "kit/paints.mtl",
        "newmtl grass\nKd 0 0.6 0\nnewmtl road\nKd 0.2 0.2 0.2\n",
    );
    for (name, blocks) in pieces {
        desk.write(
            &format!("kit/{name}.obj"),
            format!("mtllib paints.mtl\n{}", object(name, blocks)),
        );
    }
    desk
}

/// The drafted file, with each run of spaces as one, once it is seen to solve with no warning.
#[track_caller]
fn draft(desk: &Desk, arguments: &str) -> String {
    desk.run(&format!("init {arguments} -o set.toml")).exits(0);
    assert_eq!(desk.run("solve set.toml").exits(0).stderr, "");
    let text = desk.read("set.toml");
    Vec::from_iter(text.split(' ').filter(|word| !word.is_empty())).join(" ")
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}

#[test]
fn a_folder_becomes_a_set_that_solves_and_verifies() {
    let others: [(&str, &[Block]); 5] = [
        ("barrel", &[("road", [-0.2, 0.0, -0.2], [0.2, 0.5, 0.2])]),
        ("hall", &[("road", [-1.0, 0.0, -1.0], [3.0, 1.0, 1.0])]),
        ("porch", &[("road", [0.0, 0.0, -1.0], [2.0, 0.3, 1.0])]),
        ("yard", &[("road", GRASS.1, GRASS.2)]),
        (
            "post",
            &[GRASS, ("road", [-0.1, 0.0, -1.0], [0.1, 0.7, -0.8])],
        ),
    ];
    let desk = desk_with(&[&ROADS[..], &others].concat());
    assert_has(
        &draft(&desk, "--from kit"),
        &[
            "cell = 2\nmesh = \"kit/{name}.obj\"\npivot = [1, 0, 1]\n",
            "# b bend (north, east), straight (north, south), tee (north, east, south)\n",
            "bend = \"b b a a\"\n",
            "post = \"d a a a\"\n",
            "# [\"d\", \"a\"], # 12% of the side differs",
            "yard = { sockets = \"c c c c\", weight = 0 }",
            "barrel: it reaches no side",
            "hall: it covers 2 x 1 cells",
            "porch: it is off the grid",
        ],
    );
    desk.edit("set.toml", "merged.toml", "# [\"d\"", "[\"d\"");
    desk.run("verify merged.toml --size 4 --set seed_tweak=1")
        .exits(0)
        .says("on 24 sides");
    desk.run("solve set.toml -o kit/lawn.obj")
        .exits(2)
        .complains("is an input");
}

#[test]
fn a_lopsided_side_with_no_partner_meets_its_mirror_image() {
    let quarter = ("road", [-1.0, 0.0, -1.0], [0.0, 0.21, 0.0]);
    let step = ("grass", [0.5, 0.0, 0.9], [0.9, 0.4, 1.0]);
    let desk = desk_with(&[
        ("corner", &[GRASS, quarter, step]),
        ("lawn", &[GRASS]),
        ("yard", &[("road", GRASS.1, GRASS.2)]),
    ]);
    assert_has(
        &draft(&desk, "--from kit"),
        &["corner = { sockets = \"b|a a c1|c2 a|b\", mirror = true }"],
    );
}

#[test]
fn one_file_of_stacked_pieces_gets_a_draft_of_up_and_down() {
    let desk = Desk::with(&[]);
    let wall = |name, top| object(name, &[("road", [-1.0, 0.0, -1.0], [1.0, top, -0.5])]);
    let block = |name, top| object(name, &[("road", GRASS.1, [1.0, top, 1.0])]);
    desk.write(
        "all.obj",
        [block("block", 3.0), block("cap", 0.2), wall("wall", 3.0)].concat(),
    );
    assert_has(
        &draft(&desk, "--from all.obj"),
        &[
            "cell = [2, 3, 2]",
            "mesh = \"all.obj#{name}\"",
            "sockets are a draft",
            "block = \"a a a a c c\"",
            "cap = \"b b b b - c\"",
            "wall = \"a a|- - -|a d@N d@N\"",
            "air = { sockets = \"-\", empty = true }",
        ],
    );
    desk.run("init --from all.obj --layer-height 0 -o -")
        .exits(0)
        .says("cell = 2\n");
}

#[test]
fn a_set_finds_its_kit_from_its_own_folder_whatever_the_names() {
    let desk = desk_with(&[("size", &[GRASS]), ("caf\u{e9} 'one'.v2", &[GRASS])]);
    fs::create_dir(desk.path("sets")).unwrap();
    desk.run("init --from kit/ -o sets/a.toml").exits(0);
    assert_has(
        &desk.read("sets/a.toml"),
        &["\"../kit/", "\"caf\u{e9} 'one'\" "],
    );
    desk.run("solve sets/a.toml").exits(0);
}

#[test]
fn a_kit_that_cannot_be_used_writes_nothing() {
    let desk = desk_with(&[]);
    desk.run("init --from kit")
        .exits(2)
        .complains("holds no file that ends with");
    let hexagon = "v 0 0 -1.1547\nv -1 0 -0.57735\nv -1 0 0.57735\nv 0 0 1.1547\nv 1 0 0.57735\nv 1 0 -0.57735\nf 1 2 3 4 5 6\n";
    desk.write("kit/hex.obj", hexagon);
    desk.run("init --from kit")
        .exits(2)
        .complains("2 across the flats, and hex grids cannot be solved yet");
    assert!(!desk.path("tileset.toml").exists());
}

#[test]
fn a_socket_that_its_mesh_belies_fails_the_proof() {
    let fence = ("road", [-1.0, 0.0, -1.0], [1.0, 0.6, -0.9]);
    let desk = desk_with(&[&ROADS[..], &[("fenced", &[GRASS, fence][..])]].concat());
    let tiles = "[tiles]\nlawn = 'g'\nfenced = 'g'\nstraight = 'r g r g'\nbend = 'r r g g'\ntee = 'r r r g'";
    desk.write(
        "right.toml",
        format!("size = 3\ncell = 2\npivot = [1, 0, 1]\nmesh = 'kit/{{name}}.obj'\n{tiles}"),
    );
    let verify = |set: &str| desk.run(&format!("verify {set} --set seed_tweak=1"));
    verify("right.toml").exits(0).says("No socket disagrees");

    desk.edit("right.toml", "wrong.toml", "'r r g g'", "'g r r g'");
    let fault = "the north side of `bend` has the socket `g`, but its mesh looks like `r`; its sockets would be \"r r g g\"";
    verify("wrong.toml")
        .exits(1)
        .says("wrong on 2 of 20 sides")
        .says(fault);
    let json = verify("wrong.toml --json").exits(1).json();
    assert_eq!(
        (
            json["verdict"].as_str(),
            json["seams"]["faults"][1]["side"].as_str()
        ),
        (Some("differs"), Some("south"))
    );
    desk.run("solve wrong.toml").exits(0).complains(fault);
    desk.run("emit wrong.toml").exits(0).complains(fault);

    desk.edit(
        "wrong.toml",
        "meant.toml",
        "size",
        "meets = [['g', 'r']]\nsize",
    );
    verify("meant.toml").exits(0);
    desk.edit("right.toml", "large.toml", "cell = 2", "cell = 5");
    desk.run("solve large.toml")
        .exits(0)
        .complains("check `cell` and `pivot`");
}
