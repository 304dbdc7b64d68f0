//! Everything else, at a usual size and at ten times it.

use std::path::Path;

use wfcvex::geo::{self, Geometry, OutputFormat};
use wfcvex::model::{Layout, Model, Tweaks};
use wfcvex::picture::{self, PictureFormat, terminal};
use wfcvex::verify::{self, CompiledWrangle, Verdict};
use wfcvex::{scene, solver};

use crate::measure::{race, timed};
use crate::report::{Report, Target, number};
use crate::workloads::{self, sized};

/// Ten times the input may take this much longer. The margin is for caches that it outgrows.
const LINEAR: f64 = 15.0;

struct Solved {
    model: Model,
    layout: Layout,
    geometry: Geometry,
}

pub fn run(report: &mut Report) {
    report.table(
        "Growth, in milliseconds",
        &["Work", "Usual", "Ten times the input", "Ratio"],
    );
    let texts = [51, 512].map(workloads::large_kit);
    row(report, "Load 408 and 4,096 tiles", &texts, |text| {
        workloads::parse(text).option_labels().len() >= 408
    });
    let kits = texts.map(|text| workloads::parse(&text));
    row(report, "Emit them", &kits, |model| {
        verify::wrangle(model).is_ok()
    });

    let coast = workloads::load("coast", None);
    let grids = [100, 316].map(|side| solved(sized(&coast, &[side])));
    for ending in ["bgeo", "bgeo.sc", "geo", "obj"] {
        row(report, &format!("Write `.{ending}`"), &grids, |grid| {
            !written(&grid.geometry, ending).is_empty()
        });
        let files = grids.each_ref().map(|grid| written(&grid.geometry, ending));
        row(report, &format!("Read `.{ending}`"), &files, |bytes| {
            geo::parse(bytes).is_ok()
        });
    }
    for (name, text_of) in [("PLY", ply as fn(&Geometry) -> String), ("CSV", csv)] {
        let files = grids.each_ref().map(|grid| text_of(&grid.geometry));
        row(report, &format!("Read {name}"), &files, |text| {
            geo::parse(text.as_bytes()).is_ok()
        });
    }
    let exports = grids.each_ref().map(|grid| written(&grid.geometry, "bgeo"));
    row(report, "`crosscheck`", &exports, |bytes| {
        agrees(bytes, &coast)
    });
    let wrangles = [32, 101]
        .map(|side| CompiledWrangle::emit(&sized(&coast, &[side])).expect("a preset emits"));
    row(report, "`diff`, from 32 x 32", &wrangles, |wrangle| {
        verify::diff([wrangle, wrangle], 0..4, &Tweaks::new(), None, |_, _| ())
            .is_ok_and(|diff| diff.has_same_results())
    });
    for (name, format) in [
        ("PNG", PictureFormat::Png),
        ("SVG", PictureFormat::Svg),
        ("GIF", PictureFormat::Gif),
    ] {
        row(report, &format!("Draw {name}"), &grids, |grid| {
            !picture::layout(&grid.model, &grid.layout, format).is_empty()
        });
    }
    let village = workloads::load("village", None);
    let towns = [32, 101].map(|side| solved(sized(&village, &[side, 4, side])));
    row(report, "Draw 3D, from 32 x 4 x 32", &towns, |town| {
        !picture::layout(&town.model, &town.layout, PictureFormat::Png).is_empty()
    });
    row(report, "Draw 408 and 4,096 tiles", &kits, |model| {
        !picture::options(model, PictureFormat::Png).is_empty()
    });
    let screen = terminal::Screen {
        width: 120,
        height: 50,
        color: true,
    };
    row(report, "Draw in the terminal", &grids, |grid| {
        !terminal::layout(&grid.model, &grid.layout, screen).is_empty()
    });
    round_trip(report, &coast);
}

fn row<T>(report: &mut Report, name: &str, inputs: &[T; 2], work: impl Fn(&T) -> bool) {
    let [small, large] = inputs.each_ref().map(|input| |_| timed(|| work(input)));
    let [small, large] = race([&small, &large]).map(|time| time.expect("the result is valid"));
    let verdict = report.judge(large / small, Target::AtMost(LINEAR));
    report.row(&[name, &number(small), &number(large), &verdict]);
}

fn round_trip(report: &mut Report, set: &Model) {
    report.table(
        "A million points as `.bgeo`, in milliseconds",
        &["Solve and write", "Read and cross-check", "Ratio"],
    );
    let model = sized(set, &[1000]);
    let solve_and_write = || written(&solved(model.clone()).geometry, "bgeo");
    let bytes = solve_and_write();
    let write = |_| timed(|| solve_and_write().len() == bytes.len());
    let [write, check] = race([&write, &|_| timed(|| agrees(&bytes, set))])
        .map(|time| time.expect("the result is valid"));
    let verdict = report.judge(check / write, Target::AtMost(2.0));
    report.row(&[number(write), number(check), verdict]);
}

fn solved(model: Model) -> Solved {
    let layout = solver::solve(&model).expect("a preset solves");
    Solved {
        geometry: scene::build(&model, &layout, None),
        model,
        layout,
    }
}

fn written(geometry: &Geometry, ending: &str) -> Vec<u8> {
    let format =
        OutputFormat::from_path(Path::new(&format!("x.{ending}"))).expect("a known ending");
    let mut bytes = Vec::new();
    geo::write(geometry, format, &mut bytes).expect("memory takes any bytes");
    bytes
}

fn agrees(bytes: &[u8], model: &Model) -> bool {
    let export = geo::parse(bytes).expect("we wrote it");
    verify::crosscheck(&export, model, &[], None).is_ok_and(|check| check.equals == Verdict::Agrees)
}

fn ply(geometry: &Geometry) -> String {
    let rows: String = geometry
        .positions
        .iter()
        .map(|[x, y, z]| format!("{x} {y} {z}\n"))
        .collect();
    let properties = "property float x\nproperty float y\nproperty float z";
    format!(
        "ply\nformat ascii 1.0\nelement vertex {}\n{properties}\nend_header\n{rows}",
        geometry.positions.len()
    )
}

fn csv(geometry: &Geometry) -> String {
    let rows: String = geometry
        .positions
        .iter()
        .map(|[x, y, z]| format!("\"({x}, {y}, {z})\",sea\n"))
        .collect();
    format!("P,name\n{rows}")
}
