//! Measures wfcvex beside other solvers and Lua, and prints each ratio beside its target.

mod growth;
mod machine;
mod measure;
mod peers;
mod report;
mod solver;
mod threads;
mod workloads;
mod wrangle;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use report::Report;

#[derive(Parser)]
struct Arguments {
    /// The parts to run. All, if none is named
    parts: Vec<Part>,
    /// A folder with Gumin's Knots, Circuit, Rooms, Castle and Summer XML files
    #[arg(long, value_name = "FOLDER")]
    gumin: Option<PathBuf>,
    /// A folder of further TOML tile sets whose wrangles are measured
    #[arg(long, value_name = "FOLDER")]
    jobs: Option<PathBuf>,
    /// FORMA's connectors wrangle, to count its instructions beside ours
    #[arg(long, value_name = "FILE")]
    original: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Solver,
    Wrangle,
    Machine,
    Threads,
    Growth,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let [gumin, jobs, original] =
        [&arguments.gumin, &arguments.jobs, &arguments.original].map(Option::as_deref);
    let parts = if arguments.parts.is_empty() {
        Part::value_variants()
    } else {
        &arguments.parts
    };
    let mut report = Report::default();
    for part in parts {
        match part {
            Part::Solver => solver::run(&mut report, gumin),
            Part::Wrangle => wrangle::run(&mut report, jobs, gumin, original),
            Part::Machine => machine::run(&mut report),
            Part::Threads => threads::run(&mut report),
            Part::Growth => growth::run(&mut report),
        }
    }
    report.finish()
}
