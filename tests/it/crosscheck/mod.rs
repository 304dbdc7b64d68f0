//! Exports against the solver.

mod arms;
mod export;
mod points;

use wfcvex::geo::{FileFormat, GeometryFile};
use wfcvex::model::{Layout, Model};
use wfcvex::verify::{self, Case, CompiledWrangle, Crosscheck, CrosscheckError, Verdict};
use wfcvex::{geo, solver, tileset};

use crate::cli::desk::{Desk, IMPOSSIBLE, PIPES};
use crate::support::snapshot;

fn solved(model: &Model) -> Layout {
    solver::solve(model).unwrap()
}

fn try_check(text: &str, model: &Model) -> Result<Crosscheck<'static>, CrosscheckError> {
    verify::crosscheck(&geo::parse(text.as_bytes()).unwrap(), model, &[], None)
}

/// Asserts whether `text` obeys the rules and whether it equals the reference, and says how it differs.
#[track_caller]
fn check(text: &str, model: &Model, verdicts: [Verdict; 2]) -> String {
    let found = try_check(text, model).unwrap();
    let report = [
        found.rules.violations,
        found.comparison.lines(),
        found.notes,
    ]
    .concat()
    .join("\n");
    assert_eq!([found.obeys, found.equals], verdicts, "{report}");
    report
}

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
fn the_export_of_a_failed_cook_proves_nothing() {
    let model = tileset::parse_toml(IMPOSSIBLE, ".".as_ref()).unwrap();
    let case = Case {
        tweaks: Default::default(),
        precision: Default::default(),
    };
    let export = GeometryFile {
        geometry: CompiledWrangle::emit(&model)
            .unwrap()
            .cook(&case, None)
            .unwrap()
            .geometry,
        format: FileFormat::Bgeo,
        houdini_version: None,
    };
    let found = verify::crosscheck(&export, &model, &[], None).unwrap();
    assert_eq!(
        [found.obeys, found.equals],
        [Verdict::Unknown; 2],
        "{:?}",
        found.comparison
    );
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
    let model = arms::connectors(4, 2);
    let mut arms = export::Lines::arms(&model, &solved(&model));
    arms.pop();
    arms.points[0].color = [1.0, 0.0, 0.0];
    desk.write("a.obj", arms.obj());
    snapshot(
        "crosscheck_report",
        &desk.run("crosscheck a.obj -o a.svg").exits(1).stdout,
    );
    assert!(desk.read("a.svg").starts_with("<svg"));
}
