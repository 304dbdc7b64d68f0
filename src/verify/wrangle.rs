//! A wrangle's text, ready to be cooked many times.

use std::path::Path;
use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::Case;
use crate::diagnostic::Diagnostic;
use crate::emit::{self, EmitError};
use crate::geo::Geometry;
use crate::model::{Failure, Model, Tweaks};
use crate::scene::Record;
use crate::solver;
use crate::text::{self, printable};
use crate::vex::{self, ChannelValue, CookOptions, Cooked, Limits, Precision, Program};

/// The text of the wrangle for `model`, with a self-check if its defaults solve.
pub fn wrangle(model: &Model) -> Result<String, EmitError> {
    Ok(wrangle_and_failure(model)?.0)
}

/// The same, and why the defaults do not solve.
pub(crate) fn wrangle_and_failure(model: &Model) -> Result<(String, Option<Failure>), EmitError> {
    // A grid that emit refuses is not worth solving first.
    let fits = model.settings.size.cells() <= model.rules.wrangle_cell_limit();
    let outcome = fits.then(|| solver::solve(model).map(|layout| layout.digest()));
    let digest = outcome.clone().and_then(Result::ok);
    Ok((emit::wrangle(model, digest)?, outcome.and_then(Result::err)))
}

/// A compiled wrangle, ours or anyone's.
#[derive(Debug)]
pub struct Wrangle {
    name: String,
    source: String,
    is_strict: bool,
    limits: Limits,
    narrow: Program,
    wide: OnceLock<Result<Program, Diagnostic>>,
    channels: FxHashSet<String>,
    keeps_record: OnceLock<bool>,
}

/// Why a wrangle cannot be had or cooked.
#[derive(Debug, thiserror::Error)]
pub enum WrangleError {
    /// The model cannot become one.
    #[error(transparent)]
    Emit(#[from] EmitError),
    /// Its file cannot be read.
    #[error("cannot read {}: {cause}", printable(.name))]
    Unreadable {
        /// The file.
        name: String,
        /// What the system said.
        cause: std::io::Error,
    },
    /// It does not compile, or its cook was stopped.
    #[error("{message}")]
    Vex {
        /// The cause, with the line and a caret.
        message: String,
    },
}

impl Wrangle {
    /// Emits the wrangle for `model`. It is held to documented behaviour.
    pub fn emit(model: &Model) -> Result<Self, WrangleError> {
        Ok(Self::new("emitted.vfl", wrangle(model)?)?.strict())
    }

    /// Reads the wrangle in a file.
    pub fn read(path: &Path) -> Result<Self, WrangleError> {
        let name = path.to_string_lossy().into_owned();
        match text::read(path) {
            Ok(source) => Self::new(&name, source),
            Err(cause) => Err(WrangleError::Unreadable { name, cause }),
        }
    }

    /// Compiles `source`, which messages call `name`.
    pub fn new(name: &str, source: String) -> Result<Self, WrangleError> {
        let narrow =
            vex::compile(&source, Precision::Bits32).map_err(|error| WrangleError::Vex {
                message: error.diagnostic.render(name, &source),
            })?;
        Ok(Self {
            name: name.to_owned(),
            source,
            is_strict: false,
            limits: Limits::default(),
            channels: narrow
                .channels()
                .iter()
                .map(|channel| channel.name.clone())
                .collect(),
            narrow,
            wide: OnceLock::new(),
            keeps_record: OnceLock::new(),
        })
    }

    /// Holds it to all that an emitted wrangle is held to.
    pub fn strict(self) -> Self {
        Self {
            is_strict: true,
            keeps_record: true.into(),
            ..self
        }
    }

    /// Sets where a runaway cook is stopped.
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Its text.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The channels that it reads, in order of first use.
    pub fn channels(&self) -> impl Iterator<Item = &str> {
        self.narrow
            .channels()
            .iter()
            .map(|channel| channel.name.as_str())
    }

    /// Whether it reads `channel`.
    pub fn reads(&self, channel: &str) -> bool {
        self.channels.contains(channel)
    }

    /// Runs it once, with `input` as input 0.
    pub fn cook(&self, case: &Case, input: Option<&Geometry>) -> Result<Cooked, WrangleError> {
        let number = |(name, &value): (&String, &f64)| (name.clone(), ChannelValue::Number(value));
        let options = CookOptions {
            channels: &case.tweaks.iter().map(number).collect(),
            input,
            limits: self.limits,
        };
        let program = match case.precision {
            Precision::Bits32 => &self.narrow,
            wide => {
                let compile = || vex::compile(&self.source, wide).map_err(|error| error.diagnostic);
                self.wide
                    .get_or_init(compile)
                    .as_ref()
                    .map_err(|error| self.stopped(error))?
            }
        };
        program
            .cook(&options)
            .map_err(|error| self.stopped(&error.diagnostic))
    }

    pub(super) fn is_strict(&self) -> bool {
        self.is_strict
    }

    /// Whether it writes any `wfc_` attribute.
    pub(super) fn keeps_record(&self) -> bool {
        let untweaked = Case {
            tweaks: Tweaks::new(),
            precision: Precision::Bits32,
        };
        let has_record = |cooked: Cooked| Record::of(&cooked.geometry).is_some();
        *self.keeps_record.get_or_init(|| {
            self.source.contains("wfc_") && self.cook(&untweaked, None).map_or(true, has_record)
        })
    }

    /// Each place where `cooked` rested on what Houdini does not document, as a whole diagnostic.
    pub(super) fn doubts(&self, cooked: &Cooked) -> Vec<String> {
        let doubts = self
            .narrow
            .unknowns()
            .iter()
            .chain(&cooked.unknowns)
            .chain(&cooked.out_of_range);
        doubts
            .map(|doubt| doubt.render(&self.name, &self.source))
            .collect()
    }

    fn stopped(&self, cause: &Diagnostic) -> WrangleError {
        WrangleError::Vex {
            message: cause.render(&self.name, &self.source),
        }
    }
}
