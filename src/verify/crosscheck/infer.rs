//! Works out the grid size and the socket minimum of an export that does not record them.

use rustc_hash::FxHashSet;

use crate::geo::Geometry;
use crate::model::{MAX_SIDE, Model, OptionId, Output, Plane, Size};
use crate::scene::{Candidates, Frame, Marks};
use crate::verify::compare::{Source, compare, spacing};
use crate::verify::differences::Differences;
use crate::verify::reference::{Reference, with_input};

/// A bound is this near, in cells, to where it is taken to be.
const SLACK: f32 = 0.05;

/// The settings that neither the export nor the user gave.
#[derive(Clone, Copy)]
pub(super) struct Unknowns {
    pub(super) size: bool,
    pub(super) min_sockets: bool,
}

/// A reference, how the geometry differs from it, and the frame in which its cells were found.
type Match<'a> = (Reference<'a>, Differences, Frame);

/// Tries each likely value of the `unknowns`, and keeps the reference that is nearest `geometry`.
pub(super) fn best_match<'a>(
    model: &Model,
    input: Option<&'a Geometry>,
    geometry: &Geometry,
    source: Source,
    unknowns: Unknowns,
) -> Match<'a> {
    let search = Search {
        model,
        input,
        geometry,
        source,
        unknowns,
    };
    if !unknowns.size && !unknowns.min_sockets {
        return search.attempt(model);
    }
    let mut nearest = Vec::new();
    for mut model in search.sizes() {
        let frame = Frame::of(&with_input(&model, input).unwrap_or_else(|_| model.clone()));
        model.settings.min_sockets = search.minimums(&frame)[0];
        let found = search.attempt(&model);
        if is_match(&found) {
            return found;
        }
        nearest.push((search.distance(&found), model, found.2));
    }
    let (_, mut model, frame) = nearest
        .into_iter()
        .min_by_key(|(distance, ..)| *distance)
        .expect("there is always a size");
    let at_minimum = |minimum| {
        model.settings.min_sockets = minimum;
        search.attempt(&model)
    };
    let mut attempts = search.minimums(&frame).into_iter().map(at_minimum);
    let mut best = attempts.next().expect("there is always a minimum");
    while !is_match(&best)
        && let Some(other) = attempts.next()
    {
        if is_near(&other) && (!is_near(&best) || other.1.cells.len() < best.1.cells.len()) {
            best = other;
        }
    }
    best
}

fn is_match((reference, differences, _): &Match<'_>) -> bool {
    reference.outcome.is_ok() && differences.is_same_but_for_placement()
}

/// Whether it is the same layout, damaged. Among other layouts, which differs least is chance.
fn is_near((reference, differences, frame): &Match<'_>) -> bool {
    reference.outcome.is_ok() && differences.cells.len() * 4 <= frame.size.cells()
}

struct Search<'a, 'b> {
    model: &'b Model,
    input: Option<&'a Geometry>,
    geometry: &'b Geometry,
    source: Source,
    unknowns: Unknowns,
}

