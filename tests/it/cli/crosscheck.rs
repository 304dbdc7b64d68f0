//! `crosscheck`, and what it reports.

use wfcvex::tileset;

use super::desk::{Desk, PIPES};
use crate::support::snapshot;

#[test]
fn every_preset_survives_the_round_trip_with_no_flags() {
    let desk = Desk::with(&[]);
    for tileset::Preset { name, .. } in tileset::presets() {
        desk.run(&format!(
            "solve {name} --seed 3 --set cell_tweak=0.25 -o a.bgeo.sc"
        ))
        .exits(0);
        desk.run(&format!("crosscheck a.bgeo.sc {name}"))
            .exits(0)
            .says("seed 3");
        desk.run(&format!("crosscheck a.bgeo.sc {name} --seed 4"))
            .exits(1)
            .says("`wfc_seed` is 3, not 4");
    }
}

#[test]
fn the_size_of_an_obj_is_inferred_for_every_kind_of_drawing() {
    let desk = Desk::with(&[]);
    for (set, size) in [
        ("connectors", "7x12"),
        ("dungeon", "9x8"),
        ("metro", "20x15"),
    ] {
        desk.run(&format!("solve {set} --seed 2 --size {size} -o a.obj"))
            .exits(0);
        desk.run(&format!("crosscheck a.obj {set} --seed 2"))
            .exits(0)
            .says(&size.replace('x', " x "));
    }
}

#[test]
fn a_wrong_pixel_or_piece_of_curve_is_a_difference() {
    let desk = Desk::with(&[]);
    for (set, part) in [("dungeon", "the pixel ("), ("metro", " arm is ")] {
        desk.run(&format!("solve {set} -o a.obj")).exits(0);
        let text = desk.read("a.obj");
        let mut lines: Vec<_> = text.lines().filter(|line| !line.starts_with('#')).collect();
        let last = lines.pop().unwrap();
        desk.write("short.obj", lines.join("\n"));
        desk.write("long.obj", [&lines[..], &[last, last]].concat().join("\n"));
        for (file, fault) in [("short.obj", "is missing"), ("long.obj", "is doubled")] {
            desk.run(&format!("crosscheck {file} {set}"))
                .exits(1)
                .says(part)
                .says(fault);
        }
    }
}

#[test]
fn the_sliders_are_read_from_the_export() {
    let desk = Desk::with(&[("pipes.toml", PIPES)]);
    let sliders = "--set size_z_tweak=2 --set minsock_tweak=3 --set tee_weight_tweak=4.5 --set budget_tweak=-9";
    desk.run("emit pipes.toml -o pipes.vfl").exits(0);
    desk.run(&format!("cook pipes.vfl {sliders} -o a.geo"))
        .exits(0);
    let found = desk
        .run("crosscheck a.geo pipes.toml --json")
        .exits(0)
        .json();
    assert_eq!(
        [&found["obeys_rules"], &found["equals_reference"]],
        [true, true]
    );
    assert_eq!([&found["size"][1], &found["min_sockets"]], [7, 3]);
}

#[test]
fn another_tile_set_or_input_is_named() {
    let desk = Desk::with(&[
        ("pipes.toml", PIPES),
        ("row.obj", "v 0 0 0\nv 1 0 0\n"),
        ("dot.obj", "v 0 0 0\n"),
    ]);
    desk.edit("pipes.toml", "renamed.toml", "tee", "fork");
    desk.edit(
        "pipes.toml",
        "walled.toml",
        "[tiles]",
        "border = \"pipe\"\n[tiles]",
    );
    desk.run("solve pipes.toml -o plain.geo").exits(0);
    desk.run("solve pipes.toml --input row.obj -o row.geo")
        .exits(0);
    desk.run("crosscheck row.geo pipes.toml --input row.obj")
        .exits(0);
    for (arguments, cause) in [
        (
            "plain.geo renamed.toml",
            "another tile set: it has the tile `tee:0`",
        ),
        ("plain.geo walled.toml", "another tile set: `wfc_rules`"),
        ("plain.geo pipes.toml --input row.obj", "made with no input"),
        ("row.geo pipes.toml", "an input that was not supplied"),
        ("row.geo pipes.toml --input dot.obj", "another input"),
    ] {
        desk.run(&format!("crosscheck {arguments}"))
            .exits(2)
            .complains(cause);
    }
}

