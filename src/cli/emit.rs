//! `wfcvex emit`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use similar::TextDiff;

use super::args::SetArgs;
use super::destination::Destination;
use super::{Status, print};
use crate::{emit, text, verify};

const EXAMPLES: &str = "\
Examples:
  wfcvex emit -o wfc.vfl                    Paste this into a wrangle that runs over Detail
  wfcvex emit kit.toml --format python      A script that makes the node and its sliders
  wfcvex emit kit.toml -o kit.vfl --check   In CI: fail if kit.vfl is stale";

/// Write the wrangle for a tile set
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Emit {
    #[command(flatten)]
    set: SetArgs,
    /// The file to write, in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write nothing; show a diff and exit 1 if FILE is stale
    #[arg(long, requires = "output")]
    check: bool,
    /// What to write [default: python if FILE ends in .py, else vex]
    #[arg(long, value_enum)]
    format: Option<Language>,
    /// Print no diff; the exit status tells whether FILE is stale
    #[arg(long, short)]
    quiet: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Language {
    /// The text of a Detail Wrangle
    Vex,
    /// A script for Houdini's Python shell, a shelf button or hython
    Python,
}

impl Emit {
    pub(super) fn run(self) -> Result<Status> {
        let loaded = self.set.load()?;
        let (model, path) = (
            &loaded.model,
            self.output.as_deref().unwrap_or(Path::new("-")),
        );
        let destination = (!self.check)
            .then(|| Destination::new(path, &loaded.files))
            .transpose()?;
        let (mut text, unsolved) = verify::wrangle_and_failure(model)?;
        if let Some(failure) = unsolved.filter(|_| !self.check) {
            print::warning(format_args!(
                "the wrangle will fail until a slider or an input changes the problem, and has no self-check: {failure}"
            ));
        }
        let is_script = path
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("py"));
        if self
            .format
            .map_or(is_script, |format| format == Language::Python)
        {
            text = emit::python(model, &text);
        }
        match destination {
            Some(destination) => destination.write_bytes(text).map(|()| Status::Done),
            None => self.check(path, &text),
        }
    }

    fn check(&self, path: &Path, current: &str) -> Result<Status> {
        let name = print::path(path);
        let saved = match text::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                print::to_stderr(&format!(
                    "{name} does not exist; run this again without --check to write it"
                ));
                return Ok(Status::No);
            }
            saved => saved.with_context(|| format!("cannot read {name}"))?,
        };
        let [saved, current] = [&saved, current].map(|text| text.lines().collect::<Vec<_>>());
        if saved != current && !self.quiet {
            let diff = TextDiff::configure()
                .timeout(Duration::from_secs(2))
                .diff_slices(&saved, &current);
            let unified = diff
                .unified_diff()
                .missing_newline_hint(false)
                .header(&name, "current")
                .to_string();
            print::lines(unified.lines())?;
            print::to_stderr(&format!(
                "{name} is stale; run this again without --check to update it"
            ));
        }
        Ok(Status::done_if(saved == current))
    }
}
