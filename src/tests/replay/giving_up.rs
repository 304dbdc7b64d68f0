//! A search that has stalled ends soon, and says what would help.

use crate::model::FailureKind;
use crate::solver;

use super::{case, example, example_text, load, parse, sized, verified_cook};
use crate::tests::support::shared;

const INSTRUCTIONS: u64 = 60_000_000;

#[test]
fn a_hopeless_problem_gives_up_within_thirty_cooks() {
    let solvable = parse(&example_text("onegate").replace("count = 1", "count = [0, 1]"));
    for side in [15, 64] {
        let cook = |model| verified_cook(&sized(model, &[side]), &case(&[]), None);
        let (solved, hopeless) = (cook(solvable.clone()), cook(example("onegate")));
        assert!(hopeless.errors[0].starts_with("Gave up"));
        assert!(
            hopeless.ops <= INSTRUCTIONS.max(30 * solved.ops),
            "{side}: {}",
            hopeless.ops
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn one_slider_cannot_freeze_the_dungeon() {
    let cooked = verified_cook(
        &load(shared("jobs/dungeon.toml")),
        &case(&[("fork_weight_tweak", -1.0)]),
        None,
    );
    assert!(
        cooked.errors[0].starts_with("Gave up") && cooked.ops <= INSTRUCTIONS,
        "{}",
        cooked.ops
    );
}

#[test]
fn a_stated_budget_is_spent_in_full() {
    let decisions = |budget: &str| {
        let failure =
            solver::solve(&parse(&format!("{budget}\n{}", example_text("onegate")))).unwrap_err();
        assert_eq!(failure.kind, FailureKind::GaveUp);
        failure.order.len()
    };
    assert!(decisions("budget = 10") < decisions("") / 5);
    assert!(decisions("budget = 2048") > decisions("") * 3);
}

#[test]
fn advice_names_only_what_works() {
    let advice = solver::advice(&example("odd-loops"));
    assert!(
        advice.contains("may be no layout") && advice.ends_with("A size of 10 x 9 solves."),
        "{advice}"
    );

    let with_budget = |budget: u32| parse(&format!("budget = {budget}\n{}", example_text("tiny")));
    let advice = solver::advice(&with_budget(2));
    let enough: u32 = advice
        .split(['=', '`'])
        .nth(2)
        .unwrap()
        .trim()
        .parse()
        .unwrap();
    assert!(
        solver::solve(&with_budget(enough)).is_ok()
            && solver::solve(&with_budget(enough - 1)).is_err()
    );
}
