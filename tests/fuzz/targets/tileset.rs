//! A TOML tile set. One that loads must also solve or fail cleanly, and emit.
#![no_main]

use wfcvex::{emit, scene, solver, tileset};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match tileset::parse_toml(text, "/nonexistent".as_ref()) {
        Ok(mut model) => {
            model.set_size(&[3]).expect("every set can have 27 cells");
            model.settings.budget = 8;
            model.settings.placements = [10, 10];
            if let Ok(layout) = solver::solve(&model) {
                scene::build(&model, &layout, None);
            }
            let wrangle = emit::wrangle(&model, None).unwrap_or_default();
            assert!(wrangle.is_ascii() && !wrangle.contains(['$', '`', '\\']));
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
