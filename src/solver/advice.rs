//! What would help a search that gave up, found by trying it.

use std::sync::Arc;

use super::seeds::{Solver, solve};
use crate::model::{MAX_BUDGET, MAX_SEED, Model};

/// How many further seeds are tried.
const SEEDS: u32 = 8;
/// Each kind of trial does about this many times the work that a small grid gives up after.
const EFFORT: usize = 256;

/// Sentences that say which larger budget, other seed or nearby size solves `model`, which gave up.
pub fn advice(model: &Model) -> String {
    let affordable = EFFORT * model.least_patience() / model.settings.size.cells();
    let budget = (affordable.max(128) as u32)
        .max(2 * model.settings.budget)
        .min(MAX_BUDGET);
    let by_budget = match solve(&with_budget(model, budget)) {
        Ok(layout) => {
            let enough = layout.work.div_ceil(model.settings.size.cells());
            return format!("A larger budget would do: `budget = {enough}` solves this seed.");
        }
        Err(_) => format!("A larger budget did not help: `budget = {budget}` fails too."),
    };
    let seeds = (affordable as u32 / 32).clamp(1, SEEDS);
    let solver = Solver::new(model);
    let mut others = (1..=seeds).map(|step| (model.settings.seed + step) & MAX_SEED);
    if let Some(seed) = others.find(|&seed| solver.solve(seed).is_ok()) {
        return format!("{by_budget} Seed {seed} solves.");
    }
    let seeds = match seeds {
        1 => "So does the next seed".to_owned(),
        seeds => format!("So do the next {seeds} seeds"),
    };
    let by_size = match nearby_sizes(model).find(|resized| solve(resized).is_ok()) {
        Some(resized) => format!("A size of {} solves.", resized.size_label()),
        None => "Look for a rule or a tile that cannot be met, such as an odd number of ends."
            .to_owned(),
    };
    format!("{by_budget} {seeds}, so there may be no layout at all. {by_size}")
}

/// The model as it would be if its file stated `budget`.
fn with_budget(model: &Model, budget: u32) -> Model {
    let mut model = model.clone();
    model.settings.budget = budget;
    Arc::make_mut(&mut model.written).budget = budget;
    model
}

/// A cell more along each axis in turn, and then along all. An input fixes the size.
fn nearby_sizes(model: &Model) -> impl Iterator<Item = Model> {
    let numbers = model.size_numbers();
    let axes = if model.input.is_none() {
        numbers.len() + 1
    } else {
        0
    };
    (0..axes).filter_map(move |grown| {
        let grows = |axis| axis == grown || grown == numbers.len();
        let larger =
            (numbers.iter().enumerate()).map(|(axis, length)| length + u32::from(grows(axis)));
        let mut resized = model.clone();
        resized
            .set_size(&Vec::from_iter(larger))
            .ok()
            .map(|()| resized)
    })
}
