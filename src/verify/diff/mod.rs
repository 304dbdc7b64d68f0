//! What changed in meaning from one wrangle to another.

mod change;
mod defaults;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use serde::Serialize;

use super::plan::weight_groups;
use super::{Case, SEED_CHANNEL, Verdict, Wrangle, WrangleError};
use crate::geo::Geometry;
use crate::model::Tweaks;
use crate::vex::{self, Cooked, Precision};

/// What [`diff`] found.
#[derive(Clone, Debug, Serialize)]
pub struct Diff {
    /// How the text changed.
    pub text: TextChange,
    /// The channels that only the new wrangle reads.
    pub channels_added: Vec<String>,
    /// The channels that only the old wrangle reads.
    pub channels_removed: Vec<String>,
    /// The defaults that moved, and with them every scene that has that slider set.
    pub defaults_moved: Vec<MovedDefault>,
    /// A cook for each seed, with the other sliders at 0.
    pub seeds: Vec<Change>,
    /// A cook for each move of the other channels.
    pub along_channels: Vec<Change>,
}

/// How two texts differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum TextChange {
    /// In line endings at most.
    Identical,
    /// In comments or spacing only.
    Comments,
    /// In code.
    Code,
}

/// The value behind a channel when its slider is at 0.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct MovedDefault {
    pub channel: String,
    pub old: f64,
    pub new: f64,
}

/// Both wrangles cooked with the same sliders.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Change {
    /// The value of `seed_tweak`.
    pub seed: u32,
    /// The other sliders.
    pub tweaks: Tweaks,
    /// How many cells hold another option, or the same one another way round.
    pub changed: usize,
    /// How many cells either result has.
    pub cells: usize,
    /// The attributes that differ though no cell has changed. `P` stands for the shape.
    pub attributes: Vec<String>,
    /// What the old wrangle said, if it failed.
    pub old_error: Option<String>,
    /// What the new wrangle said, if it failed.
    pub new_error: Option<String>,
}

impl Change {
    /// Whether both made the same geometry, or both failed.
    pub fn is_same(&self) -> bool {
        self.changed == 0
            && self.attributes.is_empty()
            && self.old_error.is_some() == self.new_error.is_some()
    }
}

impl Diff {
    /// Whether every cook gave the same result.
    pub fn has_same_results(&self) -> bool {
        self.cooks().all(Change::is_same)
    }

    /// [`Verdict::Agrees`] if results and channels are the same, and some cook made something.
    pub fn verdict(&self) -> Verdict {
        let has_same_channels = self.channels_added.is_empty()
            && self.channels_removed.is_empty()
            && self.defaults_moved.is_empty();
        if !has_same_channels || !self.has_same_results() {
            Verdict::Differs
        } else if self.cooks().any(|change| change.cells > 0) {
            Verdict::Agrees
        } else {
            Verdict::Unknown
        }
    }

    fn cooks(&self) -> impl Iterator<Item = &Change> {
        self.seeds.iter().chain(&self.along_channels)
    }
}

