//! The default sweep catches wrangles that were broken at random. `docs/verify.md` has the method.

mod edits;
mod witnesses;

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use crate::geo::{self, OutputFormat};
use crate::verify::{self, CompiledWrangle, Sweep, Trial, Verdict};
use crate::vex::Limits;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::{job, load, sweep};

#[test]
#[ignore = "needs ../shared"]
fn the_sweep_catches_99_in_100_mutants_that_change_a_result() {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let (each, length) = (setting("WFCVEX_MUTANTS", 5), setting("WFCVEX_LENGTH", 1));
    let mut random = ChaCha8Rng::seed_from_u64(setting("WFCVEX_SEED", 0));
    let sets = std::env::var("WFCVEX_SETS").map_or_else(
        |_| {
            vec![
                "connectors".into(),
                "village".into(),
                job("dungeon"),
                job("pipes"),
            ]
        },
        |sets| sets.split_whitespace().map(str::to_owned).collect(),
    );
    let (mut told, mut missed) = (0, Vec::new());
    for set in &sets {
        let before = (told, missed.len());
        for (edit, is_caught) in telling_mutants(set, each, length, &mut random) {
            told += 1;
            missed.extend((!is_caught).then(|| format!("{set}: {edit}")));
        }
        println!(
            "{set}: {} of {each} changed a result; missed: {:#?}",
            told - before.0,
            &missed[before.1..]
        );
    }
    println!("caught {} of {told}", told - missed.len());
    assert!(told > 0 && missed.len() * 100 <= told, "{missed:#?}");
}

/// Of `count` mutants, those that the long set tells from the original, and whether the sweep does.
fn telling_mutants(
    set: &str,
    count: u64,
    length: u64,
    random: &mut ChaCha8Rng,
) -> Vec<(String, bool)> {
    let model = load(set);
    let source = verify::wrangle(&model).unwrap();
    let original = compiled(source.clone()).unwrap();
    let mut trials = Vec::new();
    for draw in 1..=length {
        let other = Sweep {
            draw,
            ..Sweep::default()
        }
        .run(&model, &original, |_, _| ())
        .unwrap();
        assert_eq!(
            other.verdict(),
            Verdict::Agrees,
            "{set}: {:?}",
            other.mismatch
        );
        trials.extend((0..other.agreed.len()).map(|_| witnesses::trial(&model, &original, random)));
        trials.extend(other.agreed);
    }
    trials.shuffle(random);
    let results: Vec<_> = (trials.par_iter())
        .filter_map(|trial| Some((trial, result(&original, trial)?)))
        .collect();
    let mutants = std::iter::repeat_with(|| edits::mutant(&source, random));
    let mutants = mutants.filter_map(|(edit, text)| Some((edit, compiled(text)?)));
    let judge = |(edit, mutant): (String, CompiledWrangle)| {
        let is_told =
            (results.par_iter()).any(|&(trial, meant)| result(&mutant, trial) != Some(meant));
        is_told.then(|| (edit, sweep(&model, &mutant).verdict() != Verdict::Agrees))
    };
    mutants.take(count as usize).filter_map(judge).collect()
}

/// As `verify --vex` reads it, but with limits that end a mutant's endless loop soon.
fn compiled(text: String) -> Option<CompiledWrangle> {
    let limits = Limits {
        instructions: 150_000_000,
        memory_bytes: 256 << 20,
    };
    Some(
        CompiledWrangle::new("mutant.vfl", text)
            .ok()?
            .with_limits(limits),
    )
}

/// A digest of what an artist gets from a cook, unless it is stopped. The verifier's comparison has no part in it.
fn result(wrangle: &CompiledWrangle, trial: &Trial) -> Option<u64> {
    static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);
    let cooked = wrangle.cook(&trial.case, trial.input.as_deref()).ok()?;
    let mut bytes = Vec::new();
    if cooked.errors.is_empty() {
        geo::write(&cooked.geometry, OutputFormat::Bgeo, &mut bytes).unwrap();
        return Some(HASHER.hash_one((bytes, cooked.warnings.len())));
    }
    // A node that fails outputs nothing.
    let failure = cooked.geometry.detail_attributes.get("wfc_failure");
    Some(HASHER.hash_one(failure.and_then(|failure| failure.text(0))))
}
