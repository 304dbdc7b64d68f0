//! Which options could have made the marks in each cell.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::marks::{Mark, Marks, shapes};
use crate::geo::{Geometry, Values};
use crate::model::{OptionId, Output, Pinned, Poses, Rules};

/// A colour read back from 8 bits is still this near to its option's.
const COLOR_SLACK: f64 = 0.004;

/// The options that each cell could hold. Empty options look alike, and so can drawings.
pub(crate) struct Candidates {
    lists: Vec<Vec<OptionId>>,
    of_cell: Vec<u32>,
}

impl Candidates {
    /// Reads the options of `cells` cells from `marks`, which were cut from `geometry`.
    pub(crate) fn read(rules: &Rules, cells: usize, geometry: &Geometry, marks: &Marks) -> Self {
        let cells = marks.by_cell(cells);
        let mut by_shape: FxHashMap<Vec<u16>, Vec<OptionId>> = FxHashMap::default();
        for (option, shape) in (0..).zip(shapes(rules)) {
            by_shape.entry(shape).or_default().push(option);
        }
        let shaped = |shape: &[u16]| by_shape.get(shape).cloned().unwrap_or_default();
        if rules.look.output == Output::Points {
            let named = |marks: &[Mark]| match marks {
                [] => Named::Nothing,
                [mark] => named(rules, geometry, mark.points(geometry)[0] as usize),
                _ => Named::Unreadable,
            };
            return Self::collect(cells.map(named), |named| match named {
                Named::Nothing => shaped(&[]),
                Named::Unreadable => Vec::new(),
                Named::TileOption(pin) => (0..rules.options.len() as OptionId)
                    .filter(|&option| pin.admits(&rules.options[usize::from(option)]))
                    .collect(),
            });
        }
        let look = |marks: &[Mark]| {
            let mut shape: Vec<_> = marks.iter().map(|mark| mark.part).collect();
            shape.dedup();
            let is_shared = by_shape
                .get(&shape)
                .is_some_and(|options| options.len() > 1);
            let colors = colors(geometry, if is_shared { marks } else { &[] });
            (shape, colors)
        };
        Self::collect(cells.map(look), |(shape, colors)| {
            narrowed_by_color(rules, shaped(shape), colors)
        })
    }

    /// The options that `cell` could hold. None, if it shows what no option makes.
    pub(crate) fn of(&self, cell: usize) -> &[OptionId] {
        &self.lists[self.of_cell[cell] as usize]
    }

    fn collect<Look: Hash + Eq>(
        looks: impl Iterator<Item = Look>,
        options: impl Fn(&Look) -> Vec<OptionId>,
    ) -> Self {
        let (mut lists, mut known) = (Vec::new(), FxHashMap::default());
        let number = |look| {
            *known.entry(look).or_insert_with_key(|look| {
                lists.push(options(look));
                lists.len() as u32 - 1
            })
        };
        let of_cell = looks.map(number).collect();
        Self { lists, of_cell }
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Named {
    Nothing,
    Unreadable,
    TileOption(Pinned),
}

fn named(rules: &Rules, geometry: &Geometry, point: usize) -> Named {
    let attribute = |name| geometry.point_attributes.get(name);
    let tile = match attribute("name") {
        Some(names @ Values::Text { .. }) => {
            names.text(point).and_then(|name| rules.find_tile(name))
        }
        // A CSV does not say that a column of digits is text.
        Some(names) => names
            .number(point, 0)
            .and_then(|name| rules.find_tile(&name.to_string())),
        None => (attribute("variant").and_then(|variants| variants.number(point, 0)))
            .filter(|variant| (0.0..rules.tiles.len() as f64).contains(variant))
            .map(|variant| variant as u16),
    };
    let poses = match rules.sample() {
        Some(_) => Some(Poses::ANY),
        None => poses(rules, geometry, point),
    };
    tile.zip(poses).map_or(Named::Unreadable, |(tile, poses)| {
        Named::TileOption(Pinned { tile, poses })
    })
}

/// Goes by `orient`, as Copy to Points does, and by `turn` only where that is missing.
fn poses(rules: &Rules, geometry: &Geometry, point: usize) -> Option<Poses> {
    let attribute = |name| geometry.point_attributes.get(name);
    let turn = match (attribute("orient"), attribute("turn")) {
        (Some(orients), _) => Some((0..4).find(|&turn| {
            let meant = rules.look.plane.orient(turn);
            let term =
                |axis: usize| orients.number(point, axis).unwrap_or(0.0) * f64::from(meant[axis]);
            ((0..4).map(term).sum::<f64>().abs() - 1.0).abs() < 0.002
        })?),
        (None, Some(turns)) => Some(turns.number(point, 0)?.rem_euclid(4.0) as u8),
        (None, None) => None,
    };
    let scale = attribute("scale").and_then(|scales| scales.number(point, 0));
    Some(Poses::matching(turn, scale.map(|x| x < 0.0)))
}

/// The distinct colours on `marks`, as bits.
fn colors(geometry: &Geometry, marks: &[Mark]) -> Vec<[u64; 3]> {
    let Some(colors) = geometry.point_attributes.get("Cd") else {
        return Vec::new();
    };
    let points = marks.iter().flat_map(|mark| mark.points(geometry));
    let color = |&point: &u32| {
        [0, 1, 2].map(|channel| {
            colors
                .number(point as usize, channel)
                .unwrap_or(0.0)
                .to_bits()
        })
    };
    let mut distinct: Vec<_> = points.map(color).collect();
    distinct.sort_unstable();
    distinct.dedup();
    distinct
}

/// Where no option has any of `colors`, the drawing was recoloured, and its shape is all there is.
fn narrowed_by_color(rules: &Rules, options: Vec<OptionId>, colors: &[[u64; 3]]) -> Vec<OptionId> {
    let has_color = |&option: &OptionId| {
        let own = rules.color_of(option);
        colors.iter().any(|color| {
            (0..3).all(|at| (f64::from_bits(color[at]) - f64::from(own[at])).abs() <= COLOR_SLACK)
        })
    };
    let narrowed: Vec<_> = options.iter().copied().filter(has_color).collect();
    if narrowed.is_empty() {
        options
    } else {
        narrowed
    }
}
