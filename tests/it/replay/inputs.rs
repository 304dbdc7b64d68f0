//! Points wired into the wrangle.

use std::collections::BTreeMap;

use wfcvex::geo::{Geometry, Values};
use wfcvex::model::Model;

use super::{case, parse, verified_cook};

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
