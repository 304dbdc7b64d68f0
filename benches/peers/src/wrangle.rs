//! What the emitted wrangles cost, in instructions of the VEX machine.

use std::path::Path;

use wfcvex::model::{Model, Tweaks};
use wfcvex::tileset;
use wfcvex::verify::{Case, CompiledWrangle, Verdict, check_case};
use wfcvex::vex::Precision;

use crate::report::{Report, Target, number};
use crate::workloads::{self, sized};

pub fn run(
    report: &mut Report,
    jobs: Option<&Path>,
    gumin: Option<&Path>,
    original: Option<&Path>,
) {
    let columns = [
        "Tile set",
        "Tiles",
        "KB",
        "As written",
        "At 16 times the cells, over that",
    ];
    report.table("Wrangle, in instructions a cell", &columns);
    for preset in tileset::presets() {
        row(
            report,
            preset.name,
            &workloads::load(preset.name, None),
            true,
        );
    }
    for (name, model) in jobs.map(workloads::folder).unwrap_or_default() {
        row(report, &name, &model, true);
    }
    for (name, model) in gumin.map(workloads::gumin).unwrap_or_default() {
        row(report, name, &sized(&model, &[32]), false);
    }
    for model in workloads::samples() {
        row(report, "A sample", &model, false);
    }
    if let Some(original) = original {
        against(
            report,
            &CompiledWrangle::read(original).unwrap_or_else(|error| panic!("{error}")),
        );
    }
}

fn row(report: &mut Report, name: &str, model: &Model, judges_growth: bool) {
    let mut larger = model.size_numbers();
    larger[0] *= 4;
    *larger.last_mut().expect("a size has numbers") *= 4;
    let (own, at_size) = (per_cell(model), per_cell(&sized(model, &larger)));
    let options = model.option_labels().len();
    let cost = match options {
        ..=30 if !model.has_network() && !model.has_counts() => {
            report.judge(own, Target::AtMost(1000.0))
        }
        ..=100 if model.is_sample() => report.judge(own, Target::AtMost(10_000.0)),
        _ => number(own),
    };
    let most = if model.has_network() { 2.0 } else { 1.3 };
    let growth = if judges_growth {
        report.judge(at_size / own, Target::AtMost(most))
    } else {
        number(at_size / own)
    };
    let kilobytes = (emitted(model).source().len() / 1000).to_string();
    report.row(&[name, &options.to_string(), &kilobytes, &cost, &growth]);
}

fn against(report: &mut Report, original: &CompiledWrangle) {
    report.table(
        "Connectors against the original wrangle, in instructions",
        &["Grid", "Original", "wfcvex", "Times fewer"],
    );
    let model = workloads::load("connectors", None);
    for (side, target) in [(18.0, 40.0), (26.0, 80.0), (64.0, 400.0)] {
        let tweaks = Tweaks::from([("grid_tweak".to_owned(), side - 18.0)]);
        let [theirs, ours] = [original, &emitted(&model)]
            .map(|wrangle| verified_ops(&model, wrangle, tweaks.clone()));
        let verdict = report.judge(theirs / ours, Target::AtLeast(target));
        report.row(&[
            format!("{side} x {side}"),
            number(theirs),
            number(ours),
            verdict,
        ]);
    }
}

fn emitted(model: &Model) -> CompiledWrangle {
    CompiledWrangle::emit(model).unwrap_or_else(|error| panic!("{error}"))
}

fn per_cell(model: &Model) -> f64 {
    verified_ops(model, &emitted(model), Tweaks::new()) / workloads::cells(model) as f64
}

fn verified_ops(model: &Model, wrangle: &CompiledWrangle, tweaks: Tweaks) -> f64 {
    let case = Case {
        tweaks,
        precision: Precision::Bits32,
    };
    let report = check_case(model, wrangle, &case, None).expect("the channels exist");
    assert_eq!(report.verdict(), Verdict::Agrees, "{:?}", report.lines());
    report.ops as f64
}
