//! Points wired into the wrangle.

use std::collections::{BTreeMap, BTreeSet};

use crate::geo::{Class, Geometry, TypeInfo, Values};
use crate::model::Model;
use crate::scene;

use super::{case, load, parse, verified_cook};

const TREES: &str = "size = 4\n[tiles]\ntree = \"-\"\ngrass = \"-\"";

const LEVEL: &str = r#"
size = [14, 10]
cell = 4
border = "-"
connect = "door"
[tiles]
rock  = { sockets = "-", weight = 2, empty = true }
hall  = { sockets = "door - door -", spin = true }
bend  = "door door - -"
fork  = { sockets = "door door door -", mirror = true, spin = true }
vault = { sockets = "door - - -", count = [2, 4] }
"#;

/// A point for each character but a space. A letter pins the tile that starts with it.
pub fn region(model: &Model, rows: &[&str]) -> Geometry {
    let (mut geometry, mut table) = (Geometry::default(), Vec::new());
    for (z, row) in rows.iter().enumerate() {
        for (x, letter) in row.chars().enumerate().filter(|&(_, letter)| letter != ' ') {
            let step = model.settings.cell[0];
            geometry
                .positions
                .push([100.0 + x as f32 * step, 7.0, z as f32 * step]);
            let kind = model
                .rules
                .tiles
                .iter()
                .find(|kind| kind.name.starts_with(letter));
            table.push(kind.map_or("WFC_Initialize".to_owned(), |kind| kind.name.clone()));
        }
    }
    let indices = (0..table.len() as u32).collect();
    geometry
        .point_attributes
        .insert("name".to_owned(), Values::Text { table, indices });
    geometry
}

/// The name, turn and mirroring of the module in each cell.
fn modules(geometry: &Geometry) -> BTreeMap<i64, (String, i64, bool)> {
    let attributes = &geometry.point_attributes;
    let module = |point| {
        let number = |name: &str| attributes[name].number(point, 0).unwrap() as i64;
        let name = attributes["name"].text(point).unwrap().to_owned();
        (number("cell"), (name, number("turn"), number("scale") < 0))
    };
    (0..geometry.positions.len()).map(module).collect()
}

#[test]
fn feeding_a_result_back_keeps_every_cell_whose_name_was_not_cleared() {
    let model = parse(LEVEL);
    let first = verified_cook(&model, &case(&[]), None).geometry;
    let mut edited = first.clone();
    let Values::Text { table, indices } = &mut edited.point_attributes["name"] else {
        panic!()
    };
    table.push(String::new());
    for (index, position) in indices.iter_mut().zip(&first.positions) {
        if position[0] > 0.0 {
            *index = table.len() as u32 - 1;
        }
    }
    let second = verified_cook(&model, &case(&[("seed_tweak", 5.0)]), Some(&edited)).geometry;
    let halves = |geometry| {
        modules(geometry)
            .into_iter()
            .partition::<Vec<_>, _>(|(cell, _)| cell % 14 < 7)
    };
    let ((kept, cleared), (west, east)) = (halves(&first), halves(&second));
    assert!(kept.iter().all(|module| west.contains(module)));
    assert_ne!(cleared, east);
    assert_eq!(
        verified_cook(&model, &case(&[("seed_tweak", 9.0)]), Some(&first))
            .geometry
            .point_attributes["orient"],
        first.point_attributes["orient"]
    );
}

#[test]
fn paint_moves_a_tile_and_a_factor_of_one_changes_nothing() {
    let model = parse("[tiles]\ngrass = \"-\"\ntree = \"-\"");
    let mut points = region(&model, &["...................."; 20]);
    let plain = modules(&verified_cook(&model, &case(&[]), Some(&points)).geometry);
    let mut painted = |factor: fn(usize) -> f64| {
        let data = (0..400).map(factor).collect();
        points
            .point_attributes
            .insert("weight_tree".to_owned(), Values::Float { width: 1, data });
        modules(&verified_cook(&model, &case(&[]), Some(&points)).geometry)
    };
    assert_eq!(painted(|_| 1.0), plain);
    let halves = painted(|point| if point < 200 { 0.0 } else { 9.0 });
    let trees = |cells: std::ops::Range<i64>| {
        halves
            .range(cells)
            .filter(|(_, module)| module.0 == "tree")
            .count()
    };
    assert_eq!(trees(0..200), 0);
    assert!((165..195).contains(&trees(200..400)));
}

#[test]
fn bad_points_stop_the_cook_with_the_point_and_the_cause() {
    let model = parse(LEVEL);
    type Edit = fn(&mut Geometry);
    let edits: [(Edit, &str); 6] = [
        (
            |points| points.positions[4][0] += 1.5,
            "point 4 is off the grid",
        ),
        (
            |points| points.positions[4][1] += 4.0,
            "point 4 is off the grid",
        ),
        (
            |points| points.positions[4] = points.positions[1],
            "points 1 and 4 are in the same cell",
        ),
        (|points| points.positions[4][2] = 1e30, "it spans over"),
        (
            |points| points.positions[4][2] = f32::NAN,
            "point 4 is not a finite number",
        ),
        (
            |points| {
                points.point_attributes["name"] = Values::Text {
                    table: vec!["Hall".into()],
                    indices: vec![0; 9],
                }
            },
            "point 0 is named Hall",
        ),
    ];
    for (edit, message) in edits {
        let mut points = region(&model, &["..."; 3]);
        edit(&mut points);
        let errors = verified_cook(&model, &case(&[]), Some(&points)).errors;
        assert!(errors[0].contains(message), "{errors:?}");
    }
}

