//! Instruction counts, which do not depend on the machine that runs the tests.

use crate::model::Model;
use crate::verify::{self, CompiledWrangle};

use crate::tests::replay::{case, emitted, load, parse, sized};
use crate::tests::support::shared;

fn per_cell(model: &Model, side: u32) -> f64 {
    let model = sized(model.clone(), &[side]);
    let cooked = emitted(&model).cook(&case(&[]), None).unwrap();
    assert_eq!(cooked.errors, [""; 0]);
    cooked.ops as f64 / model.settings.size.cells() as f64
}

#[test]
fn the_cost_of_connectors_is_linear() {
    let model = load("connectors");
    assert!(per_cell(&model, 256) <= 1.3 * per_cell(&model, 32));
}

#[test]
#[ignore = "needs ../shared"]
fn the_cost_of_connected_and_counted_levels_is_nearly_linear() {
    for job in ["jobs/dungeon.toml", "jobs/roads.toml"] {
        let model = load(shared(job));
        assert!(per_cell(&model, 128) <= 2.0 * per_cell(&model, 32), "{job}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn connectors_cost_far_less_than_the_original() {
    let original = CompiledWrangle::read(&shared("originals/connectors.vfl")).unwrap();
    let ours = emitted(&load("connectors"));
    for (side, times) in [(18.0, 40), (26.0, 80), (64.0, 400)] {
        let [theirs, ours] = [&original, &ours].map(|wrangle| {
            wrangle
                .cook(&case(&[("grid_tweak", side - 18.0)]), None)
                .unwrap()
                .ops
        });
        assert!(theirs >= times * ours, "{side}: {theirs} against {ours}");
    }
}

#[test]
fn a_sample_of_200_patterns_takes_under_44_kilobytes() {
    let letter = |x: u32, y: u32| {
        char::from(b'a' + ((x * x * 7 + y * y * 3 + x * y * 5 + x / 3) % 11 % 4) as u8)
    };
    let rows: Vec<String> = (0..12)
        .map(|y| (0..22).map(|x| letter(x, y)).collect())
        .collect();
    let model = parse(&format!(
        "size = [22, 12]\n[sample]\ntext = \"\"\"\n{}\n\"\"\"",
        rows.join("\n")
    ));
    assert!(
        (195..=200).contains(&model.rules.options.len()),
        "{}",
        model.rules.options.len()
    );
    let bytes = verify::wrangle(&model).unwrap().len();
    assert!(bytes < 44_000, "{bytes}");
}

#[test]
fn presets_with_few_tiles_take_at_most_a_thousand_instructions_a_cell() {
    for preset in [
        "connectors",
        "dungeon",
        "dungeon-scatter",
        "village",
        "weave",
    ] {
        let model = load(preset);
        let ops = emitted(&model).cook(&case(&[]), None).unwrap().ops;
        assert!(
            ops <= 1000 * model.settings.size.cells() as u64,
            "{preset}: {ops}"
        );
    }
}

#[test]
fn the_presets_stay_short() {
    for (preset, bytes) in [
        ("connectors", 13_700),
        ("village", 48_500),
        ("metro", 58_500),
    ] {
        let length = emitted(&load(preset)).source().len();
        assert!(length <= bytes, "{preset}: {length}");
    }
}
