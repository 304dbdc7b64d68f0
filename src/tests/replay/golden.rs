//! Results of the two originals, and the collapse orders that must never change.

use std::fmt::Write;

use crate::geo::Values;
use crate::model::Layout;
use crate::{solver, tileset};
use serde_json::{Value, json};

use super::{case, load, verified_cook};
use crate::tests::support::{shared, snapshot};

/// Shores must close on a wrapped grid, which takes repairs.
const SHORES: &str = r#"
size = [40, 30]
ties = "first"
budget = 2048
wrap = "xz"
[tiles]
land  = { sockets = "-", weight = 0.5 }
ridge = { sockets = "- low|high - high|low", weight = 2.5 }
outer = "- - low|high high|low"
inner = { sockets = "- - high|low low|high", weight = 0.2 }
"#;

fn rows(file: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(shared(file)).unwrap();
    let rows: Vec<_> = text
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(!rows.is_empty());
    rows
}

fn pairs(layout: &Layout) -> Vec<[u32; 2]> {
    layout
        .order
        .iter()
        .map(|decision| [decision.cell, decision.option.into()])
        .collect()
}

#[test]
#[ignore = "needs ../shared"]
fn connectors_match_the_original() {
    let model = load("connectors");
    for row in rows("golden/connectors.jsonl") {
        let number = |key: &str| row[key].as_f64().unwrap();
        let case = case(&[
            ("grid_tweak", number("grid") - 18.0),
            ("minsock_tweak", number("min_sockets") - 2.0),
            ("seed_tweak", number("seed")),
        ]);
        let layout = solver::solve(&model.tweaked(&case.tweaks).unwrap().0).unwrap();
        assert_eq!(json!(pairs(&layout)), row["order"]);
        assert_eq!(json!(layout.options), row["layout"]);

        let geometry = verified_cook(&model, &case, None).geometry;
        let order = pairs(&layout)
            .into_iter()
            .flatten()
            .map(i64::from)
            .collect();
        assert_eq!(
            geometry.detail_attributes["wfc_order"],
            Values::IntArrays(vec![order])
        );
        assert_eq!(json!(geometry.positions.len()), row["points"]);
        assert_eq!(json!(geometry.primitives.len()), row["prims"]);
        for channel in 0..3 {
            let color = geometry.point_attributes["Cd"].number(0, channel).unwrap();
            assert!((color - row["first_cd"][channel].as_f64().unwrap()).abs() < 2e-6);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_scattered_dungeon_matches_the_original() {
    let model = load("dungeon-scatter");
    for row in rows("golden/scatter.jsonl") {
        let seed = row["seed"].as_u64().unwrap() as u32;
        assert_eq!(
            json!(solver::solve(&model.with_seed(seed)).unwrap().options),
            row["layout"]
        );
        verified_cook(&model, &case(&[("seed_tweak", seed.into())]), None);
    }
}

/// A change to one of these snapshots moves layouts that artists have approved.
#[test]
fn the_collapse_orders_of_the_presets_are_frozen() {
    for preset in tileset::presets() {
        let model = load(preset.name);
        let mut text = format!("rules {}\n", model.rules.digest());
        for seed in [0, 1, 2_147_483_647] {
            let layout = solver::solve(&model.with_seed(seed)).unwrap();
            writeln!(text, "{}", summary(seed, &layout)).unwrap();
        }
        snapshot(&format!("order_{}", preset.name), &text);
    }
}

#[test]
fn the_collapse_orders_of_every_order_and_of_recovery_are_frozen() {
    let mut text = String::new();
    for order in ["fewest", "entropy", "scanline"] {
        let model = super::parse(&format!("order = \"{order}\"\n{SHORES}"));
        for seed in 0..3 {
            let layout = solver::solve(&model.with_seed(seed)).unwrap();
            writeln!(text, "{order} {}", summary(seed, &layout)).unwrap();
        }
        verified_cook(&model, &case(&[]), None);
    }
    snapshot("order_recovery", &text);
}

fn summary(seed: u32, layout: &Layout) -> String {
    let order = pairs(layout);
    let digest = order.iter().flatten().fold(0u32, |digest, &value| {
        digest.wrapping_mul(31).wrapping_add(value)
    });
    format!(
        "seed {seed}: layout {}, {} decisions with digest {digest}, {} repairs, {} restarts\n  {:?}",
        layout.digest(),
        order.len(),
        layout.repairs,
        layout.restarts,
        &order[..order.len().min(10)],
    )
}
