//! The script that installs the wrangle, run against a recording stand-in for `hou`.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::model::Model;
use crate::{emit, verify};

use super::text::hostile_set;
use crate::tests::replay::load;
use crate::tests::support::snapshot;

/// A tile set with these tiles.
fn kit(tiles: &str) -> String {
    let lines = tiles.split(' ').map(|name| format!("{name} = \"-\"\n"));
    format!("size = 18\n[tiles]\n{}", lines.collect::<String>())
}

/// `text` as the file `NAME.toml`.
fn named(name: &str, text: &str) -> Model {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(format!("{name}.toml"));
    fs::write(&path, text).unwrap();
    load(path.to_str().unwrap())
}

#[test]
fn the_script_is_pinned() {
    let model = named("kit", &kit("bend tee"));
    snapshot("script", &emit::python(&model, "// it's\nint x = 1;\n"));
}

#[test]
#[ignore = "needs Python"]
fn the_script_installs_updates_and_exports() {
    let folder = tempfile::tempdir().unwrap();
    for (file, name, text) in [
        ("kit", "kit", kit("bend lawn line tee")),
        ("edited", "kit", kit("bend cross lawn line")),
        ("namesake", "kit", kit("lawn roof wall")),
        (
            "twin",
            "twin",
            format!("seed = 1\n{}", kit("bend lawn line tee")),
        ),
        ("hostile", "it's é", hostile_set()),
    ] {
        let model = named(name, &text);
        let wrangle = verify::wrangle(&model).unwrap();
        let path = folder.path().join(file);
        fs::write(path.with_extension("py"), emit::python(&model, &wrangle)).unwrap();
        fs::write(path.with_extension("vfl"), wrangle).unwrap();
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
