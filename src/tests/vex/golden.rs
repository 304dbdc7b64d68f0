//! The machine against figures from elsewhere.

use std::collections::BTreeMap;
use std::fs::read_to_string;

use crate::vex::{ChannelValue, CookOptions, Precision};

use super::{assert_prints, compile};
use crate::tests::support::shared;

#[test]
#[ignore = "needs ../shared"]
fn random_and_rand_match_the_recorded_draws() {
    let mut checked = 0;
    for row in csv::Reader::from_path(shared("golden/random-vectors.csv"))
        .unwrap()
        .records()
    {
        let row = row.unwrap();
        let call = match &row[0] {
            "random_int" => format!("random({})", &row[1]),
            "random_float" => format!("random(float({}))", &row[1]),
            "rand_float" => format!("rand({})", &row[1]),
            _ => continue,
        };
        // The least int has no literal.
        let call = call.replace("-2147483648", "-2147483647 - 1");
        let draws = [&row[5], &row[6], &row[7]];
        let (ty, expected) = match draws {
            [only, "", ""] => ("float", only.to_owned()),
            _ => ("vector", format!("{{{}}}", draws.join(","))),
        };
        let source = format!("{ty} draw = {call}; printf('%.0f', draw * 8388608);");
        assert_prints(&[(&source, &expected)]);
        checked += 1;
    }
    assert_eq!(checked, 402);
}

#[test]
#[ignore = "needs ../shared"]
fn the_original_wrangle_matches_the_recorded_counts() {
    let program = compile(
        &read_to_string(shared("originals/connectors.vfl")).unwrap(),
        Precision::Bits32,
    );
    assert_eq!(program.warnings(), []);
    let mut checked = 0;
    for line in read_to_string(shared("golden/connectors.jsonl"))
        .unwrap()
        .lines()
    {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let number = |key: &str| row[key].as_f64().unwrap();
        if number("seed") != 0.0 || number("grid") > 26.0 {
            continue;
        }
        let channels = BTreeMap::from([
            (
                "grid_tweak".into(),
                ChannelValue::Number(number("grid") - 18.0),
            ),
            (
                "minsock_tweak".into(),
                ChannelValue::Number(number("min_sockets") - 2.0),
            ),
        ]);
        let cooked = program
            .cook(&CookOptions {
                channels: &channels,
                ..CookOptions::default()
            })
            .unwrap();
        let geometry = &cooked.geometry;
        assert_eq!(geometry.positions.len() as f64, number("points"));
        assert_eq!(geometry.primitives.len() as f64, number("prims"));
        for component in 0..3 {
            let colour = geometry.point_attributes["Cd"]
                .number(0, component)
                .unwrap();
            assert!((colour - row["first_cd"][component].as_f64().unwrap()).abs() < 1e-5);
        }
        assert_eq!((cooked.unknowns, cooked.out_of_range), (vec![], vec![]));
        checked += 1;
    }
    assert!(checked > 0);
}
