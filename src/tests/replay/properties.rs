//! What holds for every tile set. Set `WFCVEX_CASES` to try more of them.

use std::collections::BTreeMap;

use crate::model::{Generator, Model, NO_OPTION, OptionId};
use crate::verify::{Case, check_case, check_rules};
use crate::vex::Precision;
use crate::{scene, solver};

use super::emitted;
use super::random::{Dice, Problem};

fn cases(default: u64) -> std::ops::Range<u64> {
    0..std::env::var("WFCVEX_CASES").map_or(default, |cases| cases.parse().unwrap())
}

/// The model that the solver gets, unless the input is refused.
fn posed(problem: &Problem) -> Option<Model> {
    let model = problem.model.tweaked(&problem.tweaks).unwrap().0;
    match &problem.input {
        Some(input) => Some(model.with_input(scene::read_input(&model, input).ok()??)),
        None => Some(model),
    }
}

#[test]
fn wrangle_and_solver_agree_on_every_decision_and_every_failure() {
    let mut seen = BTreeMap::<String, u32>::new();
    for number in cases(500) {
        let mut dice = Dice::new(number);
        let longest = dice.pick(&[4, 8, 8, 22]);
        let problem = dice.problem(longest);
        let wide = problem.model.rules.generator == Generator::ChaCha8 && dice.one_in(2);
        let precision = if wide {
            Precision::Bits64
        } else {
            Precision::Bits32
        };
        let case = Case {
            tweaks: problem.tweaks.clone(),
            precision,
        };
        let report = check_case(
            &problem.model,
            &emitted(&problem.model),
            &case,
            problem.input.as_ref(),
        )
        .unwrap();
        assert!(
            report.agrees(),
            "case {number}: {case:?}\n{}\n{:#?}\n{:?}\n{}",
            problem.text,
            report.lines(),
            report.stopped,
            report.doubts.join("\n"),
        );
        let outcome = match posed(&problem).map(|model| solver::solve(&model)) {
            None => "bad input".to_owned(),
            Some(Err(failure)) => failure.kind.to_string(),
            Some(Ok(layout)) if layout.repairs > 0 => "repaired".to_owned(),
            Some(Ok(layout)) if layout.restarts > 0 => "restarted".to_owned(),
            Some(Ok(_)) => "solved".to_owned(),
        };
        *seen.entry(outcome).or_default() += 1;
    }
    let outcomes: Vec<_> = seen.keys().collect();
    assert_eq!(
        outcomes,
        [
            "bad input",
            "gave up",
            "impossible",
            "repaired",
            "restarted",
            "solved"
        ],
        "{seen:?}"
    );
}

#[test]
fn a_tiny_problem_that_has_a_solution_is_solved() {
    let (mut refuted, mut confirmed) = (0, 0);
    for number in cases(3000) {
        let mut problem = Dice::new(number).problem(3);
        let Some(model) = posed(&problem) else {
            continue;
        };
        let (rules, size) = (&model.rules, model.settings.size);
        // A sample's region is cut from a whole rectangle, and its weights do not reach the edges.
        let cut = rules.sample().is_some_and(|sample| {
            model.input.is_some()
                || sample.n as u32 > size.x.min(size.z)
                || model.settings.weights.contains(&0)
        });
        let lost_pin =
            |pin: &crate::model::Pin| pin.cell(size).is_none_or(|cell| !model.in_region(cell));
        if cut
            || rules.is_scatter()
            || size.cells() > 6
            || rules.collapse().pins.iter().any(lost_pin)
        {
            continue;
        }
        if !can_complete(&model, &mut Vec::new()) {
            assert!(
                solver::solve(&model).is_err(),
                "case {number}\n{}",
                problem.text
            );
            refuted += 1;
            continue;
        }
        let unbudgeted = problem
            .text
            .lines()
            .filter(|line| !line.starts_with("budget"));
        problem.model = super::parse(&Vec::from_iter(unbudgeted).join("\n"));
        problem.tweaks.remove("budget_tweak");
        if let Err(failure) = solver::solve(&posed(&problem).unwrap()) {
            panic!("case {number}: {failure}\n{}", problem.text);
        }
        confirmed += 1;
    }
    assert!(
        refuted > 100 && confirmed > 100,
        "{refuted} and {confirmed}"
    );
}

#[test]
fn a_set_that_provably_cannot_contradict_never_does() {
    let mut proved = 0;
    for number in cases(1500) {
        let problem = Dice::new(number).problem(8);
        if solver::cannot_contradict(&problem.model) {
            proved += 1;
            for seed in 0..10 {
                let layout = solver::solve(&problem.model.with_seed(seed)).unwrap();
                assert_eq!(layout.contradictions, 0, "case {number}\n{}", problem.text);
            }
        }
    }
    assert!(proved > 10, "{proved}");
}

/// Brute force, with the independent rule check as the judge.
fn can_complete(model: &Model, tiles: &mut Vec<OptionId>) -> bool {
    let (rules, cell) = (&model.rules, tiles.len());
    if cell == model.settings.size.cells() {
        return check_rules(model, tiles).broken == 0;
    }
    let all = 0..rules.options.len() as OptionId;
    let candidates: Vec<_> = if !model.in_region(cell) {
        vec![NO_OPTION]
    } else if rules.sample().is_some() {
        let first_of = |kind| {
            all.clone()
                .find(|&tile| usize::from(rules.options[usize::from(tile)].tile) == kind)
        };
        (0..rules.tiles.len()).filter_map(first_of).collect()
    } else {
        let fits = |tile, side| match model
            .grid()
            .neighbour(cell, side)
            .and_then(|other| tiles.get(other))
        {
            Some(&other) if other != NO_OPTION => rules.adjacency.fits(tile, side, other),
            _ => true,
        };
        all.filter(|&tile| rules.sides().iter().all(|&side| fits(tile, side)))
            .collect()
    };
    candidates.into_iter().any(|tile| {
        tiles.push(tile);
        let completes = can_complete(model, tiles);
        tiles.pop();
        completes
    })
}
