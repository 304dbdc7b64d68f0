//! The branches of a wrangle, and which of them ran.

use std::fmt;
use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::report::Span;
use super::types::Word;

/// A place in the source that a cook may or may not reach. It is one branch however many times
/// its function is called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    /// What has to happen for it to run.
    pub kind: BranchKind,
    /// The bytes of the test, of the loop's keyword or of the function's name.
    pub span: Range<usize>,
    /// The line that they start on, from 1.
    pub line: usize,
}

/// What has to happen for a [`Branch`] to run. It displays as what did not happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BranchKind {
    /// The test of an `if` or a `?:` is true.
    True,
    /// That test is false, whether or not there is an `else`.
    False,
    /// A loop makes a pass.
    Loop,
    /// A function is called.
    Call,
}

impl fmt::Display for BranchKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::True => "the test was never true",
            Self::False => "the test was never false",
            Self::Loop => "the loop's body never ran",
            Self::Call => "the function was never called",
        })
    }
}

/// Gives each of `places` its line in `source`.
pub(super) fn locate(places: &[(Span, BranchKind)], source: &str) -> Vec<Branch> {
    let line_ends: Vec<_> = source.match_indices('\n').map(|(at, _)| at).collect();
    let branch = |&(span, kind): &(Span, BranchKind)| Branch {
        kind,
        span: span.range(),
        line: 1 + line_ends.partition_point(|&end| end < span.range().start),
    };
    places.iter().map(branch).collect()
}

/// The branches of one program that ran, in one cook or in several. The default is none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage(FixedBitSet);

impl Coverage {
    pub(super) fn of(probes: &[Word]) -> Self {
        let hits = probes.iter().enumerate().filter(|(_, probe)| **probe != 0);
        Self(hits.map(|(branch, _)| branch).collect())
    }

    /// How many branches ran.
    pub fn count(&self) -> usize {
        self.0.count_ones(..)
    }

    /// Adds the branches of `other`, and gives how many of them are new.
    pub fn merge(&mut self, other: &Self) -> usize {
        let before = self.count();
        self.0.union_with(&other.0);
        self.count() - before
    }

    /// Those of the program's `branches` that did not run, in source order.
    pub fn missed<'b>(&self, branches: &'b [Branch]) -> Vec<&'b Branch> {
        let mut missed: Vec<_> = (branches.iter().enumerate())
            .filter_map(|(number, branch)| (!self.0.contains(number)).then_some(branch))
            .collect();
        missed.sort_by_key(|branch| branch.span.start);
        missed
    }
}
