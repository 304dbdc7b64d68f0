//! What changed in meaning from one wrangle to another.

mod change;
mod defaults;

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use serde::Serialize;

use super::case::{Case, SEED_CHANNEL, Trial};
use super::cases::{Explorer, Scope, Subject};
use super::compiled::{CompiledWrangle, Origin, WrangleError};
use super::differences::Verdict;
use crate::geo::Geometry;
use crate::model::Tweaks;
use crate::vex::{self, Cooked, Coverage, Precision};

/// What [`diff`] found.
#[derive(Clone, Debug, Serialize)]
pub struct Diff {
    /// How the text changed.
    pub(crate) text: TextChange,
    /// The channels that only the new wrangle reads.
    pub(crate) channels_added: Vec<String>,
    /// The channels that only the old wrangle reads.
    pub(crate) channels_removed: Vec<String>,
    /// The defaults that moved, and with them every scene that has that slider set.
    pub(crate) defaults_moved: Vec<MovedDefault>,
    /// A cook for each seed, with the other sliders at 0.
    pub(crate) seeds: Vec<Change>,
    /// A cook for each made-up case. They end soon after the first that differs.
    pub(crate) along_channels: Vec<Change>,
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
    pub seed: i64,
    /// The other sliders.
    pub tweaks: Tweaks,
    /// What the made-up input holds, if there is one.
    pub input: Option<Vec<&'static str>>,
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

/// Cooks both wrangles with `seed_tweak` at each of `seeds`, and then in made-up cases.
///
/// `tweaks` are the sliders from which every cook starts. Unless both read `seed_tweak`, there is
/// only one seed to compare. `progress` is told how many pairs are done, and of how many.
pub fn diff(
    [old, new]: [&CompiledWrangle; 2],
    seeds: Range<u32>,
    tweaks: &Tweaks,
    input: Option<&Geometry>,
    progress: impl Fn(usize, usize) + Sync,
) -> Result<Diff, WrangleError> {
    let seeds = if old.reads(SEED_CHANNEL) && new.reads(SEED_CHANNEL) {
        seeds
    } else {
        0..1
    };
    let subject = subject([old, new], &seeds, input);
    let pair = Pair {
        wrangles: [old, new],
        tweaks,
        input,
        progress,
        done: AtomicUsize::new(0),
    };
    let moving = |channel: &str, tweak| {
        let (tweaks, precision) = (
            Tweaks::from([(channel.to_owned(), tweak)]),
            Precision::Bits32,
        );
        Trial::from(Case { tweaks, precision })
    };
    let by_seed: Vec<_> = seeds
        .map(|seed| moving(SEED_CHANNEL, seed.into()))
        .collect();
    // The makers know nothing of a channel that someone added by hand.
    let is_strange = |name: &&str| {
        new.reads(name)
            && *name != SEED_CHANNEL
            && subject.channels.iter().all(|channel| channel.name != *name)
    };
    let steps: Vec<_> = (old.channels().filter(is_strange))
        .flat_map(|name| [-1.0, 1.0].map(|step| moving(name, step)))
        .collect();
    let changes = |trials| {
        Ok::<Vec<_>, WrangleError>(
            pair.cook_all(trials)?
                .into_iter()
                .map(|cook| cook.change)
                .collect(),
        )
    };
    let (by_seed, mut along_channels) = (changes(&by_seed)?, changes(&steps)?);
    if by_seed.iter().all(Change::is_same) {
        along_channels.extend(pair.explore(&subject)?);
    }
    let [old_defaults, new_defaults] = [old, new].map(defaults::of);
    let only_in = |this: &CompiledWrangle, that: &CompiledWrangle| {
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
        along_channels,
        seeds: by_seed,
    })
}

/// What cases can be made for both wrangles. A tile set's solver finds better ones than a record does.
fn subject<'a>(
    [old, new]: [&'a CompiledWrangle; 2],
    seeds: &Range<u32>,
    input: Option<&'a Geometry>,
) -> Subject<'a> {
    let mut subject = match new.model().or(old.model()) {
        Some(model) => Subject::of_model(model),
        None => Subject::of_wrangle(new, defaults::channels(new)),
    };
    (subject.channels).retain(|channel| old.reads(&channel.name) && new.reads(&channel.name));
    if old.origin() == Origin::Foreign || new.origin() == Origin::Foreign {
        subject.scope = Scope::Sliders;
    }
    subject.seed_tweaks = (!seeds.is_empty()).then(|| seeds.start.into()..seeds.end.into());
    subject.given = input;
    subject
}

/// Two wrangles, and what every cook of them starts from.
struct Pair<'a, Progress> {
    wrangles: [&'a CompiledWrangle; 2],
    tweaks: &'a Tweaks,
    input: Option<&'a Geometry>,
    progress: Progress,
    done: AtomicUsize,
}

/// Both wrangles cooked once.
struct Cook {
    change: Change,
    ops: u64,
    coverage: [Coverage; 2],
}

impl<Progress: Fn(usize, usize) + Sync> Pair<'_, Progress> {
    /// Cooks made-up cases until one differs, or neither wrangle runs new branches.
    fn explore(&self, subject: &Subject<'_>) -> Result<Vec<Change>, WrangleError> {
        let mut explorer = Explorer::new(subject, &[Precision::Bits32], 0);
        let (mut changes, mut ran) = (Vec::new(), <[Coverage; 2]>::default());
        let is_covered = |ran: &[Coverage; 2]| {
            (ran.iter().zip(self.wrangles))
                .all(|(ran, wrangle)| ran.count() == wrangle.branches().len())
        };
        while changes.iter().all(Change::is_same)
            && let Some(round) = explorer.next_round(is_covered(&ran))
        {
            for (index, cook) in self.cook_all(&round)?.into_iter().enumerate() {
                let new_branches =
                    ran[0].merge(&cook.coverage[0]) + ran[1].merge(&cook.coverage[1]);
                explorer.learn(index, cook.ops, new_branches > 0);
                changes.push(cook.change);
            }
        }
        Ok(changes)
    }

    fn cook_all(&self, trials: &[Trial]) -> Result<Vec<Cook>, WrangleError> {
        let total = self.done.load(Ordering::Relaxed) + trials.len();
        let cook = |trial| {
            let cook = self.cook(trial);
            (self.progress)(self.done.fetch_add(1, Ordering::Relaxed) + 1, total);
            cook
        };
        trials.par_iter().with_max_len(1).map(cook).collect()
    }

    fn cook(&self, trial: &Trial) -> Result<Cook, WrangleError> {
        let mut case = trial.case.clone();
        for (name, tweak) in self.tweaks {
            *case.tweaks.entry(name.clone()).or_default() += tweak;
        }
        let ([old, new], input) = (self.wrangles, trial.input.as_deref().or(self.input));
        let (old, new) = rayon::join(
            || old.cook_probed(&case, input),
            || new.cook_probed(&case, input),
        );
        let (cooked, mut tweaks) = ([old?, new?], trial.case.tweaks.clone());
        tweaks.retain(|_, tweak| *tweak != 0.0);
        Ok(Cook {
            change: Change {
                seed: tweaks.remove(SEED_CHANNEL).unwrap_or(0.0) as i64,
                tweaks,
                input: trial.input.as_ref().map(|_| trial.features.clone()),
                ..compare(&cooked)
            },
            ops: cooked[0].ops.max(cooked[1].ops),
            coverage: cooked.map(|cooked| cooked.coverage),
        })
    }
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