/// Cooks both wrangles with `seed_tweak` at each of `seeds`, and along each channel that both read.
///
/// `tweaks` are the sliders from which every cook starts. Unless both read `seed_tweak`, there is
/// only one seed to compare. `progress` is told how many pairs are done, and of how many.
pub fn diff(
    [old, new]: [&Wrangle; 2],
    seeds: Range<u32>,
    tweaks: &Tweaks,
    input: Option<&Geometry>,
    progress: impl Fn(usize, usize) + Sync,
) -> Result<Diff, WrangleError> {
    let cook_both = |tweaks: Tweaks, input| {
        let case = Case {
            tweaks,
            precision: Precision::Bits32,
        };
        let (old, new) = rayon::join(|| old.cook(&case, input), || new.cook(&case, input));
        Ok::<_, WrangleError>([old?, new?])
    };
    let untweaked = cook_both(Tweaks::new(), None)?;
    let [old_defaults, new_defaults] = [(old, &untweaked[0]), (new, &untweaked[1])]
        .map(|(wrangle, cooked)| defaults::of(wrangle, &cooked.geometry));
    drop(untweaked);

    let shared: Vec<_> = old.channels().filter(|name| new.reads(name)).collect();
    let seeds = if shared.contains(&SEED_CHANNEL) {
        seeds
    } else {
        0..1
    };
    let by_seed = seeds.clone().map(|seed| (seed, Tweaks::new()));
    let cases: Vec<_> = by_seed
        .chain(seeds.clone().cycle().zip(moves(&shared, &old_defaults)))
        .collect();
    let done = AtomicUsize::new(0);
    let compare = |(seed, moves): &(u32, Tweaks)| {
        let mut sliders = tweaks.clone();
        for (name, change) in moves
            .iter()
            .chain([(&SEED_CHANNEL.to_owned(), &f64::from(*seed))])
        {
            *sliders.entry(name.clone()).or_default() += change;
        }
        let change = Change {
            seed: *seed,
            tweaks: moves.clone(),
            ..compare(&cook_both(sliders, input)?)
        };
        progress(done.fetch_add(1, Ordering::Relaxed) + 1, cases.len());
        Ok(change)
    };
    let mut by_seed = cases
        .par_iter()
        .with_max_len(1)
        .map(compare)
        .collect::<Result<Vec<_>, WrangleError>>()?;
    let only_in = |this: &Wrangle, that: &Wrangle| {
        this.channels()
            .filter(|name| !that.reads(name))
            .map(str::to_owned)
            .collect()
    };
    let moved = |(channel, &old): (&String, &f64)| {
        let new = *new_defaults
            .get(channel)
            .filter(|&&new| new != old && (new.fract() == 0.0 || new as f32 != old as f32))?;
        Some(MovedDefault {
            channel: channel.clone(),
            old,
            new,
        })
    };
    Ok(Diff {
        text: text_change(old.source(), new.source()),
        channels_added: only_in(new, old),
        channels_removed: only_in(old, new),
        defaults_moved: old_defaults.iter().filter_map(moved).collect(),
        along_channels: by_seed.split_off(seeds.len()),
        seeds: by_seed,
    })
}

fn text_change(old: &str, new: &str) -> TextChange {
    if old.lines().eq(new.lines()) {
        TextChange::Identical
    } else if vex::tokens_equal(old, new) {
        TextChange::Comments
    } else {
        TextChange::Code
    }
}

/// A step each way along each of `channels`, but for the seed. Weights move in groups.
fn moves(channels: &[&str], defaults: &BTreeMap<String, f64>) -> Vec<Tweaks> {
    let (weights, others): (Vec<_>, Vec<_>) = channels
        .iter()
        .partition(|name| name.ends_with("_weight_tweak"));
    let default = |name: &str| defaults.get(name).copied().unwrap_or(1.0);
    let steps = |name: &str| match name {
        SEED_CHANNEL => vec![],
        "cell_tweak" => vec![default(name) / 2.0],
        "budget_tweak" => vec![1.0 - default(name)],
        _ => vec![-1.0, 1.0],
    };
    let single = |name: &str| {
        let name = name.to_owned();
        steps(&name)
            .into_iter()
            .map(move |step| Tweaks::from([(name.clone(), step)]))
    };
    let weights: Vec<_> = weights
        .into_iter()
        .map(|name| (name, default(name)))
        .collect();
    others
        .into_iter()
        .flat_map(single)
        .chain(weight_groups(&weights))
        .collect()
}

fn compare([old, new]: &[Cooked; 2]) -> Change {
    let [old_error, new_error] = [old, new].map(|cooked| cooked.errors.first().cloned());
    if old_error.is_some() || new_error.is_some() {
        return Change {
            old_error,
            new_error,
            ..Change::default()
        };
    }
    let change = change::between(&old.geometry, &new.geometry);
    Change {
        changed: change.changed,
        cells: change.cells,
        attributes: change.attributes.into_iter().collect(),
        ..Change::default()
    }
}
