//! Measures wfcvex beside other solvers and Lua, and prints each ratio beside its target.

mod measure;
mod peers;
mod report;
mod solver;
mod workloads;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use peak_alloc::PeakAlloc;

use report::Report;

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;

#[derive(Parser)]
struct Arguments {
    /// The parts to run. All, if none is named
    parts: Vec<Part>,
    /// A folder with Gumin's Knots, Circuit, Rooms, Castle and Summer XML files
    #[arg(long, value_name = "FOLDER")]
    gumin: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Solver,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let wanted = |part| arguments.parts.is_empty() || arguments.parts.contains(&part);
    let mut report = Report::default();
    if wanted(Part::Solver) {
        solver::run(&mut report, arguments.gumin.as_deref());
    }
    report.finish()
}
