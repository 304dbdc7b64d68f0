//! `wfcvex emit`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use similar::TextDiff;

use super::args::SetArgs;
use super::destination::Destination;
use super::print;
use super::seams;
use super::status::Status;
use crate::model::{FailureKind, Model};
use crate::{emit, solver, text, verify};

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
    /// The file to write, in place of standard output: .vfl, .vex, .py or .txt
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

/// The endings that `emit` writes, and the language that each names.
const ENDINGS: [(&str, Option<Language>); 4] = [
    ("vfl", Some(Language::Vex)),
    ("vex", Some(Language::Vex)),
    ("py", Some(Language::Python)),
    ("txt", None),
];

impl Emit {
    pub(super) fn run(self) -> Result<Status> {
        let loaded = self.set.load()?;
        seams::warn(&loaded.model);
        let (model, path) = (
            &loaded.model,
            self.output.as_deref().unwrap_or(Path::new("-")),
        );
        let destination = (!self.check)
            .then(|| Destination::new(path, &loaded.files))
            .transpose()?;
        let language = self.language(path)?;
        let (mut text, unsolved) = verify::wrangle_and_failure(model)?;
        if let Some(failure) = unsolved.filter(|_| !self.check) {
            print::warning(format_args!(
                "the wrangle will fail until a slider or an input changes the problem, and has no self-check: {failure}"
            ));
            if failure.kind == FailureKind::GaveUp {
                print::help(solver::advice(model));
            }
        }
        if language == Language::Python {
            text = emit::python(model, &text);
        }
        match destination {
            Some(destination) => destination.write_bytes(text).map(|()| Status::Done),
            None => self.check(model, path, &text),
        }
    }

    /// Any other ending is refused, as it may be a scene's or a picture's.
    fn language(&self, path: &Path) -> Result<Language> {
        let Some(ending) = path.extension() else {
            return Ok(self.format.unwrap_or(Language::Vex));
        };
        let suits = |named: &Option<Language>| named.zip(self.format).is_none_or(|(a, b)| a == b);
        let mut endings = ENDINGS.iter().filter(|(_, named)| suits(named));
        let listed: Vec<_> = endings.clone().map(|(own, _)| format!(".{own}")).collect();
        match endings.find(|(own, _)| ending.eq_ignore_ascii_case(own)) {
            Some((_, named)) => Ok(named.or(self.format).unwrap_or(Language::Vex)),
            None => bail!(
                "cannot write {}: end the name with one of {}",
                print::path(path),
                listed.join(", ")
            ),
        }
    }

    fn check(&self, model: &Model, path: &Path, current: &str) -> Result<Status> {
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
        let source = &saved;
        let [saved, current] = [source, current].map(|text| text.lines().collect::<Vec<_>>());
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
            if let Ok(wrangle) = verify::CompiledWrangle::new(&name, source.clone()) {
                verify::advice(model, &wrangle).iter().for_each(print::help);
            }
        }
        Ok(Status::done_if(saved == current))
    }
}
