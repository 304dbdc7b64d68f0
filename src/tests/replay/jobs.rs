//! Real jobs solve for every seed, at size, and are worth having.

use std::sync::Arc;

use crate::model::{Layout, Model};
use crate::solver::{self, Solver};
use crate::tileset::{self, LoadOptions};
use crate::verify::check_rules;
use rayon::prelude::*;

use super::{case, load, parse, sized, verified_cook};
use crate::tests::support::shared;

fn solve_all(model: &Model, seeds: u32) -> Vec<Layout> {
    let solver = Solver::new(model);
    let solve = |seed| {
        let layout = solver
            .solve(seed)
            .unwrap_or_else(|failure| panic!("seed {seed}: {failure}"));
        assert_eq!(
            check_rules(model, &layout.options).violations,
            [""; 0],
            "seed {seed}"
        );
        layout
    };
    (0..seeds).into_par_iter().map(solve).collect()
}

#[test]
fn every_preset_solves_and_verifies() {
    for preset in tileset::presets() {
        let model = load(preset.name);
        solve_all(&model, 20);
        assert!(verified_cook(&model, &case(&[]), None).warnings.is_empty());
    }
}

#[test]
fn straights_and_bends_in_a_closed_border_contradict_and_recover() {
    let model =
        parse("size = 18\nborder = \"-\"\n[tiles]\nstraight = \"a - a -\"\nbend = \"a a - -\"");
    assert!(!solver::cannot_contradict(&model));
    assert!(
        solve_all(&model, 50)
            .iter()
            .any(|layout| layout.contradictions > 0)
    );
    assert!(solver::cannot_contradict(&load("connectors")));
}

#[test]
#[ignore = "needs ../shared"]
fn every_job_solves_for_a_hundred_seeds_and_verifies() {
    let jobs = ["dungeon", "kit", "pipes", "plan", "roads"].map(|job| format!("jobs/{job}.toml"));
    let sets =
        ["Castle", "Circuit", "Knots", "Rooms", "Summer"].map(|set| format!("gumin/{set}.xml"));
    for file in jobs.iter().chain(&sets) {
        let model = load(shared(file));
        solve_all(&model, 100);
        for seed in 0..3 {
            verified_cook(&model, &case(&[("seed_tweak", seed.into())]), None);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn large_levels_spread_over_the_grid() {
    for (job, counted) in [("dungeon", "vault"), ("roads", "plaza")] {
        let model = sized(load(shared(&format!("jobs/{job}.toml"))), &[64]);
        let mut copies = [0; 4];
        for layout in solve_all(&model, 100) {
            for (quarter, tiles) in layout.options.chunks(64 * 16).enumerate() {
                let in_network = tiles
                    .iter()
                    .filter(|&&tile| model.rules.options[usize::from(tile)].open != 0);
                assert!(in_network.count() > tiles.len() / 5);
                copies[quarter] += tiles
                    .iter()
                    .filter(|&&tile| model.rules.tile_of(tile).name == counted)
                    .count();
            }
        }
        let total: usize = copies.iter().sum();
        assert!(
            copies
                .iter()
                .all(|copies| (15..=35).contains(&(copies * 100 / total))),
            "{job}: {copies:?}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn castle_and_summer_solve_at_size_open_and_wrapped() {
    for set in ["Castle", "Summer"] {
        for (side, wraps) in [(128, false), (128, true), (256, false), (256, true)] {
            // A wrapped grid stalls for long before its last seam closes, so it needs a budget.
            // At 256, random ties make that take minutes.
            let options = LoadOptions {
                budget: wraps.then_some(2048),
                ties: (wraps && side == 256).then_some(crate::model::Ties::First),
                ..LoadOptions::default()
            };
            let path = shared(&format!("gumin/{set}.xml"));
            let mut model = sized(
                tileset::load(path.to_str().unwrap(), &options)
                    .unwrap()
                    .model,
                &[side],
            );
            Arc::make_mut(&mut model.rules).wrap = [wraps, false, wraps];
            solve_all(&model, 20);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_sample_of_houdini_points_solves_and_verifies() {
    let points = shared("houdini-files/h18_labs_wfc_points.bgeo.sc");
    let model = parse(&format!("size = [30, 20]\n[sample]\ngeometry = {points:?}"));
    solve_all(&model, 5);
    verified_cook(&model, &case(&[]), None);
}
