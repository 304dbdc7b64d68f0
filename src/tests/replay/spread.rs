//! What the layouts are like over many seeds. Two programs can agree on a bad one.

use crate::model::{Layout, Model, Size};
use crate::solver::Solver;

use super::inputs::region;
use super::{case, example, example_text, parse, sized, verified_cook};

fn layouts(model: &Model, seeds: u32) -> Vec<Layout> {
    let solver = Solver::new(model);
    let solve = |seed| {
        solver
            .solve(seed)
            .unwrap_or_else(|failure| panic!("seed {seed}: {failure}"))
    };
    (0..seeds).map(solve).collect()
}

fn names<'a>(model: &'a Model, layout: &'a Layout) -> impl Iterator<Item = &'a str> {
    (layout.options.iter()).map(|&option| model.rules.tile_of(option).name.as_str())
}

fn counts(model: &Model, name: &str, seeds: u32) -> Vec<usize> {
    let count = |layout: &Layout| names(model, layout).filter(|own| *own == name).count();
    layouts(model, seeds).iter().map(count).collect()
}

fn mean(counts: &[usize]) -> f64 {
    counts.iter().sum::<usize>() as f64 / counts.len() as f64
}

/// For each patch of 32 x 32 cells, how much more often tiles repeat along one diagonal than along
/// the other, and to the east than to the south.
fn leanings(text: &str) -> Vec<[f64; 2]> {
    let model = sized(parse(text), &[96]);
    let mut leanings = Vec::new();
    for layout in layouts(&model, 24) {
        let tiles: Vec<_> = names(&model, &layout).collect();
        for patch in 0..9 {
            let cells = || {
                (0..900usize).map(|at| (patch / 3 * 32 + at / 30) * 96 + patch % 3 * 32 + at % 30)
            };
            let repeats = |a: usize, b: usize| {
                cells()
                    .filter(|cell| tiles[cell + a] == tiles[cell + b])
                    .count() as f64
                    / 900.0
            };
            leanings.push([
                repeats(0, 97) - repeats(1, 96),
                repeats(0, 2) - repeats(0, 192),
            ]);
        }
    }
    leanings
}

#[test]
fn a_set_that_allows_every_turn_has_no_grain() {
    let average = |leanings: &[[f64; 2]], of: fn(&[f64; 2]) -> f64| {
        leanings.iter().map(of).sum::<f64>() / leanings.len() as f64
    };
    let random = leanings(&example_text("grain"));
    assert!(average(&random, |own| own[0]).abs() < 0.03);
    assert!(average(&random, |own| own[1]).abs() < 0.03);
    assert!(average(&random, |own| own[0].abs()) < 0.17);
    let first = leanings(&format!("ties = \"first\"\n{}", example_text("grain")));
    assert!(average(&first, |own| own[0]).abs() > 0.2);
}

#[test]
fn a_counted_shape_solves_and_is_as_likely_anywhere() {
    for (set, size, tile) in [
        ("temple", &[100][..], "temple"),
        ("pond", &[20], "corner"),
        ("pond", &[40], "corner"),
        ("few-houses", &[20, 4, 20], "corner"),
    ] {
        let model = sized(example(set), size);
        let (size, mut quarters): (Size, _) = (model.settings.size, [0; 4]);
        for layout in layouts(&model, 300) {
            for (cell, _) in names(&model, &layout)
                .enumerate()
                .filter(|&(_, name)| name == tile)
            {
                let [x, _, z] = size.coordinates(cell);
                quarters[(2 * z / size.z * 2 + 2 * x / size.x) as usize] += 1;
            }
        }
        let total: u32 = quarters.iter().sum();
        assert!(
            quarters
                .iter()
                .all(|own| (18..=32).contains(&(own * 100 / total))),
            "{set}: {quarters:?}"
        );
        for ties in ["random", "first"] {
            let model = parse(&format!("ties = \"{ties}\"\n{}", example_text(set)));
            assert_eq!(verified_cook(&model, &case(&[]), None).errors, [""; 0]);
        }
    }
}

#[test]
fn more_weight_never_lowers_a_count() {
    let with_weight = |count: &str, weight: f64, seeds| {
        let tree = format!("tree = {{ sockets = \"-\", count = {count}, weight = {weight} }}");
        counts(
            &parse(&format!("size = 20\n[tiles]\ngrass = \"-\"\n{tree}")),
            "tree",
            seeds,
        )
    };
    for (count, seeds, noise) in [
        ("[0, 300]", 100, 2.0),
        ("[3, 6]", 400, 0.15),
        ("[0, 20]", 400, 0.5),
    ] {
        let weights = [
            0.002, 0.008, 0.016, 0.03, 0.06, 0.5, 1.0, 1.01, 2.0, 3.0, 4.0, 50.0,
        ];
        let means = weights.map(|weight| mean(&with_weight(count, weight, seeds)));
        assert!(
            means.windows(2).all(|pair| pair[1] > pair[0] - noise),
            "{count}: {means:?}"
        );
    }
    assert!((197.0..205.0).contains(&mean(&with_weight("[0, 300]", 1.01, 200))));
    assert!(mean(&with_weight("[0, 300]", 50.0, 50)) > 290.0);
    let heavy = with_weight("[3, 6]", 50.0, 50);
    assert!((3..=6).all(|count| heavy.contains(&count)));
    verified_cook(&example("cap"), &case(&[("tree_weight_tweak", 3.0)]), None);
}

#[test]
fn connect_always_makes_a_network() {
    let model = example("no-roads");
    assert!(
        counts(&model, "house", 200)
            .iter()
            .all(|&houses| houses < 20 * 16)
    );
    assert_eq!(layouts(&example("tiny"), 10).len(), 10);
    assert_eq!(
        verified_cook(&example("tiny"), &case(&[]), None).errors,
        [""; 0]
    );
}

#[test]
fn a_network_takes_the_island_on_which_it_fits() {
    let tiles = "[tiles]\nrock = \"-\"\nhall = \"a - a -\"\nend = \"a - - -\"\nhub = { sockets = \"a\", count = 1 }";
    let model = parse(&format!("connect = \"a\"\nborder = \"-\"\n{tiles}"));
    // The larger island is too thin for the hub.
    let islands = region(&model, &["........ ...", "........ ...", "         ..."]);
    let cooked = verified_cook(&model, &case(&[]), Some(&islands));
    let names = &cooked.geometry.point_attributes["name"];
    for (point, position) in cooked.geometry.positions.iter().enumerate() {
        let name = names.text(point).unwrap();
        assert!(position[0] > 108.0 || name == "rock");
        assert_eq!(name == "hub", position[0] == 110.0 && position[2] == 1.0);
    }
}
