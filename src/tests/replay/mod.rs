//! The solver and the wrangle, against each other and against results from elsewhere.

mod failures;
mod giving_up;
mod golden;
mod inputs;
mod jobs;
mod orientation;
mod properties;
mod random;
mod spread;

use std::path::Path;

use crate::geo::Geometry;
use crate::model::Model;
use crate::tileset::{self, LoadOptions};
use crate::verify::{Case, CompiledWrangle, check_case};
use crate::vex::{Cooked, Precision};

pub fn load(set: impl AsRef<Path>) -> Model {
    let set = set.as_ref().to_str().unwrap();
    tileset::load(set, &LoadOptions::default())
        .unwrap_or_else(|error| panic!("{error}"))
        .model
}

pub fn parse(text: &str) -> Model {
    tileset::parse_toml(text, Path::new(".")).unwrap_or_else(|error| panic!("{error}"))
}

/// The text of a small tile set in `sets/`.
fn example_text(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/tests/replay/sets");
    std::fs::read_to_string(folder.join(format!("{name}.toml"))).unwrap()
}

fn example(name: &str) -> Model {
    parse(&example_text(name))
}

pub fn sized(mut model: Model, size: &[u32]) -> Model {
    model.set_size(size).unwrap();
    model
}

pub fn case(tweaks: &[(&str, f64)]) -> Case {
    Case {
        tweaks: tweaks
            .iter()
            .map(|&(name, value)| (name.to_owned(), value))
            .collect(),
        precision: Precision::Bits32,
    }
}

pub fn emitted(model: &Model) -> CompiledWrangle {
    CompiledWrangle::emit(model).unwrap_or_else(|error| panic!("{error}"))
}

/// Cooks the wrangle of `model`, once it is shown to agree with the solver.
#[track_caller]
pub fn verified_cook(model: &Model, case: &Case, input: Option<&Geometry>) -> Cooked {
    let wrangle = emitted(model);
    let report = check_case(model, &wrangle, case, input).unwrap();
    assert!(
        report.agrees(),
        "{:#?}\n{:?}\n{}",
        report.lines(),
        report.stopped,
        report.doubts.join("\n")
    );
    wrangle.cook(case, input).unwrap()
}
