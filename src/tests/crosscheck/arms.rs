//! Exports of the connector tiles, whole and damaged.

use crate::geo::FileFormat;
use crate::model::Model;
use crate::tileset;
use crate::verify::CrosscheckError;
use crate::verify::Verdict::{Agrees, Differs, Unknown};
use serde_json::json;

use super::export::Lines;
use super::{check, solved, try_check};

fn preset() -> Model {
    tileset::load("connectors", &Default::default())
        .unwrap()
        .model
}

fn connectors(size: u32, min_sockets: u32) -> Model {
    let mut model = preset();
    model.set_size(&[size]).unwrap();
    model.settings.min_sockets = min_sockets;
    model
}

fn arms(model: &Model) -> Lines {
    Lines::arms(model, &solved(model))
}

fn recorded(model: &Model) -> Lines {
    arms(model).with_record(model, &solved(model))
}

#[test]
fn the_size_and_the_socket_minimum_are_inferred() {
    for (size, minimum) in (9..=26).flat_map(|size| (1..=3).map(move |minimum| (size, minimum))) {
        let found = try_check(&arms(&connectors(size, minimum)).obj(), &preset()).unwrap();
        let settings = &found.reference.model.settings;
        assert_eq!(
            (found.equals, settings.size.x, settings.min_sockets),
            (Agrees, size, minimum)
        );
    }
}

#[test]
fn order_direction_fusing_and_rounding_are_no_difference() {
    let mut arms = recorded(&connectors(11, 1).with_seed(9));
    let changes: [fn(&mut Lines); 3] = [|_| (), Lines::reverse, Lines::fuse];
    for change in changes {
        change(&mut arms);
        check(&arms.geo(), &preset(), [Agrees, Agrees]);
        check(&arms.obj(), &preset().with_seed(9), [Agrees, Agrees]);
        check(&arms.ply(), &preset().with_seed(9), [Agrees, Agrees]);
    }
}

#[test]
fn one_wrong_arm_is_a_difference_even_under_a_right_record() {
    type Damage = fn(&mut Lines);
    let damages: [(Damage, &str); 6] = [
        (Lines::pop, "arm is missing"),
        (
            |arms| arms.lines.push(arms.lines[40].clone()),
            "arm is doubled",
        ),
        (
            |arms| arms.points[81].position[2] += 0.01,
            "primitive 40 at",
        ),
        (
            |arms| arms.points[81].color[1] += 0.01,
            "arm has another colour",
        ),
        (
            |arms| arms.points.push(arms.points[0].clone()),
            "is no part of any cell",
        ),
        (
            |arms| {
                arms.fuse();
                arms.points[41].color[2] += 0.2;
            },
            "arm has another colour",
        ),
    ];
    for (damage, words) in damages {
        let mut arms = recorded(&connectors(12, 3));
        damage(&mut arms);
        for text in [arms.geo(), arms.obj()] {
            let found = try_check(&text, &preset()).unwrap();
            let report = found.differences.lines().join("\n");
            assert!(
                found.equals == Differs && report.contains(words),
                "{words}: {report}"
            );
            assert!(
                found.differences.cells.len() <= 2 && found.differences.moved.is_none(),
                "{report}"
            );
        }
    }
}

#[test]
fn a_record_and_its_geometry_must_both_be_right() {
    let model = connectors(10, 2);
    let forged = arms(&model.with_seed(1)).with_record(&model, &solved(&model));
    assert!(check(&forged.geo(), &preset(), [Agrees, Differs]).contains("cells differ"));

    let mut wrong_order = recorded(&model);
    wrong_order.detail("wfc_order")[2 * 7 + 1] = json!(0);
    let report = check(&wrong_order.geo(), &preset(), [Agrees, Differs]);
    assert!(
        report.starts_with("step 7 is the first to differ")
            && report.contains("the wrangle `t00:0`"),
        "{report}"
    );

    let mut wrong_layout = recorded(&model);
    wrong_layout.detail("wfc_layout")[13] = json!(0);
    assert!(
        check(&wrong_layout.geo(), &preset(), [Agrees, Differs])
            .contains("(3, 1): `wfc_layout` has `t00:0`")
    );

    let bare = Lines::default().with_record(&model, &solved(&model));
    assert!(check(&bare.geo(), &preset(), [Differs, Differs]).contains("100 cells differ"));
}

