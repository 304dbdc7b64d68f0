//! What each channel of a wrangle moves, and its value when the slider is at 0.

use std::collections::BTreeMap;

use crate::model::{
    CELL_RANGE, Channel, MAX_BUDGET, MAX_PLACEMENTS, MAX_SEED, MAX_WEIGHT, Setting, identifier,
};
use crate::scene::Record;
use crate::verify::compiled::CompiledWrangle;

/// The defaults that can be found, by channel.
pub(super) fn of(wrangle: &CompiledWrangle) -> BTreeMap<String, f64> {
    let (record, tiles) = (wrangle.untweaked().and_then(Record::of), tiles(wrangle));
    let default = |channel: &str| {
        let recorded = || record?.value(setting(channel, &tiles)?);
        recorded().or_else(|| added_to(wrangle.source(), channel))
    };
    wrangle
        .channels()
        .filter_map(|channel| Some((channel.to_owned(), default(channel)?)))
        .collect()
}

/// The channels of `wrangle` whose meaning and default are known.
pub(super) fn channels(wrangle: &CompiledWrangle) -> Vec<Channel> {
    let (defaults, tiles) = (of(wrangle), tiles(wrangle));
    let channel = |name: &str| {
        let setting = setting(name, &tiles)?;
        let range = match setting {
            Setting::Seed => [0, MAX_SEED].map(f64::from),
            Setting::Grid | Setting::Size(_) => [1.0, 256.0],
            Setting::Cell => CELL_RANGE.map(f64::from),
            Setting::MinSockets => [0.0, 6.0],
            Setting::Budget => [1, MAX_BUDGET].map(f64::from),
            Setting::Placements(_) => [0, MAX_PLACEMENTS].map(f64::from),
            Setting::Weight(_) => [0.0, MAX_WEIGHT.into()],
        };
        Some(Channel {
            name: name.to_owned(),
            label: name.to_owned(),
            setting,
            default: *defaults.get(name)?,
            range,
        })
    };
    wrangle.channels().filter_map(channel).collect()
}

/// The number of each recorded tile, by the name that it has in a channel.
fn tiles(wrangle: &CompiledWrangle) -> BTreeMap<String, usize> {
    let record = wrangle.untweaked().and_then(Record::of);
    let names = record.map(Record::tile_names).unwrap_or_default();
    names.into_iter().map(identifier).zip(0..).collect()
}

fn setting(channel: &str, tiles: &BTreeMap<String, usize>) -> Option<Setting> {
    Some(match channel.strip_suffix("_tweak")? {
        "seed" => Setting::Seed,
        "grid" => Setting::Grid,
        "size_x" => Setting::Size(0),
        "size_y" => Setting::Size(1),
        "size_z" => Setting::Size(2),
        "cell" => Setting::Cell,
        "minsock" => Setting::MinSockets,
        "budget" => Setting::Budget,
        "min_placements" => Setting::Placements(0),
        "max_placements" => Setting::Placements(1),
        other => {
            let tile = other.strip_suffix("_weight")?;
            Setting::Weight(
                *tiles
                    .get(tile)
                    .or_else(|| tiles.get(tile.strip_prefix('_')?))?,
            )
        }
    })
}

/// The 18 of `18 + chf('grid_tweak')`, which is how a wrangle written by hand says it.
fn added_to(source: &str, channel: &str) -> Option<f64> {
    source.match_indices(channel).find_map(|(at, _)| {
        let call = source[..at]
            .strip_suffix(['\'', '"'])?
            .trim_end()
            .strip_suffix('(')?
            .trim_end();
        let sum = ["chf", "chi", "ch"]
            .into_iter()
            .find_map(|function| call.strip_suffix(function))?;
        let before = sum.trim_end().strip_suffix('+')?.trim_end();
        before
            .rsplit(['=', '(', ',', ' ', '\t', '\n'])
            .next()?
            .parse()
            .ok()
    })
}
