//! A TOML tile set. One that loads must also solve or fail cleanly, and emit.
#![no_main]

use wfcvex::{scene, solver, tileset, verify};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match tileset::parse_toml(text, "/nonexistent".as_ref()) {
        Ok(mut model) => {
            model.set_size(&[3]).expect("every set can have 27 cells");
            // Each slider stops at its least value. A set that lacks it stays as it is.
            for slider in [
                "budget_tweak",
                "min_placements_tweak",
                "max_placements_tweak",
            ] {
                if let Ok((quick, _)) = model.tweaked(&[(slider.to_owned(), -1e7)].into()) {
                    model = quick;
                }
            }
            if let Ok(layout) = solver::solve(&model) {
                scene::build(&model, &layout, None);
            }
            let wrangle = verify::wrangle(&model).unwrap_or_default();
            assert!(wrangle.is_ascii() && !wrangle.contains(['$', '`', '\\']));
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
