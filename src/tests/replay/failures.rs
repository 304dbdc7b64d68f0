//! Failures explain themselves, at the desk and in the wrangle.

use std::fmt::Write;

use crate::{scene, solver};

use super::inputs::region;
use super::{case, parse, verified_cook};
use crate::tests::support::snapshot;

const ROOMS: &str = r#"
[tiles]
rock  = "-"
hall  = "door - door -"
bend  = "door door - -"
vault = "door - - -"
"#;

#[test]
fn each_failure_names_its_place_and_its_rule() {
    let checkers = "never = [[\"a\", \"a\"], [\"b\", \"b\"]]\n[tiles]\na = \"x\"\nb = \"x\"";
    let pins =
        |first: &str, second: &str| format!("size = 5\npins = [{{ {first} }}, {{ {second} }}]\n");
    let vault = r#"at = [1, 1], tile = "vault", turn = 3"#;
    let problems = [
        (
            "two pins clash",
            pins(vault, r#"at = [2, 1], tile = "rock""#) + ROOMS,
            None,
        ),
        (
            "two pins on one cell",
            pins(vault, r#"at = [1, 1], tile = "rock""#) + ROOMS,
            None,
        ),
        (
            "a pin outside the grid",
            pins(vault, r#"at = [5, 1], tile = "rock""#) + ROOMS,
            None,
        ),
        (
            "a pin against the border",
            "border = \"-\"\n".to_owned() + &pins(vault, r#"at = [0, 0], tile = "hall""#) + ROOMS,
            None,
        ),
        (
            "never",
            pins(r#"at = [0, 0], tile = "a""#, r#"at = [1, 0], tile = "a""#) + checkers,
            None,
        ),
        (
            "an odd ring",
            format!("size = 33\nwrap = \"xz\"\n{checkers}"),
            None,
        ),
        (
            "too many sockets",
            format!("min_sockets = 3\n{ROOMS}"),
            None,
        ),
        (
            "a count too large",
            format!("size = 3\n{ROOMS}keep = {{ sockets = \"-\", count = 10 }}"),
            None,
        ),
        (
            "counts too large together",
            format!(
                "size = 3\n{ROOMS}a = {{ sockets = \"-\", count = 5 }}\nb = {{ sockets = \"-\", count = 5 }}"
            ),
            None,
        ),
        (
            "no network",
            format!("size = 1\nconnect = \"door\"\nborder = \"-\"\n{ROOMS}"),
            None,
        ),
        (
            "a wall between pins",
            format!("connect = \"door\"\nborder = \"-\"\n{ROOMS}"),
            Some(&["v..r...", "...r..v"][..]),
        ),
        (
            "an odd number of ends",
            "size = 5\nbudget = 20\nborder = \"-\"\n[tiles]\nend = \"door - - -\"".to_owned(),
            None,
        ),
    ];
    let mut text = String::new();
    for (name, file, rows) in problems {
        let model = parse(&file);
        let input = rows.map(|rows| region(&model, rows));
        let posed = input.as_ref().map_or(model.clone(), |input| {
            model.with_input(scene::read_input(&model, input).unwrap().unwrap())
        });
        let failure = solver::solve(&posed).unwrap_err();
        let cooked = verified_cook(&model, &case(&[]), input.as_ref());
        writeln!(
            text,
            "{name}\n  solver: {failure}\n  wrangle: {}",
            cooked.errors.join("\n")
        )
        .unwrap();
    }
    snapshot("replay_failures", &text);
}
