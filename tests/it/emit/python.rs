//! The script that installs the wrangle, run against a recording stand-in for `hou`.

use std::path::Path;
use std::process::Command;

use wfcvex::{emit, verify};

use super::text::hostile_set;
use crate::replay::{load, parse};
use crate::support::snapshot;

#[test]
fn the_script_is_pinned() {
    snapshot(
        "script_connectors",
        &emit::python(&load("connectors"), "// it's\nint x = 1;\n"),
    );
}

#[test]
#[ignore = "needs Python"]
fn the_script_installs_updates_and_exports() {
    let folder = tempfile::tempdir().unwrap();
    for (name, model) in [
        ("connectors", load("connectors")),
        ("hostile", parse(&hostile_set())),
    ] {
        let wrangle = verify::wrangle(&model).unwrap();
        std::fs::write(
            folder.path().join(format!("{name}.py")),
            emit::python(&model, &wrangle),
        )
        .unwrap();
        std::fs::write(folder.path().join(format!("{name}.vfl")), wrangle).unwrap();
    }
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/python/test_script.py");
    let run = Command::new("python3")
        .arg("-B")
        .arg(tests)
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(
        run.status.success(),
        "{}",
        String::from_utf8_lossy(&run.stderr)
    );
}