#[test]
fn another_seed_obeys_the_rules_and_differs() {
    for minimum in 1..=3 {
        let found = try_check(
            &arms(&connectors(13, minimum).with_seed(5)).obj(),
            &preset(),
        )
        .unwrap();
        let settings = &found.reference.model.settings;
        assert_eq!(
            (
                found.obeys,
                found.equals,
                settings.size.x,
                settings.min_sockets
            ),
            (Agrees, Differs, 13, minimum)
        );
    }
}

#[test]
fn geometry_that_was_only_moved_or_scaled_is_called_that() {
    for (scale, offset, words) in [
        (1.0, 3.0, "only moved by (3, 3, 3) as a whole"),
        (2.5, 0.0, "only scaled by 2.5 as a whole"),
        (
            0.1,
            -7.25,
            "only scaled by 0.1 and moved by (-7.25, -7.25, -7.25)",
        ),
    ] {
        let mut arms = recorded(&connectors(15, 2));
        for point in &mut arms.points {
            point.position = point.position.map(|coordinate| coordinate * scale + offset);
        }
        for text in [arms.geo(), arms.obj()] {
            let report = check(&text, &preset(), [Agrees, Differs]);
            assert!(report.contains(words), "{report}");
        }
    }
}

#[test]
fn it_never_passes_on_nothing() {
    let error = |text: &str| try_check(text, &preset()).unwrap_err();
    let dropped = CrosscheckError::Dropped {
        format: FileFormat::Csv,
        dropped: "polylines",
    };
    assert_eq!(error("Px,Py,Pz\n0,0,0\n0.5,0,0\n"), dropped);
    for nothing in [
        &Lines::default().geo(),
        "v 0 0 0\n",
        "v 0 0 0\nv 1 1 0\nv 0 1 1\nf 1 2 3\n",
    ] {
        assert_eq!(error(nothing), CrosscheckError::Nothing { wanted: "arms" });
    }
}

#[test]
fn a_record_that_cannot_be_replayed_is_named() {
    let with = |name, value| {
        let mut arms = recorded(&connectors(5, 2));
        *arms.detail(name) = value;
        try_check(&arms.geo(), &preset()).unwrap_err()
    };
    assert_eq!(
        with("wfc_replay", json!(9)),
        CrosscheckError::Replay { found: 9.0 }
    );
    assert_eq!(with("wfc_input", json!(77)), CrosscheckError::InputMissing);
    assert_eq!(
        with("wfc_seed", json!(-1)),
        CrosscheckError::Record {
            attribute: "wfc_seed"
        }
    );
    assert_eq!(
        with("wfc_size", json!([60000, 60000])),
        CrosscheckError::Record {
            attribute: "wfc_size"
        }
    );
}

#[test]
fn colours_are_needed_only_where_they_tell_tiles_apart() {
    let uncolored = |model: &Model| {
        let line = |line: &str| line.split(' ').take(4).collect::<Vec<_>>().join(" ") + "\n";
        arms(model).obj().lines().map(line).collect::<String>()
    };
    check(&uncolored(&preset()), &preset(), [Agrees, Agrees]);
    let twins = "size = 4\nplane = \"xy\"\noutput = \"arms\"\n[tiles]\n\
        red = { sockets = \"wire\", color = \"#ff0000\" }\nblue = { sockets = \"wire\", color = \"#0000ff\" }";
    let twins = tileset::parse_toml(twins, ".".as_ref()).unwrap();
    check(&arms(&twins).obj(), &twins, [Agrees, Agrees]);
    assert!(check(&uncolored(&twins), &twins, [Unknown, Unknown]).contains("`Cd`"));
}
