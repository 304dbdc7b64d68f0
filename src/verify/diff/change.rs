//! How two cooked results differ, read from the geometry alone, as a wrangle comes with no model.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::geo::{Attributes, Geometry};
use crate::scene::{Record, tile_name};
use crate::verify::compare::{Source, same};

/// What became of the cells from one result to another.
pub(super) struct CellChange {
    pub(super) changed: usize,
    /// The cells of either result.
    pub(super) cells: usize,
    /// The attributes that differ, where no cell has changed its option. `P` stands for the shape.
    pub(super) attributes: BTreeSet<String>,
}

pub(super) fn between(old: &Geometry, new: &Geometry) -> CellChange {
    match Tiles::of(old)
        .zip(Tiles::of(new))
        .map(|(old, new)| old.changes_to(&new))
    {
        Some(by_option) if by_option.changed > 0 => by_option,
        Some(by_option) => CellChange {
            attributes: by_geometry(old, new).attributes,
            ..by_option
        },
        None => {
            let mut change = by_geometry(old, new);
            // The changed cells are the result, and `P` and the like only show it.
            if change.changed > 0 {
                change.attributes.clear();
            }
            change
        }
    }
}

/// The option names and orientations that a result records.
struct Tiles<'a> {
    /// Columns, layers and rows.
    size: [usize; 3],
    layout: &'a [i64],
    labels: &'a [String],
    /// The turn and mirroring of each cell's point, which `spin` can make differ from its option's.
    poses: Vec<Option<(i64, bool)>>,
}

impl<'a> Tiles<'a> {
    fn of(geometry: &'a Geometry) -> Option<Self> {
        let record = Record::of(geometry)?;
        let layout = record.ints("wfc_layout")?;
        let size = match *record.ints("wfc_size")? {
            [x, z] => [x, 1, z],
            [x, y, z] => [x, y, z],
            _ => return None,
        };
        let size = size.map(|length| usize::try_from(length).unwrap_or(0));
        let cells = size.into_iter().try_fold(1, usize::checked_mul);
        cells.filter(|&cells| cells > 0 && cells == layout.len())?;
        let mut poses = vec![None; layout.len()];
        let attribute = |name| geometry.point_attributes.get(name);
        if let (Some(cells), Some(turns), Some(scales)) =
            (attribute("cell"), attribute("turn"), attribute("scale"))
        {
            for point in 0..geometry.positions.len() {
                if let Some(pose) = poses.get_mut(cells.number(point, 0)? as usize) {
                    *pose = Some((
                        turns.number(point, 0)? as i64,
                        scales.number(point, 0)? < 0.0,
                    ));
                }
            }
        }
        Some(Self {
            size,
            layout,
            labels: record.labels(),
            poses,
        })
    }

    /// The label and the pose at `[x, y, z]`, unless that is outside the grid or the region.
    fn at(&self, [x, y, z]: [usize; 3]) -> Option<(&str, Option<(i64, bool)>)> {
        let [columns, layers, rows] = self.size;
        let cell =
            (x < columns && y < layers && z < rows).then_some((y * rows + z) * columns + x)?;
        Some((
            self.labels.get(usize::try_from(self.layout[cell]).ok()?)?,
            self.poses[cell],
        ))
    }

    fn places(&self) -> impl Iterator<Item = [usize; 3]> {
        let [columns, _, rows] = self.size;
        (0..self.layout.len())
            .map(move |cell| [cell % columns, cell / columns / rows, cell / columns % rows])
    }

    fn changes_to(&self, new: &Self) -> CellChange {
        let is_kept = |at| match (self.at(at), new.at(at)) {
            (Some((old, Some(old_pose))), Some((new, Some(new_pose)))) => {
                tile_name(old) == tile_name(new) && old_pose == new_pose
            }
            (Some((old, _)), Some((new, _))) => old == new,
            _ => false,
        };
        let kept = self.places().filter(|&at| is_kept(at)).count();
        let added = new
            .places()
            .filter(|&at| new.at(at).is_some() && self.at(at).is_none());
        let cells = self.places().filter(|&at| self.at(at).is_some()).count() + added.count();
        CellChange {
            changed: cells - kept,
            cells,
            attributes: BTreeSet::new(),
        }
    }
}

/// A primitive, or a point that is in none. Pieces that start at one place count as a cell.
struct Piece {
    start: [u32; 3],
    shape: u64,
    /// The primitive's number, or else the point's.
    number: u32,
    is_point: bool,
}

impl Piece {
    fn points<'a>(&'a self, geometry: &'a Geometry) -> &'a [u32] {
        match self.is_point {
            true => std::slice::from_ref(&self.number),
            false => geometry.primitives.get(self.number as usize).points,
        }
    }
}

