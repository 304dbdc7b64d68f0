//! What the wrangle's text holds, and what it never does.

use crate::geo::Values;
use crate::model::Setting;
use crate::tileset;
use crate::verify::{self, CompiledWrangle};
use crate::vex::Precision;

use crate::tests::replay::{case, emitted, load, parse, verified_cook};
use crate::tests::support::snapshot;

pub const HOSTILE: [&str; 10] = [
    "quote\" + error(\"x\") + \"",
    "$HIP and ${JOB}",
    "`opdigits(\".\")`",
    "back\\slash\\n",
    "100%s %d",
    "*/ /* // @P",
    "two\nlines\r\t",
    "caf\u{e9} \u{5ead} \u{1f332}",
    "ch('x') '''",
    "7 up",
];

/// A tile set whose names, sockets and attributes are all awkward.
pub fn hostile_set() -> String {
    let quoted = |text: &str| serde_json::to_string(text).unwrap();
    let tile = |name: &&str| {
        format!(
            "{0} = {{ sockets = \"$x`\\\\\\\"\", attrs = {{ note = {0} }} }}\n",
            quoted(name)
        )
    };
    format!(
        "size = 12\n[tiles]\n{}",
        HOSTILE.iter().map(tile).collect::<String>()
    )
}

#[test]
fn the_wrangle_of_each_preset_is_pinned() {
    for preset in tileset::presets() {
        snapshot(
            &format!("wrangle_{}", preset.name),
            &verify::wrangle(&load(preset.name)).unwrap(),
        );
    }
}

#[test]
fn no_wrangle_holds_what_houdini_would_rewrite_or_a_long_literal() {
    let presets = tileset::presets().iter().map(|preset| load(preset.name));
    for model in presets.chain([parse(&hostile_set())]) {
        let text = verify::wrangle(&model).unwrap();
        assert!(text.is_ascii() && !text.contains(['$', '`', '\\']));
        let literals = text
            .split("[] = {")
            .skip(1)
            .map(|rest| rest.split("};").next().unwrap());
        assert!(
            literals
                .map(|literal| literal.split(',').count())
                .all(|values| values <= 512)
        );
        let program = crate::vex::compile(&text, Precision::Bits32).unwrap();
        assert_eq!(program.warnings(), []);
        let read: Vec<_> = program
            .channels()
            .iter()
            .map(|channel| channel.name.clone())
            .collect();
        assert_eq!(
            read,
            model
                .channels()
                .into_iter()
                .map(|channel| channel.name)
                .collect::<Vec<_>>()
        );
    }
}

#[test]
fn awkward_text_reaches_the_geometry_unchanged() {
    let model = parse(&hostile_set());
    let cooked = verified_cook(&model, &case(&[("_7_up_weight_tweak", -0.5)]), None);
    let attributes = &cooked.geometry.point_attributes;
    let mut seen: Vec<_> = (0..144)
        .map(|point| attributes["name"].text(point).unwrap())
        .collect();
    assert!((0..144).all(|point| attributes["note"].text(point) == Some(seen[point])));
    let mut expected = HOSTILE;
    expected.sort_unstable();
    seen.sort_unstable();
    seen.dedup();
    assert_eq!(seen, expected);
}

#[test]
fn extreme_sliders_are_clamped_with_a_warning() {
    let sets = [
        parse(&hostile_set()),
        load("connectors"),
        load("village"),
        load("dungeon-scatter"),
    ];
    for model in sets {
        for channel in model.channels() {
            let grows = matches!(
                channel.setting,
                Setting::Grid | Setting::Size(_) | Setting::Placements(_)
            );
            let ends = if channel.is_integer() {
                [i32::MIN.into(), i32::MAX.into()]
            } else {
                [-3e38, 3e38]
            };
            for value in ends.into_iter().filter(|&value| value < 0.0 || !grows) {
                let cooked = verified_cook(&model, &case(&[(&channel.name, value)]), None);
                let fits = channel.setting == Setting::Seed && value > 0.0;
                assert_eq!(
                    cooked
                        .warnings
                        .iter()
                        .any(|warning| warning.starts_with(&channel.name)),
                    !fits
                );
            }
        }
    }
}

#[test]
fn size_sliders_at_their_most_share_one_limit() {
    let model = parse("size = [3, 2, 3]\n[tiles]\nonly = \"-\"");
    let most =
        ["size_x_tweak", "size_y_tweak", "size_z_tweak"].map(|name| (name, f64::from(i32::MAX)));
    let cooked = verified_cook(&model, &case(&most), None);
    assert_eq!(
        cooked.geometry.detail_attributes["wfc_size"],
        Values::IntArrays(vec![vec![4096, 85, 3]])
    );
}

#[test]
fn the_self_check_warns_when_the_layout_is_not_the_expected_one() {
    let model = load("connectors");
    let changed = emitted(&model).source().replace("= 2016 +", "= 2017 +");
    let wrangle = CompiledWrangle::new("changed.vfl", changed).unwrap();
    assert!(wrangle.cook(&case(&[]), None).unwrap().warnings[0].starts_with("Self-check"));
    assert_eq!(
        wrangle
            .cook(&case(&[("seed_tweak", 1.0)]), None)
            .unwrap()
            .warnings,
        [""; 0]
    );
}

#[test]
fn the_largest_tile_set_verifies() {
    let sides = |kind: usize| {
        [0, 3, 6]
            .map(|shift| format!("s{}", kind >> shift & 7))
            .join(" ")
    };
    let tile = |kind| {
        format!(
            "t{kind} = {{ sockets = \"a|b {}\", mirror = true }}\n",
            sides(kind)
        )
    };
    let model = parse(&format!(
        "size = 3\n[tiles]\n{}",
        (0..512).map(tile).collect::<String>()
    ));
    assert_eq!(model.rules.options.len(), 4096);
    assert_eq!(
        verified_cook(&model, &case(&[]), None)
            .geometry
            .positions
            .len(),
        9
    );
}

#[test]
fn a_wrangle_holds_recovery_only_if_it_can_contradict() {
    let recovers = |settings: &str| {
        let tiles = "[tiles]\nbend = \"a a - -\"\ntee = \"a a a -\"\ncross = \"a\"";
        let model = parse(&format!("{settings}\n{tiles}"));
        verified_cook(&model, &case(&[]), None);
        emitted(&model).source().contains("wfc_undo")
    };
    assert!(!recovers(
        "input = false\nsliders = [\"seed\", \"size\", \"min_sockets\"]"
    ));
    assert!(recovers("input = false"));
    assert!(recovers("sliders = []"));
    assert!(recovers("input = false\nsliders = []\nborder = \"-\""));
}
