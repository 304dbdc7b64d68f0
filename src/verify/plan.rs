//! Chooses the slider values of a sweep, so that each channel shows what it does at a bearable cost.

use std::ops::Range;

use rayon::prelude::*;

use super::{Reference, SEED_CHANNEL, Unsolved};
use crate::geo::Geometry;
use crate::model::{Channel, FailureKind, Layout, MAX_SEED, Model, Setting, Tweaks};

/// Channels are tried on a grid of about this many cells, where the file's is larger.
const PROBE_CELLS: usize = 400;
/// Weights are moved in at most this many groups.
const WEIGHT_GROUPS: usize = 16;
/// How far a small set's grid is swept each way.
const GRID_REACH: i32 = 8;
/// How many seeds are tried in search of one that a channel's value changes.
const TRIES: usize = 4;
/// The budget of a case that is bound to use all of it.
const SHORT_BUDGET: f64 = 4.0;

/// The seeds to verify where none are named: the file's and the next few.
pub(super) fn default_seeds(model: &Model) -> Range<u32> {
    let count = match model.settings.size.cells() {
        ..=1024 => 8,
        1025..=16_384 => 4,
        _ => 2,
    };
    model.settings.seed..(model.settings.seed + count).min(MAX_SEED + 1)
}

/// `tweaks` with the slider that gives `seed`.
pub(super) fn with_seed(model: &Model, mut tweaks: Tweaks, seed: u32) -> Tweaks {
    let change = f64::from(seed) - f64::from(model.settings.seed);
    tweaks.insert(SEED_CHANNEL.to_owned(), change);
    tweaks
}

/// What a sweep of the channels has to work with.
pub(super) struct Planner<'a> {
    pub(super) model: &'a Model,
    pub(super) input: Option<&'a Geometry>,
    pub(super) seeds: Range<u32>,
    /// The channels that may be moved.
    pub(super) channels: Vec<Channel>,
    /// Whether the wrangle should cope with any value, as ours do.
    pub(super) tries_extremes: bool,
}

