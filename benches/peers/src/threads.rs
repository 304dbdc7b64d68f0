//! Two cores against one.

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use wfcvex::picture::{self, PictureFormat};
use wfcvex::solver::Solver;
use wfcvex::verify::{CompiledWrangle, Sweep, Verdict};

use crate::measure::{race, timed};
use crate::report::{Report, Target, number};
use crate::workloads;

pub fn run(report: &mut Report) {
    report.table(
        "Threads, in milliseconds",
        &["Work", "One", "Two", "Times faster"],
    );
    let model = workloads::load("village", None);
    let wrangle = CompiledWrangle::emit(&model).expect("a preset emits");
    compare(report, "`verify village --seeds 0..100`", || {
        let sweep = Sweep {
            seeds: Some(0..100),
            ..Sweep::default()
        };
        sweep
            .run(&model, &wrangle, |_, _| ())
            .is_ok_and(|swept| swept.verdict() == Verdict::Agrees)
    });
    let solver = Solver::new(&model);
    for seeds in [24, 240] {
        compare(
            report,
            &format!("A contact sheet of {seeds} villages"),
            || {
                picture::contact_sheet(
                    &model,
                    0..seeds,
                    |seed| solver.solve(seed),
                    PictureFormat::Png,
                )
                .solved
                    == seeds as usize
            },
        );
    }
    // Two hardware threads of one core give far less than twice, whatever the program.
    let [one, two] = on_one_and_two(|| {
        (0..2000)
            .into_par_iter()
            .all(|seed| solver.solve(seed).is_ok())
    });
    report.row(&[
        "Control: 2,000 independent solves",
        &number(one),
        &number(two),
        &number(one / two),
    ]);
}

fn compare(report: &mut Report, name: &str, work: impl Fn() -> bool + Sync) {
    let [one, two] = on_one_and_two(work);
    let verdict = report.judge(one / two, Target::AtLeast(1.8));
    report.row(&[name, &number(one), &number(two), &verdict]);
}

fn on_one_and_two(work: impl Fn() -> bool + Sync) -> [f64; 2] {
    let [one, two] = [1, 2].map(|threads| {
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .expect("threads start");
        let work = &work;
        move |_| timed(|| pool.install(work))
    });
    race([&one, &two]).map(|time| time.expect("the result is valid"))
}