/// The points of `rows` rows and columns, each placed by `place`.
fn lattice(rows: u32, place: impl Fn(f32, f32) -> [f32; 3]) -> Geometry {
    let positions = (0..rows * rows).map(|at| place((at % rows) as f32, (at / rows) as f32));
    Geometry {
        positions: positions.collect(),
        ..Geometry::default()
    }
}

#[test]
fn points_that_are_not_the_grid_are_refused_with_the_cause() {
    let model = parse(TREES);
    let mut beyond = verified_cook(&model, &case(&[]), None).geometry;
    beyond.positions[0][0] -= 1.0;
    for (points, at_the_desk, in_the_wrangle) in [
        (
            lattice(4, |x, z| [2.0 * x, 0.0, 2.0 * z]),
            "set `cell` to 2",
            "2 cells apart",
        ),
        (
            lattice(4, |x, z| [x, 0.0, 3.0 * z]),
            "along Z the points are 3 apart",
            "3 cells apart",
        ),
        (
            lattice(4, |x, z| [1.25 * x, 0.0, 1.25 * z]),
            "1.25 from the nearest",
            "1.25 from the nearest",
        ),
        (
            lattice(4, |x, z| [0.8 * x - 0.6 * z, 0.0, 0.6 * x + 0.8 * z]),
            "turned",
            "turned",
        ),
        (lattice(4, |x, y| [x, y, 0.0]), "plane = \"xy\"", "XZ plane"),
        (beyond, "earlier result", "earlier result"),
    ] {
        let error = scene::read_input(&model, &points).unwrap_err().to_string();
        let errors = verified_cook(&model, &case(&[]), Some(&points)).errors;
        assert!(
            error.contains(at_the_desk) && errors[0].contains(in_the_wrangle),
            "{error}\n{errors:?}"
        );
    }
}

#[test]
fn a_weight_that_nothing_reads_is_warned_of_with_the_nearest_name() {
    let sample = "[sample]\nn = 1\ntext = \"ab\"";
    for (set, attribute, advice) in [
        (TREES, "weight_tre", "weight_tree"),
        (TREES, "weight_Tree", "weight_tree"),
        (TREES, "weight_gras", "weight_grass"),
        (sample, "weight_a", "sample"),
    ] {
        let (model, mut points) = (parse(set), lattice(3, |x, z| [x, 0.0, z]));
        let zeros = Values::Float {
            width: 1,
            data: vec![0.0; 9],
        };
        points.point_attributes.insert(attribute.to_owned(), zeros);
        let at_the_desk = scene::input_warnings(&model, &points)[0].to_string();
        for warning in [
            &at_the_desk,
            &verified_cook(&model, &case(&[]), Some(&points)).warnings[0],
        ] {
            assert!(
                warning.contains(attribute) && warning.contains(advice),
                "{warning}"
            );
        }
    }
}

#[test]
fn a_kit_stands_on_each_terrace() {
    let (model, mut hill) = (load("village"), Geometry::default());
    for (x, y, z) in (0..16 * 4 * 8).map(|at| (at % 16, at / 16 % 4, at / 64)) {
        hill.positions
            .push([4.0 * x as f32, 3.0 * (y + x / 8 * 5) as f32, 4.0 * z as f32]);
    }
    let mut floors = BTreeSet::new();
    for seed in 0..6 {
        let town =
            verified_cook(&model, &case(&[("seed_tweak", seed.into())]), Some(&hill)).geometry;
        for (point, position) in town.positions.iter().enumerate() {
            let (name, height) = (
                town.point_attributes["name"].text(point).unwrap(),
                position[1] as u32,
            );
            assert!(height % 15 != 0 || !["eave", "hip", "valley"].contains(&name));
            floors.extend((name == "door").then_some(height));
        }
    }
    assert_eq!(floors, BTreeSet::from([0, 15]));
}

#[test]
fn rolling_a_whole_level_again_does_not_erode_it() {
    let model = load("village");
    let mut town = verified_cook(&model, &case(&[]), None).geometry;
    for seed in 1..5 {
        let indices = vec![0; town.positions.len()];
        town.point_attributes["name"] = Values::Text {
            table: vec![String::new()],
            indices,
        };
        let case = case(&[("seed_tweak", seed.into())]);
        town = verified_cook(&model, &case, Some(&town)).geometry;
        let fresh = verified_cook(&model, &case, None).geometry;
        assert_eq!(
            town.detail_attributes["wfc_layout"],
            fresh.detail_attributes["wfc_layout"]
        );
    }
}

#[test]
fn the_attributes_of_an_input_stay_off_lines_and_pixels() {
    let mut points = lattice(4, |x, z| [x, 0.0, z]);
    for (name, width) in [("N", 3), ("up", 3), ("pscale", 1)] {
        let data = vec![0.5; 16 * width];
        points
            .point_attributes
            .insert(name.to_owned(), Values::Float { width, data });
    }
    for output in ["arms", "curves", "pixels"] {
        let model = parse(&format!(
            "output = \"{output}\"\n[tiles]\ncross = {{ pixels = [\".#.\", \"###\", \".#.\"] }}"
        ));
        let geometry = verified_cook(&model, &case(&[]), Some(&points)).geometry;
        assert_eq!(Vec::from_iter(geometry.point_attributes.keys()), ["Cd"]);
        assert_eq!(
            geometry.type_info.get(Class::Point, "Cd"),
            Some(TypeInfo::Color)
        );
    }
    let modules = verified_cook(&parse(TREES), &case(&[]), Some(&points)).geometry;
    assert_eq!(
        modules.type_info.get(Class::Point, "orient"),
        Some(TypeInfo::Quaternion)
    );
}
