//! The keys of a file other than its sockets.

use crate::model::{AttributeValues, Count, Order, Poses, Size, Ties};
use crate::tileset::{self, LoadOptions};

use super::{everything, model};

#[test]
fn a_bare_file_gets_the_defaults() {
    let model = model("[tiles]\na = 's'");
    let settings = &model.settings;
    assert_eq!(
        (settings.size, settings.uniform_size),
        (Size::new(16, 1, 16), true)
    );
    assert_eq!((settings.cell, settings.seed), ([1.0; 3], 0));
    assert_eq!((settings.budget, settings.weights[0]), (0, 1024));
    assert!(!model.rules.look.colored);
}

#[test]
fn every_key_reaches_the_model() {
    let model = model(
        "format = 1
         size = [5, 6, 7]
         cell = [4, 2.5, 3]
         seed = 2147483647
         order = 'entropy'
         budget = 9
         min_sockets = 6
         wrap = 'zx'
         pins = [{ at = [-1, 2, 3], tile = 'b', turn = 1 }, { at = [0, 0, 0], tile = 'b', mirrored = true }]
         [tiles]
         a = { sockets = 's', weight = 0, count = 3, layers = -1, empty = true, color = [1, 0.5, 0] }
         b = { sockets = 's', weight = 0.2, count = [1, 4], layers = [1, -2], spin = true, mirror = true, color = '#FF0080' }",
    );
    let (settings, rules) = (&model.settings, &model.rules);
    assert_eq!(
        (settings.size, settings.cell),
        (Size::new(5, 6, 7), [4.0, 2.5, 3.0])
    );
    assert_eq!(
        [settings.seed, settings.budget, settings.min_sockets],
        [2147483647, 9, 6]
    );
    assert_eq!(settings.weights, [0, 205]);
    assert_eq!(
        (rules.collapse().order, rules.wrap),
        (Order::Entropy, [true, false, true])
    );
    let pins: Vec<_> = rules
        .collapse()
        .pins
        .iter()
        .map(|pin| (pin.at, pin.pinned.poses))
        .collect();
    assert_eq!(pins, [([-1, 2, 3], Poses(0x22)), ([0, 0, 0], Poses(0xf0))]);
    let [a, b] = [&rules.tiles[0], &rules.tiles[1]];
    assert_eq!(
        [0, 1].map(|tile| rules.collapse().count(tile)),
        [
            Some(Count {
                tile: 0,
                min: 3,
                max: 3
            }),
            Some(Count {
                tile: 1,
                min: 1,
                max: 4
            })
        ]
    );
    assert_eq!(
        [0, 1].map(|tile| rules.collapse().layers(tile)),
        [Some([-1, -1]), Some([1, -2])]
    );
    assert!(a.empty && !a.spin && b.spin && !b.empty && rules.look.colored);
    assert_eq!(
        rules.look.colors,
        [[1.0, 0.5, 0.0], [1.0, 0.0, 0.215_860_5]]
    );
}

#[test]
fn the_rows_of_an_upright_grid_wrap_by_either_letter() {
    let rules = model("plane = 'xy'\nwrap = 'y'\n[tiles]\na = 's'").rules;
    assert_eq!(rules.wrap, [false, false, true]);
}

#[test]
fn each_attribute_has_one_type_and_a_value_for_every_tile() {
    let rules = model(
        r#"attrs = { path = "$HIP/{name}.{name}", mixed = 1, pscale = 2 }
           [tiles]
           "門" = { sockets = "s", attrs = { mixed = 0.5, lit = true, up = [0, 1, 0.5], note = "a\n`b`" } }
           wall = "s""#,
    )
    .rules;
    let found: Vec<_> = (rules.look.attributes.iter())
        .map(|attribute| (attribute.name.as_str(), attribute.values.clone()))
        .collect();
    let text = |values: [&str; 2]| AttributeValues::Text(values.map(str::to_owned).to_vec());
    let expected = [
        ("lit", AttributeValues::Int(vec![0, 1])),
        ("mixed", AttributeValues::Float(vec![1.0, 0.5])),
        ("note", text(["", "a\n`b`"])),
        ("path", text(["$HIP/wall.wall", "$HIP/門.門"])),
        ("pscale", AttributeValues::Float(vec![2.0, 2.0])),
        (
            "up",
            AttributeValues::Vector(vec![[0.0; 3], [0.0, 1.0, 0.5]]),
        ),
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_tile_can_share_its_name_with_a_setting() {
    let rules =
        model("[tiles]\nborder = { sockets = 's' }\nplane = 's'\nconnect = 's s s s'").rules;
    assert_eq!(rules.tiles.len(), 3);
}

#[test]
fn a_tile_that_leaves_out_a_size_or_an_opacity_stays_visible() {
    let model = model(
        "[tiles]\na = '-'\nb = { sockets = '-', attrs = { pscale = 2, Alpha = 0, width = 3, mass = 1.5 } }",
    );
    let attributes = model.rules.look.attributes.iter();
    let values: Vec<_> = attributes
        .map(|attribute| (&*attribute.name, attribute.values.clone()))
        .collect();
    let expected = [
        ("Alpha", [1.0, 0.0]),
        ("mass", [0.0, 1.5]),
        ("pscale", [1.0, 2.0]),
        ("width", [0.05, 3.0]),
    ];
    assert_eq!(
        values,
        expected.map(|(name, values)| (name, AttributeValues::Float(values.into())))
    );
}

#[test]
fn ties_and_budget_from_outside_act_as_lines_of_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("set.toml");
    let load = |settings: &str, ties, budget| {
        std::fs::write(&path, format!("{settings}\n[tiles]\na = 's s - -'")).unwrap();
        let options = LoadOptions {
            subset: None,
            ties,
            budget,
        };
        let loaded = tileset::load(path.to_str().unwrap(), &options);
        loaded
            .map(|loaded| {
                (
                    everything(&loaded.model),
                    loaded.model.rules.collapse().ties,
                    loaded.model.written,
                )
            })
            .ok()
    };
    let written = load("ties = 'first'\nbudget = 2048", None, None).unwrap();
    for settings in ["", "ties = 'random'\nbudget = 9"] {
        assert_eq!(
            load(settings, Some(Ties::First), Some(2048)).unwrap(),
            written
        );
    }
    assert_eq!(load("order = 'scanline'", Some(Ties::Random), None), None);
    assert_eq!(load("method = 'scatter'", None, Some(9)), None);
    assert_eq!(load("", None, Some(0)), None);
}