impl<'a> Search<'a, '_> {
    fn attempt(&self, model: &Model) -> Match<'a> {
        let reference = Reference::solve(model, self.input);
        let (differences, frame) = compare(&reference, self.geometry, self.source);
        (reference, differences, frame)
    }

    fn marks(&self, frame: &Frame) -> Marks {
        Marks::read(
            &self.model.rules,
            frame,
            self.geometry,
            self.source.tolerance(),
        )
    }

    /// Orders matches: the near ones by how near, and the rest by how snugly their grid fits.
    fn distance(&self, found: &Match<'_>) -> [usize; 3] {
        let (_, differences, frame) = found;
        let (strays, cells) = (self.marks(frame).strays.len(), frame.size.cells());
        // Empty options can fill the rim of a grid, and then the file's size is the better guess.
        let may_be_own = frame.size == self.model.settings.size
            && self.model.rules.tiles.iter().any(|tile| tile.empty);
        if is_near(found) {
            [0, differences.cells.len() + strays, cells]
        } else {
            [1, strays, if may_be_own { 0 } else { cells }]
        }
    }

    /// Each socket minimum that leaves another set of options. The one that the cells show is first.
    fn minimums(&self, frame: &Frame) -> Vec<u32> {
        let (rules, own) = (&*self.model.rules, self.model.settings.min_sockets);
        if !self.unknowns.min_sockets || rules.is_scatter() {
            return vec![own];
        }
        let cells = frame.size.cells();
        let candidates = Candidates::read(rules, cells, self.geometry, &self.marks(frame));
        let open_sides = |&option: &OptionId| rules.options[usize::from(option)].open.count_ones();
        let shown = (0..cells)
            .filter_map(|cell| candidates.of(cell).iter().map(open_sides).max())
            .min();
        let mut counts: Vec<_> = rules
            .options
            .iter()
            .map(|option| option.open.count_ones())
            .collect();
        counts.sort_unstable();
        counts.dedup();
        let same_as_own = counts.iter().copied().find(|&count| count >= own);
        counts.sort_by_key(|&count| (Some(count) != shown, Some(count) != same_as_own));
        counts
            .into_iter()
            .map(|count| {
                if Some(count) == same_as_own {
                    own
                } else {
                    count
                }
            })
            .collect()
    }

    /// The model at each size that the geometry could have, the likeliest first.
    fn sizes(&self) -> impl Iterator<Item = Model> {
        let (model, frame) = (self.model, Frame::of(self.model));
        let bounds = self.geometry.bounds().filter(|_| self.unknowns.size);
        let centred = bounds.map_or_else(Vec::new, |bounds| {
            around(model, smallest_centred(&frame, bounds))
        });
        let cells = model.settings.size.cells();
        let is_roomy = centred
            .first()
            .is_some_and(|least| least.settings.size.cells() <= cells);
        let in_place = (is_roomy
            .then(|| model.clone())
            .into_iter()
            .chain(centred.clone()))
        .filter(|model| self.marks(&Frame::of(model)).strays.is_empty());
        let elsewhere = bounds.into_iter().flat_map(|bounds| self.spanning(bounds));
        // A stray point far away must not have us solve a vast grid.
        let plausible = cells.max(4096 + 64 * self.geometry.positions.len());
        let mut seen = FxHashSet::default();
        (in_place
            .chain(elsewhere)
            .chain([model.clone()])
            .chain(centred))
        .filter(move |model| {
            model.settings.size.cells() <= plausible && seen.insert(model.settings.size)
        })
    }

    /// The model at the sizes that span `bounds`, with the file's cell and with the measured one.
    fn spanning(&self, bounds: [f32; 6]) -> Vec<Model> {
        let (rules, cell) = (&*self.model.rules, self.model.settings.cell);
        let measured = spacing(rules, self.geometry);
        let world_axes = if rules.look.plane == Plane::Xy {
            [0, 2, 1]
        } else {
            [0, 1, 2]
        };
        // Points stand on the centres of the outer cells. A drawing may or may not reach their edges.
        let (centres, choices) = if rules.look.output == Output::Points {
            (1, 1)
        } else {
            (0, 4)
        };
        let sizes = |step: [f32; 3]| {
            let lengths = world_axes.map(|axis| {
                let extent = (bounds[2 * axis + 1] - bounds[2 * axis]) / step[axis];
                ((extent - SLACK).round() as u32)
                    .saturating_add(centres)
                    .max(1)
            });
            around(self.model, lengths).into_iter().take(choices)
        };
        sizes(cell)
            .chain(sizes(
                [0, 1, 2].map(|axis| measured[axis].unwrap_or(cell[axis])),
            ))
            .collect()
    }
}

/// The fewest cells along each axis with which a centred grid reaches round `bounds`.
fn smallest_centred(frame: &Frame, [x0, x1, y0, y1, z0, z1]: [f32; 6]) -> [u32; 3] {
    let cells = |reach: f32, axis: usize| {
        ((reach / frame.cell[axis] - SLACK).ceil() as u32).clamp(1, MAX_SIDE)
    };
    // Upright grids are centred on a cell, so an even one reaches further west and north.
    let upright = |longer: f32, shorter: f32, axis: usize| {
        let beyond = |reach: f32| cells(reach + frame.cell[axis] / 2.0, axis) - 1;
        (2 * beyond(longer)).max(2 * beyond(shorter) + 1)
    };
    match frame.plane {
        Plane::Xz => [
            cells(2.0 * x1.max(-x0), 0),
            cells(y1, 1),
            cells(2.0 * z1.max(-z0), 2),
        ],
        Plane::Xy => [upright(-x0, x1, 0), 1, upright(y1, -y0, 1)],
    }
}

/// `model` at `lengths`, and with one more cell along any of the axes.
fn around(model: &Model, [x, y, z]: [u32; 3]) -> Vec<Model> {
    let layered = model.rules.shape.layered;
    let extras = [
        [0, 0, 0],
        [1, 0, 1],
        [1, 0, 0],
        [0, 0, 1],
        [1, 1, 1],
        [0, 1, 0],
        [1, 1, 0],
        [0, 1, 1],
    ];
    let resized = |[more_x, more_y, more_z]: [u32; 3]| {
        let size = Size::new(
            x.checked_add(more_x)?,
            y.checked_add(more_y)?,
            z.checked_add(more_z)?,
        );
        let mut model = model.clone();
        let numbers = if layered {
            vec![size.x, size.y, size.z]
        } else {
            vec![size.x, size.z]
        };
        model.set_size(&numbers).ok().map(|()| model)
    };
    extras
        .into_iter()
        .take(if layered { 8 } else { 4 })
        .filter_map(resized)
        .collect()
}
