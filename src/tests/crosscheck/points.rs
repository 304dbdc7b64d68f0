//! Exports of points, ours and another tool's.

use crate::model::Model;
use crate::tileset;
use crate::verify::Verdict::{Agrees, Differs, Unknown};

use super::export::{Module, csv, modules};
use super::{check, solved};

/// Two empty tiles that only their neighbours tell apart, and a tile with no symmetry.
const ROOMS: &str = r#"
size = [9, 8]
border = "air"
[tiles]
air = { sockets = "air", empty = true }
room = { sockets = "in", empty = true }
wall = "air air|in in in|air"
corner = "air air air|in in|air"
arch = { sockets = "air arch|in in in|air", mirror = true }
"#;

const STRIPES: &str = r##"
size = [7, 5]
[sample]
n = 2
legend = { "#" = "wall", "." = "floor" }
text = "#..#.\n#..#.\n#..#.\n"
"##;

fn load(text: &str) -> (Model, Vec<Module>) {
    let model = tileset::parse_toml(text, ".".as_ref()).unwrap();
    let points = modules(&model, &solved(&model));
    (model, points)
}

#[test]
fn point_order_and_the_sign_of_orient_are_no_difference() {
    let (model, mut points) = load(ROOMS);
    points.reverse();
    points[3].orient = points[3].orient.map(|part| -part);
    check(&csv(&points, 4), &model, [Agrees, Agrees]);
}

#[test]
fn a_wrong_point_is_a_difference() {
    type Damage = fn(&mut Vec<Module>);
    let damages: [(Damage, &str); 6] = [
        (|points| drop(points.remove(5)), "the point is missing"),
        (
            |points| points.push(points[5].clone()),
            "the point is doubled",
        ),
        (|points| points[5].name = "door".into(), "`name` is `door`"),
        (
            |points| points[5].orient = [0.5; 4],
            "`orient` is (0.5, 0.5, 0.5, 0.5)",
        ),
        (|points| points[5].position[0] += 0.3, "point 5 at"),
        (
            |points| points.iter_mut().for_each(|point| point.scale[0] *= -1.0),
            "`scale` is",
        ),
    ];
    for (damage, words) in damages {
        let (model, mut points) = load(ROOMS);
        damage(&mut points);
        let report = check(&csv(&points, 4), &model, [Differs, Differs]);
        assert!(report.contains(words), "{words}: {report}");
    }
}

#[test]
fn the_rules_are_judged_where_empty_tiles_leave_no_point() {
    let (model, _) = load(ROOMS);
    for other in (1..6).map(|seed| model.with_seed(seed)) {
        check(
            &csv(&modules(&other, &solved(&other)), 4),
            &model,
            [Agrees, Differs],
        );
    }
}

#[test]
fn points_that_lost_their_orientation_cannot_be_judged() {
    let (model, points) = load(ROOMS);
    assert!(check(&csv(&points, 2), &model, [Unknown, Unknown]).contains("`orient`"));
    assert!(check(&csv(&points, 3), &model, [Unknown, Unknown]).contains("`scale`"));
}

#[test]
fn another_tools_points_are_judged_by_the_windows_of_the_sample() {
    let grid = |rows: &[&str]| {
        let mut text = "Px,Py,Pz,name\n".to_owned();
        for (z, row) in rows.iter().enumerate() {
            for (x, letter) in row.chars().enumerate().filter(|&(_, letter)| letter != ' ') {
                text += &format!(
                    "{},0,{},{}\n",
                    10 + 2 * x,
                    2 * z,
                    if letter == '#' { "wall" } else { "floor" }
                );
            }
        }
        text
    };
    let (model, _) = load(STRIPES);
    let right = grid(&[".#...#.#.", ".#...#.#.", ".#...#.#."]);
    check(&right, &model, [Agrees, Differs]);
    check(
        &grid(&[".#...#.#.", ".#. .#.#.", ".#.#.#   "]),
        &model,
        [Agrees, Differs],
    );
    let report = check(
        &grid(&[".#...#.#.", ".#...#.#.", ".#...#.##"]),
        &model,
        [Differs, Differs],
    );
    assert!(
        report.starts_with("the 2 x 2 window from cell (7, 1) does not occur"),
        "{report}"
    );
    check(
        &grid(&["# # #", " # # ", "# # #"]),
        &model,
        [Unknown, Differs],
    );
}