#[test]
fn a_difference_is_listed_and_drawn() {
    let desk = Desk::with(&[]);
    desk.run("solve --size 4 -o whole.obj").exits(0);
    let whole = desk.read("whole.obj");
    let mut lines: Vec<_> = whole
        .lines()
        .filter(|line| !line.starts_with('#'))
        .collect();
    lines.pop();
    desk.write("a.obj", lines.join("\n"));
    snapshot(
        "crosscheck_report",
        &desk.run("crosscheck a.obj -o a.svg").exits(1).stdout,
    );
    assert!(desk.read("a.svg").starts_with("<svg"));
}

#[test]
fn rules_only_passes_another_tools_layout() {
    let set = "size = [3, 2]\n[sample]\nn = 2\ntext = \"abba\\nabba\"";
    let points = "Px,Py,Pz,name\n0,0,0,a\n1,0,0,b\n2,0,0,b\n0,0,1,a\n1,0,1,b\n2,0,1,b\n";
    let desk = Desk::with(&[("set.toml", set), ("theirs.csv", points)]);
    desk.run("crosscheck theirs.csv set.toml").exits(1);
    desk.run("crosscheck theirs.csv set.toml --rules-only")
        .exits(0);
}

#[test]
fn a_moved_file_value_is_named_and_a_slider_or_a_flag_is_no_difference() {
    let desk = Desk::with(&[("pipes.toml", PIPES)]);
    desk.run("emit pipes.toml --seed 7 -o a.vfl").exits(0);
    desk.run("cook a.vfl --set size_x_tweak=2 --set tee_weight_tweak=1 -o a.bgeo.sc")
        .exits(0);
    desk.run("crosscheck a.bgeo.sc pipes.toml").exits(0);
    for (old, new, words) in [
        (
            "[tiles]",
            "seed = 1\n[tiles]",
            "`seed` has moved from 0 to 1",
        ),
        ("[6, 5]", "[6, 6]", "`size` has moved from [6, 5] to [6, 6]"),
        (
            "[tiles]",
            "cell = 2.5\n[tiles]",
            "`cell` has moved from 1 to 2.5",
        ),
        (
            "[tiles]",
            "min_sockets = 2\n[tiles]",
            "`min_sockets` has moved from 0 to 2",
        ),
        (
            "[tiles]",
            "budget = 99\n[tiles]",
            "`budget` has moved from none to 99",
        ),
        (
            "\"pipe\"",
            "{ sockets = \"pipe\", weight = 0.25 }",
            "`weight` of `cross` has moved from 1 to 0.25",
        ),
    ] {
        desk.edit("pipes.toml", "new.toml", old, new);
        desk.run("crosscheck a.bgeo.sc new.toml")
            .exits(1)
            .says(words);
    }
    desk.edit("pipes.toml", "new.toml", "[tiles]", "seed = 7\n[tiles]");
    desk.run("crosscheck a.bgeo.sc new.toml").exits(0);
}

#[test]
fn an_attribute_that_changes_the_copies_differs_unless_it_is_the_inputs() {
    let desk = Desk::with(&[
        ("pipes.toml", PIPES),
        ("in.csv", "Px,Py,Pz,pscale\n0,0,0,2\n1,0,0,3\n"),
    ]);
    let source = desk.run("emit pipes.toml").stdout;
    let check = |addition: &str, input: &str| {
        desk.write("a.vfl", source.clone() + addition);
        desk.run(&format!("cook a.vfl {input} -o a.bgeo.sc"))
            .exits(0);
        desk.run(&format!("crosscheck a.bgeo.sc pipes.toml {input}"))
    };
    for name in ["pscale", "trans", "pivot", "transform", "rot", "N", "up"] {
        check(&format!("setpointattrib(0, \"{name}\", 0, 0.5);"), "")
            .exits(1)
            .says(&format!("the points carry `{name}`"));
    }
    check("setpointattrib(0, \"age\", 0, 0.5);", "").exits(0);
    check("", "--input in.csv").exits(0);
    check("setpointattrib(0, \"pscale\", 1, 0);", "--input in.csv")
        .exits(1)
        .says("`pscale` is 0, not 3");
}
