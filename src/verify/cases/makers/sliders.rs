//! Values within the range of each slider but the size.

use crate::model::{Channel, MAX_SEED, Setting};
use crate::verify::cases::draft::Maker;
use crate::verify::cases::subject::{Scope, Subject};

/// Weights are raised in at most this many groups.
const WEIGHT_GROUPS: usize = 16;
/// A search that is bound to give up does at most about this much work.
const SHORT_WORK: usize = 10_000;

pub(super) const SEED: Maker = Maker {
    feature: "",
    scope: Scope::Seeds,
    odds: 1,
    variants: |subject| if_moves(subject, Setting::Seed, 4),
    apply: |draft, variant, dice| {
        let own = draft
            .subject
            .channel(Setting::Seed)
            .map_or(0.0, |channel| channel.default);
        let seed = match &draft.subject.seed_tweaks {
            Some(tweaks) => {
                own + (tweaks.start + dice.below((tweaks.end - tweaks.start) as usize) as i64)
                    as f64
            }
            None if variant == 3 => dice.between(0, MAX_SEED).into(),
            None => dice.between(0, 999).into(),
        };
        draft.set(Setting::Seed, seed);
    },
};

pub(super) const CELL: Maker = Maker {
    feature: "",
    scope: Scope::Seeds,
    odds: 5,
    variants: |subject| if_moves(subject, Setting::Cell, 2),
    apply: |draft, variant, _| {
        let cell = draft.subject.frame.cell;
        let shortest = cell.into_iter().fold(f32::MAX, f32::min);
        let change = [1.5, -(shortest * 4.0).floor() / 8.0][variant];
        let own = draft
            .subject
            .channel(Setting::Cell)
            .map_or(0.0, |channel| channel.default);
        draft.set(Setting::Cell, own + f64::from(change));
        draft.frame.cell = cell.map(|edge| edge + change);
    },
};

pub(super) const MIN_SOCKETS: Maker = Maker {
    feature: "",
    scope: Scope::Sliders,
    odds: 8,
    variants: |subject| {
        if_moves(
            subject,
            Setting::MinSockets,
            if subject.scope > Scope::Sliders { 7 } else { 2 },
        )
    },
    apply: |draft, variant, _| {
        if let Some(&Channel { default, range, .. }) = draft.subject.channel(Setting::MinSockets) {
            let minimum = default + [1.0, -1.0, 2.0, -2.0, 3.0, 4.0, 5.0][variant];
            draft.set(Setting::MinSockets, minimum.clamp(range[0], range[1]));
        }
    },
};

pub(super) const PLACEMENTS: Maker = Maker {
    feature: "",
    scope: Scope::Sliders,
    odds: 1,
    variants: |subject| if_moves(subject, Setting::Placements(0), 3),
    apply: |draft, variant, dice| {
        let fewest = dice.between(0, [3, 30, 200][variant]);
        draft.set(Setting::Placements(0), fewest.into());
        draft.set(
            Setting::Placements(1),
            dice.between(fewest, 2 * fewest + 2).into(),
        );
    },
};

/// Raises each weight in one of a few groups, and by its own amount.
pub(super) const RAISED_WEIGHTS: Maker = Maker {
    feature: "",
    scope: Scope::Sliders,
    odds: 6,
    variants: |subject| weights(subject).count().min(WEIGHT_GROUPS),
    apply: |draft, group, _| {
        let members = weights(draft.subject).skip(group).step_by(WEIGHT_GROUPS);
        for (place, channel) in members.enumerate() {
            // 1.2 lies between two 1024ths and nearer the upper, so it also shows how a wrangle rounds.
            draft.set(
                channel.setting,
                4.0 * channel.default + 1.2 + (place % 7) as f64,
            );
        }
    },
};

/// Weights far apart, and weights of 0, which make repairs, restarts and failures.
pub(super) const SKEWED_WEIGHTS: Maker = Maker {
    feature: "",
    scope: Scope::PlainInputs,
    odds: 2,
    variants: |subject| weights(subject).next().map_or(0, |_| 6),
    apply: |draft, variant, dice| {
        let (odds, values): (_, &[f64]) = match variant {
            0 => (4, &[0.0]),
            1 => (2, &[0.0, 0.0, 5.0]),
            2 => (2, &[0.001, 0.02, 0.3, 7.0, 60.0]),
            3 => (1, &[0.001, 0.002, 0.003]),
            4 => (2, &[900.0, 31_000.5, 65_536.0]),
            _ => (1, &[0.0, 0.001, 1.0, 2.0, 40_000.0]),
        };
        for channel in weights(draft.subject) {
            if dice.one_in(odds) {
                draft.set(channel.setting, *dice.pick(values));
            }
        }
    },
};

/// Giving up takes the whole budget, and shows as much with a small one.
pub(super) const BUDGET: Maker = Maker {
    feature: "",
    scope: Scope::Sliders,
    odds: 1,
    variants: |subject| if_moves(subject, Setting::Budget, 10),
    apply: |draft, variant, dice| {
        let is_stated =
            (draft.subject.channel(Setting::Budget)).is_some_and(|channel| channel.default > 0.0);
        if is_stated || dice.one_in(2) {
            let most = (SHORT_WORK / draft.frame.size.cells()).max(8) as u32;
            let budget = dice.between(1, [1, 1, 1, 2, 4, 8, 30, 100, 400, 2000][variant]);
            draft.set(Setting::Budget, budget.min(most).into());
        }
    },
};

fn if_moves(subject: &Subject<'_>, setting: Setting, variants: usize) -> usize {
    subject.channel(setting).map_or(0, |_| variants)
}

fn weights<'a>(subject: &'a Subject<'_>) -> impl Iterator<Item = &'a Channel> {
    (subject.channels.iter()).filter(|channel| matches!(channel.setting, Setting::Weight(_)))
}
