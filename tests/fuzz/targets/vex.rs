//! VEX source, through the compiler and a short cook.
#![no_main]

use wfcvex::vex::{self, CookOptions, Limits, Precision};

libfuzzer_sys::fuzz_target!(|source: &str| {
    let precision = [Precision::Bits32, Precision::Bits64][source.len() % 2];
    let options = CookOptions {
        limits: Limits {
            instructions: 100_000,
            memory_bytes: 16 << 20,
        },
        ..CookOptions::default()
    };
    let diagnostic = match vex::compile(source, precision) {
        Ok(program) => program.cook(&options).err().map(|error| error.diagnostic),
        Err(error) => Some(error.diagnostic),
    };
    if let Some(diagnostic) = diagnostic {
        diagnostic.render("fuzz.vfl", source);
    }
});
