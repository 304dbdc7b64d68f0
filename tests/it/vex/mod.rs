//! The VEX compiler and machine.

mod counting;
mod diagnostics;
mod geometry;
mod golden;
mod language;
mod limits;
mod properties;
mod unknowns;

use wfcvex::vex::{self, CookOptions, Cooked, Precision, Program};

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
