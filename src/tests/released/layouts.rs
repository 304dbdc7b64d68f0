//! The solver gives each frozen problem the result that replay 1 gave it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::geo::Geometry;
use crate::model::{Decision, Model, Tweaks};
use crate::{scene, solver};
use rayon::prelude::*;
use serde::Deserialize;

use super::points::{Points, with_east_cleared};
use super::{parse, read, released, upgraded};
use crate::tests::support::shared;

/// A line of a file in `tests/released/problems`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Problem {
    name: String,
    /// The name of a tile set's file.
    set: Option<String>,
    /// Settings that go above that file, or without one the whole tile set.
    #[serde(default)]
    text: String,
    #[serde(default)]
    sliders: Tweaks,
    input: Option<Points>,
    /// Whether the input is the result of the file's own settings, with its eastern names cleared.
    #[serde(default)]
    reroll: bool,
    /// What [`Problem::result`] gave with replay 1.
    released: String,
}

#[test]
fn the_frozen_problems_hold_after_the_upgrade_step() {
    let exempt: BTreeMap<String, Vec<String>> =
        toml::from_str(&read(&released("exempt.toml"))).unwrap();
    let problems: Vec<_> = ["presets", "kinds", "random"]
        .into_iter()
        .flat_map(problems)
        .collect();
    let mut moved = moved(&problems, |set| released(&format!("sets/{set}.toml")));
    let mut faults = Vec::new();
    for (fault, names) in exempt {
        let unmoved = names.iter().filter(|name| moved.remove(*name).is_none());
        faults.extend(unmoved.map(|name| format!("{name} did not move, yet is exempt: {fault}")));
    }
    faults.extend(moved.into_values());
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "needs ../shared"]
fn the_jobs_hold_after_the_upgrade_step() {
    let moved = moved(&problems("jobs"), |set| shared(&format!("jobs/{set}.toml")));
    assert!(
        moved.is_empty(),
        "{}",
        Vec::from_iter(moved.into_values()).join("\n")
    );
}

fn problems(file: &str) -> Vec<Problem> {
    let text = read(&released(&format!("problems/{file}.jsonl")));
    assert!(!text.is_empty());
    let problem = |line| serde_json::from_str(line).unwrap();
    text.lines().map(problem).collect()
}

/// How each problem that moved did so, by its name. `locate` finds the file of a set.
fn moved(problems: &[Problem], locate: fn(&str) -> PathBuf) -> BTreeMap<String, String> {
    let movement = |problem: &Problem| {
        let (name, was, is) = (&problem.name, &problem.released, problem.result(locate));
        (*was != is).then(|| {
            (
                name.clone(),
                format!("{name} moved\n  was {was}\n  is  {is}"),
            )
        })
    };
    problems.par_iter().filter_map(movement).collect()
}

impl Problem {
    fn result(&self, locate: fn(&str) -> PathBuf) -> String {
        let file = self.set.as_ref().map(|set| read(&locate(set)));
        let untweaked = parse(&upgraded(&(self.text.clone() + &file.unwrap_or_default())));
        let mut model = untweaked.tweaked(&self.sliders).unwrap().0;
        if let Some(points) = self.points(&untweaked) {
            match scene::read_input(&model, &points) {
                Ok(input) => model = model.with_input(input.unwrap()),
                Err(error) => return format!("bad input: {error}"),
            }
        }
        format!("rules {}, {}", model.rules.digest(), outcome(&model))
    }

    fn points(&self, untweaked: &Model) -> Option<Geometry> {
        let earlier = || scene::build(untweaked, &solver::solve(untweaked).unwrap(), None);
        let reroll = self.reroll.then(|| with_east_cleared(earlier()));
        reroll.or_else(|| self.input.as_ref().map(Points::geometry))
    }
}

fn outcome(model: &Model) -> String {
    let order = |order: &[Decision]| {
        let numbers = order
            .iter()
            .flat_map(|pick| [pick.cell, pick.option.into()]);
        format!("order {}:{}", order.len(), digest(numbers))
    };
    match solver::solve(model) {
        Err(failure) => format!("{}, {}", order(&failure.order), failure.kind),
        Ok(layout) => {
            let poses =
                (0..layout.options.len()).filter_map(|cell| layout.pose(&model.rules, cell));
            format!(
                "{}, layout {}, poses {}",
                order(&layout.order),
                digest(layout.options.iter().map(|&option| option.into())),
                digest(poses.flat_map(|pose| [pose.turn.into(), pose.mirrored.into()])),
            )
        }
    }
}

/// FNV-1a over whole numbers. It is this test's own, so that no change to the product moves it.
fn digest(numbers: impl Iterator<Item = u32>) -> String {
    let step = |hash: u32, number: u32| (hash ^ number).wrapping_mul(0x0100_0193);
    format!("{:08x}", numbers.fold(0x811c_9dc5, step))
}
