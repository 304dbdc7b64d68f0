//! The overlapping model: the windows of a sample, how often each occurs, and which agree.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::example::Example;
use crate::model::{
    Adjacency, Ground, MAX_OPTIONS, MAX_SHARE, OptionMask, Pose, Poses, Sample, Shape, Side, Tile,
};
use crate::tileset::draft::{self, Draft, Origin};
use crate::tileset::error::{Checked, Span, problem};
use crate::tileset::file::{SampleTable, is_on};
use crate::tileset::pose;

/// Windows in order of first appearance.
type Tally = IndexMap<Vec<u16>, Seen, FxBuildHasher>;

/// How often a window occurs.
#[derive(Clone, Copy, Default)]
struct Seen {
    times: u32,
    /// Of those, how many stand upright on the sample's last row.
    grounded: u32,
}

/// The cells of `example` are tiles. `result_wraps` is about its rows.
pub fn draft(
    example: &Example,
    tiles: Vec<(Tile, Origin)>,
    table: &SampleTable,
    result_wraps: bool,
    span: &Span,
) -> Checked<Draft> {
    let n = table.n.as_deref().map_or(3, |n| n.0 as usize);
    let (width, height) = (example.width, example.height());
    let wraps = is_on(&table.wrap);
    if !wraps && width.min(height) < n {
        let message =
            format!("the sample is {width} x {height}, too small for a window of {n} x {n}");
        return Err(problem(
            span,
            message,
            "draw more of it, lower `n`, or set `wrap = true`",
        ));
    }
    // Where both wrap, the last row of windows is anchored on the last row of the result.
    let rows_down = if wraps && result_wraps { 1 } else { n };
    let ground_row = (height * n - rows_down) % height;
    let tally = variants(&windows(example, n, wraps, ground_row), n, table);

    let most = tally
        .values()
        .map(|seen| seen.times)
        .max()
        .unwrap_or(1)
        .max(MAX_SHARE);
    let upright = Poses::only(Pose::default());
    let mut options = Vec::new();
    let mut starts_one = vec![false; tiles.len()];
    for (pattern, seen) in &tally {
        let share = u64::from(seen.times) * u64::from(MAX_SHARE) / u64::from(most);
        options.push(draft::option(
            pattern[0].into(),
            upright,
            share.max(1) as u32,
        ));
        starts_one[usize::from(pattern[0])] = true;
    }
    let stand_ins = (0..tiles.len()).filter(|&tile| !starts_one[tile]);
    options.extend(stand_ins.map(|tile| draft::option(tile, upright, 1)));
    if options.len() > MAX_OPTIONS {
        let message = format!("the sample has more than {MAX_OPTIONS} patterns");
        return Err(problem(
            span,
            message,
            "use fewer colours, a lower `n`, or no `rotate` and `mirror`",
        ));
    }

    let those = |test: fn(&Seen) -> bool| {
        let mut mask = OptionMask::with_capacity(options.len());
        mask.extend((0..tally.len()).filter(|&pattern| test(&tally[pattern])));
        mask
    };
    let ground = is_on(&table.ground).then(|| Ground {
        bottom: those(|seen| seen.grounded > 0),
        above: those(|seen| seen.grounded < seen.times),
    });
    let patterns: Vec<_> = tally.into_keys().collect();
    let adjacency = overlaps(&patterns, n, options.len());
    let mut draft = Draft::new(Shape::square(false), tiles, options, adjacency);
    draft.collapse.sample = Some(Sample {
        n,
        patterns,
        ground,
    });
    Ok(draft)
}

/// The windows as drawn. It stops once there are too many.
fn windows(example: &Example, n: usize, wraps: bool, ground_row: usize) -> Tally {
    let (width, height) = (example.width, example.height());
    let starts = |length: usize| if wraps { length } else { length + 1 - n };
    // With its first columns repeated after its last, a row holds each window in one piece.
    let rows: Vec<Vec<u16>> = (example.cells.chunks(width))
        .map(|row| row.iter().copied().cycle().take(width + n).collect())
        .collect();
    let mut tally = Tally::default();
    let mut window = Vec::with_capacity(n * n);
    for y in 0..starts(height) {
        for x in 0..starts(width) {
            window.clear();
            for row in y..y + n {
                window.extend_from_slice(&rows[row % height][x..x + n]);
            }
            let known = tally.get_index_of(&window);
            let index =
                known.unwrap_or_else(|| tally.insert_full(window.clone(), Seen::default()).0);
            tally[index].times += 1;
            tally[index].grounded += u32::from(y == ground_row);
            if index == MAX_OPTIONS {
                return tally;
            }
        }
    }
    tally
}

/// Each window is followed by its mirror image, and then by the same for each turn.
fn variants(windows: &Tally, n: usize, table: &SampleTable) -> Tally {
    let turns = if is_on(&table.rotate) { 4 } else { 1 };
    let mirrors = &[Pose::default(), Pose::from_index(4)][..1 + usize::from(is_on(&table.mirror))];
    let mut tally = Tally::default();
    for (window, seen) in windows {
        for turn in 0..turns {
            for &mirror in mirrors {
                let pose = pose::compose(Pose::from_index(turn), mirror);
                let total = tally.entry(pose::move_square(pose, n, window)).or_default();
                total.times += seen.times;
                total.grounded += if turn == 0 { seen.grounded } else { 0 };
            }
        }
    }
    tally
}

/// Two patterns fit where the part that each turns to the other is the same.
fn overlaps(patterns: &[Vec<u16>], n: usize, options: usize) -> Adjacency {
    let part = |pattern: &[u16], side: Side| -> Vec<u16> {
        let far_edge = if side.step() > 0 { 0 } else { n - 1 };
        let along = |place: usize| {
            if side.axis() == 0 {
                place % n
            } else {
                place / n
            }
        };
        let places = (0..n * n).filter(|&place| along(place) != far_edge);
        places.map(|place| pattern[place]).collect()
    };
    let nobody = OptionMask::with_capacity(options);
    let rows = Side::ALL[..4].iter().map(|&side| {
        let mut showing = FxHashMap::default();
        for (option, pattern) in patterns.iter().enumerate() {
            let others = showing.entry(part(pattern, side.opposite()));
            others.or_insert_with(|| nobody.clone()).insert(option);
        }
        let fitting =
            |pattern: &Vec<u16>| showing.get(&part(pattern, side)).unwrap_or(&nobody).clone();
        let mut row: Vec<OptionMask> = patterns.iter().map(fitting).collect();
        row.resize(options, nobody.clone());
        (side, row)
    });
    Adjacency::new(4, rows)
}