impl Planner<'_> {
    /// A set of slider values for each case.
    pub(super) fn cases(&self) -> Vec<Tweaks> {
        let base = self.small_grid();
        let on_base = |change: Tweaks| base.clone().into_iter().chain(change).collect::<Tweaks>();
        let telling = (self.changes().into_par_iter().enumerate())
            .map(|(turn, change)| self.with_telling_seed(&base, on_base(change), turn));
        let mut cases: Vec<_> = telling.collect();
        let others = self
            .grids(&base)
            .into_iter()
            .chain(self.extremes())
            .map(on_base);
        cases.extend(
            others
                .enumerate()
                .map(|(turn, tweaks)| self.seeded(tweaks, turn)),
        );
        cases
            .into_par_iter()
            .map(|tweaks| self.cut_short(tweaks))
            .collect()
    }

    fn channel(&self, setting: Setting) -> Option<&Channel> {
        self.channels
            .iter()
            .find(|channel| channel.setting == setting)
    }

    /// The channels that size the grid. An input leaves them nothing to do.
    fn sizes(&self) -> impl Iterator<Item = &Channel> {
        let is_size =
            |channel: &&Channel| matches!(channel.setting, Setting::Grid | Setting::Size(_));
        self.channels
            .iter()
            .filter(is_size)
            .filter(|_| self.input.is_none())
    }

    fn solve(&self, tweaks: &Tweaks) -> Result<Layout, Unsolved> {
        let (model, _) = self
            .model
            .tweaked(tweaks)
            .expect("the channels are the model's own");
        Reference::solve(&model, self.input).outcome
    }

    fn seeded(&self, tweaks: Tweaks, turn: usize) -> Tweaks {
        if tweaks.contains_key(SEED_CHANNEL) {
            return tweaks;
        }
        with_seed(
            self.model,
            tweaks,
            self.seeds.start + (turn % self.seeds.len()) as u32,
        )
    }

    /// The sliders for the smallest of a few grids that still solves.
    fn small_grid(&self) -> Tweaks {
        let cells = self.model.settings.size.cells();
        let dimensions = if self.model.rules.shape.layered {
            3.0
        } else {
            2.0
        };
        let shrunk = |wanted: usize| {
            let side = (wanted as f64).powf(1.0 / dimensions).ceil();
            let too_long = self.sizes().filter(|channel| channel.default > side);
            too_long
                .map(|channel| (channel.name.clone(), side - channel.default))
                .collect()
        };
        let steps = std::iter::successors(Some(PROBE_CELLS), |wanted| Some(wanted * 4));
        let mut grids = steps
            .take_while(|&wanted| wanted * 2 < cells)
            .map(shrunk)
            .peekable();
        let smallest = grids.peek().cloned();
        (grids.take(3).find(|tweaks| self.solve(tweaks).is_ok()))
            .or(smallest)
            .unwrap_or_default()
    }

    /// An ordinary value for each channel but the seed and the size.
    fn changes(&self) -> Vec<Tweaks> {
        let mut changes = Vec::new();
        for channel in &self.channels {
            let values = match channel.setting {
                Setting::Cell => vec![channel.default * 1.5],
                Setting::MinSockets => vec![channel.default - 1.0, channel.default + 1.0, 2.0],
                Setting::Budget => vec![1.0, 2.0],
                Setting::Placements(_) => {
                    vec![(channel.default / 2.0).floor(), channel.default + 37.0]
                }
                Setting::Seed | Setting::Grid | Setting::Size(_) | Setting::Weight(_) => continue,
            };
            let in_range = |value: &f64| (channel.range[0]..=channel.range[1]).contains(value);
            let values = values
                .into_iter()
                .filter(in_range)
                .filter(|&value| value != channel.default);
            changes.extend(values.map(|value| to_value(channel, value)));
        }
        let weights: Vec<_> = (self.channels.iter())
            .filter(|channel| matches!(channel.setting, Setting::Weight(_)))
            .map(|channel| (channel.name.as_str(), channel.default))
            .collect();
        changes.extend(weight_groups(&weights));
        changes.dedup();
        changes
    }

    /// Other sizes, each with other socket minimums where the set is quick to cook.
    fn grids(&self, base: &Tweaks) -> Vec<Tweaks> {
        let rules = &self.model.rules;
        let is_plain = rules.collapse().network.is_none() && rules.collapse().counts.is_empty();
        let is_quick =
            is_plain && base.is_empty() && !rules.shape.layered && rules.options.len() <= 32;
        let mut grids = Vec::new();
        for channel in self.sizes() {
            let length = channel.default + base.get(&channel.name).unwrap_or(&0.0);
            let sweeps = is_quick && channel.setting == Setting::Grid;
            let steps: Vec<_> = if sweeps {
                (-GRID_REACH..=GRID_REACH).collect()
            } else {
                vec![-1, 1]
            };
            let lengths = steps.into_iter().map(|step| length + f64::from(step));
            for length in lengths.filter(|length| (1.0..=channel.range[1]).contains(length)) {
                let grid = to_value(channel, length);
                match self.channel(Setting::MinSockets).filter(|_| sweeps) {
                    Some(minimum) => grids.extend(around_default(minimum).map(|mut tweaks| {
                        tweaks.extend(grid.clone());
                        tweaks
                    })),
                    None => grids.push(grid),
                }
            }
        }
        grids
    }

    /// The ends of each range and values beyond them, but for those that would cook for long.
    fn extremes(&self) -> Vec<Tweaks> {
        const FAR: f64 = i32::MAX as f64;
        let mut extremes = Vec::new();
        let last_tile = self.model.rules.tiles.len() - 1;
        for channel in self.channels.iter().filter(|_| self.tries_extremes) {
            let tweaks = match channel.setting {
                Setting::Seed => vec![-FAR - 1.0, FAR],
                Setting::Grid | Setting::Size(_) => vec![-FAR - 1.0, 2.0 - channel.default],
                Setting::Cell | Setting::Placements(_) => vec![-FAR],
                Setting::MinSockets | Setting::Budget => vec![-FAR, FAR],
                Setting::Weight(tile) if tile == 0 || tile == last_tile => {
                    vec![-channel.default, -1e9, 1e9]
                }
                Setting::Weight(_) => continue,
            };
            extremes.extend(
                tweaks
                    .into_iter()
                    .map(|tweak| Tweaks::from([(channel.name.clone(), tweak)])),
            );
        }
        extremes
    }

    /// Adds a seed at which `tweaks` give another layout than `base`, if one is soon found.
    fn with_telling_seed(&self, base: &Tweaks, tweaks: Tweaks, first_turn: usize) -> Tweaks {
        let layout = |tweaks: &Tweaks, turn| {
            self.solve(&self.seeded(tweaks.clone(), turn))
                .ok()
                .map(|layout| layout.options)
        };
        let mut turns = first_turn..first_turn + TRIES.min(self.seeds.len());
        let turn = turns.find(|&turn| layout(&tweaks, turn) != layout(base, turn));
        self.seeded(tweaks, turn.unwrap_or(first_turn))
    }

    /// Giving up takes the whole budget, and shows as much with a small one.
    fn cut_short(&self, tweaks: Tweaks) -> Tweaks {
        let Some(budget) = self.channel(Setting::Budget) else {
            return tweaks;
        };
        let with_budget = |value| {
            tweaks
                .clone()
                .into_iter()
                .chain(to_value(budget, value))
                .collect()
        };
        let is_low = budget.default + tweaks.get(&budget.name).unwrap_or(&0.0) <= SHORT_BUDGET;
        let gives_up = |tweaks: &Tweaks| matches!(self.solve(tweaks), Err(Unsolved::Failure(failure)) if failure.kind == FailureKind::GaveUp);
        // A case that needs a good share of its budget is nearly as slow.
        if !is_low && gives_up(&with_budget(SHORT_BUDGET * 8.0)) {
            with_budget(SHORT_BUDGET)
        } else {
            tweaks
        }
    }
}

/// Raises each of `weights`, given with its default, in one of a few groups and by its own amount.
pub(super) fn weight_groups(weights: &[(&str, f64)]) -> Vec<Tweaks> {
    let mut groups = vec![Tweaks::new(); weights.len().min(WEIGHT_GROUPS)];
    for (index, &(name, default)) in weights.iter().enumerate() {
        // 1.2 lies between two 1024ths and nearer the upper, so it also shows how a wrangle rounds.
        let raise = 3.0 * default + 1.2 + (index / WEIGHT_GROUPS % 7) as f64;
        groups[index % WEIGHT_GROUPS].insert(name.to_owned(), raise);
    }
    groups
}

fn to_value(channel: &Channel, value: f64) -> Tweaks {
    Tweaks::from([(channel.name.clone(), value - channel.default)])
}

fn around_default(channel: &Channel) -> impl Iterator<Item = Tweaks> {
    let values = [-1.0, 0.0, 1.0]
        .into_iter()
        .map(|step| channel.default + step);
    values
        .filter(|value| (channel.range[0]..=channel.range[1]).contains(value))
        .map(|value| to_value(channel, value))
}
