//! Groups of variables, which the wrangle passes to its functions one by one.

use askama::Template;

/// Variables with their lists as parameters and as arguments.
#[derive(Clone, Default)]
pub(super) struct Group {
    variables: Vec<Variable>,
    pub(super) params: String,
    pub(super) args: String,
}

#[derive(Clone, Copy)]
struct Variable {
    name: &'static str,
    is_array: bool,
    is_const: bool,
}

#[derive(Template)]
#[template(path = "node/parameters.vfl")]
struct Parameters<'a> {
    runs: Vec<&'a [Variable]>,
}

/// What the rules of a set ask of the rest of the wrangle.
#[derive(Default)]
pub(super) struct Needs {
    /// What their checks use.
    pub(super) checked: Group,
    pub(super) tallies: usize,
    pub(super) masks: bool,
    pub(super) resumes: bool,
    pub(super) undecided_test: bool,
    /// The tables of exact and coarse weights.
    pub(super) weights: bool,
    /// Those that can leave a cell no option to start with, in words.
    pub(super) allowing: Vec<&'static str>,
}

impl Group {
    /// The ints that `names` lists. `[]` follows an array, and `&` precedes one that is written.
    pub(super) fn of(names: &'static str) -> Self {
        Self::default().with(true, names)
    }

    /// These, and `names` too if they are `needed`.
    pub(super) fn with(&self, needed: bool, names: &'static str) -> Self {
        self.joined(
            names
                .split_whitespace()
                .filter(|_| needed)
                .map(|word| Variable {
                    name: word.trim_matches(['&', '[', ']']),
                    is_array: word.ends_with(']'),
                    is_const: !word.starts_with('&'),
                }),
        )
    }

    /// These and `others`, each once.
    pub(super) fn and(&self, others: &Self) -> Self {
        self.joined(others.variables.iter().copied())
    }

    fn joined(&self, others: impl Iterator<Item = Variable>) -> Self {
        let mut variables = self.variables.clone();
        for other in others {
            match variables.iter_mut().find(|own| own.name == other.name) {
                Some(own) => own.is_const &= other.is_const,
                None => variables.push(other),
            }
        }
        variables
            .sort_by_key(|variable| (!variable.is_array, !variable.is_array && variable.is_const));
        let runs = variables.chunk_by(|one, next| !one.is_array && one.is_const == next.is_const);
        Self {
            params: Parameters {
                runs: runs.collect(),
            }
            .to_string(),
            args: Vec::from_iter(variables.iter().map(|variable| variable.name)).join(", "),
            variables,
        }
    }
}
