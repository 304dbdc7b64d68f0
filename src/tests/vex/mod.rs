//! The VEX compiler and machine.

mod counting;
mod coverage;
mod diagnostics;
mod elements;
mod geometry;
mod golden;
mod language;
mod limits;
mod matrices;
mod precedent;
mod properties;
mod type_info;
mod unknowns;

use crate::diagnostic::Diagnostic;
use crate::vex::{self, CookOptions, Cooked, Coverage, Precision, Program};

#[track_caller]
fn compile(source: &str, precision: Precision) -> Program {
    vex::compile(source, precision)
        .unwrap_or_else(|error| panic!("{}", error.diagnostic.render("test.vfl", source)))
}

/// Cooks at 32-bit precision, with the compile-time unknowns added to those of the cook.
#[track_caller]
fn cook_with(source: &str, options: &CookOptions<'_>) -> Cooked {
    let program = compile(source, Precision::Bits32);
    let mut cooked = program.cook(options).unwrap();
    // Every source in these tests also shows that probes change nothing else.
    let probed = vex::compile_probed(source, Precision::Bits32).unwrap();
    let probed = Cooked {
        coverage: Coverage::default(),
        ..probed.cook(options).unwrap()
    };
    assert_eq!(probed, cooked, "{source}");
    cooked.unknowns.extend_from_slice(program.unknowns());
    cooked
}

#[track_caller]
fn cook(source: &str) -> Cooked {
    cook_with(source, &CookOptions::default())
}

/// Checks what each source prints, and that none does anything unknown.
#[track_caller]
fn assert_prints(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        let cooked = cook(source);
        assert_eq!(cooked.printed, *expected, "{source}");
        assert_eq!(cooked.unknowns, [], "{source}");
    }
}

fn places<'s>(source: &'s str, reports: &[Diagnostic]) -> Vec<&'s str> {
    reports
        .iter()
        .map(|report| &source[report.span.clone()])
        .collect()
}
