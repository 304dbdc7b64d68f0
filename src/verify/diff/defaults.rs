//! The value behind each channel of a wrangle when its slider is at 0.

use std::collections::BTreeMap;

use super::change::name;
use crate::geo::Geometry;
use crate::model::{Setting, identifier};
use crate::scene::Record;
use crate::verify::Wrangle;

/// The defaults that can be found. `untweaked` is what `wrangle` makes with every slider at 0.
pub(super) fn of(wrangle: &Wrangle, untweaked: &Geometry) -> BTreeMap<String, f64> {
    let record = Record::of(untweaked);
    let mut tiles: Vec<_> = record
        .iter()
        .flat_map(|record| record.labels())
        .map(|label| name(label))
        .collect();
    tiles.sort_unstable();
    tiles.dedup();
    let tiles: BTreeMap<_, _> = tiles.into_iter().map(identifier).zip(0..).collect();
    let default = |channel: &str| {
        let recorded = || record?.value(setting(channel, &tiles)?);
        recorded().or_else(|| added_to(wrangle.source(), channel))
    };
    wrangle
        .channels()
        .filter_map(|channel| Some((channel.to_owned(), default(channel)?)))
        .collect()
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
