//! The size of the grid.

use crate::model::Setting;
use crate::verify::cases::dice::Dice;
use crate::verify::cases::draft::Maker;
use crate::verify::cases::subject::{Scope, Subject};

/// A grid of at most about this many cells is quick to cook.
const QUICK_CELLS: usize = 400;
/// How far a small, square grid is swept each way.
const REACH: usize = 8;

/// The file's size, or a smaller one. Small grids are cheap, and contradict often.
pub(super) const ORDINARY: Maker = Maker {
    feature: "",
    scope: Scope::Sliders,
    odds: 1,
    variants: |subject| if_sized(subject, if subject.scope > Scope::Sliders { 4 } else { 1 }),
    apply: |draft, variant, dice| {
        let near = |length: u32, dice: &mut Dice| (length + dice.between(0, 2)).max(2) - 1;
        let [x, y, z] = quick_size(draft.subject);
        let longest = [0, 5, 8, 13][variant] / (1 + u32::from(draft.frame.layered && variant > 1));
        draft.resize(match variant {
            0 => [x, y, z].map(|length| near(length, dice)),
            _ => [
                dice.between(2, longest),
                dice.between(1, y.min(5) + 1),
                dice.between(2, longest),
            ],
        });
    },
};

/// Every size near that of a small, square set, at three socket minimums.
pub(super) const NEARBY: Maker = Maker {
    feature: "",
    scope: Scope::Sliders,
    odds: usize::MAX,
    variants: |subject| {
        let is_small = subject.frame.size.cells() <= QUICK_CELLS && !subject.frame.layered;
        let minimums = if subject.channel(Setting::MinSockets).is_some() {
            3
        } else {
            1
        };
        let applies = is_small && subject.channel(Setting::Grid).is_some();
        if_sized(subject, usize::from(applies) * (2 * REACH + 1) * minimums)
    },
    apply: |draft, variant, _| {
        let (side, minimum) = (variant % (2 * REACH + 1), variant / (2 * REACH + 1));
        let side = (draft.subject.frame.size.x + side as u32).saturating_sub(REACH as u32);
        draft.resize([side.max(1); 3]);
        if let Some(channel) = draft.subject.channel(Setting::MinSockets) {
            let minimum = channel.default + [0.0, -1.0, 1.0][minimum];
            draft.set(
                Setting::MinSockets,
                minimum.clamp(channel.range[0], channel.range[1]),
            );
        }
    },
};

/// Single cells, lines, long strips, and a grid several times larger than the file's.
pub(super) const UNUSUAL: Maker = Maker {
    feature: "",
    scope: Scope::PlainInputs,
    odds: 4,
    variants: |subject| if_sized(subject, 8),
    apply: |draft, variant, dice| {
        let ([x, y, z], layered) = (draft.subject.frame.size.axes(), draft.frame.layered);
        let (short, long) = (
            dice.between(2, 5),
            dice.between(18, if layered { 40 } else { 90 }),
        );
        let (layers, longest) = (y.min(4), if layered { 20 } else { 56 });
        draft.resize(match variant {
            0 => [1, 1, 1],
            1 => [1, layers, dice.between(1, 9)],
            2 => [dice.between(2, 9), layers, 1],
            3 => [long, layers, short],
            4 => [short, layers, long],
            5 => [short, dice.between(6, 18), dice.between(2, 5)],
            6 => [
                dice.between(14, longest / 2 + 4),
                layers,
                dice.between(14, longest / 2 + 4),
            ],
            _ => [
                (3 * x).clamp(18, longest),
                layers + 1,
                (3 * z).clamp(18, longest),
            ],
        });
    },
};

fn if_sized(subject: &Subject<'_>, variants: usize) -> usize {
    let has_effect =
        subject.can_resize() && subject.given.is_none() || subject.takes_made_up_input();
    usize::from(has_effect) * variants
}

/// The file's size, with its longest sides cut until it is quick to cook.
fn quick_size(subject: &Subject<'_>) -> [u32; 3] {
    let mut size = subject.frame.size.axes();
    while size
        .iter()
        .map(|&length| length as usize)
        .product::<usize>()
        > QUICK_CELLS
    {
        let longest = size.iter_mut().max().expect("there are three axes");
        *longest -= longest.div_ceil(8);
    }
    size
}
