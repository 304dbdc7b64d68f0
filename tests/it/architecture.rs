//! The modules keep to what `docs/architecture.md` says each may know.

use std::fs;
use std::path::{Path, PathBuf};

/// Each module, and the others that it may use. All may use `text` and `diagnostic`.
const MAY_USE: [(&str, &[&str]); 9] = [
    ("model", &[]),
    ("geo", &[]),
    ("tileset", &["model", "geo", "scene"]),
    ("solver", &["model"]),
    ("emit", &["model"]),
    ("vex", &["geo"]),
    ("scene", &["model", "geo"]),
    ("picture", &["model"]),
    (
        "verify",
        &[
            "model", "geo", "tileset", "solver", "emit", "vex", "scene", "picture",
        ],
    ),
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                sources(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

/// The code of a file, without its comments.
fn code(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    text.lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect()
}

fn uses(code: &str, module: &str) -> bool {
    code.split("crate::")
        .skip(1)
        .any(|rest| match rest.strip_prefix('{') {
            Some(group) => group
                .split(';')
                .next()
                .unwrap()
                .split(',')
                .any(|item| item.trim().starts_with(module)),
            None => rest.starts_with(module),
        })
}

#[test]
fn modules_use_only_what_they_may_and_never_print() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    assert!(uses(&code(&root.join("solver/mod.rs")), "model"));
    for (module, allowed) in MAY_USE {
        for path in sources(&root.join(module)) {
            let code = code(&path);
            for other in MAY_USE.iter().map(|(other, _)| *other).chain(["cli"]) {
                let may = other == module || allowed.contains(&other);
                assert!(
                    may || !uses(&code, other),
                    "{} uses {other}",
                    path.display()
                );
            }
            assert!(
                !code.contains("println!") && !code.contains("print!"),
                "{} prints",
                path.display()
            );
        }
    }
    assert!(!uses(&code(&root.join("verify/rules.rs")), "solver"));
}
