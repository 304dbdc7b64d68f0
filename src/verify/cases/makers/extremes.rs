//! The ends of each slider's range, and values beyond them, which must be clamped with a warning.

use crate::model::{Channel, Setting};
use crate::verify::cases::draft::Maker;
use crate::verify::cases::subject::{Scope, Subject};

/// Three values at the low end of a range, and then three at the high end.
const VALUES: usize = 6;

pub(super) const ENDS: Maker = Maker {
    feature: "",
    scope: Scope::PlainInputs,
    odds: 16,
    variants: |subject| VALUES * channels(subject).len(),
    apply: |draft, variant, _| {
        let channel = channels(draft.subject)[variant / VALUES];
        let ([low, high], step) = (channel.range, if channel.is_integer() { 1.0 } else { 0.01 });
        let mut values = [low, low - step, f64::MIN, high, high + step, f64::MAX];
        if channel.setting == Setting::Cell {
            // Rounding differs by precision, at the very ends and for points thousands of cells apart.
            values = [
                2.0 * low,
                low / 2.0,
                f64::MIN,
                high - 1.0,
                high + 1.0,
                f64::MAX,
            ];
            draft.input = None;
        }
        let is_affordable = match channel.setting {
            // An input overrules the size, so the wrangle clamps the slider and solves a small grid.
            Setting::Grid | Setting::Size(_) => {
                let wires_input =
                    variant % VALUES >= VALUES / 2 && draft.subject.takes_made_up_input();
                if wires_input {
                    draft.points();
                }
                wires_input
            }
            Setting::Placements(_) => false,
            Setting::Budget => draft.frame.size.cells() <= 16,
            _ => true,
        };
        if !is_affordable {
            values.copy_within(..VALUES / 2, VALUES / 2);
        }
        draft.set(channel.setting, values[variant % VALUES]);
    },
};

/// Every channel but the weights between the first and the last.
fn channels<'a>(subject: &'a Subject<'_>) -> Vec<&'a Channel> {
    let is_inner_weight = |channel: &Channel| matches!(channel.setting, Setting::Weight(tile) if tile > 0 && tile + 1 < subject.tiles.len());
    (subject.channels.iter())
        .filter(|channel| !is_inner_weight(channel))
        .collect()
}
