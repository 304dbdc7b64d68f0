//! A wrangle's text, ready to be cooked many times.

use std::path::Path;
use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::case::Case;
use crate::diagnostic::Diagnostic;
use crate::emit::{self, EmitError};
use crate::geo::Geometry;
use crate::model::{Failure, Model, Tweaks};
use crate::scene::Record;
use crate::solver;
use crate::text::{self, printable};
use crate::vex::{
    self, Branch, ChannelValue, CookOptions, Cooked, Coverage, Limits, Precision, Program,
};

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
pub struct CompiledWrangle {
    name: String,
    source: String,
    is_strict: bool,
    /// The tile set that it was emitted from, if we emitted it.
    model: Option<Model>,
    limits: Limits,
    /// The program at 32 bits that records its branches.
    probed: Program,
    /// The other programs, by precision and by whether they record branches.
    others: [[OnceLock<Result<Program, Diagnostic>>; 2]; 2],
    channels: FxHashSet<String>,
    untweaked: OnceLock<Option<Geometry>>,
}

/// What a wrangle can be held to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// It writes no `wfc_` attribute, so only its geometry can be compared.
    Foreign,
    /// It follows replay 1, which differs from today's rules where it was wrong.
    ReplayOne,
    /// It claims to follow today's rules.
    #[default]
    Current,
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

impl CompiledWrangle {
    /// Emits the wrangle for `model`. It is held to documented behaviour.
    pub fn emit(model: &Model) -> Result<Self, WrangleError> {
        Ok(Self {
            model: Some(model.clone()),
            ..Self::new("emitted.vfl", wrangle(model)?)?.strict()
        })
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
        let probed =
            vex::compile_probed(&source, Precision::Bits32).map_err(|error| WrangleError::Vex {
                message: error.diagnostic.render(name, &source),
            })?;
        Ok(Self {
            name: name.to_owned(),
            source,
            is_strict: false,
            limits: Limits::default(),
            model: None,
            channels: probed
                .channels()
                .iter()
                .map(|channel| channel.name.clone())
                .collect(),
            probed,
            others: Default::default(),
            untweaked: OnceLock::new(),
        })
    }

    /// Holds it to all that an emitted wrangle is held to.
    pub(crate) fn strict(self) -> Self {
        Self {
            is_strict: true,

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
    pub(crate) fn channels(&self) -> impl Iterator<Item = &str> {
        self.probed
            .channels()
            .iter()
            .map(|channel| channel.name.as_str())
    }

    /// Whether it reads `channel`.
    pub(crate) fn reads(&self, channel: &str) -> bool {
        self.channels.contains(channel)
    }

    /// Runs it once, with `input` as input 0.
    pub(crate) fn cook(
        &self,
        case: &Case,
        input: Option<&Geometry>,
    ) -> Result<Cooked, WrangleError> {
        self.run(self.program(case.precision, false)?, case, input)
    }

    /// Every branch that a cook could run.
    pub(crate) fn branches(&self) -> &[Branch] {
        self.probed.branches()
    }

    /// What it can be held to, going by its record.
    pub(crate) fn origin(&self) -> Origin {
        if self.is_strict {
            return Origin::Current;
        }
        match self.untweaked().map(Record::of) {
            _ if !self.source.contains("wfc_") => Origin::Foreign,
            Some(None) => Origin::Foreign,
            Some(Some(record)) if record.is_of_replay_one() => Origin::ReplayOne,
            _ => Origin::Current,
        }
    }

    /// Runs it once, and notes which of its [`Self::branches`] ran.
    pub(super) fn cook_probed(
        &self,
        case: &Case,
        input: Option<&Geometry>,
    ) -> Result<Cooked, WrangleError> {
        let program = self.program(case.precision, true)?;
        let mut cooked = self.run(program, case, input)?;
        // The preprocessor can give each precision other code.
        if program.branches() != self.branches() {
            cooked.coverage = Coverage::default();
        }
        Ok(cooked)
    }

    /// What it makes with every slider at 0 and no input, unless that cook is stopped.
    pub(super) fn untweaked(&self) -> Option<&Geometry> {
        let case = Case {
            tweaks: Tweaks::new(),
            precision: Precision::Bits32,
        };
        let cook = || Some(self.cook_probed(&case, None).ok()?.geometry);
        self.untweaked.get_or_init(cook).as_ref()
    }

    pub(super) fn is_strict(&self) -> bool {
        self.is_strict
    }

    pub(super) fn model(&self) -> Option<&Model> {
        self.model.as_ref()
    }

    /// Each place where `cooked` rested on what Houdini does not document, as a whole diagnostic.
    pub(super) fn doubts(&self, cooked: &Cooked) -> Vec<String> {
        self.rendered(cooked.unknowns.iter().chain(&cooked.out_of_range))
    }

    /// The same for what the text alone shows, and for each form that has no precedent.
    pub(super) fn doubtful_forms(&self) -> Vec<String> {
        self.rendered(
            self.probed
                .unknowns()
                .iter()
                .chain(self.probed.unprecedented()),
        )
    }

    fn rendered<'a>(&self, doubts: impl Iterator<Item = &'a Diagnostic>) -> Vec<String> {
        doubts
            .map(|doubt| doubt.render(&self.name, &self.source))
            .collect()
    }

    fn program(&self, precision: Precision, is_probed: bool) -> Result<&Program, WrangleError> {
        let is_wide = precision != Precision::Bits32;
        if is_probed && !is_wide {
            return Ok(&self.probed);
        }
        let compile = if is_probed {
            vex::compile_probed
        } else {
            vex::compile
        };
        self.others[usize::from(is_wide)][usize::from(is_probed)]
            .get_or_init(|| compile(&self.source, precision).map_err(|error| error.diagnostic))
            .as_ref()
            .map_err(|error| self.stopped(error))
    }

    fn run(
        &self,
        program: &Program,
        case: &Case,
        input: Option<&Geometry>,
    ) -> Result<Cooked, WrangleError> {
        let number = |(name, &value): (&String, &f64)| (name.clone(), ChannelValue::Number(value));
        let options = CookOptions {
            channels: &case.tweaks.iter().map(number).collect(),
            input,
            limits: self.limits,
        };
        program
            .cook(&options)
            .map_err(|error| self.stopped(&error.diagnostic))
    }

    fn stopped(&self, cause: &Diagnostic) -> WrangleError {
        WrangleError::Vex {
            message: cause.render(&self.name, &self.source),
        }
    }
}
