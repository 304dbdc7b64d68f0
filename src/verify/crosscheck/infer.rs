//! Works out the grid size and the socket minimum of an export that does not record them.

use crate::geo::Geometry;
use crate::model::{MAX_SIDE, Method, Model, Output, Plane, Size, TileId};
use crate::scene::{Candidates, Frame, Marks};
use crate::verify::compare::{Source, compare, spacing};
use crate::verify::{Comparison, Reference};

/// A bound is this near, in cells, to where it is taken to be.
const SLACK: f32 = 0.05;

/// The settings that neither the export nor the user gave.
#[derive(Clone, Copy)]
pub(super) struct Unknowns {
    pub(super) size: bool,
    pub(super) min_sockets: bool,
}

type Match<'a> = (Reference<'a>, Comparison, Frame);

/// Tries each likely value of the `unknowns`, and keeps the reference that is nearest `geometry`.
pub(super) fn best_match<'a>(
    model: &Model,
    input: Option<&'a Geometry>,
    geometry: &Geometry,
    source: Source,
    unknowns: Unknowns,
) -> Match<'a> {
    let attempt = |model: &Model| -> Match<'a> {
        let reference = Reference::solve(model, input);
        let (comparison, frame) = compare(&reference, geometry, source);
        (reference, comparison, frame)
    };
    if !unknowns.size && !unknowns.min_sockets {
        return attempt(model);
    }
    let sized = if unknowns.size {
        sizes(model, geometry, source)
    } else {
        vec![model.clone()]
    };
    let minimums = minimums(model, unknowns.min_sockets);
    let mut best: Option<(Match<'a>, _)> = None;
    for (&minimum, model) in minimums
        .iter()
        .flat_map(|minimum| sized.iter().map(move |model| (minimum, model)))
    {
        let mut model = model.clone();
        model.settings.min_sockets = minimum;
        let found = attempt(&model);
        if found.0.outcome.is_ok() && found.1.is_same_but_for_placement() {
            return found;
        }
        let distance = distance(&found, geometry, source);
        if best.as_ref().is_none_or(|(_, least)| distance < *least) {
            best = Some((found, distance));
        }
    }
    best.expect("there is always a size and a minimum to try").0
}

/// Orders matches: the near ones by how near, and the rest by how well their settings suit.
fn distance(
    (reference, comparison, frame): &Match<'_>,
    geometry: &Geometry,
    source: Source,
) -> [usize; 4] {
    let (model, cells) = (&reference.model, frame.size.cells());
    let marks = Marks::read(&model.rules, frame, geometry, source.tolerance());
    let strays = marks.strays.len();
    if reference.outcome.is_ok() && comparison.cells.len() * 4 <= cells {
        return [0, comparison.cells.len() + strays, cells, 0];
    }
    let candidates = Candidates::read(model, geometry, &marks);
    let open_sides = |&tile: &TileId| model.rules.tiles[usize::from(tile)].open.count_ones();
    let fewest = (0..cells)
        .filter_map(|cell| candidates.of(cell).iter().map(open_sides).max())
        .min();
    let misfit = fewest.and_then(|fewest| fewest.checked_sub(model.settings.min_sockets));
    [
        1,
        strays,
        cells,
        misfit.map_or(usize::MAX, |misfit| misfit as usize),
    ]
}

/// The file's socket minimum, and then each other that leaves a different set of tiles.
fn minimums(model: &Model, is_unknown: bool) -> Vec<u32> {
    let own = model.settings.min_sockets;
    let tiles = model
        .rules
        .tiles
        .iter()
        .filter(|_| is_unknown && model.rules.method == Method::Collapse);
    let mut counts: Vec<_> = tiles.map(|tile| tile.open.count_ones()).collect();
    counts.sort_unstable();
    counts.dedup();
    let same_as_own = counts.iter().copied().find(|&count| count >= own);
    counts.retain(|&count| Some(count) != same_as_own);
    [vec![own], counts].concat()
}

/// `model` at each size that `geometry` could have, the likeliest first.
fn sizes(model: &Model, geometry: &Geometry, source: Source) -> Vec<Model> {
    let Some(bounds) = geometry.bounds() else {
        return vec![model.clone()];
    };
    let frame = Frame::of(model);
    let world_axes = if frame.plane == Plane::Xy {
        [0, 2, 1]
    } else {
        [0, 1, 2]
    };
    let measured = spacing(&model.rules, geometry);
    let spanning = |step: [f32; 3]| {
        world_axes.map(|axis| {
            let extent = (bounds[2 * axis + 1] - bounds[2 * axis]) / step[axis];
            let whole = (extent - SLACK).ceil() as u32;
            // Points stand on the centres of the outer cells. A drawing may reach their edges.
            if model.rules.output == Output::Points {
                whole.saturating_add(1)
            } else {
                whole.max(1)
            }
        })
    };
    let strays = |model: &Model| {
        Marks::read(
            &model.rules,
            &Frame::of(model),
            geometry,
            source.tolerance(),
        )
        .strays
        .len()
    };
    let in_place = [
        vec![model.clone()],
        around(model, smallest_centred(&frame, bounds)),
    ]
    .concat();
    let mut in_place: Vec<_> = in_place
        .into_iter()
        .map(|model| (strays(&model), model))
        .collect();
    let fewest = in_place.iter().map(|(strays, _)| *strays).min();
    in_place.retain(|(strays, _)| Some(*strays) == fewest);
    let steps = [
        frame.cell,
        [0, 1, 2].map(|axis| measured[axis].unwrap_or(frame.cell[axis])),
    ];
    let elsewhere = steps.into_iter().flat_map(|step| {
        let count = if model.rules.output == Output::Points {
            1
        } else {
            4
        };
        around(model, spanning(step)).into_iter().take(count)
    });
    let mut sizes: Vec<Model> = Vec::new();
    for model in in_place
        .into_iter()
        .map(|(_, model)| model)
        .chain(elsewhere)
        .chain([model.clone()])
    {
        if sizes
            .iter()
            .all(|other| other.settings.size != model.settings.size)
        {
            sizes.push(model);
        }
    }
    // A stray point far away must not have us solve a vast grid.
    let plausible = model
        .settings
        .size
        .cells()
        .max(4096 + 64 * geometry.positions.len());
    sizes.retain(|model| model.settings.size.cells() <= plausible);
    sizes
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
    let is_3d = model.rules.is_3d();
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
        let numbers = if is_3d {
            vec![size.x, size.y, size.z]
        } else {
            vec![size.x, size.z]
        };
        model.set_size(&numbers).ok().map(|()| model)
    };
    extras
        .into_iter()
        .take(if is_3d { 8 } else { 4 })
        .filter_map(resized)
        .collect()
}
