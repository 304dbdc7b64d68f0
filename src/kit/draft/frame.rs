//! Finds a kit's cell and pivot from what most of its pieces have in common.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::kit::shape::Footprint;
use crate::model::Mesh;

/// Lengths that differ by less than this share of a cell are the same.
pub const SAME: f32 = 0.01;
/// How far a piece may hang over the side of its cell, in cell widths.
const OVERHANG: f32 = 0.2;

/// The cell of a kit, and where the centre of its floor lies in the meshes.
pub fn find(meshes: &[&Mesh]) -> Option<(Footprint, Vec3)> {
    let boxes: Vec<_> = meshes.iter().filter_map(|mesh| mesh.bounds()).collect();
    let widths: Vec<_> = (boxes
        .iter()
        .map(|(low, high)| (high - low).xz().max_element()))
    .collect();
    let longest = commonest(&widths, |width| SAME * width)?;
    let across_flats = longest * 3f32.sqrt() / 2.0;
    let filled_by =
        |footprint: &Footprint| meshes.iter().filter(|mesh| spans(mesh, *footprint)).count();
    // The last of equals wins.
    let shapes = [
        Footprint::HexFlat(across_flats),
        Footprint::Hex(across_flats),
        Footprint::Square(Vec2::splat(longest)),
    ];
    let footprint = match shapes.into_iter().max_by_key(filled_by)? {
        Footprint::Square(_) => Footprint::Square(Vec2::splat(tidy(longest, longest))),
        Footprint::Hex(width) => Footprint::Hex(tidy(width, width)),
        Footprint::HexFlat(width) => Footprint::HexFlat(tidy(width, width)),
    };
    let centre = |axis: usize| {
        // Only a piece that spans the cell tells where its middle is.
        let middles = |least: f32| {
            let wide = (boxes.iter()).filter(|(low, high)| {
                (least..=(1.0 + SAME) * longest).contains(&(high - low)[axis])
            });
            Vec::from_iter(wide.map(|(low, high)| (low + high)[axis] / 2.0))
        };
        let found = [(1.0 - SAME) * footprint.width(), 0.0]
            .into_iter()
            .find_map(|least| commonest(&middles(least), |_| SAME * longest));
        tidy(found.unwrap_or_default(), longest)
    };
    Some((footprint, Vec3::new(centre(0), 0.0, centre(2))))
}

/// Why `mesh`, which lies about the pivot, does not fit one cell.
pub fn misfit(mesh: &Mesh, footprint: Footprint) -> Option<String> {
    let (width, edges) = (footprint.width(), footprint.edges());
    let cells = |direction| {
        let [low, high] = reach(mesh, direction);
        ((high - low) / width).round().max(1.0)
    };
    let (x, z) = (cells(edges[1].outward), cells(edges[0].outward));
    if x * z > 1.0 {
        return Some(format!(
            "it covers {x} x {z} cells, and a tile has only one"
        ));
    }
    let beyond = (edges.iter()).map(|edge| (reach(mesh, edge.outward)[1] - edge.distance) / width);
    let most = beyond.fold(0.0, f32::max);
    (most > OVERHANG).then(|| {
        format!(
            "it is off the grid: it sticks out by {:.0}% of a cell",
            100.0 * most
        )
    })
}

/// Whether `mesh` is as wide as `footprint` across each of its sides.
fn spans(mesh: &Mesh, footprint: Footprint) -> bool {
    footprint.edges().iter().all(|edge| {
        let [low, high] = reach(mesh, edge.outward);
        (high - low - 2.0 * edge.distance).abs() <= SAME * footprint.width()
    })
}

/// How far back and forward `mesh` goes in `direction`.
fn reach(mesh: &Mesh, direction: Vec2) -> [f32; 2] {
    let positions = mesh.surfaces.iter().flat_map(|surface| &surface.positions);
    let distances = positions.map(|&position| Vec3::from(position).xz().dot(direction));
    distances.fold([f32::MAX, f32::MIN], |[low, high], at| {
        [low.min(at), high.max(at)]
    })
}

/// The median of the largest group of `values` that lie within `tolerance` of one of them.
pub fn commonest(values: &[f32], tolerance: impl Fn(f32) -> f32) -> Option<f32> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f32::total_cmp);
    let groups = sorted.iter().map(|&value| {
        let end = |limit: f32| sorted.partition_point(|&other| other < limit);
        &sorted[end(value - tolerance(value))..end((value + tolerance(value)).next_up())]
    });
    let largest = groups.max_by_key(|group| group.len())?;
    largest.get(largest.len() / 2).copied()
}

/// `value` without the noise of an export: to about a ten-thousandth of `scale`.
pub fn tidy(value: f32, scale: f32) -> f32 {
    let steps = 10f64.powf(4.0 - f64::from(scale).log10().round());
    ((f64::from(value) * steps).round() / steps) as f32 + 0.0
}
