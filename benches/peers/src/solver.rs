//! The solver against the `wfc` and `ghx_proc_gen` crates, and against itself at size.

use std::path::Path;
use std::time::Duration;

use wfcvex::model::{Model, Order};
use wfcvex::solver::Solver;

use crate::measure::{peak_memory, race, timed};
use crate::peers::{self, Peer};
use crate::report::{Report, Target, number};
use crate::workloads::{self, sized};

/// `ghx_proc_gen` scans the grid for every decision, which takes minutes beyond this.
const GHX_CELLS: usize = 1 << 16;

pub fn run(report: &mut Report, gumin: Option<&Path>) {
    let columns = [
        "Work",
        "wfc",
        "ghx_proc_gen",
        "wfcvex",
        "Times faster",
        "With entropy",
    ];
    report.table("Solver, in milliseconds a solve", &columns);
    let connectors = workloads::load("connectors", None);
    for side in [18, 64, 256, 1024] {
        compare(report, "Connectors", &sized(&connectors, &[side]), 25.0);
    }
    for (name, model) in gumin.map(workloads::gumin).unwrap_or_default() {
        compare(report, name, &sized(&model, &[32]), 15.0);
        if !matches!(name, "Castle" | "Summer") {
            compare(report, name, &sized(&model, &[128]), 15.0);
        }
    }
    for model in workloads::samples() {
        compare(
            report,
            &format!("{} patterns", model.option_labels().len()),
            &model,
            12.0,
        );
    }
    compare(report, "57 connectors", &workloads::connectors_3d(), 100.0);
    at_size(report, &connectors);
}

fn compare(report: &mut Report, name: &str, model: &Model, target: f64) {
    let entropy = model.with_order(Order::Entropy);
    let wfc = (workloads::sides(model) == 4).then(|| peers::wfc(model));
    let ghx = (workloads::cells(model) <= GHX_CELLS).then(|| peers::ghx(model));
    let theirs = |peer: &Option<Peer>, seed| match peer.as_ref().map(|peer| peer(seed)) {
        Some((time, tiles)) => (
            time,
            tiles.is_some_and(|tiles| is_valid(model, |cell| tiles.get(cell).copied())),
        ),
        None => (Duration::MAX / 2, false),
    };
    let times = race([
        &|seed| theirs(&wfc, seed),
        &|seed| theirs(&ghx, seed),
        &ours(model),
        &ours(&entropy),
    ]);
    let fastest = times[..2]
        .iter()
        .flatten()
        .copied()
        .fold(f64::INFINITY, f64::min);
    let size: Vec<_> = model.size_numbers().iter().map(u32::to_string).collect();
    let mut row = vec![format!("{name}, {}", size.join(" x "))];
    row.extend(
        times[..3]
            .iter()
            .map(|time| time.map_or("-".to_owned(), number)),
    );
    for (time, target) in [(times[2], target), (times[3], 5.0)] {
        row.push(report.judge(
            fastest / time.expect("wfcvex solves it"),
            Target::AtLeast(target),
        ));
    }
    report.row(&row);
}

fn at_size(report: &mut Report, connectors: &Model) {
    report.table("Solver at size, on connectors", &["Figure", "Result"]);
    let [small, large, huge] = [256, 1024, 4096].map(|side| sized(connectors, &[side]));
    let times = race([&ours(&small), &ours(&huge)]);
    let growth = times[1]
        .zip(times[0])
        .map(|(huge, small)| huge / small / 256.0)
        .expect("wfcvex solves it");
    let memory = |model| peak_memory(|| wfcvex::solver::solve(model));
    let share = memory(&large) / peak_memory(|| peers::wfc(&large)(0));
    for (figure, value, most) in [
        (
            "Time per cell at 4096 x 4096, over that at 256 x 256",
            growth,
            1.5,
        ),
        (
            "Peak bytes per cell at 4096 x 4096",
            memory(&huge) / 4096.0 / 4096.0,
            32.0,
        ),
        ("Peak memory at 1024 x 1024, over that of wfc", share, 0.1),
    ] {
        let verdict = report.judge(value, Target::AtMost(most));
        report.row(&[figure, &verdict]);
    }
}

fn ours(model: &Model) -> impl Fn(u32) -> (Duration, bool) {
    let solver = Solver::new(model);
    move |seed| {
        let (time, layout) = timed(|| solver.solve(seed));
        assert!(
            layout
                .as_ref()
                .map_or(true, |layout| is_valid(model, |cell| layout.option(cell))),
            "an invalid layout"
        );
        (time, layout.is_ok())
    }
}

fn is_valid(model: &Model, option: impl Fn(usize) -> Option<u16>) -> bool {
    let fits = |cell, side| {
        let pair = |other| option(cell).zip(option(other));
        (model.neighbour(cell, side)).is_none_or(|other| {
            pair(other).is_some_and(|(own, other)| model.fits(own, side, other))
        })
    };
    let forward = peers::forward(model);
    (0..workloads::cells(model)).all(|cell| forward.iter().all(|&(side, _)| fits(cell, side)))
}
