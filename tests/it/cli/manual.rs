//! Runs the commands that the README and the docs show, in order, in an empty folder for each page.
//!
//! A `toml` block whose first line is `# NAME.toml` is saved under that name, and any other must
//! solve. In an `sh` block, each line that starts with `wfcvex ` is run and must succeed, or exit 1
//! if it ends in `# exits 1`. A block marked `sh no-run` is skipped.

use std::fs;
use std::path::Path;

use rayon::prelude::*;

use super::desk::Desk;

#[test]
fn the_commands_in_the_manual_work() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = [root.to_owned(), root.join("docs")].map(|folder| fs::read_dir(folder).unwrap());
    let paths = files
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path());
    let pages: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .collect();
    let commands: usize = pages.par_iter().map(|page| run_page(page)).sum();
    assert!(commands >= 20, "only {commands} commands were found");
}

/// Returns how many commands it ran.
fn run_page(page: &Path) -> usize {
    let (desk, text) = (Desk::with(&[]), fs::read_to_string(page).unwrap());
    let mut commands = 0;
    for block in text.split("```").skip(1).step_by(2) {
        let (language, body) = block.split_once('\n').unwrap_or_default();
        let title = body
            .lines()
            .next()
            .and_then(|line| line.trim().strip_prefix("# "));
        match (language.trim(), title) {
            ("toml", Some(name)) if name.ends_with(".toml") => desk.write(name, body),
            ("toml", _) => {
                desk.write("unnamed.toml", body);
                desk.run("solve unnamed.toml").exits(0);
            }
            ("sh", _) => {
                let body = body.replace("\\\n", " ");
                for line in body
                    .lines()
                    .map(str::trim)
                    .filter(|line| line.starts_with("wfcvex "))
                {
                    let (run, status) = (desk.shell(line), i32::from(line.ends_with("# exits 1")));
                    assert_eq!(
                        run.status,
                        status,
                        "{}: {line}\n{}{}",
                        page.display(),
                        run.stdout,
                        run.stderr
                    );
                    commands += 1;
                }
            }
            _ => {}
        }
    }
    commands
}
