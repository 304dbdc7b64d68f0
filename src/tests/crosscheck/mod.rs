//! Exports against the solver.

mod arms;
mod export;
mod points;

use crate::geo::{FileFormat, GeometryFile};
use crate::model::{Layout, Model};
use crate::verify::{self, Case, CompiledWrangle, Crosscheck, CrosscheckError, Verdict};
use crate::{geo, solver, tileset};

fn solved(model: &Model) -> Layout {
    solver::solve(model).unwrap()
}

fn try_check(text: &str, model: &Model) -> Result<Crosscheck<'static>, CrosscheckError> {
    verify::crosscheck(&geo::parse(text.as_bytes()).unwrap(), model, &[], None)
}

/// Asserts whether `text` obeys the rules and whether it equals the reference, and says how it differs.
#[track_caller]
fn check(text: &str, model: &Model, verdicts: [Verdict; 2]) -> String {
    let found = try_check(text, model).unwrap();
    let report = [
        found.rules.violations,
        found.differences.lines(),
        found.notes,
    ]
    .concat()
    .join("\n");
    assert_eq!([found.obeys, found.equals], verdicts, "{report}");
    report
}

#[test]
fn the_export_of_a_failed_cook_proves_nothing() {
    let impossible =
        "border = \"-\"\n[tiles]\nline = { sockets = \"- pipe - pipe\", rotate = false }";
    let model = tileset::parse_toml(impossible, ".".as_ref()).unwrap();
    let case = Case {
        tweaks: Default::default(),
        precision: Default::default(),
    };
    let export = GeometryFile {
        geometry: CompiledWrangle::emit(&model)
            .unwrap()
            .cook(&case, None)
            .unwrap()
            .geometry,
        format: FileFormat::Bgeo,
        houdini_version: None,
    };
    let found = verify::crosscheck(&export, &model, &[], None).unwrap();
    assert_eq!(
        [found.obeys, found.equals],
        [Verdict::Unknown; 2],
        "{:?}",
        found.differences
    );
}