fn by_geometry(old: &Geometry, new: &Geometry) -> CellChange {
    let tolerance = Source::Machine { recorded: false }.tolerance();
    let lines = [0, 1, 2].map(|axis| distinct_coordinates([old, new], axis));
    let (old_pieces, new_pieces) = (pieces(old, &lines), pieces(new, &lines));
    let mut unmatched: FxHashMap<_, Vec<&Piece>> = FxHashMap::default();
    for piece in old_pieces.iter().rev() {
        unmatched
            .entry((piece.start, piece.shape))
            .or_default()
            .push(piece);
    }
    let mut attributes = BTreeSet::new();
    let classes: [fn(&Geometry) -> &Attributes; 3] = [
        |geometry| &geometry.point_attributes,
        |geometry| &geometry.primitive_attributes,
        |geometry| &geometry.detail_attributes,
    ];
    let [points, primitives, detail] = classes.map(|class| {
        let (old, new) = (class(old), class(new));
        let own = old
            .keys()
            .chain(new.keys())
            .filter(|name| !name.starts_with("wfc_"));
        attributes.extend(
            own.filter(|&name| old.contains_key(name) != new.contains_key(name))
                .cloned(),
        );
        let shared = old.iter().filter(|(name, _)| !name.starts_with("wfc_"));
        shared
            .filter_map(|(name, values)| Some((name, values, new.get(name)?)))
            .collect::<Vec<_>>()
    });
    let mut differing: FxHashSet<&str> = FxHashSet::default();
    let mut changed = FxHashSet::default();
    differing.extend(
        (detail.iter())
            .filter(|(name, old, new)| !same(name, (old, 0), (new, 0), tolerance))
            .map(|(name, ..)| name.as_str()),
    );
    for piece in &new_pieces {
        let Some(former) = unmatched
            .get_mut(&(piece.start, piece.shape))
            .and_then(Vec::pop)
        else {
            changed.insert(piece.start);
            differing.insert("P");
            continue;
        };
        let on_points = (former.points(old).iter().zip(piece.points(new)))
            .map(|(&was, &is)| (&points, was, is));
        let on_primitive = (!piece.is_point).then_some((&primitives, former.number, piece.number));
        for (columns, was, is) in on_points.chain(on_primitive) {
            for &(name, old, new) in columns {
                if !same(name, (old, was as usize), (new, is as usize), tolerance) {
                    changed.insert(piece.start);
                    differing.insert(name);
                }
            }
        }
    }
    for gone in unmatched.values().flatten() {
        changed.insert(gone.start);
        differing.insert("P");
    }
    attributes.extend(differing.into_iter().map(str::to_owned));
    let starts: FxHashSet<_> = old_pieces
        .iter()
        .chain(&new_pieces)
        .map(|piece| piece.start)
        .collect();
    CellChange {
        changed: changed.len(),
        cells: starts.len(),
        attributes,
    }
}

/// Where points lie along `axis`, in order. Values that differ only by rounding count as the lowest.
fn distinct_coordinates(geometries: [&Geometry; 2], axis: usize) -> Vec<f32> {
    let positions = geometries
        .into_iter()
        .flat_map(|geometry| &geometry.positions);
    let bits: FxHashSet<_> = positions.map(|position| position[axis].to_bits()).collect();
    let mut values: Vec<_> = bits.into_iter().map(f32::from_bits).collect();
    values.sort_unstable_by(f32::total_cmp);
    values.dedup_by(|next, kept| *next - *kept <= 1e-6 * (1.0 + kept.abs()));
    values
}

fn pieces(geometry: &Geometry, lines: &[Vec<f32>; 3]) -> Vec<Piece> {
    let snap = |position: &[f32; 3]| {
        [0, 1, 2].map(|axis| {
            lines[axis].partition_point(|line| line.total_cmp(&position[axis]).is_le()) as u32
        })
    };
    let places: Vec<_> = geometry.positions.iter().map(snap).collect();
    let mut is_loose = vec![true; places.len()];
    let mut pieces = Vec::new();
    for (number, primitive) in (0..).zip(geometry.primitives.iter()) {
        primitive
            .points
            .iter()
            .for_each(|&point| is_loose[point as usize] = false);
        let corners: Vec<_> = primitive
            .points
            .iter()
            .map(|&point| places[point as usize])
            .collect();
        pieces.push(Piece {
            start: corners.first().copied().unwrap_or_default(),
            shape: FxBuildHasher.hash_one((primitive.kind, corners)),
            number,
            is_point: false,
        });
    }
    let loose = (0..)
        .zip(places)
        .filter(|&(point, _)| is_loose[point as usize]);
    pieces.extend(loose.map(|(number, start)| Piece {
        start,
        shape: 0,
        number,
        is_point: true,
    }));
    pieces
}
